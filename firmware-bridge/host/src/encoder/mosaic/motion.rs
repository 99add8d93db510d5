//! Finds how far the view has moved between two pictures, by where stretches of the new one are in the old.

use std::cmp::Reverse;

use wirecade_scene::{Frame, HEIGHT, WIDTH};

use crate::encoder::mask::Point;
use crate::encoder::pixels::{ROW_STEP, differences};

/// In pixels, each way. A slow link merges many ticks into one move.
const FARTHEST: i32 = 160;
const RANGE: usize = 2 * FARTHEST as usize + 1;

/// A stretch has this many pixels, which is as many as its hash remembers.
const STRETCH: usize = 8;

/// The busiest stretch in each part of this many pixels of a sampled row is looked for.
const PART: usize = 40;
const TABLE_BITS: u32 = 12;

/// Tiles make many moves look likely, so this many of the likeliest are tried.
const TRIALS: usize = 6;

/// A pixel that comes into view counts for this much less than one that has changed.
const EXPOSED: usize = 8;

fn roll(hash: u64, pixel: &u16) -> u64 {
    (hash << (u64::BITS as usize / STRETCH)).wrapping_add(u64::from(*pixel).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn place(hash: u64) -> usize {
    (hash.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (u64::BITS - TABLE_BITS)) as usize
}

/// The move to the right and down that leaves the fewest pixels changed. `last` is the one before.
pub fn find(old: &Frame, new: &Frame, last: Point) -> Point {
    let mut moves: Vec<_> = [[0, 0], last].into_iter().chain(likeliest(old, new)).collect();
    moves.sort_by_key(|by| (by[0].abs() + by[1].abs(), *by));
    moves.dedup();
    let cost = |&by: &Point| {
        let kept = (WIDTH - by[0].unsigned_abs() as usize) * (HEIGHT - by[1].unsigned_abs() as usize);
        changed(old, new, by) * WIDTH * HEIGHT / kept + (WIDTH * HEIGHT - kept) / EXPOSED
    };
    moves.into_iter().min_by_key(cost).unwrap_or_default()
}

/// How many of the pixels that stay in view differ, if the view has moved `by` so much.
pub fn changed(old: &Frame, new: &Frame, by: Point) -> usize {
    let [[old_x, old_y], [new_x, new_y]] = [1, -1].map(|way| by.map(|by| (way * by).max(0) as usize));
    let rows = old.rows()[old_y..].iter().zip(&new.rows()[new_y..]);
    rows.map(|(old, new)| differences(&old.0[old_x..], &new.0[new_x..])).sum()
}

fn likeliest(old: &Frame, new: &Frame) -> impl Iterator<Item = Point> {
    // By their hashes, and with the places of their last pixels.
    let mut sought = vec![None; 1 << TABLE_BITS];
    for (y, row) in new.rows().iter().enumerate().step_by(ROW_STEP) {
        for (left, part) in (0..).step_by(PART).zip(row.0.chunks(PART)) {
            let stretches = part.windows(STRETCH).enumerate().step_by(STRETCH / 2);
            let busiest = stretches.map(|(x, stretch)| (differences(stretch, &stretch[1..]), x, stretch)).max();
            if let Some((1.., x, stretch)) = busiest {
                let hash = stretch.iter().fold(0, roll);
                sought[place(hash)] = Some((hash, [(left + x + STRETCH - 1) as i32, y as i32]));
            }
        }
    }
    let (mut votes, mut moves) = (vec![0u16; RANGE * RANGE], Vec::new());
    let ballot = |by: Point| (by[1] + FARTHEST) as usize * RANGE + (by[0] + FARTHEST) as usize;
    for (y, row) in (0..).zip(old.rows()) {
        let mut hash = 0;
        for (x, pixel) in (0..).zip(&row.0) {
            hash = roll(hash, pixel);
            if let Some((same, to)) = sought[place(hash)]
                && same == hash
                && let by = [x - to[0], y - to[1]]
                && by[0].abs().max(by[1].abs()) <= FARTHEST
            {
                moves.extend((votes[ballot(by)] == 0).then_some(by));
                votes[ballot(by)] += 1;
            }
        }
    }
    let rank = |&by: &Point| (Reverse(votes[ballot(by)]), by[0].abs() + by[1].abs(), by);
    if moves.len() > TRIALS {
        moves.select_nth_unstable_by_key(TRIALS, rank);
    }
    moves.into_iter().take(TRIALS)
}
