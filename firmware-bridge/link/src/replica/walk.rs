//! A walk through the old items that builds the new: the start of a frame, and each kind of edit.

use wirecade_scene::{Item, LAYERS, work};

use super::look::{Habit, looks_differ};
use super::motion::{Axis, Move};
use super::snapshot::Occasion;
use super::{Edit, Edited, FrameStart, Memory, Phase, Replica, Snapshots};
use crate::Slot;
use crate::coder::Coder;
use crate::pass::Pass;

impl<const ITEMS: usize, const SLOTS: usize> Replica<ITEMS, SLOTS> {
    /// Starts a walk. Only the one that is painted first in a frame codes `wanted`.
    pub fn code_start(&mut self, coder: &mut impl Coder, wanted: &FrameStart, store: &mut impl Snapshots) {
        if self.phase == Phase::Shown {
            self.pass = Pass { partial: self.pass.partial, ..Pass::PLAIN };
        }
        if core::mem::take(&mut self.pass.forgets) {
            store.forget_snapshots();
        }
        if self.pass.swaps == 0 && !self.pass.continues {
            self.code_frame_start(coder, wanted);
            self.memory.iter_mut().take(self.end.into()).for_each(Memory::start_frame);
            self.model.shelf.start_frame(self.model.pan);
        }
        let model = &mut self.model;
        (model.last_edit, model.last_woken, model.last_moves) = (0, false, [Move::NONE; 2]);
        (model.last_rested, model.album.last_recalled) = (false, false);
        model.shelf.start_walk();
        (self.write, self.read, self.phase) = (0, 0, Phase::Walking);
    }

    #[inline(never)]
    fn code_frame_start(&mut self, coder: &mut impl Coder, &FrameStart { background, ref scroll, pan }: &FrameStart) {
        let model = &mut self.model;
        if coder.bit(&mut model.background_changed, background != self.background) {
            self.background = model.look.colours.code(coder, background);
        }
        for ((axes, moved), wanted) in model.layers.iter_mut().zip(&mut model.scroll).zip(scroll) {
            *moved = [0; 2];
            if *axes != [Axis::STILL; 2] || coder.bit(&mut model.woken[0], *wanted != [0; 2]) {
                for axis in 0..2 {
                    moved[axis] = axes[axis].code(coder, &mut model.motion, &mut { Move::NONE }, wanted[axis]);
                }
            }
        }
        model.pan = model.pan_odds.code(coder, &mut model.motion.size[0], &model.scroll, pan);
        if model.pan != 0 {
            self.panned = self.panned.wrapping_add(model.pan);
            self.history.add(model.pan as u32);
            self.items.iter_mut().for_each(|item| item.x = item.x.wrapping_sub(model.pan));
        }
    }

    /// Codes one edit. `wanted` is `None` when decoding.
    pub fn code_edit(&mut self, coder: &mut impl Coder, wanted: Option<Edit>, store: &mut impl Snapshots) -> Edited {
        const UNUSUAL: [Edited; 4] = [Edited::Inserted, Edited::Removed, Edited::Paused, Edited::Shown];
        let (kind, item, snapshot, like) = match wanted {
            Some(Edit::Keep { item, snapshot }) => (Edited::Kept, Some(item), snapshot, 0),
            Some(Edit::Insert { item, snapshot, like }) => (Edited::Inserted, Some(item), snapshot, like),
            Some(Edit::Rest) => (Edited::Kept, None, None, 0),
            Some(Edit::Save { snapshot, .. }) => (Edited::Removed, None, Some(snapshot), 0),
            Some(Edit::Shelve) => (Edited::Removed, None, Some(0), 0),
            Some(Edit::Remove) => (Edited::Removed, None, None, 0),
            Some(Edit::Pause) => (Edited::Paused, None, None, 0),
            Some(Edit::Show | Edit::Unshelve) | None => (Edited::Shown, None, None, 0),
        };
        let swaps = usize::from(self.pass.swaps).min(2);
        if swaps != 1 {
            self.pass_shelved(store);
        }
        let is_shelved = swaps == 1 && self.model.shelf.comes_next(store).is_some();
        let (model, left, swap) = (&mut self.model, self.read < self.end, swaps.min(1));
        let after = usize::from(core::mem::take(&mut model.shelf.last)) % 3;
        let returns = is_shelved && coder.bit(&mut model.shelf.returns[after], wanted == Some(Edit::Unshelve));

        let usual = if left || is_shelved { Edited::Kept } else { Edited::Shown };
        let last = usize::from(model.last_edit) % 3;
        let odds =
            if is_shelved { &mut model.shelf.unusual } else { &mut model.unusual[swaps][usize::from(left)][last] };
        let kind = if returns {
            Edited::Inserted
        } else if coder.bit(odds, kind != usual) {
            UNUSUAL[usize::from(coder.tree(&mut model.edit[swap][last], (kind as u8).wrapping_sub(1))) % 4]
        } else {
            usual
        };
        match kind {
            Edited::Kept if is_shelved => {
                model.shelf.last = 1;
                model.shelf.pass(store, self.write, 1);
            }
            Edited::Kept => self.keep(coder, item, snapshot, store),
            Edited::Inserted => {
                let (mut new, mut memory) = (Item::EMPTY, Memory::NEW);
                if returns {
                    model.shelf.last = 2;
                    model.shelf.take(store, &mut new, &mut memory);
                } else {
                    self.code_new(coder, (&mut new, &mut memory), item, (snapshot, like), store);
                }
                self.insert(&new, &memory);
            }
            Edited::Removed if is_shelved => model.shelf.drop_next(store),
            Edited::Removed if left => {
                let next = usize::from(self.read);
                match (coder.bit(&mut model.saves[swap], snapshot.is_some()), swap) {
                    (false, _) => {}
                    (true, 0) => {
                        model.album.save(coder, store, snapshot.unwrap_or(0), (&self.items[next], &self.memory[next]));
                        if coder.bit(&mut model.stays, matches!(wanted, Some(Edit::Save { stays: true, .. }))) {
                            return Edited::Saved;
                        }
                    }
                    (true, _) => model.shelf.put(store, &self.items[next], &self.memory[next], self.write),
                }
                (self.read, self.model.shelf.items_passed) = (self.read + 1, self.model.shelf.items_passed + 1);
            }
            Edited::Removed => {}
            Edited::Paused | Edited::Saved => return kind,
            Edited::Shown => {
                model.shelf.items_passed = u8::MAX;
                self.pass_shelved(store);
                self.phase = if self.pass.swaps == 0 { Phase::Shown } else { Phase::Announced };
                (self.read, self.end, self.pass.swaps) = (self.write, self.write, self.pass.swaps.saturating_sub(1));
            }
        }
        self.model.last_edit = kind as u8;
        kind
    }

    fn keep(
        &mut self,
        coder: &mut impl Coder,
        wanted: Option<&Item<Slot>>,
        snapshot: Option<u8>,
        store: &mut impl Snapshots,
    ) {
        work!(Edit);
        let (from, to) = (usize::from(self.read), usize::from(self.write));
        (self.read, self.write) = (self.read + 1, self.write + 1);
        self.model.shelf.items_passed += 1;
        if from != to {
            (self.items[to], self.memory[to], self.was[to]) = (self.items[from], self.memory[from], self.was[from]);
        }
        let (item, memory, model) = (&mut self.items[to], &mut self.memory[to], &mut self.model);
        if self.pass.swaps != 0 {
            return;
        }
        let is_still = memory.axes == [Axis::STILL; 2];
        if self.pass.partial {
            let is_out = memory.habit.is_walked() || self.pass.clip.is_some_and(|clip| !clip.touches(item, store));
            let odds = &mut model.rests[if is_out { 2 } else { model.last_rested.into() }][usize::from(is_still)];
            let rests = coder.bit(odds, wanted.is_none());
            model.last_rested = rests && !is_out;
            if rests {
                return;
            }
        }
        memory.habit.set_walked(true);
        let [right, down] = model.scroll[usize::from(item.layer) % LAYERS];
        (item.x, item.y) = (item.x.wrapping_add(model.pan).wrapping_sub(right), item.y.wrapping_sub(down));

        if is_still && memory.habit.is_settled() {
            let odds = &mut model.woken[usize::from(model.last_woken)];
            model.last_woken = coder.bit(odds, wanted.is_some_and(|wanted| wanted != item));
            if !model.last_woken {
                return memory.habit.pass_frame();
            }
        }
        let (habit, place) = (&mut memory.habit, (item.x, item.y));
        if !model.look.code_changed(coder, Some(*habit), snapshot.is_some() || looks_differ(item, wanted)) {
            habit.pass_frame();
        } else {
            let occasion = if habit.was_recalled() { Occasion::ChangesAgain } else { Occasion::Changes };
            let recalled = model.album.recall(coder, store, occasion, snapshot.zip(wanted), item);
            let in_place = recalled.map(|(_, in_place)| in_place);
            habit.change(match in_place {
                Some(_) => Habit::RECALLED,
                None => model.look.code_change(coder, (item, Some(*habit)), wanted, store),
            });
            if in_place == Some(true) {
                return memory.axes = [Axis::STILL; 2];
            }
            (item.x, item.y) = place;
        }
        let goal = wanted.map_or([0; 2], |wanted| [wanted.x, wanted.y]);
        for (axis, place) in [&mut item.x, &mut item.y].into_iter().enumerate() {
            let (last, distance) = (&mut model.last_moves[axis], goal[axis].wrapping_sub(*place));
            *place = place.wrapping_add(memory.axes[axis].code(coder, &mut model.motion, last, distance));
        }
    }
}
