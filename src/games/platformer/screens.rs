//! The platformer's cabinet in the arcade, with its prologue, help and ending.

use bevy::prelude::*;

use super::Platformer;
use crate::screens::{AddCabinet, AddPage, Cabinet, Course, Opening, Page, Tales, theme_entries};
use crate::stage::Game;

/// Each page is named as its story is in the assets.
const PROLOGUE: Page = Page("platformer/screens/prologue");
const HELP: Page = Page("platformer/screens/help");
const ENDING: Page = Page("platformer/screens/ending");

pub(super) fn plugin(app: &mut App) {
    app.add_cabinet(Cabinet {
        title: "Lamplighter",
        blurb: "Run and jump a spark to the last tower.",
        colour: 0xff60_b848,
        skin: Some("platformer/screens/day"),
        scenery: |stage, skins| {
            theme_entries(stage, skins, &["Plane0", "Plane1", "Plane2", "Plane3", "Plane4", "Plane5"])
        },
        music: Some("platformer/meadow"),
        help: Some(HELP),
        prologue: Some(PROLOGUE),
        ending: Some(ENDING),
        course: Course::Difficulties,
        opening: Opening::FirstPress,
        ..Cabinet::new(Platformer::NAME)
    });
    for page in [PROLOGUE, HELP, ENDING] {
        app.add_story(page, move |tales: Tales| tales.story(page.0));
    }
}
