//! The memory that the slots leave free. The album fills it from the far end, and the shelf lies before that.

use core::ops::Range;

use wirecade_scene::work;

use super::{Offset, Store};
use crate::replica::{Snapshot, Snapshots, shelved_length};

impl<const SLOTS: usize, const BYTES: usize, O: Offset> Store<SLOTS, BYTES, O> {
    /// What the album and the shelf take together.
    pub fn snapshot_bytes(&self) -> usize {
        usize::from(self.album) * Snapshot::BYTES + usize::from(self.shelf)
    }

    /// Drops the shelf's first items, and then the album's last, until the rest fit beside the slots in this much `memory`.
    #[inline(never)]
    pub fn fit_snapshots(&mut self, memory: usize) {
        while self.snapshot_bytes() > memory.saturating_sub(self.used()) {
            match shelved_length(self.shelf()) {
                Some(length) => self.shelf = self.shelf.saturating_sub(length as u16),
                None => (self.album, self.shelf) = (self.album.saturating_sub(1), 0),
            }
        }
    }

    /// How many items the shelf has.
    pub fn shelved_count(&self) -> usize {
        let shelf = self.bytes.get(self.shelf_range());
        core::iter::successors(shelf, |rest| rest.get(shelved_length(rest)?..)).skip(1).count()
    }

    #[inline(always)]
    fn shelf_range(&self) -> Range<usize> {
        let start = BYTES.wrapping_sub(self.snapshot_bytes());
        start..start.wrapping_add(self.shelf.into())
    }

    /// The place among the bytes of one of the album's snapshots.
    fn snapshot_range(&self, number: u8) -> Option<Range<usize>> {
        let end = BYTES.wrapping_sub(usize::from(number) * Snapshot::BYTES);
        (number < self.album).then(|| end.wrapping_sub(Snapshot::BYTES)..end)
    }

    pub fn copy_snapshot(&self, number: u8) -> Option<Snapshot> {
        Some(Snapshot::from_bytes(*self.bytes.get(self.snapshot_range(number)?)?.first_chunk()?))
    }
}

impl<const SLOTS: usize, const BYTES: usize, O: Offset> Snapshots for Store<SLOTS, BYTES, O> {
    fn album_count(&self) -> u8 {
        self.album
    }

    fn snapshot(&mut self, number: u8) -> Option<&mut Snapshot> {
        let range = self.snapshot_range(number)?;
        // SAFETY: there are as many bytes as it has, it needs no alignment and has no padding, and any bytes are a valid one.
        Some(unsafe { &mut *self.bytes.get_mut(range)?.as_mut_ptr().cast() })
    }

    fn add_snapshot(&mut self) -> Option<&mut Snapshot> {
        let (number, shelf) = (self.album, self.shelf);
        let count = number.checked_add(1)?;
        self.splice_shelf(shelf.into(), 0, Snapshot::BYTES)?;
        (self.album, self.shelf) = (count, shelf);
        self.snapshot(number)
    }

    fn shelf_length(&self) -> u16 {
        self.shelf
    }

    #[inline(always)]
    fn shelf(&mut self) -> &mut [u8] {
        let range = self.shelf_range();
        self.bytes.get_mut(range).unwrap_or_default()
    }

    #[inline(never)]
    fn splice_shelf(&mut self, at: usize, old: usize, new: usize) -> Option<&mut [u8]> {
        let after = usize::from(self.shelf).checked_sub(at + old)?;
        let (from, length) = (self.shelf_range().start, u16::try_from(at + new + after).ok()?);
        let to = (from + old).checked_sub(new).filter(|&to| to >= self.used())?;
        work!(MovedShelfByte, at);
        self.bytes.copy_within(from..from + at, to);
        self.shelf = length;
        self.bytes.get_mut(to + at..to + at + new)
    }

    fn forget_snapshots(&mut self) {
        (self.album, self.shelf) = (0, 0);
    }
}
