//! Decides what goes in the board's album: the results of costly changes that have come before.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy_platform::collections::{HashMap, HashSet};
use wirecade_link::replica::Snapshot;

use super::diff::Key;
use super::edits::{Placed, Row};

/// A snapshot that has not been used for this many passes may be written over. Without that wait, more poses than fit
/// would chase each other out.
const STALE: u64 = 300;

/// How many of the items that it has seen it can know again.
const REMEMBERED: usize = 8192;

/// A list that is too short asks for room for this many more.
const GROWTH: usize = 8;

struct Saved {
    item: Placed,
    used: u64,
}

/// What of a costly item has been seen before.
#[derive(Clone, Copy)]
enum Repeat {
    Whole,
    Look,
}

/// The host's copy of the board's album.
#[derive(Default)]
pub struct Album {
    saved: Vec<Saved>,
    passes: u64,
    /// Hashes of the costly items and looks so far, and the items that are to be saved before they next change.
    seen: HashSet<u64>,
    worth_saving: HashMap<Key, Repeat>,
}

impl Album {
    /// Starts a pass, on a board that still has `count` snapshots.
    pub fn begin_pass(&mut self, count: usize) {
        self.saved.truncate(count);
        self.passes += 1;
        if self.seen.len() > REMEMBERED {
            self.seen.clear();
            self.worth_saving.clear();
        }
    }

    pub fn count(&self) -> usize {
        self.saved.len()
    }

    pub fn stale_count(&self) -> usize {
        self.saved.iter().filter(|saved| saved.used + STALE <= self.passes).count()
    }

    /// The bytes that it would like.
    pub fn wanted_room(&self) -> usize {
        if self.seen.is_empty() { 0 } else { (self.saved.len() + GROWTH).min(u8::MAX.into()) * Snapshot::BYTES }
    }

    /// Where to save an item that is about to change or go, if anywhere.
    pub fn lose(&mut self, key: Key, item: Placed, may_grow: bool) -> Option<u8> {
        let repeat = self.worth_saving.remove(&key)?;
        if !self.candidates(&item, matches!(repeat, Repeat::Whole)).is_empty() {
            return None;
        }
        let saved = Saved { item, used: self.passes };
        if may_grow {
            self.saved.push(saved);
            return Some(self.saved.len() as u8 - 1);
        }
        let (oldest, number) = self.saved.iter_mut().zip(0..=u8::MAX).min_by_key(|(old, _)| old.used)?;
        (oldest.used + STALE <= self.passes).then(|| *oldest = saved).map(|()| number)
    }

    /// The snapshots that are `item`, and unless it must be `exact` those that look like it, likeliest first.
    pub fn candidates(&self, item: &Placed, exact: bool) -> Vec<(u8, bool)> {
        let mut found: Vec<_> = (self.saved.iter().zip(0..=u8::MAX))
            .filter(|(saved, _)| if exact { saved.item == *item } else { looks_alike(&saved.item, item) })
            .collect();
        found.sort_by_key(|(saved, _)| Reverse((saved.item == *item, saved.used)));
        found.into_iter().map(|(saved, number)| (number, saved.item == *item)).collect()
    }

    pub fn mark_recalled(&mut self, number: u8) {
        self.saved[usize::from(number)].used = self.passes;
    }

    /// It took many bits to make an item what it now is, from one that had another look or the same.
    pub fn mark_costly(&mut self, row: &Row, has_new_look: bool) {
        let mut has_seen = |item: Placed| !self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(item));
        let item_repeats = has_seen(row.item);
        let look_repeats = has_new_look && has_seen(Placed { x: i16::MIN, y: i16::MIN, ..row.item });
        if item_repeats || look_repeats {
            self.worth_saving.insert(row.key, if item_repeats { Repeat::Whole } else { Repeat::Look });
        }
    }
}

pub fn looks_alike(item: &Placed, other: &Placed) -> bool {
    *item == Placed { x: item.x, y: item.y, ..*other }
}
