//! Scenes with more items or images than the board holds.

use std::ops::RangeInclusive;

use fastrand::Rng;
use wirecade_host::simulation::{Board, Measures, Rig, VirtualBoard};
use wirecade_host::{Buzzer, LinkOptions};
use wirecade_link::panel::PanelSettings;
use wirecade_link::{Capacities, SpiClock};
use wirecade_scene::{Flip, Image, ItemId, Placement, Scene, Shape};

use super::{ms, run};
use crate::support::art;
use crate::support::crowd::{Crowd, fifth_by_fifth, stones, swarm, unhurried_bytes};
use crate::support::emulated::{self, pinned};
use crate::support::scenes::{add, plain_box};

fn virtual_rig() -> Rig<VirtualBoard> {
    Rig::new(VirtualBoard::default(), pinned(115_200))
}

#[test]
fn a_hundred_platforms_hold_60_fps_in_40_bytes_a_tick() {
    let (mut rig, crowd) = (emulated::rig(115_200), Crowd::new(1, 100, 5));
    assert!(crowd.scene(0).items().len() > 2 * usize::from(Capacities::REFERENCE.items));
    let measures = run(&mut rig, 300, |tick| crowd.scene(tick));
    assert!(measures.holds_60_fps() && measures.mean_bytes() <= 40.0, "{}", summary(&measures));
    assert_eq!((measures.missed_frames, rig.status().figures.frames_as_pixels), (0, 0));
    assert!(rig.cable.board.0.spare_stack() >= 512, "{} bytes spare", rig.cable.board.0.spare_stack());
}

pub fn summary(measures: &Measures) -> String {
    format!("{:.1} FPS in {:.1} bytes a tick", measures.frame_rate(), measures.mean_bytes())
}

#[track_caller]
fn assert_grows_smoothly<S: Fn(i32) -> Scene>(sizes: RangeInclusive<usize>, ticks: i32, scene: impl Fn(usize) -> S) {
    let cost = |size| (size, unhurried_bytes(Rig::new(VirtualBoard::default(), pinned(921_600)), ticks, scene(size)));
    let costs: Vec<_> = fifth_by_fifth(sizes).map(cost).collect();
    assert!(costs.windows(2).all(|pair| pair[1].1 <= 2.5 * pair[0].1), "{costs:.1?}");
}

/// Each range runs from what the board's items hold to more than its snapshots do.
#[test]
fn a_fifth_more_platforms_never_cost_over_two_and_a_half_times_the_bytes() {
    let five: fn(usize) -> usize = |_| 5;
    for (sizes, moving) in [(25..=700, five), (51..=560, |all| all / 4), (22..=230, |all| all), (27..=40, |all| all)] {
        assert_grows_smoothly(sizes, 30, |platforms| {
            let crowd = Crowd::new(2, platforms, moving(platforms));
            move |tick| crowd.scene(tick)
        });
    }
}

#[test]
fn a_fifth_more_sprites_never_cost_over_two_and_a_half_times_the_bytes() {
    let walkers = art::walker(&mut Rng::with_seed(8), [200, 200, 0]);
    assert_grows_smoothly(70..=620, 30, |sprites| swarm(2, sprites, sprites, walkers.to_vec()));
}

#[test]
fn five_movers_among_more_images_than_the_board_has_slots_meet_no_step() {
    let images = stones(&mut Rng::with_seed(1), 300, 3);
    assert_grows_smoothly(173..=300, 60, |sprites| swarm(2, sprites, 5, images.clone()));
}

/// An image that the board lacks takes about 55 bytes, each time that something comes to move over it.
#[test]
fn five_movers_among_more_images_than_the_board_has_memory_pay_under_a_byte_a_tick_for_each() {
    let images = stones(&mut Rng::with_seed(1), 200, 12);
    let held =
        Capacities::REFERENCE.memory as usize * images.len() / images.iter().map(|it| it.bytes().len()).sum::<usize>();
    let [fitting, a_fifth_over, far_over] = [held - 5, held * 6 / 5, images.len()]
        .map(|sprites| unhurried_bytes(virtual_rig(), 120, swarm(2, sprites, 5, images.clone())));
    assert!(a_fifth_over < fitting + (held / 5) as f64, "{fitting:.1} and {a_fifth_over:.1} for {held}");
    assert!(far_over < fitting + (images.len() - held) as f64, "{fitting:.1} and {far_over:.1} for {held}");
}

/// Each is three items.
#[test]
fn more_moving_platforms_than_the_board_holds_play_at_60_fps() {
    let (mut rig, crowd) = (emulated::rig(115_200), Crowd::new(9, 37, 37));
    let measures = run(&mut rig, 300, |tick| crowd.scene(tick));
    assert!(measures.holds_60_fps() && measures.mean_bytes() <= 30.0, "{}", summary(&measures));
    assert!(rig.cable.board.0.spare_stack() >= 512, "{} bytes spare", rig.cable.board.0.spare_stack());
}

/// A slow LCD makes the board merge frames, and a merged move covers ground that no single one did.
#[test]
fn a_board_that_is_behind_never_paints_over_an_item_that_it_does_not_hold() {
    let panel = PanelSettings { spi_clock: Some(SpiClock::Mhz9), ..PanelSettings::default() };
    let mut rig = Rig::new(VirtualBoard::default(), LinkOptions { panel, ..pinned(921_600) });
    let [walker, _] = art::walker(&mut Rng::with_seed(3), [200, 200, 0]);
    let measures = run(&mut rig, 120, |tick| {
        let mut scene = Scene::default();
        (0..200).for_each(|n| plain_box(&mut scene, n as u64, [n % 100 * 3, 130 + n / 100 * 4], [2, 2], 0xffff));
        for n in 0..6 {
            // Each walker goes to and fro round a corner, and never touches the dot that is inside it.
            plain_box(&mut scene, 300 + n as u64, [25 + 48 * n, 118], [2, 2], 0xffff);
            let [x, y] = [[0, 0], [7, 0], [7, 7], [7, 0]][(tick + n) as usize % 4];
            art::sprite(
                &mut scene,
                ItemId { owner: 400, slot: n as u32 },
                0,
                [20 + 48 * n + x, 100 + y],
                false,
                &walker,
            );
        }
        (0..5).for_each(|n| plain_box(&mut scene, 500 + n, [0, 190], [320, 50], (tick as u16 + 1) * 77));
        scene
    });
    assert!(measures.missed_frames > 20, "the board kept up");
    let longest = measures.delays.iter().flatten().max();
    assert!(longest.is_some_and(|&delay| delay < ms(200)), "{longest:?}");
}

#[test]
fn a_damaged_pixel_is_mended_when_the_board_holds_only_a_part_of_the_scene() {
    let (mut rig, scene) = (emulated::rig(115_200), Crowd::new(4, 100, 0).scene(0));
    rig.load(&scene, &Buzzer::default()).unwrap();
    let right = rig.cable.board.0.screen();
    rig.cable.board.0.damage_pixel(70, 20, 0x07e0);
    for _ in 0..70 {
        rig.tick(&scene, &Buzzer::default());
    }
    assert!(rig.cable.board.0.screen() == right);
}

#[test]
fn an_image_too_large_for_the_board_costs_nothing_while_nothing_moves_over_it() {
    let (mut rng, crowd) = (Rng::with_seed(5), Crowd::new(5, 10, 0));
    let poster = art::draw(110, 100, |_, _| [rng.u8(..4) * 80, rng.u8(..8) * 32, rng.u8(..4) * 80, 255]);
    assert!(poster.bytes().len() > Capacities::REFERENCE.memory as usize);
    let mut rig = virtual_rig();
    let measures = run(&mut rig, 50, |tick| {
        let mut scene = crowd.scene(tick);
        art::sprite(&mut scene, ItemId { owner: 1 << 40, slot: 0 }, 0, [200, 30], false, &poster);
        scene
    });
    assert!(measures.holds_60_fps() && measures.mean_bytes() < 16.0, "{}", summary(&measures));
}

/// A picture of the whole screen, or more, in 16-pixel tiles that are all different.
fn mural(rng: &mut Rng, width: usize) -> Image {
    let shades = art::shades(rng, [90, 110, 130]);
    let tiles: Vec<_> = (0..width.div_ceil(16) * 15).map(|_| art::stones(rng, shades)).collect();
    art::draw(width, 240, |x, y| tiles[x / 16 * 15 + y / 16](x % 16, y % 16))
}

#[test]
fn sprites_over_a_backdrop_too_large_for_the_board_pay_only_for_what_they_cross() {
    let (mural, crowd, mut rig) = (mural(&mut Rng::with_seed(6), 320), Crowd::new(6, 8, 1), emulated::rig(115_200));
    assert!(mural.bytes().len() > 3 * Capacities::REFERENCE.memory as usize);
    let scene = |tick| {
        let mut scene = Scene::default();
        art::sprite(&mut scene, ItemId::default(), 0, [0, 0], false, &mural);
        let front = crowd.scene(tick);
        front.items().iter().skip(1).for_each(|(id, item)| add(&mut scene, *id, item));
        scene.ahead = front.ahead;
        scene
    };
    let measures = run(&mut rig, 120, scene);
    assert!(measures.frame_rate() >= 55.0 && measures.mean_bytes() < 80.0, "{}", summary(&measures));
}

#[test]
fn any_window_on_an_image_too_large_for_the_board_is_exact() {
    let rng = &mut Rng::with_seed(7);
    let (shades, mut rig) =
        (art::shades(rng, [90, 110, 130]), Rig::new(VirtualBoard::default(), LinkOptions::default()));
    let image = art::draw(150, 131, |x, y| {
        if (x / 20 + y / 20) % 3 == 0 { art::CLEAR } else { [rng.u8(..4) * 80, shades[x % 4][1], 0, rng.u8(254..)] }
    });
    assert!(image.bytes().len() > Capacities::REFERENCE.memory as usize);
    for _ in 0..12 {
        let shape = Shape::Image {
            image: image.clone(),
            w: rng.u16(1..400),
            h: rng.u16(1..90),
            u: rng.u16(..),
            v: rng.u16(..),
        };
        let (x, y, flip) = (rng.i32(-60..100), rng.i32(-30..220), Flip::new(rng.bool(), rng.bool()));
        for step in 0..3 {
            let mut scene = Scene::default();
            scene.push(
                ItemId::default(),
                Placement { x: x + step / 2 * 3, y, flip, ..Placement::default() },
                shape.clone(),
            );
            plain_box(&mut scene, 1, [x + 20 * step, y], [30, 30], 0xf800);
            rig.tick(&scene, &Buzzer::default());
            rig.settle().unwrap();
        }
    }
}

#[test]
fn a_heap_of_items_costs_only_those_that_show() {
    let mut rig = virtual_rig();
    let measures = run(&mut rig, 10, |tick| {
        let mut scene = Scene::default();
        (0..10_000).for_each(|n| plain_box(&mut scene, n, [(n % 7) as i32, (n % 5) as i32], [320, 240], n as u16));
        plain_box(&mut scene, 10_000, [tick, 100], [20, 20], 0xf800);
        scene
    });
    assert!(measures.holds_60_fps() && rig.status().figures.items < 20, "{:?}", rig.status().figures);
    assert!(rig.cable.board.lcd_bytes() < 3 * 2 * 320 * 240);
}
