//! The eight sprites: their pixels, their priorities and their collisions.

use std::ops::Range;

use super::vic::{self, Registers};
use super::video::{HEIGHT, Video, WIDTH};

/// The sprite coordinates of the display's top left pixel.
const LEFT: i32 = 24;
const TOP: i32 = 50;
/// Coordinates wrap at the end of a raster line.
const LINE_WIDTH: i32 = 504;
const ROWS: i32 = 21;
const WIDEST: i32 = 48;
/// Where the pointers to the shapes lie in the screen's kilobyte.
const POINTERS: usize = 1016;

/// One line of one sprite.
#[derive(Clone, Copy)]
struct Line {
    x: i32,
    /// Each pixel's two bits of colour, in two planes with the leftmost in the top bit.
    high: u64,
    low: u64,
}

impl Line {
    fn solid(self) -> u64 {
        self.high | self.low
    }

    fn touches(self, other: Self) -> bool {
        let (left, right) = if self.x < other.x { (self, other) } else { (other, self) };
        right.x - left.x < WIDEST && left.solid() << (right.x - left.x) & right.solid() != 0
    }
}

fn has(registers: &Registers, register: usize, sprite: usize) -> bool {
    registers[register] >> sprite & 1 == 1
}

fn top(registers: &Registers, sprite: usize) -> i32 {
    i32::from(registers[2 * sprite + 1]) - TOP
}

fn left(registers: &Registers, sprite: usize) -> i32 {
    let x = i32::from(registers[2 * sprite])
        | i32::from(has(registers, vic::SPRITE_X_HIGH, sprite)) << 8;
    (if (LINE_WIDTH - WIDEST..LINE_WIDTH).contains(&x) { x - LINE_WIDTH } else { x }) - LEFT
}

/// The lines of the display that a sprite lies on.
fn lines(registers: &Registers, sprite: usize) -> Range<i32> {
    let top = top(registers, sprite);
    top..top + (ROWS << u8::from(has(registers, vic::SPRITE_TALL, sprite)))
}

/// Each of the top 32 bits, twice.
fn doubled(bits: u64) -> u64 {
    // Each step moves the upper half of every group of bits further from the lower.
    let spread = [16, 8, 4, 2, 1]
        .into_iter()
        .fold(bits >> 32, |bits, gap| (bits | bits << gap) & (u64::MAX / ((1 << gap) + 1)));
    spread * 3
}

impl Video<'_> {
    fn sprite_line(&self, registers: &Registers, sprite: usize, y: i32) -> Option<Line> {
        let has = |register| has(registers, register, sprite);
        let row = (y - top(registers, sprite)) >> u8::from(has(vic::SPRITE_TALL));
        if !has(vic::SPRITE_ENABLE) || !(0..ROWS).contains(&row) {
            return None;
        }
        let start = usize::from(self.matrix(registers, POINTERS + sprite)) * 64 + row as usize * 3;
        let bits =
            (0..3).fold(0, |bits, byte| bits << 8 | u64::from(self.byte(start + byte))) << 40;
        let (mut high, mut low) = (bits, 0);
        if has(vic::SPRITE_MULTICOLOUR) {
            let (first, second) = (bits & 0xaaaa_aaaa_aaaa_aaaa, bits & 0x5555_5555_5555_5555);
            (high, low) = (first | first >> 1, second | second << 1);
        }
        if has(vic::SPRITE_WIDE) {
            (high, low) = (doubled(high), doubled(low));
        }
        Some(Line { x: left(registers, sprite), high, low })
    }

    /// Draws over a line of graphics, and marks the columns of text that sprites show in.
    pub(super) fn draw_sprites(
        &self,
        registers: &Registers,
        y: usize,
        pixels: &mut [u8],
        columns: &mut [bool],
    ) {
        // The sprite with the lowest number takes a pixel, even if it then goes behind the graphics.
        let mut taken = [false; WIDTH];
        for sprite in 0..8 {
            let Some(line) = self.sprite_line(registers, sprite, y as i32) else { continue };
            let is_behind = has(registers, vic::SPRITE_BEHIND, sprite);
            let cover =
                if is_behind { self.foreground(registers, line.x, y, line.solid()) } else { 0 };
            for (x, bit) in (line.x..line.x + WIDEST).zip((0..64).rev()) {
                let colour = match (line.high >> bit & 1, line.low >> bit & 1) {
                    (0, 0) => continue,
                    (0, _) => vic::SPRITE_SHARED_COLOUR,
                    (_, 0) => vic::SPRITE_COLOUR + sprite,
                    _ => vic::SPRITE_SHARED_COLOUR + 1,
                };
                let Some(taken) = taken.get_mut(x as usize) else { continue };
                if !std::mem::replace(taken, true) && cover >> bit & 1 == 0 {
                    pixels[x as usize] = registers[colour] & 15;
                    columns[x as usize / 8] = true;
                }
            }
        }
    }

    /// The sprites that touch another sprite, and those that touch the graphics. One that the chip
    /// has noted already is not looked at again.
    pub(super) fn collisions(&self) -> [u8; 2] {
        let registers = &self.vic.registers;
        let mut sprites = registers[vic::SPRITE_HITS_SPRITE];
        let mut graphics = registers[vic::SPRITE_HITS_GRAPHICS];
        let enabled = (0..8).filter(|&sprite| has(registers, vic::SPRITE_ENABLE, sprite));
        for sprite in enabled.clone() {
            for other in enabled.clone().take_while(|&other| other < sprite) {
                let both = 1 << sprite | 1 << other;
                if sprites & both != both && self.sprites_touch(sprite, other) {
                    sprites |= both;
                }
            }
            if graphics >> sprite & 1 == 0 && self.touches_graphics(sprite) {
                graphics |= 1 << sprite;
            }
        }
        [sprites, graphics]
    }

    fn sprites_touch(&self, one: usize, other: usize) -> bool {
        let registers = &self.vic.registers;
        let (a, b) = (lines(registers, one), lines(registers, other));
        (left(registers, one) - left(registers, other)).abs() < WIDEST
            && (a.start.max(b.start)..a.end.min(b.end)).any(|y| {
                let both =
                    self.sprite_line(registers, one, y).zip(self.sprite_line(registers, other, y));
                both.is_some_and(|(one, other)| one.touches(other))
            })
    }

    fn touches_graphics(&self, sprite: usize) -> bool {
        let registers = &self.vic.registers;
        let Range { start, end } = lines(registers, sprite);
        registers[vic::CONTROL_Y] & vic::DISPLAY_ON != 0
            && (start.max(0)..end.min(HEIGHT as i32)).any(|y| {
                let line = self.sprite_line(registers, sprite, y).filter(|line| line.solid() != 0);
                line.is_some_and(|line| {
                    self.foreground(registers, line.x, y as usize, line.solid()) != 0
                })
            })
    }
}
