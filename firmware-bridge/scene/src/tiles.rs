//! Tile layers. A map of any size costs only the blocks of it that are on the screen.

use std::collections::HashMap;
use std::ops::Range;

use crate::{
    BLOCK_COLUMNS, BLOCK_ROWS, Block, Bounds, HEIGHT, Image, Item, ItemId, LAYERS, Placement, Scene, Shape, WIDTH,
};

/// Tiles within this many pixels of the screen are fetched before they show.
const MARGIN: i64 = 64;

/// Blocks within this many pixels of the screen's sides are sent ahead, since a column of them shows all at once.
pub(crate) const BESIDE: i32 = 16;

/// Blocks this far apart share a slot. They are never on one screen, even with cells of one pixel.
const SLOT_PERIOD: u32 = 128;

/// The size of a map of square cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileGrid {
    /// Of a cell, in pixels.
    pub side: u8,
    /// The cells across.
    pub columns: u32,
    /// The cells down.
    pub rows: u32,
}

impl TileGrid {
    /// How many slots of an [`ItemId`] a tile layer takes.
    pub const SLOTS: u32 = SLOT_PERIOD * SLOT_PERIOD;

    /// The columns and rows within `margin` of the screen, if the map's corner is at `corner` on it, and those that a
    /// `leap` of up to a screen would show.
    fn near(self, corner: [i64; 2], margin: i64, leap: [i32; 2]) -> [Range<u32>; 2] {
        [(0, WIDTH as i64, self.columns), (1, HEIGHT as i64, self.rows)].map(|(axis, screen, count)| {
            let cell = |pixel: i64| (pixel - corner[axis]).div_euclid(self.side.into());
            let within = |cell: i64| cell.clamp(0, count.into()) as u32;
            let leap = i64::from(leap[axis]).clamp(-screen, screen);
            within(cell(leap.min(-margin)))..within(cell(screen + leap.max(margin) - 1) + 1)
        })
    }
}

/// A tile or a sprite that is just off the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearbyImage {
    /// What it will show.
    pub image: Image,
    /// How far the view must move right and down for it to show.
    pub beyond: [i32; 2],
}

impl NearbyImage {
    /// The tile that would be at `cell` on the screen.
    pub fn at(image: &Image, cell: Bounds) -> Self {
        let beyond = |from: i32, to: i32, screen: usize| (from + 1 - screen as i32).max(0) + (to - 1).min(0);
        Self {
            image: image.clone(),
            beyond: [beyond(cell.left, cell.right, WIDTH), beyond(cell.top, cell.bottom, HEIGHT)],
        }
    }

    /// How far the view must move for it to show, in pixels.
    pub fn distance(&self) -> i32 {
        self.beyond[0].abs() + self.beyond[1].abs()
    }
}

impl Scene {
    /// Lists the images of an item that is not on the screen, if it is near.
    pub(crate) fn note_nearby(&mut self, item: &Item<Image>) {
        // The tiles of a block are listed one by one.
        if item.paint.alpha != 0 && !matches!(item.shape, Shape::Tiles(_)) {
            let images = item.shape.images().map(|image| NearbyImage::at(image, item.reach()));
            self.nearby.extend(images.filter(|near| i64::from(near.distance()) <= MARGIN));
        }
    }

    /// Adds a tile layer with its top left corner at `placement`, in [`TileGrid::SLOTS`] slots from `id`'s onward.
    ///
    /// `tile` gives the image at a column and row, and is asked only about cells on or near the screen. An image is
    /// repeated or cut to fill its cell, and does not flip.
    pub fn push_tiles<'a>(
        &mut self,
        id: ItemId,
        placement: Placement,
        grid: TileGrid,
        mut tile: impl FnMut(u32, u32) -> Option<&'a Image>,
    ) {
        if grid.side == 0 || placement.paint.alpha == 0 {
            return;
        }
        let [left, top] = self.scroll()[usize::from(placement.layer) % LAYERS].map(i64::from);
        let corner = [i64::from(placement.x) - left, i64::from(placement.y) - top];
        let (wide, high, side) = (BLOCK_COLUMNS as u32, BLOCK_ROWS as u32, i64::from(grid.side));
        let leap = self.leaps[usize::from(placement.layer) % LAYERS];
        let ([columns, _], [_, rows]) = (grid.near(corner, BESIDE.into(), leap), grid.near(corner, 0, leap));
        // Column by column, so that the blocks which a sideways scroll brings in are neighbours in the list.
        for across in columns.start / wide..columns.end.div_ceil(wide) {
            for down in rows.start / high..rows.end.div_ceil(high) {
                let (column, row) = (across * wide, down * high);
                let cells = std::array::from_fn(|index| {
                    let (right, below) = (index as u32 % wide, index as u32 / wide);
                    let is_on_map = right < grid.columns - column && below < grid.rows - row;
                    is_on_map.then(|| tile(column + right, row + below)).flatten().cloned()
                });
                let place = |start: i32, cell: u32| (i64::from(start) + i64::from(cell) * side).try_into();
                if let (Ok(x), Ok(y)) = (place(placement.x, column), place(placement.y, row)) {
                    let slot = id.slot.wrapping_add(across % SLOT_PERIOD * SLOT_PERIOD + down % SLOT_PERIOD);
                    let shape = Shape::Tiles(Block { side: grid.side, cells });
                    self.push(ItemId { slot, ..id }, Placement { x, y, ..placement }, shape);
                }
            }
        }

        let [columns, rows] = grid.near(corner, 0, [0, 0]);
        let ([wider, taller], mut seen) = (grid.near(corner, MARGIN, leap), HashMap::new());
        for row in taller {
            for column in wider.clone().filter(|column| !(columns.contains(column) && rows.contains(&row))) {
                let Some(image) = tile(column, row) else { continue };
                let [left, top] =
                    [(0, column), (1, row)].map(|(axis, cell)| (corner[axis] + i64::from(cell) * side) as i32);
                let near = NearbyImage::at(image, Bounds::sized(side as i32, side as i32).moved(left, top));
                let index = *seen.entry((image, near.beyond.map(i32::signum))).or_insert(self.nearby.len());
                match self.nearby.get_mut(index) {
                    None => self.nearby.push(near),
                    Some(other) if near.distance() < other.distance() => *other = near,
                    Some(_) => {}
                }
            }
        }
    }
}
