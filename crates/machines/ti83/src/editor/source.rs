//! Where Goto on the error screen leads.

use std::sync::Arc;

use super::display::TextScreen;
use crate::basic::decode::Program;
use crate::basic::engine::Place;
use crate::board::home::{COLUMNS, ROWS};
use crate::token::{self, Token};

/// A program as its editor shows it, with the cursor where it stopped. It cannot be changed here.
#[derive(Clone, Debug, Hash)]
pub struct Source {
    program: Arc<Program>,
    /// The index of a token.
    cursor: usize,
}

impl Source {
    pub fn at(place: &Place) -> Self {
        Self { program: Arc::clone(&place.program), cursor: place.token_at_fault() }
    }

    pub fn scroll(&mut self, (down, right): (isize, isize)) {
        let tokens = &self.program.tokens;
        let is_break = |token: &Token| *token == Token::NEW_LINE;
        let line_start =
            |at: usize| tokens[..at].iter().rposition(is_break).map_or(0, |end| end + 1);
        self.cursor = match down {
            0 => self.cursor.saturating_add_signed(right).min(tokens.len()),
            ..0 => line_start(line_start(self.cursor).saturating_sub(1)),
            _ => tokens[self.cursor..]
                .iter()
                .position(is_break)
                .map_or(self.cursor, |end| self.cursor + end + 1),
        };
    }

    pub fn page(&self) -> TextScreen {
        let (before, after) = self.program.tokens.split_at(self.cursor);
        let (above, all) = (wrapped(before), wrapped(&[before, after].concat()));
        let row = above.len() - 1;
        let first = row.saturating_sub(ROWS / 2).min(all.len().saturating_sub(ROWS - 1));
        let mut page = TextScreen::default();
        page.write(0, 0, &format!("PROGRAM:{}", self.program.name), false);
        for (screen_row, text) in (1..ROWS).zip(&all[first..]) {
            page.write(screen_row, 0, text, false);
        }
        page.cursor = Some((row - first + 1, above[row].chars().count()));
        page
    }
}

/// Each line after a colon, in rows. A line that fills its last row has an empty one after it.
fn wrapped(tokens: &[Token]) -> Vec<String> {
    let rows = |line: &[Token]| {
        let cells: Vec<_> = format!(":{}", token::shown(line)).chars().collect();
        (0..=cells.len())
            .step_by(COLUMNS)
            .map(move |start| cells[start..].iter().take(COLUMNS).collect())
    };
    tokens.split(|&token| token == Token::NEW_LINE).flat_map(rows).collect()
}
