//! A set of the screen's pixels, such as those that have yet to be painted, and the rectangles that gather them.

use std::ops::Range;

use wirecade_scene::{Bounds, Frame, HEIGHT, WIDTH};

/// The pixels of a row that are read or written at once, with the leftmost in the lowest bit.
pub type SpanBits = u64;
pub const SPAN: i32 = SpanBits::BITS as i32;

/// A spare word at each end lets a span hang over the screen's edge.
const WORDS: usize = WIDTH.div_ceil(SPAN as usize) + 2;

/// Pixels in cells of this side that touch go in one rectangle.
const CELL: usize = 4;
const COLUMNS: usize = WIDTH.div_ceil(CELL);

pub type Point = [i32; 2];

#[derive(Clone)]
pub struct Mask(Vec<[SpanBits; WORDS]>);

pub fn columns(area: Bounds) -> Range<usize> {
    area.left as usize..area.right as usize
}

pub fn rows(area: Bounds) -> Range<usize> {
    area.top as usize..area.bottom as usize
}

pub fn rectangle(columns: Range<usize>, rows: Range<usize>) -> Bounds {
    Bounds { left: columns.start as i32, top: rows.start as i32, right: columns.end as i32, bottom: rows.end as i32 }
}

/// A span's first `count` pixels, or as many as it has.
pub fn first(count: i32) -> SpanBits {
    !SpanBits::MAX.unbounded_shl(count.max(0) as u32)
}

/// The pixels of the span from this point that are on the screen.
pub fn on_screen([x, y]: Point) -> SpanBits {
    if (0..HEIGHT as i32).contains(&y) { first(WIDTH as i32 - x) & !first(-x) } else { 0 }
}

/// The places of a span's pixels.
pub fn places(mut span: SpanBits) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let place = (span != 0).then_some(span.trailing_zeros() as i32)?;
        span &= span - 1;
        Some(place)
    })
}

/// The pixels of a span whose places pass the `test`.
pub fn those(span: SpanBits, test: impl Fn(i32) -> bool) -> SpanBits {
    places(span).filter(|&place| test(place)).fold(0, |passed, place| passed | 1 << place)
}

/// The places at which two stretches, no longer than a span, differ.
pub fn unlike(a: &[u16], b: &[u16]) -> SpanBits {
    if a == b { 0 } else { a.iter().zip(b).rev().fold(0, |span, (a, b)| span << 1 | SpanBits::from(a != b)) }
}

/// The start of each span of `area`, and its pixels that are within it.
fn spans(area: Bounds) -> impl Iterator<Item = (Point, SpanBits)> {
    let row = move |y| (area.left..area.right).step_by(SPAN as usize).map(move |x| ([x, y], first(area.right - x)));
    (area.top..area.bottom).flat_map(row)
}

impl Mask {
    pub fn empty() -> Self {
        Self(vec![[0; WORDS]; HEIGHT])
    }

    pub fn full() -> Self {
        Self(vec![std::array::from_fn(|word| on_screen([(word as i32 - 1) * SPAN, 0])); HEIGHT])
    }

    /// The pixels that differ. With no `old`, it is every pixel.
    pub fn between(old: Option<&Frame>, new: &Frame) -> Self {
        old.map_or_else(Self::full, |old| Self::across(old, new, [0, 0]))
    }

    /// The pixels of `new` that differ from those `by` so far from them in `old`, where it has any.
    pub fn across(old: &Frame, new: &Frame, by: Point) -> Self {
        let mut mask = Self::empty();
        for ([x, y], within) in Bounds::SCREEN.moved(-by[0], -by[1]).on_screen().into_iter().flat_map(spans) {
            let length = within.count_ones() as usize;
            let old = &old.rows()[(y + by[1]) as usize].0[(x + by[0]) as usize..][..length];
            mask.replace([x, y], 0, unlike(old, &new.rows()[y as usize].0[x as usize..][..length]));
        }
        mask
    }

    /// Those of the spans that make up the screen.
    pub fn starts() -> impl Iterator<Item = Point> {
        spans(Bounds::SCREEN).map(|(start, _)| start)
    }

    /// The pixels that are in `other` too.
    pub fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| std::array::from_fn(|word| a[word] & b[word])).collect())
    }

    pub fn at(&self, x: usize, y: usize) -> bool {
        self.span([x as i32, y as i32]) & 1 != 0
    }

    /// Its pixels of the span from any point.
    pub fn span(&self, [x, y]: Point) -> SpanBits {
        let (word, shift) = ((x + SPAN) as usize / SPAN as usize, x & (SPAN - 1));
        match self.0.get(y as usize) {
            Some(row) if word < WORDS - 1 => {
                ((u128::from(row[word + 1]) << SPAN | u128::from(row[word])) >> shift) as SpanBits
            }
            _ => 0,
        }
    }

    /// Of the span from any point, takes out the pixels `which`, and then adds `pixels`.
    pub fn replace(&mut self, [x, y]: Point, which: SpanBits, pixels: SpanBits) {
        let visible = on_screen([x, y]);
        if visible != 0 {
            let [which, pixels] = [which, pixels & visible].map(|span| u128::from(span) << (x & (SPAN - 1)));
            let words = &mut self.0[y as usize][((x + SPAN) / SPAN) as usize..];
            words[0] = words[0] & !(which as SpanBits) | pixels as SpanBits;
            words[1] = words[1] & !((which >> SPAN) as SpanBits) | (pixels >> SPAN) as SpanBits;
        }
    }

    pub fn clear(&mut self, area: Bounds) {
        spans(area).for_each(|(start, within)| self.replace(start, within, 0));
    }

    pub fn count(&self) -> usize {
        self.0.as_flattened().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its pixels in `area`, row by row.
    pub fn points(&self, area: Bounds) -> impl Iterator<Item = Point> {
        spans(area).flat_map(|([x, y], within)| places(self.span([x, y]) & within).map(move |place| [x + place, y]))
    }

    /// The least rectangle around its pixels in `area`, if there are any.
    pub fn hull(&self, area: Bounds) -> Option<Bounds> {
        let hulls = spans(area).filter_map(|([x, top], within)| {
            let span = self.span([x, top]) & within;
            let last = span.checked_ilog2()? as i32;
            Some(Bounds { left: x + span.trailing_zeros() as i32, top, right: x + last + 1, bottom: top + 1 })
        });
        hulls.reduce(Bounds::around)
    }

    /// A rectangle around each clump of pixels, from the top down. They may overlap.
    pub fn clumps(&self) -> Vec<Bounds> {
        let mut cells = [[false; COLUMNS]; HEIGHT.div_ceil(CELL)];
        for (y, words) in self.0.iter().enumerate() {
            for (cells, word) in cells[y / CELL].chunks_mut(SPAN as usize / CELL).zip(&words[1..]) {
                if *word != 0 {
                    (0..).step_by(CELL).zip(cells).for_each(|(x, cell)| *cell |= word >> x & first(CELL as i32) != 0);
                }
            }
        }
        let (mut clumps, mut reached) = (Vec::new(), Vec::new());
        for (row, column) in (0..cells.len()).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
            let cell =
                |row: usize, column: usize| rectangle(column * CELL..(column + 1) * CELL, row * CELL..(row + 1) * CELL);
            if !std::mem::take(&mut cells[row][column]) {
                continue;
            }
            let mut clump = cell(row, column);
            reached.push((row, column));
            while let Some((row, column)) = reached.pop() {
                clump = clump.around(cell(row, column));
                for (row, cells) in cells.iter_mut().enumerate().take(row + 2).skip(row.saturating_sub(1)) {
                    let beside = column.saturating_sub(1)..(column + 2).min(COLUMNS);
                    reached.extend(
                        beside.filter(|&column| std::mem::take(&mut cells[column])).map(|column| (row, column)),
                    );
                }
            }
            clumps.extend(clump.on_screen());
        }
        clumps
    }
}
