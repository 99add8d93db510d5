//! Codes all of an item but its position: its images, and its form.

use wirecade_scene::{Angle, Block, Crop, Flip, Images, Item, LAYERS, Mode, Paint, Rgb565, Shape, TEXT_RUN, work};

use crate::Slot;
use crate::coder::{ByteTree, Coder, Colours, Magnitude, Odds};

const STYLE: usize = 0;
const COLOUR: usize = 1;
const ALPHA: usize = 2;
const WIDTH: usize = 3;
const HEIGHT: usize = 4;
const CROP_WIDTH: usize = 7;
const FIELDS: usize = 9;

const IMAGE: u16 = 2;
const STRETCHED: u16 = 3;
const TURNED: u16 = 4;
const TEXT: u16 = 5;
const TILES: u16 = 6;

/// An item's look as plain numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Look {
    /// The style (shape, layer, flip and mode), colour, alpha, and the shape's numbers in order, then zeros.
    pub form: [u16; FIELDS],
    /// Slots, with 0 for none.
    pub images: [u8; TEXT_RUN],
}

pub(super) type PackedLook = [u8; 20];

impl Look {
    #[inline(never)]
    pub fn of(item: &Item<Slot>) -> Self {
        work!(Look);
        let mut images = [0; TEXT_RUN];
        let (kind, [a, b, c, d, e, f]) = match item.shape {
            Shape::Box { w, h } => (0, [w, h, 0, 0, 0, 0]),
            Shape::Line { dx, dy } => (1, [dx as u16, dy as u16, 0, 0, 0, 0]),
            Shape::Image { w, h, u, v, .. } => (IMAGE, [w, h, u, v, 0, 0]),
            Shape::Stretched { w, h, crop, .. } => (STRETCHED, [w, h, crop.x, crop.y, crop.w, crop.h]),
            Shape::Turned { w, h, pivot: [x, y], angle, .. } => (TURNED, [w, h, x as u16, y as u16, angle.0, 0]),
            Shape::Text { spacing, glyphs } => {
                images = glyphs.map(|glyph| glyph.map_or(0, Slot::get));
                (TEXT, [spacing as u16, 0, 0, 0, 0, 0])
            }
            Shape::Tiles(Block { side, cells }) => {
                images = cells.map(|cell| cell.map_or(0, Slot::get));
                (TILES, [side.into(), 0, 0, 0, 0, 0])
            }
        };
        if let Shape::Image { image, .. } | Shape::Stretched { image, .. } | Shape::Turned { image, .. } = item.shape {
            images[0] = image.get();
        }
        let layer = u16::from(item.layer) % LAYERS as u16;
        let style = kind | layer << 3 | (item.flip as u16) << 6 | u16::from(item.paint.mode.0) << 8;
        Self { form: [style, item.paint.colour.0, item.paint.alpha.into(), a, b, c, d, e, f], images }
    }

    #[inline(never)]
    pub(super) fn give(&self, item: &mut Item<Slot>) {
        let [style, colour, alpha, w, h, a, b, c, d] = self.form;
        let image = Slot::new(self.images[0]).unwrap_or(Slot::MIN);
        item.layer = (style >> 3) as u8 % LAYERS as u8;
        item.flip = Flip::new(style & 0x40 != 0, style & 0x80 != 0);
        item.paint = Paint { colour: Rgb565(colour), alpha: alpha as u8, mode: Mode((style >> 8) as u8) };
        item.shape = match style & 7 {
            1 => Shape::Line { dx: w as i16, dy: h as i16 },
            IMAGE => Shape::Image { image, w, h, u: a, v: b },
            STRETCHED => Shape::Stretched { image, w, h, crop: Crop { x: a, y: b, w: c, h: d } },
            TURNED => Shape::Turned { image, w, h, pivot: [a as i16, b as i16], angle: Angle(c) },
            TEXT => Shape::Text { spacing: w as i8, glyphs: self.images.map(Slot::new) },
            TILES => Shape::Tiles(Block { side: w as u8, cells: self.images.map(Slot::new) }),
            _ => Shape::Box { w, h },
        };
    }

    /// A shape with many images has few fields, so the two share their bytes, from opposite ends.
    pub(super) fn pack(&self) -> PackedLook {
        let mut bytes = [0; _];
        bytes.as_chunks_mut().0.iter_mut().zip(self.form).for_each(|(bytes, field)| *bytes = field.to_le_bytes());
        bytes.iter_mut().rev().zip(self.images).for_each(|(byte, image)| *byte |= image);
        bytes
    }

    /// What the shape does not use is left as rubbish.
    pub(super) fn unpack(bytes: PackedLook) -> Self {
        Self {
            form: core::array::from_fn(|field| u16::from_le_bytes([bytes[2 * field], bytes[2 * field + 1]])),
            images: core::array::from_fn(|image| bytes[bytes.len() - 1 - image]),
        }
    }

    /// How many of its images, and of its form's fields, its shape uses.
    fn counts(&self) -> (usize, usize) {
        match self.form[STYLE] & 7 {
            IMAGE => (1, 7),
            STRETCHED => (1, 9),
            TURNED => (1, 8),
            TEXT | TILES => (TEXT_RUN, 4),
            _ => (0, 5),
        }
    }
}

/// Never so when decoding, where nothing is `wanted`.
#[inline(always)]
pub fn looks_differ(item: &Item<Slot>, wanted: Option<&Item<Slot>>) -> bool {
    wanted.is_some_and(|wanted| Look::of(wanted) != Look::of(item))
}

/// The item has had its turn in this frame. The board has no byte to spare for this.
const WALKED: u8 = 0x80;

/// How an item's look has been changing.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Habit {
    /// Frames since its look last changed.
    held: u8,
    /// Frames between that change and the one before, up to 127, and then [`WALKED`].
    hold: u8,
    /// What that change touched: bit 0 the images, and bit `n` field `n`, with the last fields sharing bit 7.
    touched: u8,
}

impl Habit {
    pub const NEW: Self = Self { held: 0, hold: 0, touched: 0 };
    /// What a recall touches.
    pub const RECALLED: u8 = u8::MAX;

    /// Whether no change is due.
    pub fn is_settled(self) -> bool {
        self.held >= self.hold()
    }

    fn hold(self) -> u8 {
        self.hold & !WALKED
    }

    pub fn is_walked(self) -> bool {
        self.hold & WALKED != 0
    }

    pub fn set_walked(&mut self, is_walked: bool) {
        self.hold = self.hold() | if is_walked { WALKED } else { 0 };
    }

    /// For a look that has never changed, this forgets all but whether something that moves has had its turn.
    pub fn at_rest(self, is_still: bool) -> Self {
        match (self.hold(), is_still) {
            (0, true) => Self::NEW,
            (0, false) => Self { held: 0, ..self },
            _ => self,
        }
    }

    pub fn pass_frame(&mut self) {
        self.held = self.held.saturating_add(1);
    }

    pub fn change(&mut self, touched: u8) {
        *self = Self { held: 0, hold: self.held.min(126) + 1 + WALKED, touched };
    }

    pub fn was_recalled(self) -> bool {
        self.touched == Self::RECALLED
    }
}

#[derive(Clone)]
pub struct LookOdds<const SLOTS: usize> {
    changed: [Odds; 8],
    style_changed: [Odds; 2],
    style_bits: [Odds; 16],
    /// By whether the item is new or else had this change last time.
    image_changed: [Odds; 3],
    glyph_changed: [[Odds; 2]; TEXT_RUN],
    field_changed: [[Odds; 3]; FIELDS - COLOUR],
    /// What each image last changed to.
    successors: [u8; SLOTS],
    not_successor: [Odds; 3],
    not_next: Odds,
    last_slot: u8,
    slot: ByteTree,
    /// How each field from the alpha on last changed.
    steps: [i16; FIELDS - ALPHA],
    new_step: [Odds; FIELDS - ALPHA],
    sign: [Odds; FIELDS - ALPHA],
    size: [Magnitude; 2],
    pub colours: Colours,
}

impl<const SLOTS: usize> LookOdds<SLOTS> {
    pub const NEW: Self = Self {
        changed: [Odds::EVEN; _],
        style_changed: [Odds::EVEN; _],
        style_bits: [Odds::EVEN; _],
        image_changed: [Odds::EVEN; _],
        glyph_changed: [[Odds::EVEN; _]; _],
        field_changed: [[Odds::EVEN; _]; _],
        successors: [0; _],
        not_successor: [Odds::EVEN; _],
        not_next: Odds::EVEN,
        last_slot: 0,
        slot: [[Odds::EVEN; _]; _],
        steps: [0; _],
        new_step: [Odds::EVEN; _],
        sign: [Odds::EVEN; _],
        size: [[Odds::EVEN; _]; _],
        colours: Colours::NEW,
    };

    /// Whether an item's look changes. One with no `habit` is a fresh copy of another.
    #[inline(always)]
    pub fn code_changed(&mut self, coder: &mut impl Coder, habit: Option<Habit>, wanted: bool) -> bool {
        let due = habit.map_or(0, |habit| match i16::from(habit.held) + 1 - i16::from(habit.hold()) {
            0 if habit.hold() == 1 => 1,
            0 => 2,
            -1 => 3,
            ..0 => 4,
            1 => 5,
            2..8 => 6,
            _ => 7,
        });
        coder.bit(&mut self.changed[due], wanted)
    }

    /// Gives `item` the look of `wanted`, which is `None` when decoding. Returns what the change touched.
    #[inline(never)]
    pub fn code_change(
        &mut self,
        coder: &mut impl Coder,
        (item, habit): (&mut Item<Slot>, Option<Habit>),
        wanted: Option<&Item<Slot>>,
        images: &impl Images<Slot>,
    ) -> u8 {
        let (look, last) = (&mut Look::of(item), habit.map(|habit| habit.touched));
        let wanted = wanted.map_or(*look, Look::of);
        let usual = |bit: usize| last.map_or(2, |last| usize::from(last >> bit.min(7) & 1));
        // The image's size, and the field from which the shape would have it if it showed the whole image.
        let size = |look: &Look| {
            let field = match look.form[STYLE] & 7 {
                IMAGE | TURNED => WIDTH,
                STRETCHED => CROP_WIDTH,
                _ => return None,
            };
            let slot = Slot::new(look.images[0])?;
            images.get(&slot).map(|image| (field, [image.width() as u16, image.height() as u16]))
        };
        let was_whole = size(look).is_none_or(|(field, size)| size == [look.form[field], look.form[field + 1]]);

        let difference = look.form[STYLE] ^ wanted.form[STYLE];
        if coder.bit(&mut self.style_changed[usize::from(last.is_none())], difference != 0) {
            for (place, odds) in self.style_bits.iter_mut().enumerate() {
                look.form[STYLE] ^= u16::from(coder.bit(odds, difference >> place & 1 != 0)) << place;
            }
        }
        let (image_count, field_count) = look.counts();

        let (mut touched, mut neighbour) = (0, false);
        for index in 0..image_count {
            let (odds, way) = if image_count == 1 {
                (&mut self.image_changed[usual(0)], 0)
            } else {
                (&mut self.glyph_changed[index][usize::from(neighbour)], 1)
            };
            neighbour = coder.bit(odds, look.images[index] != wanted.images[index]);
            if neighbour {
                let way = if last.is_none() { 2 } else { way };
                look.images[index] = self.code_slot(coder, look.images[index], wanted.images[index], way);
                touched = 1;
            }
        }
        if was_whole && let Some((field, size)) = size(look) {
            [look.form[field], look.form[field + 1]] = size;
        }

        let is_square = look.form[WIDTH] == look.form[HEIGHT];
        for field in COLOUR..field_count {
            let (value, wanted) = (&mut look.form[field], wanted.form[field]);
            if !coder.bit(&mut self.field_changed[field - COLOUR][usual(field)], *value != wanted) {
                continue;
            }
            touched |= 1 << field.min(7);
            if field == COLOUR {
                *value = self.colours.code(coder, Rgb565(wanted)).0;
                continue;
            }
            // Most things that grow, grow both ways alike.
            if field == HEIGHT && touched & 1 << WIDTH != 0 && is_square {
                self.steps[HEIGHT - ALPHA] = self.steps[WIDTH - ALPHA];
            }
            let (step, field) = (wanted.wrapping_sub(*value) as i16, field - ALPHA);
            if coder.bit(&mut self.new_step[field], step != self.steps[field]) {
                self.steps[field] =
                    coder.signed(&mut self.sign[field], &mut self.size[usize::from(last.is_none())], step);
            }
            *value = value.wrapping_add(self.steps[field] as u16);
        }
        look.give(item);
        touched
    }

    /// An animation's next frame is what followed this one before. Failing that, a first use is often of the slot
    /// after the last one named, since the host fills slots in order.
    fn code_slot(&mut self, coder: &mut impl Coder, old: u8, wanted: u8, way: usize) -> u8 {
        let index = usize::from(old).wrapping_sub(1);
        let successor = self.successors.get(index).copied().unwrap_or(0);
        if !coder.bit(&mut self.not_successor[way], wanted != successor) {
            return successor;
        }
        let next = self.last_slot.wrapping_add(1);
        self.last_slot =
            if coder.bit(&mut self.not_next, wanted != next) { coder.byte(&mut self.slot, wanted) } else { next };
        if let Some(successor) = self.successors.get_mut(index).filter(|_| way != 2) {
            *successor = self.last_slot;
        }
        self.last_slot
    }
}
