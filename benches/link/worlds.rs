//! The platformer's long stages, under their winning runs and under random play all along them.

use wirecade::content::Roots;
use wirecade_host::simulation::Measures;

use crate::cases::{Case, Play, checkout, drawing};
use crate::rates::frame_rate;
use crate::restless::{played_exactly, straying};
use crate::{heading, measure_each};

/// Random play sets out from this many evenly spaced ticks of the winning run, and lasts this long each time.
const STARTS: usize = 6;
const TICKS: usize = 500;

pub fn table(cases: &[Case]) {
    heading(&["stage", "winning: FPS", "late ticks", "random: FPS", "late ticks", "deaths"]);
    let stages = cases.iter().filter_map(|case| match &case.play {
        Play::Winning(stage, run) if stage.info().world.is_some() => Some((&case.name, stage, run)),
        _ => None,
    });
    // Each row is printed as it is done, since the whole table takes minutes.
    measure_each(&stages.collect::<Vec<_>>(), |&(name, stage, run)| {
        let winning = played_exactly(&mut drawing(stage, run));
        let (mut random, mut deaths) = (Measures::default(), 0);
        for from in (0..STARTS).map(|start| run.len().0 as usize * (2 * start + 1) / (2 * STARTS)) {
            let mut replay = straying(stage, run, from, TICKS, Roots::project(checkout()));
            let measures = played_exactly(&mut replay);
            random.delays.extend(measures.delays);
            random.late_frames += measures.late_frames;
            random.excused_frames += measures.excused_frames;
            deaths += replay.summary().deaths;
        }
        let [winning, random] =
            [winning, random].map(|it| format!("{} | {} of {}", frame_rate(&it), it.late_frames, it.frames()));
        println!("| {name} | {winning} | {random} | {deaths} |");
    });
}
