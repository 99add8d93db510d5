//! What is played through the link.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use wirecade::arcade::GAMES;
use wirecade::content::Roots;
use wirecade::stage::{Replay, Run, Stage};
use wirecade_host::simulation::{Board, Measures, Rig};
use wirecade_plugin::Buzzer;
use wirecade_scene::Scene;

use crate::generate;
use crate::restless::random_buttons;
use crate::support::crowd::Crowd;
use crate::support::scenes::Bustle;
use crate::support::scroller::Scroller;

/// The length of every case that is not a winning run.
const TICKS: usize = 600;

/// A game that random play has ended is shown for this long, and then starts again.
const LINGER: usize = 30;

pub struct Case {
    pub name: String,
    pub play: Play,
    /// Most tables play every case, and a long one takes seconds to draw.
    ticks: OnceLock<Arc<[Tick]>>,
}

pub enum Play {
    /// A shipped stage, and the run beside it.
    Winning(Stage, Run),
    Random(Stage, u64),
    /// Seeded items of every kind, that belong to no game.
    Bustle {
        seed: u64,
        things: usize,
    },
    /// One screen of platforms, five of which move.
    Crowd {
        seed: u64,
        platforms: usize,
    },
    /// A tile level under a camera that moves this many pixels a second.
    Scroller {
        seed: u64,
        speed: [i32; 2],
    },
}

pub type Tick = (Scene, Buzzer);

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn drawing(stage: &Stage, run: &Run) -> Replay {
    Replay::drawing(stage, run, Roots::project(checkout()))
}

pub fn all() -> Vec<Case> {
    let (folder, mut cases, mut random) = (checkout().join("stages"), Vec::new(), Vec::<Case>::new());
    for file in walkdir::WalkDir::new(&folder).sort_by_file_name() {
        let path = file.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "ron") {
            let stage = GAMES.read(&path).unwrap();
            let run = Run::read_for(Run::path_beside(&path), &stage).unwrap();
            // Each game's last stage is also played at random.
            let name = format!("random {}", stage.game().name);
            random.retain(|case| case.name != name);
            random.push(Case::new(name, Play::Random(stage.clone(), cases.len() as u64)));
            let name = path.strip_prefix(&folder).unwrap().with_extension("").display().to_string();
            cases.push(Case::new(name, Play::Winning(stage, run)));
        }
    }
    cases.append(&mut random);
    for (seed, platforms) in [(101, 6), (102, 36)] {
        let stage = GAMES.stage(&generate::scatter(seed, platforms, false)).unwrap();
        cases.push(Case::new(format!("generated stage, {platforms} platforms"), Play::Random(stage, seed)));
    }
    let ledges = GAMES.stage(&generate::ledges(111, 100, 5)).unwrap();
    cases.push(Case::new("generated stage, 100 ledges".into(), Play::Random(ledges, 111)));
    for (seed, things) in [(103, 10), (104, 60)] {
        cases.push(Case::new(format!("generated scene, {things} items"), Play::Bustle { seed, things }));
    }
    for (seed, platforms) in [(105, 100), (106, 400)] {
        cases.push(Case::new(format!("generated crowd, {platforms} platforms"), Play::Crowd { seed, platforms }));
    }
    for (seed, way, speed) in
        [(107, "2 px sideways", [120, 0]), (108, "4 px sideways", [240, 0]), (109, "diagonal", [120, 60])]
    {
        cases.push(Case::new(format!("generated scroller, {way}"), Play::Scroller { seed, speed }));
    }
    cases
}

impl Case {
    fn new(name: String, play: Play) -> Self {
        Self { name, play, ticks: OnceLock::new() }
    }

    pub fn is_shipped(&self) -> bool {
        matches!(self.play, Play::Winning(..))
    }

    /// Whether it is a shipped stage in one of the platformer's scrolling worlds.
    pub fn is_in_a_world(&self) -> bool {
        matches!(&self.play, Play::Winning(stage, _) if stage.info().world.is_some())
    }

    /// The scene before the first tick, and then each tick's.
    pub fn ticks(&self) -> Arc<[Tick]> {
        self.ticks.get_or_init(|| self.draw().into()).clone()
    }

    fn draw(&self) -> Vec<Tick> {
        let take = |replay: &Replay| (replay.scene().clone(), replay.buzzer().clone());
        match &self.play {
            Play::Winning(stage, run) => {
                let mut replay = drawing(stage, run);
                std::iter::once(take(&replay))
                    .chain(std::iter::from_fn(|| replay.step().then(|| take(&replay))))
                    .collect()
            }
            Play::Random(stage, seed) => {
                let (mut replay, mut lingered) = (drawing(stage, &Run::default()), 0);
                let mut ticks = vec![take(&replay)];
                for held in random_buttons(*seed).take(TICKS) {
                    lingered += usize::from(!replay.summary().outcome.is_running());
                    if lingered > LINGER {
                        (replay, lingered) = (drawing(stage, &Run::default()), 0);
                    }
                    replay.step_with(held);
                    ticks.push(take(&replay));
                }
                ticks
            }
            &Play::Bustle { seed, things } => {
                let mut bustle = Bustle::new(seed, things, things, 600);
                (0..=TICKS).map(|_| (bustle.next_scene(), Buzzer::default())).collect()
            }
            &Play::Crowd { seed, platforms } => {
                let crowd = Crowd::new(seed, platforms, 5);
                (0..=TICKS as i32).map(|tick| (crowd.scene(tick), Buzzer::default())).collect()
            }
            &Play::Scroller { seed, speed } => {
                let scroller = Scroller::new(seed);
                (0..=TICKS as i32).map(|tick| (scroller.moving(tick, speed), Buzzer::default())).collect()
            }
        }
    }
}

/// A name, and its cases with their results.
pub type Group<'a, T> = (&'static str, Vec<(&'a Case, T)>);

/// The shipped stages among `results`, under their games' names.
pub fn by_game<'a, T>(results: impl Iterator<Item = (&'a Case, T)>) -> Vec<Group<'a, T>> {
    let mut games = Vec::<(_, Vec<_>)>::new();
    for (case, result) in results {
        let Play::Winning(stage, _) = &case.play else { continue };
        match games.last_mut() {
            Some((game, stages)) if *game == stage.game().name => stages.push((case, result)),
            _ => games.push((stage.game().name, vec![(case, result)])),
        }
    }
    games
}

/// The rows of a summary: each game's shipped stages, with the worlds' apart, their totals, and the other cases.
pub fn groups<'a, T>(cases: &'a [Case], results: &'a [T]) -> Vec<Group<'a, &'a T>> {
    let all = || cases.iter().zip(results);
    type Test = fn(&Case) -> bool;
    let kinds: [(_, Test); 5] = [
        ("**outside the worlds**", |case| case.is_shipped() && !case.is_in_a_world()),
        ("the platformer's worlds", Case::is_in_a_world),
        ("**all shipped**", Case::is_shipped),
        ("random play", |case| case.name.starts_with("random")),
        ("**generated**", |case| case.name.starts_with("generated")),
    ];
    let mut groups = by_game(all().filter(|(case, _)| !case.is_in_a_world()));
    groups.extend(kinds.map(|(name, has)| (name, all().filter(|(case, _)| has(case)).collect())));
    groups.retain(|(_, members)| !members.is_empty());
    groups
}

/// Plays the ticks after the first, which `rig` has loaded. The LCD must end equal to the last.
pub fn play(rig: &mut Rig<impl Board>, ticks: &[Tick]) -> Measures {
    for (scene, buzzer) in &ticks[1..] {
        rig.tick(scene, buzzer);
    }
    rig.settle().unwrap();
    rig.measures()
}
