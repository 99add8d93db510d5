//! The stages that come nearest to missing 60 FPS on a slow wire, a slow processor and a slow LCD.

use std::ops::Range;
use std::time::Duration;

use wirecade::content::Roots;
use wirecade::stage::Replay;
use wirecade_emulator::Config;
use wirecade_host::simulation::Measures;
use wirecade_plugin::{LinkOptions, PanelSettings, SpiClock};

use crate::stages::shipped;
use crate::support::emulated::{self, pinned};
use crate::support::repo;

/// These `ticks` of a stage's winning run. It loads at the usual rate, which saves emulating a long wait.
fn play(name: &str, ticks: Range<usize>, config: Config, options: LinkOptions) -> Measures {
    let (_, stage, run) = shipped().into_iter().find(|(path, ..)| path.ends_with(format!("{name}.ron"))).unwrap();
    let mut replay = Replay::drawing(&stage, &run, Roots::project(&repo("")));
    (0..ticks.start).for_each(|_| _ = replay.step());
    let mut rig = emulated::rig_with(config, LinkOptions { baud: Some(115_200), ..options });
    rig.load(replay.scene(), replay.buzzer()).unwrap();
    rig.bridge().set_options(options);
    rig.load(replay.scene(), replay.buzzer()).unwrap();
    rig.wait(Duration::from_millis(600));
    assert_eq!(Some(rig.status().baud), options.baud);
    for _ in ticks {
        if replay.step() {
            rig.tick(replay.scene(), replay.buzzer());
        }
    }
    rig.settle().unwrap();
    rig.measures()
}

#[test]
fn a_climbs_flips_and_a_camps_talk_hold_60_fps_at_19200_baud() {
    for name in ["1-glacier", "1-camp-rongbuk"] {
        let measures = play(name, 0..700, Config::default(), pinned(19_200));
        assert!(measures.holds_60_fps(), "{name}: {} of {} late", measures.late_frames, measures.frames());
    }
}

#[test]
fn the_hardest_song_holds_60_fps_at_19200_baud() {
    let measures = play("3-storm-warning", 0..3000, Config::default(), pinned(19_200));
    assert!(measures.holds_60_fps(), "{} of {} late", measures.late_frames, measures.frames());
}

/// As far as its first bridge and its first narrowing.
#[test]
fn the_busiest_road_holds_60_fps_at_1_9_cycles_an_instruction() {
    let config = Config { cycles_per_instruction: 1.9, ..Config::default() };
    let measures = play("2-maple-gorge", 0..950, config, pinned(115_200));
    assert!(measures.holds_60_fps(), "{} of {} late", measures.late_frames, measures.frames());
}

/// The two busiest seconds of the busiest road, which has about half of its late ticks there and may have 24 in all.
#[test]
fn a_bridge_and_a_narrowing_lose_only_a_few_single_frames_with_18_mhz_spi() {
    let panel = PanelSettings { spi_clock: Some(SpiClock::Mhz18), ..PanelSettings::default() };
    for (ticks, most) in [(710..770, 9), (1460..1520, 7)] {
        let options = LinkOptions { panel, ..pinned(115_200) };
        let measures = play("2-maple-gorge", ticks.clone(), Config::default(), options);
        assert!(measures.late_frames <= most, "{ticks:?}: {} late", measures.late_frames);
    }
}

#[test]
fn a_flip_leaves_much_of_the_screen_unpainted_and_drops_no_frame_at_38400_baud() {
    let measures = play("5-summit", 1170..1240, Config::default(), pinned(38_400));
    let sent = measures.lcd_bytes - measures.background_bytes;
    let cheapest: usize = measures.repaints.iter().map(|repaint| repaint.lcd_bytes).sum();
    assert!(sent <= cheapest as u64 + 80_000, "{sent} bytes against {cheapest}");
    assert!(measures.excused_frames > 0 && measures.delays.iter().all(Option::is_some));
}

/// Each has more art than the board holds. The first scrolls sideways, and the second flips.
#[test]
fn the_worlds_hold_60_fps_at_19200_baud() {
    for name in ["2-lock-and-key", "2-chimney-sweep"] {
        let measures = play(name, 0..1000, Config::default(), pinned(19_200));
        assert!(measures.holds_60_fps(), "{name}: {} of {} late", measures.late_frames, measures.frames());
    }
}
