//! The home screen: eight rows of sixteen characters, and a cursor.

pub const COLUMNS: usize = 16;
pub const ROWS: usize = 8;

pub type Row = [char; COLUMNS];
const BLANK: Row = [' '; COLUMNS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Home {
    cells: [Row; ROWS],
    /// Fewer than all when the screen is split.
    height: usize,
    row: usize,
    column: usize,
}

impl Default for Home {
    fn default() -> Self {
        Self { cells: [BLANK; ROWS], height: ROWS, row: 0, column: 0 }
    }
}

/// The text, or as much as fits in a row with `…` after it.
pub fn cut(text: &str) -> String {
    match text.chars().nth(COLUMNS) {
        Some(_) => text.chars().take(COLUMNS - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

impl Home {
    pub fn rows(&self) -> &[Row] {
        &self.cells[..self.height]
    }

    /// The row and the column.
    pub fn cursor(&self) -> (usize, usize) {
        (self.row, self.column)
    }

    pub fn is_on_last_row(&self) -> bool {
        self.row + 1 == self.height
    }

    /// Whether [`Self::print_row`] leaves all of these in sight.
    pub fn fits(&self, rows: &[String]) -> bool {
        rows.len() < self.height && rows.iter().all(|row| row.chars().count() <= COLUMNS)
    }

    pub fn clear(&mut self) {
        *self = Self { height: self.height, ..Self::default() };
    }

    /// Keeps the rows nearest to the cursor.
    pub fn set_height(&mut self, height: usize) {
        while self.row >= height {
            self.scroll();
        }
        self.height = height;
        self.cells[height..].fill(BLANK);
    }

    /// Writes on the cursor's row, cut to fit, and moves to the next. Other cells stay as they are.
    pub fn print_row(&mut self, text: &str, alignment: Alignment) {
        let text = cut(text);
        let start = if alignment == Alignment::Left { 0 } else { COLUMNS - text.chars().count() };
        self.write_at(self.row, start, &text);
        self.new_line();
    }

    /// Writes at the cursor, wrapping and scrolling.
    pub fn print(&mut self, text: &str) {
        for character in text.chars() {
            self.cells[self.row][self.column] = character;
            self.column += 1;
            if self.column == COLUMNS {
                self.new_line();
            }
        }
    }

    /// Writes anywhere, wrapping but never scrolling, and leaves the cursor alone.
    pub fn write_at(&mut self, row: usize, column: usize, text: &str) {
        let cells =
            self.cells[..self.height].as_flattened_mut().iter_mut().skip(row * COLUMNS + column);
        cells.zip(text.chars()).for_each(|(cell, character)| *cell = character);
    }

    pub fn new_line(&mut self) {
        (self.row, self.column) = (self.row + 1, 0);
        if self.row == self.height {
            self.scroll();
        }
    }

    fn scroll(&mut self) {
        self.cells.copy_within(1..self.height, 0);
        self.cells[self.height - 1] = BLANK;
        self.row -= 1;
    }
}
