//! The scene on the LCD and the next, as one list in drawing order.

use bevy_platform::collections::{HashMap, HashSet};
use wirecade_scene::{Bounds, Frame, Image, Item, ItemId, LAYERS, Placement, Rgb565, Scene, Shape};

use super::pan;

/// Names an item for as long as it keeps its place in the drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

pub const OLD: usize = 0;
pub const NEW: usize = 1;

/// An item of the old scene, or the new, or both.
pub struct Entry {
    pub key: Key,
    id: ItemId,
    /// By [`OLD`] and [`NEW`]. The old one is where the LCD has it once it has panned.
    pub items: [Option<Item<Image>>; 2],
    /// On the screen.
    pub bounds: [Option<Bounds>; 2],
    pub changed: bool,
}

impl Entry {
    /// Whether any part of it within `area`, on this `side` of the change, passes the `test`.
    pub fn touches(&self, side: usize, area: Bounds, test: impl Fn(Bounds) -> bool) -> bool {
        let Some(part) = self.bounds[side].and_then(|bounds| bounds.within(area)).filter(|&part| test(part)) else {
            return false;
        };
        // A slanting line, such as a platform's rail, has few of the pixels in its bounds.
        let Some(Item { x, y, shape: Shape::Line { dx, dy }, .. }) =
            self.items[side].as_ref().filter(|_| !self.changed)
        else {
            return true;
        };
        let [x, y, dx, dy] = [*x, *y, *dx, *dy].map(i32::from);
        let pieces = (dx.abs().min(dy.abs()) / 8).clamp(1, 32);
        let around = |piece: i32| {
            let (x, y) = (x + dx * piece / pieces, y + dy * piece / pieces);
            Bounds { left: x - 1, top: y - 1, right: x + 2, bottom: y + 2 }
        };
        (0..pieces).filter_map(|piece| around(piece).around(around(piece + 1)).within(part)).any(test)
    }

    /// Whether it touches `area` before the change or after it.
    pub fn ever_touches(&self, area: Bounds) -> bool {
        self.touches(NEW, area, |_| true) || self.changed && self.touches(OLD, area, |_| true)
    }

    /// Where the board may paint on its account.
    pub fn damage(&self) -> Option<Bounds> {
        self.bounds.into_iter().flatten().reduce(Bounds::around).filter(|_| self.changed)
    }
}

#[derive(Default)]
pub struct Diff {
    pub entries: Vec<Entry>,
    pub background: Rgb565,
    /// The LCD's pixels are of no use, so all of them must be painted.
    pub repaint: bool,
    /// How far the LCD's picture moves to the left.
    pub pan: i16,
    /// How far each layer has scrolled, where that accounts for any of its items.
    pub scrolled: [[i16; 2]; LAYERS],
    /// The way that the view last moved along each axis: -1, 0 or 1.
    pub heading: [i32; 2],
    scroll: [[i32; 2]; LAYERS],
    keys: u64,
}

impl Diff {
    /// The new scene becomes the old, and `items` of `scene` the new.
    pub fn advance(&mut self, scene: &Scene, items: Vec<(ItemId, Item<Image>)>, lcd_is_known: bool, may_pan: bool) {
        let old = self.entries.drain(..).filter_map(|Entry { key, id, items: [_, item], .. }| Some((key, id, item?)));
        let old: Vec<_> = old.collect();
        let pairs = pair(&old, &items);
        let paired = || pairs.iter().map(|&(from, to)| (&old[from].2, &items[to].1));

        self.scrolled = std::array::from_fn(|layer| {
            let by = [0, 1].map(|axis| scene.scroll()[layer][axis].wrapping_sub(self.scroll[layer][axis]) as i16);
            let mut members = paired().filter(|(old, _)| usize::from(old.layer) == layer);
            let moves = by != [0; 2] && members.any(|(old, new)| (old.x, old.y) != (new.x, new.y));
            if moves { by } else { [0; 2] }
        });
        self.repaint = !lcd_is_known || self.background != scene.background;
        let may_pan = may_pan && !self.repaint && old.iter().all(|(_, _, item)| pan::can_follow(item));
        self.pan = if may_pan { pan::choose(paired()) } else { 0 };
        let fastest = self
            .scrolled
            .into_iter()
            .chain([[self.pan, 0]])
            .max_by_key(|by| u32::from(by[0].unsigned_abs()) + u32::from(by[1].unsigned_abs()));
        if let Some(by) = fastest.filter(|&by| by != [0; 2]) {
            self.heading = by.map(|by| by.signum().into());
        }
        (self.background, self.scroll) = (scene.background, *scene.scroll());

        let (ends, mut next) = ((old.len(), items.len()), (0, 0));
        let (mut old, mut new) = (old.into_iter(), items.into_iter());
        for (from, to) in pairs.into_iter().chain([ends]) {
            for (key, id, item) in old.by_ref().take(from - next.0) {
                self.add(key, id, [Some(item), None]);
            }
            for (id, item) in new.by_ref().take(to - next.1) {
                self.keys += 1;
                self.add(Key(self.keys), id, [None, Some(item)]);
            }
            if let Some(((key, _, before), (id, after))) = old.next().zip(new.next()) {
                self.add(key, id, [Some(before), Some(after)]);
            }
            next = (from + 1, to + 1);
        }
    }

    fn add(&mut self, key: Key, id: ItemId, mut items: [Option<Item<Image>>; 2]) {
        if let Some(old) = &mut items[OLD] {
            old.x -= self.pan;
        }
        let changed = items[OLD] != items[NEW];
        let place = |side: usize| items[side].as_ref().and_then(Item::screen_bounds);
        let new = place(NEW);
        let bounds = [if changed { place(OLD) } else { new }, new];
        self.entries.push(Entry { key, id, items, bounds, changed });
    }

    /// The columns that the pan brings in.
    pub fn exposed(&self) -> Option<Bounds> {
        Bounds::exposed_by(self.pan)
    }

    /// Whether the view stands still, so that most items will be where they are for a while.
    pub fn is_at_rest(&self) -> bool {
        self.pan == 0 && self.scrolled.as_flattened().iter().all(|by| by.unsigned_abs() <= 1)
    }

    pub fn is_empty(&self) -> bool {
        !self.repaint && self.pan == 0 && !self.entries.iter().any(|entry| entry.changed)
    }

    /// The new scene, and what the LCD holds after the pan. Where that is unknown, it is unlike the new.
    pub fn frames(&self) -> [Frame; 2] {
        let render = |side: usize| {
            let mut scene = Scene::default();
            scene.background = self.background;
            for Item { x, y, flip, paint, shape, .. } in
                self.entries.iter().filter_map(|entry| entry.items[side].clone())
            {
                scene.push(ItemId::default(), Placement { layer: 0, x: x.into(), y: y.into(), flip, paint }, shape);
            }
            scene.render()
        };
        let new = render(NEW);
        let mut old = if self.repaint { Frame::default() } else { render(OLD) };
        if let Some(unknown) = if self.repaint { Some(Bounds::SCREEN) } else { self.exposed() } {
            copy_area(&new, &mut old, unknown, |pixel| !pixel);
        }
        [old, new]
    }
}

pub fn copy_area(from: &Frame, to: &mut Frame, area: Bounds, change: impl Fn(u16) -> u16) {
    for y in area.top as usize..area.bottom as usize {
        for x in area.left as usize..area.right as usize {
            to.rows_mut()[y].0[x] = change(from.rows()[y].0[x]);
        }
    }
}

/// The old and new index of each item that stays, in order. An item is known by its id, or else by being the same.
fn pair(old: &[(Key, ItemId, Item<Image>)], new: &[(ItemId, Item<Image>)]) -> Vec<(usize, usize)> {
    if old.iter().map(|(_, id, _)| id).eq(new.iter().map(|(id, _)| id)) {
        return (0..new.len()).map(|index| (index, index)).collect();
    }
    let by_id: HashMap<_, _> = old.iter().map(|(_, id, _)| id).zip(0..).collect();
    let ids: HashSet<_> = new.iter().map(|(id, _)| id).collect();
    let orphans = old.iter().enumerate().rev().filter(|(_, (_, id, _))| !ids.contains(id));
    let by_look: HashMap<_, _> = orphans.map(|(index, (_, _, item))| (item, index)).collect();
    let found = new.iter().map(|(id, item)| by_id.get(id).or_else(|| by_look.get(item)).copied());
    longest_rising(&found.zip(0..).filter_map(|(old, new)| Some((old?, new))).collect::<Vec<_>>())
}

/// The longest chain of pairs whose first parts rise.
fn longest_rising(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].0 < pair.0);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let mut chain: Vec<_> = chain.map(|index| pairs[index]).collect();
    chain.reverse();
    chain
}
