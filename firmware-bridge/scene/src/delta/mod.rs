//! The pixels that differ between two scenes, found with no frame in memory.
//!
//! Each item that changed says in which rectangles it differs from its old self. The new scene is then drawn in those
//! alone, so the work follows the changes and not the screen. The LCD takes one rectangle while the next is found and drawn.

mod change;
mod edges;
mod effort;
mod grid;
mod held;
mod layout;
mod pairing;
mod rect;
mod scope;
mod stale;
mod tiles;

use self::change::Change;
use self::effort::Effort;
use self::held::Held;
use self::layout::{Layout, Near, Sight, WIDE};
pub use self::pairing::NEW_ITEM;
use self::pairing::Pairing;
pub use self::scope::Scope;
use self::stale::Stale;
use crate::canvas::{Canvas, fill_run};
use crate::{Bounds, Images, Item, Rgb565, Row, RowPair, WIDTH};

/// A scene as the board holds it.
#[derive(Clone, Copy)]
pub struct Picture<'a, I> {
    /// What shows where no item does.
    pub background: Rgb565,
    /// Back to front.
    pub items: &'a [Item<I>],
}

impl<I> Picture<'_, I> {
    /// Draws the whole of row `y`.
    pub fn draw_row(&self, images: &impl Images<I>, y: u8, row: &mut Row) {
        fill_run(&mut row.0, self.background.0);
        let area = Bounds { top: y.into(), bottom: i32::from(y) + 1, ..Bounds::SCREEN };
        if let Some(mut canvas) = Canvas::new(area, &mut row.0) {
            self.items.iter().for_each(|item| item.draw(images, &mut canvas));
        }
    }
}

/// The scenes of one frame.
pub struct Transition<'a, I> {
    /// `None` if the screen's pixels are unknown.
    pub old: Option<Picture<'a, I>>,
    /// What the screen is to show.
    pub new: Picture<'a, I>,
    /// Each new item's index in the old scene, in rising order, or [`NEW_ITEM`].
    pub was: &'a [u8],
}

/// A step draws rectangles until it has done this many pixels, with each rectangle counting as some more.
const STEP_PIXELS: i32 = 480;
const RECT_PIXELS: i32 = 16;

/// A smaller rectangle is sent sooner than it is checked against those that are held.
const WORTH_TRIMMING: i32 = 48;

/// The work of one frame. `ITEMS` is at least the count of either scene.
pub struct Delta<const ITEMS: usize> {
    layout: Layout<ITEMS>,
    /// The item that is being looked at, and the first of its rows that is left.
    pairing: Pairing,
    y: u8,
    scope: Scope,
    /// After a pan, the items are looked through twice: first for those that are pinned to the screen.
    pinned_first: bool,
    /// Whether the LCD has enough pixels to last a search.
    lcd_is_fed: bool,
    /// What that item has changed, and the items that may have pixels there.
    stale: Stale,
    near: Near<ITEMS>,
    rows: RowPair,
}

impl<const ITEMS: usize> Delta<ITEMS> {
    /// With no frame begun.
    pub const NEW: Self = Self {
        layout: Layout::EMPTY,
        pairing: Pairing::START,
        y: 0,
        scope: Scope { clip: Bounds::sized(0, 0), ..Scope::WHOLE },
        pinned_first: false,
        lcd_is_fed: false,
        stale: Stale::EMPTY,
        near: Near::NOWHERE,
        rows: RowPair::NEW,
    };

    /// The memory that it draws on, which is free to use between frames.
    pub fn rows(&mut self) -> &mut RowPair {
        &mut self.rows
    }

    /// Begins a frame that may paint the whole screen.
    pub fn start<I: PartialEq>(&mut self, scenes: &Transition<I>, images: &impl Images<I>) {
        self.start_within(scenes, images, Scope::WHOLE);
    }

    /// Begins a frame that paints only what `scope` allows.
    pub fn start_within<I: PartialEq>(&mut self, scenes: &Transition<I>, images: &impl Images<I>, scope: Scope) {
        self.layout.update(scenes.new.items, images);
        self.near.forget();
        (self.pairing, self.y) = (Pairing::START, 0);
        let effort = match Effort::of(scenes, &self.layout, images, scope.pan) {
            Effort::Coarse | Effort::Cut if scope.partial && scenes.old.is_some() => Effort::Hurried,
            effort => effort,
        };
        (self.scope, self.pinned_first) = (scope, scope.pan != 0);
        self.stale.restart(effort);
        if matches!(effort, Effort::Coarse | Effort::Cut) {
            let unknown = if effort == Effort::Cut { Some(Bounds::SCREEN) } else { Bounds::exposed_by(scope.pan) };
            unknown.inspect(|&unknown| self.stale.add(unknown));
            self.pinned_first = false;
        } else if let Some(exposed) = self.scope.take_exposed() {
            self.paint_afresh(exposed, scenes.new.items.len());
            self.stale.push(exposed);
        }
    }

    /// Does a short piece of the frame, and returns whether there is more. The scenes must be those that it started with.
    ///
    /// It passes pixels to `send`, at most a row's worth at a time: their `x`, `y` and width, and whole rows of that width.
    /// They stay as they are until the next call of `send` has returned.
    #[inline(always)]
    pub fn advance<I: PartialEq>(
        &mut self,
        scenes: &Transition<I>,
        images: &impl Images<I>,
        send: impl FnMut(u16, u8, u16, &[u16]),
    ) -> bool {
        if !self.stale.is_empty() && self.draw_stale(&scenes.new, images, send) {
            return true;
        }
        if self.stale.effort == Effort::Cut {
            return self.resume(scenes.new.items.len());
        }
        if self.stale.effort != Effort::Hurried || self.lcd_is_fed || !self.resume(scenes.new.items.len()) {
            self.look(scenes, images);
        }
        true
    }

    /// Draws and sends the stale rectangles, and returns whether that has been a whole step's work.
    // It has a frame of its own, since a search for changes goes deepest and must not have this under it.
    #[inline(never)]
    fn draw_stale<I>(
        &mut self,
        scene: &Picture<I>,
        images: &impl Images<I>,
        mut send: impl FnMut(u16, u8, u16, &[u16]),
    ) -> bool {
        let mut budget = STEP_PIXELS;
        while let Some(mut area) = self.stale.pop() {
            budget -= RECT_PIXELS;
            if let count @ 1.. = self.draw(&mut area, scene, images) {
                let pixels = self.rows.free().0.get(..count).unwrap_or_default();
                budget -= pixels.len() as i32;
                send(area.left as u16, area.top as u8, area.width() as u16, pixels);
                self.rows.swap();
                self.lcd_is_fed = count as i32 >= Held::PIXELS;
            }
            if budget <= 0 {
                return true;
            }
        }
        false
    }

    /// Draws as much of `area` as fits the free row, and leaves it as that. The rest goes back to be drawn later, but for
    /// what is hidden. Returns how many pixels it drew.
    #[inline(never)]
    fn draw<I>(&mut self, area: &mut Bounds, scene: &Picture<I>, images: &impl Images<I>) -> usize {
        let mut found = layout::Indices::<ITEMS>::new();
        let mut sight = Sight { area, stale: &mut self.stale, items: scene.items, images };
        if sight.area.area() >= WORTH_TRIMMING && sight.stale.hidden_from != u8::MAX && !sight.avoid_held() {
            return 0;
        }
        let covered = loop {
            // What is hidden is taken from the whole, which leaves fewer pieces than taking it from each part would.
            let covered = if sight.stale.hidden_from == u8::MAX && sight.area.area() > WIDTH as i32 {
                false
            } else {
                let Some(covered) = self.layout.look_into(&mut sight, &self.near.items, &mut found) else { return 0 };
                covered
            };
            if sight.area.area() < Held::PIXELS {
                break covered;
            }
            if !self.pinned_first && sight.stale.hold(*sight.area) {
                return 0;
            }
            let (part, Some(rest)) = sight.area.first_rows(WIDTH as i32) else { break covered };
            sight.stale.push(rest);
            *sight.area = part;
        };
        let Some(mut canvas) = Canvas::new(*area, &mut self.rows.free().0) else { return 0 };
        if !covered {
            fill_run(canvas.pixels(), scene.background.0);
        }
        for item in found.iter().rev().filter_map(|&index| scene.items.get(usize::from(index))) {
            item.draw(images, &mut canvas);
        }
        canvas.pixels().len()
    }

    /// Takes up the next part of the backlog, and returns whether there is one.
    #[inline(never)]
    fn resume(&mut self, items: usize) -> bool {
        self.stale.resume(self.scope.clip).map(|area| self.paint_afresh(area, items)).is_some()
    }

    /// Readies it to draw in `area`, whatever has changed there.
    #[inline(always)]
    fn paint_afresh(&mut self, area: Bounds, items: usize) {
        self.stale.hidden_from = u8::MAX;
        self.layout.find_near(area, items, &mut self.near);
    }

    /// Finds more of what the next changed item has made stale.
    #[inline(never)]
    fn look<I: PartialEq>(&mut self, scenes: &Transition<I>, images: &impl Images<I>) {
        let Some(pair) = self.pairing.seek_change(scenes) else {
            self.pairing = Pairing::START;
            if !core::mem::take(&mut self.pinned_first) {
                // Only the backlog is left, which is all that a cut has.
                self.stale.effort = Effort::Cut;
            }
            return;
        };
        if let Some(area) = self.prepare(pair, images) {
            let mut change = Change { pair, images, area, stale: &mut self.stale };
            let y = change.find(self.rows.free());
            let area = change.area;
            if self.ready_to_draw(area, y, scenes.new.items.len()) {
                return;
            }
        }
        self.y = 0;
        self.pairing.pass(pair);
    }

    /// Readies it to draw what was found in `area` above row `y`. Returns whether any rows are left to look through.
    #[inline(never)]
    fn ready_to_draw(&mut self, area: Bounds, y: i32, items: usize) -> bool {
        self.stale.turn_over();
        // Far fewer items touch a few rows of a wide one than touch the whole of it.
        let rows = Bounds { bottom: if area.width() > WIDE { y.min(area.bottom) } else { area.bottom }, ..area };
        if self.stale.effort != Effort::Coarse && !self.stale.is_empty() && (self.y == 0 || !self.near.holds(rows)) {
            self.layout.find_near(rows, items, &mut self.near);
        }
        (self.y, self.lcd_is_fed) = (y as u8, false);
        y < area.bottom
    }

    /// Returns the rows of a changed item that are left to look through, unless this is not the time for them.
    #[inline(never)]
    fn prepare<I>(&mut self, pair: [Option<&Item<I>>; 2], images: &impl Images<I>) -> Option<Bounds> {
        let before = pair[0].and_then(|item| item.bounds(images));
        let after = pair[1].and_then(|_| self.layout.bounds(self.pairing.new));
        let area = before.or(after)?.around(after.or(before)?);
        if self.stale.effort != Effort::Coarse && self.scope.is_pinned(pair, area) != self.pinned_first {
            return None;
        }
        let area = area.within(self.scope.clip)?;
        self.stale.hidden_from = self.pairing.new + u8::from(pair[1].is_some());
        Some(Bounds { top: area.top.max(self.y.into()), ..area })
    }
}
