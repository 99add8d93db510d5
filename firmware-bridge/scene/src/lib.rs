//! A retained 320x240 scene, and the one rasteriser that draws it for the window, the tests and the firmware.
//!
//! Drawing is integer only, and straight from packed images. No item and no image, however damaged,
//! makes it panic.

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(missing_docs)]

#[doc(hidden)]
#[macro_use]
pub mod work;

mod angle;
mod block;
mod canvas;
mod delta;
mod item;
mod packed;
mod paint;
mod raster;
mod runs;
mod tinter;
mod window;

#[cfg(feature = "std")]
mod coverage;
#[cfg(feature = "std")]
mod frame;
#[cfg(feature = "std")]
mod image;
#[cfg(feature = "std")]
mod scene;
#[cfg(feature = "std")]
mod tiles;

pub use angle::Angle;
pub use block::{BLOCK_COLUMNS, BLOCK_ROWS, Block};
pub use canvas::{Row, RowPair};
pub use delta::{Delta, NEW_ITEM, Picture, Scope, Transition};
pub use item::{Bounds, Crop, Flip, Item, Shape, TEXT_RUN};
pub use packed::{Images, Packed, format};
pub use paint::{Blend, Mode, Paint, Rgb565};
#[cfg(feature = "std")]
pub use {
    coverage::Coverage,
    frame::Frame,
    image::{Image, ImageError},
    scene::{ItemId, Placement, Scene, Upcoming},
    tiles::{NearbyImage, TileGrid},
};

/// The screen's size, in pixels. Everything else that depends on it takes it from here.
pub const WIDTH: usize = 320;
/// See [`WIDTH`].
pub const HEIGHT: usize = 240;

const _: () = {
    assert!(HEIGHT < u8::MAX as usize, "a row's number, and the two after the last row, must fit a byte");
    assert!(WIDTH <= packed::MAX_SIDE, "an image must be able to span the screen");
    assert!(WIDTH.is_multiple_of(2), "rows lie end to end, and each starts on a word");
};

/// How many layers can scroll apart. Layer 0 is as good as any other, and starts unscrolled like them all.
pub const LAYERS: usize = 8;
