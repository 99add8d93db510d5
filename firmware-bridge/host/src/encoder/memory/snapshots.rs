//! Keeps some of the board's memory free, for its snapshots of items.

use wirecade_link::packet::Payload;

use super::{FORGOTTEN, MOST_EVICTIONS, Memory};

/// In bytes.
#[derive(Clone, Copy, Default)]
pub struct SnapshotRoom {
    /// For items that are swapped in and out. It goes before the images that lie ahead.
    pub swapped: usize,
    /// For all of them. It goes only before what has long been unwanted.
    pub all: usize,
}

impl Memory {
    /// The bytes that the slots leave for snapshots.
    pub fn free(&self) -> usize {
        self.capacities.memory as usize - self.store.used()
    }

    /// A packet that frees what is in the way of the plan's snapshots, if anything is.
    pub fn make_way_for_snapshots(&mut self) -> Option<Payload> {
        let mut payload = Payload::new();
        for _ in 0..MOST_EVICTIONS {
            let unwanted_for = match self.free() {
                _ if self.is_stuck => break,
                free if free < self.snapshots.swapped => 1,
                free if free < self.snapshots.all => FORGOTTEN,
                _ => break,
            };
            let plan = self.plan;
            self.is_stuck =
                self.evict(|held| !held.on_screen && held.wanted + unwanted_for <= plan, &mut payload).is_none();
        }
        (!payload.is_empty()).then_some(payload)
    }
}
