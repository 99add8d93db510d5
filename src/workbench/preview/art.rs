//! A whole stage as its game draws it, a screen at a time.

use bevy::prelude::*;
use image::RgbImage;
use wirecade_scene::{HEIGHT, WIDTH};

use crate::content::Roots;
use crate::drawcode::StageLayer;
use crate::geometry::Aabb;
use crate::stage::{Replay, Run, Stage};
use crate::workbench::drawing::draw_from;
use crate::workbench::export::picture;

/// A map of more screens than this is drawn smaller than life, where art would only blur it.
const MOST_SCREENS: u64 = 200;

pub(super) fn of(stage: &Stage, bounds: Aabb, roots: Roots) -> Option<RgbImage> {
    let size = bounds.size.floor().as_uvec2();
    if size.as_u64vec2().element_product() > MOST_SCREENS * (WIDTH * HEIGHT) as u64 {
        return None;
    }
    let mut replay = Replay::drawing(stage, &Run::default(), roots);
    if bounds == Aabb::SCREEN {
        return Some(picture(&replay.scene().render()));
    }
    let world = replay.world_mut();
    world.query::<&StageLayer>().iter(world).next()?;
    let mut art = RgbImage::new(size.x, size.y);
    for y in (0..size.y).step_by(HEIGHT) {
        for x in (0..size.x).step_by(WIDTH) {
            let screen = draw_from(world, bounds.at.floor() + uvec2(x, y).as_ivec2()).render();
            image::imageops::replace(&mut art, &picture(&screen), x.into(), y.into());
        }
    }
    Some(art)
}
