//! The stage as the game draws it, a screen at a time, for the canvas and for the board.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureOptions};
use wirecade_scene::Scene;

use super::model::Version;
use crate::content::Roots;
use crate::drawcode::Faults;
use crate::geometry::Aabb;
use crate::stage::Games;
use crate::tick::Hero;
use crate::workbench::{drawing, pen};

pub const SCREEN: IVec2 = Aabb::SCREEN.size.floor();
/// Screens that are not drawn within this much of a frame wait for the next, so the sketch never does.
const BUDGET: Duration = Duration::from_millis(5);
/// With more screens than this in view the art is too small to see, and only the sketch is drawn.
const MOST_SCREENS: i32 = 150;

pub struct Art {
    world: World,
    spawned: Weak<Version>,
    screens: HashMap<IVec2, (Weak<Version>, TextureHandle)>,
}

impl Art {
    pub fn new(games: Games, roots: Roots) -> Self {
        let mut world = std::mem::take(drawing::app(&games, roots).world_mut());
        world.insert_resource(Faults::unprinted());
        Self { world, spawned: Weak::new(), screens: HashMap::new() }
    }

    /// The stage as it starts, on a screen whose corner is at `corner`.
    pub fn scene(&mut self, version: &Arc<Version>, corner: IVec2) -> &Scene {
        if std::mem::replace(&mut self.spawned, Arc::downgrade(version)).as_ptr() != Arc::as_ptr(version) {
            let stage = version.stage.clone().with_art_beside(version.document.source().path());
            stage.spawn(&mut self.world);
            stage.spawn_player(&mut self.world, 0).insert(Hero);
        }
        drawing::draw_from(&mut self.world, corner)
    }

    /// The screens that `seen` touches, each with its part of the stage. Those nearest `focus` are redrawn first.
    pub fn screens(
        &mut self,
        context: &egui::Context,
        version: &Arc<Version>,
        seen: Rect,
        focus: Vec2,
    ) -> Vec<(Rect, egui::TextureId)> {
        let area = seen.intersect(pen::rect(version.sketch.bounds));
        let [min, max] = [area.min.floor(), area.max.ceil() - 1.0].map(|at| at.as_ivec2().div_euclid(SCREEN));
        if area.is_empty() || (max - min + 1).element_product() > MOST_SCREENS || !version.toolkit().has_art {
            return Vec::new();
        }
        let mut corners: Vec<_> = super::map::block(min, max).map(|screen| screen * SCREEN).collect();
        corners.sort_by_key(|corner| (corner + SCREEN / 2).as_vec2().distance(focus) as u32);
        self.screens.retain(|corner, _| corners.contains(corner));
        let began = Instant::now();
        for &corner in &corners {
            let fresh = self.screens.get(&corner).is_some_and(|(drawn, _)| drawn.as_ptr() == Arc::as_ptr(version));
            if !fresh && began.elapsed() < BUDGET {
                let pixels = self.scene(version, corner).render().to_rgba();
                let image = ColorImage::from_rgba_premultiplied([SCREEN.x as usize, SCREEN.y as usize], &pixels);
                let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
                self.screens.insert(corner, (Arc::downgrade(version), context.load_texture("screen", image, options)));
            }
        }
        let area = |corner: IVec2| IRect::from_corners(corner, corner + SCREEN).as_rect();
        self.screens.iter().map(|(&corner, (_, texture))| (area(corner), texture.id())).collect()
    }
}
