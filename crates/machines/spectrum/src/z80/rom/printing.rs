//! Characters, messages and numbers, on the current channel.

use super::Served;
use crate::computer::Computer;
use crate::display::{Position, control, font};
use crate::memory::RAM;
use crate::number::Slice;
use crate::schedule::Step;
use crate::sysvar::{AFTER_SPACE, CHARS, CURCHL, MEMBOT, TVDATA};
use crate::token::{self, ENTER};
use crate::z80::address::*;
use crate::{cost, report, rom_tables};

const LONGEST_MESSAGE: usize = 1024;
/// As what a leading zero is printed as: nothing.
const NO_FILLER: u8 = 0xff;

impl Computer {
    pub(super) fn serve_printing(&mut self, routine: u16) -> Served {
        let (a, b, c) = (self.registers.a(), self.registers.b(), self.registers.c());
        let (de, hl) = (self.registers.de, self.registers.hl);
        match routine {
            PRINT | PRINT_A | PRINT_SAVING_REGISTERS => self.print(&[a])?,
            PRINT_OUT => self.print_at_once(&[a])?,
            PRINT_FLASHING => self.put_flashing(a)?,
            PRINT_ENTER | PRINT_ENTER_IF_RUNNING => self.print(&[ENTER])?,
            PRINT_CONTROL => self.print(&[a, c, b])?,
            PRINT_COLOUR => {
                let value = self.pop_byte()?;
                self.print(&[a, value])?;
            }
            PRINT_KEYWORD => self.print(&[a.wrapping_add(token::RND)])?,
            PRINT_MESSAGE => self.print_message(de, a)?,
            PRINT_STRING => {
                let text = Slice { address: de, length: self.registers.bc };
                self.registers.de = text.address.wrapping_add(text.length);
                self.registers.bc = u16::MAX;
                self.print_slice(text)?;
            }
            PRINT_NUMBER => self.print_number()?,
            PRINT_DIGIT => self.print(&[a.wrapping_add(b'0')])?,
            PRINT_QUOTIENT => {
                let ([d, mut filler], unit) = (de.to_be_bytes(), self.registers.bc.wrapping_neg());
                let digit = self.leading_digit(hl / unit.max(1), &mut filler);
                self.registers.hl = hl % unit.max(1);
                self.registers.de = u16::from_be_bytes([d, filler]);
                self.print(digit.as_slice())?;
            }
            PRINT_LINE_NUMBER if b.cast_signed() < 0 => self.print(b"0")?,
            PRINT_LINE_NUMBER => self.print_four_digits(self.registers.bc, NO_FILLER)?,
            PRINT_STORED_LINE_NUMBER => {
                self.registers.hl = hl.wrapping_add(1);
                self.print_four_digits(self.memory.word(hl).swap_bytes(), b' ')?;
            }
            PRINT_FOUR_DIGITS | PRINT_FOUR_DIGITS_SPACED => {
                self.registers.hl = self.pop_saved_word();
                self.registers.de = self.pop_saved_word();
                let filler = if routine == PRINT_FOUR_DIGITS { de as u8 } else { b' ' };
                self.print_four_digits(hl, filler)?;
            }
            LIST_AUTOMATICALLY => self.list_automatically(),

            PRINT_LEFT | PRINT_NEW_LINE => {
                self.store_position(b, c, hl);
                self.print_at_once(&[if routine == PRINT_LEFT { control::LEFT } else { ENTER }])?;
            }
            PRINT_AT => self.print_at(b, c)?,
            FETCH_POSITION => self.position_to_registers(),
            STORE_POSITION => self.store_position(b, c, hl),
            PRINT_AND_STORE => {
                self.store_position(b, c, hl);
                self.print_at_once(&[a])?;
                self.position_to_registers();
            }
            PUT_ANY => self.put_where_registers_say(|computer| computer.print_at_once(&[a]))?,
            PUT_CHARACTER | PUT_SHAPE => {
                let in_font = self.memory.word(CHARS).wrapping_add(8 * u16::from(a));
                let shape = self.shape_at(if routine == PUT_SHAPE { de } else { in_font });
                self.put_where_registers_say(|computer| computer.put_shape_at_once(shape))?;
                if routine == PUT_CHARACTER {
                    self.memory.set_flag(AFTER_SPACE, a == b' ');
                }
            }
            MAKE_BLOCK_GRAPHIC => {
                self.charge(cost::PRINT_BLOCK);
                self.memory.write(MEMBOT, &font::block(b));
            }
            REDIRECT_CHANNEL | REDIRECT_CHANNEL_AFTER_CONTROL => {
                if routine == REDIRECT_CHANNEL_AFTER_CONTROL {
                    self.memory.set(TVDATA, a);
                }
                self.memory.set_word(self.memory.word(CURCHL), de);
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    pub(super) fn position_to_registers(&mut self) {
        let Position { line, column } = self.position();
        self.registers.bc = u16::from_be_bytes([line, column]);
        self.registers.hl = self.position_address();
    }

    /// BC and HL hold the position and move on, while the channel's own stays where it is.
    fn put_where_registers_say(
        &mut self,
        put: impl FnOnce(&mut Self) -> Result<(), report::Report>,
    ) -> Step {
        let (Position { line, column }, address) = (self.position(), self.position_address());
        self.store_position(self.registers.b(), self.registers.c(), self.registers.hl);
        put(self)?;
        self.position_to_registers();
        self.store_position(line, column, address);
        Ok(())
    }

    /// Each message of a table ends with bit 7 set, and so does a byte before the first.
    fn print_message(&mut self, table: u16, index: u8) -> Step {
        let mut messages = self.memory.from(table).split_inclusive(|&code| code >= 0x80);
        let passed: usize = messages.by_ref().take(usize::from(index) + 1).map(<[u8]>::len).sum();
        let message = messages.next().unwrap_or_default();
        let is_known = |address| rom_tables::has_byte(self.model, address);
        if table < RAM && !(table..).take(passed + message.len()).all(is_known) {
            return self.lack_rom(format!("ROM message {table}"));
        }
        let text: Vec<u8> = message.iter().take(LONGEST_MESSAGE).map(|code| code & 0x7f).collect();
        self.print(&text)
    }

    /// The thousands are one character however many they are.
    fn print_four_digits(&mut self, number: u16, mut filler: u8) -> Step {
        let leading = [number / 1000, number / 100 % 10, number / 10 % 10];
        let mut text: Vec<u8> =
            leading.into_iter().filter_map(|it| self.leading_digit(it, &mut filler)).collect();
        text.push(b'0' + (number % 10) as u8);
        self.print(&text)
    }

    /// `filler` is what a zero is printed as, and becomes `0` after any other digit.
    fn leading_digit(&mut self, digit: u16, filler: &mut u8) -> Option<u8> {
        self.charge(cost::ROM_CALL + cost::DIGIT_COUNTED * u64::from(digit));
        if digit as u8 == 0 {
            return filler.is_ascii().then_some(*filler);
        }
        *filler = b'0';
        Some(b'0'.wrapping_add(digit as u8))
    }
}
