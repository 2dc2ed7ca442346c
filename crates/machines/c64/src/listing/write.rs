//! A program file as a listing that reads back to the same bytes.
//!
//! Each spelling is tried and read back, from the most pleasant to the most exact.

use std::fmt::Write;

use typein_listing::SourceFile;

use super::{assemble, brackets, case, escapes, read};
use crate::basic::token::{self, Region, Regions, Symbol};
use crate::basic::{HIGHEST_LINE, PROGRAM_START};
use crate::petscii::{self, SHIFTED};

const RAW_BYTES_PER_ROW: usize = 32;
/// Runs of a control code from this length up are written with a count.
const SHORTEST_RUN: usize = 3;

type Line<'a> = (u16, &'a [u8]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Plain letters are capitals, and shifted ones are escapes.
    Capitals,
    /// Plain letters are small, and shifted ones are capitals, as the program's screen shows them.
    Mixed,
}

fn style_of(lines: &[Line]) -> Style {
    let has_shifted_letters = |text: &[u8]| {
        let mut regions = Regions::default();
        text.iter().any(|&byte| regions.pass(byte) != Region::Code && is_shifted_letter(byte))
    };
    let any = |test: &dyn Fn(&[u8]) -> bool| lines.iter().any(|(_, text)| test(text));
    if any(&case::selects_lower_case) && any(&has_shifted_letters) {
        Style::Mixed
    } else {
        Style::Capitals
    }
}

fn is_shifted_letter(byte: u8) -> bool {
    (byte ^ SHIFTED).is_ascii_uppercase()
}

pub fn write(file: &[u8]) -> String {
    let lines = split(file);
    let reads_back = |text: &String| {
        read(&SourceFile::of_text("", text.as_str()), &mut Vec::new())
            .is_ok_and(|again| again == file)
    };
    let mut attempts =
        [style_of(&lines), Style::Capitals].into_iter().map(|style| compose(file, &lines, style));
    attempts.find(reads_back).unwrap_or_else(|| compose(file, &[], Style::Capitals))
}

/// Whether a file starts with a line of BASIC.
pub fn has_lines(file: &[u8]) -> bool {
    !split(file).is_empty()
}

/// Whether its code has tokens past this BASIC's last.
pub fn has_other_keywords(file: &[u8]) -> bool {
    split(file).iter().any(|(_, text)| {
        let mut regions = Regions::default();
        text.iter().any(|&byte| {
            regions.pass(byte) == Region::Code && byte > token::GO && byte != petscii::PI
        })
    })
}

/// The lines that LIST would show. A link is believed if it leads on to just after a zero.
pub(super) fn split(file: &[u8]) -> Vec<Line<'_>> {
    let Some((&address, body)) = file.split_first_chunk() else { return Vec::new() };
    let (mut lines, mut offset) = (Vec::new(), 0);
    while let Some((&[link_low, link_high @ 1..=u8::MAX, low, high], rest)) =
        body[offset..].split_first_chunk()
    {
        let linked = usize::from(
            u16::from_le_bytes([link_low, link_high]).wrapping_sub(u16::from_le_bytes(address)),
        );
        let by_link = linked
            .checked_sub(offset + 5)
            .filter(|&length| rest.get(length) == Some(&0) && length < 256);
        let Some(length) = by_link.or_else(|| rest.iter().position(|&byte| byte == 0)) else {
            break;
        };
        lines.push((u16::from_le_bytes([low, high]), &rest[..length]));
        offset += length + 5;
    }
    lines
}

fn compose(file: &[u8], lines: &[Line], style: Style) -> String {
    let mut text = String::new();
    let address = file.first_chunk().map_or(PROGRAM_START, |&bytes| u16::from_le_bytes(bytes));
    if address != PROGRAM_START {
        let _ = writeln!(text, "#address {address}");
    }
    let is_orderly =
        lines.is_sorted_by(|a, b| a.0 < b.0) && lines.iter().all(|line| line.0 <= HIGHEST_LINE);
    if !is_orderly {
        text.push_str("#verbatim\n");
    }
    lines.iter().for_each(|&line| _ = writeln!(text, "{}", spell_line(line, style)));

    let plain = assemble(address, lines.iter().copied());
    let mut offset = 0;
    while let Some(start) = (offset..file.len()).find(|&at| plain.get(at) != Some(&file[at])) {
        // A row holds nothing that the lines say too, so that it does not undo an edit of them.
        let row = &file[start..file.len().min(start + RAW_BYTES_PER_ROW)];
        let length =
            (0..row.len()).take_while(|&at| plain.get(start + at) != Some(&row[at])).count();
        let _ = writeln!(text, "#raw {start} {}", hex::encode(&row[..length]));
        offset = start + length;
    }
    // With a length, the reader believes bytes that lie over the end of the program.
    if file.get(plain.len() - 1) != Some(&0) && !lines.is_empty()
        || file.len() < plain.len()
        || text.is_empty()
    {
        let _ = writeln!(text, "#length {}", file.len());
    }
    text
}

pub fn spell_lines(lines: &[Line]) -> Vec<String> {
    let style = style_of(lines);
    lines.iter().map(|&line| spell_line(line, style)).collect()
}

/// The contents of a string.
pub fn spell_text(text: &[u8]) -> String {
    text.iter().map(|&byte| spell_character(byte, Style::Capitals)).collect()
}

fn spell_character(byte: u8, style: Style) -> String {
    match byte {
        b'A'..=b'Z' if style == Style::Mixed => char::from(byte).to_ascii_lowercase().into(),
        _ if style == Style::Mixed && is_shifted_letter(byte) => char::from(byte & !SHIFTED).into(),
        b'\\' => "£".into(),
        b'_' => "←".into(),
        petscii::PI => "π".into(),
        b' '..=b'^' => char::from(byte).into(),
        _ => escapes::spell(byte),
    }
}

fn spell_line((number, bytes): Line, style: Style) -> String {
    let pieces = pieces(bytes, style);
    let mut text = format!("{number} ");
    for run in pieces.chunk_by(|a, b| a == b) {
        match run[0]
            .strip_suffix('}')
            .filter(|_| run.len() >= SHORTEST_RUN && run.len() <= u8::MAX.into())
        {
            Some(open) => _ = write!(text, "{open}*{}}}", run.len()),
            None => text.extend(run.iter().map(String::as_str)),
        }
    }
    if pieces.is_empty() { format!("{text}{{{}}}", escapes::NOTHING) } else { text }
}

/// The spelling of each byte.
fn pieces(bytes: &[u8], style: Style) -> Vec<String> {
    let exact = exact_bytes(bytes);
    let mut regions = Regions::default();
    let spell = |(index, &byte): (usize, &u8)| {
        if exact[index] {
            return escapes::spell_exact(byte);
        }
        let is_code = regions.pass(byte) == Region::Code;
        match token::keyword(byte).filter(|_| is_code) {
            Some(keyword) if style == Style::Mixed => keyword.to_ascii_lowercase(),
            Some(keyword) => keyword.to_owned(),
            None if byte == b' ' && (index == 0 || index == bytes.len() - 1) => {
                escapes::spell(byte)
            }
            None => spell_character(byte, style),
        }
    };
    let mut pieces: Vec<String> = bytes.iter().enumerate().map(spell).collect();
    if bytes.contains(&b'[') && brackets::are_shown_by(&pieces.concat()) {
        pieces
            .iter_mut()
            .filter(|piece| *piece == "[")
            .for_each(|piece| *piece = escapes::spell_exact(b'['));
    }
    pieces
}

/// Which bytes have to be given by number, because the tokeniser would make something else of them.
fn exact_bytes(bytes: &[u8]) -> Vec<bool> {
    /// After so many, the whole line is given by number.
    const MOST_REPAIRS: usize = 32;
    let mut exact = vec![false; bytes.len()];
    for _ in 0..MOST_REPAIRS {
        let (mut regions, mut symbols) = (Regions::default(), Vec::new());
        for (&byte, exact) in bytes.iter().zip(&mut exact) {
            let is_code = regions.current() == Region::Code;
            *exact |= is_code && byte > token::GO && byte != petscii::PI;
            match token::keyword(byte).filter(|_| is_code) {
                _ if *exact => symbols.push(Symbol::Exact(byte)),
                Some(keyword) => symbols.extend(keyword.bytes().map(Symbol::Written)),
                None => symbols.push(Symbol::Written(byte)),
            }
            if !*exact {
                regions.pass(byte);
            }
        }
        let stored = token::tokenise(&symbols);
        match (0..bytes.len())
            .find(|&at| stored.get(at).map(|stored| stored.byte) != Some(bytes[at]))
        {
            None => return exact,
            Some(at) => exact[at] = true,
        }
    }
    vec![true; bytes.len()]
}
