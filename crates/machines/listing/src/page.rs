//! Says of each row of a numbered listing whether it starts a line, continues one or is neither.
//!
//! A row that reads as the next line, number and statement, is always taken as one.

use std::collections::HashSet;

use crate::frame::{is_command, split_number};
use crate::margin::{Margin, USUAL_WIDTHS, indentation};
use crate::{Diagnostic, Fragment, Severity, code, guess};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Line,
    Sequel,
    /// No part of the program.
    Other,
}

pub(crate) struct Page<'a> {
    rows: &'a [Fragment],
    margin: Margin,
    /// Whether its line numbers usually have a space after them.
    spaces_numbers: bool,
    /// For each row, the number of the next row that is plainly a line.
    next_numbers: Vec<u32>,
}

/// The line that a row might continue.
struct Above<'a> {
    number: u32,
    text: String,
    indentation: usize,
    last_row: &'a Fragment,
    /// A blank row, or one that is no part of the program, has come since.
    is_apart: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn new(rows: &'a [Fragment]) -> Self {
        let margin = Margin::of(&rows.iter().collect::<Vec<_>>());
        let statements: Vec<_> = (rows.iter().enumerate())
            .filter_map(|(index, row)| Some((index, split_number(row.text())?)))
            .filter(|&(index, (_, rest))| {
                guess::is_statement(rest) || is_parted(rows, index, margin)
            })
            .map(|(index, (number, rest))| {
                (index, number, rest.is_empty() || rest.starts_with(' '))
            })
            .collect();
        let spaces_numbers =
            statements.iter().filter(|(.., spaced)| *spaced).count() * 2 > statements.len();
        let plain = statements.iter().filter(|(.., spaced)| *spaced || !spaces_numbers);
        let mut next_numbers = vec![u32::MAX; rows.len()];
        let mut start = 0;
        for (index, number) in longest_rise(plain.map(|&(index, number, _)| (index, number))) {
            next_numbers[start..index].fill(number);
            start = index;
        }
        Self { rows, margin, spaces_numbers, next_numbers }
    }

    pub(crate) fn roles(&self, problems: &mut Vec<Diagnostic>) -> Vec<Role> {
        let mut above: Option<Above> = None;
        let mut numbers = HashSet::new();
        let mut has_run = false;
        let mut roles = Vec::with_capacity(self.rows.len());
        for (index, row) in self.rows.iter().enumerate() {
            let numbered = split_number(row.text());
            let role = match (numbered, &above) {
                (_, Some(above)) if self.is_spaces_of_a_string(index, above) => Role::Sequel,
                _ if row.is_blank() => Role::Other,
                _ if is_parted(self.rows, index, self.margin) => Role::Line,
                _ if is_command(row) => match &above {
                    Some(above) if self.runs_on(above, row) => Role::Sequel,
                    Some(above)
                        if self.is_within(index)
                            && self.shows_wrapping()
                            && self.is_sequel(row, above) =>
                    {
                        Role::Sequel
                    }
                    _ => Role::Other,
                },
                // What the program printed, unless it could have been typed to delete a line.
                (Some((number, rest)), _)
                    if has_run
                        && guess::is_prose(rest)
                        && (indentation(row) > 0 || !numbers.contains(&number)) =>
                {
                    let may_be_a_line = rest.contains(char::is_alphabetic);
                    let severity = if may_be_a_line { Severity::Warning } else { Severity::Note };
                    let left_out = Diagnostic { severity, ..after_listing() };
                    problems.push(left_out.at(row.trim_start().whole()));
                    Role::Other
                }
                (Some((number, _)), Some(above))
                    if self.is_numeric_sequel(index, above, numbers.contains(&number)) =>
                {
                    Role::Sequel
                }
                (Some(_), _) => Role::Line,
                (None, _) => self.unnumbered(index, above.as_ref()).unwrap_or_else(|problem| {
                    problems.push(problem);
                    Role::Other
                }),
            };
            match (role, numbered, &mut above) {
                (Role::Line, Some((number, rest)), _) => {
                    numbers.insert(number);
                    let mut text = String::new();
                    guess::extend(&mut text, rest);
                    above = Some(Above {
                        number,
                        text,
                        indentation: indentation(row),
                        last_row: row,
                        is_apart: false,
                    });
                }
                (Role::Sequel, _, Some(above)) => {
                    guess::extend(&mut above.text, row.text());
                    (above.last_row, above.is_apart) = (row, false);
                }
                (_, _, Some(above)) => above.is_apart = true,
                _ => {}
            }
            let is_run = row.text().trim().eq_ignore_ascii_case("RUN");
            has_run |= is_run && role == Role::Other && above.is_some() && !self.is_within(index);
            roles.push(role);
        }
        roles
    }

    fn shows_wrapping(&self) -> bool {
        self.margin.breaks > 0
    }

    /// Whether `above` breaks off at the edge of the page.
    fn runs_on(&self, above: &Above, row: &Fragment) -> bool {
        !above.is_apart
            && self.margin.is_filled(above.last_row, row)
            && guess::is_unfinished(&above.text)
    }

    /// Whether a blank row is what a cut left of a long run of spaces.
    fn is_spaces_of_a_string(&self, index: usize, above: &Above) -> bool {
        let goes_on = |row: &Fragment| {
            row.text().starts_with([' ', '"']) && split_number(row.text()).is_none()
        };
        self.rows[index].is_blank()
            && self.margin.is_plainly_wrapped()
            && !above.is_apart
            && guess::is_in_string(&above.text)
            && self.rows.get(index + 1).is_some_and(goes_on)
    }

    /// Whether a line follows.
    fn is_within(&self, index: usize) -> bool {
        self.next_numbers[index] != u32::MAX
    }

    fn is_in_sequence(&self, index: usize, number: u32, above: Option<&Above>) -> bool {
        above.is_none_or(|above| above.number < number) && number < self.next_numbers[index]
    }

    /// Whether the digits that start a row belong to the line above.
    fn is_numeric_sequel(&self, index: usize, above: &Above, number_is_taken: bool) -> bool {
        let row = &self.rows[index];
        let Some((number, rest)) = split_number(row.text()) else { return false };
        let in_sequence = self.is_in_sequence(index, number, Some(above));
        let (is_bare, is_spaced) = (rest.trim().is_empty(), rest.starts_with(' '));
        let is_unfinished = guess::is_unfinished(&above.text);
        let in_string = guess::is_in_string(&above.text);
        if above.is_apart || guess::mistyped_number(row.text().trim_start()).is_some() && !in_string
        {
            return false;
        }
        if !self.margin.is_filled(above.last_row, row) {
            let closes_string = in_string && guess::is_in_string(rest) && !in_sequence;
            return is_unfinished && rest.starts_with(',')
                || closes_string && self.shows_wrapping();
        }
        let is_at_edge = self.margin.is_reached(above.last_row);
        let is_cut =
            is_at_edge && (self.shows_wrapping() || USUAL_WIDTHS.contains(&self.margin.width));
        let is_statement = guess::is_statement(rest) && !rest.starts_with(':');
        let fits_above =
            guess::is_sequel(rest) || is_unfinished || in_string && guess::is_in_string(rest);
        if is_bare {
            let would_delete = number_is_taken && number > 0 && !self.shows_wrapping();
            let is_wrapped = is_cut || self.margin.is_plainly_wrapped();
            is_unfinished || (is_wrapped || !in_sequence) && !would_delete
        } else if !is_spaced && self.spaces_numbers {
            self.shows_wrapping() || is_cut || !is_statement && (fits_above || !in_sequence)
        } else if in_sequence {
            self.shows_wrapping() && !guess::is_statement(rest) && (fits_above || in_string)
        } else if is_statement {
            // Only a jump follows a number without a colon: `IF A=`, then `1 GOTO 10`.
            let may_follow = self.shows_wrapping()
                || guess::starts_with_word(rest.trim_start(), "GO") && !above.text.ends_with(',');
            is_unfinished && !above.text.ends_with(':') && may_follow
                || self.shows_wrapping() && in_string
        } else {
            fits_above || self.shows_wrapping() || is_cut
        }
    }

    fn unnumbered(&self, index: usize, above: Option<&Above>) -> Result<Role, Diagnostic> {
        let row = self.rows[index].trim_start();
        let text = row.text();
        if let Some((length, number)) = guess::mistyped_number(text)
            && (self.is_in_sequence(index, number, above)
                || text[length..].starts_with(' ') && length > 1)
            && !above
                .is_some_and(|above| self.runs_on(above, &row) && !text[length..].starts_with(' '))
        {
            let message = format!("`{}` is no line number", &text[..length]);
            let error = Diagnostic::error(code::LINE_NUMBER, message).at(row.span(0..length));
            return Err(error.help(format!("did you mean `{number}`?")));
        }
        if above.is_some_and(|above| self.is_sequel(&self.rows[index], above)) {
            return Ok(Role::Sequel);
        }
        let is_last = !self.is_within(index);
        let is_apart = above.is_none_or(|above| above.is_apart);
        let problem = if is_last && is_apart && !text.contains(['"', '=']) {
            after_listing()
        } else if guess::is_prose(text) || is_last && is_apart {
            Diagnostic::warning(code::LAYOUT, "this was left out: it has no line number")
        } else {
            Diagnostic::error(code::LINE_NUMBER, "this line has no number")
                .help("give it one, or join it to the line above if it is the rest of that")
        };
        Err(problem.at(row.whole()))
    }

    fn is_sequel(&self, row: &Fragment, above: &Above) -> bool {
        let text = row.text().trim_start();
        let is_open = guess::is_unfinished(&above.text)
            || guess::is_in_string(&above.text) && guess::is_in_string(text);
        let is_full = self.margin.is_filled(above.last_row, row);
        if above.is_apart {
            return is_open && is_full;
        }
        let is_statement = guess::is_statement(text) && !text.starts_with(':');
        let starts_afresh = self.starts_afresh(text, above);
        let is_indented = indentation(row) > above.indentation + 1;
        is_open
            || is_full && !starts_afresh
            || self.margin.is_plainly_wrapped() && guess::is_in_string(&above.text) && !is_statement
            || is_indented && !is_statement && !guess::is_prose(text)
            || text.starts_with(':')
            || guess::is_sequel(text) && !guess::is_prose(text)
    }

    /// Whether a row is no part of a line that looks complete, though that fills its row.
    fn starts_afresh(&self, text: &str, above: &Above) -> bool {
        let line = above.text.trim_end();
        if guess::is_in_string(line) || guess::code_of(line).contains("REM") {
            return false;
        }
        // Two statements need a colon between them, unless the cut fell within a word.
        let is_statement = guess::is_statement(text)
            && !text.starts_with(':')
            && !guess::starts_with_word(text, "GO");
        let is_words = guess::is_prose(text)
            && text.split_once(' ').is_some_and(|(word, _)| word.chars().all(char::is_alphabetic));
        // The longest line of any listing fills its row.
        let is_only_break = self.margin.breaks == 1;
        let ends_in_digit = line.ends_with(|c: char| c.is_ascii_digit());
        line.ends_with(['"', ')']) && is_statement
            || is_only_break
                && (ends_in_digit || line.ends_with(['"', ')']))
                && (is_statement && guess::is_plainly_code(text) || is_words)
    }
}

/// Whether a line's number has a row to itself, because its first word did not fit beside it.
fn is_parted(rows: &[Fragment], index: usize, margin: Margin) -> bool {
    let [row, next, ..] = &rows[index..] else { return false };
    split_number(row.text()).is_some_and(|(_, rest)| rest.trim().is_empty())
        && margin.is_filled(row, next)
        && guess::is_statement(next.text())
        && !next.text().trim_start().starts_with(':')
}

fn after_listing() -> Diagnostic {
    Diagnostic::note(code::LAYOUT, "this was left out: it comes after the listing")
}

/// The most rows whose numbers rise. Digits that a break left at the start of a row seldom fit in.
fn longest_rise(rows: impl Iterator<Item = (usize, u32)>) -> Vec<(usize, u32)> {
    let rows: Vec<_> = rows.collect();
    // For each length, the rise of that length that ends lowest.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::new();
    for (index, (_, number)) in rows.iter().enumerate() {
        let length = ends.partition_point(|&end| rows[end].1 < *number);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        ends.splice(length..ends.len().min(length + 1), [index]);
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let mut rise: Vec<_> = backwards.map(|index| rows[index]).collect();
    rise.reverse();
    rise
}
