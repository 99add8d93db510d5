//! Shipped stages' winning runs, and random play, on the emulated firmware.

use std::time::Duration;

use wirecade::arcade::GAMES;
use wirecade::content::Roots;
use wirecade::games::platformer::Checkpoint;
use wirecade::stage::{Replay, Run, Stage};

use crate::solver::generate;
use crate::stages::shipped;
use crate::support::restless::{played_exactly, straying};
use crate::support::{emulated, repo};

fn plays_exactly_at_60_fps(game: &str) {
    let short = |stage: &Stage| stage.game().name == game && stage.info().world.is_none();
    for (path, stage, run) in shipped().into_iter().filter(|(_, stage, _)| short(stage)) {
        for baud in [115_200, 38_400] {
            let (mut rig, mut replay) = (emulated::rig(baud), Replay::drawing(&stage, &run, Roots::project(&repo(""))));
            let loading = rig.load(replay.scene(), replay.buzzer()).unwrap();
            while replay.step() {
                rig.tick(replay.scene(), replay.buzzer());
            }
            rig.settle().unwrap();
            let (measures, figures, place) = (rig.measures(), rig.status().figures, format!("{path:?} at {baud} baud"));
            assert!(measures.holds_60_fps(), "{place}: {} of {} late", measures.late_frames, measures.frames());
            assert!(measures.mean_bytes() <= 24.0, "{place}: {} bytes a tick", measures.mean_bytes());
            assert_eq!((figures.frames_as_pixels, figures.errors, figures.repairs), (0, 0, 0), "{place}");
            assert!(rig.cable.board.0.spare_stack() >= 512, "{place}");
            assert_eq!(measures.missed_frames, 0, "{place}: some frames never showed exactly");
            if baud == 115_200 {
                assert!(loading <= Duration::from_millis(1500), "{place} took {loading:?} from power-on");
            }
        }
    }
}

#[test]
fn the_platformer_plays_exactly_at_60_fps() {
    plays_exactly_at_60_fps("platformer");
}

/// In the theme's own art, whose clouds and hills move behind them, and which leaves the shelf little room.
#[test]
fn a_stage_of_a_hundred_platforms_holds_60_fps_in_40_bytes_a_tick() {
    let stage = GAMES.stage(&generate::ledges(1, 100, 5)).unwrap();
    let measures = played_exactly(&mut straying(&stage, &Run::default(), 0, 600, Roots::project(&repo(""))));
    let (late, bytes) = (measures.late_frames, measures.mean_bytes());
    assert!(measures.holds_60_fps() && bytes <= 40.0, "{late} late, in {bytes} bytes a tick");
}

fn named(name: &str) -> (Stage, Run) {
    let (_, stage, run) = shipped().into_iter().find(|(_, stage, _)| stage.info().name == name).unwrap();
    (stage, run)
}

/// A wide stage and a tall one. The benchmark plays all twelve, which take the emulator minutes.
#[test]
fn the_platformers_worlds_play_exactly_at_60_fps() {
    for (stage, run) in ["Over the Hill", "Chimney Sweep"].map(named) {
        let measures = played_exactly(&mut Replay::drawing(&stage, &run, Roots::project(&repo(""))));
        assert!(measures.holds_60_fps(), "{stage:?}: {} of {} late", measures.late_frames, measures.frames());
    }
}

/// It plays for as long as the benchmark does, from other places and with other buttons.
#[test]
fn random_play_deep_in_a_long_stage_dies_and_starts_again_at_60_fps() {
    for (stage, run) in ["Loose Footing", "The Beacon"].map(named) {
        let (mut late, mut frames, mut restarts) = (0, 0, 0);
        for from in (1..=6).map(|part| run.len().0 as usize * part / 7) {
            let mut replay = straying(&stage, &run, from, 500, Roots::project(&repo("")));
            let measures = played_exactly(&mut replay);
            (late, frames) = (late + measures.late_frames, frames + measures.frames() - measures.excused_frames);
            restarts += u32::from(replay.summary().deaths > 0 && replay.get::<Checkpoint>().0.is_some());
        }
        assert!(restarts > 0 && late * 100 <= frames, "{stage:?}: {late} of {frames} late, {restarts} restarts");
    }
}

#[test]
fn the_climber_plays_exactly_at_60_fps() {
    plays_exactly_at_60_fps("climber");
}

#[test]
fn the_racer_plays_exactly_at_60_fps() {
    plays_exactly_at_60_fps("racer");
}

#[test]
fn the_rhythm_game_plays_exactly_at_60_fps() {
    plays_exactly_at_60_fps("rhythm");
}
