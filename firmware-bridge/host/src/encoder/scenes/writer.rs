//! Codes the steps of a walk as edits, each in its cheapest form, and cuts them into packets.

use wirecade_link::packet::Payload;
use wirecade_link::replica::{Edit, FrameStart, MAX_EDITS, Snapshot};

use super::album::{Album, looks_alike};
use super::edits::{Row, Step};
use super::estimate::{BIT, likest, trial};
use super::shelf::Shelf;
use crate::encoder::{RangeEncoder, Replica, Store};

/// A packet is closed once it is this long, which leaves room for any but a freak edit.
const FULL: usize = 60;

/// A place on the shelf saves more than one in the album, so beside a shelf the album grows only this large.
const ALBUM_BESIDE_SHELF: usize = 24;

/// At most this many snapshots are tried for one item.
const MOST_TRIALS: usize = 4;

/// What a recall saves later, when it brings the place too and when it does not: it links two snapshots, and leaves the
/// odds of other changes as they were.
const CREDITS: [u32; 2] = [5 * BIT, 2 * BIT];

/// A change that costs more than this is worth a snapshot.
const COSTLY: u32 = 12 * BIT;

/// An edit was too long for its packet, after which both ends must be reset.
pub struct Overflow;

pub struct Writer<'a, F> {
    pub replica: &'a mut Replica,
    pub store: &'a mut Store,
    pub album: &'a mut Album,
    pub shelf: &'a mut Shelf,
    /// The bytes that the board has for snapshots.
    pub room: usize,
    /// Takes each packet, with the state that it leaves and whether it is the last.
    pub send: F,
    pub packet: OpenPacket,
}

#[derive(Default)]
pub struct OpenPacket {
    /// The commands that go before the edits.
    pub commands: Payload,
    pub coder: RangeEncoder,
    edits: usize,
}

impl<F: FnMut(Payload, &Replica, &Store, bool)> Writer<'_, F> {
    /// The walk that is painted.
    pub fn walk(&mut self, start: &FrameStart, steps: &[Step], is_partial: bool) -> Result<(), Overflow> {
        self.replica.code_start(&mut self.packet.coder, start, self.store);
        // Old items that are left at the end go without a word, unless one after them is saved.
        let mut removals = 0;
        for &step in steps {
            match step {
                Step::Remove(row) => match self.album.lose(row.key, row.item, self.album_may_grow()) {
                    Some(snapshot) => {
                        self.remove(&mut removals)?;
                        self.code(Edit::Save { snapshot, stays: false })?;
                    }
                    None => removals += 1,
                },
                Step::Keep(row) => {
                    self.remove(&mut removals)?;
                    self.keep(row, is_partial)?;
                }
                Step::Insert(row) => {
                    self.remove(&mut removals)?;
                    let like = likest(self.replica, &row.item);
                    self.code_cheapest(row, true, |snapshot| Edit::Insert { item: &row.item, snapshot, like })?;
                }
            }
        }
        self.code(Edit::Show).map(drop)
    }

    fn remove(&mut self, count: &mut usize) -> Result<(), Overflow> {
        (0..std::mem::take(count)).try_for_each(|_| self.code(Edit::Remove).map(drop))
    }

    /// The bytes of that room that are free.
    pub fn spare(&self) -> usize {
        self.room.saturating_sub(self.store.snapshot_bytes())
    }

    fn album_may_grow(&self) -> bool {
        let most = if self.shelf.keys.is_empty() { u8::MAX.into() } else { ALBUM_BESIDE_SHELF };
        self.spare() >= Snapshot::BYTES && self.album.count() < most
    }

    fn keep(&mut self, row: &Row, may_rest: bool) -> Result<(), Overflow> {
        let item = &row.item;
        let Some(&old) = self.replica.next_old().filter(|&old| old != item) else {
            let rests = may_rest && (row.rests || self.replica.next_is_walked());
            return self.code(if rests { Edit::Rest } else { Edit::Keep { item, snapshot: None } }).map(drop);
        };
        if let Some(snapshot) = self.album.lose(row.key, old, self.album_may_grow()) {
            self.code(Edit::Save { snapshot, stays: true })?;
        }
        self.code_cheapest(row, !looks_alike(&old, item), |snapshot| Edit::Keep { item, snapshot })
    }

    fn code_cheapest<'r>(
        &mut self,
        row: &'r Row,
        has_new_look: bool,
        edit: impl Fn(Option<u8>) -> Edit<'r>,
    ) -> Result<(), Overflow> {
        let candidates = self.album.candidates(&row.item, !has_new_look);
        let cost = |snapshot| trial(self.replica, self.store, edit(snapshot));
        let recalls = candidates
            .into_iter()
            .take(MOST_TRIALS)
            .map(|(number, is_exact)| (cost(Some(number)).saturating_sub(CREDITS[usize::from(!is_exact)]), number));
        let snapshot = recalls.min().filter(|&(least, _)| least < cost(None)).map(|(_, number)| number);
        if let Some(number) = snapshot {
            self.album.mark_recalled(number);
        }
        if self.code(edit(snapshot))? > COSTLY {
            self.album.mark_costly(row, has_new_look);
        }
        Ok(())
    }

    /// Returns its cost, of which a bit is [`BIT`].
    pub fn code(&mut self, edit: Edit) -> Result<u32, Overflow> {
        let OpenPacket { commands, coder, edits } = &mut self.packet;
        if *edits + 1 == MAX_EDITS || commands.len() + coder.written() >= FULL && edit != Edit::Show {
            self.replica.code_edit(coder, Some(Edit::Pause), self.store);
            self.close_packet(false)?;
        }
        let before = self.packet.coder.spent();
        self.replica.code_edit(&mut self.packet.coder, Some(edit), self.store);
        self.packet.edits += 1;
        Ok(self.packet.coder.spent() - before)
    }

    pub fn close_packet(&mut self, is_last: bool) -> Result<(), Overflow> {
        let OpenPacket { commands: mut payload, mut coder, .. } = std::mem::take(&mut self.packet);
        payload.extend_from_slice(coder.finish()).map_err(|_| Overflow)?;
        (self.send)(payload, self.replica, self.store, is_last);
        Ok(())
    }
}
