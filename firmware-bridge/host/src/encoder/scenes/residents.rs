//! Decides which items the board holds in a pass: those that it needs, and as many others as have room to stay.

use std::cmp::Reverse;
use std::collections::VecDeque;

use bevy_platform::collections::{HashMap, HashSet};
use wirecade_link::pass::{Clip, Pass};
use wirecade_scene::{Bounds, Image, Item};

use super::diff::{Diff, Entry, Key, NEW, OLD};
use super::edits::{Placed, Row, Script};
use super::regions::Region;
use crate::encoder::memory::{Asset, Memory};

/// An item that was needed within this many passes is as likely to be needed next as one that was needed in the last.
const CONSTANT_USE: u64 = 12;

#[derive(Clone, Copy)]
struct Resident {
    key: Key,
    /// The last pass that needed it.
    needed: u64,
    /// As a [`Row`]'s.
    is_in_use: bool,
    /// Around all the places that it has changed in, since the last frame that the board had to paint by itself.
    swept: Option<Bounds>,
}

/// One for each of the replica's items.
#[derive(Default)]
pub struct Residents {
    list: Vec<Resident>,
    passes: u64,
    pub partial: bool,
    /// The board no longer takes its items to be on the LCD.
    pub spoiled: bool,
}

/// An entry that the board holds before a pass, or after, or both.
struct PassEntry<'a> {
    entry: &'a Entry,
    was: Option<Resident>,
    is_needed: bool,
    before: Option<Placed>,
    after: Option<Placed>,
}

impl PassEntry<'_> {
    /// Whether the board may paint on its account in this pass.
    fn changes(&self) -> bool {
        self.entry.changed && self.before != self.after
    }
}

impl Residents {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.list.iter().map(|resident| resident.key)
    }

    /// What takes the board from its items, `held`, through `region`. `memory` must hold the region's images.
    /// The frame's `later` regions say which others are best kept.
    pub fn script(
        &mut self,
        held: &[Placed],
        diff: &Diff,
        (region, later): (&Region, &VecDeque<Region>),
        (continues, forgets): (bool, bool),
        memory: &Memory,
        capacity: usize,
    ) -> Script {
        self.passes += 1;
        // A frame's first pass swaps items before it pans.
        let pan = if continues { 0 } else { diff.pan };
        let moved = |item: Placed, by: i16| Placed { x: item.x.wrapping_add(by), ..item };
        let clip = (region.clip != Bounds::SCREEN).then(|| Clip::around(region.clip));
        let mut parts = self.parts(held.iter().map(|&item| moved(item, -pan)), diff, region, memory);
        let later = later.iter().flat_map(|region| region.entries(diff)).map(|entry| entry.key).collect();
        make_room(&mut parts, capacity - region.peak(diff), &later, self.passes);

        let row = |part: &PassEntry, item, rests| Row { key: part.entry.key, item, rests, is_in_use: false };
        let before: Vec<_> = parts.iter().filter_map(|part| Some(row(part, moved(part.before?, pan), true))).collect();
        let rests = |part: &PassEntry| (clip.is_some() || part.entry.changed) && part.before == part.after;
        let after: Vec<_> = parts.iter().filter_map(|part| Some(row(part, part.after?, rests(part)))).collect();
        let is_ready = before.iter().map(|row| (row.key, &row.item)).eq(self.list.iter().map(|was| was.key).zip(held));
        let swap = (!is_ready || self.spoiled && !region.repaint).then_some(before);

        let shown = diff.entries.iter().filter(|entry| entry.items[NEW].is_some()).count();
        let partial = clip.is_some() || region.batch.is_some() || after.len() < shown;
        let pass = Pass { swaps: 0, partial, repaint: region.repaint, continues, forgets, clip };
        let sweep = |part: &PassEntry| sweep(part, pan);
        let is_plain = swap.is_none()
            && pass == Pass { partial: self.partial, ..Pass::PLAIN }
            && !(partial && crosses_absent(diff, &parts, sweep));

        let held = self
            .list
            .iter()
            .zip(held)
            .map(|(was, &item)| Row { key: was.key, item, rests: true, is_in_use: was.is_in_use })
            .collect();
        let stays = |part: &PassEntry| Resident {
            key: part.entry.key,
            needed: part.was.filter(|_| !part.is_needed).map_or(self.passes, |was| was.needed),
            is_in_use: !region.repaint && (part.is_needed && diff.pan == 0 || part.changes() && part.before.is_some())
                || part.was.is_some_and(|was| was.is_in_use),
            swept: if is_plain { sweep(part) } else { reach(part) }.filter(|_| partial),
        };
        self.list = parts.iter().filter(|part| part.after.is_some()).map(stays).collect();
        (self.partial, self.spoiled) = (partial, false);
        Script { pass: (!is_plain).then_some(pass), partial, held, swap, after }
    }

    /// The entries that the region needs, and those others that the board holds and that can do no harm.
    fn parts<'a>(
        &self,
        held: impl Iterator<Item = Placed>,
        diff: &'a Diff,
        region: &Region,
        memory: &Memory,
    ) -> Vec<PassEntry<'a>> {
        let held: HashMap<_, _> = self.list.iter().zip(held).map(|(was, item)| (was.key, (*was, item))).collect();
        let mut needs = region.needs.iter().peekable();
        let part = |(index, entry): (usize, &'a Entry)| {
            let (is_needed, (was, item)) = (needs.next_if_eq(&&index).is_some(), held.get(&entry.key).copied().unzip());
            if !is_needed && was.is_none() {
                return None;
            }
            let new = place(&entry.items[NEW], memory);
            let old = if entry.changed { place(&entry.items[OLD], memory) } else { new };
            if let Some(batch) = &region.batch {
                let [before, after] = batch.sides(index).map(|side| [old, new][side]);
                let is_useful = (is_needed || item == before) && before.or(after).is_some();
                return is_useful.then_some(PassEntry { entry, was, is_needed, before, after });
            }
            let (before, after) = match (is_needed, region.clip == Bounds::SCREEN) {
                // Only a swap meets the shelf, and so puts an item in its place among those there.
                (true, false) if region.repaint => (item.or(new), new),
                (true, _) => (if region.repaint { item } else { old }, new),
                (false, true) if item == old && !region.repaint => (old, new),
                (false, false) if item == new || item == old && !region.repaint => (item, item),
                _ => return None,
            };
            Some(PassEntry { entry, was, is_needed, before, after })
        };
        diff.entries.iter().enumerate().filter_map(part).collect()
    }
}

/// The item as the board names it, if the board has its images.
fn place(item: &Option<Item<Image>>, memory: &Memory) -> Option<Placed> {
    let mut is_held = true;
    let placed = item.as_ref()?.map(|image| {
        let slot = memory.slot(&Asset::Image(image.clone()));
        is_held &= slot.is_some();
        slot.unwrap_or(wirecade_link::Slot::MIN)
    });
    is_held.then_some(placed)
}

/// Leaves at most `room` that are not needed in pass `now`: those that its frame needs `later`, and then those that were
/// needed last. Of the ones in constant use, the same run goes each time, which costs least to name.
fn make_room(parts: &mut Vec<PassEntry>, room: usize, later: &HashSet<Key>, now: u64) {
    let worth = |part: &PassEntry| {
        (later.contains(&part.entry.key), part.was.map(|was| was.needed.min(now.saturating_sub(CONSTANT_USE))))
    };
    let spare = parts.iter().enumerate().filter(|(_, part)| !part.is_needed);
    let mut spare: Vec<_> = spare.map(|(index, part)| (Reverse(worth(part)), index)).collect();
    spare.sort_unstable();
    let mut going: Vec<_> = spare.into_iter().skip(room).map(|(_, index)| index).collect();
    going.sort_unstable();
    for index in going.into_iter().rev() {
        parts.remove(index);
    }
}

/// Around a changed entry's old and new places, on the screen or off it.
fn reach(part: &PassEntry) -> Option<Bounds> {
    part.entry.items.iter().flatten().filter(|_| part.changes()).map(Item::reach).reduce(Bounds::around)
}

fn sweep(part: &PassEntry, pan: i16) -> Option<Bounds> {
    let earlier = part.was.and_then(|was| was.swept).map(|swept| swept.moved(-i32::from(pan), 0));
    earlier.into_iter().chain(reach(part)).reduce(Bounds::around)
}

/// Whether a board that merged this frame with those before it might paint over an item that it does not hold.
fn crosses_absent(diff: &Diff, parts: &[PassEntry], sweep: impl Fn(&PassEntry) -> Option<Bounds>) -> bool {
    let swept: Vec<_> = parts.iter().filter(|part| part.changes()).filter_map(sweep).collect();
    let mut held = parts.iter().map(|part| part.entry.key).peekable();
    let mut absent = diff.entries.iter().filter(|entry| held.next_if_eq(&entry.key).is_none());
    absent.any(|entry| swept.iter().any(|&swept| entry.ever_touches(swept)))
}
