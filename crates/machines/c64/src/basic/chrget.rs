//! CHRGET, the routine that reads BASIC text.
//!
//! On the machine it lies in the zero page, and wedges plant jumps in it. Here its bytes are zeros,
//! and each place where a wedge enters or leaves it is one of our routines.

use super::Basic;
use crate::basic::{Cursor, at};
use crate::board::Ram;
use crate::cpu::{CARRY, ZERO};
use crate::rom::JMP;

pub const ADVANCE: u16 = at::READER;
pub const FETCH: u16 = at::READER + 6;
pub const TEST_LETTER: u16 = at::READER + 9;
pub const TEST_SPACE: u16 = at::READER + 13;
pub const TEST_DIGIT: u16 = at::READER + 17;
const LAST_BYTE: u16 = at::READER + 23;

const JSR: u8 = 0x20;

fn is_diverted(ram: &Ram, address: u16) -> bool {
    matches!(ram[address], JMP | JSR)
}

/// Whether a program has planted a jump in the routine. The answer is watched.
pub fn has_wedge(ram: &mut Ram) -> bool {
    [ADVANCE, TEST_LETTER, TEST_SPACE, TEST_DIGIT].into_iter().any(|address| {
        ram.watch(address.into()..usize::from(address) + 1);
        is_diverted(ram, address)
    })
}

/// Other machine code may have taken the routine's place altogether.
#[inline]
pub fn is_entry(ram: &Ram, address: u16) -> bool {
    address <= TEST_DIGIT
        && matches!(address, ADVANCE | FETCH | TEST_LETTER | TEST_SPACE | TEST_DIGIT)
        && [ram[FETCH], ram[LAST_BYTE]] == [0, 0]
        && !is_diverted(ram, address)
}

impl Basic<'_> {
    /// Takes any wedge out.
    pub fn restore_reader(&mut self) {
        let ram = &mut self.board.ram;
        (ADVANCE..=FETCH).chain(TEST_LETTER..=LAST_BYTE).for_each(|address| ram.set(address, 0));
    }

    /// Works on the text at the text pointer, and moves that on.
    pub fn read_text<T>(&mut self, read: impl FnOnce(&mut Cursor) -> T) -> T {
        let mut text = Cursor::new(self.board.ram.all(), self.board.ram.word(at::TEXT).into());
        let result = read(&mut text);
        let (position, spent) = (text.position as u16, text.clock);
        self.board.clock.0 += spent.0;
        self.go_to(position);
        result
    }

    /// CHRGET, or CHRGOT.
    pub fn read_character(&mut self, advances: bool) {
        let byte = self.read_text(|text| if advances { text.advance() } else { text.look() });
        self.classify(byte);
    }

    /// The carry is clear for a digit, and zero is set at a statement's end.
    pub fn classify(&mut self, byte: u8) {
        self.cpu.load(byte);
        self.cpu.set_flag(ZERO, byte == 0 || byte == b':');
        self.cpu.set_flag(CARRY, !byte.is_ascii_digit());
    }
}
