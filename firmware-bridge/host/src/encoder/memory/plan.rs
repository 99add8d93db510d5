//! Shares the board's memory out among what is drawn, what sounds and what lies ahead.

use std::cmp::Reverse;

use bevy_platform::collections::HashSet;
use wirecade_scene::Image;

use super::{Asset, Memory, SnapshotRoom, Urgency};
use crate::Tune;

/// Fetching ahead starts again once one part in this many of the memory is unwanted.
const SPACIOUS: usize = 8;

/// A scene keeps its workspace for this many plans after it last had pixels to send.
const WORKSPACE_KEPT: u64 = 240;

/// What a plan has left to give out.
struct Room {
    slots: usize,
    bytes: usize,
    /// Those that it has taken in and the board has no slot for yet.
    newcomers: HashSet<Asset>,
}

/// Images that no frame waits for, in the order in which they are given room.
#[derive(Default)]
pub struct Outlook {
    /// On the screen. They are kept, but not fetched.
    pub shown: Vec<Image>,
    /// Likely to be drawn within a few frames.
    pub near: Vec<Image>,
    pub ahead: Vec<Image>,
    pub snapshots: SnapshotRoom,
}

impl Memory {
    pub(super) fn recent_workspace(&self) -> Option<Asset> {
        let asset = Asset::Workspace(self.workspace.as_ref()?.1);
        (self.plan - self.held.get(&asset)?.drawn < WORKSPACE_KEPT).then_some(asset)
    }

    /// Plans for what must be `drawn` next, then the tunes that sound, then as much of the outlook and of the tunes `ahead`
    /// as there is room for. Returns whether the first fits. If not, the plan is for the rest alone.
    pub fn plan(
        &mut self,
        drawn: impl IntoIterator<Item = Asset>,
        outlook: Outlook,
        sounding: [Option<&Tune>; 2],
        ahead: &[Tune],
    ) -> bool {
        let room = &mut self.begin_plan();
        let mut drawn = drawn.into_iter().peekable();
        let is_for_a_frame = drawn.peek().is_some();
        let fits = drawn.all(|asset| self.admit(asset, Urgency::Drawn, room));
        if !fits {
            *room = self.begin_plan();
        }
        for tune in sounding.into_iter().flatten() {
            self.admit(Asset::Tune(tune.clone()), Urgency::Ahead, room);
        }
        if let Some(workspace) = self.recent_workspace().filter(|_| self.shares_workspace) {
            self.admit(workspace, Urgency::Ahead, room);
        }
        for asset in outlook.shown.into_iter().map(Asset::Image) {
            if self.slot(&asset).is_some() {
                self.admit(asset, Urgency::Ahead, room);
            }
        }
        self.admit_ahead(outlook.near.into_iter().map(Asset::Image), room, |_| true);
        // A byte of an image takes more to send again than a byte of the shelf, so those in use go before it.
        let is_in_use = |asset: &Asset| self.held.get(asset).is_some_and(|held| held.is_in_use(self.plan));
        let (in_use, images): (Vec<_>, Vec<_>) = outlook.ahead.into_iter().map(Asset::Image).partition(is_in_use);
        self.admit_ahead(in_use.into_iter(), room, |_| false);
        self.snapshots = SnapshotRoom { swapped: outlook.snapshots.swapped.min(room.bytes), ..outlook.snapshots };
        room.bytes -= self.snapshots.swapped;
        // A full store makes room for each thing that a frame lacks. To fetch what it dropped would drop something else.
        let (is_filling, spacious) = (self.is_filling, self.capacities.memory as usize / SPACIOUS);
        let assets = ahead.iter().cloned().map(Asset::Tune).chain(images);
        let fetches = self.admit_ahead(assets, room, |room| is_filling || room.bytes >= spacious);
        // A frame's old images are only in the way until it has gone.
        self.is_filling = fetches || is_filling && is_for_a_frame;
        fits
    }

    fn begin_plan(&mut self) -> Room {
        (self.plan, self.is_short, self.is_stuck) = (self.plan + 1, false, false);
        self.lacking.clear();
        Room { slots: self.capacities.slots.into(), bytes: self.capacities.memory as usize, newcomers: HashSet::new() }
    }

    /// What is there already goes first, the last drawn foremost, so that more than fits does not chase itself in and
    /// out. The rest follows if `may_fetch` in the room that is left. Returns whether any of it is to be fetched.
    fn admit_ahead(
        &mut self,
        assets: impl Iterator<Item = Asset>,
        room: &mut Room,
        may_fetch: impl Fn(&Room) -> bool,
    ) -> bool {
        let mut assets: Vec<_> = assets.map(|asset| (self.held.get(&asset).map(|held| held.drawn), asset)).collect();
        assets.sort_by_key(|&(drawn, _)| Reverse(drawn));
        let (absent, lacking) = (assets.partition_point(|(drawn, _)| drawn.is_some()), self.lacking.len());
        let absent = assets.split_off(absent);
        let is_kept = assets.into_iter().fold(true, |all, (_, asset)| self.admit(asset, Urgency::Ahead, room) && all);
        let fetches = is_kept && may_fetch(room);
        self.is_short |= !is_kept;
        for (_, asset) in absent {
            self.is_short |= !(fetches && self.admit(asset, Urgency::Ahead, room));
        }
        self.lacking.len() > lacking
    }

    /// Other things lie ahead now, which are worth fetching into any room that there is.
    pub fn look_further(&mut self) {
        self.is_filling = true;
    }

    /// Whether the plan had no room for something that lies ahead.
    pub fn is_short(&self) -> bool {
        self.is_short
    }

    /// Returns whether the plan has room for `asset`.
    fn admit(&mut self, asset: Asset, urgency: Urgency, room: &mut Room) -> bool {
        let (held, size) = (self.held.get_mut(&asset), asset.bytes().len());
        if held.as_ref().map_or_else(|| room.newcomers.contains(&asset), |held| held.wanted == self.plan) {
            return true;
        }
        // A slot's length has 16 bits, however much memory there is.
        let bytes = room.bytes.checked_sub(size).filter(|_| size <= u16::MAX.into());
        let Some(left) = room.slots.checked_sub(1).zip(bytes) else { return false };
        (room.slots, room.bytes) = left;
        if let Some(held) = held {
            held.wanted = self.plan;
            if urgency == Urgency::Drawn {
                held.drawn = self.plan;
            }
            if held.progress.is_none() {
                return true;
            }
        } else {
            room.newcomers.insert(asset.clone());
        }
        self.lacking.push_back((asset, urgency));
        true
    }
}
