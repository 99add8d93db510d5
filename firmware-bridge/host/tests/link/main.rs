//! The link, from the host's encoder to the LCD. Unless a test says "virtual", the far end is the emulated firmware.

mod blackpill;
mod bursts;
mod buzzer;
mod crowds;
mod delta;
mod faults;
mod fuzz;
mod judge;
mod keys;
mod model;
mod mosaics;
mod packets;
mod painting;
mod passes;
mod pictures;
mod recovery;
mod scrolling;
mod snapshots;
mod support;
mod tiles;
mod upload;

use std::time::Duration;

use wirecade_host::Buzzer;
use wirecade_host::simulation::{Board, Measures, Rig};
use wirecade_scene::Scene;

use crate::support::emulated::{self, Emulated};
use crate::support::scenes::Bustle;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A board at 115200 baud, with a modest scene loaded.
fn playing(seed: u64) -> (Rig<Emulated>, Bustle) {
    let (mut rig, mut bustle) = (emulated::rig(115_200), Bustle::modest(seed));
    rig.load(bustle.next_scene(), &Buzzer::default()).unwrap();
    (rig, bustle)
}

fn play(rig: &mut Rig<impl Board>, bustle: &mut Bustle, ticks: usize) {
    for _ in 0..ticks {
        rig.tick(bustle.next_scene(), &Buzzer::default());
    }
}

/// Loads the scene of tick 0, plays the next `ticks`, and waits until the LCD is exact.
fn run(rig: &mut Rig<impl Board>, ticks: i32, scene: impl Fn(i32) -> Scene) -> Measures {
    rig.load(scene(0), &Buzzer::default()).unwrap();
    for tick in 1..=ticks {
        rig.tick(scene(tick), &Buzzer::default());
    }
    rig.settle().unwrap();
    rig.measures()
}

/// Plays on, and asserts that the LCD shows every frame exactly and on time from `limit` onward.
#[track_caller]
fn assert_heals_within(rig: &mut Rig<impl Board>, bustle: &mut Bustle, limit: Duration) {
    play(rig, bustle, (limit.as_secs_f64() * 60.0) as usize - 2);
    rig.measure_afresh();
    play(rig, bustle, 30);
    rig.settle().unwrap();
    assert_eq!(rig.measures().late_frames, 0, "{:?}", rig.measures().delays);
}
