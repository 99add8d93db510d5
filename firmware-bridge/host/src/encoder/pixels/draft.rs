//! A patch with its pixels, and the choice of which unchanged pixels it paints again.

use wirecade_link::pixels::{Codec, Order, Patch, Pixel, Scan};
use wirecade_scene::{Bounds, Frame, Row};

use super::super::RangeEncoder;
use super::super::mask::{Mask, columns, rows};

/// Between changes, fewer unchanged pixels than this cost less to paint again than to step over.
const SHORTEST_GAP: usize = 16;

pub struct Draft {
    pub patch: Patch,
    pub area: Bounds,
    /// Rows end to end, whichever way it is scanned.
    pub pixels: Vec<Pixel>,
}

impl Draft {
    /// Paints every pixel of `area`.
    pub fn solid(frame: &Frame, area: Bounds, scan: Scan) -> Self {
        let [left, top, width, height] = [area.left, area.top, area.width(), area.height()].map(|it| it as u16);
        let [line, lines, start, length] = match scan {
            Scan::Rows => [top, height, left, width],
            Scan::ColumnsRightward => [left, width, top, height],
            Scan::ColumnsLeftward => [left + width - 1, width, top, height],
        };
        Self {
            patch: Patch { scan, line, lines, start, length, reference: None, stored: false },
            area,
            pixels: rows(area).flat_map(|y| columns(area).map(move |x| Some(frame.pixel(x, y)))).collect(),
        }
    }

    /// Leaves out what is undamaged at the ends of each row, and long gaps within it. `None` if there is no such pixel.
    pub fn masked(&self, damage: &Mask) -> Option<Self> {
        let (mut pixels, left) = (self.pixels.clone(), self.area.left as usize);
        for (y, row) in rows(self.area).zip(pixels.chunks_mut(self.area.width() as usize)) {
            let mut gap = 0;
            for x in (0..row.len()).filter(|x| damage.at(left + x, y)) {
                if gap == 0 || x - gap >= SHORTEST_GAP {
                    row[gap..x].fill(None);
                }
                gap = x + 1;
            }
            row[gap..].fill(None);
        }
        (pixels != self.pixels).then_some(Self { pixels, ..*self })
    }

    /// Codes the next line, or as much of it as `limit` bytes allow.
    pub fn code_line(&self, codec: &mut Codec, coder: &mut RangeEncoder, limit: usize) {
        let (left, top, width) = (self.area.left as usize, self.area.top as usize, self.area.width() as usize);
        codec.code_line(coder, limit, |x, y| self.pixels[(y - top) * width + x - left], &mut { Row::BLACK }, |_| {});
    }

    /// The bytes that it would take, coded next.
    pub fn cost(&self, workspace: &[u8]) -> usize {
        let (mut workspace, mut coder) = (workspace.to_vec(), RangeEncoder::default());
        if let Some(mut codec) = Codec::new(&mut workspace) {
            codec.code_order(&mut coder, Order::Patch(self.patch));
            while codec.in_patch() {
                self.code_line(&mut codec, &mut coder, usize::MAX);
            }
        }
        coder.written()
    }
}
