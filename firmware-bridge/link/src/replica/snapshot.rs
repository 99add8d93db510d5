//! Items that are kept in the store's free memory, from where they come back for a few bits.
//!
//! The *album* has poses and effects that come round again, which are recalled by number. The rest are on the
//! [shelf](super::shelf).

use wirecade_scene::{Images, Item, work};

use super::Memory;
use super::look::{Look, PackedLook};
use crate::Slot;
use crate::coder::{Coder, Odds};

/// It needs no alignment, and any bytes are a valid one, so that it can lie in the store.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Snapshot {
    pub(super) x: i16,
    y: i16,
    look: PackedLook,
    pub(super) memory: Memory,
    /// In the album, the number that was named after its own last time. On the shelf, the frame that it left in.
    pub(super) link: u8,
}

impl Snapshot {
    /// What one takes of a store.
    pub const BYTES: usize = size_of::<Self>();

    pub(crate) const fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        // SAFETY: any bytes are a valid one.
        unsafe { core::mem::transmute(bytes) }
    }

    pub(super) const fn to_bytes(self) -> [u8; Self::BYTES] {
        // SAFETY: it has no padding.
        unsafe { core::mem::transmute(self) }
    }

    #[inline(never)]
    pub(super) fn take(&mut self, item: &Item<Slot>, memory: &Memory) {
        (self.x, self.y, self.look, self.memory) = (item.x, item.y, Look::of(item).pack(), *memory);
    }

    #[inline(never)]
    pub(super) fn give(&self, item: &mut Item<Slot>) {
        work!(Look);
        Look::unpack(self.look).give(item);
        (item.x, item.y) = (self.x, self.y);
    }
}

/// The images that items name, the album and the shelf.
pub trait Snapshots: Images<Slot> {
    fn album_count(&self) -> u8;

    fn snapshot(&mut self, number: u8) -> Option<&mut Snapshot>;

    /// Lengthens the album, if there is room, and returns the snapshot to be filled in.
    fn add_snapshot(&mut self) -> Option<&mut Snapshot>;

    fn shelf_length(&self) -> u16;

    fn shelf(&mut self) -> &mut [u8];

    /// Puts `new` bytes in place of the `old` ones at an offset in the shelf, if there is room, and returns them.
    fn splice_shelf(&mut self, at: usize, old: usize, new: usize) -> Option<&mut [u8]>;

    fn forget_snapshots(&mut self);
}

#[derive(Clone)]
pub struct AlbumModel {
    /// By what the item was doing, and whether the last to change or come in this walk was recalled.
    recalls: [[Odds; 2]; 3],
    pub last_recalled: bool,
    in_place: [Odds; 2],
    adds: Odds,
    /// The numbers last recalled and saved, and the odds that the next is not the one linked to.
    last: [u8; 2],
    unlinked: [Odds; 3],
}

/// What an item is doing when it may be recalled.
#[derive(Clone, Copy)]
pub enum Occasion {
    Changes,
    /// Its last change was a recall too.
    ChangesAgain,
    Inserted,
}

impl AlbumModel {
    pub const NEW: Self = Self {
        recalls: [[Odds::EVEN; _]; _],
        last_recalled: false,
        in_place: [Odds::EVEN; _],
        adds: Odds::EVEN,
        last: [0; _],
        unlinked: [Odds::EVEN; _],
    };

    #[inline(never)]
    pub(super) fn save(
        &mut self,
        coder: &mut impl Coder,
        store: &mut impl Snapshots,
        wanted: u8,
        (item, memory): (&Item<Slot>, &Memory),
    ) {
        let count = store.album_count();
        let snapshot = if coder.bit(&mut self.adds, wanted == count) {
            let Some(snapshot) = store.add_snapshot() else { return };
            (self.last[1], snapshot.link) = (count, count + 1);
            snapshot
        } else {
            let number = self.code_number(coder, store, 2, wanted);
            let Some(snapshot) = store.snapshot(number) else { return };
            snapshot
        };
        snapshot.take(item, memory);
    }

    /// Makes `item` a snapshot's, if `wanted` names one. Returns that, and whether it is in the wanted place.
    #[inline(never)]
    pub(super) fn recall<'a>(
        &mut self,
        coder: &mut impl Coder,
        store: &'a mut impl Snapshots,
        occasion: Occasion,
        wanted: Option<(u8, &Item<Slot>)>,
        item: &mut Item<Slot>,
    ) -> Option<(&'a Snapshot, bool)> {
        let follows = usize::from(self.last_recalled);
        self.last_recalled = coder.bit(&mut self.recalls[occasion as usize][follows], wanted.is_some());
        if !self.last_recalled {
            return None;
        }
        let number = self.code_number(coder, store, follows, wanted.map_or(0, |(number, _)| number));
        let snapshot = store.snapshot(number)?;
        snapshot.give(item);
        let in_place = wanted.is_some_and(|(_, wanted)| (wanted.x, wanted.y) == (item.x, item.y));
        Some((snapshot, coder.bit(&mut self.in_place[occasion as usize / 2], in_place)))
    }

    /// `way` is 2 for a save, and otherwise whether the recall follows another.
    #[inline(never)]
    fn code_number(&mut self, coder: &mut impl Coder, store: &mut impl Snapshots, way: usize, wanted: u8) -> u8 {
        let (bits, mut unheld) = (u8::BITS - store.album_count().leading_zeros(), 0);
        let last = &mut self.last[way / 2 % 2];
        let link = store.snapshot(*last).map_or(&mut unheld, |snapshot| &mut snapshot.link);
        if coder.bit(&mut self.unlinked[way % 3], wanted != *link) {
            *link = coder.plain(bits, wanted.into()) as u8;
        }
        *last = *link;
        *link
    }
}
