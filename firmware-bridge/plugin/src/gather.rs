//! Gathers entities into a Scene, in a steady order and with steady ids, whatever it is that draws them.

use bevy::prelude::*;
use wirecade_scene::{Flip, HEIGHT, Image, ItemId, LAYERS, Paint, Placement, Rgb565, Scene, Shape, TileGrid, WIDTH};

/// A text's slots start here, since one entity may be both an object and a text.
const FIRST_TEXT_SLOT: u32 = 1 << 16;
const FIRST_TILE_SLOT: u32 = 1 << 24;

/// One entity's place in the drawing order.
pub struct Queued<Depth, Thing> {
    /// Higher is in front. Equals keep the order in which they came.
    pub depth: Depth,
    /// The owner of its items, by which they are known from tick to tick.
    pub entity: Entity,
    /// The entity that it scrolls with, if any.
    pub layer: Option<Entity>,
    /// Whatever `draw` needs of it.
    pub thing: Thing,
}

/// Builds a Scene each tick, and remembers which entity has each of its layers but the first, which never scrolls.
///
/// An entity takes a layer at once, so that its items need not all change when it first scrolls, and gives it up to one that
/// has scrolled if it has not. One that finds none draws the same, at more cost on the wire.
#[derive(Default)]
pub struct Gatherer {
    owners: [Option<Entity>; LAYERS - 1],
    /// Layers that may soon scroll this far at once. See [`Scene::expect_leap`].
    pub leaps: Vec<(Entity, IVec2)>,
}

impl Gatherer {
    /// Refills `scene` over `background`, calling `draw` for each of `things` from back to front.
    ///
    /// `layers` gives each entity that things scroll with, and its point that shows at the screen's top left.
    pub fn gather<Depth: Ord, Thing>(
        &mut self,
        scene: &mut Scene,
        background: Rgb565,
        layers: &[(Entity, IVec2)],
        things: impl IntoIterator<Item = Queued<Depth, Thing>>,
        mut draw: impl FnMut(Thing, &mut Canvas),
    ) {
        scene.clear();
        scene.background = background;
        self.scroll(layers, scene);
        let mut queue: Vec<_> = things.into_iter().collect();
        queue.sort_by(|a, b| a.depth.cmp(&b.depth));
        for Queued { entity, layer, thing, .. } in queue {
            let layer = layer.map_or(0, |layer| self.number(layer));
            draw(thing, &mut Canvas { scene, id: ItemId { owner: entity.to_bits(), slot: 0 }, layer });
        }
    }

    fn scroll(&mut self, layers: &[(Entity, IVec2)], scene: &mut Scene) {
        for owner in &mut self.owners {
            *owner = owner.filter(|&owner| layers.iter().any(|&(entity, _)| entity == owner));
        }
        let leap = |entity| self.leaps.iter().find(|leap| leap.0 == entity).map_or(IVec2::ZERO, |leap| leap.1);
        let moves = |&(entity, scroll): &(Entity, IVec2)| scroll != IVec2::ZERO || leap(entity) != IVec2::ZERO;
        let is_still = |owner: &Option<Entity>| layers.iter().any(|layer| *owner == Some(layer.0) && !moves(layer));
        for layer in layers {
            if !self.owners.contains(&Some(layer.0)) {
                let free = self.owners.iter().position(Option::is_none);
                let taken = free.or_else(|| self.owners.iter().rposition(is_still).filter(|_| moves(layer)));
                taken.inspect(|&index| self.owners[index] = Some(layer.0));
            }
        }
        for &(entity, scroll) in layers {
            if let number @ 1.. = self.number(entity) {
                scene.set_scroll(number, scroll.x, scroll.y);
                scene.expect_leap(number, leap(entity).x, leap(entity).y);
            }
        }
    }

    fn number(&self, layer: Entity) -> u8 {
        self.owners.iter().position(|&owner| owner == Some(layer)).map_or(0, |index| index as u8 + 1)
    }
}

/// Takes one entity's items, in screen coordinates, and numbers them.
pub struct Canvas<'a> {
    scene: &'a mut Scene,
    id: ItemId,
    layer: u8,
}

impl Canvas<'_> {
    /// Adds an item in the entity's next slot.
    pub fn put(&mut self, at: IVec2, flip: Flip, paint: Paint, shape: Shape<Image>) {
        let covers = |w: u16, h: u16| {
            at.max_element() <= 0 && at.x + i32::from(w) >= WIDTH as i32 && at.y + i32::from(h) >= HEIGHT as i32
        };
        // A plain backdrop costs no item.
        if matches!(shape, Shape::Box { w, h } if covers(w, h)) && paint.is_opaque() && self.scene.items().is_empty() {
            self.scene.background = paint.colour;
        } else {
            self.scene.push(self.id, self.placement(at, flip, paint), shape);
        }
        self.skip();
    }

    /// Takes at most a slot a glyph, from `slot` on among the entity's text slots.
    pub fn put_text(&mut self, slot: u32, at: IVec2, paint: Paint, glyphs: &[Image], spacing: i8) {
        let id = ItemId { slot: FIRST_TEXT_SLOT + slot, ..self.id };
        self.scene.push_text(id, self.placement(at, Flip::None, paint), glyphs, spacing);
    }

    /// Adds a tile layer with its top left corner at `at`. See [`Scene::push_tiles`].
    pub fn put_tiles<'a>(
        &mut self,
        at: IVec2,
        paint: Paint,
        grid: TileGrid,
        tile: impl FnMut(u32, u32) -> Option<&'a Image>,
    ) {
        let id = ItemId { slot: self.id.slot.wrapping_mul(TileGrid::SLOTS).wrapping_add(FIRST_TILE_SLOT), ..self.id };
        self.scene.push_tiles(id, self.placement(at, Flip::None, paint), grid, tile);
        self.skip();
    }

    /// Passes over a slot, so that an item which is empty this tick does not renumber those after it.
    pub fn skip(&mut self) {
        self.id.slot += 1;
    }

    fn placement(&self, at: IVec2, flip: Flip, paint: Paint) -> Placement {
        let IVec2 { x, y } = at.saturating_add(self.scene.scroll()[usize::from(self.layer)].into());
        Placement { layer: self.layer, x, y, flip, paint }
    }
}
