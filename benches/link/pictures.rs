//! Frames that come with no scene.

use wirecade_host::Buzzer;
use wirecade_host::simulation::{Measures, Rig, VirtualBoard};
use wirecade_scene::Frame;

use crate::cases::Case;
use crate::support::pictures::{
    BLOTS, BRICKS, CLIMB, DIAGONAL, Film, LANDSCAPE, LARGE_TILES, MENU, PAN, ROAMING, SMALL_TILES, TO_AND_FRO, WALKERS,
};
use crate::support::{emulated, scroller};
use crate::{heading, measure_each, peers};

const TICKS: usize = 120;

/// Frames that change all over, and go as pixels, take seconds each to emulate.
const FEW_TICKS: usize = 30;

pub const FILMS: [(&str, Film, usize); 13] = [
    ("tiled level, 2 px a tick", PAN, TICKS),
    ("the same, to and fro at up to 4 px", TO_AND_FRO, TICKS),
    ("grainy landscape, 1 px a tick", LANDSCAPE, TICKS),
    ("four sprites on tiles", WALKERS, TICKS),
    ("filtered ball game", BRICKS, TICKS),
    ("filtered menu", MENU, TICKS),
    ("tiled level, upward", CLIMB, TICKS),
    ("tiled level, diagonally", DIAGONAL, TICKS),
    ("tiled level, every way, with three sprites", ROAMING, TICKS),
    ("8-pixel tiles, every way", SMALL_TILES, TICKS),
    ("24-pixel tiles, every way", LARGE_TILES, TICKS),
    ("blots that never repeat, downward", BLOTS, TICKS),
    ("scroller with parallax, diagonally", scroller::film, FEW_TICKS),
];

/// The ending of a word on the command line that names a file of pictures to measure too.
pub const FILE_ENDING: &str = ".rgb565";

type Frames<'a> = Box<dyn Fn() -> Vec<Frame> + Sync + 'a>;

pub fn table(cases: &[Case]) {
    let mut films: Vec<(String, Frames)> = Vec::new();
    for path in std::env::args().filter(|word| word.ends_with(FILE_ENDING)) {
        let bytes = std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let whole = |bytes| Frame::from_le_bytes(bytes).expect("the file is whole pictures");
        let frames: Vec<_> = bytes.chunks(Frame::BYTES).map(whole).collect();
        films.push((path, Box::new(move || frames.clone())));
    }
    if films.is_empty() {
        for (name, film, ticks) in FILMS {
            films.push((name.into(), Box::new(move || film().take(1 + ticks).collect())));
        }
        for case in cases.iter().filter(|case| case.name.starts_with("random")) {
            let frames = || case.ticks().iter().take(1 + TICKS).map(|tick| tick.0.render()).collect();
            films.push((case.name.clone(), Box::new(frames)));
        }
    }
    let rows = measure_each(&films, |(name, frames)| {
        let frames = frames();
        let mut holds = false;
        let rates = [115_200, 230_400, 921_600].map(|baud| {
            // What holds at one rate is not run again at a faster, and its cell is left empty.
            let Some(run) = (!holds).then(|| emulate(&frames, baud)).filter(|run| !run.holds_60_fps()) else {
                return if std::mem::replace(&mut holds, true) { "" } else { "60" }.into();
            };
            format!("{:.1} ({:.0})", run.frame_rate(), run.pictures_a_second())
        });
        // Merged ticks cost nothing, so bytes are counted where each picture has the time that it needs.
        let (first, mut bytes) = unhurried(&frames);
        let peers::Best { name: peer, steady: peer_bytes, .. } = peers::best(frames.iter().cloned());
        let [ours, theirs] = [bytes.iter().sum(), peer_bytes].map(|total: u64| total as f64 / bytes.len() as f64);
        let host = crate::host::time_a_picture(&frames).as_secs_f64() * 1e3;
        let (p99, rates) = (crate::percentile(&mut bytes, 99), rates.join(" | "));
        format!(
            "| {name} | {first} | {ours:.0} | {p99} | {peer} | {theirs:.0} | {:.1}x | {rates} | {host:.1} |",
            theirs / ours
        )
    });
    heading(&[
        "case",
        "first",
        "mean",
        "99%",
        "best peer",
        "its mean",
        "fewer",
        "115,200",
        "230,400",
        "921,600",
        "host, ms",
    ]);
    println!("{}", rows.join("\n"));
}

fn emulate(frames: &[Frame], baud: u32) -> Measures {
    let mut rig = emulated::rig(baud);
    rig.load(&frames[0], &Buzzer::default()).unwrap();
    frames[1..].iter().for_each(|frame| _ = rig.tick(frame, &Buzzer::default()));
    rig.settle().unwrap();
    rig.measures()
}

/// The bytes of the first picture, and of each after it, when none is merged.
fn unhurried(frames: &[Frame]) -> (u64, Vec<u64>) {
    let mut rig = Rig::new(VirtualBoard::default(), emulated::pinned(921_600));
    rig.wait(std::time::Duration::from_secs(1));
    let mut bytes = frames.iter().map(|frame| {
        rig.load(frame, &Buzzer::default()).unwrap();
        rig.measures().setup_bytes
    });
    (bytes.next().unwrap(), bytes.collect())
}
