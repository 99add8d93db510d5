//! Finds the grid that cuts a picture into the fewest bytes of distinct cells, which is that of its tiles if it has any.

use std::ops::RangeInclusive;

use wirecade_scene::{Frame, HEIGHT, WIDTH};

use crate::encoder::mask::Point;

const SIDES: RangeInclusive<usize> = 8..=32;

/// An image's header and colours, roughly.
const IMAGE_BYTES: usize = 16;

/// Small cells make many items, so each counts as this many bytes.
const CELL_BYTES: usize = 2;

/// The columns are found first, from one row in this many.
const SAMPLED_ROWS: usize = 4;

/// What a pixel's share of a hash is multiplied by, for each step to the right and each step down.
const BASES: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
const SEEN_BITS: u32 = 15;

#[derive(Clone, Copy)]
pub struct Grid {
    pub side: i32,
    /// Of a cell, on the screen.
    pub corner: Point,
    /// About what the distinct cells take of a board's memory.
    pub bytes: usize,
}

impl Grid {
    pub fn of(frame: &Frame) -> Option<Self> {
        let sums = Sums::of(frame);
        let grids = SIDES.step_by(2).filter_map(|side| {
            let x = (0..side).min_by_key(|&x| sums.distinct_bytes([x, 0], [side, 1], SAMPLED_ROWS))?;
            let (bytes, y) = (0..side).map(|y| (sums.distinct_bytes([x, y], [side; 2], side), y)).min()?;
            Some(Self { side: side as i32, corner: [x as i32, y as i32], bytes })
        });
        grids.min_by_key(|grid| grid.bytes + CELL_BYTES * WIDTH * HEIGHT / grid.side.pow(2) as usize)
    }
}

/// For each point, the hash of all that is above it and to its left, and how many runs start there.
struct Sums(Vec<[(u64, u32); WIDTH + 1]>);

impl Sums {
    fn of(frame: &Frame) -> Self {
        let mut sums = vec![[(0u64, 0); WIDTH + 1]; HEIGHT + 1];
        for (y, row) in frame.rows().iter().enumerate() {
            let (mut hash, mut runs) = (0u64, 0);
            for (x, &pixel) in row.0.iter().enumerate() {
                hash = hash.wrapping_mul(BASES[0]).wrapping_add(pixel.into());
                runs += u32::from(pixel != row.0[x.saturating_sub(1)]);
                let above = sums[y][x + 1];
                sums[y + 1][x + 1] = (above.0.wrapping_mul(BASES[1]).wrapping_add(hash), above.1 + runs);
            }
        }
        Self(sums)
    }

    /// Of the cells from `corner` on, in rows `pitch` apart, and as if they filled the screen.
    fn distinct_bytes(&self, corner: [usize; 2], [width, height]: [usize; 2], pitch: usize) -> usize {
        let [across, down] = [BASES[0].wrapping_pow(width as u32), BASES[1].wrapping_pow(height as u32)];
        let (mut seen, mut bytes, mut cells) = ([0u64; (1 << SEEN_BITS) / 64], 0, 0);
        for y in (corner[1]..=HEIGHT - height).step_by(pitch) {
            let (top, bottom) = (&self.0[y], &self.0[y + height]);
            let before = |x: usize| (bottom[x].0.wrapping_sub(top[x].0.wrapping_mul(down)), bottom[x].1 - top[x].1);
            let mut left = before(corner[0]);
            for right in (corner[0] + width..WIDTH + 1).step_by(width).map(before) {
                let hash = right.0.wrapping_sub(left.0.wrapping_mul(across));
                let bit = ((hash ^ hash >> 32).wrapping_mul(BASES[0]) >> (u64::BITS - SEEN_BITS)) as usize;
                if seen[bit / 64] >> (bit % 64) & 1 == 0 {
                    seen[bit / 64] |= 1 << (bit % 64);
                    bytes += IMAGE_BYTES + (2 * height + (right.1 - left.1) as usize).min(width * height);
                }
                (left, cells) = (right, cells + 1);
            }
        }
        bytes * WIDTH * HEIGHT / (cells * width * pitch)
    }
}
