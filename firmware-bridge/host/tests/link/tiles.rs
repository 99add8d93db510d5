//! Tile layers: what they draw, what they cost the host, and what reaches the LCD.

use fastrand::Rng;
use wirecade_host::simulation::{Rig, VirtualBoard};
use wirecade_host::{Buzzer, LinkOptions};
use wirecade_scene::{Image, ItemId, Paint, Placement, Rgb565, Scene, Shape, TileGrid};

use crate::support::art;
use crate::support::crowd::stones;
use crate::support::emulated::pinned;
use crate::support::scenes::image;

/// A small map of any cell size, whose tiles are plain, textured or full of holes, and lie in patches.
struct Map {
    grid: TileGrid,
    tiles: Vec<Image>,
    cells: Vec<usize>,
    paint: Paint,
}

impl Map {
    fn new(rng: &mut Rng) -> Self {
        let grid = TileGrid { side: rng.u8(6..40), columns: rng.u32(1..40), rows: rng.u32(1..30) };
        let plain = [[200, 0, 0, 255], [0, 90, 0, 255]].map(|colour| art::draw(1, 1, |_, _| colour));
        let tiles = plain.into_iter().chain((0..3).map(|_| image(rng, 20))).collect();
        let patches = std::iter::repeat_with(|| vec![[0, 0, 0, 1, 2, 3, 4, 9, 9][rng.usize(..9)]; rng.usize(1..60)]);
        let cells = patches.flatten().take((grid.columns * grid.rows) as usize).collect();
        let paint = if rng.u8(..4) == 0 { Paint { alpha: 150, ..Paint::solid(Rgb565(0xfe10)) } } else { Paint::PLAIN };
        Self { grid, tiles, cells, paint }
    }

    fn tile(&self, column: u32, row: u32) -> Option<&Image> {
        self.tiles.get(self.cells[(row * self.grid.columns + column) as usize])
    }

    fn scene(&self, [x, y]: [i32; 2]) -> Scene {
        let mut scene = Scene::default();
        scene.set_scroll(1, x, y);
        let placement = Placement { layer: 1, x: 5, y: -3, paint: self.paint, ..Placement::default() };
        scene.push_tiles(ItemId::default(), placement, self.grid, |column, row| self.tile(column, row));
        scene
    }
}

#[test]
fn a_tile_layer_draws_as_its_cells_would_one_by_one() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (map, [left, top]) = (Map::new(rng), [rng.i32(-100..200), rng.i32(-100..200)]);
        let (mut cells, side) = (Scene::default(), u16::from(map.grid.side));
        for (column, row) in (0..map.grid.columns).flat_map(|column| (0..map.grid.rows).map(move |row| (column, row))) {
            let Some(image) = map.tile(column, row).cloned() else { continue };
            let (x, y) = (5 - left + column as i32 * i32::from(side), -3 - top + row as i32 * i32::from(side));
            let placement = Placement { x, y, paint: map.paint, ..Placement::default() };
            cells.push(ItemId::default(), placement, Shape::Image { image, w: side, h: side, u: 0, v: 0 });
        }
        assert_eq!(map.scene([left, top]).render().differences(&cells.render()), 0, "seed {seed}");
    }
}

#[test]
fn a_map_of_any_size_is_asked_only_about_cells_near_the_screen() {
    let (tile, grid) = (art::draw(1, 1, |_, _| [255; 4]), TileGrid { side: 16, columns: u32::MAX, rows: u32::MAX });
    let (mut scene, mut asked) = (Scene::default(), 0);
    scene.set_scroll(0, 2_000_000_001, 1_000_000_001);
    scene.push_tiles(ItemId::default(), Placement::default(), grid, |_, _| {
        asked += 1;
        Some(&tile)
    });
    assert!(asked < 1200 && scene.items().len() <= 36, "{asked} cells, {} items", scene.items().len());
    assert!(scene.render().pixels().all(|pixel| pixel == Rgb565::WHITE));
}

#[test]
fn tiles_that_move_any_way_and_change_are_exact_on_the_virtual_board() {
    for seed in 0..24 {
        let (rng, mut rig) = (&mut Rng::with_seed(seed), Rig::new(VirtualBoard::default(), LinkOptions::default()));
        let (mut map, mut camera) = (Map::new(rng), [0; 2]);
        for _ in 0..12 {
            let most = [0, 3, 3, 50][rng.usize(..4)];
            camera = camera.map(|at| at + if rng.u8(..3) == 0 { 0 } else { rng.i32(-most..=most) });
            for _ in 0..rng.u8(..6) {
                let cell = rng.usize(..map.cells.len());
                map.cells[cell] = rng.usize(..7);
            }
            rig.tick(map.scene(camera), &Buzzer::default());
            rig.settle().unwrap_or_else(|stalled| panic!("seed {seed}: {stalled}"));
        }
    }
}

/// On the virtual board. The sprite is in no list of what lies ahead, and takes several ticks of this wire.
#[test]
fn a_sprite_that_is_about_to_scroll_in_is_fetched_first() {
    let stone = stones(&mut Rng::with_seed(1), 1, 16).remove(0);
    let scene = |tick: i32| {
        let mut scene = Scene::default();
        scene.set_scroll(1, 2 * tick, 0);
        scene.push(
            ItemId::default(),
            Placement { layer: 1, x: 150, ..Placement::default() },
            Shape::Box { w: 9, h: 9 },
        );
        art::sprite(&mut scene, ItemId { owner: 1, slot: 0 }, 1, [400, 100], false, &stone);
        scene
    };
    let measures = super::run(&mut Rig::new(VirtualBoard::default(), pinned(19_200)), 60, scene);
    assert!(measures.bytes.iter().sum::<u64>() > 60 * 3 + 64 && measures.late_frames == 0, "{:?}", measures.delays);
}
