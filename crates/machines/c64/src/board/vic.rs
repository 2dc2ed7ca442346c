//! The video chip's registers and interrupts.

use super::timeline::{CYCLES_PER_LINE, FRAME, LINES};

pub const SPRITE_X_HIGH: usize = 0x10;
pub const CONTROL_Y: usize = 0x11;
const RASTER: usize = 0x12;
pub const SPRITE_ENABLE: usize = 0x15;
pub const CONTROL_X: usize = 0x16;
pub const SPRITE_TALL: usize = 0x17;
pub const POINTERS: usize = 0x18;
const INTERRUPTS: usize = 0x19;
const INTERRUPT_MASK: usize = 0x1a;
pub const SPRITE_BEHIND: usize = 0x1b;
pub const SPRITE_MULTICOLOUR: usize = 0x1c;
pub const SPRITE_WIDE: usize = 0x1d;
pub const SPRITE_HITS_SPRITE: usize = 0x1e;
pub const SPRITE_HITS_GRAPHICS: usize = 0x1f;
pub const BORDER: usize = 0x20;
pub const BACKGROUND: usize = 0x21;
pub const SPRITE_SHARED_COLOUR: usize = 0x25;
pub const SPRITE_COLOUR: usize = 0x27;
const REGISTERS: usize = 0x2f;

/// In [`CONTROL_Y`].
pub const DISPLAY_ON: u8 = 0x10;
const RASTER_INTERRUPT: u8 = 1;

/// The chip stops the processor once in each row of text, and in each line of a sprite.
const STOLEN_BY_TEXT: u32 = 25 * 43;
const STOLEN_BY_SPRITE: u32 = 21 * 4;

pub type Registers = [u8; REGISTERS];

#[derive(Clone, Debug, Hash)]
pub struct Vic {
    pub registers: Registers,
    raster_match_at: u64,
    /// The registers as they stood up to each raster line at which an interrupt routine changed
    /// them: in this frame, and in the last whole one.
    splits: Vec<(u16, Registers)>,
    shown_splits: Vec<(u16, Registers)>,
}

impl Default for Vic {
    fn default() -> Self {
        Self {
            registers: [0; _],
            raster_match_at: u64::MAX,
            splits: Vec::new(),
            shown_splits: Vec::new(),
        }
    }
}

impl Vic {
    pub fn peek(&self, register: u8, raster: u16) -> u8 {
        let index = usize::from(register % 64);
        let stored = self.registers.get(index).copied().unwrap_or(0xff);
        match index {
            CONTROL_Y => stored & 0x7f | (raster >> 1) as u8 & 0x80,
            RASTER => raster as u8,
            CONTROL_X => stored | 0xc0,
            POINTERS => stored | 1,
            INTERRUPTS => stored | 0x70 | u8::from(self.is_interrupting()) << 7,
            INTERRUPT_MASK | BORDER.. => stored | 0xf0,
            _ => stored,
        }
    }

    pub fn after_read(&mut self, register: u8) {
        if let index @ (SPRITE_HITS_SPRITE | SPRITE_HITS_GRAPHICS) = usize::from(register % 64) {
            self.registers[index] = 0;
        }
    }

    pub fn write(&mut self, register: u8, value: u8, raster: u16) {
        let is_new_line = self.splits.last().is_none_or(|(line, _)| *line < raster);
        if self.splits_screen() && is_new_line {
            self.splits.push((raster, self.registers));
        }
        match usize::from(register % 64) {
            INTERRUPTS => self.registers[INTERRUPTS] &= !value,
            // The light pen's two registers come after the raster.
            0x13 | 0x14 | SPRITE_HITS_SPRITE | SPRITE_HITS_GRAPHICS | REGISTERS.. => {}
            index => self.registers[index] = value,
        }
    }

    #[inline]
    fn splits_screen(&self) -> bool {
        self.registers[INTERRUPT_MASK] & RASTER_INTERRUPT != 0
    }

    /// The registers with which a raster line is drawn.
    pub fn registers_at(&self, raster: u16) -> &Registers {
        let band = self.shown_splits.iter().find(|(until, _)| raster <= *until);
        band.map_or(&self.registers, |(_, registers)| registers)
    }

    #[inline]
    pub fn is_interrupting(&self) -> bool {
        self.registers[INTERRUPTS] & self.registers[INTERRUPT_MASK] != 0
    }

    #[inline]
    pub fn catch_up(&mut self, now: u64) {
        while now >= self.raster_match_at {
            self.registers[INTERRUPTS] |= RASTER_INTERRUPT;
            self.raster_match_at += FRAME;
        }
    }

    /// Works out when the raster next matches.
    pub fn schedule(&mut self, frame_start: u64, now: u64) {
        let line =
            u32::from(self.registers[CONTROL_Y] & 0x80) << 1 | u32::from(self.registers[RASTER]);
        let at = frame_start + u64::from(line * CYCLES_PER_LINE) + 1;
        let next = if at > now { at } else { at + FRAME };
        self.raster_match_at = if line < LINES { next } else { u64::MAX };
    }

    #[inline]
    pub fn next_interrupt(&self) -> u64 {
        if self.splits_screen() { self.raster_match_at } else { u64::MAX }
    }

    /// It causes no interrupt, and the end of a frame leaves it as it is.
    pub fn is_still(&self) -> bool {
        self.registers[INTERRUPT_MASK] & 15 == 0
            && !self.has_sprites()
            && self.splits.is_empty()
            && self.shown_splits.is_empty()
    }

    #[inline]
    pub fn has_sprites(&self) -> bool {
        self.registers[SPRITE_ENABLE] != 0
    }

    /// Latches the sprites that touch other sprites, and those that touch the graphics.
    pub fn collide(&mut self, [sprites, graphics]: [u8; 2]) {
        for (register, hits, interrupt) in
            [(SPRITE_HITS_SPRITE, sprites, 4), (SPRITE_HITS_GRAPHICS, graphics, 2)]
        {
            if self.registers[register] == 0 && hits != 0 {
                self.registers[INTERRUPTS] |= interrupt;
            }
            self.registers[register] |= hits;
        }
    }

    #[inline]
    pub fn end_frame(&mut self) {
        self.shown_splits.clear();
        if !self.splits.is_empty() {
            self.splits.push((u16::MAX, self.registers));
            std::mem::swap(&mut self.splits, &mut self.shown_splits);
        }
    }

    #[inline]
    pub fn stolen_cycles(&self) -> u32 {
        let text = if self.registers[CONTROL_Y] & DISPLAY_ON == 0 { 0 } else { STOLEN_BY_TEXT };
        if self.has_sprites() {
            text + STOLEN_BY_SPRITE * self.registers[SPRITE_ENABLE].count_ones()
        } else {
            text
        }
    }
}
