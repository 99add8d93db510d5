//! When a scene's images are too many for the board, cuts its large images into squares and its blocks of tiles into
//! cells, so that the board need hold only those that something moves over.

use std::ops::Range;

use bevy_platform::collections::{HashMap, HashSet};
use wirecade_scene::{BLOCK_COLUMNS, Block, Bounds, Flip, Image, Item, ItemId, NearbyImage, Scene, Shape};

const SIDE: i32 = 16;

/// An image is large if it takes more than one part in this many of the board's memory.
const LARGE: usize = 8;

/// Things are whole again once there has been no need to cut them for this many frames.
const KEPT_FRAMES: u32 = 120;

/// Squares this near to the screen are fetched before they show.
const MARGIN: i32 = 2 * SIDE;

type Items = Vec<(ItemId, Item<Image>)>;

#[derive(Default)]
pub struct Slicer {
    sliced: HashMap<Image, Sliced>,
    /// For how many more frames the images count as too many.
    overflow_frames: u32,
    /// The squares around the screen of the last scene.
    pub nearby: Vec<NearbyImage>,
}

#[derive(Default)]
struct Sliced {
    /// By their corners in the image, as far as they have been needed. `None` is transparent.
    squares: HashMap<[i32; 2], Option<Image>>,
    unused_frames: u32,
}

impl Slicer {
    pub fn is_sliced(&self, image: &Image) -> bool {
        self.sliced.contains_key(image)
    }

    /// Whether the images of recent scenes have been too many for the board.
    pub fn overflows(&self) -> bool {
        self.overflow_frames > 0
    }

    /// Decides what to cut in `scene`: its blocks, and its largest images until the rest fit. Returns whether that is
    /// other than before.
    pub fn choose(&mut self, scene: &Scene, slots: usize, memory: usize) -> bool {
        let (count, overflowed) = (self.sliced.len(), self.overflows());
        self.sliced.retain(|_, sliced| {
            sliced.unused_frames += 1;
            sliced.unused_frames <= KEPT_FRAMES
        });
        let mut is_new = count != self.sliced.len();

        let items = || scene.items().iter().map(|(_, item)| &item.shape);
        let images: HashSet<_> = items().flat_map(Shape::images).collect();
        let size = |image: &&Image| image.bytes().len();
        let is_over = images.len() > slots || images.iter().map(size).sum::<usize>() > memory;
        self.overflow_frames = if is_over { KEPT_FRAMES } else { self.overflow_frames.saturating_sub(1) };
        if is_over {
            let windows = items().filter(|shape| matches!(shape, Shape::Image { .. })).flat_map(Shape::images);
            let mut large: Vec<_> = windows.filter(|image| size(image) > memory / LARGE).collect();
            large.sort_by_key(size);
            let mut whole: usize = images.iter().filter(|image| !self.is_sliced(image)).map(size).sum();
            while whole > memory
                && let Some(image) = large.pop()
            {
                if !self.is_sliced(image) {
                    self.sliced.insert(image.clone(), Sliced::default());
                    (whole, is_new) = (whole - size(&image), true);
                }
            }
        }
        is_new || overflowed != self.overflows()
    }

    /// Items that draw just as `scene` does.
    pub fn items(&mut self, scene: &Scene) -> Items {
        self.nearby.clear();
        let (mut pieces, overflows) = (Vec::with_capacity(scene.items().len()), self.overflows());
        for (id, item) in scene.visible_items() {
            match &item.shape {
                Shape::Image { image, .. } if let Some(sliced) = self.sliced.get_mut(image) => {
                    sliced.cut(*id, item, &mut pieces, &mut self.nearby);
                }
                Shape::Tiles(block) if overflows => pieces.extend(cells(*id, item, block)),
                _ => pieces.push((*id, item.clone())),
            }
        }
        pieces
    }
}

/// Any steady number will do for a piece's slot, and these are unlike those that owners count from 0.
fn piece_id(id: ItemId, number: i32) -> ItemId {
    ItemId { slot: id.slot ^ (number as u32).wrapping_add(1).wrapping_mul(0x9e37_79b1), ..id }
}

fn cells(id: ItemId, item: &Item<Image>, block: &Block<Image>) -> impl Iterator<Item = (ItemId, Item<Image>)> {
    let cell = move |(index, image): (usize, &Option<Image>)| {
        let side = u16::from(block.side);
        let place = |corner: i16, cell: usize| corner.saturating_add(cell as i16 * side as i16);
        let (x, y) = (place(item.x, index % BLOCK_COLUMNS), place(item.y, index / BLOCK_COLUMNS));
        let shape = Shape::Image { image: image.clone()?, w: side, h: side, u: 0, v: 0 };
        Some((piece_id(id, index as i32), Item { x, y, flip: Flip::None, shape, ..*item }))
    };
    block.cells.iter().enumerate().filter_map(cell).filter(|(_, cell)| cell.screen_bounds().is_some())
}

impl Sliced {
    fn cut(&mut self, id: ItemId, item: &Item<Image>, pieces: &mut Items, nearby: &mut Vec<NearbyImage>) {
        let Shape::Image { ref image, u, v, .. } = item.shape else { return };
        let (window, Bounds { right, bottom, .. }) = (item.reach(), Bounds::SCREEN);
        let around = Bounds { left: -MARGIN, top: -MARGIN, right: right + MARGIN, bottom: bottom + MARGIN };
        let Some(near) = window.within(around) else { return };
        self.unused_frames = 0;
        let rows = spans(window.top..window.bottom, near.top..near.bottom, item.flip.y(), v, image.height());
        for column in spans(window.left..window.right, near.left..near.right, item.flip.x(), u, image.width()) {
            for row in &rows {
                let corner = [column.square, row.square];
                let part = Bounds { left: 0, top: 0, right: SIDE, bottom: SIDE }.moved(corner[0], corner[1]);
                let Some(image) = self.squares.entry(corner).or_insert_with(|| image.part(part)) else { continue };
                let (w, h, u, v) = (column.length, row.length, column.offset, row.offset);
                let shape = Shape::Image { image: image.clone(), w, h, u, v };
                let piece = Item { x: column.start, y: row.start, shape, ..*item };
                match piece.screen_bounds() {
                    Some(_) => pieces.push((piece_id(id, column.number << 14 ^ row.number), piece)),
                    None => nearby.push(NearbyImage::at(image, piece.reach())),
                }
            }
        }
    }
}

/// The part of one square that a window shows, along one axis.
struct Span {
    /// On the screen.
    start: i16,
    length: u16,
    /// Where the square starts in the image, and the span in the square.
    square: i32,
    offset: u16,
    /// Of the square, counting on through the image's repeats.
    number: i32,
}

/// The spans of a `window` that have pixels in `shown`. It opens at `opening` of an image that is `size` long.
fn spans(window: Range<i32>, shown: Range<i32>, flipped: bool, opening: u16, size: u16) -> Vec<Span> {
    let (opening, size, mut spans) = (i32::from(opening), i32::from(size), Vec::new());
    // These count from the edge where the window opens.
    let (mut at, end) = match flipped {
        true => (window.end - shown.end, window.end - shown.start),
        false => (shown.start - window.start, shown.end - window.start),
    };
    while at < end {
        let (repeat, source) = ((opening + at) / size, (opening + at) % size);
        let (square, first) = (source / SIDE * SIDE, at - source % SIDE);
        let (from, to) = (first.max(0), (first + SIDE.min(size - square)).min(window.end - window.start));
        spans.push(Span {
            start: if flipped { window.end - to } else { window.start + from } as i16,
            length: (to - from) as u16,
            square,
            offset: (from - first) as u16,
            number: repeat * ((size + SIDE - 1) / SIDE) + source / SIDE,
        });
        at = to;
    }
    spans
}
