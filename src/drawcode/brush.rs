//! Turns the drawing instructions that an object ran into items of the Scene.

use bevy::math::{IVec2, Vec2};
use wirecade_plugin::gather::Canvas;
use wirecade_scene::{Angle, Blend, Crop, Flip, Image, Mode, Paint, Shape};

use super::instruction::Instruction;
use super::machine::Stroke;
use super::object::DrawObject;
use super::skin::Skin;
use super::sprite::{FULL_GAUGE, Fit, Sprite};

/// The longest side of a scaled or stretched sprite, and the farthest reach of a line.
const MAX_SIDE: i32 = i16::MAX as i32;
/// A long strip starts up to this far before the screen. Between the rare jumps that keep it there, it moves with its
/// layer, which costs nothing on the wire.
const LEAD: i32 = 8192;
/// Offsets, sizes and `v` are held to this, so that no sum of them overflows.
const FAR: i32 = 1 << 28;

/// How a sprite's pixels fill a rectangle.
#[derive(Clone, Copy)]
enum Fill {
    /// Repeated, starting from this pixel of the sprite.
    Tiled { from: IVec2, endless: [bool; 2] },
    /// The sprite from this pixel onward, stretched.
    Stretched { from: IVec2 },
}

pub(super) struct Brush<'a, 'c> {
    pub canvas: &'a mut Canvas<'c>,
    pub object: &'a DrawObject,
    pub skin: &'a Skin,
    /// Where the script's (0, 0) is on the screen.
    pub origin: IVec2,
    pub mode: Mode,
}

impl Brush<'_, '_> {
    pub fn paint(&mut self, stroke: Stroke) {
        let skin = self.skin;
        let blend = [Blend::Normal, Blend::Add, Blend::Multiply][usize::from(stroke.mode.mode)];
        self.mode = Mode::new(blend, stroke.mode.channels);
        let xy = |x: i16, y: i16| IVec2::new(x.into(), y.into());
        let down = IVec2::new(0, self.object.v.clamp(-FAR, FAR));
        match skin.program().steps()[usize::from(stroke.step)].instruction {
            Instruction::Draw { sprite, x, y, colour } => self.fitted(skin.sprite(sprite), xy(x, y), colour),
            Instruction::DrawS { sprite, x, y, sx, sy, colour } => {
                self.transformed(skin.sprite(sprite), xy(x, y), Vec2::new(sx, sy), 0.0, colour);
            }
            Instruction::DrawR { sprite, x, y, angle, colour } => {
                self.transformed(skin.sprite(sprite), xy(x, y), Vec2::ONE, angle, colour);
            }
            Instruction::DrawSR { sprite, x, y, sx, sy, angle, colour } => {
                self.transformed(skin.sprite(sprite), xy(x, y), Vec2::new(sx, sy), angle, colour);
            }
            Instruction::DrawVH { sprite, x, y, w, h, colour } => {
                self.about_pivot(skin.sprite(sprite), xy(x, y), xy(w, h) + down, [false; 2], colour);
            }
            Instruction::DrawVY { sprite, x, y, sx, sy, w, h, colour } => {
                let fill = Fill::Stretched { from: (xy(sx, sy) + down).max(IVec2::ZERO) };
                self.rectangle(skin.sprite(sprite), xy(x, y) + down, xy(w, h), fill, [false; 2], colour);
            }
            Instruction::DrawCombo { left, top, right, bottom, align, scale, colour } => {
                self.combo(xy(left, top), xy(right, bottom), align, scale, colour);
            }
            Instruction::DrawLine { x1, y1, x2, y2, colour } => self.line(xy(x1, y1), xy(x2, y2), colour),
            _ => {}
        }
    }

    fn flips(&self) -> [bool; 2] {
        [self.object.flip_x, self.object.flip_y]
    }

    /// The screen position of a rectangle in the script's coordinates, once the object is mirrored.
    fn corner(&self, at: IVec2, size: IVec2) -> IVec2 {
        self.origin.clamp(-IVec2::splat(FAR), IVec2::splat(FAR)) + IVec2::select(self.flips().into(), -at - size, at)
    }

    fn colour(&self, colour: u32) -> Paint {
        Paint::from_argb(multiply(colour, self.object.tint), self.mode)
    }

    /// `draw`: each axis goes by the sprite's fit.
    fn fitted(&mut self, sprite: &Sprite, at: IVec2, colour: u32) {
        let (mut at, mut size, mut from) = (at - sprite.pivot, sprite.size(), IVec2::ZERO);
        for axis in 0..2 {
            let room = self.object.size[axis].clamp(0, FAR);
            match sprite.fit[axis] {
                Fit::Start | Fit::Endless => {}
                Fit::Middle => at[axis] += room / 2,
                Fit::End => at[axis] += room,
                Fit::Repeat | Fit::Stretch => size[axis] = room - sprite.margin[axis] - at[axis],
                fit @ (Fit::Gauge | Fit::GaugeFromEnd) => {
                    let shown = (size[axis] * self.object.v.clamp(0, FULL_GAUGE) + FULL_GAUGE / 2) / FULL_GAUGE;
                    from[axis] = if fit == Fit::Gauge { 0 } else { size[axis] - shown };
                    (at[axis], size[axis]) = (at[axis] + from[axis], shown);
                }
            }
        }
        let fill = match sprite.fit.contains(&Fit::Stretch) {
            true => Fill::Stretched { from },
            false => Fill::Tiled { from, endless: sprite.fit.map(|fit| fit == Fit::Endless) },
        };
        self.rectangle(sprite, at, size, fill, [false; 2], colour);
    }

    fn transformed(&mut self, sprite: &Sprite, at: IVec2, scale: Vec2, radians: f32, colour: u32) {
        let size = scaled(sprite.size(), scale.abs());
        let mirrored = [scale.x < 0.0, scale.y < 0.0];
        let [flip_x, flip_y] = self.flips();
        // In a mirror, a turn goes the other way.
        let angle = Angle::from_radians(if flip_x == flip_y { radians } else { -radians });
        if angle == Angle(0) {
            return self.about_pivot(sprite, at, size, mirrored, colour);
        }
        let pivot = sprite.pivot.to_array().map(|pivot| pivot as i16);
        let shape = Shape::Turned { image: sprite.image.clone(), w: size.x as u16, h: size.y as u16, pivot, angle };
        let flip = Flip::new(flip_x != mirrored[0], flip_y != mirrored[1]);
        self.canvas.put(self.corner(at, IVec2::ZERO), flip, self.colour(colour), shape);
    }

    /// Stretches a sprite to `size`, keeping its pivot on `at`.
    fn about_pivot(&mut self, sprite: &Sprite, at: IVec2, size: IVec2, mirrored: [bool; 2], colour: u32) {
        let size = size.clamp(IVec2::ZERO, IVec2::splat(FAR));
        let whole = sprite.size().as_i64vec2();
        let pivot = (sprite.pivot.as_i64vec2() * size.as_i64vec2() + whole / 2).div_euclid(whole);
        let pivot = pivot.clamp(IVec2::splat(-FAR).as_i64vec2(), IVec2::splat(FAR).as_i64vec2()).as_ivec2();
        let before = IVec2::select(mirrored.into(), size - pivot, pivot);
        self.rectangle(sprite, at - before, size, Fill::Stretched { from: IVec2::ZERO }, mirrored, colour);
    }

    fn rectangle(&mut self, sprite: &Sprite, at: IVec2, mut size: IVec2, fill: Fill, mirrored: [bool; 2], colour: u32) {
        let whole = sprite.size();
        let (Fill::Tiled { from, .. } | Fill::Stretched { from }) = fill;
        if size.min_element() <= 0 || (whole - from).min_element() <= 0 {
            return self.canvas.skip();
        }
        let mut corner = self.corner(at, size);
        let (flips, endless) =
            (self.flips(), if let Fill::Tiled { endless, .. } = fill { endless } else { [false; 2] });
        let flip = Flip::new(flips[0] != mirrored[0], flips[1] != mirrored[1]);
        if matches!(fill, Fill::Stretched { .. }) && sprite.flat.is_none() && size != whole - from {
            let ([w, h], [x, y]) = (sides(size), sides(from));
            let [crop_w, crop_h] = sides(whole - from);
            let shape =
                Shape::Stretched { image: sprite.image.clone(), w, h, crop: Crop { x, y, w: crop_w, h: crop_h } };
            return self.canvas.put(corner, flip, self.colour(colour), shape);
        }
        for axis in 0..2 {
            if endless[axis] || size[axis] > LEAD {
                (corner[axis], size[axis]) = near_screen(corner[axis], size[axis], whole[axis], endless[axis]);
            }
        }
        let ([w, h], [u, v]) = (sides(size), sides(from));
        match sprite.flat {
            Some(flat) => self.canvas.put(corner, Flip::None, self.colour(multiply(flat, colour)), Shape::Box { w, h }),
            None => {
                let shape = Shape::Image { image: sprite.image.clone(), w, h, u, v };
                self.canvas.put(corner, flip, self.colour(colour), shape);
            }
        }
    }

    /// A mirrored object mirrors the box, and leaves the number readable.
    fn combo(&mut self, top_left: IVec2, bottom_right: IVec2, align: u16, scale: f32, colour: u32) {
        let digits = self.skin.digits();
        let number = self.object.combo.to_string();
        let sprites = number.bytes().map(|digit| &digits[usize::from(digit - b'0')]);
        let sized = sprites.map(|sprite| (sprite, scaled(sprite.size(), Vec2::splat(scale.max(0.0)))));
        let size = sized.clone().fold(IVec2::ZERO, |all, (_, one)| IVec2::new(all.x + one.x, all.y.max(one.y)));
        let halves = IVec2::new(i32::from(align & 3), i32::from(align >> 2));
        let room = bottom_right - top_left;
        let mut at = self.corner(top_left, room) + ((room - size) * halves).div_euclid(IVec2::splat(2));
        for (sprite, size) in sized {
            self.canvas.put(at, Flip::None, self.colour(colour), whole_image(&sprite.image, size));
            at.x += size.x;
        }
    }

    fn line(&mut self, from: IVec2, to: IVec2, colour: u32) {
        let (from, to) = (self.corner(from, IVec2::ONE), self.corner(to, IVec2::ONE));
        // An item reaches half as far as a script's line can, so the longest are drawn out from their middle.
        let long = (to - from).abs().max_element() > MAX_SIDE;
        let start = if long { (from + to) / 2 } else { from };
        for end in [Some(to), long.then_some(from)].into_iter().flatten() {
            let [dx, dy] = (end - start).to_array().map(|reach| reach.clamp(-MAX_SIDE, MAX_SIDE) as i16);
            self.canvas.put(start, Flip::None, self.colour(colour), Shape::Line { dx, dy });
        }
    }
}

/// Drops whole tiles from both ends of a strip, or adds them to an endless one, so that it lies about the screen.
/// Its start and its end both stay on the tiles' grid, so it shows the same pixels flipped or not.
fn near_screen(start: i32, length: i32, tile: i32, endless: bool) -> (i32, i32) {
    let period = LEAD / tile * tile;
    if endless {
        // Its jumps are kept far from 0, around which a backdrop sways.
        return (-(period / 2 / tile * tile - start).rem_euclid(period), 2 * period);
    }
    let dropped = ((-start).clamp(0, length) / period) * period;
    let left = length - dropped;
    (start + dropped, left.min(2 * period + left % tile))
}

fn whole_image(image: &Image, size: IVec2) -> Shape<Image> {
    let ([w, h], crop) = (sides(size), Crop { x: 0, y: 0, w: image.width(), h: image.height() });
    if [w, h] == [crop.w, crop.h] {
        Shape::sprite(image)
    } else {
        Shape::Stretched { image: image.clone(), w, h, crop }
    }
}

fn sides(size: IVec2) -> [u16; 2] {
    size.to_array().map(|side| side.min(MAX_SIDE) as u16)
}

/// A product and a rounding are exact in IEEE arithmetic, so this is the same on every machine.
fn scaled(size: IVec2, scale: Vec2) -> IVec2 {
    IVec2::from_array([0, 1].map(|axis| ((size[axis] as f32 * scale[axis]).round() as i32).min(MAX_SIDE)))
}

/// Channel by channel, with white leaving the other colour as it is.
fn multiply(a: u32, b: u32) -> u32 {
    if a == u32::MAX || b == u32::MAX {
        return a & b;
    }
    let (a, b) = (a.to_be_bytes(), b.to_be_bytes());
    u32::from_be_bytes(std::array::from_fn(|channel| {
        ((u32::from(a[channel]) * u32::from(b[channel]) + 127) / 255) as u8
    }))
}
