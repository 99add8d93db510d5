//! Items that have had to leave a full list, and wait in the store's free memory.
//!
//! They keep their order and their places among the items, so to bring one back takes only a yes as a swap passes it.
//! Each is how many items come before it, a count, and that many bytes of its snapshot. A frame does nothing for them:
//! one that comes back makes up for the frames and the pans that it missed.

use wirecade_scene::{Item, work};

use super::{Memory, Replica, Snapshot, Snapshots};
use crate::Slot;
use crate::coder::Odds;

/// The order in which a snapshot's bytes are kept. It starts with what a plain sprite needs, then a box, then something
/// that moves, and the zeros at its end are left off.
const ORDER: [u8; 33] = [
    0, 1, 2, 4, 10, 12, 23, 6, 7, 33, 24, 25, 26, 27, 28, 29, 31, 30, 32, 3, 14, 16, 13, 11, 8, 5, 15, 17, 18, 19, 20,
    21, 22,
];

/// An item is mostly white and opaque, so these bytes are kept inverted.
const PAINT: core::ops::Range<usize> = 6..9;

/// The most bytes that an item takes of the shelf.
pub const LONGEST_SHELVED: usize = 2 + ORDER.len();

/// After this many frames, an item's habits have nothing more to learn.
const LONGEST_WAIT: u8 = 128;

/// How many bytes the first item of this part of a shelf takes.
#[inline(always)]
pub fn shelved_length(shelf: &[u8]) -> Option<usize> {
    shelf.get(1).map(|&count| 2 + usize::from(count))
}

#[derive(Clone)]
pub struct ShelfModel {
    /// The bytes of the shelved items that this walk has passed, and how many those are.
    next: u16,
    passed: u16,
    /// How many old items it has passed.
    pub items_passed: u8,
    /// The count of frames, and the sum of their pans.
    frames: u8,
    pans: i16,
    /// By whether the last edit was about another item, left one on the shelf, or brought one back.
    pub returns: [Odds; 3],
    pub last: u8,
    pub unusual: Odds,
}

impl ShelfModel {
    pub const NEW: Self = Self {
        next: 0,
        passed: 0,
        items_passed: 0,
        frames: 0,
        pans: 0,
        returns: [Odds::EVEN; _],
        last: 0,
        unusual: Odds::EVEN,
    };

    pub fn start_frame(&mut self, pan: i16) {
        (self.frames, self.pans) = (self.frames.wrapping_add(1), self.pans.wrapping_add(pan));
    }

    pub fn start_walk(&mut self) {
        (self.next, self.passed, self.items_passed, self.last) = (0, 0, 0, 0);
    }

    /// Leaves up to `most` of the shelved items that come next where they are, after `place` new items.
    #[inline(never)]
    pub fn pass(&mut self, store: &mut impl Snapshots, place: u8, most: u16) {
        let (shelf, mut next, mut count) = (store.shelf(), usize::from(self.next), 0);
        while count < most
            && let Some([before, length]) = shelf.get_mut(next..next + 2)
            && *before <= self.items_passed
        {
            work!(ShelvedItem);
            (*before, next, count) = (place, next + 2 + usize::from(*length), count + 1);
        }
        (self.next, self.passed) = (next as u16, self.passed.wrapping_add(count));
    }

    /// The shelf from the item that comes before the next old one, if any does.
    #[inline(never)]
    pub fn comes_next<'a>(&self, store: &'a mut impl Snapshots) -> Option<&'a mut [u8]> {
        let rest = store.shelf().get_mut(self.next.into()..)?;
        matches!(rest, [before, _, ..] if *before <= self.items_passed).then_some(rest)
    }

    /// Puts an item where the walk is, if it fits, and passes it with `place` new items before it.
    #[inline(never)]
    pub(super) fn put(&mut self, store: &mut impl Snapshots, item: &Item<Slot>, memory: &Memory, place: u8) {
        let (mut snapshot, memory) = (Snapshot::from_bytes([0; _]), &memory.at_rest());
        snapshot.take(item, memory);
        snapshot.x = item.x.wrapping_add(self.pans);
        snapshot.link = if *memory == Memory::NEW { 0 } else { self.frames };
        let mut bytes = snapshot.to_bytes();
        bytes[PAINT].iter_mut().for_each(|byte| *byte = !*byte);
        let byte = |&at: &u8| bytes.get(usize::from(at)).copied().unwrap_or(0);
        let length = ORDER.iter().rposition(|at| byte(at) != 0).map_or(0, |last| last + 1);
        work!(PackedItem);
        if let Some([before, count, kept @ ..]) = store.splice_shelf(self.next.into(), 0, 2 + length) {
            (*before, *count) = (0, length as u8);
            kept.iter_mut().zip(&ORDER).for_each(|(kept, at)| *kept = byte(at));
            self.pass(store, place, 1);
        }
    }

    /// Makes `item` the shelved one that comes next, if any does.
    #[inline(never)]
    fn read(&self, store: &mut impl Snapshots, item: &mut Item<Slot>) -> Option<Snapshot> {
        let (rest, mut bytes) = (self.comes_next(store)?, [0; _]);
        for (&kept, &at) in rest.get(2..shelved_length(rest)?)?.iter().zip(&ORDER) {
            *bytes.get_mut(usize::from(at))? = kept;
        }
        bytes[PAINT].iter_mut().for_each(|byte: &mut u8| *byte = !*byte);
        let snapshot = Snapshot::from_bytes(bytes);
        snapshot.give(item);
        item.x = item.x.wrapping_sub(self.pans);
        Some(snapshot)
    }

    /// Takes the one that comes next off the shelf, as if it had stood still in the list.
    pub(super) fn take(&self, store: &mut impl Snapshots, item: &mut Item<Slot>, memory: &mut Memory) {
        let Some(snapshot) = self.read(store, item) else { return };
        work!(UnpackedItem);
        *memory = snapshot.memory;
        if *memory != Memory::NEW {
            (0..self.frames.wrapping_sub(snapshot.link).min(LONGEST_WAIT)).for_each(|_| memory.start_frame());
        }
        self.drop_next(store);
    }

    #[inline(never)]
    pub fn drop_next(&self, store: &mut impl Snapshots) {
        if let Some(length) = self.comes_next(store).and_then(|rest| shelved_length(rest)) {
            store.splice_shelf(self.next.into(), length, 0);
        }
    }
}

impl<const ITEMS: usize, const SLOTS: usize> Replica<ITEMS, SLOTS> {
    /// How many shelved items this walk has passed.
    pub fn shelf_passed(&self) -> usize {
        self.model.shelf.passed.into()
    }

    /// The shelved item that comes before the next old one, if any does.
    pub fn next_shelved(&self, store: &mut impl Snapshots) -> Option<Item<Slot>> {
        let mut item = Item::EMPTY;
        self.model.shelf.read(store, &mut item).map(|_| item)
    }

    /// Leaves on the shelf all that come before the next old item.
    #[inline(always)]
    pub fn pass_shelved(&mut self, store: &mut impl Snapshots) {
        if store.shelf_length() > self.model.shelf.next {
            self.model.shelf.pass(store, self.write, u16::MAX);
        }
    }
}
