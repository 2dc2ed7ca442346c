//! The built-in functions, and TI and TI$.

use std::cmp::Ordering;

use super::{Basic, Cursor, Text, at, token};
use crate::board::Cia;
use crate::editor::at as screen;
use crate::trap::{Error, Result};
use crate::{Float, Rnd, kernal};

const JIFFIES_PER_SECOND: u32 = 60;

const VAL: u32 = 121;
const STR: u32 = 141;
const CHR: u32 = 23;
const MEASURE: u32 = 45;
const CLOCK_DIGITS: u32 = 2_392;
const SET_CLOCK: u32 = 4_535;

impl Basic<'_> {
    #[inline(never)]
    pub fn function(&mut self, function: u8) -> Result {
        let (value, clock) = (self.state.accumulator, &mut self.board.clock);
        self.state.accumulator = match function {
            token::SGN => Float::from_signed_byte(value.sign() as i8, clock),
            token::INT => value.int(clock),
            token::ABS => value.abs(),
            token::SQR => value.sqr(clock)?,
            token::LOG => value.log(clock)?,
            token::EXP => value.exp(clock)?,
            token::COS => value.cos(clock)?,
            token::SIN => value.sin(clock)?,
            token::TAN => value.tan(clock)?,
            token::ATN => value.atn(clock)?,
            token::RND => self.random(value)?,
            token::VAL => {
                let text = self.take_string();
                self.value_of(text)?
            }
            token::STR => {
                clock.charge(STR);
                let digits = value.to_digits(clock)?;
                return self.make_string(|storage| storage.new_string(digits.bytes()));
            }
            token::CHR => {
                clock.charge(CHR);
                let code = value.to_byte(clock)?;
                return self.make_string(|storage| storage.new_string(&[code]));
            }
            _ => {
                let word = self.whole_function(function)?;
                Float::from_word(word, &mut self.board.clock)
            }
        };
        Ok(())
    }

    fn whole_function(&mut self, function: u8) -> Result<i16> {
        Ok(match function {
            token::FRE => {
                self.storage().collect_garbage();
                self.board.ram.word(at::STRINGS).wrapping_sub(self.board.ram.word(at::FREE)) as i16
            }
            token::POS => self.board.ram[screen::COLUMN].into(),
            token::PEEK => self.peek()?.into(),
            _ => {
                self.board.clock.charge(MEASURE);
                let text = self.take_string();
                let first = text.bytes(&self.board.ram).first().ok_or(Error::ILLEGAL_QUANTITY);
                if function == token::LEN { text.length } else { *first? }.into()
            }
        })
    }

    fn random(&mut self, argument: Float) -> Result<Float> {
        let board = &mut self.board;
        let mut rnd = Rnd(Float::from_bytes(board.ram.bytes(at::SEED)));
        match argument.sign() {
            Ordering::Greater => _ = rnd.draw(&mut board.clock)?,
            Ordering::Less => rnd = Rnd::scrambled(argument, &mut board.clock),
            Ordering::Equal => {
                let registers = [Cia::TIMER_A, Cia::TENTHS, Cia::TIMER_A + 1, Cia::TENTHS + 1];
                let digits = registers.map(|register| board.cias[0].peek(register, board.now()));
                rnd = Rnd::from_digits(u32::from_be_bytes(digits), 0, &mut board.clock);
            }
        }
        board.ram.set_unwatched(at::SEED, rnd.0.to_bytes());
        Ok(rnd.0)
    }

    /// VAL.
    pub fn value_of(&mut self, text: Text) -> Result<Float> {
        if text.length == 0 {
            return Ok(Float::ZERO);
        }
        let mut cursor = Cursor::new(text.bytes(&self.board.ram), 0);
        cursor.look();
        let value = Float::parse(&mut cursor);
        self.board.clock.charge(VAL + cursor.clock.0 as u32);
        Ok(value?)
    }

    pub(super) fn substring(&mut self, function: u8) -> Result {
        let length = self.state.pop_word() as u8;
        let first = if function == token::MID { self.state.pop_word() as u8 } else { 1 };
        let string = self.state.pop_word();
        let skipped = match function {
            token::RIGHT => Text::at(&self.board.ram, string).length.saturating_sub(length),
            _ => first.checked_sub(1).ok_or(Error::ILLEGAL_QUANTITY)?,
        };
        self.make_string(|storage| storage.substring(string, skipped, length))
    }

    fn jiffies(&self) -> u32 {
        let [high, middle, low] = self.board.ram.bytes(kernal::at::JIFFIES);
        u32::from_be_bytes([0, high, middle, low])
    }

    pub(super) fn read_jiffies(&mut self) {
        self.state.accumulator = Float::from_unsigned(self.jiffies(), 32, &mut self.board.clock);
    }

    pub(super) fn read_time_of_day(&mut self) -> Result {
        let text = self.spell_time(self.jiffies());
        self.make_string(|storage| storage.new_string(text.as_bytes()))
    }

    pub fn spell_time(&mut self, jiffies: u32) -> String {
        self.board.clock.charge(CLOCK_DIGITS);
        let seconds = jiffies / JIFFIES_PER_SECOND;
        format!("{:02}{:02}{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    pub(super) fn set_time_of_day(&mut self) -> Result {
        let text = self.take_string();
        self.set_clock(text)
    }

    pub fn set_clock(&mut self, text: Text) -> Result {
        let text = text.bytes(&self.board.ram);
        if text.len() != 6 || !text.iter().all(u8::is_ascii_digit) {
            return Err(Error::ILLEGAL_QUANTITY.into());
        }
        let pairs =
            text.chunks(2).map(|pair| u32::from(pair[0] - b'0') * 10 + u32::from(pair[1] - b'0'));
        let seconds = pairs.fold(0, |sum, pair| sum * 60 + pair);
        let [_, jiffies @ ..] = (seconds * JIFFIES_PER_SECOND).to_be_bytes();
        self.board.clock.charge(SET_CLOCK);
        self.board.ram.set_bytes(kernal::at::JIFFIES, jiffies);
        Ok(())
    }
}
