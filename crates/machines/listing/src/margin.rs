//! Where the rows of a page end, and whether lines were broken there.

use crate::frame::{is_command, split_number};
use crate::{Fragment, guess};

/// The widths of the screens and printers that listings come from.
pub(crate) const USUAL_WIDTHS: [usize; 7] = [22, 32, 40, 64, 72, 80, 132];
const NARROWEST: usize = 20;
const BREAKS_OF_A_WRAPPED_PAGE: usize = 3;
/// A row that was cut at the margin seldom loses more spaces than this from its end.
const MOST_SPACES_LOST: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Margin {
    pub width: usize,
    /// How many rows without a number follow a full one.
    pub breaks: usize,
}

impl Margin {
    pub(crate) fn of(rows: &[&Fragment]) -> Self {
        let is_code = |row: &str| split_number(row).is_some() || !guess::is_prose(row);
        let code = rows.iter().map(|row| row.text()).filter(|row| is_code(row));
        let (words, others): (Vec<_>, Vec<_>) = code.partition(|row| may_overflow(row));
        let [word, other] =
            [words, others].map(|rows| rows.into_iter().map(width).max().unwrap_or(0));
        let is_near = (other..=other + MOST_SPACES_LOST).contains(&word);
        let width = if is_near && !USUAL_WIDTHS.contains(&other) { word } else { other };
        let is_break = |pair: &&[&Fragment]| {
            let is_text = !pair[1].is_blank() && !is_command(pair[1]);
            is_text
                && split_number(pair[1].text()).is_none()
                && fills_its_row(pair[0].text(), pair[1].text(), width)
        };
        Self { width, breaks: rows.windows(2).filter(is_break).count() }
    }

    pub(crate) fn is_plainly_wrapped(self) -> bool {
        self.breaks >= BREAKS_OF_A_WRAPPED_PAGE
    }

    pub(crate) fn is_filled(self, row: &Fragment, next: &Fragment) -> bool {
        fills_its_row(row.text(), next.text(), self.width)
    }

    pub(crate) fn is_reached(self, row: &Fragment) -> bool {
        width(row.text()) == self.width
    }
}

/// Wrapping between words gives one that is too long a row to itself, and lets it run over.
fn may_overflow(row: &str) -> bool {
    let is_line = |(_, rest): (u32, &str)| guess::is_statement(rest) && !rest.starts_with(':');
    is_one_word(row) && !split_number(row).is_some_and(is_line)
}

pub(crate) fn is_one_word(row: &str) -> bool {
    !row.trim().contains(' ')
}

/// Whether the first word of `next` would not have fitted on `row`, with a space after it.
pub fn fills_its_row(row: &str, next: &str, widest: usize) -> bool {
    let word = next.split_whitespace().next().unwrap_or_default();
    widest >= NARROWEST && width(row) + 1 + width(word) >= widest
}

pub(crate) fn width(row: &str) -> usize {
    row.chars().count()
}

pub(crate) fn indentation(row: &Fragment) -> usize {
    row.text().bytes().take_while(|&byte| byte == b' ').count()
}
