//! Keys, gamepads and the board's buttons, as the events that Bevy and the bridge give.

use std::sync::Arc;
use std::time::Instant;

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::window::WindowFocused;
use wirecade::console::input::{Action, Bindings, Control, desktop_plugin};
use wirecade::console::{Pad, Settings};
use wirecade::content::Roots;
use wirecade::screens::Page;
use wirecade::tick::{Button, ButtonSet, Now};
use wirecade_plugin::BoardButton;

use super::Driver;

struct Desktop(Driver);

impl Desktop {
    fn new() -> Self {
        let data = Arc::new(tempfile::tempdir().unwrap());
        let mut desktop = Self(Driver::with(Roots::built_in(), data, false, |app| {
            app.add_plugins((InputPlugin, desktop_plugin));
        }));
        desktop.0.open(Page::HELP);
        desktop
    }

    fn key(&mut self, key_code: KeyCode, down: bool) {
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.0.world().write_message(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
    }

    fn strike(&mut self, key: KeyCode) {
        self.key(key, true);
        self.key(key, false);
    }

    fn board(&mut self, button: Button, pressed: bool) {
        self.0.world().write_message(BoardButton { button, pressed, at: Instant::now() });
    }

    fn plug(&mut self) -> Entity {
        let gamepad = self.0.world().spawn_empty().id();
        self.connection(
            gamepad,
            GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None },
        );
        self.held();
        gamepad
    }

    fn connection(&mut self, gamepad: Entity, connection: GamepadConnection) {
        self.0.world().write_message(GamepadConnectionEvent::new(gamepad, connection));
    }

    fn gamepad(&mut self, gamepad: Entity, button: GamepadButton, down: bool) {
        let change = RawGamepadButtonChangedEvent::new(gamepad, button, f32::from(down));
        self.0.world().write_message(RawGamepadEvent::Button(change));
    }

    /// The next tick's buttons.
    fn held(&mut self) -> Vec<Button> {
        self.0.tick();
        self.0.resource::<Pad>().held.iter().collect()
    }

    /// Works a menu by keys, since the driver's own presses would be undone by the keyboard's state.
    fn choose(&mut self, label: &str) {
        while self.0.resource::<wirecade::screens::Trail>().row() != label {
            self.strike(KeyCode::ArrowDown);
            (0..2).for_each(|_| self.0.tick());
        }
        self.strike(KeyCode::Enter);
        self.0.tick();
    }
}

#[test]
fn the_usual_keys_press_their_buttons() {
    use KeyCode::*;
    let mut desktop = Desktop::new();
    let usual: [(Button, &[KeyCode]); 6] = [
        (Button::Left, &[ArrowLeft, KeyA, Numpad4]),
        (Button::Right, &[ArrowRight, KeyD, Numpad6]),
        (Button::Up, &[ArrowUp, KeyW, Numpad8]),
        (Button::Down, &[ArrowDown, KeyS, Numpad2]),
        (Button::A, &[Space, KeyZ, Enter, Numpad5]),
        (Button::B, &[Escape, KeyX]),
    ];
    for (button, keys) in usual {
        for &key in keys {
            desktop.key(key, true);
            assert_eq!([desktop.held(), desktop.held()], [[button], [button]], "{key:?}");
            desktop.key(key, false);
            assert_eq!(desktop.held(), []);
        }
    }
}

#[test]
fn each_tap_inside_one_frame_gets_a_tick_of_its_own() {
    let taps: [fn(&mut Desktop, Entity); 3] = [
        |desktop, _| desktop.strike(KeyCode::ArrowUp),
        |desktop, pad| [true, false].into_iter().for_each(|down| desktop.gamepad(pad, GamepadButton::DPadUp, down)),
        |desktop, _| [true, false].into_iter().for_each(|down| desktop.board(Button::Up, down)),
    ];
    for tap in taps {
        let mut desktop = Desktop::new();
        let pad = desktop.plug();
        tap(&mut desktop, pad);
        tap(&mut desktop, pad);
        assert_eq!([(); 5].map(|()| desktop.held().len()), [1, 0, 1, 0, 0]);
    }
}

#[test]
fn the_keyboard_every_gamepad_and_the_board_work_at_once() {
    let mut desktop = Desktop::new();
    let (first, second) = (desktop.plug(), desktop.plug());
    desktop.key(KeyCode::ArrowUp, true);
    desktop.gamepad(first, GamepadButton::DPadDown, true);
    let lean = RawGamepadAxisChangedEvent::new(second, GamepadAxis::LeftStickX, -0.9);
    desktop.0.world().write_message(RawGamepadEvent::Axis(lean));
    desktop.board(Button::Right, true);
    desktop.board(Button::Up, true);
    desktop.held();
    assert_eq!(desktop.held(), [Button::Left, Button::Right, Button::Up, Button::Down]);

    desktop.key(KeyCode::ArrowUp, false);
    assert!(desktop.held().contains(&Button::Up), "the board still holds it");
}

#[test]
fn losing_the_focus_or_a_gamepad_releases_its_buttons_and_no_others() {
    let mut desktop = Desktop::new();
    let pad = desktop.plug();
    desktop.key(KeyCode::ArrowUp, true);
    desktop.gamepad(pad, GamepadButton::DPadLeft, true);
    desktop.board(Button::Down, true);
    assert_eq!(desktop.held(), [Button::Left, Button::Up, Button::Down]);

    desktop.connection(pad, GamepadConnection::Disconnected);
    assert_eq!(desktop.held(), [Button::Up, Button::Down]);
    desktop.0.world().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    assert_eq!(desktop.held(), [Button::Down]);
}

#[test]
fn plugging_in_a_gamepad_does_not_let_go_of_a_key() {
    let mut desktop = Desktop::new();
    desktop.key(KeyCode::ArrowUp, true);
    desktop.held();
    desktop.plug();
    assert_eq!(desktop.0.resource::<Pad>().held, ButtonSet::NONE.with(Button::Up));
    assert_eq!(desktop.held(), [Button::Up]);
}

#[test]
fn r_restarts_the_stage() {
    let mut desktop = Desktop::new();
    desktop.0.launch("platformer/1-first-steps");
    desktop.0.wait(30);
    desktop.strike(KeyCode::KeyR);
    desktop.held();
    assert_eq!(desktop.0.resource::<Now>().0.0, 1);
}

#[test]
fn a_rebound_key_replaces_the_old_ones_and_is_saved() {
    let mut desktop = Desktop::new();
    desktop.0.open(Page::CONTROLS);
    desktop.choose("Up");
    for key in [KeyCode::F1, KeyCode::F5, KeyCode::F11] {
        desktop.strike(key);
        desktop.held();
        assert_eq!(desktop.0.page(), Page::REBIND, "{key:?} keeps its meaning");
    }
    desktop.key(KeyCode::KeyI, true);
    assert_eq!([desktop.held(), desktop.held(), desktop.held()], [[]; 3], "the press that binds does nothing else");
    assert_eq!(desktop.0.page(), Page::CONTROLS);
    desktop.key(KeyCode::KeyI, false);
    desktop.held();

    desktop.strike(KeyCode::ArrowUp);
    assert_eq!(desktop.held(), []);
    desktop.key(KeyCode::KeyI, true);
    assert_eq!([desktop.held(), desktop.held()], [[Button::Up]; 2]);
    let saved = desktop.0.restarted().resource::<Settings>().bindings.controls(Action::Up);
    assert_eq!(saved, [Control::Pad(GamepadButton::DPadUp), Control::Key(KeyCode::KeyI)]);
}

#[test]
fn escape_cancels_a_rebinding_unless_it_is_of_back() {
    let mut desktop = Desktop::new();
    desktop.0.open(Page::CONTROLS);
    for row in ["Left", "Back"] {
        desktop.choose(row);
        desktop.strike(KeyCode::Escape);
        (0..3).for_each(|_| _ = desktop.held());
        assert_eq!(desktop.0.page(), Page::CONTROLS);
    }
    let mut expected = Bindings::default();
    expected.bind(Action::B, Control::Key(KeyCode::Escape));
    assert_eq!(desktop.0.resource::<Settings>().bindings, expected);
}

#[test]
fn no_rebinding_leaves_an_action_without_a_key_or_a_key_with_two() {
    use KeyCode::*;
    let keys = [ArrowLeft, ArrowUp, KeyA, KeyW, Space, Enter, Escape, KeyX, KeyR, KeyQ];
    let (mut random, mut bindings) = (fastrand::Rng::with_seed(3), Bindings::default());
    for _ in 0..500 {
        bindings.bind(random.choice(Action::ALL).unwrap(), Control::Key(random.choice(keys).unwrap()));
        for action in Action::ALL {
            let controls = bindings.controls(action);
            assert!(controls.iter().any(|control| matches!(control, Control::Key(_))), "{bindings:?}");
            assert!(controls.iter().all(|&control| bindings.action(control) == Some(action)), "{bindings:?}");
        }
    }
}

#[test]
fn taps_inside_one_slow_frame_keep_their_order_and_a_chord_stays_whole() {
    let mut desktop = Desktop::new();
    [KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::ArrowUp].into_iter().for_each(|key| desktop.strike(key));
    [KeyCode::ArrowLeft, KeyCode::Space].into_iter().for_each(|key| desktop.key(key, true));
    let ticks: [&[Button]; 5] = [&[Button::Down], &[], &[Button::Down], &[Button::Up], &[Button::Left, Button::A]];
    assert_eq!(ticks.map(|_| desktop.held()), ticks);
}
