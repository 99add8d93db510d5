//! Written by `cargo bench --bench link -- fit`.

use wirecade_scene::work::KINDS;

/// The instructions that the firmware takes over each kind of step, in hundredths.
#[rustfmt::skip]
pub(super) const COSTS: [u32; KINDS] = [
    13109, // Poll
    20080, // Millisecond
    16706, // ReceivedByte
    0, // Reply
    0, // DigestedItem
    5621, // Bit
    16605, // Edit
    5514, // Look
    47554, // UploadStep
    33131, // PictureLine
    6438, // PictureStep
    8189, // PictureGuess
    559, // PictureRunPixel
    639, // CachedPixel
    63443, // ColourSearch
    104, // MovedShelfByte
    4993, // ShelvedItem
    208451, // PackedItem
    82698, // UnpackedItem
    7535, // SurveyedItem
    8927, // BlockExtent
    19321, // PairedItem
    78331, // ChangedItem
    1513, // NearItem
    20029, // EdgeWalk
    5858, // EdgeBand
    10991, // SlidRow
    11395, // SweptRow
    2260, // EdgeStep
    0, // ComparedCell
    998, // ComparedPixel
    14389, // BareColour
    7878, // StaleRect
    0, // MarkedRect
    4677, // StaleNeighbour
    3333, // Rectangle
    1763, // Candidate
    0, // Occluder
    7820, // DrawnItem
    5023, // FoundImage
    49725, // DrawnBlock
    50851, // OtherShape
    2603, // Glyph
    0, // Window
    1071, // Run
    514, // Fill
    325, // FilledPixel
    0, // LongFill
    664, // FilledBlock
    8205, // Band
    0, // BandRow
    1862, // SpriteRow
    0, // Columns
    214, // ColumnsRow
    12098, // Repeat
    5511, // BitmapRow
    2384, // BitmapIndex
    2203, // BlendedRow
    17098, // InkedRun
    0, // Tint
    0, // Coat
    0, // CoatedPixel
    10101, // Blend
    870, // BitmapPixel
    5092, // LineRow
    0, // Stretch
    847, // StretchedRow
    2919, // StretchedRun
    0, // Turn
    670, // TurnedPixel
    6033, // SampledPixel
    10510, // LcdCommand
    5678, // LcdTransfer
    0, // LcdPixel
];
