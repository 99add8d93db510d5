//! Codes a swap, in which items go to the shelf and come back from it.

use bevy_platform::collections::{HashMap, HashSet};
use wirecade_link::packet::Payload;
use wirecade_link::replica::{Edit, FrameStart};

use super::diff::Key;
use super::edits::{Row, Step};
use super::estimate::likest;
use super::writer::{Overflow, Writer};
use crate::encoder::{Replica, Store};

/// Where each of the scene's items is in the order of drawing.
pub type Depths = HashMap<Key, usize>;

impl<F: FnMut(Payload, &Replica, &Store, bool)> Writer<'_, F> {
    /// Only a pass's last swap meets the shelved items.
    pub fn swap(&mut self, steps: &[Step], is_last: bool, depths: &Depths) -> Result<(), Overflow> {
        self.replica.code_start(&mut self.packet.coder, &FrameStart::default(), self.store);
        if is_last {
            self.shelf.mark_peak();
        }
        let newcomers = steps.iter().filter_map(Step::newcomer).map(|row| row.key).collect();
        for step in steps {
            if !is_last {
                self.replica.pass_shelved(self.store);
            }
            if let Some(row) = step.newcomer() {
                self.shelf.swap_in(row.key);
            }
            if self.search_shelf(step.newcomer(), &newcomers, depths)? {
                continue;
            }
            let edit = match step {
                Step::Keep(_) => Edit::Rest,
                Step::Insert(Row { item, .. }) => {
                    Edit::Insert { item, snapshot: None, like: likest(self.replica, item) }
                }
                Step::Remove(row) if depths.contains_key(&row.key) => {
                    self.swap_out(row)?;
                    continue;
                }
                Step::Remove(_) => Edit::Remove,
            };
            self.code(edit)?;
        }
        if is_last {
            self.search_shelf(None, &newcomers, depths)?;
        }
        self.code(Edit::Show).map(drop)
    }

    /// Goes through the shelved items that come next, as far as `wanted` or its place. Returns whether it was there.
    fn search_shelf(
        &mut self,
        wanted: Option<&Row>,
        newcomers: &HashSet<Key>,
        depths: &Depths,
    ) -> Result<bool, Overflow> {
        while let Some(item) = self.replica.next_shelved(self.store) {
            let place = self.replica.shelf_passed();
            let key = self.shelf.keys[place];
            let edit = match wanted {
                Some(row) if (row.key, row.item) == (key, item) => Edit::Unshelve,
                Some(row) if depths.get(&row.key) < depths.get(&key) => break,
                // A newcomer here has changed, or is out of its order, and is sent afresh.
                _ if newcomers.contains(&key) || !depths.contains_key(&key) || self.shelf.sheds(key) => Edit::Remove,
                _ => Edit::Rest,
            };
            self.code(edit)?;
            if edit != Edit::Rest {
                self.shelf.keys.remove(place);
            }
            if edit == Edit::Unshelve {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn swap_out(&mut self, row: &Row) -> Result<(), Overflow> {
        let spare = self.spare();
        if !self.shelf.swap_out(row, spare) {
            return self.code(Edit::Remove).map(drop);
        }
        self.shelf.keys.insert(self.replica.shelf_passed(), row.key);
        self.code(Edit::Shelve)?;
        self.shelf.measure(row.key, spare - self.spare());
        Ok(())
    }
}
