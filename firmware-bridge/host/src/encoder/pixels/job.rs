//! One picture on its way: its scroll, its patches, and the packets that carry them.

use std::collections::VecDeque;
use std::sync::Arc;

use wirecade_link::pixels::{Codec, MAX_STEPS, Order, Scan};
use wirecade_scene::{Bounds, Frame, HEIGHT, WIDTH};

use super::super::RangeEncoder;
use super::super::mask::{Mask, rectangle};
use super::cache::{Cache, Features};
use super::draft::Draft;
use super::motion;

/// A picture tries out no more pixels than this to choose how to send them, which bounds the host's time.
const TRIAL_PIXELS: usize = 6_000;

/// A patch that is this many times as tall as it is wide takes fewer lines as columns.
const TALL: i32 = 8;

/// A patch with fewer features is not worth its room in the cache.
const FEWEST_FEATURES: usize = 12;

/// A packet takes steps until it is within this many bytes of its end, and twice as many if the last then overruns it.
const MARGIN: usize = 2;

/// The host's copy of the board's workspace.
pub struct Workspace {
    bytes: Vec<u8>,
    cache: Cache,
}

impl Workspace {
    /// `None` if that is too few bytes.
    pub fn new(size: usize) -> Option<Self> {
        let mut bytes = vec![0; size];
        let cache = Cache::new(Codec::new(&mut bytes)?.cache_size());
        Some(Self { bytes, cache })
    }

    fn codec(&mut self) -> Codec<'_> {
        Codec::new(&mut self.bytes).expect("its size was checked")
    }
}

pub struct Job {
    frame: Arc<Frame>,
    damage: Mask,
    /// Yet to be sent, if it is not 0.
    scroll: i16,
    scrolls: bool,
    clumps: VecDeque<Bounds>,
    /// What goes after them: the columns that the scroll brings into view, since what should stand still is out of
    /// place until it is painted, or else a cell that is mended.
    last: Option<Draft>,
    /// The patches that are decided, and how many of them have been begun.
    drafts: Vec<Draft>,
    begun: usize,
    trial_pixels: usize,
    stored_pixels: usize,
}

impl Job {
    /// With no `old`, it paints every pixel.
    pub fn new(old: Option<&Frame>, frame: Arc<Frame>, may_scroll: bool) -> Self {
        let scroll = old.filter(|_| may_scroll).map_or(0, |old| motion::best_scroll(old, &frame));
        let scrolled = old.filter(|_| scroll != 0).map(|old| motion::scrolled(old, scroll));
        let mut damage = Mask::between(scrolled.as_ref().or(old), &frame);
        let width = usize::from(scroll.unsigned_abs());
        let (strip, scan) = match scroll > 0 {
            true => (rectangle(WIDTH - width..WIDTH, 0..HEIGHT), Scan::ColumnsRightward),
            false => (rectangle(0..width, 0..HEIGHT), Scan::ColumnsLeftward),
        };
        let last = damage.hull(strip).map(|_| Draft::solid(&frame, strip, scan));
        damage.clear(strip);
        let (clumps, scrolls, drafts) = (damage.clumps().into(), scroll != 0, Vec::new());
        Self { frame, damage, scroll, scrolls, clumps, last, drafts, begun: 0, trial_pixels: 0, stored_pixels: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.scroll == 0 && self.clumps.is_empty() && self.last.is_none()
    }

    /// Paints `area` whether or not it has changed, unless a scroll is renewing the screen anyway.
    pub fn mend(&mut self, area: Bounds) {
        if !self.scrolls {
            self.last = Some(Draft::solid(&self.frame, area, Scan::Rows));
        }
    }

    /// The coded bytes of the next packet, at most `room`, and whether they end the picture.
    pub fn next(&mut self, workspace: &mut Workspace, room: usize) -> (Vec<u8>, bool) {
        let (undo, mut limit) = ((workspace.bytes.clone(), self.scroll, self.begun), room - MARGIN);
        loop {
            let (bytes, whole) = self.fill(workspace, limit);
            // One step alone is never as long as a packet.
            if bytes.len() <= room {
                return (bytes, whole);
            }
            (workspace.bytes, self.scroll, self.begun) = undo.clone();
            limit = limit.saturating_sub(MARGIN).max(1);
        }
    }

    /// Takes steps until `limit` bytes are written. The board stops at a packet's last byte but one, so the length says where.
    fn fill(&mut self, workspace: &mut Workspace, limit: usize) -> (Vec<u8>, bool) {
        let (mut coder, mut steps) = (RangeEncoder::default(), 0);
        let (length, whole) = loop {
            let before = coder.written();
            if self.step(workspace, &mut coder, limit) {
                break (before + 2, true);
            }
            steps += 1;
            if coder.written() >= limit || steps == MAX_STEPS {
                break (coder.written() + 1 + usize::from(coder.written() < limit), false);
            }
        };
        let mut bytes = coder.finish().to_vec();
        bytes.resize(bytes.len().max(length), 0);
        (bytes, whole)
    }

    /// Codes an order or a line, and returns whether it ended the picture.
    fn step(&mut self, workspace: &mut Workspace, coder: &mut RangeEncoder, limit: usize) -> bool {
        if let mut codec = workspace.codec()
            && codec.in_patch()
        {
            self.drafts[self.begun - 1].code_line(&mut codec, coder, limit);
            return false;
        }
        let order = if self.scroll != 0 {
            Order::Scroll(std::mem::take(&mut self.scroll))
        } else {
            if self.begun == self.drafts.len() {
                let draft = self.next_draft(workspace).or_else(|| self.last.take());
                self.drafts.extend(draft);
            }
            self.begun += 1;
            self.drafts.get(self.begun - 1).map_or(Order::Show, |draft| Order::Patch(draft.patch))
        };
        workspace.codec().code_order(coder, order) == Order::Show
    }

    fn next_draft(&mut self, workspace: &mut Workspace) -> Option<Draft> {
        let area = std::iter::from_fn(|| self.clumps.pop_front()).find_map(|clump| self.damage.hull(clump))?;
        let (width, pixels) = (area.width() as usize, area.area() as usize);
        // The last strip's column is what the next is predicted from, and another would take its place.
        let scan =
            if area.height() >= TALL * area.width() && !self.scrolls { Scan::ColumnsRightward } else { Scan::Rows };
        let mut solid = Draft::solid(&self.frame, area, scan);
        let cache = &mut workspace.cache;
        let fits_cache = scan == Scan::Rows && pixels <= cache.size / 2;
        let likeness = fits_cache.then(|| cache.find(&Features::of(&solid.pixels, width))).flatten();
        solid.patch.reference = likeness.as_ref().map(|likeness| likeness.reference);

        let mut draft = match solid.masked(&self.damage) {
            Some(masked) if self.trial_pixels + pixels > TRIAL_PIXELS => masked,
            Some(masked) => {
                self.trial_pixels += pixels;
                if masked.cost(&workspace.bytes) < solid.cost(&workspace.bytes) { masked } else { solid }
            }
            None => solid,
        };
        self.damage.clear(area);

        // A picture that stored all its patches would push each out before the next picture could use it.
        if fits_cache && self.stored_pixels < cache.size / 4 {
            let features = Features::of(&draft.pixels, width);
            if features.count() >= FEWEST_FEATURES && likeness.is_none_or(|it| it.votes * 3 < features.count() * 2) {
                cache.store(features, width, pixels);
                (draft.patch.stored, self.stored_pixels) = (true, self.stored_pixels + pixels);
            }
        }
        Some(draft)
    }
}
