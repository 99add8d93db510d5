//! Recovers scenes from plain pictures whose view moves in a way that the LCD's scroll cannot follow.
//!
//! The board can neither hold the last picture nor read its LCD, so pixels that move up or down must all be sent again.
//! As a mosaic of tiles behind sprites, they come from its store.

mod cell;
mod colours;
mod difference;
mod grid;
mod ground;
mod ledger;
mod motion;
mod poses;
mod sprites;
mod stencil;
mod tracer;
mod view;

use std::sync::Arc;

use bevy_platform::collections::HashSet;
use wirecade_link::Capacities;
use wirecade_scene::{Frame, Image, Scene};

use self::difference::Difference;
use self::grid::Grid;
use self::ledger::{Ledger, Quote};
use self::tracer::Tracer;
use super::Offer;
use super::mask::Point;
use super::memory::IMAGE_BYTE_BITS;
use crate::Visual;

/// Cells that take over this many times the board's memory are not traced.
const MOST_MEMORIES: usize = 2;

/// An upload is about this many times smaller than its image, and that many if it has grown from one that the board has.
const PACKING: usize = u8::BITS as usize / IMAGE_BYTE_BITS;
const GROWTH_PACKING: usize = 4;

/// What an item costs a frame when the board holds it, and what a cell costs when the board must be given it afresh.
const ITEM_BYTES: usize = 1;
const CELL_BYTES: usize = 4;

pub struct Mosaic {
    board: Capacities,
    ledger: Ledger,
    /// The last picture, and how far the view had moved for it.
    last: Option<Arc<Frame>>,
    motion: Point,
    tracer: Option<Tracer>,
    /// Those of the last scene.
    images: HashSet<Image>,
}

impl Mosaic {
    pub fn new(board: Capacities) -> Self {
        Self { board, ledger: Ledger::default(), last: None, motion: [0, 0], tracer: None, images: HashSet::new() }
    }

    /// These bytes have gone to the board.
    pub fn count(&mut self, bytes: usize) {
        self.ledger.count(bytes);
    }

    /// The offer that is to be sent: with a scene in place of its picture, if that is the cheaper way.
    pub fn recover(&mut self, offer: Arc<Offer>, may_scroll: bool) -> Arc<Offer> {
        let Visual::Picture(frame) = &offer.visual else {
            *self = Self::new(self.board);
            return offer;
        };
        match self.scene(frame, may_scroll) {
            Some(scene) => Arc::new(Offer { visual: scene.into(), buzzer: offer.buzzer.clone(), ..*offer }),
            None => offer,
        }
    }

    fn scene(&mut self, frame: &Arc<Frame>, may_scroll: bool) -> Option<Scene> {
        let last = self.last.replace(frame.clone())?;
        let change = Difference::between(&last, frame, self.motion, may_scroll, self.ledger.sends_scenes());
        self.motion = change.motion;
        self.ledger.turn(change.runs);
        let is_worth_a_trial = || change.is_heavy() && (self.tracer.is_some() || change.is_mostly_motion(&last, frame));
        if !self.ledger.sends_scenes() && (self.ledger.is_resting() || !is_worth_a_trial()) {
            self.tracer = None;
            self.ledger.end_trial();
            return None;
        }
        let scene = self.trace(&last, frame, change.motion).filter(|scene| {
            let quote = self.quote(scene);
            self.ledger.weigh(quote)
        });
        if scene.is_none() {
            self.tracer = None;
            self.ledger.give_up();
        }
        scene.filter(|_| self.ledger.sends_scenes())
    }

    fn trace(&mut self, last: &Frame, frame: &Frame, motion: Point) -> Option<Scene> {
        let Some(tracer) = &mut self.tracer else {
            return self.start(last, frame, motion).inspect(|scene| self.images = images(scene));
        };
        // What cannot follow from the last picture may be a cut to another part of the map.
        tracer
            .trace(last, frame, motion)
            .or_else(|| self.ledger.sends_scenes().then(|| self.start(frame, frame, [0, 0]))?)
    }

    fn start(&mut self, last: &Frame, frame: &Frame, motion: Point) -> Option<Scene> {
        let grid = Grid::of(last).filter(|grid| grid.bytes <= MOST_MEMORIES * self.board.memory as usize)?;
        self.tracer.insert(Tracer::new(last, grid)?).trace(last, frame, motion)
    }

    fn quote(&mut self, scene: &Scene) -> Quote {
        let old = std::mem::replace(&mut self.images, images(scene));
        let size = |image: &Image| image.bytes().len();
        let (all, new): (usize, usize) =
            (self.images.iter().map(size).sum(), self.images.difference(&old).map(size).sum());
        // What does not fit is uploaded for every frame.
        let fitting = (self.board.memory as usize).min(all * usize::from(self.board.slots) / self.images.len().max(1));
        let cells = scene.items().iter().flat_map(|(_, item)| item.shape.images()).count();
        let items = if all > fitting { CELL_BYTES * cells } else { ITEM_BYTES * scene.items().len() };
        Quote {
            bytes: new / GROWTH_PACKING + all.saturating_sub(fitting) / PACKING + items,
            setup_bytes: all / PACKING,
        }
    }
}

fn images(scene: &Scene) -> HashSet<Image> {
    scene.items().iter().flat_map(|(_, item)| item.shape.images()).cloned().collect()
}
