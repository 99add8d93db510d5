//! Generated pictures that have no scene: a tiled level, a smooth landscape, and games drawn large and filtered down.

use fastrand::Rng;
use wirecade_scene::{Frame, Rgb565};

pub fn paint(colour: impl Fn(i32, i32) -> u16) -> Frame {
    let mut frame = Frame::default();
    for (y, row) in (0..).zip(frame.rows_mut()) {
        (0..).zip(&mut row.0).for_each(|(x, pixel)| *pixel = colour(x, y));
    }
    frame
}

fn rgb([red, green, blue]: [i32; 3]) -> u16 {
    Rgb565::from_rgb(red.clamp(0, 255) as u8, green.clamp(0, 255) as u8, blue.clamp(0, 255) as u8).0
}

/// The same for the same arguments, and otherwise as good as random.
fn hash(a: i32, b: i32, c: i32) -> i32 {
    Rng::with_seed((a as u64) << 42 ^ (b as u64) << 21 ^ c as u64).i32(0..1 << 16)
}

/// Lit pebbles in five shades of `base`, laid out by `kind`.
fn pebbles(kind: i32, base: [i32; 3], side: i32, x: i32, y: i32) -> u16 {
    let stones = (0..(9 * side * side / 256).max(3))
        .map(|stone| [x - hash(kind, stone, 0) % side, y - hash(kind, stone, 1) % side]);
    let [dx, dy] = stones.min_by_key(|[dx, dy]| dx * dx + dy * dy).unwrap_or_default();
    let shade = if dx * dx + dy * dy > 12 { 0 } else { (5 - dx - dy).clamp(2, 9) / 2 };
    rgb(base.map(|channel| channel * (3 + shade) / 6))
}

/// An endless level of square tiles: turf, rock and ledges under a banded sky.
pub struct Level {
    side: i32,
    tiles: Vec<Vec<u16>>,
}

impl Default for Level {
    fn default() -> Self {
        Self::new(16)
    }
}

impl Level {
    pub fn new(side: i32) -> Self {
        let bases = [[90, 190, 60], [190, 120, 70], [150, 140, 170]];
        let tile = |kind: i32| {
            (0..side * side).map(|at| pebbles(kind, bases[kind as usize / 4], side, at % side, at / side)).collect()
        };
        Self { side, tiles: (0..12).map(tile).collect() }
    }

    pub fn pixel(&self, x: i32, y: i32) -> u16 {
        let (side, column, row) = (self.side, x.div_euclid(self.side), y.div_euclid(self.side));
        let depth = row - 144 / side - hash(column.div_euclid(3), 0, 2) % 3;
        let material = match depth {
            ..-1 if hash(column.div_euclid(4), row, 3) % 5 == 0 => 2,
            ..0 => return rgb([70 + y / 24 * 8, 120 + y / 24 * 8, 220]),
            0 => 0,
            _ if depth < 64 / side => 1,
            _ => return rgb([70, 45, 40]),
        };
        let tile = &self.tiles[(material * 4 + hash(column, row, 4) % 4) as usize];
        tile[(y.rem_euclid(side) * side + x.rem_euclid(side)) as usize]
    }

    /// The view from `camera`, behind `walkers` who hop and change pose, and a counter that stands still.
    pub fn view(&self, camera: [i32; 2], walkers: i32, tick: i32) -> Frame {
        let mut frame =
            paint(|x, y| digits(tick / 6, x - 6, y - 6).unwrap_or_else(|| self.pixel(camera[0] + x, camera[1] + y)));
        for walker in 0..walkers {
            let hop = (40 - ((tick + 17 * walker) % 60 - 20).pow(2) / 10).max(0);
            let (left, top) = ((150 + walker * (53 + tick)) % 300, 130 + walker * 37 % 80 - hop);
            for (x, y) in (0..24).flat_map(|y| (0..16).map(move |x| (x, y))) {
                if 9 * (2 * x - 15) * (2 * x - 15) + 4 * (2 * y - 23) * (2 * y - 23) < 2304 {
                    let pose = 20 + if y < 12 { 0 } else { tick / 8 % 2 };
                    frame.rows_mut()[(top + y) as usize].0[(left + x) as usize] =
                        pebbles(pose, [250, 90, 80], 16, x, y % 16);
                }
            }
        }
        frame
    }
}

/// A plate with four marks on it, each of which stands for a digit.
fn digits(number: i32, x: i32, y: i32) -> Option<u16> {
    ((0..36).contains(&x) && (0..13).contains(&y)).then(|| {
        let digit = number / 10i32.pow(3 - x as u32 / 9) % 10;
        let inked = (2..7).contains(&(x % 9)) && (3..10).contains(&y) && hash(digit, x % 9, y) % 5 < 2;
        if inked { 0xffff } else { 0x18c5 }
    })
}

/// Smooth hills of colour with a little grain, like a photograph, in which hardly two neighbours are equal.
pub fn landscape(left: i32) -> Frame {
    paint(|x, y| {
        let wave = |a: f32, b: f32| (((left + x) as f32 / a).sin() * (y as f32 / b).cos() * 70.0) as i32;
        let light = 128 + wave(23.0, 31.0) / 2 + hash(left + x, y, 5) % 9;
        rgb([light + wave(57.0, 43.0), light, light - wave(91.0, 19.0)])
    })
}

/// Striped blots on a plain field, no two alike, seen from this far down it.
fn blots(top: i32) -> Frame {
    paint(|x, y| {
        let (column, row) = (x / 80, (top + y).div_euclid(70));
        let dice = |n: i32, limit: i32| hash(column, row, 6 + n) % limit;
        let (dx, dy) = (x % 80 - 25 - dice(0, 30), (top + y).rem_euclid(70) - 25 - dice(1, 20));
        match dx * dx + dy * dy < 100 + dice(2, 400) {
            true => rgb([dice(3, 256), (dx + dy * dice(4, 3)).rem_euclid(14) / 7 * 90, dice(5, 256)]),
            false => rgb([220, 210, 170]),
        }
    })
}

/// Each pixel is the mean of 4x4 of a picture four times the size.
fn filtered(frame: &mut Frame, [left, top, right, bottom]: [i32; 4], large: impl Fn(i32, i32) -> [i32; 3]) {
    for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
        let samples = (0..16).map(|n| large(4 * x + n % 4, 4 * y + n / 4));
        let sum = samples.fold([0; 3], |sum, sample| [0, 1, 2].map(|channel| sum[channel] + sample[channel]));
        frame.rows_mut()[y as usize].0[x as usize] = rgb(sum.map(|channel| channel / 16));
    }
}

/// A ball, a bat, a wall that loses a brick three times a second, and a score, all with soft edges.
pub fn bricks() -> impl Iterator<Item = Frame> {
    let bounce = |distance: i32, reach: i32| reach - (distance % (2 * reach) - reach).abs();
    (0..).scan(Frame::default(), move |frame, tick: i32| {
        let (ball, bat) =
            ([60 + bounce(tick * 47 / 10, 1160), 430 + bounce(tick * 53 / 10, 400)], 100 + bounce(tick * 9, 960));
        let large = |x: i32, y: i32| match (x, y) {
            _ if (x - ball[0]).pow(2) + (y - ball[1]).pow(2) < 225 => [255, 128, 128],
            (_, 861..882) if (bat..bat + 120).contains(&x) => [70, 70, 180],
            (10..154, 10..62) if digits(tick / 20, (x - 10) * 3 / 11, (y - 10) * 3 / 11) == Some(0xffff) => {
                [200, 60, 60]
            }
            (61..1216, 101..381)
                if (x - 61) % 105 < 100 && (y - 101) % 35 < 30 && (380 - y) / 35 * 11 + (x - 61) / 105 >= tick / 20 =>
            {
                [128, 128, 255]
            }
            _ => [230; 3],
        };
        let (x, y) = (ball[0] / 4, ball[1] / 4);
        let changing = if tick % 20 == 0 { [0, 0, 320, 240] } else { [x - 8, y - 8, x + 8, y + 8] };
        [changing, [0, 214, 320, 222]].into_iter().for_each(|area| filtered(frame, area, large));
        Some(frame.clone())
    })
}

/// Four buttons with soft lettering, one of which is lit.
pub fn menu(lit: i32) -> Frame {
    let mut frame = Frame::default();
    filtered(&mut frame, [0, 0, 320, 240], |x, y| {
        match (x - 490, (y - 250).div_euclid(110), (y - 250).rem_euclid(110)) {
            (x @ 60..240, button @ 0..4, y @ 20..48)
                if x % 20 < 15 && hash(button * 9 + x / 20, x % 20 / 5, y / 5) % 2 == 0 =>
            {
                [230; 3]
            }
            (0..300, button @ 0..4, 0..65) => [if button == lit { 90 } else { 38 }; 3],
            _ => [200, 30, 60],
        }
    });
    frame
}

pub type Film = fn() -> Box<dyn Iterator<Item = Frame>>;

fn film(frame: impl FnMut(i32) -> Frame + 'static) -> Box<dyn Iterator<Item = Frame>> {
    Box::new((0..).map(frame))
}

fn tour(walkers: i32, camera: fn(i32) -> [i32; 2]) -> Box<dyn Iterator<Item = Frame>> {
    tour_of(Level::default(), walkers, camera)
}

fn tour_of(level: Level, walkers: i32, camera: fn(i32) -> [i32; 2]) -> Box<dyn Iterator<Item = Frame>> {
    film(move |tick| level.view(camera(tick), walkers, tick))
}

/// To and fro both ways, at up to 4 px a tick across and 3 down.
fn roam(tick: i32) -> [i32; 2] {
    [(25.0, 100.0), (17.0, -50.0)].map(|(ticks, reach)| ((tick as f32 / ticks).sin() * reach) as i32)
}

pub const PAN: Film = || tour(1, |tick| [2 * tick, 0]);
pub const TO_AND_FRO: Film = || tour(1, |tick| [((tick as f32 / 15.0).sin() * 60.0) as i32, 0]);
pub const WALKERS: Film = || tour(4, |_| [0, 0]);
pub const CLIMB: Film = || tour(1, |tick| [0, -tick]);
pub const DIAGONAL: Film = || tour(1, |tick| [2 * tick, -tick / 2]);
pub const ROAMING: Film = || tour(3, roam);
pub const SMALL_TILES: Film = || tour_of(Level::new(8), 1, roam);
pub const LARGE_TILES: Film = || tour_of(Level::new(24), 1, roam);
pub const BLOTS: Film = || film(|tick| blots(2 * tick));
pub const LANDSCAPE: Film = || film(landscape);
pub const BRICKS: Film = || Box::new(bricks());
pub const MENU: Film = || {
    let menus: Vec<_> = (0..4).map(menu).collect();
    film(move |tick| menus[tick as usize / 20 % 4].clone())
};
