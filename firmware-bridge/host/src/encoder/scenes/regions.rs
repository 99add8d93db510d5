//! Divides a frame into regions whose items and images the board can hold.
//!
//! The LCD keeps what does not change, so a region needs only the items that touch what does.

use std::collections::VecDeque;

use bevy_platform::collections::HashSet;
use wirecade_link::Capacities;
use wirecade_link::pass::Clip;
use wirecade_scene::{Bounds, Coverage, Frame, Image};

use super::batches::Batch;
use super::diff::{Diff, Entry, NEW, OLD};
use crate::encoder::memory::IMAGE_BYTE_BITS;

/// A region is not divided once its sides are this short.
const SMALLEST: i32 = 2 * Clip::GRID;

/// Roughly what each takes on the wire, in bits: a changed pixel, an item that the board has in its list or on its
/// shelf, and one that it has not.
const PIXEL_BITS: usize = 4;
const KEPT_ITEM_BITS: usize = 4;
const ITEM_BITS: usize = 32;

pub struct Region {
    pub clip: Bounds,
    /// All of it is painted, so the old items are not needed.
    pub repaint: bool,
    /// Indices of entries, in rising order.
    pub needs: Vec<usize>,
    /// It makes only some of the frame's changes, wherever they are.
    pub batch: Option<Batch>,
}

impl Region {
    pub fn entries<'a>(&self, diff: &'a Diff) -> impl Iterator<Item = &'a Entry> + Clone {
        self.needs.iter().map(|&index| &diff.entries[index])
    }

    pub fn images<'a>(&self, diff: &'a Diff) -> impl Iterator<Item = &'a Image> {
        let items = self.entries(diff).flat_map(|entry| {
            let [old, new] = entry.items.each_ref().map(Option::as_ref);
            new.into_iter().chain(old.filter(|_| entry.changed && !self.repaint))
        });
        items.flat_map(|item| item.shape.images())
    }

    /// The most items that the board holds as it walks from the old ones to the new.
    pub fn peak(&self, diff: &Diff) -> usize {
        if self.repaint || self.batch.is_some() {
            return self.needs.len();
        }
        let has = |entry: &Entry, side: usize| usize::from(entry.items[side].is_some());
        let mut held = self.entries(diff).map(|entry| has(entry, OLD)).sum();
        self.entries(diff).fold(held, |most: usize, entry| {
            held = held + has(entry, NEW) - has(entry, OLD);
            most.max(held)
        })
    }

    fn fits(&self, diff: &Diff, board: Capacities) -> bool {
        self.peak(diff) <= board.items.into() && holds(board, self.images(diff))
    }
}

/// The slots and the bytes that they take.
pub fn image_load<'a>(images: impl Iterator<Item = &'a Image>) -> (usize, usize) {
    let images: HashSet<_> = images.collect();
    (images.len(), images.iter().map(|image| image.bytes().len()).sum())
}

pub fn holds<'a>(board: Capacities, images: impl Iterator<Item = &'a Image>) -> bool {
    let (slots, bytes) = image_load(images);
    slots <= board.slots.into() && bytes <= board.memory as usize
}

#[derive(Default)]
pub struct Plan {
    pub passes: VecDeque<Region>,
    /// What goes as pixels, after the passes.
    pub overflow: Vec<Region>,
}

impl Plan {
    /// One pass with every item, if the board can hold them.
    pub fn whole(diff: &Diff, board: Capacities) -> Option<Self> {
        let needs = (0..diff.entries.len()).filter(|&index| !diff.repaint || diff.entries[index].items[NEW].is_some());
        let region = Region { clip: Bounds::SCREEN, repaint: diff.repaint, needs: needs.collect(), batch: None };
        region.fits(diff, board).then(|| Self { passes: [region].into(), overflow: Vec::new() })
    }

    /// As few regions as hold all that has changed.
    pub fn of_changes(diff: &Diff, board: Capacities) -> Self {
        if diff.repaint {
            return Self::of_repaint(diff, board, Bounds::SCREEN);
        }
        let damage = diff.entries.iter().filter_map(Entry::damage).chain(diff.exposed());
        let mut plan = Self::of(diff, board, damage, false);
        if let ([only], []) = (plan.passes.make_contiguous(), &plan.overflow[..])
            && !only.repaint
        {
            only.clip = Bounds::SCREEN;
        }
        plan
    }

    pub fn of_repaint(diff: &Diff, board: Capacities, area: Bounds) -> Self {
        Self::of(diff, board, [area].into_iter(), true)
    }

    fn of(diff: &Diff, board: Capacities, areas: impl Iterator<Item = Bounds>, repaint: bool) -> Self {
        let mut divider = Divider { diff, board, damage: Coverage::default(), repaint, plan: Self::default() };
        areas.for_each(|area| divider.damage.add(area));
        divider.divide(Bounds::SCREEN, &(0..diff.entries.len()).collect::<Vec<_>>());
        divider.plan
    }

    /// Whether its passes have so much to send again each frame that pixels may be cheaper.
    pub fn is_heavy(&self, diff: &Diff, board: Capacities) -> bool {
        self.passes.len() > 1
            && (self.passes.iter().map(|pass| pass.needs.len()).sum::<usize>() > 2 * usize::from(board.items)
                || !holds(board, self.passes.iter().flat_map(|pass| pass.images(diff))))
    }

    /// For each pass, the bits that it would save to send its pixels in place of its items and missing images.
    pub fn savings_of_pixels(
        &self,
        diff: &Diff,
        [old, new]: &[Frame; 2],
        is_kept: impl Fn(&Entry) -> bool,
        is_held: impl Fn(&Image) -> bool,
    ) -> Vec<usize> {
        let mut uploaded = HashSet::new();
        let saving = |pass: &Region| {
            let Bounds { left, top, right, bottom } = pass.clip;
            let differs =
                |y: usize| (left as usize..right as usize).filter(move |&x| old.pixel(x, y) != new.pixel(x, y));
            let pixels = (top as usize..bottom as usize).flat_map(differs).count();
            let missing: HashSet<_> =
                pass.images(diff).filter(|image| !is_held(image) && !uploaded.contains(image)).collect();
            let items = pass.entries(diff).map(|entry| if is_kept(entry) { KEPT_ITEM_BITS } else { ITEM_BITS });
            let bits: usize = items.chain(missing.iter().map(|image| IMAGE_BYTE_BITS * image.bytes().len())).sum();
            if bits <= PIXEL_BITS * pixels {
                uploaded.extend(missing);
            }
            bits.saturating_sub(PIXEL_BITS * pixels)
        };
        self.passes.iter().map(saving).collect()
    }

    /// Sends as pixels each pass that this saves anything on.
    pub fn prefer_pixels(&mut self, savings: &[usize]) {
        for (pass, &saving) in std::mem::take(&mut self.passes).into_iter().zip(savings) {
            if saving > 0 { self.overflow.push(pass) } else { self.passes.push_back(pass) }
        }
    }
}

struct Divider<'a> {
    diff: &'a Diff,
    board: Capacities,
    damage: Coverage,
    repaint: bool,
    plan: Plan,
}

impl Divider<'_> {
    /// The entries among `candidates` that have bounds within `clip` which pass the `test`.
    fn region(&self, clip: Bounds, repaint: bool, candidates: &[usize], test: impl Fn(Bounds) -> bool) -> Region {
        let is_needed = |&index: &usize| {
            let entry = &self.diff.entries[index];
            entry.touches(NEW, clip, &test) || entry.changed && !repaint && entry.touches(OLD, clip, &test)
        };
        Region { clip, repaint, needs: candidates.iter().copied().filter(is_needed).collect(), batch: None }
    }

    fn divide(&mut self, area: Bounds, candidates: &[usize]) {
        let Some(clip) = self.damage.bounds_within(area).map(|damage| Clip::around(damage).bounds()) else { return };
        let (diff, board) = (self.diff, self.board);
        let changes = self.region(clip, self.repaint, candidates, |part| self.damage.touches(part));
        if changes.fits(diff, board) {
            return self.plan.passes.push_back(changes);
        }

        // Where much comes and goes, the old items are not worth their room.
        let replaced = changes.entries(diff).filter(|entry| entry.items.contains(&None));
        let replaced: usize = replaced.filter_map(|entry| Some(entry.damage()?.within(clip)?.area() as usize)).sum();
        let is_smallest = clip.width().max(clip.height()) <= SMALLEST;
        let afresh = self.region(clip, true, candidates, |_| true);
        if (is_smallest || replaced * 3 >= clip.area() as usize) && afresh.fits(diff, board) {
            return self.plan.passes.push_back(afresh);
        }
        if is_smallest || !self.region(clip, true, &afresh.needs, |part| part == clip).fits(diff, board) {
            return self.plan.overflow.push(changes);
        }

        // An item that lies across the cut goes to the board twice, so the cut with fewer of them is the better.
        let middle = |from: i32, to: i32| (from + to) / 2 / Clip::GRID * Clip::GRID;
        let (x, y) = (middle(clip.left, clip.right), middle(clip.top, clip.bottom));
        let cuts = [
            (clip.width(), [Bounds { right: x, ..clip }, Bounds { left: x, ..clip }]),
            (clip.height(), [Bounds { bottom: y, ..clip }, Bounds { top: y, ..clip }]),
        ];
        let load = |half: Bounds| self.region(half, self.repaint, &changes.needs, |_| true).needs.len().pow(2);
        let cuts = cuts.into_iter().filter(|&(side, _)| side > SMALLEST).map(|(_, halves)| halves);
        let near = self.region(clip, false, candidates, |_| true).needs;
        for half in cuts.min_by_key(|halves| load(halves[0]) + load(halves[1])).into_iter().flatten() {
            self.divide(half, &near);
        }
    }
}
