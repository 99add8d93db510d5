//! Draws moments of a stage, to see whether a board can hold it and paint it in time.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use wirecade_host::simulation::{BoardLoad, LoadMeter};
use wirecade_link::Capacities;
use wirecade_plugin::{Footprint, Screen};
use wirecade_scene::Shape;

use crate::content::Roots;
use crate::drawcode::Faults;
use crate::source::Report;
use crate::stage::{Playback, Run, Stage};
use crate::tick::{Hero, Now, Outcome, Tick};
use crate::units::Ticks;
use crate::workbench::drawing::{self, draw};
use crate::workbench::solver::Route;

/// Drawing every tick would take seconds, so a run is drawn at this many moments, evenly spread.
const MOMENTS: u32 = 12;
/// From every so many of them, this many ticks in a row go through the virtual board.
const MEASURED_EVERY: u32 = 4;
const MEASURED_TICKS: u32 = 15;
/// How long a stage with no winning run is watched, with no button held.
const IDLE: Ticks = Ticks::seconds(10);

/// What the worst of a few moments of the stage asks of the reference board.
pub fn board_load(stage: &Stage, winner: Option<&Route>, roots: Roots) -> BoardLoad {
    let mut app = drawing::app(std::slice::from_ref(stage.game()), roots);
    app.insert_resource(Faults::unprinted());
    sample(app.world_mut(), stage, winner, |_| false).1
}

/// A moment is measured no further once a tick's load is `plain`.
fn sample(
    world: &mut World,
    stage: &Stage,
    winner: Option<&Route>,
    plain: fn(&BoardLoad) -> bool,
) -> (Footprint, BoardLoad) {
    let (run, length) = winner.map_or((Run::default(), IDLE), |route| (route.run.clone(), route.ticks));
    stage.spawn(world);
    let variant = stage.variant_of(&run).unwrap_or(0);
    let hero = stage.spawn_player(world, variant).insert((Hero, Playback(Arc::new(run)))).id();

    let (mut footprint, mut load, mut meter) = (Footprint::default(), BoardLoad::default(), LoadMeter::default());
    let (mut on_screen, mut has_map) = (Footprint::default(), false);
    for moment in 0..=MOMENTS {
        let due = length * moment / MOMENTS;
        while **world.resource::<Now>() < due && world.get(hero) == Some(&Outcome::Running) {
            world.run_schedule(Tick);
        }
        draw(world);
        let mut scene = world.resource::<Screen>().0.clone();
        footprint = footprint.max(Footprint::of(&scene, world.resource()));
        has_map |= scene.items().iter().any(|(_, item)| matches!(item.shape, Shape::Tiles(_)));
        scene.ahead.clear();
        on_screen = on_screen.max(Footprint::of(&scene, world.resource()));
        if moment % MEASURED_EVERY == MEASURED_EVERY / 2 {
            meter.start(world.resource::<Screen>());
            let mut ticks = (0..MEASURED_TICKS).map(|_| {
                world.run_schedule(Tick);
                draw(world);
                meter.tick(world.resource::<Screen>())
            });
            load = load.max(ticks.find(plain).unwrap_or_else(|| meter.usual()));
        }
    }
    // A map's art comes and goes as it scrolls, so all that must fit is what is on the screen.
    (if has_map { on_screen } else { footprint }, load)
}

/// Warnings for a stage that is too much for the reference board, and for the scripts that failed to draw it.
pub(super) fn rehearse(world: &mut World, stage: &Stage, winner: Option<&Route>, path: &Path) -> Report {
    let (footprint, load) = sample(world, stage, winner, BoardLoad::is_light);
    let mut report: Report = world.resource::<Faults>().reports().cloned().flatten().collect();
    // Items that keep still need no room, and those that do not are in the load.
    for excess in (Footprint { items: 0, ..footprint }).excess(Capacities::REFERENCE) {
        let warning = Report::warning(path, format!("this stage does not fit the board's memory: it has {excess}"));
        report.extend(warning.with_help("it still plays there, but may wait for what has to be sent again"));
    }
    if !load.holds() {
        let help = load.largest_change.map_or(String::new(), |area| {
            let (w, h) = (area.width(), area.height());
            format!("the largest thing that changes is {w}x{h}, at ({}, {}) on the screen; ", area.left, area.top)
        });
        report.extend(Report::warning(path, overload(&load)).with_help(help + "`wirecade link` measures every tick"));
    }
    report
}

fn overload(load: &BoardLoad) -> String {
    let wire = format!("{:.0} bytes, mostly for {}", load.bytes, load.bytes_go_on);
    let board = format!("{:.0}% of the board's time, mostly for {}", load.share * 100.0, load.time_goes_on);
    let (rate, cost) = match (load.slowest_baud(), load.share > 1.0, load.bytes > BoardLoad::MOST_BYTES) {
        (Some(baud), ..) => (format!("below {baud} baud"), wire),
        (None, true, true) => ("at any baud rate".into(), format!("{wire}, and {board}")),
        (None, true, false) => ("at any baud rate".into(), board),
        (None, false, _) => ("at any baud rate".into(), wire),
    };
    format!("this stage will not hold 60 FPS on the board {rate}: a tick takes {cost}")
}
