//! Rectangles of the screen that must be drawn again.

use super::effort::Effort;
use super::grid::Grid;
use super::held::Held;
use super::rect::Rect;
use crate::Bounds;

/// Two rectangles become one if that adds no more pixels than this. Each costs 11 bytes of commands, and a search of the
/// scene that takes as long as some 60 pixels take to send.
const WASTE: i32 = 10;
const HURRIED_WASTE: i32 = 20;

const ROOM: usize = 28;

/// Once a rectangle has this many pixels it is time to draw, so that it goes to the LCD while more are looked for.
const LARGE: i32 = 200;

/// Unless it has fewer rows than this: what hides its middle leaves pieces that are better drawn several rows at once.
const TALL: i32 = 4;

/// How many of the latest rectangles a new one may join.
const NEIGHBOURS: usize = 6;

/// What is stale, and need not be drawn before the next item is looked at.
#[repr(u8)]
pub(super) enum Backlog {
    Held(Held),
    /// Takes the place of every rectangle that is added, in a coarse frame or a cut.
    Marked(Grid),
}

impl Backlog {
    const NONE: Self = Self::Held(Held::NONE);
}

/// Those of one item. The last in is the first out.
pub(super) struct Stale {
    rects: [Rect; ROOM],
    count: u8,
    has_large: bool,
    pub backlog: Backlog,
    /// That of the whole frame.
    pub effort: Effort,
    /// They come from changes to items behind this one. Where it or a later item covers them they need no drawing, since
    /// any change there is stale on its own account. With `u8::MAX` they are drawn whole, whatever has changed.
    pub hidden_from: u8,
}

impl Stale {
    pub const EMPTY: Self = Self {
        rects: [Rect::EMPTY; _],
        count: 0,
        has_large: false,
        backlog: Backlog::NONE,
        effort: Effort::Exact,
        hidden_from: 0,
    };

    pub fn restart(&mut self, effort: Effort) {
        (self.count, self.has_large, self.effort) = (0, false, effort);
        self.backlog =
            if matches!(effort, Effort::Coarse | Effort::Cut) { Backlog::Marked(Grid::CLEAR) } else { Backlog::NONE };
    }

    /// Makes them come out in the order in which they were added, which leaves any large one for last.
    pub fn turn_over(&mut self) {
        self.rects[..usize::from(self.count).min(ROOM)].reverse();
        self.has_large = false;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        ROOM - usize::from(self.count)
    }

    /// Whether it is time to draw them, while there is still room for a busy row's.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        usize::from(self.count) >= ROOM * 2 / 3 || self.has_large
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Bounds> {
        self.count = self.count.checked_sub(1)?;
        self.rects.get(usize::from(self.count)).map(|rect| rect.bounds())
    }

    /// With no room left, the last one grows to hold it.
    #[inline(always)]
    pub fn push(&mut self, bounds: Bounds) {
        if let Some(free) = self.rects.get_mut(usize::from(self.count)) {
            (*free, self.count) = (Rect::of(bounds), self.count + 1);
        } else if let Some(last) = self.rects.last_mut() {
            *last = Rect::of(last.bounds().around(bounds));
        }
    }

    /// Joins `bounds`, which is on the screen and not empty, to a neighbour, or else pushes it.
    #[inline(never)]
    pub fn add(&mut self, bounds: Bounds) {
        if let Backlog::Marked(grid) = &mut self.backlog {
            return grid.mark(&bounds);
        }
        work!(StaleRect);
        let (waste, widest) =
            if self.effort == Effort::Hurried { (HURRIED_WASTE, Held::WIDTH) } else { (WASTE, i32::MAX) };
        // One that will be held is no reason to stop.
        let is_large = |it: Bounds| it.area() >= LARGE && it.height() >= TALL && it.width() < widest;
        let (count, allowed) = (usize::from(self.count).min(ROOM), bounds.area() + waste);
        let near = Bounds { left: bounds.left - waste, right: bounds.right + waste, ..bounds };
        for rect in self.rects[..count].iter_mut().rev().take(NEIGHBOURS) {
            work!(StaleNeighbour);
            if i32::from(rect.bottom) >= near.top
                && i32::from(rect.left) <= near.right
                && i32::from(rect.right) >= near.left
            {
                let joined = rect.bounds().around(bounds);
                if joined.area() - rect.bounds().area() <= allowed {
                    self.has_large |= is_large(joined);
                    return *rect = Rect::of(joined);
                }
            }
        }
        self.has_large |= is_large(bounds);
        self.push(bounds);
    }

    /// As [`add`](Self::add), for any `bounds`.
    #[inline(never)]
    pub fn add_part(&mut self, bounds: Bounds, within: Bounds) {
        if let Some(part) = bounds.within(within) {
            self.add(part);
        }
    }

    /// As [`add`](Self::add), but it joins no neighbour.
    #[inline(always)]
    pub fn add_alone(&mut self, bounds: Bounds) {
        if let Backlog::Marked(grid) = &mut self.backlog { grid.mark(&bounds) } else { self.push(bounds) }
    }

    /// Keeps `bounds` back if that is of use and there is room, and returns whether it did.
    #[inline(always)]
    pub fn hold(&mut self, bounds: Bounds) -> bool {
        let Backlog::Held(held) = &mut self.backlog else { return false };
        self.effort == Effort::Hurried && self.hidden_from != u8::MAX && held.push(bounds)
    }

    /// Pushes the next part of the backlog, as far as it is within `clip`. Returns what is around that.
    #[inline(always)]
    pub fn resume(&mut self, clip: Bounds) -> Option<Bounds> {
        match &mut self.backlog {
            Backlog::Held(held) => {
                let part = held.take_part()?;
                self.push(part);
                Some(part)
            }
            Backlog::Marked(grid) => {
                let (row, cells) = grid.take_row()?;
                cells.filter_map(|cells| cells.within(clip)).for_each(|cells| self.push(cells));
                Some(row)
            }
        }
    }
}
