//! What is in front of the ground, such as a hero or a HUD: followed from picture to picture, and known again by its pixels.

use std::sync::Arc;

use wirecade_scene::{Bounds, ItemId, Placement, Scene, Shape};

use super::poses::{Pose, Poses};
use super::stencil::{Stencil, colour, holes, minus, plus};
use super::view::View;
use crate::encoder::mask::{Mask, Point, SPAN, SpanBits, first, on_screen, places, those};

/// With more than this, pixels are the better way.
const MOST_SPRITES: usize = 96;

/// How many times a picture may look through the poses, which bounds the host's time.
const MOST_SEARCHES: usize = 40;

/// A sprite takes the place of one that was lost within this many pixels, and takes in pixels that are within that many.
const NEAR: i32 = 48;
const TOUCHING: i32 = 2;

struct Sprite {
    id: u64,
    pose: Pose,
    /// On the screen, and how far that is from where it was.
    at: Point,
    step: Point,
    /// It has been followed through a move of the view, so it is no part of the ground.
    is_proven: bool,
}

impl Sprite {
    fn bounds(&self) -> Bounds {
        self.pose.stencil.bounds(self.at)
    }

    fn pixel(&self, point: Point) -> Option<u16> {
        self.pose.stencil.pixel(minus(point, self.at))
    }
}

#[derive(Default)]
pub struct Sprites {
    /// Front to back. Each is right wherever none before it covers it.
    shown: Vec<Sprite>,
    /// Those of the last picture that have not been found in this one.
    lost: Vec<Sprite>,
    /// Pixels that are kept from the ground, for sprites that are yet to be made.
    reserved: Vec<(Point, SpanBits)>,
    poses: Poses,
    ids: u64,
}

impl Sprites {
    /// Keeps the sprites that have gone on as they were going, or stood still.
    pub fn follow(&mut self, view: &mut View) {
        self.lost.clear();
        for sprite in std::mem::take(&mut self.shown) {
            let mut steps = [[0, 0], sprite.step].into_iter();
            match steps.find(|&step| sprite.pose.shows(view, plus(sprite.at, step))) {
                Some(step) => {
                    let is_proven = sprite.is_proven || view.has_moved();
                    self.show(Sprite { at: plus(sprite.at, step), step, is_proven, ..sprite }, view);
                }
                None if sprite.pose.is_ground(view) => self.poses.forget(&sprite.pose),
                None => self.lost.push(sprite),
            }
        }
    }

    /// Covers what it can of the unexplained pixels with known poses, and with what is left of sprites that stand still.
    pub fn recognise(&mut self, view: &mut View) {
        let mut searches = 0..MOST_SEARCHES;
        for clump in view.wrong.and(&view.open).clumps() {
            while searches.next().is_some()
                && let Some((pose, at)) = self.poses.find(view, clump)
            {
                self.add(pose, at, view);
            }
        }
        for old in std::mem::take(&mut self.lost) {
            let Some(pose) = (old.step == [0, 0]).then(|| old.pose.remnant(view, old.at)).flatten() else {
                self.lost.push(old);
                continue;
            };
            for ((start, was), (_, kept)) in old.pose.stencil.spans(old.at).zip(pose.stencil.spans(old.at)) {
                let changed = if old.is_proven { was & !kept & view.open.span(start) } else { 0 };
                self.reserve(start, changed & !view.groundlike(start, changed), view);
            }
            self.show(Sprite { pose, ..old }, view);
        }
        // The ground must not learn what shows through a sprite's holes, which may be more of the sprite, or a HUD.
        let holes = self.shown.iter().flat_map(|sprite| {
            sprite.pose.stencil.spans(sprite.at).map(|(start, _)| start).zip(holes(&sprite.pose.stencil.rows))
        });
        for (start, hole) in holes.collect::<Vec<_>>() {
            self.reserve(start, hole & view.unexplained(start), view);
        }
        for start in Mask::starts() {
            self.reserve(start, view.pinned(start, view.unexplained(start)), view);
        }
    }

    fn reserve(&mut self, start: Point, pixels: SpanBits, view: &mut View) {
        if pixels != 0 {
            view.open.replace(start, pixels, 0);
            self.reserved.push((start, pixels));
        }
    }

    /// Makes sprites of all that is still unexplained.
    pub fn learn(&mut self, view: &mut View) -> Option<()> {
        self.reserved.drain(..).for_each(|(start, pixels)| view.open.replace(start, 0, pixels));
        for clump in view.wrong.and(&view.open).clumps() {
            let Some(Bounds { left, top, right, bottom }) = view.wrong.and(&view.open).hull(clump) else { continue };
            let row = |y| (left..right).step_by(SPAN as usize).map(move |x| [x, y]);
            for [x, y] in (top..bottom).step_by(SPAN as usize).flat_map(row) {
                self.cut(Bounds { left: x, top: y, right: right.min(x + SPAN), bottom: bottom.min(y + SPAN) }, view)?;
                if self.shown.len() > MOST_SPRITES {
                    return None;
                }
            }
        }
        self.shown.iter().for_each(|sprite| self.poses.remember(&sprite.pose));
        Some(())
    }

    /// Makes a sprite of the unexplained pixels in `square`. It takes in the sprites that they touch, since they may be
    /// parts of one thing. If they are not, the known pose is found again when they part.
    fn cut(&mut self, square: Bounds, view: &mut View) -> Option<()> {
        let mut pixels = view.wrong.and(&view.open);
        let Some(new) = pixels.hull(square) else { return Some(()) };
        let (reach, mut area) = (new.moved(-TOUCHING, -TOUCHING).around(new.moved(TOUCHING, TOUCHING)), new);
        let mut parts = Vec::new();
        for (index, part) in self.shown.iter().enumerate() {
            let both = area.around(part.bounds());
            if part.bounds().within(reach).is_some() && both.width().max(both.height()) <= SPAN {
                area = both;
                parts.push((index, part));
            }
        }
        let main = parts.iter().map(|&(_, part)| part).max_by_key(|part| part.bounds().area());
        for (start, own) in parts.iter().flat_map(|(_, part)| part.pose.stencil.spans(part.at)) {
            pixels.replace(start, 0, own);
        }
        fill_in(&mut pixels, area, view);
        let at = [area.left, area.top];
        let stencil = Stencil::new([area.width(), area.height()], main.map(|main| &*main.pose.stencil), |point| {
            match plus(at, point) {
                point if on_screen(point) & 1 == 0 => parts.iter().find_map(|(_, part)| part.pixel(point)),
                point => (pixels.span(point) & 1 != 0).then(|| colour(view.frame, point)),
            }
        })?;
        let pose = Pose { stencil: Arc::new(stencil), origin: plus(at, view.camera) };
        match main {
            Some(main) => {
                self.replace(parts.iter().map(|&(index, _)| index).collect(), Sprite { pose, at, ..*main }, view)
            }
            None => self.add(pose, at, view),
        }
        Some(())
    }

    /// The sprite must be right even where others cover it.
    fn replace(&mut self, parts: Vec<usize>, sprite: Sprite, view: &mut View) {
        cover(&sprite, view);
        parts.iter().rev().for_each(|&index| _ = self.shown.remove(index));
        self.shown.insert(parts[0], sprite);
    }

    /// Adds a sprite in place of any that are only parts of it, or else of the nearest that was lost.
    fn add(&mut self, pose: Pose, at: Point, view: &mut View) {
        let mut sprite = Sprite { id: self.ids + 1, pose, at, step: [0, 0], is_proven: false };
        let is_bare = sprite.pose.stencil.agrees(view.frame, at, on_screen);
        let is_part = |part: &Sprite| {
            let mut spans = part.pose.stencil.spans(part.at);
            is_bare && spans.all(|(start, own)| places(own).all(|x| sprite.pixel(plus(start, [x, 0])).is_some()))
        };
        let parts: Vec<_> = (0..self.shown.len()).filter(|&index| is_part(&self.shown[index])).collect();
        if let Some(&front) = parts.first() {
            return self.replace(parts, Sprite { pose: sprite.pose, at, ..self.shown[front] }, view);
        }
        let distances = self.lost.iter().map(|old| minus(at, old.at)).map(|[x, y]| x.abs() + y.abs());
        match distances.zip(0..).min().filter(|&(distance, _)| distance <= NEAR) {
            Some((_, index)) => {
                let old = self.lost.remove(index);
                (sprite.id, sprite.step) = (old.id, minus(at, old.at));
            }
            None => self.ids += 1,
        }
        self.show(sprite, view);
    }

    /// Puts it behind those that it touches. Otherwise they keep the order of their ids, since a new order costs bytes.
    fn show(&mut self, sprite: Sprite, view: &mut View) {
        cover(&sprite, view);
        let is_before = |other: &Sprite| other.id < sprite.id || other.bounds().within(sprite.bounds()).is_some();
        let index = self.shown.iter().rposition(is_before).map_or(0, |last| last + 1);
        self.shown.insert(index, sprite);
    }

    /// Draws them, and then lets go of those that the ground or other sprites have made needless.
    pub fn draw(&mut self, view: &View, scene: &mut Scene) {
        for Sprite { id, pose, at: [x, y], .. } in self.shown.iter().rev() {
            let placement = Placement { x: *x, y: *y, ..Placement::default() };
            scene.push(ItemId { owner: *id, slot: 0 }, placement, Shape::sprite(&pose.stencil.image));
        }
        let mut wrong = view.wrong.clone();
        self.shown.retain(|sprite| {
            let is_needed = sprite.pose.explains(view, sprite.at, &wrong) > 0;
            if is_needed {
                sprite.pose.stencil.spans(sprite.at).for_each(|(start, own)| wrong.replace(start, own, 0));
            }
            is_needed
        });
    }
}

fn cover(sprite: &Sprite, view: &mut View) {
    sprite.pose.stencil.spans(sprite.at).for_each(|(start, own)| view.open.replace(start, own, 0));
}

/// Adds to a new sprite the pixels that the ground has right only by chance: those that look like a HUD, and holes that
/// have one of its own colours.
fn fill_in(pixels: &mut Mask, area: Bounds, view: &View) {
    let (starts, within) = ((area.top..area.bottom).map(|y| [area.left, y]), first(area.width()));
    starts.clone().for_each(|start| pixels.replace(start, 0, view.pinned(start, view.open.span(start) & within)));
    let mut own: Vec<_> = pixels.points(area).map(|point| colour(view.frame, point)).collect();
    own.dedup();
    own.sort_unstable();
    let rows: Vec<_> = starts.clone().map(|start| pixels.span(start) & within).collect();
    for (start, hole) in starts.zip(holes(&rows)) {
        let is_own = |x| own.binary_search(&colour(view.frame, plus(start, [x, 0]))).is_ok();
        pixels.replace(start, 0, those(hole & view.open.span(start), is_own));
    }
}
