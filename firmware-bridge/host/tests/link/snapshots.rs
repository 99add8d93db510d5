//! Items that the board keeps in its free memory.

use fastrand::Rng;
use wirecade_host::Buzzer;
use wirecade_host::simulation::{Board, Rig, VirtualBoard};
use wirecade_link::pass::Pass;
use wirecade_link::replica::{Replica, Snapshots};
use wirecade_link::{Capacities, Slot, Store};
use wirecade_scene::{Image, ItemId, Scene};

use super::run;
use crate::support::crowd::{Crowd, shuttle};
use crate::support::emulated::{self, pinned};
use crate::support::scenes::{Bustle, add, image, plain_box};

/// Twelve items of every kind, which all change at once to one of five poses.
fn dance() -> impl Fn(i32) -> Scene {
    let poses = [1, 2, 3, 4, 5].map(|seed| Bustle::new(seed, 12, 3, 1000).next_scene());
    move |tick| {
        let (mut scene, pose) = (Scene::default(), &poses[Rng::with_seed(tick as u64 / 6).usize(..poses.len())]);
        (0..).zip(pose.items()).for_each(|(owner, (id, item))| add(&mut scene, ItemId { owner, ..*id }, item));
        scene
    }
}

/// More images than the board has room for.
fn clutter() -> Vec<Image> {
    let rng = &mut Rng::with_seed(1);
    (0..150).map(|_| image(rng, 30)).collect()
}

fn assert_poses_become_cheap(mut rig: Rig<impl Board>, ticks: usize) {
    let measures = run(&mut rig, ticks as i32, dance());
    let [early, late] = [0, ticks - 120].map(|from| measures.bytes[from..from + 120].iter().copied().max().unwrap());
    assert!(early > 60 && late <= 16, "{early} bytes at first, and {late} later");
    assert_eq!(rig.status().figures.repairs, 0);
}

#[test]
fn a_pose_that_comes_round_again_costs_a_few_bytes() {
    assert_poses_become_cheap(emulated::rig(115_200), 420);
}

/// On the virtual board.
#[test]
fn images_that_have_long_been_unwanted_give_way_to_poses() {
    let (mut rig, mut menu) = (Rig::new(VirtualBoard::default(), pinned(115_200)), Scene::default());
    menu.ahead = clutter();
    rig.load(menu, &Buzzer::default()).unwrap();
    assert!(rig.status().figures.memory + 100 > Capacities::REFERENCE.memory as usize);
    assert_poses_become_cheap(rig, 1100);
}

/// On the virtual board.
#[test]
fn images_that_only_lie_ahead_give_way_to_a_crowd() {
    let crowd = Crowd::new(3, 38, 38);
    let [bare, cluttered] = [Vec::new(), clutter()].map(|ahead| {
        let measures = run(&mut Rig::new(VirtualBoard::default(), pinned(115_200)), 120, |tick| {
            let mut scene = crowd.scene(tick);
            scene.ahead.extend(ahead.iter().cloned());
            scene
        });
        measures.bytes[60..].iter().sum::<u64>() as f64 / 60.0
    });
    assert!(cluttered < 1.3 * bare, "{bare:.1} bytes a tick, and {cluttered:.1}");
}

/// Every shape, paint and flip waits on the shelf here, and the LCD is compared after each tick. On the virtual board.
#[test]
fn items_of_every_kind_come_back_from_the_shelf_as_they_went() {
    let bustle = Bustle::new(4, 150, 6, 1000).next_scene();
    let swept = |tick: i32| {
        let mut scene = bustle.clone();
        plain_box(&mut scene, 1 << 40, [shuttle(tick, 300, 10), 0], [20, 240], 0xf800);
        scene
    };
    let mut rig = Rig::new(VirtualBoard::default(), pinned(921_600));
    rig.load(swept(0), &Buzzer::default()).unwrap();
    for tick in 1..=40 {
        rig.tick(swept(tick), &Buzzer::default());
        rig.settle().unwrap();
    }
    let (bytes, figures) = (rig.measures().bytes, rig.status().figures);
    let swapped = bustle.items().len() - usize::from(Capacities::REFERENCE.items);
    // To send an item afresh takes over four bytes, and each sweep needs them all.
    assert!(swapped > 40 && bytes[20..].iter().sum::<u64>() < 20 * 40, "{swapped} items, in {bytes:?}");
    assert_eq!((figures.repairs, figures.frames_as_pixels), (0, 0));
}

#[test]
fn images_can_take_the_place_of_snapshots() {
    let (mut rig, dance) = (emulated::rig(115_200), dance());
    run(&mut rig, 150, &dance);
    let mut scene = dance(150);
    scene.ahead = clutter();
    rig.load(scene, &Buzzer::default()).unwrap();
    assert!(rig.status().figures.memory + 100 > Capacities::REFERENCE.memory as usize);
    run(&mut rig, 60, &dance);
    assert_eq!(rig.status().figures.repairs, 0);
}

/// This build checks every index and every sum.
#[test]
fn no_edits_can_save_a_snapshot_over_an_image() {
    let (mut rng, mut store, mut replica, mut most) =
        (Rng::with_seed(2), Store::<1, 400>::NEW, Replica::<12, 1>::NEW, [0; 2]);
    for round in 0..6000 {
        if round % 200 == 0 {
            store.allot(Slot::MIN, rng.u16(..=400));
        }
        // The odds learn that most items are kept, and swaps would then hardly shelve any.
        if round % 10 == 0 {
            replica.reset();
        }
        if round % 2 == 1 {
            replica.announce(Pass { swaps: rng.u8(1..3), ..Pass::PLAIN });
        }
        replica.decode(&Vec::from_iter((0..rng.usize(..40)).map(|_| rng.u8(..))), &mut store, |_| {});
        assert!(store.bytes(Slot::MIN).iter().all(|&byte| byte == 0));
        most = [most[0].max(store.album_count().into()), most[1].max(store.shelved_count())];
    }
    assert!(most[0] >= 5 && most[1] >= 3, "only {most:?} were saved and shelved");
}
