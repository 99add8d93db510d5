//! Frames that come with no scene.

use fastrand::Rng;
use wirecade_emulator::Config;
use wirecade_host::simulation::{Board, Measures, Rig, VirtualBoard};
use wirecade_host::{Buzzer, LinkOptions};
use wirecade_link::message::Command;
use wirecade_link::panel::PanelSettings;
use wirecade_scene::Frame;

use super::faults::forgery;
use super::fuzz::{forger, seeds};
use super::{ms, play, playing};
use crate::support::emulated::{self, Emulated, pinned};
use crate::support::pictures::{self, BRICKS, Film, LANDSCAPE, Level, MENU, PAN, TO_AND_FRO, WALKERS};
use crate::support::{noise, scroller};

pub fn show(rig: &mut Rig<impl Board>, frames: impl Iterator<Item = Frame>) {
    frames.for_each(|frame| _ = rig.tick(frame, &Buzzer::default()));
}

pub fn loaded(film: Film, baud: u32) -> (Rig<Emulated>, impl Iterator<Item = Frame>) {
    let (mut rig, mut frames) = (emulated::rig(baud), film());
    rig.load(frames.next().unwrap(), &Buzzer::default()).unwrap();
    (rig, frames)
}

/// Asserts that the firmware ends exact with no error, and has its spare stack.
pub fn measure(film: Film, baud: u32, ticks: usize) -> Measures {
    let (mut rig, frames) = loaded(film, baud);
    show(&mut rig, frames.take(ticks));
    rig.settle().unwrap();
    let (figures, machine) = (rig.status().figures, &rig.cable.board.0);
    assert_eq!((figures.errors, figures.repairs, machine.overruns()), (0, 0, 0));
    assert!(machine.screen().into_iter().eq(rig.lcd().pixels().map(|pixel| pixel.0)));
    assert!(machine.spare_stack() >= 512, "{} bytes spare", machine.spare_stack());
    rig.measures()
}

#[track_caller]
fn assert_holds_60_fps(film: Film, baud: u32, bytes_a_tick: f64) {
    let measures = measure(film, baud, 100);
    assert!(measures.holds_60_fps() && measures.missed_frames == 0, "{:?}", measures.delays);
    assert!(measures.mean_bytes() <= bytes_a_tick, "{} bytes a tick", measures.mean_bytes());
}

#[test]
fn a_panned_level_holds_60_fps_at_230400() {
    assert_holds_60_fps(PAN, 230_400, 80.0);
}

#[test]
fn a_pan_that_turns_and_changes_speed_holds_60_fps_at_230400() {
    assert_holds_60_fps(TO_AND_FRO, 230_400, 95.0);
}

#[test]
fn a_panned_photograph_holds_60_fps_at_115200() {
    assert_holds_60_fps(LANDSCAPE, 115_200, 180.0);
}

#[test]
fn sprites_on_textured_ground_hold_60_fps_at_230400() {
    assert_holds_60_fps(WALKERS, 230_400, 150.0);
}

#[test]
fn a_filtered_ball_game_holds_60_fps_at_115200() {
    assert_holds_60_fps(BRICKS, 115_200, 27.0);
}

#[test]
fn a_filtered_menu_holds_60_fps_at_230400() {
    assert_holds_60_fps(MENU, 230_400, 9.0);
}

#[test]
fn a_view_with_parallax_is_exact_at_a_lower_rate() {
    assert!(measure(scroller::film, 921_600, 20).pictures_a_second() >= 3.0);
}

#[test]
fn a_still_picture_costs_little_and_is_mended() {
    let (mut rig, picture) = (emulated::rig(115_200), pictures::menu(0));
    rig.load(&picture, &Buzzer::default()).unwrap();
    let right = rig.cable.board.0.screen();
    rig.cable.board.0.damage_pixel(40, 5, 0x07e0);
    show(&mut rig, std::iter::repeat_n(picture, 60));
    assert_eq!(rig.cable.board.0.screen(), right);
    assert!(rig.measures().mean_bytes() < 2.0, "{}", rig.measures().mean_bytes());
}

/// A scroll would leave a few hundred pixels to paint. The level goes as a scene, and the photograph as pixels.
#[test]
fn a_panel_that_may_not_scroll_is_painted_instead() {
    fn second_lcd_bytes(mut rig: Rig<impl Board>, film: Film) -> u64 {
        let totals = film().take(2).map(|frame| {
            rig.load(frame, &Buzzer::default()).unwrap();
            rig.cable.board.lcd_bytes()
        });
        totals.reduce(|first, both| both - first).unwrap()
    }
    let options = || LinkOptions { panel: PanelSettings { no_scroll: true, ..Default::default() }, ..pinned(921_600) };
    assert!(second_lcd_bytes(emulated::rig_with(Config::default(), options()), PAN) > 40_000);
    assert!(second_lcd_bytes(Rig::new(VirtualBoard::default(), options()), LANDSCAPE) > 40_000);
}

/// Between two frames, a pixel may only be that of one or the other.
#[test]
fn switching_between_scenes_and_pictures_is_exact_and_shows_nothing_else() {
    let ((mut rig, mut bustle), mut frames) = (playing(21), PAN());
    rig.bridge().set_options(pinned(921_600));
    for _ in 0..2 {
        let scene = bustle.next_scene();
        let mut marked = scene.render();
        marked.rows_mut()[100].0[100..140].fill(0x07e0);
        rig.load(&scene, &Buzzer::default()).unwrap();
        for visual in [wirecade_host::Visual::from(&marked), (&scene).into()] {
            rig.bridge().show(&visual, Buzzer::default());
            for _ in 0..300 {
                rig.wait(ms(1));
                assert!(rig.lcd().differences(&marked) <= 40 && rig.lcd().differences(&scene.render()) <= 40);
            }
            assert!(*rig.lcd() == *visual.render());
        }
        // This leaves the LCD scrolled under the next scenes.
        frames.by_ref().take(3).for_each(|frame| _ = rig.load(frame, &Buzzer::default()).unwrap());
        play(&mut rig, &mut bustle, 10);
        rig.settle().unwrap();
    }
    assert_eq!(rig.status().figures.repairs, 0);
}

/// Noise, flat boxes and scrolls of any size, in any order, with no time for a picture to finish.
#[test]
fn any_picture_after_any_other_is_exact_on_the_virtual_board() {
    for seed in seeds(4) {
        let (mut rng, mut rig) = (Rng::with_seed(seed), Rig::new(VirtualBoard::default(), pinned(921_600)));
        let mut frame = Level::default().view([seed as i32 * 500, 0], 3, 0);
        for _ in 0..25 {
            let turn = if rng.bool() { 0 } else { (rng.usize(..160) + 240) % 320 };
            frame.rows_mut().iter_mut().for_each(|row| row.0.rotate_left(turn));
            for _ in 0..rng.u8(..12) {
                let (x, y, colours, base) = (rng.usize(..320), rng.usize(..240), rng.u32(..17), rng.u16(..));
                let (width, height) = (rng.usize(..320) >> rng.u8(..6), rng.usize(..240) >> rng.u8(..6));
                for row in frame.rows_mut().iter_mut().skip(y).take(height + 1) {
                    row.0.iter_mut().skip(x).take(width + 1).for_each(|it| *it = base ^ rng.u32(..1 << colours) as u16);
                }
            }
            rig.tick(&frame, &Buzzer::default());
            if rng.bool() {
                rig.settle().unwrap_or_else(|stalled| panic!("seed {seed}: {stalled}"));
            }
        }
        assert_eq!((rig.status().figures.errors, rig.status().figures.repairs), (0, 0), "seed {seed}");
    }
}

/// Pans on, and asserts that every frame is exact and on time once `ticks` have passed.
#[track_caller]
fn assert_pan_heals(rig: &mut Rig<Emulated>, frames: &mut impl Iterator<Item = Frame>, ticks: usize) {
    show(rig, frames.take(ticks));
    rig.measure_afresh();
    show(rig, frames.take(10));
    rig.settle().unwrap();
    assert_eq!(rig.measures().late_frames, 0, "{:?}", rig.measures().delays);
}

#[test]
fn bit_errors_in_mid_scroll_lose_no_pixel() {
    let (mut rig, mut frames) = loaded(PAN, 460_800);
    rig.cable.noise = Some(noise::bit_errors(1, 2e-4));
    show(&mut rig, frames.by_ref().take(40));
    rig.cable.noise = None;
    assert_pan_heals(&mut rig, &mut frames, 20);
    assert!(rig.status().figures.errors > 0 && rig.status().figures.repairs == 0, "{:?}", rig.status());
}

#[test]
fn a_damaged_scroll_that_passes_the_checksum_heals() {
    let (mut rig, mut frames) = loaded(PAN, 921_600);
    rig.cable.noise = Some(forgery(|command| matches!(command, Command::Pixels(_))));
    assert_pan_heals(&mut rig, &mut frames, 50);
    assert_eq!(rig.status().figures.repairs, 1);
}

#[test]
fn a_link_that_drops_in_the_middle_of_a_scrolled_picture_heals() {
    let (mut rig, mut frames) = loaded(PAN, 921_600);
    show(&mut rig, frames.by_ref().take(5).chain([pictures::landscape(0)]));
    rig.sleep(ms(1000));
    assert_pan_heals(&mut rig, &mut frames, 100);
    assert_eq!((rig.status().figures.drops, rig.status().figures.repairs), (1, 0));
}

fn survives_forgery(mut rig: Rig<impl Board>, seed: u64) {
    let mut frames = TO_AND_FRO();
    rig.load(frames.next().unwrap(), &Buzzer::default()).unwrap();
    rig.cable.noise = Some(forger(seed));
    show(&mut rig, frames.by_ref().take(40));
    rig.cable.noise = None;
    rig.wait(ms(1000));
    rig.load(frames.next().unwrap(), &Buzzer::default()).unwrap_or_else(|stalled| panic!("seed {seed}: {stalled}"));
    assert!(rig.status().figures.repairs + rig.status().figures.drops > 0, "seed {seed}");
}

/// The virtual board checks every index and every sum, and the emulator every write.
#[test]
fn both_boards_come_back_from_forged_pictures() {
    seeds(12).for_each(|seed| survives_forgery(Rig::new(VirtualBoard::default(), pinned(921_600)), seed));
    seeds(1).for_each(|seed| survives_forgery(emulated::rig(921_600), 1000 + seed));
}
