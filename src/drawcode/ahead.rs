//! Tells the link which images may be drawn soon, so that a board has them before they are needed.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use wirecade_plugin::Screen;
use wirecade_scene::Image;

use super::layer::{Backstage, InLayer, Layer};
use super::object::DrawObject;
use super::photo::Photo;
use super::skins::SkinCache;
use super::text::Text;

/// What the last list was made from. The list is made again only when this changes.
#[derive(Default, PartialEq)]
pub(super) struct Sources {
    /// Each live skin's place in the cache, its version, and an entry that an object is on.
    entries: Vec<(usize, u32, Option<usize>)>,
    /// And photos.
    glyphs: Vec<Image>,
}

/// Likeliest first: the rest of each running animation, then glyphs, then whatever else the live skins can draw.
pub(super) fn look_ahead(
    objects: Query<(&DrawObject, Option<&InLayer>)>,
    (texts, photos): (Query<&Text>, Query<&Photo>),
    layers: Query<&Layer>,
    backstage: Res<Backstage>,
    cache: Res<SkinCache>,
    mut last: Local<Sources>,
    mut screen: ResMut<Screen>,
) {
    let mut now = Sources::default();
    for (object, member) in &objects {
        let Some(binding) = object.binding() else { continue };
        let behind = *backstage == Backstage::Hidden && backstage.hides(Layer::of(member, &layers));
        let entry = (binding.skin, cache.skins[binding.skin].version, binding.entry.filter(|_| !behind));
        if let Err(place) = now.entries.binary_search(&entry) {
            now.entries.insert(place, entry);
        }
    }
    let photos = photos.iter().filter(|photo| photo.hidden).map(|photo| &photo.image);
    now.glyphs = distinct(photos.chain(texts.iter().flat_map(Text::upcoming)));
    if *last == now {
        return;
    }
    let images = |skin: usize, entry| cache.skins[skin].skin.iter().flat_map(move |skin| skin.images(entry));
    let running =
        now.entries.iter().filter(|entry| entry.2.is_some()).flat_map(|&(skin, _, entry)| images(skin, entry));
    let mut skins: Vec<_> = now.entries.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0).collect();
    // A small skin is one character's, and any of it may be next. Most of a large one is for other places.
    skins.sort_by_cached_key(|&skin| images(skin, None).map(|image| image.bytes().len()).sum::<usize>());
    let others = skins.into_iter().flat_map(|skin| images(skin, None));
    screen.0.ahead = distinct(running.chain(&now.glyphs).chain(others));
    *last = now;
}

/// Each image once, where it first comes.
pub(super) fn distinct<'a>(images: impl IntoIterator<Item = &'a Image>) -> Vec<Image> {
    let mut seen = HashSet::new();
    images.into_iter().filter(|&image| seen.insert(image)).cloned().collect()
}
