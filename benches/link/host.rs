//! What the link costs the host, in real time. These run one at a time, and want a quiet machine.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wirecade::stage::Replay;
use wirecade_host::Buzzer;
use wirecade_host::session::Session;
use wirecade_host::simulation::{Cable, Line, TICK, VirtualBoard};
use wirecade_link::BASE_BAUD;
use wirecade_scene::Frame;

use crate::cases::{Case, Play, by_game, checkout, drawing};
use crate::processes::{Emulator, Spawned};
use crate::support::emulated::pinned;
use crate::{heading, percentile};

/// How often the link's thread serves the port.
const POLLS_A_TICK: u32 = 17;

pub fn frame(cases: &[Case]) {
    heading(&["game", "tick and scene, µs", "raster, µs", "encode, µs", "all, µs", "99%, µs"]);
    for (game, stages) in by_game(cases.iter().map(|case| (case, ()))) {
        let runs = stages.iter().filter_map(|(case, ())| match &case.play {
            Play::Winning(stage, run) => Some(drawing(stage, run)),
            _ => None,
        });
        let times: Vec<_> = runs.flat_map(time_frames).collect();
        let [tick, raster, encode] =
            [0, 1, 2].map(|part| times.iter().map(|it| it[part]).sum::<Duration>() / times.len() as u32);
        let most = percentile(&mut times.iter().map(|it| it.iter().sum::<Duration>()).collect::<Vec<_>>(), 99);
        let cells = [tick, raster, encode, tick + raster + encode, most].map(|time| time.as_micros().to_string());
        println!("| {game} | {} |", cells.join(" | "));
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    *total += began.elapsed();
    result
}

/// A session whose time is counted, and a virtual board whose time is not.
struct TimedLink {
    session: Session,
    cable: Cable<VirtualBoard>,
    now: Duration,
}

impl TimedLink {
    fn new() -> Self {
        let (session, cable) = (Session::new(pinned(BASE_BAUD), 1), Cable::new(VirtualBoard::default()));
        Self { session, cable, now: Duration::ZERO }
    }

    /// The session's time over a tick that starts with `offer`.
    fn tick(&mut self, offer: impl FnOnce(&mut Session, Duration)) -> Duration {
        let (Self { session, cable, now }, mut total) = (self, Duration::ZERO);
        timed(&mut total, || offer(session, *now));
        for _ in 0..POLLS_A_TICK {
            let mut bytes = Vec::new();
            cable.read(*now, &mut bytes).unwrap();
            timed(&mut total, || (session.receive(*now, &bytes), session.poll(*now)));
            std::iter::from_fn(|| session.next_output()).for_each(|output| cable.write(*now, output).unwrap());
            *now += TICK / POLLS_A_TICK;
        }
        total
    }
}

/// The three parts of each tick.
fn time_frames(mut replay: Replay) -> Vec<[Duration; 3]> {
    let (mut link, mut frame, mut times) = (TimedLink::new(), Frame::default(), Vec::new());
    loop {
        let [mut tick, mut raster] = [Duration::ZERO; 2];
        let loading = times.is_empty() && link.session.status().loading;
        if !loading && !timed(&mut tick, || replay.step()) {
            return times;
        }
        timed(&mut raster, || replay.scene().render_into(&mut frame));
        let encode = link.tick(|session, now| _ = session.show(now, replay.scene().clone(), replay.buzzer().clone()));
        times.extend((!loading).then_some([tick, raster, encode]));
    }
}

/// The session's median time over a picture, when none is merged.
pub fn time_a_picture(frames: &[Frame]) -> Duration {
    let mut link = TimedLink::new();
    let times = frames.iter().map(|frame| {
        // Copying it is the game's work.
        let frame = frame.clone();
        let mut time = link.tick(|session, now| _ = session.show(now, frame, Buzzer::default()));
        while !link.session.is_settled() {
            time += link.tick(|_, _| {});
        }
        time
    });
    percentile(&mut times.collect::<Vec<_>>(), 50)
}

/// `wirecade play --headless` on the emulator's pseudo-terminal, as Linux accounts for it.
pub fn headless(cases: &[Case]) {
    const WATCHED: Duration = Duration::from_secs(8);
    heading(&["case", "of a core", "peak memory, MiB"]);
    let last_of_each_game = cases.chunk_by(|a, b| a.name.split('/').next() == b.name.split('/').next());
    for case in last_of_each_game.filter_map(<[_]>::last).filter(|case| case.is_shipped()) {
        let (emulator, data) = (Emulator::start(), tempfile::tempdir().unwrap());
        let stage = checkout().join("stages").join(&case.name);
        let mut command = Command::new(env!("CARGO_BIN_EXE_wirecade"));
        command.arg("play").arg(stage.with_extension("ron")).arg("--run").arg(stage.with_extension("run"));
        command.args(["--headless", "--board"]).arg(emulator.port()).env("WIRECADE_DATA", data.path());
        let game = Spawned::new(command.stdout(Stdio::null()).stderr(Stdio::null()));
        let folder = std::path::PathBuf::from(format!("/proc/{}", game.0.id()));
        let read = |path| std::fs::read_to_string(path).expect("the game is still running, on Linux");
        let number = |text: &str| text.split_whitespace().next().unwrap().parse::<f64>().unwrap();
        let busy_seconds = || -> f64 {
            let threads = folder.join("task").read_dir().unwrap();
            threads.map(|thread| number(&read(thread.unwrap().path().join("schedstat"))) / 1e9).sum()
        };
        std::thread::sleep(Duration::from_secs(2));
        let before = busy_seconds();
        std::thread::sleep(WATCHED);
        let share = (busy_seconds() - before) / WATCHED.as_secs_f64();
        let peak = number(read(folder.join("status")).split_once("VmHWM:").expect("the game is still running").1);
        println!("| {} | {:.1}% | {:.0} |", case.name, share * 100.0, peak / 1024.0);
    }
}
