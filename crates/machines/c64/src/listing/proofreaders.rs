//! The codes that magazines printed beside each line, as their proofreader programs computed them.

use typein_listing::{
    Diagnostic, LineCodes, PROOFREADER_LETTERS, Proofreader, SourceFile, physical_lines,
    split_proofreader_code,
};

use super::write::split;
use crate::basic::token;
use crate::formats::container::Container;

const QUOTE: u8 = b'"';

pub const PROOFREADERS: &[Proofreader] = &[
    Proofreader {
        name: "gazette",
        about: "COMPUTE!'s Gazette from 1986: two letters",
        codes: |file, program| Method::Gazette.codes(file, program),
        printed: |row| split_proofreader_code(row).map(|(code, _)| code),
    },
    Proofreader {
        name: "gazette-1983",
        about: "The Gazette until 1985: a number after \":rem\"",
        codes: |file, program| Method::Gazette1983.codes(&without_rems(file), program),
        printed: |row| split_rem(row).map(|(_, code)| code),
    },
    Proofreader {
        name: "ahoy",
        about: "Ahoy! from June 1984 to April 1987",
        codes: |file, program| Method::Ahoy.codes(file, program),
        printed: |_| None,
    },
    Proofreader {
        name: "ahoy-1984",
        about: "Ahoy! of April and May 1984",
        codes: |file, program| Method::Ahoy1984.codes(file, program),
        printed: |_| None,
    },
    Proofreader {
        name: "ahoy-1987",
        about: "Ahoy! from May 1987",
        codes: |file, program| Method::Ahoy1987.codes(file, program),
        printed: |_| None,
    },
];

#[derive(Clone, Copy)]
enum Method {
    Gazette1983,
    Gazette,
    Ahoy1984,
    Ahoy,
    Ahoy1987,
}

impl Method {
    fn codes(self, file: &SourceFile, program: Option<&str>) -> Result<LineCodes, Diagnostic> {
        let container = Container::open(file, &mut Vec::new())?;
        let lines = split(&container.program(program)?.bytes).into_iter();
        Ok(lines.map(|(number, body)| (number.into(), self.code(number, body))).collect())
    }

    /// Of a line as the machine stores it, with its keywords as tokens.
    fn code(self, number: u16, body: &[u8]) -> String {
        let two_letters = |sum: u8| [sum >> 4, sum & 15].map(|half| char::from(b'A' + half));
        match self {
            Self::Gazette1983 => {
                let typed = as_typed(number, body).into_iter().filter(|&byte| byte != b' ');
                typed.fold(0, u8::wrapping_add).to_string()
            }
            Self::Gazette => {
                let weighted = significant(&as_typed(number, body)).zip(1..=u16::MAX);
                let sum = weighted.fold(number, |sum, (byte, place)| {
                    sum.wrapping_add(u16::from(byte).wrapping_mul(place))
                });
                let [low, high] = sum.to_le_bytes();
                let halves = [(low ^ high) & 15, (low ^ high) >> 4];
                halves
                    .map(|half| char::from(PROOFREADER_LETTERS[usize::from(half)]))
                    .iter()
                    .collect()
            }
            Self::Ahoy1984 => {
                let bytes = body.iter().copied().chain([0]).filter(|&byte| byte != b' ');
                two_letters(bytes.fold(0, |sum, byte| sum.wrapping_add(byte) << 1)).iter().collect()
            }
            Self::Ahoy => {
                // It adds with whatever carry its test for a quote left.
                let add = |sum: u8, byte: u8| {
                    sum.wrapping_add(byte).wrapping_add(u8::from(byte >= QUOTE))
                };
                two_letters(mix(significant(body).chain([0]), 1, add)).iter().collect()
            }
            Self::Ahoy1987 => {
                let bytes = number.to_le_bytes().into_iter().chain(significant(body)).chain([0]);
                two_letters(mix(bytes, 0, u8::wrapping_add)).iter().collect()
            }
        }
    }
}

/// A reader did not type the `:rem 123` that ended each printed line.
fn without_rems(file: &SourceFile) -> SourceFile {
    let Some(text) = file.text() else { return file.clone() };
    let rows = physical_lines(text).map(|row| &text[row.range()]);
    let rows: Vec<_> = rows.map(|row| split_rem(row).map_or(row, |(line, _)| line)).collect();
    SourceFile::of_text(file.name(), rows.join("\n"))
}

fn split_rem(row: &str) -> Option<(&str, &str)> {
    let (line, code) = row.trim_end().rsplit_once(":rem")?;
    Some((line, code.trim_start())).filter(|(_, code)| code.parse::<u8>().is_ok())
}

/// Adds each byte, then folds in its place, so that swapped characters show.
fn mix(bytes: impl Iterator<Item = u8>, first_place: u8, add: impl Fn(u8, u8) -> u8) -> u8 {
    let places = (0..=u8::MAX).cycle().skip(first_place.into());
    bytes.zip(places).fold(0, |sum, (byte, place)| add(sum, byte) ^ place)
}

/// All but the spaces outside quotes.
fn significant(bytes: &[u8]) -> impl Iterator<Item = u8> + use<> {
    let mut quoted = false;
    let is_significant = |&byte: &u8| {
        quoted ^= byte == QUOTE;
        quoted || byte != b' '
    };
    bytes.iter().copied().filter(is_significant).collect::<Vec<_>>().into_iter()
}

/// The keystrokes of a line: its number, and its keywords spelled out.
fn as_typed(number: u16, body: &[u8]) -> Vec<u8> {
    let mut typed = number.to_string().into_bytes();
    let mut quoted = false;
    for &byte in body {
        quoted ^= byte == QUOTE;
        match token::keyword(byte).filter(|_| !quoted) {
            Some(keyword) => typed.extend(keyword.bytes()),
            None => typed.push(byte),
        }
    }
    typed
}
