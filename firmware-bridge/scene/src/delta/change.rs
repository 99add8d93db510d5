//! Finds where one item is not as it was, from that item alone.
//!
//! Every pixel that it draws differently is added, and few others are.

use core::ops::Range;

use super::edges;
use super::effort::Effort;
use super::stale::Stale;
use super::tiles;
use crate::canvas::{Canvas, fill_run};
use crate::raster::line_run;
use crate::tinter::tint;
use crate::window::Window;
use crate::{Bounds, Flip, Images, Item, Packed, Row, Shape, WIDTH};

/// Stands for "not drawn on". An item that has this colour is taken to change wherever it is.
const BARE: u16 = 0xf83e;

/// To send the whole of something this narrow costs less than to send its differences, a row at a time.
const NARROW: i32 = 12;

/// A sprite no wider than `SMALL`, whose speed is `FAST`, changes most of its pixels and stays near them.
const SMALL: i32 = 48;
const FAST: Range<i32> = 2..16;

/// A texture of up to this many pixels changes nearly all of them when it moves.
const TEXTURED: i32 = 400;

/// A fast sprite is sent in rectangles of this many rows.
const TIER: i32 = 4;

/// An item in the old scene, or the new, or both.
pub(super) struct Change<'a, I, S> {
    pub pair: [Option<&'a Item<I>>; 2],
    pub images: &'a S,
    /// On the screen, around both, and less any rows that are done.
    pub area: Bounds,
    pub stale: &'a mut Stale,
}

impl<'a, I: PartialEq, S: Images<I>> Change<'a, I, S> {
    /// Does some rows of the area, and returns the first that is left.
    #[inline(always)]
    pub fn find(&mut self, scratch: &mut Row) -> i32 {
        work!(ChangedItem);
        // Each way starts from here, so that none has another's frame under it on the stack.
        let quick = self.by_edges().or_else(|| self.by_shape()).or_else(|| self.by_bounds());
        quick.unwrap_or_else(|| self.by_drawing(scratch))
    }

    /// The old and the new. One that is only in one scene stands for both.
    #[inline(always)]
    fn items(&self) -> Option<[&'a Item<I>; 2]> {
        let [old, new] = self.pair;
        Some([old.or(new)?, new.or(old)?])
    }

    /// `None` if the shapes have no short cut.
    #[inline(never)]
    fn by_shape(&mut self) -> Option<i32> {
        let [old, new] = self.items()?;
        let alike = old.paint == new.paint;
        Some(match (&old.shape, &new.shape) {
            (&Shape::Box { w, h }, &Shape::Box { w: new_w, h: new_h }) => {
                self.of_boxes([old.sized(w, h), new.sized(new_w, new_h)], alike)
            }
            (Shape::Line { .. }, Shape::Line { .. }) => self.of_lines(),
            // A bar whose rows are all alike, and which has only moved or grown along itself.
            (
                &Shape::Stretched { ref image, w, h, crop },
                &Shape::Stretched { image: ref other, w: new_w, h: new_h, crop: new_crop },
            ) if (image, crop.h, crop, old.x, w, old.flip) == (other, 1, new_crop, new.x, new_w, new.flip) => {
                self.of_boxes([old.sized(w, h), new.sized(w, new_h)], alike)
            }
            // Most often the last digits of a number. With a spacing that steps back, those could reach further left.
            (Shape::Text { spacing, glyphs }, Shape::Text { spacing: new_spacing, glyphs: new_glyphs })
                if self.has_both()
                    && alike
                    && (old.x, old.y, spacing) == (new.x, new.y, new_spacing)
                    && *spacing >= -1 =>
            {
                let mut left = i32::from(new.x);
                for (glyph, _) in glyphs.iter().zip(new_glyphs).take_while(|(old, new)| old == new) {
                    if let Some(glyph) = glyph.as_ref().and_then(|glyph| self.images.get(glyph)) {
                        left += glyph.width() + i32::from(*spacing);
                    }
                }
                self.area.left = self.area.left.max(left);
                return None;
            }
            (Shape::Tiles(before), Shape::Tiles(after)) if self.has_both() && alike && before.side == after.side => {
                let corners = [old, new].map(|item| [item.x.into(), item.y.into()]);
                tiles::compare([before, after], corners, self.images, self.area, self.stale);
                self.area.bottom
            }
            _ => return None,
        })
    }

    fn has_both(&self) -> bool {
        self.pair.iter().all(Option::is_some)
    }

    /// `None` unless both are windows on one image of runs, and lay it on alike.
    #[inline(never)]
    fn by_edges(&mut self) -> Option<i32> {
        let [old, new] = self.items()?;
        let (Shape::Image { image, .. }, Shape::Image { image: other, .. }) = (&old.shape, &new.shape) else {
            return None;
        };
        let is_slight = self.area.width() <= SMALL || self.area.height() <= SMALL / 2;
        if self.stale.effort == Effort::Coarse && is_slight {
            return None;
        }
        if image != other || old.paint != new.paint || old.flip.x() != new.flip.x() {
            return None;
        }
        let image = self.images.get(image).filter(|image| image.has_runs())?;
        if self.area.area() <= TEXTURED && image.is_solid() && image.rows().is_busy() {
            return Some(self.of_wholes());
        }
        let window = |item: Option<&Item<I>>| match item {
            Some(item @ &Item { shape: Shape::Image { w, h, u, v, .. }, .. }) => {
                Window { bounds: item.sized(w, h), u, v, flip: item.flip }
            }
            _ => Window { bounds: Bounds::default(), u: 0, v: 0, flip: new.flip },
        };
        let windows = [&window(self.pair[0]), &window(self.pair[1])];
        let is_fast = FAST.contains(&(i32::from(old.x.abs_diff(new.x)) + i32::from(old.y.abs_diff(new.y))));
        let is_blur = self.stale.effort == Effort::Hurried && is_fast && self.area.width() <= SMALL;
        if is_blur && let Some(left) = self.of_blur(image, windows) {
            return Some(left);
        }
        Some(edges::compare(&image.rows(), windows, self.area, self.stale))
    }

    /// Adds all that a sprite has swept over, a tier at a time. `None` unless both are the whole of it, and upright.
    #[inline(never)]
    fn of_blur(&mut self, image: Packed, [old, new]: [&Window; 2]) -> Option<i32> {
        let (width, height) = (image.width(), image.height());
        let is_whole = |window: &Window| {
            let Window { bounds, u: 0, v: 0, flip: Flip::None | Flip::X } = window else { return false };
            bounds.width() == width && bounds.height() == height
        };
        if image.is_solid() || !image.rows().is_busy() || !is_whole(old) || !is_whole(new) {
            return None;
        }
        let (swept, mut top) = (old.bounds.around(new.bounds), self.area.top);
        // Within the sweep, a row of the image is at its own height, or up to `drop` rows lower.
        let (slide, drop) = (swept.width() - width, swept.height() - height);
        let (tier, mut above, rows) = (TIER.max(drop), width..0, image.rows());
        top -= tier;
        while top < self.area.bottom && !self.stale.is_crowded() {
            let row = |y: i32| (y - swept.top).max(0).min(height) as u32;
            let own = rows.drawn_columns(row(top)..row(top + tier));
            let own = if new.flip.x() { width - own.end..width - own.start } else { own };
            let (left, right) = (swept.left + own.start.min(above.start), swept.left + slide + own.end.max(above.end));
            self.stale.add_part(Bounds { left, top, right, bottom: top + tier }, self.area);
            (above, top) = (own, top + tier);
        }
        Some(top)
    }

    #[inline(never)]
    fn of_boxes(&mut self, [old, new]: [Bounds; 2], alike: bool) -> i32 {
        let kept = old.within(new).filter(|_| alike && self.has_both());
        for whole in [old, new] {
            // With nothing kept, the first of the four is the whole.
            let kept = kept.unwrap_or(Bounds { top: whole.bottom, ..whole });
            let beside = Bounds { top: kept.top, bottom: kept.bottom, ..whole };
            self.stale.add_part(Bounds { bottom: kept.top, ..whole }, self.area);
            self.stale.add_part(Bounds { right: kept.left, ..beside }, self.area);
            self.stale.add_part(Bounds { left: kept.right, ..beside }, self.area);
            self.stale.add_part(Bounds { top: kept.bottom, ..whole }, self.area);
        }
        self.area.bottom
    }

    #[inline(never)]
    fn of_lines(&mut self) -> i32 {
        let mut y = self.area.top;
        while y < self.area.bottom && !self.stale.is_crowded() {
            for item in self.pair.into_iter().flatten() {
                let Shape::Line { dx, dy } = item.shape else { continue };
                let (x, run) = (i32::from(item.x), line_run(dx.into(), dy.into(), y - i32::from(item.y)));
                self.stale
                    .add_part(Bounds { left: x + run.start, top: y, right: x + run.end, bottom: y + 1 }, self.area);
            }
            y += 1;
        }
        y
    }

    /// Adds the whole of both, or returns `None` if it is better to draw and compare them.
    #[inline(never)]
    fn by_bounds(&mut self) -> Option<i32> {
        let Self { area, pair, images, .. } = *self;
        let is_quick = match self.stale.effort {
            Effort::Exact => area.width() <= NARROW,
            Effort::Hurried => area.width() <= NARROW || area.area() <= SMALL * SMALL,
            Effort::Coarse | Effort::Cut => true,
        };
        if !is_quick && pair.iter().all(|item| item.is_none_or(|item| shows_on_bare(item, images))) {
            return None;
        }
        Some(self.of_wholes())
    }

    #[inline(never)]
    fn of_wholes(&mut self) -> i32 {
        for item in self.pair {
            if let Some(bounds) = item.and_then(|item| item.bounds(self.images)) {
                self.stale.add_part(bounds, self.area);
            }
        }
        self.area.bottom
    }

    /// Any two items, each drawn alone on half of the scratch row.
    #[inline(never)]
    fn by_drawing(&mut self, scratch: &mut Row) -> i32 {
        const HALF: i32 = WIDTH as i32 / 2;
        let rows = (HALF / self.area.width().max(1)).max(1);
        let end = self.area.bottom.min(self.area.top + 4 * rows);
        let mut part = Bounds { bottom: self.area.top, ..self.area };
        while part.right < self.area.right || part.bottom < end && !self.stale.is_crowded() {
            if part.right < self.area.right {
                part.left = part.right;
            } else {
                (part.left, part.top, part.bottom) = (self.area.left, part.bottom, end.min(part.bottom + rows));
            }
            part.right = self.area.right.min(part.left + HALF);
            let Some(both) = scratch.0.get_mut(..2 * part.area() as usize) else { break };
            fill_run(both, BARE);
            let (old, new) = both.split_at_mut(both.len() / 2);
            self.draw_alone(0, &part, old);
            self.draw_alone(1, &part, new);
            add_differences(old, new, part, self.stale);
        }
        part.bottom
    }

    #[inline(never)]
    fn draw_alone(&self, which: usize, &area: &Bounds, pixels: &mut [u16]) {
        if let (Some(Some(item)), Some(mut canvas)) = (self.pair.get(which), Canvas::new(area, pixels)) {
            item.draw(self.images, &mut canvas);
        }
    }
}

#[inline(never)]
fn add_differences(old: &[u16], new: &[u16], part: Bounds, stale: &mut Stale) {
    work!(ComparedPixel, old.len());
    let width = part.width().max(1) as usize;
    for (top, (old, new)) in (part.top..).zip(old.chunks(width).zip(new.chunks(width))) {
        let mut pairs = old.iter().zip(new);
        let mut skip_while =
            |equal| pairs.position(|(old, new)| (old == new) != equal).map(|_| part.right - 1 - pairs.len() as i32);
        while let Some(left) = skip_while(true) {
            stale.add(Bounds { left, top, right: skip_while(false).unwrap_or(part.right), bottom: top + 1 });
        }
    }
}

/// Whether each pixel that `item` draws comes out the same over anything, and not as [`BARE`].
#[inline(never)]
fn shows_on_bare<I>(item: &Item<I>, images: &impl Images<I>) -> bool {
    let shows = |image: Packed| {
        work!(BareColour, image.palette().len());
        !image.has_alphas()
            && if item.paint == crate::Paint::PLAIN {
                !image.palette().contains(&BARE.to_le_bytes())
            } else {
                (1..=image.palette().len() as u8).all(|index| tint(image, index, item.paint).colour.0 != BARE)
            }
    };
    item.paint.is_opaque()
        && item.paint.colour.0 != BARE
        && item.shape.images().all(|image| images.get(image).is_none_or(shows))
}
