//! Sheets: the PNG files that sprites are cut from.

use std::io::Cursor;
use std::sync::OnceLock;

use bevy::math::{URect, UVec2};
use image::{ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use wirecade_scene::Image;

use crate::content::{File, Reader};

pub struct Sheet {
    png: Vec<u8>,
    size: UVec2,
    pixels: OnceLock<RgbaImage>,
}

impl Sheet {
    /// The `Err` says why the file is no sheet. One that the reader trusts is not decoded until it is cut.
    pub fn read(file: &File, reader: &mut Reader) -> Result<Self, String> {
        let path = reader.path(file);
        let explain = |error| match error {
            ImageError::Limits(_) => format!("{} is over {} pixels a side", path.display(), Image::MAX_SIDE),
            _ => format!("{} is not a whole PNG file: {error}", path.display()),
        };
        let png = reader.bytes(file).map_err(|report| report.short())?;
        if reader.trusts(file, &png) {
            let size = decoder(&png).into_dimensions().map_err(explain)?.into();
            return Ok(Self { png, size, pixels: OnceLock::new() });
        }
        let pixels = decoder(&png).decode().map_err(explain)?.into_rgba8();
        Ok(Self { png, size: pixels.dimensions().into(), pixels: pixels.into() })
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    pub(super) fn is_decoded(&self) -> bool {
        self.pixels.get().is_some()
    }

    pub(super) fn pixels(&self) -> &RgbaImage {
        self.pixels.get_or_init(|| decoder(&self.png).decode().expect("a shipped sheet is whole").into_rgba8())
    }

    /// The pixels of an area that lies inside it, row by row.
    pub(super) fn cut(&self, area: URect) -> Vec<[u8; 4]> {
        let rows = self.pixels().as_raw().as_chunks().0.chunks(self.size.x as usize);
        let rows = rows.take(area.max.y as usize).skip(area.min.y as usize);
        rows.map(|row| &row[area.min.x as usize..area.max.x as usize]).collect::<Vec<_>>().concat()
    }
}

fn decoder(png: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = [Some(Image::MAX_SIDE as u32); 2].into();
    let mut decoder = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    decoder.limits(limits);
    decoder
}
