//! The scene as a host builds it, afresh each tick.

use crate::canvas::fill_run;
use crate::tiles::BESIDE;
use crate::{
    Bounds, Coverage, Flip, Frame, Image, Images, Item, LAYERS, NearbyImage, Packed, Paint, Rgb565, Shape, TEXT_RUN,
    WIDTH,
};

/// With more items than this, it pays to look for those that are hidden.
const CROWD: usize = 256;

/// Tells the link which item of the last scene an item is. Any values draw correctly; steady ones cost fewer bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId {
    /// Such as an entity's bits.
    pub owner: u64,
    /// Which of the owner's items this is.
    pub slot: u32,
}

/// Where and how a shape is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Below [`LAYERS`].
    pub layer: u8,
    /// In the layer: the item shows at this less the layer's scroll.
    pub x: i32,
    /// As `x`, and downward.
    pub y: i32,
    /// Mirrors the shape.
    pub flip: Flip,
    /// Its colour or tint, and how it is laid on.
    pub paint: Paint,
}

/// Items in drawing order, back to front, over a plain background.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// What shows where no item does.
    pub background: Rgb565,
    /// Images that may be drawn soon, likeliest first. A board fetches them while its link is idle.
    pub ahead: Vec<Image>,
    pub(crate) nearby: Vec<NearbyImage>,
    scroll: [[i32; 2]; LAYERS],
    /// How far each layer may soon scroll at once.
    pub(crate) leaps: [[i32; 2]; LAYERS],
    items: Vec<(ItemId, Item<Image>)>,
    upcoming: Vec<Upcoming>,
}

/// An item that draws nothing yet. A board takes such items a few at a time, so that they need not all come at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upcoming {
    /// How many of the scene's items are behind it.
    pub depth: usize,
    /// The id that it will have when it shows.
    pub id: ItemId,
    /// As it would be drawn now.
    pub item: Item<Image>,
}

/// On the host, an image needs no looking up.
struct Direct;

impl Images<Image> for Direct {
    fn get<'a>(&'a self, image: &'a Image) -> Option<Packed<'a>> {
        image.packed()
    }
}

impl Shape<Image> {
    /// The whole image, once, at its own size.
    pub fn sprite(image: &Image) -> Self {
        Self::Image { image: image.clone(), w: image.width(), h: image.height(), u: 0, v: 0 }
    }
}

impl Item<Image> {
    /// The part of the screen outside which it draws nothing.
    pub fn screen_bounds(&self) -> Option<Bounds> {
        self.bounds(&Direct)
    }

    /// As [`screen_bounds`](Self::screen_bounds), but not cut to the screen.
    pub fn reach(&self) -> Bounds {
        self.shape.bounds(self.flip, &Direct).moved(self.x.into(), self.y.into())
    }
}

impl Scene {
    /// Removes the items and the scrolls. The background and `ahead` stay.
    pub fn clear(&mut self) {
        self.items.clear();
        self.nearby.clear();
        self.upcoming.clear();
        (self.scroll, self.leaps) = Default::default();
    }

    /// Sets the point of `layer` that shows at the screen's top left. Do so before pushing its items.
    ///
    /// A layer only scrolls. What is in front is decided by the order of pushing alone.
    pub fn set_scroll(&mut self, layer: u8, x: i32, y: i32) {
        self.scroll[usize::from(layer) % LAYERS] = [x, y];
    }

    /// Says that `layer` may soon scroll this far at once, as in a flip to the next screen. Do so before pushing its
    /// items: those that the leap would bring into view are then sent ahead.
    pub fn expect_leap(&mut self, layer: u8, x: i32, y: i32) {
        self.leaps[usize::from(layer) % LAYERS] = [x, y];
    }

    /// The items that were pushed to be sent ahead.
    pub fn upcoming(&self) -> &[Upcoming] {
        &self.upcoming
    }

    /// Each layer's, as [`set_scroll`](Self::set_scroll) left it.
    pub fn scroll(&self) -> &[[i32; 2]; LAYERS] {
        &self.scroll
    }

    /// The images around the screen, which a board fetches before they show.
    pub fn nearby(&self) -> &[NearbyImage] {
        &self.nearby
    }

    /// Those that are on the screen, back to front.
    pub fn items(&self) -> &[(ItemId, Item<Image>)] {
        &self.items
    }

    /// The items, less those of a crowded scene that solid ones hide.
    pub fn visible_items(&self) -> impl Iterator<Item = &(ItemId, Item<Image>)> {
        let hidden = if self.items.len() > CROWD { self.hidden() } else { Vec::new() };
        self.items.iter().enumerate().filter(move |&(index, _)| hidden.get(index) != Some(&true)).map(|(_, item)| item)
    }

    fn hidden(&self) -> Vec<bool> {
        let (mut hidden, mut covered) = (vec![true; self.items.len()], Coverage::default());
        // Most of a heap lies behind one of its items, which is quicker to test than every row.
        let mut largest = Bounds::default();
        for ((_, item), hidden) in self.items.iter().zip(&mut hidden).rev() {
            let Some(bounds) = item.screen_bounds() else { continue };
            *hidden = bounds.within(largest) == Some(bounds) || covered.covers(bounds);
            if !*hidden && item.rim(&Direct) == Some(0) {
                covered.add(bounds);
                largest = std::cmp::max_by_key(largest, bounds, |bounds| bounds.area());
            }
        }
        hidden
    }

    /// Adds an item in front of the others, unless it is invisible or off the screen. Text with no alpha is sent ahead.
    ///
    /// A shape reaches at most 32,767 pixels from its position.
    pub fn push(&mut self, id: ItemId, placement: Placement, shape: Shape<Image>) {
        let Placement { layer, x, y, flip, paint } = placement;
        let layer = layer % LAYERS as u8;
        let [left, top] = self.scroll[usize::from(layer)];
        if let (Ok(x), Ok(y)) = (x.saturating_sub(left).try_into(), y.saturating_sub(top).try_into()) {
            let item = Item { x, y, layer, flip, paint, shape };
            if item.screen_bounds().is_some() {
                return self.items.push((id, item));
            }
            self.note_nearby(&item);
            let soon = match (self.leaps[usize::from(layer)], paint.alpha) {
                (_, 0) if matches!(item.shape, Shape::Text { .. }) => item.reach().on_screen(),
                ([0, 0], _) | (_, 0) => None,
                ([right, down], _) => item.reach().moved(right.saturating_neg(), down.saturating_neg()).on_screen(),
            };
            let beside = Bounds { left: -BESIDE, right: WIDTH as i32 + BESIDE, ..Bounds::SCREEN };
            if soon.is_some() || matches!(item.shape, Shape::Tiles(_)) && item.reach().within(beside).is_some() {
                self.upcoming.push(Upcoming { depth: self.items.len(), id, item });
            }
        }
    }

    /// Adds glyphs side by side, as one item for each [`TEXT_RUN`] of them, in slots from `id`'s onward.
    /// Returns how many slots that takes.
    pub fn push_text(&mut self, id: ItemId, mut placement: Placement, glyphs: &[Image], spacing: i8) -> u32 {
        let runs = glyphs.chunks(TEXT_RUN);
        let slots = runs.len() as u32;
        for (offset, run) in (0..).zip(runs) {
            let shape = Shape::Text { spacing, glyphs: std::array::from_fn(|index| run.get(index).cloned()) };
            self.push(ItemId { slot: id.slot.wrapping_add(offset), ..id }, placement, shape);
            let advance = run.iter().map(|glyph| i32::from(glyph.width()) + i32::from(spacing)).sum();
            placement.x = placement.x.saturating_add(advance);
        }
        slots
    }

    /// The pixels that a board's LCD will hold.
    pub fn render(&self) -> Frame {
        let mut frame = Frame::default();
        self.render_into(&mut frame);
        frame
    }

    /// As [`render`](Self::render), into a frame that is already there.
    pub fn render_into(&self, frame: &mut Frame) {
        let mut canvas = frame.canvas();
        fill_run(canvas.pixels(), self.background.0);
        self.visible_items().for_each(|(_, item)| item.draw(&Direct, &mut canvas));
    }
}
