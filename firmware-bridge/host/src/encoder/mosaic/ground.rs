//! What moves with the view: a map of square cells, each with a tile that agrees with as much of it as has shown.

use std::cmp::Reverse;
use std::sync::Arc;

use bevy_platform::collections::HashMap;
use wirecade_scene::{Bounds, HEIGHT, Image, ItemId, Placement, Scene, TileGrid, WIDTH};

use super::cell::{Cell, Lesson};
use super::stencil::{Stencil, minus};
use super::view::{View, WORLD_LAYER};
use crate::encoder::mask::Point;

/// Cells are remembered this many pixels beyond the screen.
const REMEMBERED: i32 = 240;
const MOST_TILES: usize = 400;

/// With more than one cell in this many astir, the view is not one flat map.
const MOST_ASTIR: usize = 3;

struct Tile {
    stencil: Arc<Stencil>,
    /// A cell has been sure of it, so it has no sprite in it and no guess.
    is_sure: bool,
}

pub struct Ground {
    side: i32,
    /// By column and row.
    cells: HashMap<Point, Cell>,
    /// The commonest on the screen first, and then the latest to leave it.
    tiles: Vec<Tile>,
    /// How many cells on the screen have each image.
    uses: HashMap<Image, usize>,
    /// The scene's background, which needs no drawing.
    blank: Arc<Stencil>,
    /// The cells that differ from the picture.
    doubtful: Vec<Point>,
}

impl Ground {
    pub fn new(side: i32, background: u16) -> Option<Self> {
        let blank = Arc::new(Stencil::new([side; 2], None, |_| Some(background))?);
        let tiles = vec![Tile { stencil: blank.clone(), is_sure: true }];
        Some(Self { side, cells: HashMap::new(), tiles, uses: HashMap::new(), blank, doubtful: Vec::new() })
    }

    fn in_view(&self, view: &View) -> impl Iterator<Item = Point> + use<> {
        let [columns, rows] = [(view.camera[0], WIDTH), (view.camera[1], HEIGHT)]
            .map(|(camera, screen)| camera / self.side..(camera + screen as i32 - 1) / self.side + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
    }

    /// Gives each cell in view a known tile that agrees with it, if there is one, and marks what is left wrong.
    pub fn recognise(&mut self, view: &mut View) {
        for place in self.in_view(view) {
            let cell = self.cells.entry(place).or_insert_with(|| Cell::new(&self.blank));
            cell.at = minus(place.map(|cell| cell * self.side), view.camera);
            if !cell.mark(view) && !take_known(cell, &self.tiles, view) {
                self.doubtful.push(place);
            }
        }
    }

    /// Once the known sprites are found: makes new tiles for the cells that still differ, unless something stirs in them.
    pub fn learn(&mut self, view: &mut View) -> Option<()> {
        let mut astir = Vec::new();
        for place in std::mem::take(&mut self.doubtful) {
            let cell = self.cells.get_mut(&place)?;
            if cell.fits(&cell.tile, view) || take_known(cell, &self.tiles, view) {
                continue;
            }
            match cell.is_steady(view) {
                true => grow(cell, &mut self.tiles, view, Lesson::All)?,
                false => astir.push(place),
            }
        }
        if astir.len() * MOST_ASTIR > self.in_view(view).count() {
            return None;
        }
        self.survey(view, &astir)?;
        for place in astir {
            let cell = self.cells.get_mut(&place)?;
            // It may have been learnt with a sprite in it, which would then never be seen apart from the ground.
            let sure = self.tiles.iter().filter(|tile| tile.is_sure).map(|tile| &tile.stencil);
            let is_doubted = cell.is_suspect(view) || cell.needs(view, Lesson::Unseen);
            let mut lesson = Lesson::Unseen;
            if is_doubted && let Some(likest) = cell.likest(sure, view) {
                cell.take(likest, view);
                lesson = Lesson::Groundlike;
            }
            if cell.needs(view, lesson) {
                grow(cell, &mut self.tiles, view, lesson)?;
            }
            cell.observe(view);
            *self.uses.entry(cell.tile.image.clone()).or_default() += 1;
        }
        self.tidy(view);
        Some(())
    }

    /// Counts the uses of each tile, and finds which are sure, by the cells that are not `astir`.
    fn survey(&mut self, view: &View, astir: &[Point]) -> Option<()> {
        self.uses.clear();
        for place in self.in_view(view).filter(|place| !astir.contains(place)) {
            let cell = self.cells.get_mut(&place)?;
            if !cell.is_sure() {
                cell.observe(view);
                if cell.is_sure() {
                    match self.tiles.iter_mut().find(|tile| tile.stencil.image == cell.tile.image) {
                        Some(tile) => tile.is_sure = true,
                        None => self.tiles.push(Tile { stencil: cell.tile.clone(), is_sure: true }),
                    }
                }
            }
            *self.uses.entry(cell.tile.image.clone()).or_default() += 1;
        }
        Some(())
    }

    /// Puts the tiles in order, and forgets what is of no more use.
    fn tidy(&mut self, view: &View) {
        let near = Bounds::SCREEN.moved(-REMEMBERED, -REMEMBERED).around(Bounds::SCREEN.moved(REMEMBERED, REMEMBERED));
        let corner = |place: &Point| minus(place.map(|cell| cell * self.side), view.camera);
        self.cells.retain(|place, cell| cell.tile.bounds(corner(place)).within(near).is_some());
        self.tiles.retain(|tile| tile.is_sure || self.uses.contains_key(&tile.stencil.image));
        self.tiles.sort_by_cached_key(|tile| Reverse(self.uses.get(&tile.stencil.image)));
        self.tiles.truncate(MOST_TILES);
    }

    /// A cell off the screen is drawn if the board needs its tile anyway, since to blank it would cost bytes.
    pub fn draw(&self, scene: &mut Scene) {
        let grid = TileGrid { side: self.side as u8, columns: u32::MAX, rows: u32::MAX };
        let placement = Placement { layer: WORLD_LAYER, ..Placement::default() };
        scene.push_tiles(ItemId::default(), placement, grid, |column, row| {
            let image = &self.cells.get(&[column as i32, row as i32])?.tile.image;
            (*image != self.blank.image && self.uses.contains_key(image)).then_some(image)
        });
    }
}

/// Returns whether any of `tiles` fits.
fn take_known(cell: &mut Cell, tiles: &[Tile], view: &mut View) -> bool {
    let known = tiles.iter().find(|tile| cell.fits(&tile.stencil, view));
    known.map(|tile| cell.take(&tile.stencil, view)).is_some()
}

fn grow(cell: &mut Cell, tiles: &mut Vec<Tile>, view: &mut View, lesson: Lesson) -> Option<()> {
    let stencil = Arc::new(cell.grown(view, lesson)?);
    cell.take(&stencil, view);
    tiles.push(Tile { stencil, is_sure: false });
    Some(())
}
