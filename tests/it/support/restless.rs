//! Random play, and playing it on the emulated board.

use fastrand::Rng;
use wirecade::content::Roots;
use wirecade::stage::{Replay, Run, Stage};
use wirecade::tick::{Button, ButtonSet};
use wirecade_host::simulation::Measures;

use crate::support::emulated;

/// Buttons as a restless person changes them. `b` would pause the game.
pub fn random_buttons(seed: u64) -> impl Iterator<Item = ButtonSet> {
    let mut rng = Rng::with_seed(seed);
    let hold = move || {
        let stick = [Button::Left, Button::Right, Button::Right, Button::Up, Button::Down].get(rng.usize(..6));
        let held: ButtonSet = stick.copied().into_iter().chain(rng.bool().then_some(Button::A)).collect();
        std::iter::repeat_n(held, rng.usize(4..24))
    };
    std::iter::repeat_with(hold).flatten()
}

/// A drawing replay that has played the first `from` ticks of `winning`, and goes on with `ticks` of random buttons.
///
/// Random play from the start never gets far into a long stage.
pub fn straying(stage: &Stage, winning: &Run, from: usize, ticks: usize, roots: Roots) -> Replay {
    let run: Run = winning.ticks().take(from).chain(random_buttons(from as u64).take(ticks)).collect();
    let mut replay = Replay::drawing(stage, &run, roots);
    (0..from).for_each(|_| assert!(replay.step()));
    replay
}

/// The rest of a replay, on a board that has just been switched on.
pub fn played_exactly(replay: &mut Replay) -> Measures {
    let mut rig = emulated::rig(115_200);
    rig.load(replay.scene(), replay.buzzer()).unwrap();
    while replay.step() {
        rig.tick(replay.scene(), replay.buzzer());
    }
    rig.settle().unwrap();
    let (figures, stage) = (rig.status().figures, replay.stage());
    assert_eq!((figures.frames_as_pixels, figures.errors, figures.repairs), (0, 0, 0), "{stage:?}");
    rig.measures()
}
