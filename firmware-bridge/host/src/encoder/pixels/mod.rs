//! Sends a frame as its changed pixels: a picture that has no scene, or a scene that the board cannot hold.

mod cache;
mod draft;
mod job;
mod motion;

use std::sync::Arc;

use wirecade_link::message::{Command, Sink};
use wirecade_link::packet::{MAX_PAYLOAD, Payload};
use wirecade_scene::{Bounds, Frame, HEIGHT, WIDTH};

use self::job::Job;
pub use self::job::Workspace;
pub use self::motion::{ROW_STEP, differences, scrolled};
use super::Carries;
use super::mask::rectangle;
use super::memory::Memory;

/// The board has no scene to mend its LCD from. In its place, one picture in so many paints one cell of a grid again.
const MEND_EVERY: usize = 15;
const MEND_SIDE: usize = 16;

#[derive(Default)]
pub struct Painter {
    /// The frame on its way, and the number of its offer.
    job: Option<(Job, u64)>,
    pictures: usize,
}

impl Painter {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Drops the frame under way, whose last patch the board may be in the middle of.
    pub fn abandon(&mut self, memory: &mut Memory) {
        if self.job.take().is_some() {
            memory.spoil_workspace();
        }
    }

    /// Starts to turn `old`, which is what the LCD will hold by then if that is known, into `new`.
    ///
    /// It returns whether they differ. Memory's plan must have a workspace, and the board hold it.
    pub fn start(&mut self, offer: u64, old: Option<&Frame>, new: Arc<Frame>, may_scroll: bool) -> bool {
        let mut job = Job::new(old, new, may_scroll);
        let differs = !job.is_empty();
        self.pictures += 1;
        if self.pictures.is_multiple_of(MEND_EVERY) {
            job.mend(cell(self.pictures / MEND_EVERY));
        }
        self.job = (!job.is_empty()).then_some((job, offer));
        differs
    }

    pub fn next(&mut self, memory: &mut Memory) -> Option<(Payload, Carries)> {
        let ((job, offer), (slot, workspace)) = (self.job.as_mut()?, memory.workspace()?);
        let mut payload = Payload::new();
        Command::Pixels(slot).write(&mut payload);
        let (bytes, whole) = job.next(workspace, MAX_PAYLOAD - payload.len());
        payload.put(&bytes);
        memory.store.digest_pixels(slot, &bytes);
        let carries = if whole { Carries::Frame(*offer) } else { Carries::Other };
        self.job.take_if(|_| whole);
        Some((payload, carries))
    }
}

fn cell(turn: usize) -> Bounds {
    let (columns, rows) = (WIDTH.div_ceil(MEND_SIDE), HEIGHT.div_ceil(MEND_SIDE));
    let (x, y) = (turn % columns * MEND_SIDE, turn / columns % rows * MEND_SIDE);
    rectangle(x..(x + MEND_SIDE).min(WIDTH), y..(y + MEND_SIDE).min(HEIGHT))
}
