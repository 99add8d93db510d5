//! The two forms of a packet, and what their checksums catch.

use wirecade_host::Buzzer;
use wirecade_host::simulation::{Rig, VirtualBoard};
use wirecade_link::packet::{self, Deframer, END, Kind, LARGE_PAYLOAD, MAX_SHORT_PAYLOAD};
use wirecade_scene::Scene;

use crate::support::emulated::pinned;
use crate::support::noise;
use crate::support::scenes::plain_box;

fn short(sequence: u8, payload: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    packet::frame_short(sequence, payload, |byte| bytes.push(byte));
    bytes
}

/// The payloads that a board takes from `bytes`, in the middle of a stream.
fn accepted(mut sequence: u8, bytes: &[u8]) -> Vec<Vec<u8>> {
    let (mut deframer, mut payloads) = (Deframer::NEW, Vec::new());
    deframer.follow_stream(0);
    for &byte in bytes {
        if let Some(payload) = deframer.push(byte).and_then(|packet| packet.open(Kind::Stream(sequence))) {
            payloads.push(payload.to_vec());
            sequence = sequence.wrapping_add(1);
            deframer.follow_stream(payloads.last().map_or(0, Vec::len));
        }
    }
    payloads
}

#[test]
fn the_checksums_are_the_standard_ones() {
    let mut long = Vec::new();
    packet::frame(Kind::Control, b"Wirecade", |byte| long.push(byte));
    assert_eq!(long, b"Wirecade\xd7\xa9\xc0");
    assert_eq!(short(7, b"Wirecade"), b"\x80Wirecade\xff");
}

#[test]
fn short_and_long_packets_follow_each_other_whatever_their_bytes() {
    let (mut bytes, mut payloads) = (Vec::new(), Vec::new());
    for number in 0..2000usize {
        let payload: Vec<_> = (0..if number % 7 < 2 { 78 + number % 19 } else { number % 19 })
            .map(|place| [END, 0xdb, number as u8][(number + place) % 3])
            .collect();
        let follows_large = payloads.last().is_some_and(|last: &Vec<u8>| last.len() >= LARGE_PAYLOAD);
        if payload.len() <= MAX_SHORT_PAYLOAD && !follows_large {
            bytes.extend(short(number as u8, &payload));
        } else {
            bytes.extend((!follows_large).then_some(END));
            packet::frame(Kind::Stream(number as u8), &payload, |byte| bytes.push(byte));
        }
        payloads.push(payload);
    }
    assert!(accepted(0, &bytes) == payloads);
}

#[test]
fn a_short_packet_fails_out_of_turn_or_with_up_to_three_wrong_bits() {
    let payload = [0x11; MAX_SHORT_PAYLOAD];
    let sound = short(7, &payload);
    assert_eq!((sound.len(), accepted(7, &sound)), (payload.len() + 2, vec![payload.to_vec()]));
    assert!((0..=255).filter(|&sequence| sequence != 7).all(|sequence| accepted(sequence, &sound).is_empty()));
    // The first byte's high half is the length.
    let bits: Vec<_> = (0..4).chain(8..8 * sound.len()).collect();
    for (a, b, c) in (0..bits.len()).flat_map(|a| (0..=a).flat_map(move |b| (0..=b).map(move |c| (a, b, c)))) {
        let mut damaged = sound.clone();
        [a, b, c]
            .map(|bit| bits[bit])
            .iter()
            .for_each(|bit| damaged[bit / 8] = damaged[bit / 8] & !(1 << (bit % 8)) | !sound[bit / 8] & 1 << (bit % 8));
        assert!(accepted(7, &damaged).is_empty(), "{damaged:02x?}");
    }
}

/// On the virtual board. A steady move is one byte of edits.
#[test]
fn framing_is_two_bytes_on_a_clean_line_and_four_on_one_that_has_had_an_error() {
    let (mut rig, mut x) = (Rig::new(VirtualBoard::default(), pinned(115_200)), 0);
    let mut least_bytes = |rig: &mut Rig<VirtualBoard>| {
        rig.measure_afresh();
        for _ in 0..60 {
            let mut scene = Scene::default();
            plain_box(&mut scene, 1, [x, 100], [8, 8], 0xffff);
            rig.tick(scene, &Buzzer::default());
            x += 1;
        }
        rig.measures().bytes[40..].iter().copied().min()
    };
    assert_eq!(least_bytes(&mut rig), Some(3));
    rig.cable.noise = Some(noise::bit_errors(1, 3e-3));
    least_bytes(&mut rig);
    rig.cable.noise = None;
    assert_eq!(least_bytes(&mut rig), Some(5));
    rig.wait(std::time::Duration::from_secs(60));
    assert_eq!(least_bytes(&mut rig), Some(3));
}
