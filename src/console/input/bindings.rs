//! Which keys and gamepad buttons do what.

use std::collections::BTreeMap;
use std::fmt;
use std::mem::discriminant;

use bevy::prelude::*;
use leafwing_input_manager::Actionlike;
use serde::{Deserialize, Serialize};
use wirecade_link::Button;

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Reflect, Serialize, Deserialize)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    A,
    B,
    Restart,
}

impl Action {
    pub const ALL: [Self; 7] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::A, Self::B, Self::Restart];

    /// `None` for what the board has no button for.
    pub fn button(self) -> Option<Button> {
        Button::ALL.get(self as usize).copied()
    }

    fn default_controls(self) -> Vec<Control> {
        use {GamepadButton as G, KeyCode as K};
        let (keys, buttons): (&[K], &[G]) = match self {
            Self::Left => (&[K::ArrowLeft, K::KeyA, K::Numpad4], &[G::DPadLeft]),
            Self::Right => (&[K::ArrowRight, K::KeyD, K::Numpad6], &[G::DPadRight]),
            Self::Up => (&[K::ArrowUp, K::KeyW, K::Numpad8], &[G::DPadUp]),
            Self::Down => (&[K::ArrowDown, K::KeyS, K::Numpad2], &[G::DPadDown]),
            Self::A => (&[K::Space, K::KeyZ, K::Enter, K::Numpad5, K::NumpadEnter], &[G::South]),
            Self::B => (&[K::Escape, K::KeyX], &[G::East, G::Start]),
            Self::Restart => (&[K::KeyR], &[G::Select]),
        };
        keys.iter().copied().map(Control::Key).chain(buttons.iter().copied().map(Control::Pad)).collect()
    }
}

/// Something to press. A key is named by its place on a US keyboard, whatever is printed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Key(KeyCode),
    Pad(GamepadButton),
}

impl Control {
    /// The keys of the workbench, the editor and full screen keep their meaning.
    pub fn is_reserved(self) -> bool {
        use KeyCode::{F1, F2, F3, F4, F5, F11};
        matches!(self, Self::Key(F1 | F2 | F3 | F4 | F5 | F11))
    }

    fn shares_device_with(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(KeyCode::ArrowLeft) => f.write_str("←"),
            Self::Key(KeyCode::ArrowRight) => f.write_str("→"),
            Self::Key(KeyCode::ArrowUp) => f.write_str("↑"),
            Self::Key(KeyCode::ArrowDown) => f.write_str("↓"),
            Self::Key(KeyCode::Escape) => f.write_str("Esc"),
            Self::Key(key) => {
                let name = format!("{key:?}").replace("Numpad", "Num");
                f.write_str(name.trim_start_matches("Key").trim_start_matches("Digit"))
            }
            Self::Pad(button) => f.write_str(&format!("{button:?}").replace("DPad", "D-pad ")),
        }
    }
}

/// The actions that the player has rebound. The others keep their defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Vec<Control>>);

impl Bindings {
    pub fn controls(&self, action: Action) -> Vec<Control> {
        self.0.get(&action).filter(|controls| !controls.is_empty()).cloned().unwrap_or_else(|| {
            let taken = |control: &Control| self.0.values().any(|controls| controls.contains(control));
            action.default_controls().into_iter().filter(|control| !taken(control)).collect()
        })
    }

    pub fn action(&self, control: Control) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.controls(action).contains(&control))
    }

    /// Makes `control` the only one for `action` on its device. An action that loses its last control there gets
    /// those that were replaced, so that no rebinding can lock the player out of the menus.
    pub fn bind(&mut self, action: Action, control: Control) {
        let robbed = self.action(control).filter(|&other| other != action);
        let (replaced, mut kept): (Vec<_>, Vec<_>) =
            self.controls(action).into_iter().partition(|old| old.shares_device_with(control));
        if let Some(robbed) = robbed {
            let mut left = self.controls(robbed);
            left.retain(|&old| old != control);
            if !left.iter().any(|old| old.shares_device_with(control)) {
                left.extend(replaced);
            }
            self.0.insert(robbed, left);
        }
        kept.push(control);
        self.0.insert(action, kept);
    }
}
