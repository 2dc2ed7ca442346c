//! Where the rows of a page end, and whether lines were broken there.

use crate::frame::is_command;
use crate::grammar::split_number;
use crate::{Fragment, Grammar};

/// The widths of the screens and printers that listings come from.
pub(crate) const USUAL_WIDTHS: [usize; 7] = [22, 32, 40, 64, 72, 80, 132];
pub(crate) const NARROWEST: usize = 20;
/// A row that was cut at the margin seldom loses more spaces than this from its end.
const MOST_SPACES_LOST: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Margin {
    pub width: usize,
    /// How many rows that are no lines follow a full row, or are indented.
    pub breaks: usize,
}

impl Margin {
    pub(crate) fn of<'a>(rows: impl IntoIterator<Item = &'a Fragment>, grammar: Grammar) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let is_code = |row: &&str| split_number(row).is_some() || !grammar.is_prose(row);
        // Wrapping between words gives one that is too long a row to itself, and lets it run over.
        let may_overflow = |row: &&str| {
            is_one_word(row)
                && !split_number(row).is_some_and(|(_, rest)| starts_line(rest, grammar))
        };
        let code = rows.iter().map(|row| row.text()).filter(is_code);
        let (words, others): (Vec<_>, Vec<_>) = code.partition(may_overflow);
        let [word, other] =
            [words, others].map(|rows| rows.into_iter().map(width).max().unwrap_or(0));
        let is_near = (other..=other + MOST_SPACES_LOST).contains(&word);
        let width = if is_near && !USUAL_WIDTHS.contains(&other) { word } else { other };
        let is_break = |pair: &&[&Fragment]| {
            let (above, row) = (pair[0], pair[1]);
            let is_numbered = split_number(row.text()).is_some_and(|(_, rest)| {
                rest.is_empty() || rest.starts_with(' ') || starts_line(rest, grammar)
            });
            let follows = fills_its_row(above.text(), row.text(), width)
                || !above.is_blank() && indentation(row) > indentation(above) + 1;
            follows
                && !is_numbered
                && !row.is_blank()
                && !is_command(row)
                && grammar.mistyped_number(row).is_none()
        };
        Self { width, breaks: rows.windows(2).filter(is_break).count() }
    }

    /// The longest line of any listing fills its row, so one break shows nothing.
    pub(crate) fn shows_wrapping(self) -> bool {
        self.breaks >= 2
    }

    pub(crate) fn is_plainly_wrapped(self) -> bool {
        self.breaks >= 3
    }

    pub(crate) fn has_breaks(self) -> bool {
        self.breaks > 0
    }

    pub(crate) fn is_filled(self, row: &Fragment, next: &Fragment) -> bool {
        fills_its_row(row.text(), next.text(), self.width)
    }

    pub(crate) fn is_reached(self, row: &Fragment) -> bool {
        width(row.text()) == self.width && self.width >= NARROWEST
    }

    /// Whether it ends at the edge of a real screen or printer.
    pub(crate) fn is_cut(self, row: &Fragment) -> bool {
        self.is_reached(row) && USUAL_WIDTHS.contains(&self.width)
    }
}

fn starts_line(rest: &str, grammar: Grammar) -> bool {
    grammar.opens(rest) && !rest.starts_with(':')
}

fn is_one_word(row: &str) -> bool {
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
