//! Predicts how far an item or a layer moves in a frame, from how it has moved.
//!
//! A steady speed of 1.4 pixels a tick is a pattern of 1s and 2s. An axis keeps the lower step and which of the
//! last frames took the higher, and expects the pattern to repeat.

use crate::coder::{Coder, Magnitude, Odds};

const HISTORY: u32 = 13;
const ALL: u32 = (1 << HISTORY) - 1;
const LONGEST_PERIOD: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Axis {
    step: i8,
    /// A bit a frame, the latest lowest: 13 that are set for a step one higher, then 3 set for a wrong guess.
    record: [u8; 2],
}

/// An axis as it was, and how far it then moved.
#[derive(Clone, Copy)]
pub struct Move {
    pub before: Axis,
    pub distance: i16,
}

impl Move {
    pub const NONE: Self = Self { before: Axis::STILL, distance: 0 };
}

/// What a guess rests on.
#[derive(Clone, Copy)]
enum Basis {
    Still,
    Steady,
    WeakPattern,
    Pattern,
    SurePattern,
    /// The item before had just the same past, so the two are likely parts of one thing.
    Twin,
    /// As `Twin`, but the past is all stillness, which says less.
    StillTwin,
}

#[derive(Clone)]
pub struct MotionOdds {
    wrong: [[Odds; 8]; 7],
    sign: [Odds; 5],
    pub size: [Magnitude; 2],
}

impl MotionOdds {
    pub const NEW: Self = Self { wrong: [[Odds::EVEN; 8]; 7], sign: [Odds::EVEN; 5], size: [[Odds::EVEN; 8]; 2] };
}

impl Axis {
    pub const STILL: Self = Self { step: 0, record: [0; 2] };

    /// Codes this frame's distance. `last` is the move coded before on this axis, and becomes this one.
    #[inline(never)]
    pub fn code(&mut self, coder: &mut impl Coder, odds: &mut MotionOdds, last: &mut Move, wanted: i16) -> i16 {
        let (history, misses, step) = self.parts();
        let (own_basis, higher) = self.predict(history);
        let own_guess = step + i16::from(higher);
        let (basis, guess) = match (last.before == *self, own_basis) {
            (true, Basis::Still) if last.distance != 0 => (Basis::StillTwin, 0),
            (false, _) | (_, Basis::Still) => (own_basis, own_guess),
            (true, _) => (Basis::Twin, last.distance),
        };
        let mut distance = guess;
        if coder.bit(&mut odds.wrong[basis as usize][misses as usize % 8], wanted != guess) {
            let lean = if history == 0 { (step.signum() + 1) as usize } else { 3 + usize::from(guess > step) };
            let size = &mut odds.size[usize::from(history != 0)];
            distance = guess.wrapping_add(coder.signed(&mut odds.sign[lean % 5], size, wanted.wrapping_sub(guess)));
        }
        *last = Move { before: *self, distance };
        self.advance(distance, distance != own_guess);
        distance
    }

    /// Its history, its misses and its step.
    fn parts(self) -> (u32, u32, i16) {
        let record = u32::from(u16::from_le_bytes(self.record));
        (record & ALL, record >> HISTORY, self.step.into())
    }

    /// Takes in a frame's distance.
    #[inline(never)]
    pub fn advance(&mut self, distance: i16, was_missed: bool) {
        let (history, misses, step) = self.parts();
        let (step, history) = match distance.wrapping_sub(step) {
            rise @ (0 | 1) => (step, (history << 1 | rise as u32) & ALL),
            2 => (step + 1, 1),
            -1 => (step - 1, ALL - 1),
            // A leap is a wrap or a respawn, after which things go on as they were.
            _ if distance.unsigned_abs() > 32 => (step, history),
            _ => (distance, 0),
        };
        let (step, history) = if history == ALL { (step + 1, 0) } else { (step, history) };
        let misses = (misses << 1 | u32::from(was_missed)) & 7;
        *self = Self { step: step as i8, record: ((misses << HISTORY | history) as u16).to_le_bytes() };
    }

    /// Whether the next step is the higher, going by the period that explains most of the latest frames.
    fn predict(self, history: u32) -> (Basis, bool) {
        if history == 0 {
            return (if self.step == 0 { Basis::Still } else { Basis::Steady }, false);
        }
        let (mut best, mut period) = (0, 1);
        for tried in 1..=LONGEST_PERIOD {
            let matched = ((history ^ history >> tried) | 1 << (HISTORY - tried)).trailing_zeros();
            if matched > best {
                (best, period) = (matched, tried);
            }
        }
        let basis = match best {
            _ if best + period == HISTORY => Basis::SurePattern,
            4.. => Basis::Pattern,
            _ => Basis::WeakPattern,
        };
        (basis, history >> (period - 1) & 1 != 0)
    }
}
