//! What edits would cost, so that the cheapest can be chosen.

use wirecade_link::Slot;
use wirecade_link::replica::{Edit, Look, Snapshot, Snapshots};
use wirecade_scene::{Images, Packed};

use super::edits::Placed;
use crate::encoder::{RangeEncoder, Replica, Store};

/// In the units of [`RangeEncoder::spent`].
pub const BIT: u32 = 16;

/// Codes `edit` on a copy of the state, and returns what that spent.
pub fn trial(replica: &Replica, store: &Store, edit: Edit) -> u32 {
    let mut coder = RangeEncoder::default();
    let before = coder.spent();
    replica.clone().code_edit(&mut coder, Some(edit), &mut Untouched { store, copy: None });
    coder.spent() - before
}

/// A store for a trial, which changes only a copy of each snapshot.
struct Untouched<'a> {
    store: &'a Store,
    copy: Option<Snapshot>,
}

impl Images<Slot> for Untouched<'_> {
    fn get<'a>(&'a self, slot: &'a Slot) -> Option<Packed<'a>> {
        self.store.get(slot)
    }
}

impl Snapshots for Untouched<'_> {
    fn album_count(&self) -> u8 {
        self.store.album_count()
    }

    fn snapshot(&mut self, number: u8) -> Option<&mut Snapshot> {
        self.copy = self.store.copy_snapshot(number);
        self.copy.as_mut()
    }

    fn add_snapshot(&mut self) -> Option<&mut Snapshot> {
        None
    }

    fn shelf_length(&self) -> u16 {
        0
    }

    fn shelf(&mut self) -> &mut [u8] {
        &mut []
    }

    fn splice_shelf(&mut self, _: usize, _: usize, _: usize) -> Option<&mut [u8]> {
        None
    }

    fn forget_snapshots(&mut self) {}
}

/// The index of the item from which `item` is cheapest to tell.
pub fn likest(replica: &Replica, item: &Placed) -> u8 {
    let (look, last, index) = (Look::of(item), replica.last_insertion(), replica.picture().items.len());
    let distance = |a: i16, b: i16| if a == b { 0 } else { 3 + 2 * a.abs_diff(b).ilog2() };
    let bits = |(place, other): (usize, &Placed)| {
        let other_look = Look::of(other);
        let images = look.images.iter().zip(other_look.images).filter(|&(&a, b)| a != b).count() as u32;
        let fields = look.form.iter().zip(other_look.form).skip(1).map(|(&a, b)| distance(a as i16, b as i16).min(12));
        let style = if look.form[0] == other_look.form[0] { 0 } else { 10 };
        let follows = place == usize::from(last.like) + 1;
        let naming = if follows || place + 1 == index { 0 } else { 7 };
        let moves = [(item.x, other.x), (item.y, other.y)].into_iter().zip(last.distance);
        let moves =
            moves.map(|((to, from), last)| if to.wrapping_sub(from) == last { 0 } else { 1 + distance(to, from) });
        (naming + style + 8 * images + fields.sum::<u32>() + moves.sum::<u32>(), place)
    };
    replica.items().enumerate().map(bits).min().map_or(u8::MAX, |(_, place)| place as u8)
}
