//! Decides which of the items that are swapped out go to the board's shelf, and for how long.

use bevy_platform::collections::HashMap;
use wirecade_link::replica::{LONGEST_SHELVED, Snapshot};

use super::diff::Key;
use super::edits::Row;

/// An item that has not come back within this many passes is unlikely to.
const STALE: u64 = 600;

/// The board goes past each shelved item in each walk, and a crowd larger than this is mostly sent in other ways.
const MOST_ITEMS: usize = 1000;

/// What an item that has not been on the shelf is taken to need of it.
const USUAL_BYTES: usize = 12;

/// Items that have yet to come back leave this much free, for those that have and for the album.
const RESERVE: usize = 8 * Snapshot::BYTES;

/// When an item was last swapped in or out.
#[derive(Default)]
struct Swapped {
    at: u64,
    has_returned: bool,
    is_out: bool,
    bytes: usize,
}

#[derive(Default)]
pub struct Shelf {
    /// Of the board's shelved items, in order.
    pub keys: Vec<Key>,
    swapped: HashMap<Key, Swapped>,
    passes: u64,
    view_is_at_rest: bool,
    /// The bytes that items which keep coming back have been refused, and which others are to give up.
    owed: usize,
    /// The most that those items have needed of late.
    peak: usize,
}

impl Shelf {
    /// Starts a pass, on a board that still has the last `count` shelved items.
    pub fn begin_pass(&mut self, count: usize, view_is_at_rest: bool) {
        self.keys.drain(..self.keys.len() - count);
        (self.passes, self.view_is_at_rest) = (self.passes + 1, view_is_at_rest);
        self.swapped.retain(|_, swapped| self.passes < swapped.at + STALE);
        (self.owed, self.peak) = (self.owed / 2, self.peak.saturating_sub(1 + self.peak / STALE as usize));
    }

    /// Items have gone to make room, and others are about to come back, so the shelf is at its fullest.
    pub fn mark_peak(&mut self) {
        let out = self.swapped.values().filter(|swapped| swapped.has_returned && swapped.is_out);
        self.peak = self.peak.max(out.map(|swapped| swapped.bytes).sum());
    }

    /// The bytes that it would like.
    pub fn wanted_room(&self) -> usize {
        if self.peak == 0 { 0 } else { self.peak + self.peak / 8 + LONGEST_SHELVED }
    }

    pub fn stale_count(&self) -> usize {
        self.keys.iter().filter(|&key| !self.swapped.contains_key(key)).count()
    }

    /// Whether a shelved item is to give up its place.
    pub fn sheds(&mut self, key: Key) -> bool {
        let Some(swapped) = self.swapped.get(&key) else { return true };
        let sheds = self.owed > 0 && !swapped.has_returned;
        self.owed = self.owed.saturating_sub(if sheds { swapped.bytes } else { 0 });
        sheds
    }

    /// Whether from the shelf or not.
    pub fn swap_in(&mut self, key: Key) {
        if let Some(swapped) = self.swapped.get_mut(&key) {
            (swapped.at, swapped.has_returned, swapped.is_out) = (self.passes, true, false);
        }
    }

    /// Returns whether it goes to the shelf, which has `spare` bytes. Most of what a scrolling scene swaps out never comes back.
    pub fn swap_out(&mut self, row: &Row, spare: usize) -> bool {
        let swapped = self.swapped.entry(row.key).or_insert(Swapped { bytes: USUAL_BYTES, ..Swapped::default() });
        (swapped.at, swapped.is_out) = (self.passes, true);
        let fits = spare >= LONGEST_SHELVED && self.keys.len() < MOST_ITEMS;
        self.owed += if swapped.has_returned && !fits { swapped.bytes } else { 0 };
        fits && (swapped.has_returned || row.is_in_use || self.view_is_at_rest && spare >= RESERVE)
    }

    /// It has just taken this many bytes of the shelf.
    pub fn measure(&mut self, key: Key, bytes: usize) {
        self.swapped.entry(key).and_modify(|swapped| swapped.bytes = bytes);
    }
}
