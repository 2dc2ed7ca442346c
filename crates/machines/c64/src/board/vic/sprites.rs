//! The sprites on one line: their pixels, their priorities and their collisions.

use super::beam::members;
use super::graphics::Line;
use super::picture::WIDTH;
use super::{
    SPRITE_BEHIND, SPRITE_COLOUR, SPRITE_MULTICOLOUR, SPRITE_SHARED_COLOUR, SPRITE_WIDE,
    SPRITE_X_HIGH,
};

/// The sprite coordinate of the display's first pixel.
const LEFT: i32 = 24;
/// Coordinates wrap at the end of a raster line, and those beyond it are never reached.
const LINE_WIDTH: i32 = 504;
const WIDEST: i32 = 48;

/// One row of one sprite.
#[derive(Clone, Copy, Default)]
struct Shape {
    x: i32,
    /// Each pixel's two bits of colour, in two planes with the leftmost in the top bit.
    high: u64,
    low: u64,
}

impl Shape {
    fn solid(self) -> u64 {
        self.high | self.low
    }

    fn touches(self, other: Self) -> bool {
        let (left, right) = if self.x < other.x { (self, other) } else { (other, self) };
        right.x - left.x < WIDEST && left.solid() << (right.x - left.x) & right.solid() != 0
    }
}

/// Each of the top 32 bits, twice.
fn doubled(bits: u64) -> u64 {
    // Each step moves the upper half of every group of bits further from the lower.
    let spread = [16, 8, 4, 2, 1]
        .into_iter()
        .fold(bits >> 32, |bits, gap| (bits | bits << gap) & (u64::MAX / ((1 << gap) + 1)));
    spread * 3
}

impl Line<'_> {
    #[inline]
    fn shape(&self, sprite: usize) -> Shape {
        let has = |register| self.settings.has(register, sprite);
        let x = i32::from(self.settings.registers[2 * sprite]) | i32::from(has(SPRITE_X_HIGH)) << 8;
        if x >= LINE_WIDTH {
            return Shape::default();
        }
        let start =
            usize::from(self.settings.shapes[sprite]) * 64 + self.beam.sprite_row(sprite) * 3;
        let byte = |index: usize| u64::from(self.byte(start + index)) << (56 - 8 * index);
        let (mut high, mut low) = (byte(0) | byte(1) | byte(2), 0);
        if has(SPRITE_MULTICOLOUR) {
            let (first, second) = (high & 0xaaaa_aaaa_aaaa_aaaa, high & 0x5555_5555_5555_5555);
            (high, low) = (first | first >> 1, second | second << 1);
        }
        if has(SPRITE_WIDE) {
            (high, low) = (doubled(high), doubled(low));
        }
        Shape { x: if x >= LINE_WIDTH - WIDEST { x - LINE_WIDTH } else { x } - LEFT, high, low }
    }

    /// Draws over a line of graphics, and gives a bit for each column of text that sprites show in.
    pub fn draw_sprites(&self, pixels: &mut [u8]) -> u64 {
        // The sprite with the lowest number takes a pixel, even if it then goes behind the graphics.
        let (mut taken, mut columns) = ([false; WIDTH], 0);
        for sprite in members(self.beam.sprites) {
            let shape = self.shape(sprite);
            let is_behind = self.settings.has(SPRITE_BEHIND, sprite);
            let cover = if is_behind { self.foreground(shape.x, shape.solid()) } else { 0 };
            for (x, bit) in (shape.x..shape.x + WIDEST).zip((0..64).rev()) {
                let colour = match (shape.high >> bit & 1, shape.low >> bit & 1) {
                    (0, 0) => continue,
                    (0, _) => SPRITE_SHARED_COLOUR,
                    (_, 0) => SPRITE_COLOUR + sprite,
                    _ => SPRITE_SHARED_COLOUR + 1,
                };
                let Some(taken) = taken.get_mut(x as usize) else { continue };
                if !std::mem::replace(taken, true) && cover >> bit & 1 == 0 {
                    pixels[x as usize] = self.settings.registers[colour] & 15;
                    columns |= 1 << (x / 8);
                }
            }
        }
        columns
    }

    /// Adds the sprites that touch another sprite, and those that touch the graphics. What is
    /// known already is not looked at again.
    pub fn collide(&self, [with_sprites, with_graphics]: &mut [u8; 2]) {
        let shown = self.beam.sprites;
        let may_meet = shown & !*with_sprites != 0 && !shown.is_power_of_two();
        let may_touch = if self.beam.is_open { shown & !*with_graphics } else { 0 };
        let mut shapes = [Shape::default(); 8];
        for sprite in members(if may_meet { shown } else { may_touch }) {
            let (shape, bit) = (self.shape(sprite), 1 << sprite);
            if may_touch & bit != 0 && self.foreground(shape.x, shape.solid()) != 0 {
                *with_graphics |= bit;
            }
            for other in members(if may_meet { shown & (bit - 1) } else { 0 }) {
                if shape.touches(shapes[other]) {
                    *with_sprites |= bit | 1 << other;
                }
            }
            shapes[sprite] = shape;
        }
    }
}
