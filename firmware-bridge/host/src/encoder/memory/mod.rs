//! Decides what the board's store holds: uploads what is wanted, and evicts what has gone longest unwanted.

mod plan;
mod snapshots;

use std::collections::VecDeque;

use bevy_platform::collections::HashMap;
use wirecade_link::message::{Command, Sink};
use wirecade_link::packet::{MAX_PAYLOAD, Payload};
use wirecade_link::pixels::MIN_WORKSPACE;
use wirecade_link::upload::{Progress, UploadOdds, likeness};
use wirecade_link::{Capacities, Slot};
use wirecade_scene::{Image, Item};

pub use self::plan::Outlook;
pub use self::snapshots::SnapshotRoom;
use super::pixels::Workspace;
use super::{RangeEncoder, Store};
use crate::Tune;

/// A data command and the coder's last byte, and the most that one step can add to a packet.
const DATA_OVERHEAD: usize = 3;
const LONGEST_STEP: usize = 29;

/// The board decodes this many steps in under two milliseconds.
const MOST_STEPS: u8 = 160;

/// Roughly what an upload takes on the wire for each byte of its image.
pub const IMAGE_BYTE_BITS: usize = 4;

const MOST_EVICTIONS: usize = 4;

/// What no plan has wanted for this many is unlikely to be drawn soon.
const FORGOTTEN: u64 = 600;

/// A larger workspace would predict little better, and take the host longer to search.
const LARGEST_WORKSPACE: usize = 24 * 1024;
static ZEROS: [u8; LARGEST_WORKSPACE] = [0; _];

/// A picture's workspace leaves room for tunes in steps of this, since a change of its size forgets all it has learnt.
const TUNE_ROOM: usize = 1024;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Asset {
    Image(Image),
    Tune(Tune),
    /// This many bytes for the pixel codec. They start as zeros, so none is sent.
    Workspace(usize),
}

impl Asset {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Image(image) => image.bytes(),
            Self::Tune(tune) => tune.bytes(),
            Self::Workspace(size) => &ZEROS[..*size],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A frame waits for it.
    Drawn,
    Ahead,
}

struct Held {
    slot: Slot,
    /// How far it has come, or `None` once it is whole.
    progress: Option<Progress>,
    /// The last plans that wanted it, and that drew it.
    wanted: u64,
    drawn: u64,
    on_screen: bool,
}

impl Held {
    fn is_in_use(&self, plan: u64) -> bool {
        self.drawn != 0 && plan < self.drawn + FORGOTTEN
    }
}

pub struct Upload {
    pub payload: Payload,
    /// It takes an image from under the scene on the LCD.
    pub spoils_screen: bool,
}

pub struct Memory {
    pub store: Store,
    capacities: Capacities,
    held: HashMap<Asset, Held>,
    plan: u64,
    /// What the plan wants and the board does not yet hold whole, most urgent first.
    lacking: VecDeque<(Asset, Urgency)>,
    /// The workspace that was last allotted, and its size.
    workspace: Option<(Workspace, usize)>,
    /// It was last asked for by a scene, whose images it lies beside.
    shares_workspace: bool,
    tune_room: usize,
    is_short: bool,
    /// What lies ahead is being fetched, for as long as any of it fits.
    is_filling: bool,
    /// What the plan leaves free.
    snapshots: SnapshotRoom,
    /// Nothing more can make way for them, until the plan or the screen changes.
    is_stuck: bool,
}

impl Memory {
    pub fn new(capacities: Capacities) -> Self {
        let (held, lacking) = (HashMap::new(), VecDeque::new());
        Self {
            store: Store::NEW,
            capacities,
            held,
            plan: 0,
            lacking,
            workspace: None,
            shares_workspace: false,
            tune_room: TUNE_ROOM,
            is_short: false,
            is_filling: true,
            snapshots: SnapshotRoom::default(),
            is_stuck: false,
        }
    }

    pub fn reset(&mut self, contents: bool) {
        self.store.reset(contents);
        self.lacking.clear();
        self.is_filling = true;
        if contents {
            self.held.clear();
        }
    }

    /// The slot of something that the board holds whole.
    pub fn slot(&self, asset: &Asset) -> Option<Slot> {
        self.held.get(asset).filter(|held| held.progress.is_none()).map(|held| held.slot)
    }

    pub fn lacks(&self, urgency: Urgency) -> bool {
        self.lacking.front().is_some_and(|lack| lack.1 <= urgency)
    }

    /// The slot of the pixel codec's workspace and the host's copy of it, if the board holds one.
    pub fn workspace(&mut self) -> Option<(Slot, &mut Workspace)> {
        let slot = self.slot(&Asset::Workspace(self.workspace.as_ref()?.1))?;
        Some((slot, &mut self.workspace.as_mut()?.0))
    }

    /// The next plan that has a workspace starts it afresh.
    pub fn spoil_workspace(&mut self) {
        let asset = self.workspace.take().map(|(_, size)| Asset::Workspace(size));
        asset
            .and_then(|asset| self.held.get_mut(&asset))
            .into_iter()
            .for_each(|held| held.progress = Some(Progress::default()));
    }

    /// The workspace for a frame that needs no images: all the memory that the tunes have ever left.
    pub fn whole_workspace(&mut self, sounding: [Option<&Tune>; 2]) -> Asset {
        let tunes: usize = sounding.into_iter().flatten().map(|tune| tune.bytes().len()).sum();
        self.shares_workspace = false;
        self.tune_room = self.tune_room.max(tunes.next_multiple_of(TUNE_ROOM));
        let size = (self.capacities.memory as usize).saturating_sub(self.tune_room);
        Asset::Workspace(size.clamp(MIN_WORKSPACE, LARGEST_WORKSPACE))
    }

    /// The workspace for the part of a scene that goes as pixels, which leaves most of the memory to the rest.
    pub fn workspace_beside(&mut self) -> Asset {
        self.shares_workspace = true;
        Asset::Workspace(self.share_of_workspace())
    }

    fn share_of_workspace(&self) -> usize {
        (self.capacities.memory as usize / 3).clamp(MIN_WORKSPACE, LARGEST_WORKSPACE)
    }

    /// Roughly the bits that it would take to send again what that workspace puts out.
    pub fn price_of_workspace(&self) -> usize {
        let spare = self.free().saturating_sub(self.store.snapshot_bytes());
        let put_out = self.share_of_workspace().saturating_sub(spare);
        if self.recent_workspace().is_some() { 0 } else { IMAGE_BYTE_BITS * put_out }
    }

    /// The board now holds these items.
    pub fn mark_shown(&mut self, items: &[Item<Slot>]) {
        self.is_stuck = false;
        let mut is_used = [false; 256];
        items.iter().flat_map(|item| item.shape.images()).for_each(|slot| is_used[usize::from(slot.get())] = true);
        self.held.values_mut().for_each(|held| held.on_screen = is_used[usize::from(held.slot.get())]);
    }

    /// The next packet, of about `length` bytes, of what is lacking with at least this urgency.
    pub fn upload(&mut self, urgency: Urgency, length: usize) -> Option<Upload> {
        let first = self.lacking.front().filter(|lack| lack.1 <= urgency)?.0.clone();
        let mut upload = Upload { payload: Payload::new(), spoils_screen: false };
        if !self.held.contains_key(&first) && !self.make_room(first.bytes().len(), &mut upload) {
            return Some(upload);
        }
        if let Asset::Workspace(size) = first {
            return self.allot_workspace(size, &mut upload.payload).map(|()| upload);
        }

        let (mut coder, odds, mut steps) = (RangeEncoder::default(), &mut self.store.upload_odds(), 0);
        let room = length.min(MAX_PAYLOAD - LONGEST_STEP).saturating_sub(upload.payload.len() + DATA_OVERHEAD);
        let mut is_open = self.store.code_switch(&mut coder, odds, self.held.get(&first).map(|held| held.slot));
        while (steps == 0 || steps < MOST_STEPS && coder.written() < room)
            && let Some((asset, urgency)) = self.lacking.front().filter(|lack| lack.1 <= urgency).cloned()
            && !matches!(asset, Asset::Workspace(_))
        {
            if is_open {
                let held = self.held.get_mut(&asset)?;
                held.progress = self.store.code_step(&mut coder, odds, asset.bytes());
                is_open = held.progress.is_some();
                if !is_open {
                    debug_assert!(self.store.bytes(held.slot) == asset.bytes());
                    self.lacking.pop_front();
                }
            } else if self.open(&mut coder, odds, asset, urgency).is_some() {
                is_open = true;
            } else {
                break;
            }
            steps += 1;
        }
        self.store.keep_upload_odds(odds);
        Command::Data { steps }.write(&mut upload.payload);
        upload.payload.put(coder.finish());
        Some(upload)
    }

    fn allot_workspace(&mut self, size: usize, payload: &mut Payload) -> Option<()> {
        let (asset, _) = self.lacking.pop_front()?;
        let slot = self.held.get(&asset).map(|held| held.slot).or_else(|| self.free_slot(size))?;
        // The host keeps a copy of only one.
        self.spoil_workspace();
        self.allot(slot, size, payload);
        self.held.insert(asset, Held { slot, progress: None, wanted: self.plan, drawn: 0, on_screen: false });
        self.workspace = Workspace::new(size).map(|workspace| (workspace, size));
        Some(())
    }

    /// Starts on `asset`, or goes back to it. Returns `None` if it has no room without an eviction.
    fn open(&mut self, coder: &mut RangeEncoder, odds: &mut UploadOdds, asset: Asset, urgency: Urgency) -> Option<()> {
        let size = asset.bytes().len();
        if !self.held.contains_key(&asset) {
            let (slot, drawn) = (self.free_slot(size)?, if urgency == Urgency::Drawn { self.plan } else { 0 });
            let progress = Some(Progress::default());
            self.held.insert(asset.clone(), Held { slot, progress, wanted: self.plan, drawn, on_screen: false });
        }
        let Held { slot, progress, .. } = self.held[&asset];
        let images =
            self.held.iter().filter(|(other, held)| matches!(other, Asset::Image(_)) && held.progress.is_none());
        let like = matches!(asset, Asset::Image(_)).then(|| {
            let likest = images.map(|(other, held)| (likeness(asset.bytes(), other.bytes()), held.slot)).max();
            likest.map_or(slot, |(_, other)| other)
        });
        self.store.code_opening(coder, odds, [Some(slot), like], size as u16, progress?);
        self.store.fit_snapshots(self.capacities.memory as usize);
        Some(())
    }

    fn free_slot(&self, size: usize) -> Option<Slot> {
        let mut slots = (1..=self.capacities.slots).filter_map(Slot::new);
        let fits = self.store.used() + size <= self.capacities.memory as usize;
        slots.find(|&slot| self.store.bytes(slot).is_empty()).filter(|_| fits)
    }

    /// Returns whether there is now a free slot for `size` bytes. There may be more evictions than go in one packet.
    fn make_room(&mut self, size: usize, upload: &mut Upload) -> bool {
        for _ in 0..MOST_EVICTIONS {
            if self.free_slot(size).is_some() {
                break;
            }
            // The plan fits, so while there is no room there is something that it does not want.
            let plan = self.plan;
            let Some(victim) = self.evict(|held| held.wanted != plan, &mut upload.payload) else { break };
            upload.spoils_screen |= victim.on_screen;
        }
        self.free_slot(size).is_some()
    }

    /// Frees the slot that will be missed least, of those that `may_go`.
    fn evict(&mut self, may_go: impl Fn(&Held) -> bool, payload: &mut Payload) -> Option<Held> {
        let candidates = self.held.iter().filter(|(_, held)| may_go(held));
        let (victim, _) = candidates.min_by_key(|(_, held)| (held.on_screen, held.wanted, held.slot))?;
        let victim = self.held.remove(&victim.clone())?;
        self.allot(victim.slot, 0, payload);
        Some(victim)
    }

    fn allot(&mut self, slot: Slot, length: usize, payload: &mut Payload) {
        self.store.allot(slot, length as u16);
        self.store.fit_snapshots(self.capacities.memory as usize);
        Command::Allot { slot, length: length as u16 }.write(payload);
    }
}
