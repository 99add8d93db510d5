//! Sends scenes of any size to a board that holds few items: the difference from the last scene, the batches or regions
//! that the board can take it in, the items that it holds for each, and their edits.

mod album;
mod batches;
mod diff;
mod edits;
mod estimate;
mod outlook;
mod pan;
mod regions;
mod residents;
mod shelf;
mod slices;
mod swap;
mod upcoming;
mod writer;

use std::collections::VecDeque;
use std::sync::Arc;

use bevy_platform::collections::HashSet;
use wirecade_link::Capacities;
use wirecade_link::packet::Payload;
use wirecade_link::replica::{Snapshot, Snapshots};
use wirecade_scene::{Bounds, Frame, HEIGHT, Image, NEW_ITEM, Scene, WIDTH};

use self::album::Album;
use self::diff::{Diff, Entry, copy_area};
use self::regions::{Plan, Region};
use self::residents::Residents;
use self::shelf::Shelf;
use self::slices::Slicer;
pub use self::upcoming::Leeway;
use self::upcoming::Trickle;
use self::writer::{OpenPacket, Overflow, Writer};
use super::memory::{Asset, Memory, Outlook, SnapshotRoom};
use super::{Replica, Store};

/// A board cannot mend its LCD from a part of the scene. In its place, one in this many frames repaints one cell of a
/// grid with this many to a side.
const REFRESH_EVERY: u32 = 30;
const REFRESH_GRID: u32 = 10;
/// A cell with more items than this would make the next frame late, and is passed over.
const REFRESH_ITEMS: usize = 40;

/// What pixels would have saved fades by one part in this many each frame.
const SAVINGS_FADE: usize = 32;

pub struct Director {
    pub replica: Replica,
    board: Capacities,
    slicer: Slicer,
    trickle: Trickle,
    last: Option<Arc<Scene>>,
    diff: Diff,
    residents: Residents,
    album: Album,
    shelf: Shelf,
    /// The LCD will show the diff's new scene once the frame under way has gone.
    lcd_is_known: bool,
    /// What is left of that frame, and whether any of it has gone.
    passes: VecDeque<Region>,
    overflow: Option<[Frame; 2]>,
    begun: bool,
    /// It is one pass, with every item.
    is_whole: bool,
    /// Every other frame takes its regions in reverse, and so starts with the items that the last one ended with.
    reversed: bool,
    partial_frames: u32,
    /// The bits that pixels would have saved of late, in place of passes.
    pixels_worth: usize,
}

impl Director {
    pub fn new(capacities: Capacities) -> Self {
        Self {
            replica: Replica::NEW,
            board: Capacities { items: capacities.items.min(NEW_ITEM - 1), ..capacities },
            slicer: Slicer::default(),
            trickle: Trickle::default(),
            last: None,
            diff: Diff::default(),
            residents: Residents::default(),
            album: Album::default(),
            shelf: Shelf::default(),
            lcd_is_known: false,
            passes: VecDeque::new(),
            overflow: None,
            begun: false,
            is_whole: true,
            reversed: false,
            partial_frames: 0,
            pixels_worth: 0,
        }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.board);
    }

    /// The LCD may show anything, so the frame under way is dropped and the next paints every pixel.
    pub fn forget_lcd(&mut self) {
        (self.lcd_is_known, self.overflow) = (false, None);
        self.passes.clear();
    }

    /// The board has lost an image of one of its items, or painted pixels that came without any.
    pub fn spoil(&mut self) {
        self.residents.spoiled = true;
    }

    pub fn count(&self) -> usize {
        self.replica.picture().items.len()
    }

    /// Whether the board holds only a part of the scene.
    pub fn is_partial(&self) -> bool {
        self.residents.partial
    }

    /// Whether the last frame moved the view, which leaves the board little time to spare.
    pub fn is_scrolling(&self) -> bool {
        !self.diff.is_at_rest()
    }

    /// Plans the frame that shows `scene`. It has no passes and no pixels if the LCD shows that already. It takes
    /// upcoming items along as the wire's `leeway` allows.
    pub fn take_up(&mut self, scene: &Arc<Scene>, memory: &Memory, may_pan: bool, leeway: Leeway) {
        let cuts_anew = self.slicer.choose(scene, self.board.slots.into(), self.board.memory as usize);
        if let Some(last) = self.last.replace(scene.clone()).filter(|_| cuts_anew) {
            // Cutting changes no pixel, so it must not count as a change.
            self.diff.advance(&last, self.slicer.items(&last), true, false);
        }
        let is_held = |image: &Image| memory.slot(&Asset::Image(image.clone())).is_some();
        let room = if self.is_whole { self.board.items.into() } else { 0 };
        let items = self.trickle.mix(scene, self.slicer.items(scene), room, leeway, is_held);
        self.diff.advance(scene, items, self.lcd_is_known, may_pan);
        (self.lcd_is_known, self.begun) = (true, false);
        self.pixels_worth -= self.pixels_worth / SAVINGS_FADE;
        let (diff, board) = (&self.diff, self.board);
        let whole = Plan::whole(diff, board);
        self.is_whole = whole.is_some();
        if let Some(whole) = whole {
            if !diff.is_empty() || self.residents.partial {
                self.passes = whole.passes;
            }
            return;
        }

        let (mut plan, mut frames) = (Plan::of_changes(diff, board), None);
        let residents: HashSet<_> = self.residents.keys().collect();
        if let Some(batches) = batches::of(&plan, diff, board, |entry| residents.contains(&entry.key)) {
            plan.passes = batches;
        } else {
            if plan.is_heavy(diff, board) {
                let kept: HashSet<_> = residents.iter().chain(&self.shelf.keys).collect();
                let is_kept = |entry: &Entry| kept.contains(&entry.key);
                let savings = plan.savings_of_pixels(diff, frames.insert(diff.frames()), is_kept, is_held);
                self.pixels_worth += savings.iter().sum::<usize>();
                if self.pixels_worth > memory.price_of_workspace() {
                    plan.prefer_pixels(&savings);
                }
            }
            self.reversed ^= plan.passes.len() > 1;
            if self.reversed {
                plan.passes.make_contiguous().reverse();
            }
        }
        if plan.passes.is_empty() && diff.pan != 0 {
            // Only a pass can pan the LCD.
            plan.passes.push_back(Region { clip: Bounds::default(), repaint: false, needs: Vec::new(), batch: None });
        }
        let overflow = (!plan.overflow.is_empty()).then(|| {
            let [old, new] = frames.unwrap_or_else(|| diff.frames());
            let mut lcd = new.clone();
            plan.overflow.iter().for_each(|region| copy_area(&old, &mut lcd, region.clip, |pixel| pixel));
            [lcd, new]
        });
        (self.passes, self.overflow) = (plan.passes, overflow.filter(|[lcd, new]| lcd != new));

        // A pan renews the screen by itself.
        if diff.pan == 0 && !diff.repaint && self.overflow.is_none() {
            self.partial_frames = self.partial_frames.wrapping_add(1);
            if self.partial_frames.is_multiple_of(REFRESH_EVERY) {
                let refresh = Plan::of_repaint(diff, board, refresh_cell(self.partial_frames / REFRESH_EVERY)).passes;
                let is_cheap = |pass: &Region| pass.needs.len() <= REFRESH_ITEMS && pass.images(diff).all(is_held);
                self.passes.extend(refresh.into_iter().filter(is_cheap).take(1));
            }
        }
    }

    /// Whether any of the frame is left.
    pub fn is_busy(&self) -> bool {
        !self.passes.is_empty() || self.overflow.is_some()
    }

    /// The images that the next pass needs.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.passes.front().into_iter().flat_map(|region| region.images(&self.diff))
    }

    /// The images that frames after this one of `scene` may need.
    pub fn outlook(&self, scene: &Scene) -> Outlook {
        let images = outlook::of(scene, &self.diff, &self.slicer, self.is_whole, self.board.memory as usize);
        let shelf = self.shelf.wanted_room();
        let swapped = if shelf == 0 { 0 } else { self.album.count() * Snapshot::BYTES + shelf };
        Outlook { snapshots: SnapshotRoom { swapped, all: self.album.wanted_room() + shelf }, ..images }
    }

    /// Once the passes have gone: what the LCD holds and what it should, if some of the frame must go as pixels.
    pub fn take_overflow(&mut self) -> Option<[Frame; 2]> {
        self.overflow.take_if(|_| self.passes.is_empty())
    }

    /// Codes the next pass, whose images `memory` must hold. It gives `send` each packet, with the state that it
    /// leaves and whether it ends the frame.
    pub fn encode(
        &mut self,
        memory: &mut Memory,
        asides: &[u8],
        mut send: impl FnMut(Payload, &Replica, &Store, bool),
    ) -> Result<(), Overflow> {
        let Some(region) = self.passes.pop_front() else { return Ok(()) };
        let (store, room) = (&memory.store, memory.free());
        self.album.begin_pass(store.album_count().into());
        self.shelf.begin_pass(store.shelved_count(), self.diff.is_at_rest());
        // The album replaces its own stale snapshots, and a swap drops the shelf's, but neither gives way to the other.
        let is_stale =
            2 * (self.album.stale_count() + self.shelf.stale_count()) > self.album.count() + self.shelf.keys.len();
        let is_full = store.snapshot_bytes() + Snapshot::BYTES > room;
        let forgets = is_stale && if self.is_whole { !self.shelf.keys.is_empty() } else { is_full };
        if forgets {
            (self.album, self.shelf.keys) = Default::default();
        }
        let (diff, held, capacity) = (&self.diff, self.replica.picture().items, self.board.items.into());
        let flags = (std::mem::replace(&mut self.begun, true), forgets);
        let script = self.residents.script(held, diff, (&region, &self.passes), flags, memory, capacity);
        let ends_frame = self.passes.is_empty() && self.overflow.is_none();
        let writer = Writer {
            replica: &mut self.replica,
            store: &mut memory.store,
            album: &mut self.album,
            shelf: &mut self.shelf,
            room,
            send: |payload, replica: &_, store: &_, is_last| send(payload, replica, store, is_last && ends_frame),
            packet: OpenPacket::default(),
        };
        script.write(writer, diff, asides)
    }
}

fn refresh_cell(number: u32) -> Bounds {
    let edge = |side: usize, cell: u32| (side as u32 * cell / REFRESH_GRID) as i32;
    let (column, row) = (number % REFRESH_GRID, number / REFRESH_GRID % REFRESH_GRID);
    Bounds {
        left: edge(WIDTH, column),
        top: edge(HEIGHT, row),
        right: edge(WIDTH, column + 1),
        bottom: edge(HEIGHT, row + 1),
    }
}
