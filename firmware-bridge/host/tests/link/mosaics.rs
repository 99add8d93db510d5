//! Pictures whose view moves up, down or every way, from which the host recovers scenes.

use std::collections::HashMap;

use fastrand::Rng;
use wirecade_host::Buzzer;
use wirecade_host::simulation::{Board, Rig, VirtualBoard};
use wirecade_scene::Frame;

use super::fuzz::seeds;
use super::pictures::{loaded, measure, show};
use crate::support::emulated::pinned;
use crate::support::noise;
use crate::support::pictures::{
    self, BLOTS, CLIMB, DIAGONAL, Film, LARGE_TILES, Level, PAN, ROAMING, SMALL_TILES, TO_AND_FRO, WALKERS,
};

fn virtual_rig() -> Rig<VirtualBoard> {
    Rig::new(VirtualBoard::default(), pinned(921_600))
}

/// Gives each picture the time that it needs to be exact. Returns the mean bytes, and how many went as pixels.
fn unhurried(rig: &mut Rig<impl Board>, frames: impl Iterator<Item = Frame>) -> (u64, u64) {
    let before = rig.status().figures;
    let count = frames.map(|frame| rig.load(frame, &Buzzer::default()).unwrap()).count() as u64;
    let after = rig.status().figures;
    ((after.bytes_sent - before.bytes_sent) / count, after.frames_as_pixels - before.frames_as_pixels)
}

/// On the virtual board, over 60 pictures once 30 have gone.
#[track_caller]
fn assert_goes_as_scenes(mut frames: impl Iterator<Item = Frame>, most_bytes: u64) {
    let rig = &mut virtual_rig();
    unhurried(rig, frames.by_ref().take(30));
    let (bytes, as_pixels) = unhurried(rig, frames.take(60));
    assert!(bytes <= most_bytes && as_pixels == 0, "{bytes} bytes a picture, and {as_pixels} as pixels");
}

#[track_caller]
fn assert_carries(film: Film, bytes_a_tick: f64, pictures_a_second: f64) {
    let measures = measure(film, 115_200, 60);
    let found = (measures.mean_bytes(), measures.pictures_a_second());
    assert!(found.0 <= bytes_a_tick && found.1 >= pictures_a_second, "{found:?}");
}

#[test]
fn a_level_that_moves_up_takes_few_bytes() {
    assert_carries(CLIMB, 42.0, 26.0);
}

#[test]
fn a_level_that_moves_diagonally_takes_few_bytes() {
    assert_carries(DIAGONAL, 48.0, 20.0);
}

#[test]
fn tiles_of_each_size_are_found_on_the_virtual_board() {
    assert_goes_as_scenes(ROAMING(), 30);
    assert_goes_as_scenes(LARGE_TILES(), 35);
    assert_goes_as_scenes(SMALL_TILES(), 60);
}

#[test]
fn art_that_never_repeats_costs_only_what_comes_into_view_on_the_virtual_board() {
    assert_goes_as_scenes(BLOTS(), 85);
}

#[test]
fn bars_at_the_edge_that_the_view_moves_towards_are_not_taken_for_ground_on_the_virtual_board() {
    let barred = CLIMB().map(|mut frame| {
        (0..30).chain(210..240).for_each(|y| frame.rows_mut()[y].0.fill(0));
        frame
    });
    assert_goes_as_scenes(barred, 20);
}

/// The banner is at odds with the view's motion in over half as many pixels as change on the screen.
#[test]
fn a_large_banner_that_stands_still_does_not_stop_a_trial_on_the_virtual_board() {
    let bannered = BLOTS().map(|mut frame| {
        for (y, row) in frame.rows_mut().iter_mut().enumerate().skip(100).take(10) {
            row.0[40..280].fill([0x0010, 0xffe0][y / 2 % 2]);
        }
        frame
    });
    assert_goes_as_scenes(bannered, 110);
}

#[test]
fn what_pixels_keep_up_with_stays_as_pixels_on_the_virtual_board() {
    for film in [PAN, TO_AND_FRO, WALKERS] {
        let rig = &mut virtual_rig();
        assert_eq!(unhurried(rig, film().take(30)).1, rig.status().figures.frames_sent);
    }
}

#[test]
fn a_cut_to_a_photograph_goes_as_pixels_and_scenes_come_back_after_it_on_the_virtual_board() {
    let (rig, mut frames) = (&mut virtual_rig(), CLIMB());
    assert_eq!(unhurried(rig, frames.by_ref().take(10)).1, 1);
    assert_eq!(unhurried(rig, (0..3).map(pictures::landscape)).1, 3);
    assert_goes_on_as_scenes(rig, frames);
}

fn assert_goes_on_as_scenes(rig: &mut Rig<impl Board>, mut frames: impl Iterator<Item = Frame>) {
    unhurried(rig, frames.by_ref().take(20));
    assert_eq!(unhurried(rig, frames.take(3)).1, 0);
}

#[test]
fn bit_errors_lose_no_pixel_of_a_recovered_scene() {
    let (mut rig, mut frames) = loaded(ROAMING, 115_200);
    rig.cable.noise = Some(noise::bit_errors(1, 5e-4));
    show(&mut rig, frames.by_ref().take(40));
    rig.cable.noise = None;
    rig.settle().unwrap();
    let figures = rig.status().figures;
    assert!(
        figures.errors > 0 && figures.repairs == 0 && figures.frames_as_pixels < figures.frames_sent,
        "{figures:?}"
    );
}

/// A view that jerks and leaps, behind boxes of the level's own colours that stand, slide, flicker and hang off the screen.
#[test]
fn every_frame_of_any_view_behind_anything_is_exact_on_the_virtual_board() {
    let mut as_scenes = 0;
    for seed in seeds(6) {
        let (mut rng, mut rig, mut offered) = (Rng::with_seed(seed), virtual_rig(), HashMap::new());
        let (level, mut camera) = (Level::new(rng.i32(8..34)), [rng.i32(..9999), 0]);
        let mut thing = || [rng.i32(-40..320), rng.i32(-40..240), rng.i32(1..90), rng.i32(1..70), rng.i32(-2..3)];
        let things: Vec<_> = (0..seed % 7).map(|_| thing()).collect();
        rig.painted = Some(Vec::new());
        for tick in 0..40 {
            let most = [0, 1, 3, 3, 9, 9, 30, 200][rng.usize(..8)];
            camera = camera.map(|at| at + rng.i32(-most..=most));
            let mut frame = level.view(camera, 2, tick);
            for &[left, top, width, height, speed] in &things {
                let (left, look) = (left + speed * tick, rng.i32(0..8) / 7);
                for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|(x, y)| x * y % 7 != 3)
                {
                    let row = frame.rows_mut().get_mut((top + y) as usize);
                    if let Some(pixel) = row.and_then(|row| row.0.get_mut((left + x) as usize)) {
                        *pixel = level.pixel(x / 5 + look, 170 + y / 5);
                    }
                }
            }
            offered.insert(rig.tick(&frame, &Buzzer::default()), frame);
            if rng.u8(..4) > 0 {
                rig.settle().unwrap_or_else(|stalled| panic!("seed {seed}: {stalled}"));
            }
        }
        assert!(rig.painted.iter().flatten().all(|(offer, lcd)| offered[offer] == *lcd), "seed {seed}");
        as_scenes += rig.status().figures.frames_sent - rig.status().figures.frames_as_pixels;
    }
    assert!(as_scenes > 40, "only {as_scenes} went as scenes");
}
