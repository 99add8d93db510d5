//! A noisy cable.

use wirecade_emulator::Config;
use wirecade_host::simulation::{Direction, Noise};
use wirecade_host::{Buzzer, LinkOptions};
use wirecade_link::message::Command;
use wirecade_link::packet::{self, Deframer, Kind};

use super::{assert_heals_within, ms, play, playing};
use crate::support::scenes::Bustle;
use crate::support::{emulated, noise};

/// Plays through the noise, and returns the frame rate in it. The LCD must be exact half a second after it ends.
fn frame_rate_through(noise: Noise, ticks: usize) -> f64 {
    let (mut rig, mut bustle) = playing(11);
    rig.cable.noise = Some(noise);
    play(&mut rig, &mut bustle, ticks);
    let rate = rig.measures().frame_rate();
    assert!(rig.status().figures.errors + rig.status().figures.drops > 0, "the noise never struck");
    rig.cable.noise = None;
    assert_heals_within(&mut rig, &mut bustle, ms(500));
    rate
}

#[test]
fn play_holds_58_fps_with_one_bit_in_100_000_wrong() {
    let rate = frame_rate_through(noise::bit_errors(1, 1e-5), 2400);
    assert!(rate >= 58.0, "{rate}");
}

#[test]
fn play_holds_50_fps_with_one_bit_in_10_000_wrong() {
    let rate = frame_rate_through(noise::bit_errors(2, 1e-4), 900);
    assert!(rate >= 50.0, "{rate}");
}

#[test]
fn a_stage_loads_and_plays_with_one_bit_in_1_000_wrong() {
    let (mut rig, mut bustle) = (emulated::rig(115_200), Bustle::new(12, 24, 125, 300));
    rig.cable.noise = Some(noise::bit_errors(3, 1e-3));
    let took = rig.load(bustle.next_scene(), &Buzzer::default()).unwrap();
    assert!(rig.status().figures.memory > 6_000 && took < ms(8000), "{took:?} {:?}", rig.status());
    play(&mut rig, &mut bustle, 300);
    assert!(rig.measures().frame_rate() > 30.0, "{}", rig.measures().frame_rate());
    rig.cable.noise = None;
    assert_heals_within(&mut rig, &mut bustle, ms(500));
}

#[test]
fn lost_and_repeated_bytes_heal() {
    for copies in [0, 2] {
        let rate = frame_rate_through(noise::miscounts(4, 2e-3, copies), 400);
        assert!(rate >= 50.0, "{copies} copies: {rate}");
    }
}

#[test]
fn bursts_of_noise_heal() {
    let rate = frame_rate_through(noise::bursts(5, ms(40), ms(500)), 300);
    assert!(rate >= 45.0, "{rate}");
}

#[test]
fn noise_that_outlasts_the_link_heals() {
    frame_rate_through(noise::bursts(6, ms(1), ms(1)), 120);
}

/// Changes the second half of the first stream packet that `is_target`, and gives it a right checksum.
pub fn forgery(is_target: fn(Command) -> bool) -> Noise {
    forgery_by(is_target, |payload| {
        let middle = payload.len() / 2;
        payload[middle..].iter_mut().for_each(|byte| *byte ^= 0x55);
    })
}

pub fn forgery_by(is_target: fn(Command) -> bool, change: fn(&mut Vec<u8>)) -> Noise {
    let (mut deframer, mut held, mut done) = (Deframer::NEW, Vec::new(), false);
    deframer.follow_stream(0);
    Box::new(move |direction, sent| {
        if direction == Direction::ToHost || done {
            return vec![sent.byte];
        }
        held.push(sent.byte);
        let Some(packet) = deframer.push(sent.byte) else { return Vec::new() };
        let opened = (0..=255).map(Kind::Stream).find_map(|kind| Some((kind, packet.open(kind)?.to_vec())));
        if let Some((_, payload)) = &opened {
            deframer.follow_stream(payload.len());
        }
        if let Some((kind, mut payload)) = opened
            && payload.len() > 4
            && Command::read(&payload).is_some_and(|(command, _)| is_target(command))
        {
            change(&mut payload);
            held = vec![packet::END];
            packet::frame(kind, &payload, |byte| held.push(byte));
            done = true;
        }
        std::mem::take(&mut held)
    })
}

#[test]
fn a_damaged_frame_that_passes_the_checksum_heals() {
    let (mut rig, mut bustle) = playing(13);
    rig.cable.noise = Some(forgery(|command| command == Command::Edits));
    assert_heals_within(&mut rig, &mut bustle, ms(500));
    assert_eq!(rig.status().figures.repairs, 1);
}

#[test]
fn a_damaged_image_that_passes_the_checksum_heals() {
    let (mut rig, _) = playing(14);
    rig.cable.noise = Some(forgery(|command| matches!(command, Command::Allot { .. } | Command::Data { .. })));
    assert_heals_within(&mut rig, &mut Bustle::modest(15), ms(1500));
    assert_eq!(rig.status().figures.repairs, 1);
}

#[test]
fn damaged_pixels_that_pass_the_checksum_heal() {
    let (mut rig, _) = playing(16);
    rig.cable.noise = Some(forgery(|command| matches!(command, Command::Pixels(_))));
    rig.load(Bustle::new(17, 120, 10, 300).next_scene().render(), &Buzzer::default()).unwrap();
    assert_eq!(rig.status().figures.repairs, 1);
}

/// Garbles a byte in 200, but only above `clean_baud`.
fn slow_cable(clean_baud: u32) -> Noise {
    let mut rng = fastrand::Rng::with_seed(7);
    Box::new(move |_, sent| vec![sent.byte ^ u8::from(sent.baud > clean_baud * 21 / 20 && rng.u8(..200) == 0)])
}

#[test]
fn the_link_takes_the_fastest_rate_that_tests_clean() {
    for clean_baud in wirecade_host::session::RATES {
        let (mut rig, mut bustle) = (emulated::rig_with(Config::default(), LinkOptions::default()), Bustle::modest(18));
        rig.cable.noise = Some(slow_cable(clean_baud));
        rig.load(bustle.next_scene(), &Buzzer::default()).unwrap();
        assert_eq!(rig.status().baud, clean_baud);
        assert_heals_within(&mut rig, &mut bustle, ms(100));
        assert_eq!((rig.status().figures.errors, rig.cable.board.0.overruns()), (0, 0));
    }
}

#[test]
fn the_link_steps_down_when_errors_rise_and_the_game_plays_on() {
    let (mut rig, mut bustle) = (emulated::rig_with(Config::default(), LinkOptions::default()), Bustle::modest(19));
    rig.load(bustle.next_scene(), &Buzzer::default()).unwrap();
    assert_eq!(rig.status().baud, 921_600);
    rig.cable.noise = Some(slow_cable(460_800));
    play(&mut rig, &mut bustle, 300);
    assert_eq!((rig.status().baud, rig.status().figures.drops), (460_800, 0));
    assert_heals_within(&mut rig, &mut bustle, ms(100));
}
