//! Unscaled images, which are most of every scene.

use crate::canvas::{Canvas, Columns, THIN, fill_short, fill_thin};
use crate::runs::Runs;
use crate::tinter::{Tinter, tint};
use crate::{Bounds, Flip, Images, Packed, Paint};

/// An image of no more colours than this, such as a glyph and its outline, has them all tinted before it is laid.
const FEW_COLOURS: usize = 4;

/// A view of an image that repeats without end.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// On the screen, but not cut to it.
    pub bounds: Bounds,
    /// The image's pixel at the corner where it starts, which a flip moves.
    pub u: u16,
    pub v: u16,
    pub flip: Flip,
}

impl Window {
    #[inline(always)]
    pub fn draw<I>(&self, images: &impl Images<I>, image: &I, paint: Paint, canvas: &mut Canvas) {
        let Some(part) = self.bounds.within(canvas.area()) else { return };
        let mut blit = Blit {
            corner: canvas.address(part.left, part.top),
            down: canvas.stride() as isize,
            mirrored: false,
            width: part.width() as usize,
            height: part.height() as u32,
            column: (part.left - self.bounds.left) as usize,
            row: (part.top - self.bounds.top) as u32,
            palette: core::ptr::slice_from_raw_parts(core::ptr::null(), 0),
            tinted: [[0; 2]; _],
            period: 0,
            runs_end: core::ptr::null(),
        };
        if self.flip != Flip::None {
            blit.flip(self.flip, self.bounds.width() as usize, self.bounds.height() as u32);
        }
        (blit.column, blit.row) = (blit.column + usize::from(self.u), blit.row + u32::from(self.v));
        blit.draw(images, image, paint);
    }
}

/// The part of a canvas that a window covers, in the image's own directions. All its pixels are the canvas's.
struct Blit {
    /// Where its first row starts, or if it is mirrored ends, and how far on the next row is.
    corner: *mut u16,
    down: isize,
    mirrored: bool,
    width: usize,
    height: u32,
    /// The image's pixel at that corner.
    column: usize,
    row: u32,
    /// The colours as they are laid on, which last while it is drawn.
    palette: *const [[u8; 2]],
    tinted: [[u8; 2]; FEW_COLOURS],
    /// The image's width, and the end of its bytes.
    period: usize,
    runs_end: *const u8,
}

impl Blit {
    /// Starts from another corner of a window of this size.
    #[inline(never)]
    fn flip(&mut self, flip: Flip, width: usize, height: u32) {
        if flip.x() {
            (self.corner, self.mirrored) = (self.corner.wrapping_add(self.width), true);
            self.column = width - self.width - self.column;
        }
        if flip.y() {
            (self.corner, self.down) =
                (self.corner.wrapping_offset(self.down * (self.height as isize - 1)), -self.down);
            self.row = height - self.height - self.row;
        }
    }

    #[inline(never)]
    fn draw<I>(&mut self, images: &impl Images<I>, image: &I, paint: Paint) {
        work!(Window);
        let Some(image) = images.get(image) else { return };
        self.period = image.width() as usize;
        self.column %= self.period;
        self.row %= image.height() as u32;
        self.palette = image.palette();
        if (paint != Paint::PLAIN || image.has_alphas()) && !self.tint(image, paint) {
            self.blend(image, paint);
        } else if !image.has_runs() {
            self.lay_bitmap(image);
        } else if self.row + self.height > image.height() as u32 {
            self.lay_down(image);
        } else {
            self.lay_runs(image);
        }
    }

    /// Returns whether the paint leaves a few opaque colours, which are then its palette.
    #[inline(never)]
    fn tint(&mut self, image: Packed, paint: Paint) -> bool {
        let is_opaque = paint.is_opaque() && !image.has_alphas();
        let Some(tinted) = self.tinted.get_mut(..self.palette.len()).filter(|_| is_opaque) else { return false };
        (1..).zip(&mut *tinted).for_each(|(index, colour)| *colour = tint(image, index, paint).colour.0.to_le_bytes());
        self.palette = tinted;
        true
    }

    #[inline(always)]
    fn colour(&self, index: usize) -> Option<u16> {
        // SAFETY: the palette is set before anything is laid, and lasts until that is done.
        unsafe { &*self.palette }.get(index.wrapping_sub(1)).copied().map(u16::from_le_bytes)
    }

    /// Lays each repeat of the image down the blit in turn.
    #[inline(never)]
    fn lay_down(&mut self, image: Packed) {
        let mut left = self.height;
        while left > 0 {
            self.height = left.min(image.height() as u32 - self.row);
            self.lay_runs(image);
            self.corner = self.corner.wrapping_offset(self.down * self.height as isize);
            (self.row, left) = (0, left - self.height);
        }
    }

    /// Lays rows that end by the image's last. Most are within one run, so that case calls nothing.
    #[inline(never)]
    fn lay_runs(&mut self, image: Packed) {
        let Some(mut bands) = image.rows().bands(self.row..self.row + self.height) else { return };
        self.runs_end = bands.runs_end();
        let (mut next, left) = (self.corner, if self.mirrored { self.width } else { 0 });
        loop {
            work!(Band);
            let mut at = next;
            let Some(mut runs) = bands.take(|| next = next.wrapping_offset(self.down)) else { return };
            let row = runs.at;
            if let Some((index, length)) = runs.seek(self.column) {
                if length < self.width {
                    let rest = Rest { index, length, at: runs.at, row };
                    if self.mirrored {
                        self.lay_band::<true>(&rest, at, next)
                    } else {
                        self.lay_band::<false>(&rest, at, next)
                    }
                } else if let Some(colour) = self.colour(index) {
                    // SAFETY: these are whole rows of the blit.
                    unsafe {
                        if self.width > THIN {
                            Columns { end: next.wrapping_sub(left), down: self.down }.fill(
                                at.sub(left),
                                self.width,
                                colour,
                            );
                        } else {
                            while at != next {
                                fill_thin(at.sub(left), self.width, colour);
                                at = at.wrapping_offset(self.down);
                            }
                        }
                    }
                }
            }
        }
    }

    /// Lays the rest of a row of the image on the blit's rows from `at` until `end`.
    #[inline(never)]
    fn lay_band<const MIRRORED: bool>(&self, rest: &Rest, at: *mut u16, end: *mut u16) {
        if end != at.wrapping_offset(self.down) || self.column + self.width > self.period {
            return self.lay_repeats(rest, at, end);
        }
        work!(SpriteRow);
        // SAFETY: each run is within the blit's row.
        self.each_run(rest, at, self.width, MIRRORED, |at, length, colour| unsafe { fill_short(at, length, colour) });
    }

    /// As [`lay_band`](Self::lay_band), for several rows or several repeats of the image.
    #[inline(never)]
    fn lay_repeats(&self, rest: &Rest, mut at: *mut u16, end: *mut u16) {
        let (mut rest, mut left, mut room) = (*rest, self.width, self.period - self.column);
        let span = end.addr().wrapping_sub(at.addr());
        // Over a few rows, a short run takes less than the call would.
        let most_by_rows = if span <= 8 * self.down.unsigned_abs() { 48 } else { 0 };
        loop {
            work!(Repeat);
            // A row of one run is the same all the way.
            if rest.length >= self.period {
                (rest.length, room) = (left, left);
            }
            room = room.min(left);
            // SAFETY: each run is within the blit's rows.
            self.each_run(&rest, at, room, self.mirrored, |at, length, colour| unsafe {
                let end = at.wrapping_byte_add(span);
                if length > most_by_rows {
                    return Columns { end, down: self.down }.fill(at, length, colour);
                }
                let mut at = at;
                loop {
                    fill_short(at, length, colour);
                    at = at.wrapping_offset(self.down);
                    if at == end {
                        return;
                    }
                }
            });
            let mut runs = self.runs_at(rest.row);
            (at, left) = (if self.mirrored { at.wrapping_sub(room) } else { at.wrapping_add(room) }, left - room);
            let (1.., Some((index, length))) = (left, runs.next()) else { return };
            (rest, room) = (Rest { index, length, at: runs.at, ..rest }, self.period);
        }
    }

    #[inline(always)]
    fn runs_at(&self, at: *const u8) -> Runs<'_> {
        // SAFETY: every `Rest` is of the image whose end this is.
        unsafe { Runs::between(at, self.runs_end) }
    }

    /// Calls `put` with the start, the length and the colour of each run that shows in `room` pixels from `at` on.
    #[inline(always)]
    fn each_run(
        &self,
        rest: &Rest,
        mut at: *mut u16,
        mut room: usize,
        mirrored: bool,
        put: impl Fn(*mut u16, usize, u16),
    ) {
        let (mut index, mut length, mut runs) = (rest.index, rest.length, self.runs_at(rest.at));
        loop {
            let count = length.min(room);
            let next = if mirrored { at.wrapping_sub(count) } else { at.wrapping_add(count) };
            if let Some(colour) = self.colour(index) {
                put(if mirrored { next } else { at }, count, colour);
            }
            (at, room) = (next, room - count);
            if room == 0 {
                return;
            }
            let Some(run) = runs.next() else { return };
            (index, length) = run;
        }
    }

    #[inline(never)]
    fn lay_bitmap(&mut self, image: Packed) {
        work!(BitmapPixel, self.width * self.height as usize);
        let (rows, period) = (image.rows(), self.period);
        let (depth, step) = (rows.depth(), if self.mirrored { -1 } else { 1 });
        let (mask, at_once) = ((1 << depth) - 1, 24u32.checked_div(depth).unwrap_or(1) as usize);
        let (mut done, mut column) = (0, self.column);
        // In strips, each of whose rows is one word of the bitmap.
        while done < self.width {
            let count = at_once.min(self.width - done).min(period - column);
            let (line, kept) = (period as u32 * depth, (1 << (count as u32 * depth)) - 1);
            let (mut bit, end) = (self.row * line + column as u32 * depth, rows.height() * line);
            let mut start = self.corner.wrapping_offset(if self.mirrored { !done as isize } else { done as isize });
            for _ in 0..self.height {
                work!(BitmapRow);
                let (mut indices, mut at) = (rows.bits_from(bit) & kept, start);
                while indices != 0 {
                    if let Some(colour) = self.colour((indices & mask) as usize) {
                        // SAFETY: there are only `count` indices, so this is in the blit's row.
                        unsafe { *at = colour };
                    }
                    (indices, at) = (indices >> depth, at.wrapping_offset(step));
                }
                start = start.wrapping_offset(self.down);
                bit = (bit + line).checked_sub(end).unwrap_or(bit + line);
            }
            (done, column) = (done + count, if column + count == period { 0 } else { column + count });
        }
    }

    /// For any image and any paint.
    #[inline(never)]
    fn blend(&mut self, image: Packed, paint: Paint) {
        let (mut tinter, rows, width) = (Tinter::new(image, paint), image.rows(), self.width as i32);
        for _ in 0..self.height {
            // SAFETY: the row is one of the blit's.
            let pixels = unsafe {
                core::slice::from_raw_parts_mut(self.corner.sub(if self.mirrored { self.width } else { 0 }), self.width)
            };
            let (mut done, mut from) = (0, self.column as i32);
            while done < width {
                let (to, origin) = (image.width().min(from + width - done), done - from);
                rows.each_run(self.row, from..to, |run, index| {
                    let (start, end) = (origin + run.start, origin + run.end);
                    let (start, end) = if self.mirrored { (width - end, width - start) } else { (start, end) };
                    tinter.draw(index, pixels.get_mut(start as usize..end as usize).unwrap_or_default());
                });
                (done, from) = (origin + to, 0);
            }
            (self.corner, self.row) = (self.corner.wrapping_offset(self.down), (self.row + 1) % rows.height());
        }
    }
}

/// A row of runs from some column on: the index there, how far it goes on, and where the next run and the first are.
#[derive(Clone, Copy)]
struct Rest {
    index: usize,
    length: usize,
    at: *const u8,
    row: *const u8,
}
