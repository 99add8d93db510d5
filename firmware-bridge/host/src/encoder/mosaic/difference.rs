//! What lies between one picture and the next, as far as it bears on the way to send it.

use wirecade_scene::Frame;

use super::motion::{self, changed};
use crate::encoder::mask::{Mask, Point};
use crate::encoder::pixels::{ROW_STEP, scrolled};

/// The pixel codec paints about this many changed pixels in a tick. While it keeps up, nothing is worth a change of way.
const MANY_PIXELS: usize = 3000;

#[derive(Default)]
pub struct Difference {
    pub motion: Point,
    /// About how many runs the pixel codec would paint, which is what its bytes follow.
    pub runs: usize,
    /// The pixels that it would have left to paint after a scroll.
    left: usize,
}

impl Difference {
    /// `before` is the last change's motion. Unless it must be `thorough`, a light change is taken for none.
    pub fn between(old: &Frame, new: &Frame, before: Point, may_scroll: bool, thorough: bool) -> Self {
        let still = changed(old, new, [0, 0]);
        let scrolling = |by: i32| if may_scroll && by != 0 { (changed(old, new, [by, 0]), by) } else { (still, 0) };
        if !thorough && still.min(scrolling(before[0]).0) < MANY_PIXELS {
            return Self { motion: before, ..Self::default() };
        }
        let motion = motion::find(old, new, before);
        let (left, scroll) = scrolling(motion[0]).min((still, 0));
        Self { motion, runs: runs(&scrolled(old, scroll as i16), new), left }
    }

    pub fn is_heavy(&self) -> bool {
        self.left >= MANY_PIXELS
    }

    /// Whether the view's motion accounts for most of what is left.
    pub fn is_mostly_motion(&self, old: &Frame, new: &Frame) -> bool {
        3 * Mask::across(old, new, [0, 0]).and(&Mask::across(old, new, self.motion)).count() < self.left
    }
}

fn runs(old: &Frame, new: &Frame) -> usize {
    let rows = old.rows().iter().zip(new.rows()).step_by(ROW_STEP).filter(|(old, new)| old != new).map(|(old, new)| {
        let painted = |x: usize| Some(new.0[x]).filter(|&pixel| pixel != old.0[x]);
        (1..new.0.len()).filter(|&x| painted(x) != painted(x - 1)).count()
    });
    ROW_STEP * rows.sum::<usize>()
}
