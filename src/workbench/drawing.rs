//! A replay that draws and sounds each tick as `play` does, with no window, no speaker and none of the arcade's screens.

use bevy::ecs::message::message_update_system;
use bevy::prelude::*;
use wirecade_plugin::{Buzzer, Screen};
use wirecade_scene::{Frame, Scene};

use crate::console::sound;
use crate::content::Roots;
use crate::drawcode::{self, Draw, Faults};
use crate::source::Report;
use crate::stage::{self, Registration, Replay, Run, Stage, Viewpoint};

impl Replay {
    /// Rules, looks and sound, with assets from `roots`. The stage is drawn once before its first tick.
    pub fn drawing(stage: &Stage, run: &Run, roots: Roots) -> Self {
        let mut app = app(std::slice::from_ref(stage.game()), roots);
        stage.spawn(app.world_mut());
        let mut replay = Self::in_app(app, stage, run, draw);
        draw(replay.world_mut());
        replay
    }

    /// What the last tick drew. Panics unless the replay is [`Self::drawing`], as do the two below.
    pub fn scene(&self) -> &Scene {
        self.world().resource::<Screen>()
    }

    /// The last tick's music and effect, and the tunes that may follow.
    pub fn buzzer(&self) -> &Buzzer {
        self.world().resource()
    }

    /// The scripts that were stopped, and the skins and entries that were missing.
    pub fn faults(&self) -> impl Iterator<Item = &Report> {
        self.world().resource::<Faults>().reports()
    }
}

/// These games' rules, looks and sound, with no stage yet.
pub fn app(games: &[Registration], roots: Roots) -> App {
    let mut app = App::empty();
    app.insert_resource(roots).add_plugins((stage::plugin, drawcode::plugin, sound::plugin));
    games.iter().flat_map(|game| [game.rules, game.looks]).for_each(|plugin| plugin(&mut app));
    app
}

pub fn draw(world: &mut World) {
    world.run_schedule(Draw);
    // With no main loop to drop them, old messages and removals would pile up for the length of the run.
    world.run_system_cached(message_update_system).expect("an exclusive system has no parameter to fail on");
    world.clear_trackers();
}

/// The screen whose corner is at this point of the stage, wherever the player is.
pub fn draw_from(world: &mut World, corner: IVec2) -> &Scene {
    world.insert_resource(Viewpoint(corner));
    draw(world);
    world.resource::<Screen>()
}

/// A picture of the stage once `run` is under way, or with none, as it starts.
pub fn typical_frame(stage: &Stage, run: Option<&Run>, roots: Roots) -> Frame {
    /// Past a song's count and a road's banner, and few enough ticks to draw between two frames.
    const LATEST: u32 = 420;
    let mut replay = Replay::drawing(stage, run.unwrap_or(&Run::default()), roots);
    (0..run.map_or(0, |run| (run.len().0 / 3).min(LATEST))).for_each(|_| _ = replay.step());
    replay.scene().render()
}
