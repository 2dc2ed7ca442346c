//! Joins the lines that a printer or a page broke, at a fixed column or between words.

use crate::frame::split_number;
use crate::margin::{self, Margin, USUAL_WIDTHS, indentation, width};
use crate::page::{Page, Role};
use crate::{Diagnostic, Fragment, Severity, code, guess};

/// Every row returned starts with a number, after any indentation.
pub(crate) fn lines(rows: &[Fragment], problems: &mut Vec<Diagnostic>) -> Vec<Fragment> {
    let roles = Page::new(rows).roles(problems);
    let used: Vec<_> = rows.iter().zip(roles).filter(|(_, role)| *role != Role::Other).collect();
    let wrapping = Wrapping::of(&used);
    let mut lines: Vec<Fragment> = Vec::new();
    let (mut above, mut in_string) = ("", false);
    for (row, role) in used {
        match lines.last_mut().filter(|_| role == Role::Sequel) {
            Some(line) => {
                let mut note = Diagnostic::note(code::LAYOUT, "this was joined to the line above");
                if wrapping.join(line, above, row) == Join::Guessed && in_string {
                    note = note.help("a space was put in the string at the break");
                    note.severity = Severity::Warning;
                } else if wrapping.breaks == 1 && may_be_a_line(above, row) {
                    note = note.help("if it is a line of its own, give it its number");
                    note.severity = Severity::Warning;
                }
                problems.push(note.at(row.trim_start().whole()));
                in_string ^= guess::is_in_string(row.text());
            }
            None => {
                lines.push(row.clone());
                in_string = guess::is_in_string(row.text());
            }
        }
        above = row.text();
    }
    lines
}

fn may_be_a_line(above: &str, row: &Fragment) -> bool {
    guess::is_plainly_code(row.text()) && guess::code_of(above).contains("REM")
}

/// How this listing's lines were broken.
struct Wrapping {
    widest: usize,
    breaks: usize,
    /// At that column, wherever it fell, and not between words.
    is_cut: bool,
    /// The indentation that was added to every row that continues a line.
    hanging: usize,
}

struct Break<'a> {
    above: &'a str,
    row: &'a Fragment,
    in_string: bool,
}

/// How much a break speaks for cuts at a column, and against wrapping between words.
const SPLIT_WORD: i32 = 12;
const FULL_ROW: i32 = 4;
const SPACES_LOST_IN_STRING: i32 = -3;
const ONE_SPACE_LOST: i32 = -1;
const SPACES_LOST: i32 = -12;
const SOME_DOUBT: i32 = 3;

impl Break<'_> {
    fn weight_for_a_cut(&self, widest: usize) -> i32 {
        match widest.checked_sub(width(self.above)) {
            // A word that fills a row is cut by either method, so it tells nothing.
            Some(0) if is_one_word(self.above) => 0,
            Some(0) if guess::splits_a_word(self.above, self.row.text()) => SPLIT_WORD,
            Some(0) => FULL_ROW,
            Some(1) => ONE_SPACE_LOST,
            Some(_) if self.in_string => SPACES_LOST_IN_STRING,
            _ => SPACES_LOST,
        }
    }
}

#[derive(PartialEq)]
enum Join {
    Exact,
    Guessed,
}

impl Wrapping {
    fn of(rows: &[(&Fragment, Role)]) -> Self {
        let widest = Margin::of(&rows.iter().map(|(row, _)| *row).collect::<Vec<_>>()).width;
        let mut breaks = Vec::new();
        let mut in_string = false;
        for (index, &(row, role)) in rows.iter().enumerate() {
            if role == Role::Sequel {
                breaks.push(Break { above: rows[index - 1].0.text(), row, in_string });
            }
            in_string = (role == Role::Sequel && in_string) ^ guess::is_in_string(row.text());
        }
        // One row is full whichever way it was broken, since it is what the width is taken from.
        let given = if USUAL_WIDTHS.contains(&widest) { 0 } else { FULL_ROW + SOME_DOUBT };
        let is_cut = breaks.iter().map(|at| at.weight_for_a_cut(widest)).sum::<i32>() > given;
        let least = breaks.iter().map(|at| indentation(at.row)).min().filter(|&spaces| spaces > 1);
        let may_be_text = breaks.len() < 3 && breaks.iter().all(|at| at.in_string);
        Self {
            widest,
            breaks: breaks.len(),
            is_cut,
            hanging: least.filter(|_| !(is_cut && may_be_text)).unwrap_or(0),
        }
    }

    fn join(&self, line: &mut Fragment, above: &str, row: &Fragment) -> Join {
        let is_within_word = is_one_word(above) || guess::splits_a_word(above, row.text());
        let is_whole = above.ends_with(' ') || width(above) == self.widest && is_within_word;
        if self.is_cut {
            (width(above)..self.widest).for_each(|_| line.pad());
        } else if !is_whole {
            line.pad();
            line.append(&row.trim_start());
            return Join::Guessed;
        }
        line.append(&row.slice(self.hanging..row.text().len()));
        Join::Exact
    }
}

fn is_one_word(row: &str) -> bool {
    margin::is_one_word(split_number(row).map_or(row, |(_, rest)| rest))
}
