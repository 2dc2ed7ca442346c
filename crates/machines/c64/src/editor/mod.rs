//! The screen editor: printing a character, with its cursor, quote mode and colours.
//!
//! All its state lies in memory at the machine's addresses, because programs POKE it.

mod input;
mod rows;
mod text_screen;

pub use text_screen::TextScreen;

use crate::board::{Board, COLOUR_RAM};
use crate::petscii;

pub const COLUMNS: u8 = 40;
pub const ROWS: u8 = 25;
/// The last column of a logical line of two rows.
const LONGEST: u8 = 2 * COLUMNS - 1;

/// The editor's variables.
pub mod at {
    /// The addresses of a row that is being copied, and of its colours.
    pub const SOURCE: u16 = 172;
    pub const SOURCE_COLOURS: u16 = 174;
    pub const REVERSE: u16 = 199;
    /// The column after the last character of the line that is being read.
    pub const INPUT_END: u16 = 200;
    /// Where input began.
    pub const INPUT_ROW: u16 = 201;
    pub const INPUT_COLUMN: u16 = 202;
    pub const CURSOR_OFF: u16 = 204;
    pub const BLINK_COUNTDOWN: u16 = 205;
    pub const CODE_UNDER_CURSOR: u16 = 206;
    pub const CURSOR_SHOWING: u16 = 207;
    /// Set while a finished line is being read off the screen.
    pub const READING_SCREEN: u16 = 208;
    /// The address of the cursor's logical line.
    pub const LINE: u16 = 209;
    /// Counted within the logical line.
    pub const COLUMN: u16 = 211;
    pub const QUOTE: u16 = 212;
    pub const LAST_COLUMN: u16 = 213;
    pub const ROW: u16 = 214;
    pub const KEY_COUNT: u16 = 198;
    pub const LAST_CHARACTER: u16 = 215;
    pub const INSERTS: u16 = 216;
    /// A byte a row: the page of its address, and bit 7 if a logical line starts there.
    pub const LINKS: u16 = 217;
    pub const COLOUR_LINE: u16 = 243;
    pub const COLOUR: u16 = 646;
    pub const COLOUR_UNDER_CURSOR: u16 = 647;
    pub const SCREEN_PAGE: u16 = 648;
    pub const CASE_LOCK: u16 = 657;
    /// Set while a person types: a line that grows then pushes the rows below it down.
    pub const PUSH_DOWN: u16 = 658;
    /// The video chip's register that selects the character set.
    pub const VIDEO_POINTERS: u16 = 53272;
}

/// The bit of [`at::VIDEO_POINTERS`] that selects lower case.
pub const LOWER_CASE_SET: u8 = 2;

/// What selects the keyboard's last row, and what CTRL alone makes of it.
const LAST_ROW: u8 = 0x7f;
const CTRL_IN_ROW: u8 = 0xfb;

const PRINT: u32 = 249;
const CONTROL: u32 = 110;
const COLOUR_SEARCH: u32 = 11;
const CASE_CHECK: u32 = 47;
const MOVE_CELL: u32 = 39;
const SIDEWAYS: u32 = 53;
const UP_OR_DOWN: u32 = 19;

/// The memory that the editor works on.
pub trait Memory {
    fn get(&self, address: u16) -> u8;
    fn set(&mut self, address: u16, value: u8);
    /// Counts the processor cycles that the editor takes.
    fn charge(&mut self, cycles: u32);

    /// Whether CTRL is down, and no other key of its row.
    fn is_ctrl_down(&self) -> bool {
        false
    }

    fn fill_row(&mut self, address: u16, value: u8) {
        (0..u16::from(COLUMNS)).for_each(|offset| self.set(address.wrapping_add(offset), value));
    }

    /// Copies a row's worth of bytes.
    fn copy_row(&mut self, from: u16, to: u16) {
        for offset in 0..u16::from(COLUMNS) {
            self.set(to.wrapping_add(offset), self.get(from.wrapping_add(offset)));
        }
    }
}

impl Memory for Board {
    #[inline]
    fn get(&self, address: u16) -> u8 {
        Board::get(self, address)
    }

    #[inline]
    fn set(&mut self, address: u16, value: u8) {
        self.write(address, value);
    }

    #[inline]
    fn charge(&mut self, cycles: u32) {
        self.clock.charge(cycles);
    }

    fn is_ctrl_down(&self) -> bool {
        self.keyboard.sense([LAST_ROW, u8::MAX])[1] == CTRL_IN_ROW
    }

    fn fill_row(&mut self, address: u16, value: u8) {
        match self.colours_from(address).and_then(|colours| colours.get_mut(..COLUMNS.into())) {
            Some(row) => row.fill(value & 15),
            None => self.ram.fill(address, COLUMNS.into(), value),
        }
    }

    fn copy_row(&mut self, from: u16, to: u16) {
        let (first, length) = (from.min(to), usize::from(COLUMNS));
        let [source, target] = [from, to].map(|row| usize::from(row - first));
        match self.colours_from(first).filter(|colours| source + target + length <= colours.len()) {
            Some(colours) => colours.copy_within(source..source + length, target),
            None => self.ram.copy(from, to, length),
        }
    }
}

pub struct Editor<'a, M> {
    memory: &'a mut M,
}

impl<'a, M: Memory> Editor<'a, M> {
    pub fn new(memory: &'a mut M) -> Self {
        Self { memory }
    }

    pub fn print(&mut self, code: u8) {
        self.set(at::LAST_CHARACTER, code);
        self.set(at::READING_SCREEN, 0);
        let (quoted, inserting) = (self.get(at::QUOTE) != 0, self.get(at::INSERTS) != 0);
        let shown = match code {
            petscii::RETURN | petscii::SHIFT_RETURN => false,
            petscii::DELETE => inserting,
            petscii::INSERT => quoted,
            _ => quoted || inserting || !petscii::is_control(code),
        };
        if shown {
            self.show(code);
        } else {
            self.obey(code);
        }
        if self.get(at::INSERTS) != 0 {
            self.set(at::QUOTE, self.get(at::QUOTE) >> 1);
        }
    }

    fn show(&mut self, code: u8) {
        self.memory.charge(PRINT);
        self.note_quote(code);
        let reversed = if self.get(at::REVERSE) == 0 { 0 } else { petscii::REVERSED };
        self.set(at::INSERTS, self.get(at::INSERTS).saturating_sub(1));
        self.set(at::BLINK_COUNTDOWN, 2);
        self.put(self.column(), petscii::screen_code(code) | reversed, self.get(at::COLOUR));
        self.advance();
    }

    fn obey(&mut self, code: u8) {
        self.memory.charge(CONTROL);
        match code {
            petscii::RETURN | petscii::SHIFT_RETURN => return self.carriage_return(),
            petscii::DELETE => return self.delete(),
            petscii::INSERT => return self.insert(),
            petscii::RIGHT => return self.right(),
            petscii::LEFT => return self.left(),
            petscii::DOWN => return self.down(),
            petscii::UP => return self.up(),
            petscii::CLEAR => return self.clear(),
            petscii::HOME => self.home(),
            petscii::REVERSE_ON => self.set(at::REVERSE, code),
            petscii::REVERSE_OFF => self.set(at::REVERSE, 0),
            petscii::LOWER_CASE => self.set_bit(at::VIDEO_POINTERS, LOWER_CASE_SET, true),
            petscii::UPPER_CASE => self.set_bit(at::VIDEO_POINTERS, LOWER_CASE_SET, false),
            petscii::LOCK_CASE => self.set_bit(at::CASE_LOCK, 0x80, true),
            petscii::UNLOCK_CASE => self.set_bit(at::CASE_LOCK, 0x80, false),
            _ => {}
        }
        self.memory.charge(CASE_CHECK);
        self.choose_colour(code);
    }

    pub fn note_quote(&mut self, code: u8) {
        if code == b'"' {
            self.set(at::QUOTE, self.get(at::QUOTE) ^ 1);
        }
    }

    /// Any other code changes nothing.
    pub fn choose_colour(&mut self, code: u8) {
        let colour = petscii::COLOURS.iter().position(|&known| known == code);
        if let Some(colour) = colour {
            self.set(at::COLOUR, colour as u8);
        }
        self.memory.charge(COLOUR_SEARCH * (16 - colour.unwrap_or(0) as u32));
    }

    pub fn home(&mut self) {
        self.set(at::COLUMN, 0);
        self.set(at::ROW, 0);
        self.locate();
    }

    fn carriage_return(&mut self) {
        for variable in [at::INSERTS, at::REVERSE, at::QUOTE, at::COLUMN] {
            self.set(variable, 0);
        }
        self.next_line();
    }

    /// Moves on after a character, making the logical line longer if it has room.
    pub fn advance(&mut self) {
        let row = self.row();
        if self.step_right() {
            return;
        }
        if self.get(at::LAST_COLUMN) == LONGEST {
            self.wrap();
        } else if self.get(at::PUSH_DOWN) != 0 {
            self.open_row_below(row);
        } else {
            if self.row() >= ROWS {
                self.scroll();
                self.add(at::ROW, -1);
            }
            self.link(self.row());
        }
    }

    /// Whether the cursor is still within its logical line.
    fn step_right(&mut self) -> bool {
        if matches!(self.column(), 39 | LONGEST) && self.row() != ROWS {
            self.add(at::ROW, 1);
        }
        self.add(at::COLUMN, 1);
        self.column() <= self.get(at::LAST_COLUMN)
    }

    fn wrap(&mut self) {
        self.add(at::ROW, -1);
        self.next_line();
        self.set(at::COLUMN, 0);
    }

    fn right(&mut self) {
        self.memory.charge(SIDEWAYS);
        if !self.step_right() {
            self.wrap();
        }
    }

    fn left(&mut self) {
        self.memory.charge(SIDEWAYS);
        if self.column() != 0 {
            self.add(at::ROW, -i8::from(self.column() == COLUMNS));
            self.add(at::COLUMN, -1);
        } else if self.row() != 0 {
            self.add(at::ROW, -1);
            self.locate();
            self.set(at::COLUMN, self.get(at::LAST_COLUMN));
        }
    }

    fn down(&mut self) {
        self.memory.charge(UP_OR_DOWN);
        let below = self.column().wrapping_add(COLUMNS);
        if below <= self.get(at::LAST_COLUMN) {
            self.add(at::ROW, 1);
            self.set(at::COLUMN, below);
        } else {
            self.set(at::COLUMN, below % COLUMNS);
            self.next_line();
        }
    }

    fn up(&mut self) {
        self.memory.charge(UP_OR_DOWN);
        if self.row() != 0 {
            self.add(at::ROW, -1);
            match self.column().checked_sub(COLUMNS) {
                Some(above) => self.set(at::COLUMN, above),
                None => self.locate(),
            }
        }
    }

    fn delete(&mut self) {
        if (self.column(), self.row()) == (0, 0) {
            return;
        }
        self.left();
        let last = self.get(at::LAST_COLUMN);
        for column in self.column()..last {
            self.move_cell(column + 1, column);
        }
        self.put(last, b' ', self.get(at::COLOUR));
    }

    fn insert(&mut self) {
        let last = self.get(at::LAST_COLUMN);
        if self.cell(last).0 != b' ' || last == self.column() {
            if last == LONGEST {
                return;
            }
            self.open_row_below(self.row());
        }
        for column in (self.column()..self.get(at::LAST_COLUMN)).rev() {
            self.move_cell(column, column + 1);
        }
        self.put(self.column(), b' ', self.get(at::COLOUR));
        self.add(at::INSERTS, 1);
    }

    fn move_cell(&mut self, from: u8, to: u8) {
        self.memory.charge(MOVE_CELL);
        let (code, colour) = self.cell(from);
        self.put(to, code, colour);
    }

    /// The screen code and colour in a column of the cursor's logical line.
    fn cell(&self, column: u8) -> (u8, u8) {
        let [screen, colour] = self.addresses(column);
        (self.get(screen), self.get(colour))
    }

    pub fn put_at_cursor(&mut self, code: u8, colour: u8) {
        self.memory.charge(MOVE_CELL);
        self.put(self.column(), code, colour);
    }

    fn put(&mut self, column: u8, code: u8, colour: u8) {
        let [screen, colour_ram] = self.addresses(column);
        self.set(screen, code);
        self.set(colour_ram, colour);
    }

    fn addresses(&self, column: u8) -> [u16; 2] {
        let line = u16::from_le_bytes([self.get(at::LINE), self.get(at::LINE + 1)]);
        [line, colour_address(line)].map(|start| start.wrapping_add(column.into()))
    }

    fn column(&self) -> u8 {
        self.get(at::COLUMN)
    }

    fn row(&self) -> u8 {
        self.get(at::ROW)
    }

    fn get(&self, address: u16) -> u8 {
        self.memory.get(address)
    }

    fn set(&mut self, address: u16, value: u8) {
        self.memory.set(address, value);
    }

    fn add(&mut self, address: u16, change: i8) {
        self.set(address, self.get(address).wrapping_add_signed(change));
    }

    fn set_bit(&mut self, address: u16, mask: u8, on: bool) {
        self.set(address, self.get(address) & !mask | if on { mask } else { 0 });
    }
}

fn colour_address(screen_address: u16) -> u16 {
    COLOUR_RAM | screen_address & 0x3ff
}
