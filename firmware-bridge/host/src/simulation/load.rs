//! What a few moments of play ask of the reference board, when each tick is given the time that it needs.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use wirecade_link::{BASE_BAUD, MAX_BAUD};
use wirecade_scene::work::Work;
use wirecade_scene::{Bounds, Scene};

use super::{BoardProfile, Rig, TICK, VirtualBoard, Workload};
use crate::{Buzzer, LinkOptions};

/// At 9,600 baud any tick in which a few things appear is late, however little the usual one takes.
const RATES: [u32; 7] = [19_200, 38_400, 57_600, BASE_BAUD, 230_400, 460_800, MAX_BAUD];

/// A wire that is fuller than this has no time to catch up after a costly tick.
const USABLE: f64 = 0.8;

/// What a tick takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoardLoad {
    pub bytes: f64,
    /// Of the board's time.
    pub share: f64,
    /// What most of the bytes and most of the time go on, in words.
    pub bytes_go_on: &'static str,
    pub time_goes_on: &'static str,
    /// Where on the screen the largest item that changes is.
    pub largest_change: Option<Bounds>,
}

impl BoardLoad {
    /// The most `bytes` that [hold](Self::holds).
    pub const MOST_BYTES: f64 = USABLE * BASE_BAUD as f64 / 600.0;

    /// The slowest of the usual rates at which it holds 60 FPS, if any does.
    pub fn slowest_baud(&self) -> Option<u32> {
        RATES.into_iter().find(|&baud| self.share <= 1.0 && self.bytes * 600.0 <= USABLE * f64::from(baud))
    }

    /// Whether it holds 60 FPS at the rate that every cable carries.
    pub fn holds(&self) -> bool {
        self.slowest_baud().is_some_and(|baud| baud <= BASE_BAUD)
    }

    /// Whether it takes under three quarters of both the board and the wire.
    pub fn is_light(&self) -> bool {
        Self { bytes: self.bytes / 0.75, share: self.share / 0.75, ..*self }.holds()
    }

    /// The more bytes and the more time of the two.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        let [wire, board] =
            [self.bytes > other.bytes, self.share > other.share].map(|own| if own { self } else { other });
        Self { bytes: wire.bytes, bytes_go_on: wire.bytes_go_on, ..board }
    }
}

impl fmt::Display for BoardLoad {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.0} bytes a tick and {:.0}% of the board's time; ", self.bytes, self.share * 100.0)?;
        match self.slowest_baud() {
            Some(baud) => write!(formatter, "60 FPS from about {baud} baud"),
            None => write!(formatter, "under 60 FPS at any baud rate"),
        }
    }
}

/// Measures runs of consecutive ticks.
pub struct LoadMeter {
    rig: Rig<VirtualBoard>,
    last: Scene,
    /// Those of the run so far.
    ticks: Vec<BoardLoad>,
}

impl Default for LoadMeter {
    fn default() -> Self {
        let options = LinkOptions { baud: Some(MAX_BAUD), ..LinkOptions::default() };
        Self { rig: Rig::new(VirtualBoard::default(), options), last: Scene::default(), ticks: Vec::new() }
    }
}

impl LoadMeter {
    /// Starts a run, from a scene that costs nothing.
    pub fn start(&mut self, scene: &Scene) {
        self.last = drawn_only(scene);
        self.ticks.clear();
        // A board that stalls shows in the ticks that follow.
        drop(self.rig.load(&self.last, &Buzzer::default()));
    }

    pub fn tick(&mut self, scene: &Scene) -> BoardLoad {
        let scene = drawn_only(scene);
        let (sent, before) = (self.rig.status().figures.bytes_sent, self.rig.cable.board.workload());
        self.rig.tick(&scene, &Buzzer::default());
        self.rig.await_frame(Duration::from_secs(10));
        let work = self.rig.cable.board.workload().since(before);
        let load = BoardLoad {
            bytes: (self.rig.status().figures.bytes_sent - sent) as f64,
            share: work.busy.div_duration_f64(TICK),
            bytes_go_on: traffic(&work),
            time_goes_on: work.chief_task(BoardProfile::default()),
            largest_change: largest_change(&self.last, &scene),
        };
        self.last = scene;
        self.ticks.push(load);
        load
    }

    /// The usual tick of the run, once the link has learnt how things move. A change of screen does not sway it.
    pub fn usual(&self) -> BoardLoad {
        let mut ticks = self.ticks[self.ticks.len() / 3..].to_vec();
        let mut middle = |of: fn(&BoardLoad) -> f64| {
            ticks.sort_by(|a, b| of(a).total_cmp(&of(b)));
            ticks.get(ticks.len() / 2).copied().unwrap_or_default()
        };
        let [wire, board] = [middle(|tick| tick.bytes), middle(|tick| tick.share)];
        BoardLoad { bytes: wire.bytes, bytes_go_on: wire.bytes_go_on, ..board }
    }
}

/// What is fetched ahead goes while the wire is idle, and would only make measuring slow.
fn drawn_only(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    scene.ahead.clear();
    scene
}

fn traffic(work: &Workload) -> &'static str {
    match [Work::PictureLine, Work::UploadStep].map(|kind| work.steps[kind as usize] > 0) {
        [true, _] => "pixels, since the board cannot hold all that moves",
        [_, true] => "images that the board does not hold yet",
        _ => "things that come, go or move unevenly",
    }
}

fn largest_change(old: &Scene, new: &Scene) -> Option<Bounds> {
    let earlier: HashMap<_, _> = old.items().iter().map(|(id, item)| (id, item)).collect();
    let changed = new.visible_items().filter(|(id, item)| earlier.get(id) != Some(&item));
    changed.filter_map(|(_, item)| item.screen_bounds()).max_by_key(|bounds| bounds.area())
}
