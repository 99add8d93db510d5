//! The board's memory for images and tunes. The host decides what goes where, and keeps an exact copy.

mod snapshots;

use core::num::NonZeroU8;
use core::ops::Range;

use wirecade_scene::{Images, Packed, work};

use crate::digest::Digest;
use crate::upload::UploadModel;

/// Names an image or a tune on the board. Slots count from 1.
pub type Slot = NonZeroU8;

/// A place in a store. A small store keeps its places in fewer bytes.
pub trait Offset: Copy {
    const ZERO: Self;
    fn new(place: usize) -> Self;
    fn get(self) -> usize;
}

/// Chooses the [`Offset`] for a store, by whether it is `LARGE`: over 65,535 bytes.
pub struct Span<const LARGE: bool>;

pub trait Fit {
    type Offset: Offset;
}

macro_rules! offsets {
    ($($large:literal => $number:ty),+) => {$(
        impl Offset for $number {
            const ZERO: Self = 0;

            #[inline(always)]
            fn new(place: usize) -> Self {
                place as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }

        impl Fit for Span<$large> {
            type Offset = $number;
        }
    )+};
}

offsets!(false => u16, true => u32);

/// The slots' bytes lie end to end in slot order, so that free memory is always in one piece. Snapshots fill that from
/// its far end.
#[derive(Clone)]
pub struct Store<const SLOTS: usize, const BYTES: usize, O = u16> {
    ends: [O; SLOTS],
    bytes: [u8; BYTES],
    /// How many snapshots the album has, and how many bytes the shelf.
    album: u8,
    shelf: u16,
    pub(crate) upload: UploadModel,
    /// Of every change since it was cleared.
    digest: Digest,
}

impl<const SLOTS: usize, const BYTES: usize, O: Offset> Store<SLOTS, BYTES, O> {
    pub const NEW: Self = {
        assert!((BYTES as u64) < 1 << (8 * size_of::<O>()), "the store's offsets are too narrow for its bytes");
        Self {
            ends: [O::ZERO; SLOTS],
            bytes: [0; BYTES],
            album: 0,
            shelf: 0,
            upload: UploadModel::NEW,
            digest: Digest::NEW,
        }
    };

    /// Forgets what the coder has learnt and every snapshot, and with `contents` every slot too.
    pub fn reset(&mut self, contents: bool) {
        (self.upload, self.album, self.shelf) = (UploadModel::NEW, 0, 0);
        if contents {
            self.ends.fill(O::ZERO);
            self.digest = Digest::NEW;
        }
    }

    pub fn digest(&self) -> u16 {
        self.digest.finish()
    }

    pub fn used(&self) -> usize {
        self.ends.last().map_or(0, |&end| end.get())
    }

    #[inline(always)]
    fn range(&self, slot: Slot) -> Option<Range<usize>> {
        let index = usize::from(slot.get()) - 1;
        let end = *self.ends.get(index)?;
        Some(index.checked_sub(1).map_or(0, |before| self.ends[before].get())..end.get())
    }

    /// Empty for a free slot.
    #[inline(always)]
    pub fn bytes(&self, slot: Slot) -> &[u8] {
        self.range(slot).and_then(|range| self.bytes.get(range)).unwrap_or_default()
    }

    pub(crate) fn bytes_mut(&mut self, slot: Slot) -> &mut [u8] {
        self.range(slot).and_then(|range| self.bytes.get_mut(range)).unwrap_or_default()
    }

    /// Takes into the digest the coded bytes of a picture, by which the workspace in `slot` has changed.
    pub fn digest_pixels(&mut self, slot: Slot, coded: &[u8]) {
        coded.iter().for_each(|&byte| self.digest.add(u32::from(slot.get()) << 8 | u32::from(byte)));
    }

    /// Gives `slot` `length` zero bytes in place of its own, if there is room.
    pub fn allot(&mut self, slot: Slot, length: u16) {
        self.digest.add(u32::from(length) << 8 | u32::from(slot.get()));
        self.upload.open &= ![self.upload.slot, self.upload.like].contains(&Some(slot));
        let (used, Some(old)) = (self.used(), self.range(slot)) else { return };
        let end = old.start + usize::from(length);
        if used - old.end + end > BYTES {
            return;
        }
        self.fit_snapshots(BYTES + old.end - end);
        self.bytes.copy_within(old.end..used, end);
        self.bytes[old.start..end].fill(0);
        for later in self.ends.iter_mut().skip(usize::from(slot.get()) - 1) {
            *later = O::new(later.get() - old.end + end);
        }
    }

    /// Sets the byte at `offset` in `slot`. One outside the slot is dropped.
    #[inline(never)]
    pub fn put(&mut self, slot: Slot, offset: usize, byte: u8) {
        self.digest.add((offset as u32) << 16 | u32::from(slot.get()) << 8 | u32::from(byte));
        if let Some(place) = self.bytes_mut(slot).get_mut(offset) {
            *place = byte;
        }
    }
}

impl<const SLOTS: usize, const BYTES: usize, O: Offset> Images<Slot> for Store<SLOTS, BYTES, O> {
    #[inline(never)]
    fn get<'a>(&'a self, slot: &'a Slot) -> Option<Packed<'a>> {
        work!(FoundImage);
        let Range { start, end } = self.range(*slot)?;
        Packed::new(self.bytes.split_at_checked(end)?.0.split_at_checked(start)?.1)
    }
}
