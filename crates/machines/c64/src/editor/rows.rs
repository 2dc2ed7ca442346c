//! Whole rows: their links into logical lines, clearing and scrolling.

use super::{COLUMNS, Editor, Memory, ROWS, at, colour_address};

const STARTS_LINE: u8 = 0x80;
const LAST_ROW: u8 = ROWS - 1;

const LOCATE: u32 = 95;
const NEXT_LINE: u32 = 45;
const LINK: u32 = 85;
const CLEAR_ROW: u32 = 1_490;
const MOVE_ROW: u32 = 1_225;
const RELINK_ALL: u32 = 273;
const SCROLL: u32 = 700;
/// Nearly half a second.
const SLOW_SCROLL: u32 = 459_800;

impl<M: Memory> Editor<'_, M> {
    pub fn clear(&mut self) {
        self.memory.charge(RELINK_ALL);
        let page = self.get(at::SCREEN_PAGE) | STARTS_LINE;
        for row in 0..=ROWS {
            self.set(link(row), page.wrapping_add((offset(row) >> 8) as u8));
        }
        self.set(link(ROWS + 1), 0xff);
        self.clear_down_to(LAST_ROW);
    }

    pub fn clear_down_to(&mut self, last: u8) {
        (0..=last.min(LAST_ROW)).for_each(|row| self.clear_row(row));
        self.home();
    }

    pub fn clear_columns(&mut self, row: u8, last: u8) {
        self.memory.charge(CLEAR_ROW * (u32::from(last) + 1) / u32::from(COLUMNS));
        self.point_at(row);
        (0..=last).for_each(|column| self.put(column, b' ', self.get(at::COLOUR)));
    }

    pub fn clear_row(&mut self, row: u8) {
        self.memory.charge(CLEAR_ROW);
        self.point_at(row);
        let [screen, colours] = self.addresses(0);
        self.memory.fill_row(screen, b' ');
        self.memory.fill_row(colours, self.get(at::COLOUR));
    }

    /// Works out the cursor's logical line from its row and column.
    pub fn locate(&mut self) {
        self.memory.charge(LOCATE);
        let first = self.first_row(self.row());
        let rows_before = self.row() - first;
        self.set(at::COLUMN, self.column().wrapping_add(rows_before.wrapping_mul(COLUMNS)));
        self.point_at(first);
        let more_rows = self.next_start(first).wrapping_sub(first).wrapping_sub(1);
        self.set(at::LAST_COLUMN, more_rows.wrapping_mul(COLUMNS).wrapping_add(COLUMNS - 1));
    }

    /// Goes to the start of the next logical line, scrolling if there is none.
    pub fn next_line(&mut self) {
        self.memory.charge(NEXT_LINE);
        self.set(at::INPUT_ROW, self.get(at::INPUT_ROW) >> 1);
        let mut row = self.row();
        // The bound matters only once POKEs have wrecked the links.
        for _ in 0..=u8::MAX {
            row = row.wrapping_add(1);
            if row == ROWS {
                self.scroll();
                row = self.row();
            }
            if self.starts_line(row) {
                break;
            }
        }
        self.set(at::ROW, row);
        self.locate();
    }

    /// Drops the top logical line. The cursor's row follows its text, and then moves down one.
    pub fn scroll(&mut self) {
        for _ in 0..ROWS {
            self.memory.charge(SCROLL);
            self.add(at::ROW, -1);
            self.add(at::INPUT_ROW, -1);
            for row in 0..LAST_ROW {
                self.move_row(row + 1, row);
            }
            self.clear_row(LAST_ROW);
            self.set_bit(link(LAST_ROW), STARTS_LINE, true);
            if self.starts_line(0) {
                break;
            }
        }
        self.add(at::ROW, 1);
        if self.memory.is_ctrl_down() {
            self.memory.charge(SLOW_SCROLL);
            self.set(at::KEY_COUNT, 0);
        }
    }

    /// Gives the logical line at `row` a fresh row, pushing what is below it down.
    pub fn open_row_below(&mut self, row: u8) {
        self.open_row(self.next_start(row));
    }

    /// The same, above the first logical line that starts at `row` or below it.
    pub fn open_row_from(&mut self, row: u8) {
        self.open_row(if self.starts_line(row) { row } else { self.next_start(row) });
    }

    fn open_row(&mut self, mut fresh: u8) {
        if fresh > LAST_ROW {
            let before = self.row();
            self.scroll();
            self.add(at::ROW, -1);
            fresh = fresh.wrapping_sub(before.wrapping_sub(self.row()));
        } else {
            for row in (fresh..LAST_ROW).rev() {
                self.move_row(row, row + 1);
            }
            self.clear_row(fresh);
        }
        self.link(fresh);
    }

    /// Makes `row` part of the logical line above it.
    pub(super) fn link(&mut self, row: u8) {
        self.memory.charge(LINK);
        self.set_bit(link(row), STARTS_LINE, false);
        self.set_bit(link(row.wrapping_add(1)), STARTS_LINE, true);
        self.add(at::LAST_COLUMN, COLUMNS as i8);
        self.point_at(self.first_row(row));
    }

    fn move_row(&mut self, from: u8, to: u8) {
        self.copy_cells(self.row_address(from), self.row_address(to));
        self.set_bit(link(to), STARTS_LINE, self.starts_line(from));
    }

    fn copy_cells(&mut self, source: u16, target: u16) {
        self.memory.charge(MOVE_ROW);
        self.memory.copy_row(source, target);
        self.memory.copy_row(colour_address(source), colour_address(target));
    }

    /// Takes the page of the row that is to be copied from its link.
    pub fn choose_source(&mut self, link: u8) {
        self.set(at::SOURCE + 1, link & 3 | self.get(at::SCREEN_PAGE));
    }

    /// Copies that row to the one that is pointed at.
    pub fn copy_source(&mut self) {
        self.point_at_source_colours();
        self.copy_cells(self.source(), self.addresses(0)[0]);
    }

    pub fn point_at_source_colours(&mut self) {
        self.point_at_colours();
        self.set_word(at::SOURCE_COLOURS, colour_address(self.source()));
    }

    fn source(&self) -> u16 {
        u16::from_le_bytes([self.get(at::SOURCE), self.get(at::SOURCE + 1)])
    }

    pub fn point_at(&mut self, row: u8) {
        self.set_word(at::LINE, self.row_address(row));
        self.point_at_colours();
    }

    pub fn point_at_colours(&mut self) {
        self.set_word(at::COLOUR_LINE, self.addresses(0)[1]);
    }

    fn set_word(&mut self, address: u16, value: u16) {
        self.set(address, value as u8);
        self.set(address + 1, (value >> 8) as u8);
    }

    fn row_address(&self, row: u8) -> u16 {
        // Below the screen the machine reads past its table of rows, and we cannot. The start of
        // the page stands in, which spares the program after the screen as the machine does.
        let low = if row < ROWS { offset(row) as u8 } else { 0 };
        u16::from_le_bytes([low, self.get(link(row)) & 3 | self.get(at::SCREEN_PAGE)])
    }

    fn starts_line(&self, row: u8) -> bool {
        self.get(link(row)) & STARTS_LINE != 0
    }

    pub(super) fn first_row(&self, row: u8) -> u8 {
        (0..=row).rev().find(|&row| self.starts_line(row)).unwrap_or(0)
    }

    fn next_start(&self, row: u8) -> u8 {
        (row.saturating_add(1)..=u8::MAX).find(|&row| self.starts_line(row)).unwrap_or(ROWS)
    }
}

/// The address of a row's link, which stays in the zero page whatever the row.
fn link(row: u8) -> u16 {
    (at::LINKS + u16::from(row)) & 0xff
}

fn offset(row: u8) -> u16 {
    u16::from(row) * u16::from(COLUMNS)
}
