//! Which colours move with the view, and which stand still on the screen.
//!
//! Inside a flat area, motion cannot tell a HUD's plate from the sky beside it. Their colours can, by what their edges do.

use wirecade_scene::Frame;

use super::stencil::{colour, plus};
use crate::encoder::mask::{Mask, Point, SpanBits, on_screen, places, those};

/// A colour is of one kind once it has been so this many times as often as the other, and at least this often.
const MAJORITY: u16 = 4;
const FEWEST_VOTES: u16 = 8;

/// A colour's votes are halved at this many, so that it can change its kind.
const MOST_VOTES: u16 = 2000;

#[derive(Clone, Copy)]
pub enum Habit {
    Scrolls,
    Stands,
}

pub struct Colours {
    /// By colour, and then by habit.
    votes: Vec<[u16; 2]>,
    /// It never stands, though a HUD that shares it may outvote a ground that has few edges.
    background: u16,
}

impl Colours {
    pub fn new(background: u16) -> Self {
        Self { votes: vec![[0; 2]; 1 << u16::BITS], background }
    }

    /// Counts the pixels that only one habit explains. Those that have `changed` on the screen cannot be standing, and
    /// those that have `stirred` on the map cannot be scrolling. One that was not open in the last picture says nothing.
    pub fn vote(&mut self, frame: &Frame, motion: Point, [changed, stirred, was_open]: [&Mask; 3]) {
        for start in Mask::starts() {
            let (changed, stirred, before) = (changed.span(start), stirred.span(start), plus(start, motion));
            let scrolls = changed & !stirred & on_screen(before);
            let stands = stirred & !changed & (was_open.span(before) | !was_open.span(start));
            for (habit, pixels) in [(Habit::Scrolls, scrolls), (Habit::Stands, stands)] {
                for x in places(pixels) {
                    let votes = &mut self.votes[usize::from(colour(frame, plus(start, [x, 0])))];
                    votes[habit as usize] += 1;
                    if votes[habit as usize] == MOST_VOTES {
                        *votes = votes.map(|votes| votes / 2);
                    }
                }
            }
        }
    }

    /// Of these pixels of a span, those whose colours have this habit.
    pub fn having(&self, habit: Habit, frame: &Frame, start: Point, pixels: SpanBits) -> SpanBits {
        let has = |x| {
            let colour = colour(frame, plus(start, [x, 0]));
            let [scrolls, stands] = self.votes[usize::from(colour)];
            match habit {
                Habit::Scrolls => scrolls >= FEWEST_VOTES.max(MAJORITY * stands),
                Habit::Stands => stands >= FEWEST_VOTES.max(MAJORITY * scrolls) && colour != self.background,
            }
        };
        those(pixels, has)
    }
}
