//! Written by `cargo bench --bench link -- fit`.

use wirecade_scene::work::KINDS;

/// The instructions that the firmware takes over each kind of step, in hundredths.
#[rustfmt::skip]
pub(super) const COSTS: [u32; KINDS] = [
    13572, // Poll
    19493, // Millisecond
    9431, // ReceivedByte
    0, // Reply
    0, // DigestedItem
    6484, // Bit
    9738, // Edit
    4512, // Look
    47124, // UploadStep
    33642, // PictureLine
    6415, // PictureStep
    7328, // PictureGuess
    525, // PictureRunPixel
    714, // CachedPixel
    64765, // ColourSearch
    101, // MovedShelfByte
    4983, // ShelvedItem
    220637, // PackedItem
    52795, // UnpackedItem
    22697, // SurveyedItem
    8857, // BlockExtent
    15006, // PairedItem
    97557, // ChangedItem
    1444, // NearItem
    10217, // EdgeWalk
    7536, // EdgeBand
    10713, // SlidRow
    10885, // SweptRow
    2976, // EdgeStep
    0, // ComparedCell
    757, // ComparedPixel
    18724, // BareColour
    14443, // StaleRect
    0, // MarkedRect
    2855, // StaleNeighbour
    10316, // Rectangle
    1282, // Candidate
    0, // Occluder
    6576, // DrawnItem
    5787, // FoundImage
    42291, // DrawnBlock
    31443, // OtherShape
    5859, // Glyph
    0, // Window
    615, // Run
    0, // Fill
    380, // FilledPixel
    0, // LongFill
    578, // FilledBlock
    10214, // Band
    0, // BandRow
    4625, // SpriteRow
    0, // Columns
    714, // ColumnsRow
    12585, // Repeat
    5990, // BitmapRow
    4357, // BitmapIndex
    15015, // BlendedRow
    8985, // InkedRun
    0, // Tint
    0, // Coat
    0, // CoatedPixel
    9829, // Blend
    0, // BitmapPixel
    3900, // LineRow
    0, // Stretch
    0, // StretchedRow
    1840, // StretchedRun
    7075, // Turn
    0, // TurnedPixel
    8499, // SampledPixel
    6909, // LcdCommand
    6422, // LcdTransfer
    0, // LcdPixel
];
