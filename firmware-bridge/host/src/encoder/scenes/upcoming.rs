//! Slips a scene's upcoming items to the board, one to a quiet frame, while it has room for them.

use bevy_platform::collections::{HashMap, HashSet};
use wirecade_scene::{Bounds, Image, Item, ItemId, Scene, Shape};

/// Items of the board's that stay free for what comes unannounced.
const SPARE_ITEMS: usize = 4;

/// How the wire is coping.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leeway {
    /// This frame has had to wait for it.
    None,
    /// It is free, but too slow for a column of tile blocks in one tick.
    Little,
    Ample,
}

#[derive(Default)]
pub struct Trickle {
    /// The upcoming items of the last frame, as they were sent, and how many others it had.
    sent: HashMap<ItemId, Item<Image>>,
    shown: usize,
}

impl Trickle {
    /// `items`, which are the scene's, with those upcoming that the board has already and perhaps one more.
    pub fn mix(
        &mut self,
        scene: &Scene,
        mut items: Vec<(ItemId, Item<Image>)>,
        capacity: usize,
        leeway: Leeway,
        is_held: impl Fn(&Image) -> bool,
    ) -> Vec<(ItemId, Item<Image>)> {
        let mut may_add = std::mem::replace(&mut self.shown, items.len()) == items.len() && leeway != Leeway::None;
        let mut sent = std::mem::take(&mut self.sent);
        // An item's depth means nothing in a list that has been sliced or thinned.
        if scene.upcoming().is_empty() || items.len() != scene.items().len() {
            return items;
        }
        let shown: HashSet<_> = items.iter().map(|&(id, _)| id).collect();
        for next in scene.upcoming().iter().filter(|next| !shown.contains(&next.id)) {
            if items.len() + SPARE_ITEMS >= capacity {
                break;
            }
            let item = match sent.remove(&next.id) {
                Some(_) if matches!(next.item.shape, Shape::Tiles(_)) => next.item.clone(),
                // To follow something that moves out of sight would cost more than to put it right when it shows.
                Some(old) if old.paint.alpha != 0 || old == next.item => old,
                // Blocks take fewer bytes side by side than one at a time.
                _ if leeway == Leeway::Ample && is_beside(&next.item) => continue,
                _ if next.item.shape.images().all(&is_held) && std::mem::take(&mut may_add) => next.item.clone(),
                _ => continue,
            };
            items.insert(next.depth + items.len() - self.shown, (next.id, item.clone()));
            self.sent.insert(next.id, item);
        }
        items
    }
}

fn is_beside(item: &Item<Image>) -> bool {
    let Bounds { top, bottom, .. } = item.reach();
    matches!(item.shape, Shape::Tiles(_)) && top < Bounds::SCREEN.bottom && bottom > 0
}
