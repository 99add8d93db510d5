//! The looks that sprites have had, and the search for them in a picture.

use std::sync::Arc;

use wirecade_scene::Bounds;

use super::stencil::{Stencil, colour, minus, plus};
use super::view::View;
use crate::encoder::mask::{Mask, Point, on_screen};

const MOST_POSES: usize = 64;

/// A pose that explains fewer pixels than this, and has others, is likely there by chance.
const FEWEST_EXPLAINED: u32 = 12;

#[derive(Clone)]
pub struct Pose {
    pub stencil: Arc<Stencil>,
    /// Where on the map it was first seen.
    pub origin: Point,
}

impl Pose {
    /// What stays where it was first seen, while the view moves, is ground.
    fn may_be(&self, view: &View, at: Point) -> bool {
        !view.has_moved() || plus(at, view.camera) != self.origin
    }

    /// Whether the view has moved, and it has stayed where it was first seen.
    pub fn is_ground(&self, view: &View) -> bool {
        let at = minus(self.origin, view.camera);
        view.has_moved() && self.stencil.agrees(view.frame, at, on_screen) && self.stencil.count(at, on_screen) > 0
    }

    /// How many of `pixels` it covers here, but for those that look like ground.
    pub fn explains(&self, view: &View, at: Point, pixels: &Mask) -> u32 {
        let covered = self.stencil.spans(at).map(|(start, own)| (start, own & pixels.span(start)));
        covered.map(|(start, covered)| (covered & !view.groundlike(start, covered)).count_ones()).sum()
    }

    /// Whether the picture has it here, behind the sprites so far.
    pub fn shows(&self, view: &View, at: Point) -> bool {
        let open = |start| view.open.span(start);
        self.stencil.agrees(view.frame, at, open) && self.may_be(view, at) && self.stencil.count(at, open) > 0
    }

    /// The part of it that the picture has here, if that is most of it and is of use. This is how a HUD is parted from
    /// the ground that was first seen with it.
    pub fn remnant(&self, view: &View, at: Point) -> Option<Self> {
        let (stencil, mut kept, mut needed) = (&self.stencil, 0, 0);
        for ((start, own), y) in stencil.spans(at).zip(0..) {
            let care = own & view.open.span(start);
            let right = care & !stencil.wrong(view.frame, at, y, care);
            (kept, needed) = (kept + right.count_ones(), needed + (right & view.wrong.span(start)).count_ones());
        }
        if !self.may_be(view, at) || 2 * kept < stencil.count(at, on_screen) || needed < FEWEST_EXPLAINED {
            return None;
        }
        let stencil = Stencil::new(stencil.size, Some(stencil), |point| {
            let place = plus(at, point);
            stencil.pixel(point).filter(|&own| on_screen(place) & 1 != 0 && own == colour(view.frame, place))
        })?;
        Some(Self { stencil: Arc::new(stencil), ..*self })
    }
}

/// The latest to show is last.
#[derive(Default)]
pub struct Poses(Vec<Pose>);

impl Poses {
    pub fn remember(&mut self, pose: &Pose) {
        self.forget(pose);
        if self.0.len() == MOST_POSES {
            self.0.remove(0);
        }
        self.0.push(pose.clone());
    }

    pub fn forget(&mut self, pose: &Pose) {
        self.0.retain(|other| other.stencil.image != pose.stencil.image);
    }

    /// The pose that explains the most of `clump`, and its place. Only the places that give it one of a few corners of the
    /// clump are tried: where sprites overlap, one of those is likely to belong to the sprite in front.
    pub fn find(&self, view: &View, clump: Bounds) -> Option<(Pose, Point)> {
        let unexplained = view.wrong.and(&view.open);
        let is_corner = |&[x, y]: &Point| {
            let is_unlike = |beside| colour(view.frame, beside) != colour(view.frame, [x, y]);
            x > 0 && y > 0 && is_unlike([x - 1, y]) && is_unlike([x, y - 1]) && view.groundlike([x, y], 1) == 0
        };
        let corners: Vec<_> = unexplained.points(clump).filter(is_corner).collect();
        let last = corners.len().checked_sub(1)?;
        [0, last, last / 2].map(|index| corners[index]).into_iter().find_map(|anchor| {
            let places = self.0.iter().flat_map(|pose| {
                pose.stencil.corners(colour(view.frame, anchor)).map(move |own| (pose, minus(anchor, own)))
            });
            let found = places.filter(|&(pose, at)| pose.shows(view, at)).filter_map(|(pose, at)| {
                let explained = pose.explains(view, at, &unexplained);
                let size = pose.stencil.count(at, |start| view.open.span(start));
                (explained >= FEWEST_EXPLAINED.min(size) && 3 * explained >= size).then_some((explained, pose, at))
            });
            found.max_by_key(|&(explained, ..)| explained).map(|(_, pose, at)| (pose.clone(), at))
        })
    }
}
