//! The keys, and rebinding them.

use bevy::prelude::*;

use crate::console::input::{Action, Bindings, Capture, Control, DesktopDevice};
use crate::console::sound::Effect;
use crate::console::{Pad, Settings};
use crate::drawcode::{Align, Text};
use crate::screens::{Act, AddPage, Canvas, Menu, Page, Row, Visit, ink};
use crate::tick::Button;

/// Every button of a gamepad can be bound, so none can cancel. Waiting does.
const LISTEN_TICKS: u32 = 5 * 60;

pub(super) fn plugin(app: &mut App) {
    app.add_menu(Page::CONTROLS, menu).add_page(Page::REBIND, listen);
}

#[derive(Resource)]
struct Rebinding(Action);

fn label(action: Action) -> &'static str {
    match action {
        Action::A => "Act",
        Action::B => "Back",
        Action::Left => "Left",
        Action::Right => "Right",
        Action::Up => "Up",
        Action::Down => "Down",
        Action::Restart => "Restart",
    }
}

fn on_board(action: Action) -> &'static str {
    match action {
        Action::A => "KEY0",
        Action::B => "KEY1",
        Action::Restart => "pause menu",
        _ => "jog stick",
    }
}

fn menu(settings: Res<Settings>, device: Res<DesktopDevice>) -> Menu {
    let names = |controls: &[Control]| match controls {
        [] => "none".to_owned(),
        _ => controls.iter().take(4).map(|&control| device.label(control)).collect::<Vec<_>>().join(", "),
    };
    let rows = Action::ALL.map(|action| {
        let controls = settings.bindings.controls(action);
        let (keys, buttons): (Vec<_>, Vec<_>) = controls.into_iter().partition(|it| matches!(it, Control::Key(_)));
        let rebind = Act::new(move |world| {
            world.insert_resource(Rebinding(action));
            world.insert_resource(Capture::Listening);
        });
        let hint = format!("Gamepad: {}    Board: {}", names(&buttons), on_board(action));
        Row::new(label(action), rebind.then(Page::REBIND)).value(names(&keys)).hint(hint)
    });
    let reset = Act::new(|world| world.resource_mut::<Settings>().bindings = Bindings::default());
    Menu::new("Controls").rows(rows).row(Row::new("Reset all", reset).hint("Go back to the usual keys."))
}

fn listen(
    mut commands: Commands,
    (rebinding, pad, visit): (Res<Rebinding>, Res<Pad>, Res<Visit>),
    (mut capture, mut settings, mut canvas): (ResMut<Capture>, ResMut<Settings>, ResMut<Canvas>),
    mut effects: MessageWriter<Effect>,
) {
    // Whoever presses Escape here means to leave, unless it is leaving that they are binding.
    if let Capture::Caught(control) = *capture
        && (control != Control::Key(KeyCode::Escape) || rebinding.0 == Action::B)
    {
        settings.bindings.bind(rebinding.0, control);
        effects.write(Effect::new("arcade/choose"));
    }
    if *capture != Capture::Listening || pad.pressed(Button::B) || visit.ticks >= LISTEN_TICKS {
        *capture = Capture::Off;
        return commands.queue(Act::back());
    }
    canvas.backdrop();
    canvas.title("Controls");
    canvas.fill("Panel", IRect::new(40, 80, 280, 148));
    let wait = format!("Or wait {} s to leave it as it is.", (LISTEN_TICKS - visit.ticks).div_ceil(60));
    let lines =
        [("Press a key or gamepad button for", ink::BRIGHT), (label(rebinding.0), ink::GOLD), (&wait, ink::QUIET)];
    for ((line, colour), y) in lines.into_iter().zip([90, 106, 126]) {
        canvas.text(Text::new(line).colour(colour).align(Align::Centre).at(ivec2(160, y)));
    }
}
