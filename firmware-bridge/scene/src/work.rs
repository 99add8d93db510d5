//! Counts the steps that the console takes, so that a simulation can charge for a board's processor.
//!
//! The loops that a board spends its time in each name their step with [`work!`](crate::work!). Without `std` that is no
//! code at all. `cargo bench --bench link -- fit` finds what each step costs the firmware.

/// Counts one step of this kind, or this many.
#[macro_export]
macro_rules! work {
    ($work:ident) => {
        $crate::work!($work, 1)
    };
    ($work:ident, $count:expr) => {
        $crate::work::count($crate::work::Work::$work, || $count as usize)
    };
}

macro_rules! kinds {
    ($($task:ident: [$($work:ident,)+],)+) => {
        /// What a step is part of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Task {
            $($task,)+
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Work {
            $($($work,)+)+
        }

        impl Work {
            pub const ALL: &[Self] = &[$($(Self::$work,)+)+];

            pub const fn task(self) -> Task {
                match self {
                    $($(Self::$work)|+ => Task::$task,)+
                }
            }
        }
    };
}

kinds! {
    Housekeeping: [
        Poll, Millisecond, ReceivedByte, Reply, DigestedItem,
    ],
    Decoding: [
        Bit, Edit, Look, UploadStep, PictureLine, PictureStep, PictureGuess, PictureRunPixel, CachedPixel,
        ColourSearch, MovedShelfByte, ShelvedItem, PackedItem, UnpackedItem,
    ],
    Comparing: [
        SurveyedItem, BlockExtent, PairedItem, ChangedItem, NearItem, EdgeWalk, EdgeBand, SlidRow, SweptRow,
        EdgeStep, ComparedCell, ComparedPixel, BareColour, StaleRect, MarkedRect, StaleNeighbour,
    ],
    Drawing: [
        Rectangle, Candidate, Occluder, DrawnItem, FoundImage, DrawnBlock, OtherShape, Glyph, Window, Run, Fill, FilledPixel, LongFill, FilledBlock,
        Band, BandRow, SpriteRow, Columns, ColumnsRow, Repeat, BitmapRow, BitmapIndex, BlendedRow, InkedRun, Tint, Coat, CoatedPixel,
        Blend, BitmapPixel, LineRow, Stretch, StretchedRow, StretchedRun, Turn, TurnedPixel, SampledPixel,
    ],
    Sending: [
        LcdCommand, LcdTransfer, LcdPixel,
    ],
}

pub const KINDS: usize = Work::ALL.len();

#[cfg(feature = "std")]
thread_local! {
    static COUNTS: [std::cell::Cell<u32>; KINDS] = const { [const { std::cell::Cell::new(0) }; KINDS] };
}

#[inline(always)]
#[cfg_attr(not(feature = "std"), expect(unused_variables, reason = "a board counts nothing"))]
pub fn count(work: Work, steps: impl FnOnce() -> usize) {
    #[cfg(feature = "std")]
    {
        let steps = steps() as u32;
        COUNTS.with(|counts| counts[work as usize].update(|count| count.wrapping_add(steps)));
    }
}

/// This thread's counts since the last call, in the order of [`Work::ALL`].
#[cfg(feature = "std")]
pub fn take() -> [u32; KINDS] {
    COUNTS.with(|counts| std::array::from_fn(|kind| counts[kind].take()))
}
