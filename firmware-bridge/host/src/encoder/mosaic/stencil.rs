//! A small piece of a picture, some of whose pixels may be missing: a tile, or a sprite.

use wirecade_scene::{Bounds, Frame, Image, Rgb565};

use crate::encoder::mask::{Point, SPAN, SpanBits, first, places, unlike};

/// The most that an image holds exactly.
const MOST_COLOURS: usize = u8::MAX as usize;

/// Neither side is longer than a span.
pub struct Stencil {
    pub size: Point,
    pixels: Vec<u16>,
    /// For each row, the pixels that it has.
    pub rows: Vec<SpanBits>,
    /// In order of colour.
    corners: Vec<(u16, Point)>,
    /// The missing pixels are transparent.
    pub image: Image,
}

pub fn colour(frame: &Frame, [x, y]: Point) -> u16 {
    frame.rows()[y as usize].0[x as usize]
}

pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

impl Stencil {
    /// `None` if it has too many colours. One that is mostly its `parent` is cheap to upload after it.
    pub fn new(size: Point, parent: Option<&Self>, pixel: impl Fn(Point) -> Option<u16>) -> Option<Self> {
        let [width, height] = size.map(|side| side as usize);
        let (mut pixels, mut rows, mut rgba) = (Vec::new(), vec![0 as SpanBits; height], Vec::new());
        let mut corners = Vec::new();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let point = [x as i32, y as i32];
            let Some(colour) = pixel(point) else {
                pixels.push(0);
                rgba.push([0; 4]);
                continue;
            };
            let is_same = |x: usize, y: usize| rows[y] >> x & 1 != 0 && pixels[y * width + x] == colour;
            if !(x > 0 && is_same(x - 1, y) || y > 0 && is_same(x, y - 1)) {
                corners.push((colour, point));
            }
            let [red, green, blue] = Rgb565(colour).to_rgb();
            rgba.push([red, green, blue, u8::MAX]);
            pixels.push(colour);
            rows[y] |= 1 << x;
        }
        corners.sort_unstable();
        if corners.chunk_by(|a, b| a.0 == b.0).count() > MOST_COLOURS {
            return None;
        }
        let image = Image::compact(width, height, rgba.as_flattened(), parent.map(|parent| &parent.image)).ok()?;
        Some(Self { size, pixels, rows, corners, image })
    }

    pub fn pixel(&self, [x, y]: Point) -> Option<u16> {
        let has = (0..self.size[0]).contains(&x) && self.rows.get(y as usize)? >> x & 1 != 0;
        has.then(|| self.pixels[(y * self.size[0] + x) as usize])
    }

    /// Where it has this colour, and another or none both to the left and above.
    pub fn corners(&self, colour: u16) -> impl Iterator<Item = Point> {
        let from = self.corners.partition_point(|&(other, _)| other < colour);
        self.corners[from..].iter().take_while(move |&&(other, _)| other == colour).map(|&(_, point)| point)
    }

    /// The pixels of row `y` in which it differs from one of the same size.
    pub fn unlike(&self, other: &Self, y: usize) -> SpanBits {
        let row = y * self.size[0] as usize..(y + 1) * self.size[0] as usize;
        unlike(&self.pixels[row.clone()], &other.pixels[row])
    }

    /// With its corner `at` this point, as for all that follow.
    pub fn bounds(&self, at: Point) -> Bounds {
        Bounds { left: 0, top: 0, right: self.size[0], bottom: self.size[1] }.moved(at[0], at[1])
    }

    /// The start of each row, and the pixels that it has.
    pub fn spans(&self, at: Point) -> impl Iterator<Item = (Point, SpanBits)> {
        (at[1]..).zip(&self.rows).map(move |(y, &row)| ([at[0], y], row))
    }

    /// How many of its pixels are among those that `spans` gives.
    pub fn count(&self, at: Point, spans: impl Fn(Point) -> SpanBits) -> u32 {
        self.spans(at).map(|(start, own)| (own & spans(start)).count_ones()).sum()
    }

    /// Whether it has the colours of `frame` in those of its pixels that `care` gives, which must be on the screen.
    pub fn agrees(&self, frame: &Frame, at: Point, care: impl Fn(Point) -> SpanBits) -> bool {
        self.spans(at).zip(self.pixels.chunks(self.size[0] as usize)).all(|((start, own), pixels)| {
            places(own & care(start)).all(|x| pixels[x as usize] == colour(frame, [start[0] + x, start[1]]))
        })
    }

    /// Of the pixels `care` in row `y`, which must be on the screen, those that it lacks or has wrong.
    pub fn wrong(&self, frame: &Frame, at: Point, y: i32, care: SpanBits) -> SpanBits {
        let Some(last) = care.checked_ilog2() else { return 0 };
        let (from, length) = (care.trailing_zeros() as i32, (last + 1 - care.trailing_zeros()) as usize);
        let own = &self.pixels[(y * self.size[0] + from) as usize..][..length];
        let shown = &frame.rows()[(at[1] + y) as usize].0[(at[0] + from) as usize..][..length];
        (unlike(own, shown) << from | !self.rows[y as usize]) & care
    }
}

/// The gaps in a shape's rows that have it on all four sides.
pub fn holes(rows: &[SpanBits]) -> Vec<SpanBits> {
    let mut holes: Vec<_> = rows.iter().scan(0, |above, row| Some(std::mem::replace(above, *above | row))).collect();
    let mut below = 0;
    for (hole, &row) in holes.iter_mut().zip(rows).rev() {
        let between = first(SPAN - row.leading_zeros() as i32) & !first(row.trailing_zeros() as i32);
        (*hole, below) = (*hole & below & between & !row, below | row);
    }
    holes
}
