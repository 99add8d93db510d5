//! `solve` as the command runs it: on each shipped stage, on generated stages, and on goals that are out of reach.

#[path = "../../tests/it/solver/generate.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
pub mod generate;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use wirecade::arcade::GAMES;
use wirecade::stage::Stage;
use wirecade::workbench::solver::{Options, solve};

use crate::tick::shipped;

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(1)).measurement_time(Duration::from_secs(1));
    let mut time = |name: String, stage: Stage, verdict| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(solve(&stage, &Options::default()).name(), verdict));
        });
    };
    for game in GAMES.listed() {
        for (path, stage) in shipped(game.name) {
            time(format!("{}/{}", game.name, path.file_stem().unwrap().display()), stage, "solved");
        }
    }
    for seed in 100..102 {
        time(format!("switchback/{seed}"), GAMES.stage(&generate::switchback(seed)).unwrap(), "solved");
        time(format!("long/{seed}"), GAMES.stage(&generate::long(seed, 20)).unwrap(), "solved");
        time(format!("scatter/{seed}"), GAMES.stage(&generate::scatter(seed, 15, false)).unwrap(), "solved");
        time(format!("no-route/{seed}"), GAMES.stage(&generate::out_of_reach(seed, 12, "")).unwrap(), "no-route");
    }
}
