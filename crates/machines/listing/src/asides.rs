//! Comments, directives and continuation marks: what a tool reads, and the machine never sees.
//!
//! A printer may break a line just so that a row starts like a comment or ends like such a mark.

use crate::frame::split_number;
use crate::margin::{Margin, USUAL_WIDTHS, indentation};
use crate::{Aside, Fragment, Layout, guess};

/// A longer word alone after the mark is a comment, not a variable.
const LONGEST_NAME: usize = 2;

/// Takes the comments and directives out of `rows`, and returns the directives.
pub(crate) fn take(rows: &mut Vec<Fragment>, layout: &Layout) -> Vec<Fragment> {
    let aside = |row: &Fragment| (layout.aside)(row.text().trim_start());
    let margin = Margin::of(&rows.iter().filter(|row| aside(row).is_none()).collect::<Vec<_>>());
    let mut directives = Vec::new();
    let mut kept: Vec<Fragment> = Vec::with_capacity(rows.len());
    let mut line = OpenLine::default();
    for row in std::mem::take(rows) {
        let is_sequel = |above: &Fragment| line.goes_on(above, &row, margin);
        match aside(&row) {
            Some(Aside::Directive) => directives.push(row.trim_start()),
            Some(Aside::Comment) if !kept.last().is_some_and(is_sequel) => {
                line = OpenLine::default()
            }
            _ => {
                if layout.numbering.is_some() {
                    line.add(row.text());
                }
                kept.push(row);
            }
        }
    }
    *rows = kept;
    directives
}

/// The numbered line that the rows so far end in, if nothing has come between.
#[derive(Default)]
struct OpenLine(Option<String>);

impl OpenLine {
    fn add(&mut self, row: &str) {
        if row.trim().is_empty() {
            self.0 = None;
        } else if guess::is_line(row) || self.0.is_none() && split_number(row).is_some() {
            self.0 = Some(row.to_owned());
        } else if let Some(line) = &mut self.0 {
            guess::extend(line, row);
        }
    }

    /// Whether a row that starts like a comment is more likely the rest of it.
    fn goes_on(&self, above: &Fragment, row: &Fragment, margin: Margin) -> bool {
        let Some(line) = self.0.as_deref() else { return false };
        let text = row.text().trim_start();
        let (mark, rest) = text.split_at(text.ceil_char_boundary(1));
        let is_wrapped = margin.is_plainly_wrapped();
        if !margin.is_filled(above, row) || guess::is_line(rest) {
            return false;
        }
        if guess::is_in_string(line) {
            return margin.breaks > 0 || guess::is_in_string(text);
        }
        let code = guess::code_of(line);
        let has_mark_in_code = match mark {
            ";" => ["PRINT", "INPUT", "?"].iter().any(|word| code.contains(word)),
            "#" => ["PRINT", "INPUT", "OPEN", "CLOSE", "LIST", "INKEY$", ";", ",", "'"]
                .iter()
                .any(|word| code.trim_end().ends_with(word)),
            _ => false,
        };
        let is_cut = margin.is_reached(above) && USUAL_WIDTHS.contains(&margin.width);
        // The longest line of any listing fills its row, so something more must show a break.
        let shows_a_break = is_cut || margin.breaks > 0 || indentation(row) > indentation(above);
        let is_code = is_cut && rest.trim().is_empty()
            || reads_as_items(rest, is_wrapped || margin.breaks > 0 && is_cut);
        is_wrapped && margin.is_reached(above) || shows_a_break && has_mark_in_code && is_code
    }
}

/// Whether it could be the rest of a `PRINT`, and not words.
fn reads_as_items(text: &str, takes_any_name: bool) -> bool {
    let (items, next) = text.split_once(':').unwrap_or((text, ""));
    let before_quote = items.split('"').next().unwrap_or_default();
    let is_name = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let words = before_quote.split_whitespace().filter(is_name).count();
    let has_signs = items.contains(['$', '(', ';', ',', '"']) || guess::is_statement(next);
    let is_short = items.trim().len() <= LONGEST_NAME && !items.trim().is_empty();
    !text.starts_with(';')
        && !guess::is_statement(items)
        && (words < 2 && (has_signs || takes_any_name) || is_short)
}

/// A backslash at the end of a row carries the line on, unless a whole line follows.
pub(crate) fn join_at_backslashes(rows: Vec<Fragment>) -> Vec<Fragment> {
    let ends_in_mark =
        |row: &Fragment| (row.text().len() - row.text().trim_end_matches('\\').len()) % 2 == 1;
    let margin = Margin::of(&rows.iter().collect::<Vec<_>>());
    let is_cut = margin.breaks > rows.iter().filter(|row| ends_in_mark(row)).count() * 2;
    let mut joined: Vec<Fragment> = Vec::new();
    let (mut is_marked, mut in_string) = (false, false);
    for row in rows {
        let is_sequel = is_marked && (in_string || !guess::is_line(row.text()));
        in_string = (is_sequel && in_string) ^ guess::is_in_string(row.text());
        is_marked = ends_in_mark(&row) && !(is_cut && margin.is_reached(&row));
        match joined.last_mut().filter(|_| is_sequel) {
            Some(line) => {
                line.pop();
                line.append(&row);
            }
            None => joined.push(row),
        }
    }
    joined
}
