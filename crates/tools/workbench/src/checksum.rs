//! The codes that magazines printed beside each line, as their proofreader programs computed them.

use std::collections::HashMap;

use serde::Serialize;
use typein_listing::{
    Diagnostic, PROOFREADER_LETTERS, SourceFile, Span, code, physical_lines, split_proofreader_code,
};

use typein_catalogue::Opened;

const CHECKSUM: &str = "checksum";
const QUOTE: u8 = b'"';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proofreader {
    /// The Automatic Proofreader of COMPUTE!'s Gazette as first printed: `:rem 123`.
    Gazette1983,
    /// From 1986: two letters before the line.
    Gazette,
    /// The Bug Repellent of Ahoy! in April and May 1984.
    Ahoy1984,
    /// From June 1984 to April 1987.
    Ahoy,
    /// From May 1987.
    Ahoy1987,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Checksum {
    pub line: u32,
    pub code: String,
}

impl Proofreader {
    /// The code of every line of a Commodore 64 program.
    pub fn checksums(
        self,
        opened: &Opened,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Checksum>, Diagnostic> {
        if !opened.platform.writes().contains(&"prg") {
            let (title, reason) = (opened.platform.title(), &opened.reason);
            let message =
                format!("the codes are for the Commodore 64, and this is a {title} program");
            return Err(
                Diagnostic::error(code::MACHINE, message).help(format!("it is because {reason}"))
            );
        }
        let typed = Opened { files: vec![self.without_codes(opened.main())], ..opened.clone() };
        let program = typed.convert("prg", notes)?;
        let checksum =
            |(line, body)| Checksum { line: u32::from(line), code: self.code(line, body) };
        Ok(stored_lines(&program).map(checksum).collect())
    }

    /// A reader did not type the `:rem 123` that ended each printed line.
    fn without_codes(self, file: &SourceFile) -> SourceFile {
        let Some(text) = file.text().filter(|_| self == Self::Gazette1983) else {
            return file.clone();
        };
        let rows = physical_lines(text).map(|row| &text[row.range()]);
        let rows: Vec<_> = rows.map(|row| split_rem(row).map_or(row, |(line, _)| line)).collect();
        SourceFile::new(file.name(), rows.join("\n"))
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

    /// An error for each line whose code differs from one that was typed in with it.
    pub fn mismatches(self, opened: &Opened, checksums: &[Checksum]) -> Vec<Diagnostic> {
        let file = opened.main();
        let text = file.text().unwrap_or_default();
        let codes: HashMap<_, _> = checksums.iter().map(|sum| (sum.line, &sum.code)).collect();
        let lines = opened.platform.outline(file).lines;
        let mismatch = |row: Span| {
            let printed = self.printed_code(&text[row.range()])?;
            // A line that was wrapped has its code in its first row or in its last.
            let line =
                lines[..lines.partition_point(|line| line.span.start <= row.end)].last()?.number;
            let computed = codes.get(&line).filter(|computed| **computed != printed)?;
            let message = format!("line {line} gives the code {computed}, not {printed}");
            let help = "compare the line with the magazine, character by character";
            Some(Diagnostic::error(CHECKSUM, message).at(row).help(help).in_file(file))
        };
        physical_lines(text).filter_map(mismatch).collect()
    }

    fn printed_code(self, row: &str) -> Option<&str> {
        match self {
            Self::Gazette => split_proofreader_code(row).map(|(code, _)| code),
            Self::Gazette1983 => split_rem(row).map(|(_, code)| code),
            _ => None,
        }
    }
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
        match typein_c64::keyword(byte).filter(|_| !quoted) {
            Some(keyword) => typed.extend(keyword.bytes()),
            None => typed.push(byte),
        }
    }
    typed
}

/// The lines of a `.prg` file, after its load address: a link, a number, and bytes up to a zero.
fn stored_lines(program: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut rest = program.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        let [_, 1..=255, low, high, after @ ..] = rest else { return None };
        let end = after.iter().position(|&byte| byte == 0)?;
        rest = &after[end + 1..];
        Some((u16::from_le_bytes([*low, *high]), &after[..end]))
    })
}
