//! The solver, on stages that were written for it and on generated ones, and `wirecade solve`.

mod command;
pub mod generate;
mod long;
mod routes;

use std::time::Duration;

use wirecade::arcade::GAMES;
use wirecade::stage::{Replay, Stage};
use wirecade::workbench::solver::{Options, Route, Verdict, is_fair, solve};

/// With time to spare, so that the verdict is the same on any machine, however busy.
pub fn patient() -> Options {
    Options { timeout: Duration::from_secs(3600), improve: false, ..Options::default() }
}

fn stage(text: &str) -> Stage {
    GAMES.stage(text).unwrap_or_else(|report| panic!("{report}\n{text}"))
}

/// Solves a stage, and checks the answer with a replay of its own.
#[track_caller]
pub fn route(stage: &Stage, options: &Options) -> Route {
    let route = match solve(stage, options) {
        Verdict::Solved(route) => route,
        verdict => panic!("{stage:?}: {verdict}"),
    };
    let run = route.run.to_string().parse().unwrap();
    assert_eq!((Replay::clear_time(stage, &run), is_fair(&run)), (Some(route.ticks), route.fair), "{stage:?}");
    route
}
