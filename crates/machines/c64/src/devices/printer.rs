//! A Commodore printer whose paper is a text file.

use super::drive::Drive;
use crate::petscii::{self, DOWN, LINE_FEED, RETURN, SHIFT_RETURN, UP};
use crate::trap::Result;
use crate::{charset, listing};

/// The secondary address that selects small letters.
const LOWER_CASE: u8 = 7;
// The printer's own codes.
const DOTS: u8 = 8;
const FORM_FEED: u8 = 12;
const WIDE: u8 = 14;
const NARROW: u8 = 15;
const POSITION: u8 = 16;
const REPEAT_DOTS: u8 = 26;
const ESCAPE: u8 = 27;

#[derive(Clone, Debug, Default, Hash)]
pub struct Printer {
    /// The bus has addressed it.
    pub is_listening: bool,
    /// What its files are called, and the one that it adds to, with its size.
    stem: &'static str,
    file: String,
    stored: usize,
    text: String,
    column: usize,
    /// As the channel has it, and as the line has changed that.
    lower_case_channel: bool,
    lower_case: bool,
    is_quoted: bool,
    draws_dots: bool,
    has_drawn: bool,
    /// A code that has yet to get its arguments, and the last code that was complete.
    command: Vec<u8>,
    last: u8,
}

impl Printer {
    pub fn new(stem: &'static str) -> Self {
        Self { stem, file: format!("{stem}.txt"), ..Self::default() }
    }

    pub fn listen(&mut self, secondary: u8) {
        let is_lower = secondary % 16 == LOWER_CASE;
        if std::mem::replace(&mut self.lower_case_channel, is_lower) != is_lower {
            self.lower_case = is_lower;
        }
    }

    pub fn write(&mut self, code: u8) {
        self.command.push(code);
        match self.command[..] {
            [RETURN | SHIFT_RETURN] => self.new_line(),
            // As in a listing, where the printer would show it reversed.
            [_] if self.is_quoted && petscii::is_control(code) => {
                self.print(&listing::spell_text(&[code]));
            }
            [POSITION | REPEAT_DOTS | ESCAPE] | [POSITION, _] => return,
            [ESCAPE, POSITION] | [ESCAPE, POSITION, _] => return,
            [POSITION, tens, units] => self.move_to(10 * (tens & 15) + (units & 15)),
            [LINE_FEED] if self.last != RETURN => self.new_line(),
            [FORM_FEED] => self.text.push('\x0c'),
            [DOWN | UP] => self.lower_case = code == DOWN,
            [DOTS | WIDE | NARROW] => self.draws_dots = code == DOTS,
            [0x80..=0xff] if self.draws_dots => self.has_drawn = true,
            [_] if !petscii::is_control(code) => {
                self.is_quoted ^= code == b'"';
                let character = charset::character_in(self.lower_case, petscii::screen_code(code));
                self.print(character.encode_utf8(&mut [0; 4]));
            }
            _ => {}
        }
        self.last = code;
        self.command.clear();
    }

    /// What hangs on a serial line takes ASCII, which has small letters where PETSCII has graphics.
    pub fn write_ascii(&mut self, code: u8) {
        match code & 0x7f {
            RETURN | LINE_FEED => self.write(code & 0x7f),
            letter @ b' '..=b'~' => {
                self.text.push(letter.into());
                self.last = letter;
            }
            _ => {}
        }
    }

    fn print(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += 1;
    }

    fn move_to(&mut self, column: u8) {
        (self.column..column.into()).for_each(|_| self.print(" "));
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        (self.column, self.is_quoted, self.lower_case) = (0, false, self.lower_case_channel);
    }

    pub(super) fn unstored_size(&self) -> Option<usize> {
        (!self.text.is_empty() || self.has_drawn).then_some(self.stored)
    }

    pub(super) fn flush(&mut self, drive: &mut Drive) -> Result {
        if std::mem::take(&mut self.has_drawn) {
            drive.notices.add("the printer's dot graphics are left out of its text".to_owned());
        }
        if !self.text.is_empty() {
            if let Some(stored) = drive.spool(self.stem, &self.file, &self.text)? {
                (self.file, self.stored) = stored;
            }
            self.text.clear();
        }
        Ok(())
    }
}
