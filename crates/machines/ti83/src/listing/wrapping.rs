//! Lines that a printer or a page broke. With no numbers to go by, a row is joined to the one
//! above only where the two make sense together and not apart.

use crate::basic::decode::{self, Action};
use crate::listing::spelling;

/// No printer's row is longer, which keeps the work linear.
const LONGEST_LINE: usize = 1000;

/// Whether `row` can only be the rest of `line`, if that reaches the edge of the page.
pub fn continues(line: &str, row: &str) -> bool {
    if line.len() > LONGEST_LINE || row.trim().is_empty() || row.starts_with("\\{") {
        return false;
    }
    let is_open = |text: &str| {
        let after_store = text.rsplit('→').next().and_then(|rest| rest.rsplit("->").next());
        after_store.unwrap_or(text).matches('"').count() % 2 == 1
    };
    let is_broken = if is_open(line) {
        // A string may be left open, but no line starts with letters and then opens one.
        let before_quote = row.split_once('"').map(|(before, _)| before);
        before_quote.is_some_and(|text| {
            text.ends_with(|c: char| c.is_alphanumeric() || ".!?".contains(c))
                && !starts_with_command(row)
        })
    } else {
        !is_sound(line) && !starts_with_command(row) || row.starts_with([',', ')', '→', '=', '+'])
    };
    is_broken && is_sound(&[line, row].concat())
}

fn starts_with_command(row: &str) -> bool {
    let first = spelling::code(row).and_then(|tokens| tokens.first().copied());
    first.is_some_and(|first| {
        first.word().len() > 2 && !decode::starts_operand(first) && !decode::is_operator(first)
    })
}

fn is_sound(line: &str) -> bool {
    spelling::code(line).is_some_and(|tokens| {
        let mut statements = decode::split(&tokens).into_iter();
        statements.all(|range| !matches!(decode::decode(&tokens[range]).action, Action::Fail(..)))
    })
}
