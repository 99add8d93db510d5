//! A side-scroller without end: textured terrain, two ranges of hills and clouds behind it, a dozen sprites and a HUD.

use fastrand::Rng;
use wirecade_scene::{Frame, Image, ItemId, Paint, Placement, Rgb565, Scene, Shape, TileGrid};

use super::art::{self, CLEAR, Hud};
use super::crowd::shuttle;

const GRID: TileGrid = TileGrid { side: 16, columns: 100_000, rows: 15_000 };

/// The terrain takes a new set of tiles after this many columns. All the sets are several times a board's memory.
const REGION: u32 = 64;
const REGIONS: usize = 24;

const WORLD: u8 = 1;

/// Where each kind of tile starts in a set. Soil has three looks, and grass two.
const SOIL: usize = 0;
const GRASS: usize = 3;
const LEFT_CORNER: usize = 5;
const RIGHT_CORNER: usize = 6;
const BRICK: usize = 7;
const BUSH: usize = 8;

pub struct Scroller {
    seed: u64,
    tile_sets: Vec<[Image; 9]>,
    ranges: [Image; 2],
    cloud: Image,
    walkers: [[Image; 2]; 3],
    hud: Hud,
}

fn tile_set(rng: &mut Rng) -> [Image; 9] {
    let (earth, leaf, clay) =
        (art::shades(rng, [120, 80, 56]), art::shades(rng, [56, 140, 40]), art::shades(rng, [150, 110, 90]));
    std::array::from_fn(|kind| {
        let (stones, fringe) = (art::stones(rng, earth), rng.u32(..));
        art::draw(16, 16, |x, y| {
            let turf = 3 + (fringe >> (2 * x) & 3) as usize;
            match kind {
                LEFT_CORNER if x + y < 3 => CLEAR,
                RIGHT_CORNER if 15 - x + y < 3 => CLEAR,
                GRASS..BRICK if y <= turf => leaf[if y == turf { 0 } else { 3 - y.min(4) / 2 }],
                BRICK if y % 8 == 7 || (x + y / 8 * 8) % 16 == 15 => clay[0],
                BRICK => clay[if y % 8 == 0 { 3 } else { 2 - usize::from(stones(x, y) == earth[0]) }],
                BUSH if x.abs_diff(8).pow(2) + (15 - y).pow(2) > 40 + 4 * turf => CLEAR,
                BUSH => leaf[earth.iter().position(|&shade| shade == stones(x, y)).unwrap_or(0)],
                _ => stones(x, y),
            }
        })
    })
}

impl Scroller {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (far, near) = (art::shades(rng, [90, 120, 160]), art::shades(rng, [50, 100, 90]));
        Self {
            seed,
            tile_sets: (0..REGIONS).map(|_| tile_set(rng)).collect(),
            ranges: [art::hills(rng, 240, 90, [far[2], far[3]]), art::hills(rng, 200, 128, [near[1], near[2]])],
            cloud: art::draw(40, 12, |x, y| {
                let puff = |centre: usize, size: usize| x.abs_diff(centre).pow(2) + (11 - y).pow(2) < size;
                if puff(8, 50) || puff(19, 130) || puff(31, 70) { [250, 250, 255, 255] } else { CLEAR }
            }),
            walkers: [[200, 120, 40], [150, 50, 160], [190, 40, 40]].map(|colour| art::walker(rng, colour)),
            hud: Hud::new(),
        }
    }

    /// A number below `limit` that depends on the place alone.
    fn dice(&self, [a, b]: [u32; 2], limit: u32) -> u32 {
        Rng::with_seed(self.seed ^ (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15)).u32(..limit)
    }

    /// The row of the ground, within each storey of 15 rows.
    fn ground(&self, column: u32) -> u32 {
        9 + self.dice([column / 5, u32::MAX], 5)
    }

    fn tile(&self, column: u32, row: u32) -> Option<&Image> {
        let (ground, level, dice) = (self.ground(column), row % 15, self.dice([column, row], 6) as usize);
        let kind = match level {
            _ if level > ground => SOIL + dice % 3,
            _ if level == ground && self.ground(column.saturating_sub(1)) > ground => LEFT_CORNER,
            _ if level == ground && self.ground(column + 1) > ground => RIGHT_CORNER,
            _ if level == ground => GRASS + dice % 2,
            _ if level + 1 == ground && dice == 0 => BUSH,
            3..7 if self.dice([column / 3, row], 10) == 0 => BRICK,
            _ => return None,
        };
        Some(&self.tile_sets[(column / REGION) as usize % REGIONS][kind])
    }

    /// With the camera at this point of the level.
    pub fn scene(&self, tick: i32, [left, top]: [i32; 2]) -> Scene {
        let mut scene = Scene::default();
        scene.background = Rgb565::from_rgb(112, 176, 232);
        scene.ahead = self.hud.images().chain(self.walkers.as_flattened().iter().cloned()).collect();
        let (id, place) = (|owner, slot| ItemId { owner, slot }, |y| Placement { y, ..Placement::default() });
        scene.set_scroll(WORLD, left, top);
        scene.set_scroll(2, left / 8, 0);

        let haze = Placement { paint: Paint::solid(Rgb565::from_rgb(160, 208, 240)), ..place(64) };
        scene.push(id(0, 0), haze, Shape::Box { w: 320, h: 102 });
        for n in left / 8 / 130..left / 8 / 130 + 4 {
            art::sprite(&mut scene, id(1, n as u32), 2, [n * 130, 22 + n % 3 * 13], false, &self.cloud);
        }
        for (slot, image, y, slower) in [(0, &self.ranges[0], 76, 4), (1, &self.ranges[1], 112, 2)] {
            let u = (left / slower % i32::from(image.width())) as u16;
            scene.push(
                id(2, slot),
                place(y),
                Shape::Image { image: image.clone(), w: 320, h: image.height(), u, v: 0 },
            );
        }
        scene.push_tiles(id(3, 0), Placement { layer: WORLD, ..place(0) }, GRID, |column, row| self.tile(column, row));

        // One creature to each 28 columns of pixels keeps eleven or more on the screen, beside the hero.
        for storey in top / 240..=top / 240 + 1 {
            for n in (left / 28 - 2).max(0)..left / 28 + 13 {
                let (ticks, kind) = (40 + n % 7 * 9, 1 + n as usize % 2);
                let x = n * 28 + shuttle(tick + n * 17, 30, ticks);
                let hover = if kind == 2 { 30 + shuttle(tick + n * 5, 24, 36) } else { 0 };
                let y = storey * 240 + self.ground(n as u32 * 28 / 16) as i32 * 16 - 16 - hover;
                let (back, frame) = ((tick + n * 17) / ticks % 2 == 1, (tick + n) as usize / 10 % 2);
                art::sprite(
                    &mut scene,
                    id(5 + storey as u64, n as u32),
                    WORLD,
                    [x, y],
                    back,
                    &self.walkers[kind][frame],
                );
            }
        }
        let hero = [left + 120, top + 128 - tick % 50 * (50 - tick % 50) / 12];
        art::sprite(&mut scene, id(4, 0), WORLD, hero, false, &self.walkers[0][tick as usize / 6 % 2]);
        self.hud.draw(&mut scene, tick);
        scene
    }

    /// With a camera that moves this many pixels a second.
    pub fn moving(&self, tick: i32, speed: [i32; 2]) -> Scene {
        self.scene(tick, speed.map(|speed| speed * tick / 60))
    }
}

/// As plain pictures, with a camera that moves diagonally.
pub fn film() -> Box<dyn Iterator<Item = Frame>> {
    let scroller = Scroller::new(1);
    Box::new((0..).map(move |tick| scroller.moving(tick, [120, 60]).render()))
}
