//! Finds how far the whole picture has moved sideways, which the LCD can do by itself.

use wirecade_scene::{Frame, WIDTH};

/// In pixels, each way.
const FARTHEST: i16 = 64;

/// Every so many rows are compared. It is prime, so that it does not fall in step with tiles.
pub const ROW_STEP: usize = 7;

/// Below this many changes in those rows, there is too little to save.
const FEW_CHANGES: usize = 64;

/// The scroll to the left that leaves far fewer pixels to paint, or else 0.
pub fn best_scroll(old: &Frame, new: &Frame) -> i16 {
    let changes = |scroll: i16| -> usize {
        let rows = old.rows().iter().zip(new.rows()).step_by(ROW_STEP);
        rows.map(|(old, new)| {
            let (wrapped, moved) = old.0.split_at(turn(scroll));
            differences(moved, &new.0) + differences(wrapped, &new.0[moved.len()..])
        })
        .sum()
    };
    let still = changes(0);
    if still < FEW_CHANGES {
        return 0;
    }
    let scrolls = (1..=FARTHEST).flat_map(|distance| [distance, -distance]);
    // What does not move shakes until it is painted again, so a small gain is not worth it.
    let best = scrolls.map(|scroll| (changes(scroll), scroll)).min_by_key(|&(changes, _)| changes);
    best.filter(|&(changes, _)| changes < still * 3 / 4).map_or(0, |(_, scroll)| scroll)
}

/// What the LCD holds after a scroll.
pub fn scrolled(frame: &Frame, scroll: i16) -> Frame {
    let mut frame = frame.clone();
    frame.rows_mut().iter_mut().for_each(|row| row.0.rotate_left(turn(scroll)));
    frame
}

fn turn(scroll: i16) -> usize {
    scroll.rem_euclid(WIDTH as i16) as usize
}

pub fn differences(a: &[u16], b: &[u16]) -> usize {
    a.iter().zip(b).fold(0u16, |count, (a, b)| count.wrapping_add((a != b).into())).into()
}
