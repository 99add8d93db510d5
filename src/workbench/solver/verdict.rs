//! What a search found, and how it reads.

use std::fmt;

use bevy::math::IVec2;

use crate::geometry::{Aabb, Point};
use crate::stage::{Errand, Probe, Run};
use crate::units::{Pixels, Ticks};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved(Route),
    /// Every one of the `states` that a player can reach short of game over was tried, with the buttons free to change
    /// on every tick.
    NoRoute {
        states: usize,
        nearest: Nearest,
        reached: Reached,
    },
    /// There may be a route.
    GaveUp {
        /// Otherwise the memory allowed for searching ran out.
        timed_out: bool,
        /// Whether every state was tried to the nearest pixel, so that a route would have less than that to spare.
        unlikely: bool,
        nearest: Nearest,
        reached: Reached,
    },
}

/// A run that has been replayed alone, and won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub run: Run,
    pub ticks: Ticks,
    /// Whether its buttons change at most every [`super::FAIR_HOLD`].
    pub fair: bool,
    pub deaths: u32,
}

/// The closest that any player came to the goal, which is where they got stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nearest {
    pub remaining: Pixels,
    pub at: Point,
    pub tick: Ticks,
    /// What they still had to fetch.
    pub errand: Option<Errand>,
}

impl Nearest {
    pub(super) fn of(probe: &Probe, tick: Ticks) -> Self {
        Self { remaining: probe.remaining, at: probe.aabb.at, tick, errand: probe.errand }
    }
}

/// The squares of the stage that the middle of any player was seen in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reached(Vec<IVec2>);

impl Reached {
    const SIDE: i32 = 16;

    #[inline]
    pub(super) fn cell_of(player: Aabb) -> IVec2 {
        IVec2::new(player.centre().x.cell(Self::SIDE), player.centre().y.cell(Self::SIDE))
    }

    /// In reading order.
    pub fn boxes(&self) -> impl Iterator<Item = Aabb> {
        self.0.iter().map(|cell| Aabb::new(cell.x * Self::SIDE, cell.y * Self::SIDE, Self::SIDE, Self::SIDE))
    }
}

impl FromIterator<IVec2> for Reached {
    fn from_iter<I: IntoIterator<Item = IVec2>>(cells: I) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Self(cells)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SearchProgress {
    /// Which search of how many.
    pub pass: (usize, usize),
    /// How far into the stage this pass has played.
    pub tick: Ticks,
    /// The ticks played so far, over all players.
    pub player_ticks: u64,
    pub nearest: Nearest,
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::NoRoute { .. } => "no-route",
            Self::GaveUp { .. } => "gave-up",
        }
    }

    pub fn route(&self) -> Option<&Route> {
        if let Self::Solved(route) = self { Some(route) } else { None }
    }

    /// Where players got stuck and all that they reached, if there is no route to show.
    pub fn dead_end(&self) -> Option<(&Nearest, &Reached)> {
        match self {
            Self::Solved(_) => None,
            Self::NoRoute { nearest, reached, .. } | Self::GaveUp { nearest, reached, .. } => Some((nearest, reached)),
        }
    }
}

/// One line, which starts with [`Verdict::name`].
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name(), self.detail())
    }
}

impl Verdict {
    /// What follows its name.
    pub fn detail(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Solved(Route { ticks, fair, deaths, .. }) => {
                write!(f, "clears in {ticks} ({} ticks)", ticks.0)?;
                if *deaths > 0 {
                    write!(f, ", dying on the way")?;
                }
                if !fair {
                    write!(f, ", but changes buttons within {} ticks", super::FAIR_HOLD.0)?;
                }
                Ok(())
            }
            Self::NoRoute { states, nearest, .. } => {
                write!(f, "all {states} states that a player can reach were tried; {nearest}")
            }
            Self::GaveUp { timed_out, unlikely, nearest, .. } => {
                f.write_str(if *timed_out {
                    "the time ran out"
                } else {
                    "the stage has too many states to try them all"
                })?;
                if *unlikely {
                    write!(f, ", but any route would have less than a pixel to spare")?;
                }
                write!(f, "; {nearest}")
            }
        })
    }
}

impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (remaining, at) = (self.remaining.round(), self.at.floor());
        match self.errand {
            None => write!(f, "the nearest was {remaining} px from the goal, stuck"),
            Some(Errand::Key) => write!(f, "the nearest needed a key, and was stuck"),
            Some(Errand::Coin(coin)) => {
                write!(f, "the nearest needed the coin at ({}, {}), and was stuck", coin.x.floor(), coin.y.floor())
            }
        }?;
        write!(f, " at ({}, {}) after {}", at.x, at.y, self.tick)
    }
}

impl fmt::Display for SearchProgress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ((pass, passes), millions) = (self.pass, self.player_ticks as f64 / 1e6);
        let remaining = self.nearest.remaining.round();
        write!(
            f,
            "pass {pass} of {passes} at {}, {millions:.0} million ticks played, nearest {remaining} px",
            self.tick
        )
    }
}
