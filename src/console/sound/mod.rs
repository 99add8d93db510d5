//! Music and effects. Each tick says what plays and at what millisecond, and the speaker and the buzzer both follow.
//!
//! Looks and screens, never rules, choose the [`Music`] and write [`Effect`]s. The board fetches the effects of
//! `assets/arcade` and of the current game while its link is idle, so that they start at once.

mod instrument;
mod melody;
mod music;
mod note;
mod oscillator;
pub mod speaker;
mod synth;
mod time;
mod voice;

use std::borrow::Cow;
use std::sync::Arc;

use bevy::prelude::*;
pub use instrument::{Instrument, VoiceFile, Wave, read_pattern, warn_if_cut};
pub use melody::{MAX_NOTES, Melody};
pub use music::Music;
pub use note::{Note, Pitch};
use serde::{Deserialize, Serialize};
pub use synth::{Order, Playhead, Synth};
pub use time::{Length, Tempo};
pub use voice::Voice;
use wirecade_plugin::{Buzzer, Tune};

use crate::content::{AddContent, Library, Reloaded};
use crate::drawcode::{Draw, DrawStep};
use crate::stage::Stage;

/// The folder whose effects any screen may play.
const SHARED_EFFECTS: &str = "arcade";

/// Fills the [`Buzzer`] once a tick. It needs no sound device; [`speaker::plugin`] adds one.
pub fn plugin(app: &mut App) {
    app.add_content::<Melody>()
        .add_message::<Effect>()
        .init_resource::<Music>()
        .init_resource::<SoundSettings>()
        .init_resource::<Cues>()
        .init_resource::<Buzzer>()
        .add_systems(Draw, (choose_cues, cue_buzzer, list_ahead).chain().in_set(DrawStep::Gather));
}

/// Plays a tune by name, such as `racer/crash`. It mixes over the music, or on the buzzer interrupts it.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Effect(pub Cow<'static, str>);

impl Effect {
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundSettings {
    /// From 0 to [`Self::LOUDEST`]. The buzzer has no volume, so to it anything but 0 is on.
    pub volume: u8,
    pub place: SoundPlace,
    /// The tick rate, against 60 a second. Music slows with the game and keeps its pitch.
    pub speed_percent: u8,
}

impl SoundSettings {
    pub const LOUDEST: u8 = 10;

    fn reaches_board(&self) -> bool {
        self.volume > 0 && self.place != SoundPlace::Desktop
    }
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { volume: 6, place: SoundPlace::Auto, speed_percent: 100 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SoundPlace {
    /// The board while one is connected, and otherwise the desktop.
    #[default]
    Auto,
    Desktop,
    Board,
    Both,
}

impl SoundPlace {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Desktop, Self::Board, Self::Both];
}

/// What this tick plays, wherever it is heard.
#[derive(Resource, Default)]
struct Cues {
    music: Option<Playhead>,
    effect: Option<Arc<Melody>>,
}

fn choose_cues(
    mut cues: ResMut<Cues>,
    mut music: ResMut<Music>,
    mut effects: MessageReader<Effect>,
    library: Res<Library<Melody>>,
    settings: Res<SoundSettings>,
) {
    // Of two effects in one tick the longer is the bigger news: a death outranks a jump.
    let effect = effects.read().filter_map(|effect| library.get(&effect.0)).max_by_key(|melody| melody.length_ms());
    cues.effect = effect.filter(|_| !music.is_led());
    cues.music = music.advance(&library, settings.speed_percent);
}

fn cue_buzzer(mut buzzer: ResMut<Buzzer>, cues: Res<Cues>, settings: Res<SoundSettings>) {
    buzzer.music = cues.music.as_ref().filter(|_| settings.reaches_board()).map(|music| music.melody.cue(music.at_ms));
    buzzer.effect = cues.effect.as_ref().filter(|_| settings.reaches_board()).map(|effect| effect.tune().clone());
}

/// The effects of some folders. Listing them reads the disk, so it is done only when something has changed.
#[derive(Default)]
struct Effects {
    folders: Vec<String>,
    tunes: Vec<Tune>,
}

fn list_ahead(
    mut buzzer: ResMut<Buzzer>,
    mut music: ResMut<Music>,
    mut reloaded: MessageReader<Reloaded<Melody>>,
    mut effects: Local<Effects>,
    stage: Option<Res<Stage>>,
    library: Res<Library<Melody>>,
    settings: Res<SoundSettings>,
) {
    let game = stage.map(|stage| stage.game().name).or_else(|| music.name().map(folder_of));
    let folders: Vec<_> = game.into_iter().chain([SHARED_EFFECTS]).map(str::to_owned).collect();
    if reloaded.read().count() > 0 || folders != effects.folders {
        let names = library.names().into_iter().filter(|name| folders.iter().any(|folder| folder == folder_of(name)));
        let melodies = names.filter_map(|name| library.get(&name)).filter(|melody| melody.is_effect());
        *effects = Effects { tunes: melodies.map(|melody| melody.tune().clone()).collect(), folders };
    }
    let tunes = music.take_expected(settings.speed_percent).into_iter().chain(effects.tunes.iter().cloned());
    buzzer.ahead = tunes.filter(|_| settings.reaches_board()).collect();
}

fn folder_of(name: &str) -> &str {
    name.split_once('/').map_or("", |(folder, _)| folder)
}
