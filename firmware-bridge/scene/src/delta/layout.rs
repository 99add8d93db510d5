//! Where a scene's items are, and which of them show in a rectangle.

use super::rect::Rect;
use super::stale::{Backlog, Stale};
use crate::{Bounds, Images, Item, Shape};

/// A rectangle is split around something that hides a part of it, if that saves this many pixels for each new piece.
const WORTH_SPLITTING: i32 = 40;

/// One this wide is split in any case, since more may be hidden beside that, unless it would leave a sliver.
pub(super) const WIDE: i32 = 100;
const SLIVER: i32 = 8;

/// In place of a rim, a block of tiles that may hide a part of its place.
const SOME_TILES: u8 = u8::MAX;

/// Of items, front to back.
pub(super) type Indices<const ITEMS: usize> = heapless::Vec<u8, ITEMS, u8>;

/// The items near an area serve for a part of it that is no more than this many pixels smaller.
const LITTLE_MORE: i32 = 400;

/// The items that touch an area.
pub(super) struct Near<const ITEMS: usize> {
    area: Rect,
    pub items: Indices<ITEMS>,
}

impl<const ITEMS: usize> Near<ITEMS> {
    pub const NOWHERE: Self = Self { area: Rect::EMPTY, items: Indices::new() };

    /// The items have moved.
    pub fn forget(&mut self) {
        self.area = Rect::EMPTY;
    }

    pub fn holds(&self, area: Bounds) -> bool {
        self.area.holds(area)
    }
}

pub(super) struct Layout<const ITEMS: usize> {
    places: [Rect; ITEMS],
    /// Each hides all that is this far in from the edges of its place, less one. With 0 it hides nothing.
    rims: [u8; ITEMS],
}

impl<const ITEMS: usize> Layout<ITEMS> {
    pub const EMPTY: Self = Self { places: [Rect::EMPTY; _], rims: [0; _] };

    pub fn update<I>(&mut self, items: &[Item<I>], images: &impl Images<I>) {
        work!(SurveyedItem, items.len());
        for ((place, rim), item) in self.places.iter_mut().zip(&mut self.rims).zip(items) {
            *place = item.bounds(images).map_or(Rect::EMPTY, Rect::of);
            *rim = match item.rim(images) {
                Some(rim) => rim + 1,
                None if matches!(item.shape, Shape::Tiles(_)) && item.paint.is_opaque() => SOME_TILES,
                None => 0,
            };
        }
    }

    pub fn bounds(&self, index: u8) -> Option<Bounds> {
        self.places.get(usize::from(index))?.bounds().on_screen()
    }

    /// Makes `near` those of the first `count` items that touch `area`, or a little more than that.
    #[inline(never)]
    pub fn find_near(&self, area: Bounds, count: usize, near: &mut Near<ITEMS>) {
        // The parts of one thing change together, and mostly lie within the first of them.
        if near.area.holds(area) && near.area.bounds().area() <= area.area() + LITTLE_MORE {
            return;
        }
        work!(NearItem, count);
        near.area = Rect::of(area);
        near.items.clear();
        let mut index = count.min(ITEMS);
        for place in self.places[..index].iter().rev() {
            index -= 1;
            if place.touches(area) {
                // There is room for every item.
                let _ = near.items.push(index as u8);
            }
        }
    }

    /// Lists those of the `candidates` that show in the sight's area, and takes from that area what they hide.
    ///
    /// Returns whether the last that it has `found` covers what is left, or `None` if nothing is.
    #[inline(never)]
    pub fn look_into<I>(
        &self,
        sight: &mut Sight<I, impl Images<I>>,
        candidates: &[u8],
        found: &mut Indices<ITEMS>,
    ) -> Option<bool> {
        work!(Rectangle);
        found.clear();
        let mut area = *sight.area;
        for &index in candidates {
            work!(Candidate);
            let Some(place) = self.places.get(usize::from(index)).filter(|place| place.touches(area)) else { continue };
            found.push(index).ok()?;
            let rim = self.rims[usize::from(index)];
            if rim == 0 {
                continue;
            }
            if rim == 1 && place.holds(area) {
                return (index < sight.stale.hidden_from).then_some(true);
            }
            if rim == SOME_TILES || index >= sight.stale.hidden_from {
                if sight.meet(index, place, rim)? {
                    return Some(true);
                }
                area = *sight.area;
                if !place.touches(area) {
                    found.pop();
                }
            }
        }
        Some(false)
    }
}

/// A rectangle that was just taken from `stale`, and the scene that is to be drawn in it.
pub(super) struct Sight<'a, I, S> {
    pub area: &'a mut Bounds,
    pub stale: &'a mut Stale,
    pub items: &'a [Item<I>],
    pub images: &'a S,
}

impl<I, S: Images<I>> Sight<'_, I, S> {
    /// Takes out what the item at `index` hides, if that needs no drawing. Returns whether the item covers the area, or
    /// `None` if nothing is left.
    #[inline(never)]
    fn meet(&mut self, index: u8, place: &Rect, rim: u8) -> Option<bool> {
        work!(Occluder);
        let inside = match self.items.get(usize::from(index)) {
            Some(Item { shape: Shape::Tiles(block), x, y, .. }) if rim == SOME_TILES => {
                block.solid_rows([(*x).into(), (*y).into()], self.area, self.images)
            }
            _ => {
                let (Bounds { left, top, right, bottom }, rim) = (place.bounds(), i32::from(rim) - 1);
                Bounds { left: left + rim, top: top + rim, right: right - rim, bottom: bottom - rim }
            }
        };
        let Some(hidden) = inside.within(*self.area) else { return Some(false) };
        if hidden == *self.area {
            return (index < self.stale.hidden_from).then_some(true);
        }
        if index >= self.stale.hidden_from {
            self.take_out(&hidden);
        }
        Some(false)
    }

    /// Takes out what is held, and returns whether anything is left.
    #[inline(never)]
    pub fn avoid_held(&mut self) -> bool {
        let mut from = 0;
        while let Backlog::Held(held) = &self.stale.backlog
            && let Some((number, rect)) = held.touching(self.area, from)
            && let Some(hidden) = rect.bounds().within(*self.area)
        {
            if hidden == *self.area {
                return false;
            }
            self.take_out(&hidden);
            from = number + 1;
        }
        true
    }

    /// Takes `hidden`, which is a part of the area, out of it if that is worth it. One piece stays, and others go back.
    #[inline(never)]
    fn take_out(&mut self, hidden: &Bounds) {
        let (mut area, stale) = (*self.area, &mut *self.stale);
        let (above, below) = (hidden.top > area.top, hidden.bottom < area.bottom);
        let (before, after) = (hidden.left > area.left, hidden.right < area.right);
        let more = i32::from(above) + i32::from(below) + i32::from(before) + i32::from(after) - 1;
        let least_piece = (hidden.left - area.left).min(area.right - hidden.right);
        let is_worth = hidden.area() >= more * WORTH_SPLITTING
            || !above && !below && area.width() >= WIDE && least_piece >= SLIVER;
        if more > 0 && !is_worth || stale.room() <= more as usize {
            return;
        }
        let (beside, mut push) = (Bounds { top: hidden.top, bottom: hidden.bottom, ..area }, |piece| stale.push(piece));
        if below {
            push(Bounds { top: hidden.bottom, ..area });
        }
        if after {
            push(Bounds { left: hidden.right, ..beside });
        }
        if before {
            push(Bounds { right: hidden.left, ..beside });
        }
        if above {
            area.bottom = hidden.top;
        } else {
            area = stale.pop().unwrap_or(area);
        }
        *self.area = area;
    }
}
