//! The solver: searches any game's stage for a winning run, by playing its own `Tick`. See `docs/solver.md`.
//!
//! Each state of the frontier is a player entity, copied once for each choice of buttons. Everything else in a stage is
//! a function of the tick, so they all share one world. Each pass is more thorough than the last: fair beams, then finer
//! and wider ones, then the exhaustive search, which alone can answer `no-route`.

mod beam;
mod exhaust;
mod search;
mod select;
mod trek;
mod verdict;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use beam::Beam;
use search::{End, Search};
use trek::Trek;
pub use verdict::{Nearest, Reached, Route, SearchProgress, Verdict};

use crate::stage::{Cycle, Replay, Run, Stage};
use crate::tick::{ButtonSet, Grain};
use crate::units::Ticks;

/// A route is fair to a person if its buttons change no more often than this.
pub const FAIR_HOLD: Ticks = Ticks(6);

#[derive(Clone, Debug)]
pub struct Options {
    pub timeout: Duration,
    /// An index into [`Stage::variants`].
    pub variant: usize,
    /// Buttons that the route must never hold.
    pub forbidden: ButtonSet,
    /// A run to fall back on, such as the one beside the stage. It counts only if it wins and fits these options.
    pub known: Option<Run>,
    /// Whether to go on looking for a quicker route once there is one. A proof does not need it.
    pub improve: bool,
    /// Whether the route must take every coin.
    pub all_coins: bool,
    /// Setting this from another thread ends the search as a timeout does.
    pub cancel: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(30),
            variant: 0,
            forbidden: ButtonSet::NONE,
            known: None,
            improve: true,
            all_coins: false,
            cancel: Arc::default(),
        }
    }
}

pub fn is_fair(run: &Run) -> bool {
    run.shortest_hold().is_none_or(|hold| hold >= FAIR_HOLD)
}

/// The time for medals: the stage's own `par`, or else that of `run` if it wins and is fair.
pub fn par(stage: &Stage, run: Option<&Run>) -> Option<Ticks> {
    stage.info().par.or_else(|| Replay::clear_time(stage, run.filter(|run| is_fair(run))?))
}

/// As [`solve_with_progress`], in silence.
pub fn solve(stage: &Stage, options: &Options) -> Verdict {
    solve_with_progress(stage, options, &mut |_| {})
}

/// Searches for a winning run, a fair one if it can. Short of a timeout, the same stage gives the same verdict.
pub fn solve_with_progress(stage: &Stage, options: &Options, report: &mut dyn FnMut(&SearchProgress)) -> Verdict {
    let mut search = Search::new(stage, options, report);
    if let Some(route) = search.crowd.answer().and_then(|run| search.confirm(run)) {
        return Verdict::Solved(route);
    }
    let verdict = climb_ladder(&mut search);
    let known = options.known.clone().filter(|run| stage.variant_of(run) == Some(options.variant));
    match (verdict, known.and_then(|run| search.confirm(run))) {
        (Verdict::Solved(found), Some(known)) if known.fair && !found.fair => Verdict::Solved(known),
        (Verdict::Solved(route), _) | (_, Some(route)) => Verdict::Solved(route),
        (verdict, None) => verdict,
    }
}

/// One way of searching.
#[derive(Clone, Copy)]
enum Rung {
    Beam(Beam),
    /// Goes on with the trek until this many player-ticks have brought it no further.
    Trek(u64),
    Exhaust {
        grain: Grain,
        most_states: usize,
    },
}

const fn beam(stride: u32, hold: u32, width: usize, patience: u32) -> Rung {
    let grain = if hold > 1 { Grain::Coarse } else { Grain::Fine };
    Rung::Beam(Beam { stride: Ticks(stride), hold: Ticks(hold), width, patience, grain })
}

/// Where nothing moves the whole space is small, so proof comes early.
const STILL: &[Rung] = &[
    beam(6, 6, 300, 1),
    beam(6, 6, 1_200, 1),
    beam(2, 6, 3_000, 1),
    // A slow player can spend a whole stride inside one coarse cell.
    Rung::Beam(Beam { stride: FAIR_HOLD, hold: FAIR_HOLD, width: 3_000, patience: 1, grain: Grain::Fine }),
    Rung::Exhaust { grain: Grain::Exact, most_states: 4_000_000 },
    Rung::Exhaust { grain: Grain::Fine, most_states: 14_000_000 },
    beam(1, 1, 5_000, 2),
    beam(1, 1, 40_000, 4),
];

const MOVING: &[Rung] = &[
    beam(6, 6, 300, 1),
    beam(6, 6, 1_200, 2),
    beam(3, 6, 4_000, 2),
    beam(2, 2, 4_000, 2),
    beam(6, 6, 5_000, 12),
    Rung::Exhaust { grain: Grain::Exact, most_states: 1_000_000 },
    Rung::Exhaust { grain: Grain::Fine, most_states: 7_000_000 },
    beam(1, 6, 20_000, 4),
    beam(1, 1, 20_000, 4),
    beam(2, 2, 60_000, 16),
];

/// A stage with a guide may be many screens long, which is too far for one beam to go without a mistake.
const GUIDED: &[Rung] = &[
    Rung::Trek(3_000_000),
    Rung::Exhaust { grain: Grain::Exact, most_states: 1_500_000 },
    Rung::Trek(40_000_000),
    Rung::Exhaust { grain: Grain::Fine, most_states: 7_000_000 },
    Rung::Trek(400_000_000),
    beam(1, 1, 20_000, 4),
];

/// The most states of the exact search that follows a search to the nearest pixel which found no route.
const PROOF: usize = 28_000_000;
/// A search that has cost fewer player-ticks than this is worth repeating wider, for a better par.
const CHEAP: u64 = 2_000_000;
/// The most player-ticks that are spent on improving a route.
const IMPROVING: u64 = 8_000_000;

/// Tries ever more thorough searches until one settles the matter.
fn climb_ladder(search: &mut Search) -> Verdict {
    let ladder = match search.crowd.cycle() {
        _ if search.crowd.is_guided() => GUIDED,
        Some(Cycle::STILL) => STILL,
        _ => MOVING,
    };
    let (mut trek, mut unlikely, mut timed_out) = (Trek::default(), false, false);
    for (number, &rung) in ladder.iter().enumerate() {
        search.progress.pass = (number + 1, ladder.len());
        let end = match rung {
            Rung::Beam(beam) => beam.run(search, None),
            Rung::Trek(stall) => trek.run(search, stall),
            Rung::Exhaust { grain, most_states } => match exhaust::run(search, grain, most_states) {
                End::Exhausted(_) if grain != Grain::Exact => {
                    unlikely = true;
                    exhaust::run(search, Grain::Exact, PROOF)
                }
                end => end,
            },
        };
        match end {
            End::Found(route) if search.options.improve => return Verdict::Solved(improve(search, route, rung)),
            End::Found(route) => return Verdict::Solved(route),
            End::Exhausted(states) => {
                return Verdict::NoRoute {
                    states,
                    nearest: search.sightings.nearest,
                    reached: search.sightings.reached(),
                };
            }
            End::Failed => {}
            End::OutOfTime => timed_out = true,
        }
        if timed_out || unlikely {
            break;
        }
    }
    Verdict::GaveUp { timed_out, unlikely, nearest: search.sightings.nearest, reached: search.sightings.reached() }
}

/// Looks for a fair route in place of an unfair one, or a quicker one in place of a fair one.
fn improve(search: &mut Search, route: Route, found_by: Rung) -> Route {
    let (wider, deadline) = match found_by {
        _ if !route.fair => {
            (Beam { stride: Ticks(1), hold: FAIR_HOLD, width: 12_000, patience: 2, grain: Grain::Coarse }, None)
        }
        Rung::Beam(beam) if search.progress.player_ticks < CHEAP => {
            (Beam { width: beam.width * 3, ..beam }, Some(route.ticks))
        }
        Rung::Trek(_) if search.progress.player_ticks < CHEAP => {
            (Beam { width: 500, ..trek::SCOUT }, Some(route.ticks))
        }
        _ => return route,
    };
    search.limit_work(IMPROVING);
    match wider.run(search, deadline) {
        End::Found(better) if !route.fair || better.ticks < route.ticks => better,
        _ => route,
    }
}
