//! Rubbish with a right checksum, at each end's decoder. `WIRECADE_FUZZ` multiplies the number of seeds.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use wirecade_host::session::{Output, Session};
use wirecade_host::simulation::{Board, Direction, Noise, Rig, VirtualBoard};
use wirecade_host::{Buzzer, LinkOptions};
use wirecade_link::message::{Command, Control, Digests, Reply, Status};
use wirecade_link::packet::{self, Deframer, Kind, MAX_PAYLOAD, Payload};
use wirecade_link::{Capacities, Identity, Slot};
use wirecade_scene::{Delta, Image, Picture, Rgb565, Transition};

use super::play;
use super::scrolling::with_layer;
use crate::support::crowd::Crowd;
use crate::support::emulated::{self, pinned};
use crate::support::scenes::Bustle;
use crate::support::scroller::Scroller;

pub fn seeds(count: u64) -> Range<u64> {
    0..count * std::env::var("WIRECADE_FUZZ").map_or(1, |times| times.parse().expect("a number"))
}

fn framed(kind: Kind, payload: &[u8]) -> Vec<u8> {
    let mut bytes = vec![packet::END];
    packet::frame(kind, payload, |byte| bytes.push(byte));
    bytes
}

/// A payload with some bytes changed, or else any command and random bytes.
fn mangle(rng: &mut Rng, payload: &[u8]) -> Vec<u8> {
    let mut mangled = payload.to_vec();
    if payload.is_empty() || rng.bool() {
        mangled = (0..rng.usize(1..=MAX_PAYLOAD)).map(|_| rng.u8(..)).collect();
        mangled[0] = if rng.bool() { Command::FIRST_BYTE + rng.u8(..16) } else { mangled[0] };
    } else {
        (0..rng.u8(1..4)).for_each(|_| mangled[rng.usize(..payload.len())] ^= 1 << rng.u8(..8));
    }
    mangled
}

/// Mangles one packet in six, in both directions, and seals it again.
pub fn forger(seed: u64) -> Noise {
    let (mut rng, mut deframers) = (Rng::with_seed(seed), [Deframer::NEW; 2]);
    deframers[0].follow_stream(0);
    Box::new(move |direction, sent| {
        let deframer = &mut deframers[usize::from(direction == Direction::ToHost)];
        let Some(packet) = deframer.push(sent.byte) else { return Vec::new() };
        let mut kinds = [Kind::Reply, Kind::Control].into_iter().chain((0..=255).map(Kind::Stream));
        let Some((kind, payload)) = kinds.find_map(|kind| Some((kind, packet.open(kind)?))) else { return Vec::new() };
        let length = payload.len();
        let payload = if rng.u8(..6) == 0 { mangle(&mut rng, payload) } else { payload.to_vec() };
        if let Kind::Stream(_) = kind {
            deframer.follow_stream(length);
        }
        framed(kind, &payload)
    })
}

fn survives_forgery(mut rig: Rig<impl Board>, seed: u64) {
    let mut bustle = Bustle::new(seed, 20 + seed as usize % 5 * 18, 30, 30);
    rig.load(bustle.next_scene(), &Buzzer::default()).unwrap();
    rig.cable.noise = Some(forger(seed));
    play(&mut rig, &mut bustle, 120);
    rig.cable.noise = None;
    rig.wait(Duration::from_secs(1));
    rig.load(bustle.next_scene(), &Buzzer::default()).unwrap_or_else(|stalled| panic!("seed {seed}: {stalled}"));
    assert!(rig.status().figures.repairs + rig.status().figures.drops > 0, "seed {seed}");
}

/// Tiles, pans, swaps and clips, all in one stream.
fn survives_forgery_in_a_scrolling_crowd(mut rig: Rig<impl Board>, seed: u64) {
    let (scroller, crowd) = (Scroller::new(seed), Crowd::new(seed, 30 + seed as usize % 4 * 15, 3));
    let scene = |tick| with_layer(scroller.moving(tick, [150, 0]), &crowd.scene(tick), tick * 5 / 2);
    rig.load(scene(0), &Buzzer::default()).unwrap();
    rig.cable.noise = Some(forger(seed));
    for tick in 1..90 {
        rig.tick(scene(tick), &Buzzer::default());
    }
    rig.cable.noise = None;
    rig.wait(Duration::from_secs(1));
    rig.load(scene(90), &Buzzer::default()).unwrap_or_else(|stalled| panic!("seed {seed}: {stalled}"));
    assert!(rig.status().figures.repairs + rig.status().figures.drops > 0, "seed {seed}");
}

#[test]
fn both_boards_come_back_from_forged_packets_in_a_scrolling_crowd() {
    for seed in seeds(12) {
        survives_forgery_in_a_scrolling_crowd(Rig::new(VirtualBoard::default(), pinned(115_200)), seed);
    }
    seeds(1).for_each(|seed| survives_forgery_in_a_scrolling_crowd(emulated::rig(115_200), 1000 + seed));
}

/// This build checks every index and every sum.
#[test]
fn the_virtual_board_and_the_host_come_back_from_forged_packets() {
    seeds(30).for_each(|seed| survives_forgery(Rig::new(VirtualBoard::default(), pinned(115_200)), seed));
}

/// The emulator fails on a panic, a stray write or a stack overflow.
#[test]
fn the_firmware_comes_back_from_forged_packets() {
    seeds(3).for_each(|seed| survives_forgery(emulated::rig(115_200), 1000 + seed));
}

#[test]
fn any_bytes_are_safe_to_draw_as_an_image_and_to_play_as_a_tune() {
    let mut inked = 0;
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let mut store = wirecade_link::Store::<4, 2048>::NEW;
        for slot in (1..=4).filter_map(Slot::new) {
            let image = crate::support::scenes::image(&mut rng, 16);
            let bytes = mangle(&mut rng, image.bytes());
            store.allot(slot, bytes.len() as u16);
            bytes.iter().enumerate().for_each(|(at, &byte)| store.put(slot, at, byte));
            wirecade_link::sound::Cursor::default().seek(&bytes, rng.u32(..));
        }
        let (mut bustle, mut delta, mut old) = (Bustle::new(seed, 12, 4, 8), Delta::<12>::NEW, Vec::new());
        let was: Vec<_> = (0..12).collect();
        for _ in 0..4 {
            let slot = |image: &Image| Slot::new(1 + image.width() as u8 % 4).unwrap();
            let new: Vec<_> = bustle.next_scene().items().iter().map(|(_, item)| item.map(slot)).collect();
            let picture = |items| Picture { background: Rgb565::BLACK, items };
            let scenes = Transition { old: Some(picture(&old)), new: picture(&new), was: &was };
            delta.start(&scenes, &store);
            while delta.advance(&scenes, &store, |x, y, width, pixels| {
                assert!(x + width <= 320 && usize::from(y) + pixels.len() / usize::from(width) <= 240);
                inked += usize::from(pixels.iter().any(|&pixel| pixel != 0));
            }) {}
            old = new;
        }
    }
    assert!(inked > 1000, "only {inked} rectangles were drawn on");
}

/// A far end that welcomes the host with any capacities, and then says anything.
#[test]
fn the_host_bears_any_replies() {
    let mut frames = 0;
    for seed in seeds(60) {
        let (mut rng, mut bustle) = (Rng::with_seed(seed), Bustle::new(seed, 10, 6, 10));
        let (mut session, mut deframer) =
            (Session::new(LinkOptions { baud: Some(115_200), ..Default::default() }, 1), Deframer::NEW);
        let mut received = 0u8;
        for now in (0..200).map(|step| Duration::from_millis(step * 8)) {
            session.show(now, bustle.next_scene(), Buzzer::default());
            session.poll(now);
            let (mut reply, mut payload) = (Reply::Waiting, Payload::new());
            while let Some(Output::Bytes(bytes)) = session.next_output() {
                for byte in bytes {
                    let Some(packet) = deframer.push(byte) else { continue };
                    let length = packet.open(Kind::Stream(received)).map(<[u8]>::len);
                    received = received.wrapping_add(length.is_some().into());
                    reply = match packet.open(Kind::Control).and_then(Control::read) {
                        Some(Control::Hello { session, resume, .. }) => {
                            received *= u8::from(resume);
                            let [items, slots, memory, inbox] =
                                [8, 8, 16, 16].map(|bits| (rng.u32(..1 << bits) >> rng.u8(..bits)) as u16);
                            let capacities = Capacities {
                                items: items as u8,
                                slots: slots as u8,
                                memory: u32::from(memory) << rng.u8(..8),
                                inbox,
                            };
                            Reply::Welcome { session, identity: Identity { firmware: [0; 3], capacities } }
                        }
                        _ => Reply::Status(Status {
                            damaged: rng.bool(),
                            received,
                            applied: received.wrapping_sub(rng.u8(..2)),
                            digests: Digests::default(),
                            at_ms: rng.u16(..),
                            first_event: 0,
                            events: Default::default(),
                        }),
                    };
                    if let Some(length) = length {
                        deframer.follow_stream(length);
                    }
                }
            }
            reply.write(&mut payload);
            if rng.u8(..8) == 0 {
                session.receive(now, &framed(Kind::Reply, &mangle(&mut rng, &payload)));
            } else if reply != Reply::Waiting {
                session.receive(now, &framed(Kind::Reply, &payload));
            }
        }
        frames += session.status().figures.frames_sent;
    }
    assert!(frames > 100, "only {frames} frames were sent");
}
