//! The variables, as a debugger shows them.

use typein_core::Variable;

use super::variables::{Kind, variable_bytes, variable_records};
use crate::basic::decode::Initial;
use crate::board::Board;
use crate::number::{Calculator, Number};
use crate::{Model, listing};

const MOST_ELEMENTS: usize = 12;
const MOST_CHARACTERS: usize = 64;

/// A variable's name as the tools know it: `a`, `score`, `a$`, `a(`.
pub fn variable_key(record: &[u8]) -> String {
    let letter = char::from(Initial(record[0]).letter());
    match Kind::of(record[0]) {
        Kind::Number | Kind::Loop => letter.into(),
        Kind::String | Kind::Characters => format!("{letter}$"),
        Kind::Array => format!("{letter}("),
        Kind::LongNumber => {
            let rest = record[1..record.len() - Number::SIZE].iter().map(|code| code & 0x7f);
            format!("{letter}{}", listing::quoted(&rest.collect::<Vec<_>>()).trim_matches('"'))
        }
    }
}

pub fn variables(board: &Board) -> Vec<Variable> {
    variable_records(variable_bytes(board)).map(|record| describe(record, board.model)).collect()
}

fn describe(record: &[u8], model: Model) -> Variable {
    let elements = || record.get(3).and_then(|&count| record.get(4 + 2 * usize::from(count)..));
    let (suffix, value) = match Kind::of(record[0]) {
        Kind::Number | Kind::Loop => ("", numbers(&record[1..=Number::SIZE], model)),
        Kind::LongNumber => ("", numbers(&record[record.len() - Number::SIZE..], model)),
        Kind::String => ("", characters(&record[3..])),
        Kind::Array => (")", numbers(elements().unwrap_or_default(), model)),
        Kind::Characters => ("()", characters(elements().unwrap_or_default())),
    };
    Variable { name: variable_key(record) + suffix, value }
}

fn numbers(bytes: &[u8], model: Model) -> String {
    let printed = |&bytes| {
        let mut digits = Vec::new();
        let result =
            Calculator { clock: &mut 0, model }.format(Number::from_bytes(bytes), &mut digits);
        result.map_or("?".to_owned(), |_| digits.into_iter().map(char::from).collect())
    };
    let (all, _) = bytes.as_chunks();
    let more = (all.len() > MOST_ELEMENTS).then(|| "…".to_owned());
    all.iter().take(MOST_ELEMENTS).map(printed).chain(more).collect::<Vec<_>>().join(", ")
}

fn characters(bytes: &[u8]) -> String {
    let more = if bytes.len() > MOST_CHARACTERS { "…" } else { "" };
    listing::quoted(&bytes[..bytes.len().min(MOST_CHARACTERS)]) + more
}
