//! Platformer stages made from a seed, each known by its construction to be beatable or not.

use std::fmt::Write;

use fastrand::Rng;

/// A route that doubles back up the screen in three tiers, over gaps, ferries and lifts, past hazards.
///
/// Each gap is within a jump or has a ferry, and each tier ends in a lift. Every hazard leaves its platform clear
/// for most of its cycle, with a safe place to wait on either side.
pub fn switchback(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (mut platforms, mut obstacles, mut shooters) = (String::new(), String::new(), String::new());
    for (tier, y) in [226, 150, 74].into_iter().enumerate() {
        let mirror = |x: i32, w: i32| if tier == 1 { 320 - x - w } else { x };
        // The lift from the tier below arrives in the first 30 px.
        let mut x = if tier == 0 { 0 } else { 32 };
        while x < 288 {
            let w = rng.i32(40..60);
            let w = if x + w > 240 { 288 - x } else { w };
            write!(platforms, "(x: {}, y: {y}, w: {w}, h: 8),", mirror(x, w)).unwrap();
            if x > 32 && rng.bool() {
                let (x, speed) = (mirror(x + w / 2 - 4, 8), rng.i32(25..50));
                let (top, low) = (y - 62, y - 10);
                write!(obstacles, "(x: {x}, y: {top}, w: 8, h: 8, move_y: (to: {low}, speed: {speed})),").unwrap();
            }
            x += w;
            if x < 150 && rng.bool() {
                let (from, to, speed) = (mirror(x + 2, 24), mirror(x + 84, 24), rng.i32(25..60));
                write!(platforms, "(x: {from}, y: {y}, w: 24, h: 6, move_x: (to: {to}, speed: {speed})),").unwrap();
                x += 110;
            } else if x < 288 {
                let gap = rng.i32(20..36);
                let every = rng.f64() + 2.0;
                let x_gun = mirror(x + gap / 2, 4);
                write!(shooters, "(x: {x_gun}, y: 0, every: {every:.2}, speed: 110, angles: [90]),").unwrap();
                x += gap;
            }
        }
        if tier < 2 {
            let (x, to, speed) = (mirror(290, 30), y - 76, rng.i32(20..50));
            write!(platforms, "(x: {x}, y: {y}, w: 30, h: 6, move_y: (to: {to}, speed: {speed})),").unwrap();
        }
    }
    format!(
        "Platformer(name: \"Switchback {seed}\", start: (4, 210), goal: (x: 276, y: 54, w: 12, h: 20),
        platforms: [{platforms}], obstacles: [{obstacles}], shooters: [{shooters}])"
    )
}

/// A floor and a scatter of still platforms, none of which is within a jump of the goal at the top.
pub fn out_of_reach(seed: u64, count: usize, physics: &str) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut platforms = String::from("(x: 0, y: 228, w: 320, h: 12),");
    for _ in 0..count {
        let (x, y, w) = (rng.i32(24..300), rng.i32(90..205), rng.i32(14..50));
        write!(platforms, "(x: {x}, y: {y}, w: {w}, h: 8),").unwrap();
    }
    format!(
        "Platformer(name: \"Out of reach {seed}\", start: (4, 212), goal: (x: 150, y: 0, w: 20, h: 10),
        platforms: [{platforms}], physics: ({physics}))"
    )
}

/// Platforms and obstacles strewn at random, a quarter of them moving on each axis. Nothing is known of the routes to
/// an open goal. A `sealed` one is walled in, which only a search of every state can show.
pub fn scatter(seed: u64, count: usize, sealed: bool) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut piece = |w: std::ops::Range<i32>| {
        let (x, y, w) = (rng.i32(44..300), rng.i32(50..232), rng.i32(w));
        let mut text = format!("(x: {x}, y: {y}, w: {w}, h: 8");
        for (axis, to) in [("x", rng.i32(44..300)), ("y", rng.i32(50..232))] {
            if rng.u8(0..4) == 0 {
                write!(text, ", move_{axis}: (to: {to}, speed: {})", rng.i32(20..70)).unwrap();
            }
        }
        text + "),"
    };
    let platforms: String = (0..count).map(|_| piece(16..50)).collect();
    let obstacles: String = (0..count / 3).map(|_| piece(6..14)).collect();
    let seal = if sealed { "(x: 290, y: 20, w: 30, h: 30)," } else { "" };
    format!(
        "Platformer(name: \"Scatter {seed}\", start: (4, 204), goal: (x: 300, y: 30, w: 10, h: 10),
        platforms: [(x: 0, y: 220, w: 40, h: 20), {seal} {platforms}], obstacles: [{obstacles}])"
    )
}

/// A floor under small platforms, of which the first `moving` go to and fro.
pub fn ledges(seed: u64, count: usize, moving: usize) -> String {
    let (mut rng, mut platforms) = (Rng::with_seed(seed), String::from("(x: 0, y: 228, w: 320, h: 12),"));
    for index in 0..count {
        let (x, y, w) = (rng.i32(30..280), rng.i32(30..200), rng.i32(12..28));
        let (axis, from, middle) = if rng.bool() { ("x", x, 160) } else { ("y", y, 120) };
        let (to, speed) = (from + rng.i32(20..50) * if from < middle { 1 } else { -1 }, rng.i32(20..60));
        let path = if index < moving { format!(", move_{axis}: (to: {to}, speed: {speed})") } else { String::new() };
        write!(platforms, "(x: {x}, y: {y}, w: {w}, h: 6{path}),").unwrap();
    }
    format!(
        "Platformer(name: \"Ledges {seed}\", start: (4, 212), goal: (x: 300, y: 2, w: 12, h: 20), platforms: [{platforms}])"
    )
}

/// The ground of a long stage is this row of its map.
const GROUND: usize = 13;

/// Pieces of ground, 20 cells long and resting on row [`GROUND`]. Each can be crossed to the right with the wall jump.
const PIECES: [&str; 11] = [
    "......o.o / .....<###> / ....<#####> / ####################",
    "....o.....o / / ####...####....#####",
    ".......o / / .....^^.....^^^ / ####################",
    ".........o / ........### / ........### / ........### / ........### / .....S..### / ####################",
    "........o / / ###%%%%%%%%%%%%%%###",
    "..C.......^....^ / ###~~~~~~~~~~~~~~###",
    "........==..o / / ....==......== / / ###..............###",
    "......#..#o / ......#..## / ......#..## / ......#..## / .........## / .........## / ####################",
    "/ ####............####",
    "..k............# / ..====.........# / ...............# / ........==.....D / ...............D / ####################",
    "..........o / / ####################",
];

/// A stage of `screens` screens, each a piece of ground drawn at random, some with a ferry, an enemy or a shooter.
pub fn long(seed: u64, screens: usize) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut rows = vec![String::new(); GROUND + 2];
    let (mut platforms, mut enemies, mut shooters) = (String::new(), String::new(), String::new());
    for screen in 0..screens {
        let piece = if screen == 0 || screen == screens - 1 { 10 } else { rng.usize(..PIECES.len()) };
        let lines: Vec<_> = PIECES[piece].split('/').map(str::trim).collect();
        for (y, row) in rows.iter_mut().enumerate() {
            // The wall over a door goes up to the top of the map.
            let above = if piece == 9 && y < GROUND { "...............#" } else { "" };
            let line = (y + lines.len()).checked_sub(GROUND + 1).and_then(|line| lines.get(line));
            write!(row, "{:.<20}", line.copied().unwrap_or(above)).unwrap();
        }
        let (x, speed) = (screen * 320, rng.i32(25..60));
        match piece {
            8 => write!(platforms, "(x: {}, y: 208, w: 32, h: 8, move_x: (to: {}, speed: {speed})),", x + 66, x + 222),
            10 if screen > 0 => {
                write!(shooters, "(x: {}, y: 100, every: 1.{speed}, speed: 90, angles: [70, 110]),", x + 160).unwrap();
                write!(enemies, "(x: {}, y: 194, w: 14, h: 14, move_x: (to: {}, speed: {speed})),", x + 80, x + 240)
            }
            _ => Ok(()),
        }
        .unwrap();
    }
    format!(
        "Platformer(name: \"Long {seed}\", start: (4, 192), goal: (x: {}, y: 178, w: 12, h: 30), map: {rows:#?},
        platforms: [{platforms}], enemies: [{enemies}], shooters: [{shooters}], physics: (wall_jump: true))",
        screens * 320 - 20
    )
}
