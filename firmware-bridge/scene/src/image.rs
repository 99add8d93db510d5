//! Packs pixels into the form that `packed` draws.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::packed::{MAX_SIDE, format};
use crate::{Bounds, Packed, Rgb565};

const MAX_COLOURS: usize = 255;
const MAX_RUN_COLOURS: usize = 15;

/// Runs draw several times faster than a bitmap, so they may be this many percent larger.
const RUNS_ALLOWANCE: usize = 50;

/// A packed image. Clones are cheap, and two with the same pixels are equal.
#[derive(Clone)]
pub struct Image(Arc<Inner>);

struct Inner {
    hash: u64,
    bytes: Box<[u8]>,
    lost_colours: usize,
}

/// Why pixels could not be made an [`Image`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageError {
    /// A side is 0, or over [`Image::MAX_SIDE`].
    Size {
        /// As it was given.
        width: usize,
        /// As it was given.
        height: usize,
    },
    /// There are not four bytes a pixel.
    Length {
        /// The bytes that its size needs.
        expected: usize,
        /// The bytes that were given.
        found: usize,
    },
}

impl fmt::Display for ImageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Size { width, height } => {
                write!(formatter, "an image is {width}x{height}, but each side must be 1 to {MAX_SIDE} pixels")
            }
            Self::Length { expected, found } => write!(formatter, "an image needs {expected} bytes, but has {found}"),
        }
    }
}

impl std::error::Error for ImageError {}

type Colour = (Rgb565, u8);

impl Image {
    /// The most pixels in either direction.
    pub const MAX_SIDE: usize = MAX_SIDE;

    /// Packs rows of straight-alpha RGBA. Past 255 colours, it keeps the 255 that stand best for them all.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<Self, ImageError> {
        Self::build(width, height, rgba, None, RUNS_ALLOWANCE)
    }

    /// As [`from_rgba`](Self::from_rgba), but in the fewest bytes, even if that is slower to draw. The colours that it
    /// shares with `like` keep their order, which makes an image that is mostly that one cheap to send after it.
    pub fn compact(width: usize, height: usize, rgba: &[u8], like: Option<&Self>) -> Result<Self, ImageError> {
        Self::build(width, height, rgba, like, 0)
    }

    fn build(
        width: usize,
        height: usize,
        rgba: &[u8],
        like: Option<&Self>,
        allowance: usize,
    ) -> Result<Self, ImageError> {
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(ImageError::Size { width, height });
        }
        if rgba.len() != width * height * 4 {
            return Err(ImageError::Length { expected: width * height * 4, found: rgba.len() });
        }
        let pixels = rgba.as_chunks().0;
        let (mut palette, mut indices) = index(pixels);
        let found = palette.len();
        if found > MAX_COLOURS {
            (palette, indices) = index(&quantise(pixels).collect::<Vec<_>>());
        }
        if let Some(like) = like.and_then(Self::packed) {
            let place = |(colour, _): &Colour| like.palette().iter().position(|&it| it == colour.0.to_le_bytes());
            let mut order: Vec<_> = palette.into_iter().zip(1..=u8::MAX).collect();
            order.sort_by_cached_key(|(colour, _)| place(colour).unwrap_or(MAX_COLOURS));
            let mut renamed = [0; MAX_COLOURS + 1];
            order.iter().zip(1..=u8::MAX).for_each(|(&(_, old), new)| renamed[usize::from(old)] = new);
            indices.iter_mut().for_each(|index| *index = renamed[usize::from(*index)]);
            palette = order.into_iter().map(|(colour, _)| colour).collect();
        }
        let bytes = pack(width, height, &palette, &indices, allowance).into_boxed_slice();
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Ok(Self(Arc::new(Inner { hash: hasher.finish(), bytes, lost_colours: found - palette.len() })))
    }

    /// In pixels, and at least 1.
    pub fn width(&self) -> u16 {
        u16::from_le_bytes([self.0.bytes[0], self.0.bytes[1]])
    }

    /// In pixels, and at least 1.
    pub fn height(&self) -> u16 {
        u16::from_le_bytes([self.0.bytes[2], self.0.bytes[3]])
    }

    /// What it takes of a board's memory.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// How many RGB565 colours were merged into others to fit the palette.
    pub fn lost_colours(&self) -> usize {
        self.0.lost_colours
    }

    /// Its pixels that are in `area`, unless they are all transparent.
    pub fn part(&self, area: Bounds) -> Option<Self> {
        let packed = self.packed()?;
        let (area, mut rgba) = (area.within(Bounds::sized(packed.width(), packed.height()))?, Vec::new());
        let rows = packed.rows();
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let index = usize::from(rows.index_at(x as u32, y as u32)).wrapping_sub(1);
                rgba.push(packed.palette().get(index).map_or([0; 4], |&colour| {
                    let [red, green, blue] = Rgb565(u16::from_le_bytes(colour)).to_rgb();
                    [red, green, blue, packed.alphas().get(index).copied().unwrap_or(255)]
                }));
            }
        }
        let shows = rgba.iter().any(|pixel| pixel[3] != 0);
        shows.then(|| Self::from_rgba(area.width() as usize, area.height() as usize, rgba.as_flattened()).ok())?
    }

    pub(crate) fn packed(&self) -> Option<Packed<'_>> {
        Packed::new(self.bytes())
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.0.bytes == other.0.bytes)
    }
}

impl Eq for Image {}

impl Hash for Image {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Image({}x{}, {:04x})", self.width(), self.height(), self.0.hash as u16)
    }
}

/// The colours in order of first use, and each pixel's index. The indices hold only if the colours fit a palette.
fn index(pixels: &[[u8; 4]]) -> (Vec<Colour>, Vec<u8>) {
    let (mut palette, mut known) = (Vec::new(), HashMap::new());
    let mut index_of = |[red, green, blue, alpha]: [u8; 4]| {
        let colour = (Rgb565::from_rgb(red, green, blue), alpha);
        if alpha == 0 {
            return 0;
        }
        *known.entry(colour).or_insert_with(|| {
            palette.push(colour);
            palette.len() as u8
        })
    };
    // Pixel art is mostly runs, and one look-up serves a whole run.
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| a == b) {
        indices.resize(indices.len() + run.len(), index_of(run[0]));
    }
    (palette, indices)
}

fn quantise(pixels: &[[u8; 4]]) -> impl Iterator<Item = [u8; 4]> {
    let visible: Vec<_> = pixels.iter().copied().filter(|pixel| pixel[3] != 0).collect();
    let opaque = visible.iter().all(|pixel| pixel[3] == 255);
    let sampling = (visible.len() / 20_000).clamp(1, 30) as i32;
    // The network learns too little from a small sprite that it sees only once.
    let lessons = visible.repeat((20_000 / visible.len()).clamp(1, 16));
    let network = color_quant::NeuQuant::new(sampling, MAX_COLOURS, lessons.as_flattened());
    pixels.iter().copied().map(move |mut pixel| {
        if pixel[3] != 0 {
            network.map_pixel(&mut pixel);
            pixel[3] |= if opaque { 255 } else { 0 };
        }
        pixel
    })
}

fn pack(width: usize, height: usize, palette: &[Colour], indices: &[u8], allowance: usize) -> Vec<u8> {
    let bitmap = as_bitmap(palette.len(), indices);
    let runs = (palette.len() <= MAX_RUN_COLOURS).then(|| as_runs(width, indices)).flatten();
    let (mut format, body) =
        runs.filter(|runs| runs.1.len() * 100 <= bitmap.1.len() * (100 + allowance)).unwrap_or(bitmap);
    let translucent = palette.iter().any(|&(_, alpha)| alpha != 255);
    format |= if translucent { format::ALPHA } else { 0 };
    format |= if translucent || indices.contains(&0) { 0 } else { format::SOLID };
    if format & (format::RUNS | format::SOLID) == format::RUNS {
        format |= rim(width, height, palette, indices);
    }

    let mut bytes =
        [(width as u16).to_le_bytes(), (height as u16).to_le_bytes(), [format, palette.len() as u8]].concat();
    bytes.extend(palette.iter().flat_map(|(colour, _)| colour.0.to_le_bytes()));
    bytes.extend(palette.iter().filter(|_| translucent).map(|&(_, alpha)| alpha));
    bytes.extend(body);
    bytes
}

/// How far in from the edges every pixel is opaque, or 0 if that leaves too little to matter.
fn rim(width: usize, height: usize, palette: &[Colour], indices: &[u8]) -> u8 {
    let clear =
        indices.iter().enumerate().filter(|&(_, &index)| index == 0 || palette[usize::from(index) - 1].1 != 255);
    let depth = |(x, y): (usize, usize)| 1 + x.min(width - 1 - x).min(y).min(height - 1 - y);
    let rim = clear.map(|(at, _)| depth((at % width, at / width))).max().unwrap_or(0);
    if rim <= format::RIM.into() && 4 * rim <= width.min(height) { rim as u8 } else { 0 }
}

fn as_bitmap(colours: usize, indices: &[u8]) -> (u8, Vec<u8>) {
    let depth = [1, 2, 4].into_iter().find(|depth| colours < 1 << depth).unwrap_or(8);
    let byte = |pixels: &[u8]| pixels.iter().enumerate().map(|(place, index)| index << (place * depth)).sum::<u8>();
    let mut bytes: Vec<u8> = indices.chunks(8 / depth).map(byte).collect();
    // Missing bytes draw as transparent, so a glyph's empty last rows need none.
    bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    (depth as u8, bytes)
}

/// `None` if the rows take more bytes than an offset can reach.
fn as_runs(width: usize, indices: &[u8]) -> Option<(u8, Vec<u8>)> {
    let (mut offsets, mut runs, mut stored) = (Vec::new(), Vec::new(), HashMap::new());
    for row in indices.chunks(width) {
        let offset = *stored.entry(row).or_insert_with(|| {
            let offset = runs.len();
            for run in row.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255)) {
                match run.len() as u8 {
                    length @ ..16 => runs.push(run[0] << 4 | length),
                    length => runs.extend([run[0] << 4, length]),
                }
            }
            offset
        });
        offsets.push(u16::try_from(offset).ok()?);
    }
    let wide = offsets.iter().any(|&offset| offset > 255);
    let table = offsets.iter().flat_map(|offset| offset.to_le_bytes().into_iter().take(1 + usize::from(wide)));
    Some((format::RUNS | if wide { format::WIDE } else { 0 }, table.chain(runs).collect()))
}
