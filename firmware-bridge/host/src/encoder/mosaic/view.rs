//! A picture while it is taken apart, and how much of it is accounted for.

use wirecade_scene::Frame;

use super::colours::{Colours, Habit};
use super::stencil::plus;
use crate::encoder::mask::{Mask, Point, SpanBits, on_screen};

/// The layer that scrolls with the view.
pub const WORLD_LAYER: u8 = 1;

pub struct View<'a> {
    pub frame: &'a Frame,
    /// The point of the map at the screen's top left, and how far that has moved since the last picture.
    pub camera: Point,
    pub motion: Point,
    /// The pixels that no sprite covers, and those that the ground has wrong.
    pub open: Mask,
    pub wrong: Mask,
    /// The pixels that differ from the last picture's on the screen, and from its pixels on the map.
    pub changed: Mask,
    pub stirred: Mask,
    /// What was open in the last picture.
    pub was_open: &'a Mask,
    pub colours: &'a Colours,
}

impl View<'_> {
    pub fn has_moved(&self) -> bool {
        self.motion != [0, 0]
    }

    /// The pixels of a span that nothing draws right yet.
    pub fn unexplained(&self, start: Point) -> SpanBits {
        self.wrong.span(start) & self.open.span(start)
    }

    /// The pixels of a span that have not just moved with the view, but for ground that has come out from behind a sprite.
    pub fn astir(&self, start: Point) -> SpanBits {
        self.stirred.span(start) & (self.wrong.span(start) | self.was_open.span(plus(start, self.motion)))
    }

    /// Of these pixels of a span, those that look like ground, and have moved with it or come out from behind a sprite.
    pub fn groundlike(&self, start: Point, pixels: SpanBits) -> SpanBits {
        let astir = self.stirred.span(start) & self.was_open.span(plus(start, self.motion));
        self.colours.having(Habit::Scrolls, self.frame, start, pixels & !astir)
    }

    /// Of these pixels of a span, those that look like a HUD, and have stood still.
    pub fn pinned(&self, start: Point, pixels: SpanBits) -> SpanBits {
        self.colours.having(Habit::Stands, self.frame, start, pixels & on_screen(start) & !self.changed.span(start))
    }
}
