//! The scene as both ends hold it, and the edits that take it from one frame to the next.
//!
//! The host runs the same code on its own copy as it encodes, so the two learn the same odds and make the same
//! guesses. Only a wrong guess costs more than a fraction of a bit.

mod insertion;
mod look;
mod motion;
mod pan;
mod shelf;
mod snapshot;
mod walk;

use wirecade_scene::{Bounds, Item, LAYERS, Picture, Rgb565, Scope, work};

pub use self::look::Look;
use self::look::{Habit, LookOdds};
use self::motion::{Axis, MotionOdds, Move};
use self::pan::PanOdds;
use self::shelf::ShelfModel;
pub use self::shelf::{LONGEST_SHELVED, shelved_length};
use self::snapshot::AlbumModel;
pub use self::snapshot::{Snapshot, Snapshots};
use crate::Slot;
use crate::coder::{Decoder, Magnitude, Odds};
use crate::digest::Digest;
use crate::pass::{Clip, Pass};

/// What a frame says before its edits.
#[derive(Clone, Copy, Default)]
pub struct FrameStart {
    pub background: Rgb565,
    /// How far each layer has scrolled since the last frame.
    pub scroll: [[i16; 2]; LAYERS],
    /// How far the LCD's picture moves to the left.
    pub pan: i16,
}

/// One step of a walk through the old scene's items, which builds the new scene's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit<'a> {
    /// The next old item becomes this, perhaps by way of a snapshot with the same look.
    Keep { item: &'a Item<Slot>, snapshot: Option<u8> },
    /// The next old item stays just as it is. Only a swap and a partial pass can say so, and a swap keeps no other way.
    Rest,
    /// A new item, told from a snapshot with the same look, or else from the one at index `like` of [`Replica::items`].
    Insert { item: &'a Item<Slot>, snapshot: Option<u8>, like: u8 },
    /// Outside a swap, the next old item is copied to this place in the album, or one past its last. It goes unless it `stays`.
    Save { snapshot: u8, stays: bool },
    /// In a swap, the next old item goes to the shelf.
    Shelve,
    /// In a pass's last swap, where shelved items count as old ones too, the next comes back.
    Unshelve,
    /// The next old item goes.
    Remove,
    /// The packet ends, and the frame goes on in the next.
    Pause,
    /// The frame is whole. Any old items that are left go.
    Show,
}

/// What an edit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edited {
    Kept,
    Inserted,
    Removed,
    Paused,
    Shown,
    /// The item is still to be kept.
    Saved,
}

/// A packet holds no more edits than this, so that even noise decodes in bounded time.
pub const MAX_EDITS: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// The last pass is whole.
    Shown,
    /// A walk of the pass is about to start.
    Announced,
    Walking,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
struct Memory {
    axes: [Axis; 2],
    habit: Habit,
}

impl Memory {
    const NEW: Self = Self { axes: [Axis::STILL; 2], habit: Habit::NEW };

    /// As the shelf keeps it: how long a look has been held is only worth knowing once it has changed.
    fn at_rest(&self) -> Self {
        let is_still = self.axes == [Axis::STILL; 2];
        Self { axes: self.axes, habit: self.habit.at_rest(is_still) }
    }

    /// An item that had no turn in the last frame stood still in it, which its pattern of moves must know.
    #[inline(never)]
    fn start_frame(&mut self) {
        if !self.habit.is_walked() {
            self.axes.iter_mut().filter(|axis| **axis != Axis::STILL).for_each(|axis| axis.advance(0, false));
            self.habit.pass_frame();
        }
        self.habit.set_walked(false);
    }
}

/// How an item was inserted.
#[derive(Clone)]
pub struct Insertion {
    /// The index of the item that it was told from, and how far it lay from that.
    pub like: u8,
    pub distance: [i16; 2],
    /// Whether that index was one more than the one before.
    followed: bool,
}

#[derive(Clone)]
struct Model<const SLOTS: usize> {
    background_changed: Odds,
    layers: [[Axis; 2]; LAYERS],
    /// How far each layer scrolls in this frame.
    scroll: [[i16; 2]; LAYERS],
    pan: i16,
    pan_odds: PanOdds,
    /// By how many swaps are left, whether any old items are, and the edit before.
    unusual: [[[Odds; 3]; 2]; 3],
    edit: [[[Odds; 4]; 3]; 2],
    /// By whether the item is outside the clip or has had its turn, or else whether the last rested; and if it is still.
    rests: [[Odds; 2]; 3],
    last_rested: bool,
    last_edit: u8,
    /// By whether the walk is a swap.
    saves: [Odds; 2],
    stays: Odds,
    album: AlbumModel,
    shelf: ShelfModel,
    woken: [Odds; 2],
    last_woken: bool,
    last_moves: [Move; 2],
    motion: MotionOdds,
    /// Parts of one thing are copied from the parts of another, in turn, and all by the same distance.
    last_insertion: Insertion,
    follows: [Odds; 2],
    same_distance: [[Odds; 2]; 2],
    unlike_last: Odds,
    displaced: [Odds; 2],
    displacement_sign: [Odds; 2],
    displacement: Magnitude,
    look: LookOdds<SLOTS>,
}

impl<const SLOTS: usize> Model<SLOTS> {
    const NEW: Self = Self {
        background_changed: Odds::EVEN,
        layers: [[Axis::STILL; _]; _],
        scroll: [[0; _]; _],
        pan: 0,
        pan_odds: PanOdds::NEW,
        unusual: [[[Odds::EVEN; _]; _]; _],
        edit: [[[Odds::EVEN; _]; _]; _],
        rests: [[Odds::EVEN; _]; _],
        last_rested: false,
        last_edit: 0,
        saves: [Odds::EVEN; _],
        stays: Odds::EVEN,
        album: AlbumModel::NEW,
        shelf: ShelfModel::NEW,
        woken: [Odds::EVEN; _],
        last_woken: false,
        last_moves: [Move::NONE; _],
        motion: MotionOdds::NEW,
        last_insertion: Insertion { like: 0, distance: [0; 2], followed: false },
        follows: [Odds::EVEN; _],
        same_distance: [[Odds::EVEN; _]; _],
        unlike_last: Odds::EVEN,
        displaced: [Odds::EVEN; _],
        displacement_sign: [Odds::EVEN; _],
        displacement: [Odds::EVEN; _],
        look: LookOdds::NEW,
    };
}

/// During a frame, the new items are `..write` and the old ones still to come are `read..end`. Between frames all
/// three are the count.
#[derive(Clone)]
pub struct Replica<const ITEMS: usize, const SLOTS: usize> {
    background: Rgb565,
    items: [Item<Slot>; ITEMS],
    memory: [Memory; ITEMS],
    /// Each item's index in the scene that was last painted.
    was: [u8; ITEMS],
    write: u8,
    read: u8,
    end: u8,
    phase: Phase,
    pass: Pass,
    /// The sum of the pans that have not been painted.
    panned: i16,
    /// Of every pan, and every pass that was announced.
    history: Digest,
    model: Model<SLOTS>,
}

impl<const ITEMS: usize, const SLOTS: usize> Replica<ITEMS, SLOTS> {
    pub const NEW: Self = Self {
        background: Rgb565::BLACK,
        items: [Item::EMPTY; _],
        memory: [Memory::NEW; _],
        was: [0; _],
        write: 0,
        read: 0,
        end: 0,
        phase: Phase::Shown,
        pass: Pass::PLAIN,
        panned: 0,
        history: Digest::NEW,
        model: Model::NEW,
    };

    pub fn reset(&mut self) {
        (self.background, self.write, self.read, self.end) = (Rgb565::BLACK, 0, 0, 0);
        (self.phase, self.pass, self.panned, self.history) = (Phase::Shown, Pass::PLAIN, 0, Digest::NEW);
        self.model = Model::NEW;
    }

    /// The scene, between frames.
    pub fn picture(&self) -> Picture<'_, Slot> {
        Picture { background: self.background, items: self.items.get(..self.write.into()).unwrap_or_default() }
    }

    /// The new items so far, then the old ones still to come.
    pub fn items(&self) -> impl Iterator<Item = &Item<Slot>> {
        self.picture().items.iter().chain(self.items.get(self.read.into()..self.end.into()).unwrap_or_default())
    }

    /// The old item that the next edit is about.
    pub fn next_old(&self) -> Option<&Item<Slot>> {
        self.items.get(self.read.into()..self.end.into())?.first()
    }

    /// Whether that item has had its turn in this frame.
    pub fn next_is_walked(&self) -> bool {
        self.memory.get(usize::from(self.read)).is_some_and(|memory| memory.habit.is_walked())
    }

    pub(crate) fn was(&self) -> &[u8] {
        &self.was
    }

    pub(crate) fn mark_painted(&mut self) {
        (0..).zip(&mut self.was).for_each(|(index, was)| *was = index);
    }

    /// The next edits are this pass's.
    pub fn announce(&mut self, pass: Pass) {
        (self.pass, self.phase) = (pass, Phase::Announced);
        pass.add_to(&mut self.history);
    }

    pub(crate) fn pass(&self) -> &Pass {
        &self.pass
    }

    /// Whether the items that were last painted are all that the LCD shows.
    pub(crate) fn is_whole(&self) -> bool {
        self.phase == Phase::Shown && !self.pass.partial
    }

    /// How far the LCD has yet to pan, and then what may be painted.
    pub(crate) fn take_scope(&mut self) -> (i16, Scope) {
        let (panned, Pass { clip, continues, partial, .. }) = (core::mem::take(&mut self.panned), self.pass);
        let pan = if continues && clip.is_some() { self.model.pan } else { panned };
        (panned, Scope { clip: clip.map_or(Bounds::SCREEN, Clip::bounds), pan, partial })
    }

    pub fn last_insertion(&self) -> &Insertion {
        &self.model.last_insertion
    }

    #[inline(never)]
    pub fn digest(&self) -> u16 {
        work!(DigestedItem, self.end);
        let mut digest = self.history;
        digest.add(self.background.0.into());
        for item in self.items() {
            let look = Look::of(item);
            digest.add(u32::from(item.x as u16) | u32::from(item.y as u16) << 16);
            look.form.into_iter().for_each(|field| digest.add(field.into()));
            look.images.as_chunks().0.iter().for_each(|&four| digest.add(u32::from_le_bytes(four)));
        }
        digest.finish()
    }

    /// Applies a packet's edits, and returns whether they end a pass. It calls `swapped` at the end of each swap.
    #[inline(never)]
    pub fn decode(&mut self, bytes: &[u8], store: &mut impl Snapshots, mut swapped: impl FnMut(&mut Self)) -> bool {
        let decoder = &mut Decoder::new(bytes);
        for _ in 0..MAX_EDITS {
            if self.phase != Phase::Walking {
                self.code_start(decoder, &FrameStart::default(), store);
            }
            match (self.code_edit(decoder, None, store), self.phase) {
                (Edited::Paused, _) => break,
                (_, Phase::Shown) => return true,
                (_, Phase::Announced) => swapped(self),
                (_, Phase::Walking) => {}
            }
        }
        false
    }
}
