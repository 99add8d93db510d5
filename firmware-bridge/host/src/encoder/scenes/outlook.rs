//! Guesses which images the next frames will need, from the way that things are moving.

use wirecade_scene::{Coverage, Image, NearbyImage, Scene};

use super::diff::{Diff, Entry, NEW};
use super::slices::Slicer;
use crate::encoder::memory::Outlook;

/// The images that something would move over in this many frames, but no further than this, are fetched ahead.
const FORESIGHT: i32 = 4;
const FURTHEST: i32 = 12;

/// What is this near to the screen is about to show: if the view has been moving towards it, and in any case.
const ON_THE_WAY: i32 = 40;
const AT_THE_EDGE: i32 = 16;

/// When the images are too many, the scene's own list may take one part in this many of the memory.
const AHEAD_SHARE: usize = 3;

/// `is_whole` says that the frame gives the board every item of `scene`.
pub fn of(scene: &Scene, diff: &Diff, slicer: &Slicer, is_whole: bool, memory: usize) -> Outlook {
    let mut tiles: Vec<_> = scene.nearby().iter().chain(&slicer.nearby).collect();
    tiles.sort_by_key(|tile| tile.distance());
    let is_coming = |tile: &&NearbyImage| {
        let is_on_the_way = (0..2).all(|axis| [0, diff.heading[axis]].contains(&tile.beyond[axis].signum()));
        tile.distance() <= if is_on_the_way { ON_THE_WAY } else { AT_THE_EDGE }
    };
    let (coming, others): (Vec<_>, Vec<_>) = tiles.into_iter().partition(is_coming);

    let mut outlook = Outlook::default();
    if !is_whole {
        outlook.near.extend(in_the_way(diff).cloned());
    }
    outlook.near.extend(coming.into_iter().map(|tile| tile.image.clone()));
    if !slicer.overflows() {
        outlook.near.extend(scene.upcoming().iter().flat_map(|next| next.item.shape.images()).cloned());
    }
    let ahead = scene.ahead.iter().filter(|image| !slicer.is_sliced(image));
    if slicer.overflows() {
        let mut room = memory / AHEAD_SHARE;
        let fits = |image: &&Image| room.checked_sub(image.bytes().len()).map(|left| room = left).is_some();
        outlook.ahead.extend(ahead.filter(fits).cloned());
    } else {
        outlook.ahead.extend(ahead.chain(others.into_iter().map(|tile| &tile.image)).cloned());
    }
    // An overflowing scene's own images would crowd out the rest, so they are kept only while there is room to spare.
    if !slicer.overflows() {
        outlook.shown.extend(scene.items().iter().flat_map(|(_, item)| item.shape.images()).cloned());
    }
    outlook
}

/// The images of the items that lie in the way of those that are moving.
fn in_the_way(diff: &Diff) -> impl Iterator<Item = &Image> {
    let mut paths = Coverage::default();
    for entry in diff.entries.iter().filter(|entry| entry.changed) {
        if let ([Some(old), Some(new)], Some(bounds)) = (&entry.items, entry.bounds[NEW]) {
            let on = |from: i16, to: i16| ((i32::from(to) - i32::from(from)) * FORESIGHT).clamp(-FURTHEST, FURTHEST);
            paths.add(bounds.moved(on(old.x, new.x), on(old.y, new.y)).around(bounds).on_screen().unwrap_or(bounds));
        }
    }
    let is_in_the_way = move |entry: &&Entry| entry.bounds[NEW].is_some_and(|bounds| paths.touches(bounds));
    diff.entries.iter().filter(is_in_the_way).flat_map(|entry| &entry.items[NEW]).flat_map(|item| item.shape.images())
}
