//! Draw-code: logic places objects and text, scripts decide what the objects look like, and one system gathers the
//! Scene.
//!
//! Systems in [`DrawStep::Place`] spawn and change a [`DrawObject`], [`Text`], [`Photo`] or [`TileLayer`], each
//! [`InLayer`]. The Scene is gathered by [`Layer`] order, then `z`, then age. Keep entities alive and change them, since
//! the link sends only differences.

mod ahead;
mod assembler;
mod atlas;
mod brush;
mod disassembler;
mod gather;
mod hero;
mod hud;
mod instruction;
mod layer;
mod legend;
mod machine;
mod names;
mod object;
mod photo;
mod program;
mod sheet;
mod skin;
mod skins;
mod sprite;
mod text;
mod tiles;

pub use assembler::{Script, assemble};
pub use atlas::Atlas;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
pub use disassembler::disassemble;
pub use hero::HERO_SUFFIX;
pub use hud::{HudPart, Readings};
pub use instruction::{Instruction, Kind, SIGNATURES, Signature};
pub use layer::{Backstage, InLayer, Layer, LayerMembers, StageLayer};
pub use legend::Legend;
pub use machine::{Halt, MAX_STEPS_A_TICK, Machine};
pub use names::Names;
pub use object::DrawObject;
pub use photo::Photo;
pub use program::{Flaw, Invalid, MAX_PROGRAM_BYTES, Program};
pub use sheet::Sheet;
pub use skin::Skin;
pub use skins::{Faults, Skins};
pub use sprite::{FULL_GAUGE, Fit, Sprite};
pub use text::{Align, Edge, Face, Text};
pub use tiles::TileLayer;
use wirecade_plugin::Screen;

use crate::content::AddContent;

/// Runs once after each tick that is drawn, and leaves the tick's Scene in [`Screen`].
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrawStep {
    /// Games and screens spawn and move layers, objects and text.
    Place,
    /// Each object runs its script for one tick.
    Run,
    /// The Scene is built.
    Gather,
}

pub fn plugin(app: &mut App) {
    app.add_content::<Skin>()
        .init_resource::<Screen>()
        .init_resource::<Backstage>()
        .init_resource::<Faults>()
        .init_resource::<Legend>()
        .init_resource::<skins::SkinCache>()
        .init_resource::<layer::Spawned>()
        .configure_sets(Draw, (DrawStep::Place, DrawStep::Run, DrawStep::Gather).chain())
        .add_systems(
            Draw,
            (hud::update::<Text>, hud::update::<DrawObject>, skins::follow_reloads, object::run_scripts)
                .chain()
                .in_set(DrawStep::Run),
        )
        .add_systems(Draw, (text::lay_out, gather::gather, ahead::look_ahead).chain().in_set(DrawStep::Gather))
        // The same tick must draw the same on every run, and these systems are too small to gain from threads.
        .edit_schedule(Draw, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}
