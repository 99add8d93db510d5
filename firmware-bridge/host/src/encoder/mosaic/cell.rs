//! One square of the map: its tile, and how much of that the pictures have borne out.

use std::sync::Arc;

use super::stencil::{Stencil, colour, plus};
use super::view::View;
use crate::encoder::mask::{Point, SpanBits, first, on_screen};

/// The pixels of a row that have shown, and those that have shown again as the tile has them, after a move. Whatever
/// differs from the latter is in front of the ground.
#[derive(Clone, Copy, Default)]
struct Evidence {
    seen: SpanBits,
    sure: SpanBits,
}

/// Which of the pixels that show are taken to be ground.
#[derive(Clone, Copy)]
pub enum Lesson {
    All,
    /// Those that look like it, unless others are sure.
    Groundlike,
    /// Those, and any that show for the first time.
    Unseen,
}

impl Lesson {
    fn pixels(self, view: &View, start: Point, open: SpanBits, row: Evidence) -> SpanBits {
        match self {
            Self::All => open,
            Self::Groundlike => view.groundlike(start, open & !row.sure),
            Self::Unseen => view.groundlike(start, open & !row.sure) | open & !row.seen,
        }
    }
}

pub struct Cell {
    /// It has every pixel. Those that have not been seen are guesses.
    pub tile: Arc<Stencil>,
    /// Its corner on the screen.
    pub at: Point,
    rows: Vec<Evidence>,
}

impl Cell {
    pub fn new(tile: &Arc<Stencil>) -> Self {
        Self { tile: tile.clone(), at: [0, 0], rows: vec![Evidence::default(); tile.size[1] as usize] }
    }

    pub fn is_sure(&self) -> bool {
        self.rows.iter().all(|row| row.sure == first(self.tile.size[0]))
    }

    /// Each row's start on the screen, its pixels that no sprite covers, and its evidence.
    fn rows<'a>(&'a self, view: &'a View) -> impl Iterator<Item = (Point, SpanBits, Evidence)> {
        self.tile.spans(self.at).zip(&self.rows).map(|((start, own), &row)| (start, own & view.open.span(start), row))
    }

    /// Notes where its tile differs from the picture, and returns whether sprites cover all of that.
    pub fn mark(&self, view: &mut View) -> bool {
        let mut fits = true;
        for ((start, own), y) in self.tile.spans(self.at).zip(0..) {
            let wrong = self.tile.wrong(view.frame, self.at, y, own & on_screen(start));
            if wrong != own & view.wrong.span(start) {
                view.wrong.replace(start, own, wrong);
            }
            fits &= wrong == 0 || wrong & view.open.span(start) == 0;
        }
        fits
    }

    pub fn fits(&self, tile: &Stencil, view: &View) -> bool {
        tile.agrees(view.frame, self.at, |start| view.open.span(start))
    }

    pub fn take(&mut self, tile: &Arc<Stencil>, view: &mut View) {
        for (y, row) in self.rows.iter_mut().enumerate() {
            let same = !self.tile.unlike(tile, y);
            *row = Evidence { seen: row.seen & same, sure: row.sure & same };
        }
        self.tile = tile.clone();
        self.mark(view);
    }

    /// Takes in what the picture shows of it.
    pub fn observe(&mut self, view: &View) {
        for ((start, own), row) in
            self.tile.spans(self.at).zip(&mut self.rows).filter(|((_, own), row)| row.sure != *own)
        {
            let open = own & view.open.span(start);
            row.sure |= if view.has_moved() { row.seen & open & !view.wrong.span(start) } else { 0 };
            row.seen |= open;
        }
    }

    /// Whether all that had shown of it has only moved with the view. The inside of something flat that stands still looks
    /// so too, and must not overrule what is sure.
    pub fn is_steady(&self, view: &View) -> bool {
        let (mut is_overruled, mut scrolls) = (false, false);
        for (start, open, row) in self.rows(view) {
            let overruled = open & row.sure & view.wrong.span(start);
            (is_overruled, scrolls) =
                (is_overruled || overruled != 0, scrolls || overruled & view.changed.span(start) != 0);
            if view.astir(start) & open & row.seen != 0 {
                return false;
            }
        }
        scrolls || !is_overruled || !view.has_moved()
    }

    /// Whether something stirs in pixels of its tile that were seen, and are not sure.
    pub fn is_suspect(&self, view: &View) -> bool {
        self.rows(view)
            .any(|(start, open, row)| open & row.seen & !row.sure & view.astir(start) & view.wrong.span(start) != 0)
    }

    /// Whether its tile has any of these pixels wrong.
    pub fn needs(&self, view: &View, lesson: Lesson) -> bool {
        self.rows(view).any(|(start, open, row)| lesson.pixels(view, start, open & view.wrong.span(start), row) != 0)
    }

    /// Of the `tiles` that have its sure pixels, the one that has the fewest of the picture's wrong.
    pub fn likest<'a>(&self, tiles: impl Iterator<Item = &'a Arc<Stencil>>, view: &View) -> Option<&'a Arc<Stencil>> {
        let (mut best, mut fewest) = (None, u32::MAX);
        for tile in tiles {
            let count = self.rows(view).zip(0..).try_fold(0, |sum, ((_, open, row), y)| {
                let is_possible = row.sure == 0 || row.sure & self.tile.unlike(tile, y as usize) == 0;
                let sum = is_possible.then(|| sum + tile.wrong(view.frame, self.at, y, open).count_ones());
                sum.filter(|&sum| sum < fewest)
            });
            if let Some(count) = count {
                (best, fewest) = (Some(tile), count);
            }
        }
        best
    }

    /// A new tile, with the pixels of `lesson` and those seen before. The others are
    /// taken to be as the nearest in their column, or else in their row.
    pub fn grown(&self, view: &View, lesson: Lesson) -> Option<Stencil> {
        let row = |((start, open, row), y): ((Point, SpanBits, Evidence), i32)| {
            let learnt = lesson.pixels(view, start, open, row);
            let pixel = |x: i32| match [learnt, row.seen].map(|span| span >> x & 1 != 0) {
                [true, _] => Some(colour(view.frame, plus(start, [x, 0]))),
                [_, seen] => self.tile.pixel([x, y]).filter(|_| seen),
            };
            (0..self.tile.size[0]).map(pixel).collect::<Vec<_>>()
        };
        let mut rows: Vec<_> = self.rows(view).zip(0..).map(row).collect();
        for x in 0..self.tile.size[0] as usize {
            spread(rows.iter_mut().map(|row| &mut row[x]).collect());
        }
        rows.iter_mut().for_each(|row| spread(row.iter_mut().collect()));
        Stencil::new(self.tile.size, Some(&self.tile), |[x, y]| rows[y as usize][x as usize])
    }
}

/// Fills each gap in a line with the pixel before it, or at the start with the one after.
fn spread(line: Vec<&mut Option<u16>>) {
    let mut last = line.iter().find_map(|pixel| **pixel);
    for pixel in line {
        last = pixel.or(last);
        *pixel = last;
    }
}
