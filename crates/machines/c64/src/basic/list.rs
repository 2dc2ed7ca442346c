//! LIST.

use super::execute::Flow;
use super::extensions::is_hooked;
use super::program::{self, HEADER, Line};
use super::{Basic, at, token};
use crate::rom::entry::LIST_TEXT;
use crate::trap::{Result, Trap};
use crate::{kernal, rom};

/// LIST gives up on a line after this many bytes.
const LONGEST_LISTED: usize = 252;

const KEYWORD_SEARCH: u32 = 35;

impl Basic<'_> {
    pub(super) fn begin_listing(&mut self, from: u16, to: u16) {
        let ram = &mut self.board.ram;
        let search = program::search(ram, ram.word(at::PROGRAM), from);
        self.board.clock.charge(search.cycles);
        ram.set_word(at::LINE_ADDRESS, search.address);
        ram.set_word(at::WORD, to);
    }

    /// Lists one line, and asks to be tried again until there is none.
    pub fn list_line(&mut self) -> Result<Flow> {
        let line = Line::at(&self.board.ram, self.board.ram.word(at::LINE_ADDRESS));
        if line.is_some() {
            if kernal::wants_stop(self.board) {
                self.break_in();
                return Ok(Flow::Away);
            }
            self.new_line();
        }
        let Some(line) = line.filter(|line| line.number <= self.board.ram.word(at::WORD)) else {
            self.finish();
            return Ok(Flow::Away);
        };
        self.put_whole_number(line.number);
        if is_hooked(&self.board.ram, at::LIST_VECTOR) {
            self.board.ram.set(at::IS_QUOTED, 0);
            self.board.ram.set(at::TARGET, HEADER as u8 - 1);
            self.run_code_at(LIST_TEXT);
            return Ok(Flow::Away);
        }
        self.put(b' ');
        let mut is_quoted = false;
        for byte in
            line.text(&self.board.ram).iter().copied().take(LONGEST_LISTED).collect::<Vec<_>>()
        {
            is_quoted ^= byte == b'"';
            match token::keyword(byte).filter(|_| !is_quoted) {
                Some(_) => self.put_keyword(byte),
                None => self.put(byte),
            }
        }
        self.board.ram.set_word(at::LINE_ADDRESS, self.board.ram.word(line.address));
        Err(Trap::Again)
    }

    pub fn put_keyword(&mut self, token: u8) {
        let index = token.wrapping_sub(token::END);
        self.board.clock.charge(KEYWORD_SEARCH * u32::from(index));
        let keyword = self.keywords().nth(index.into()).unwrap_or_default();
        self.put_text(&keyword);
    }

    /// As the ROM, or a program's copy of it, spells them.
    pub(super) fn keywords(&self) -> impl Iterator<Item = Vec<u8>> {
        (token::END..u8::MAX).scan(rom::at::KEYWORDS, |address, _| {
            let word = self.marked_word(*address);
            *address = address.wrapping_add(word.len() as u16);
            (!word.is_empty()).then_some(word)
        })
    }
}
