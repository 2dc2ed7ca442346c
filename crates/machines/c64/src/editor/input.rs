//! The cursor, and reading a finished line back off the screen.

use super::{Editor, Memory, at};
use crate::petscii;

const BLINK_JIFFIES: u8 = 20;
const BLINK: u32 = 70;
const TRAILING_SPACE: u32 = 14;
const READ: u32 = 150;

impl<M: Memory> Editor<'_, M> {
    /// The cursor's share of each keyboard interrupt.
    #[inline]
    pub fn blink(&mut self) {
        if self.get(at::CURSOR_OFF) != 0 {
            return;
        }
        self.add(at::BLINK_COUNTDOWN, -1);
        if self.get(at::BLINK_COUNTDOWN) != 0 {
            return;
        }
        self.memory.charge(BLINK);
        self.set(at::BLINK_COUNTDOWN, BLINK_JIFFIES);
        let (code, colour) = self.cell(self.column());
        let showing = self.get(at::CURSOR_SHOWING) & 1 == 0;
        self.set(at::CURSOR_SHOWING, showing.into());
        if showing {
            self.set(at::CODE_UNDER_CURSOR, code);
            self.set(at::COLOUR_UNDER_CURSOR, colour);
        }
        let colour = self.get(if showing { at::COLOUR } else { at::COLOUR_UNDER_CURSOR });
        self.put(self.column(), code ^ petscii::REVERSED, colour);
    }

    pub fn hide_cursor(&mut self) {
        if self.get(at::CURSOR_SHOWING) != 0 {
            self.set(at::CURSOR_SHOWING, 0);
            self.set(at::BLINK_COUNTDOWN, 2);
            self.put(
                self.column(),
                self.get(at::CODE_UNDER_CURSOR),
                self.get(at::COLOUR_UNDER_CURSOR),
            );
        }
    }

    /// Notes where a prompt ends, so that it is not read back as part of the answer.
    pub fn begin_input(&mut self) {
        self.set(at::INPUT_ROW, self.row());
        self.set(at::INPUT_COLUMN, self.column());
    }

    /// RETURN was pressed: makes the cursor's logical line ready to be read.
    pub fn finish_input(&mut self) {
        let last = self.get(at::LAST_COLUMN);
        let end = (0..=last).rev().find(|&column| self.cell(column).0 != b' ').unwrap_or(0);
        self.memory.charge(TRAILING_SPACE * u32::from(last - end));
        let end = end.wrapping_add(1);
        let began_here =
            [self.row(), self.first_row(self.row())].contains(&self.get(at::INPUT_ROW));
        let start = if began_here { self.get(at::INPUT_COLUMN) } else { 0 };
        self.set(at::READING_SCREEN, last);
        self.set(at::INPUT_END, end.max(start));
        self.set(at::COLUMN, start);
        self.set(at::PUSH_DOWN, 0);
        self.set(at::QUOTE, 0);
    }

    /// The next character of the line that is being read, or `None` at its end.
    pub fn read(&mut self) -> Option<u8> {
        self.memory.charge(READ);
        if self.column() == self.get(at::INPUT_END) {
            self.set(at::READING_SCREEN, 0);
            return None;
        }
        let code = petscii::from_screen_code(self.cell(self.column()).0, self.get(at::QUOTE) != 0);
        self.add(at::COLUMN, 1);
        self.note_quote(code);
        Some(code)
    }
}
