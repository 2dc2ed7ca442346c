//! LIST, and the listing that follows the editing of a line.

use std::collections::VecDeque;

use super::{Interpreter, LINE_HEADER};
use crate::basic::decode::without_hidden_numbers;
use crate::board::video::{COLUMNS, ROWS};
use crate::cost;
use crate::devices::console::SCREEN_STREAM;
use crate::schedule::{Step, Task};
use crate::sysvar::*;
use crate::token::{self, ENTER};

/// Line numbers have fourteen bits.
const LINE_MASK: u16 = 0x3fff;

impl Interpreter<'_> {
    pub(super) fn list(&mut self) -> Step {
        let line = self.pop_word()? & LINE_MASK;
        self.board.set_word(E_PPC, line);
        let address = self.find_line(line);
        self.schedule.start(Task::List(address))
    }

    pub fn list_from(&mut self, address: u16) -> Step {
        let Some((text, next)) = self.listed_line(address) else { return Ok(()) };
        self.board.charge(cost::LINE_LISTED);
        self.schedule.tasks.push(Task::List(next));
        self.console().print(&text)
    }

    /// The text of a stored line, without its number, its hidden numbers or its ENTER.
    pub fn line_text(&self, address: u16) -> Vec<u8> {
        let length = self.board.word(address.wrapping_add(2));
        let body = self.board.slice(address.wrapping_add(LINE_HEADER), length);
        let mut text = without_hidden_numbers(body.strip_suffix(&[ENTER]).unwrap_or(body));
        let mut at = 0;
        while text.get(at).is_some_and(|&code| code != ENTER) {
            at += 1 + token::parameters(text[at]);
        }
        text.truncate(at);
        if self.board.model.is_timex() { token::with_timex_commands_spelled(&text) } else { text }
    }

    /// What LIST prints for the line at an address, and the address of the next.
    fn listed_line(&self, address: u16) -> Option<(Vec<u8>, u16)> {
        let number = self.line_number_at(address).filter(|_| address < u16::MAX)?;
        // The thousands are one character however many they are, so line 10000 shows as `:000`.
        let mut text = match (number / 1000) as u8 {
            0 => format!("{number:4}").into_bytes(),
            thousands => {
                format!("{}{:03}", char::from(b'0' + thousands), number % 1000).into_bytes()
            }
        };
        let mut body = self.line_text(address);
        if number == self.board.word(E_PPC) {
            text.push(b'>');
            // The marker takes the place of the first keyword's leading space.
            if let Some(&keyword @ token::DEF_FN..) = body.first() {
                body.splice(..1, token::printed(keyword, self.board.model, true));
            } else if self.board.model.is_timex() && body.starts_with(b" ") {
                body.remove(0);
            }
        }
        text.extend(body);
        text.push(ENTER);
        Some((text, self.line_after(address)))
    }

    /// One screen of the program, with the current line on it.
    pub fn list_automatically(&mut self) {
        self.console().clear_screen();
        self.board.set_flag(LISTING_SHOWN, true);
        let lines = self.lines_around_cursor();
        if self.console().open_stream(SCREEN_STREAM).is_ok() {
            for line in lines {
                // Colour codes in a line can be wrong, and that must not stop the editor.
                self.board.set(SCR_CT, u8::MAX);
                self.console().print_at_once(&line).ok();
            }
        }
    }

    fn lines_around_cursor(&mut self) -> Vec<Vec<u8>> {
        let current = self.board.word(E_PPC);
        let mut address = self.find_line(self.board.word(S_TOP).min(current));
        let room = usize::from(ROWS - 2);
        let (mut shown, mut rows) = (VecDeque::new(), 0);
        while let Some((text, next)) = self.listed_line(address) {
            let number = self.line_number_at(address).unwrap_or_default();
            let height = self.printed_width(&text).div_ceil(COLUMNS.into()).max(1);
            if rows + height > room && number > current && !shown.is_empty() {
                break;
            }
            shown.push_back((number, height, text));
            rows += height;
            while rows > room && shown.len() > 1 {
                rows -= shown.pop_front().map_or(0, |(_, height, _)| height);
            }
            address = next;
        }
        self.board.set_word(S_TOP, shown.front().map_or(0, |(number, ..)| *number));
        shown.into_iter().map(|(.., text)| text).collect()
    }

    /// At most: a keyword's leading space is counted whether it is printed or not.
    fn printed_width(&self, text: &[u8]) -> usize {
        let width = |&code: &u8| match code {
            token::RND.. => token::printed(code, self.board.model, false).count(),
            _ => usize::from(code >= b' '),
        };
        text.iter().map(width).sum()
    }
}
