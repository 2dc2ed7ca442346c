//! From the bytes of a program to a listing that reads back as the same bytes.
//!
//! Each line is written in the plainest form that is seen to read back.

use typein_listing::SourceFile;

use super::escapes::{brace_escape, numeric, spelling};
use super::headers::DIRECTIVE;
use super::read::{Dialect, RAW, RAW_UNENDED, read};
use super::{HIGHEST_TYPED_LINE, timex_sign};
use crate::Model;
use crate::basic::decode::{accept, without_hidden_numbers};
use crate::basic::{LINE_HEADER, stored_lines};
use crate::formats::Program;
use crate::number::Number;
use crate::token::{self, ENTER};

const BYTES_A_ROW: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// For people only: no hidden numbers, and spaces as they are.
    Readable,
    /// Hidden numbers only where the digits would give other bytes.
    Plain,
    /// All hidden numbers.
    Raw,
    /// And nothing that could be taken for a keyword.
    Escaped,
}

/// A line for a person to read, without its number. It need not read back.
pub fn readable(body: &[u8], model: Model) -> String {
    spelled(body.strip_suffix(&[ENTER]).unwrap_or(body), Form::Readable, model)
}

fn spelled(body: &[u8], form: Form, model: Model) -> String {
    let typed_again =
        (form == Form::Plain).then(|| accept(&without_hidden_numbers(body), model).ok()).flatten();
    let is_keyword = |at: usize| match body.get(at) {
        Some(&code) => code >= token::RND || token::spelling(code, model).is_some(),
        None => true,
    };
    let mut text = String::new();
    let (mut at, mut is_quoted, mut is_remark, mut is_after_keyword) = (0, false, false, true);
    while let Some(&code) = body.get(at) {
        let is_code = !is_quoted && !is_remark;
        let was_after_keyword = std::mem::take(&mut is_after_keyword);
        let mut length = 1 + token::parameters(code).min(body.len() - at - 1);
        match (code, body.get(at..=at + Number::SIZE)) {
            (token::NUMBER, Some(hidden)) if is_code => {
                length = hidden.len();
                let is_usual =
                    typed_again.as_ref().is_some_and(|it| it.get(at..at + length) == Some(hidden));
                if form != Form::Readable && !is_usual {
                    text += &format!("\\{{={}}}", hex::encode_upper(&hidden[1..]));
                }
            }
            _ if is_code && is_keyword(at) && form != Form::Escaped => {
                let after_space = text.is_empty() || text.ends_with(' ');
                text.extend(token::printed(code, model, after_space).map(char::from));
                (is_remark, is_after_keyword) = (code == token::REM, code != token::REM);
            }
            (..b' ', _) => text.extend(body[at..at + length].iter().map(|&code| numeric(code))),
            (b' ', _) if form != Form::Readable && at + 1 == body.len() => text += &numeric(code),
            (b' ', _)
                if form != Form::Readable
                    && is_code
                    && (was_after_keyword || is_keyword(at + 1)) =>
            {
                text += &numeric(code);
            }
            (b'A'..=b'Z' | b'<' | b'>', _) if form == Form::Escaped && !is_quoted => {
                text += &numeric(code)
            }
            (b'{', _)
                if brace_escape(&String::from_utf8_lossy(&body[at..body.len().min(at + 32)]))
                    .is_some() =>
            {
                text += &numeric(code);
            }
            // Its spelling ends in a space, which would be lost at the end of a row.
            _ if at + 1 == body.len() && spelling(code).ends_with(' ') && code != b' ' => {
                text += &numeric(code)
            }
            _ => text += &spelling(code),
        }
        is_quoted ^= code == b'"';
        at += length;
    }
    text.trim_end().to_owned()
}

/// `body` has its ENTER, if it has one at all.
fn exact(body: &[u8], plain: String, dialect: &Dialect) -> String {
    let (marker, text) =
        body.strip_suffix(&[ENTER]).map_or((RAW_UNENDED, body), |text| (RAW, text));
    let raw = |form| format!("{marker}{}", spelled(text, form, dialect.model));
    let reads_back =
        |text: &String| !text.is_empty() && dialect.stored(text).as_deref() == Some(body);
    let found = Some(plain).filter(reads_back).or_else(|| Some(raw(Form::Raw)).filter(reads_back));
    found.unwrap_or_else(|| raw(Form::Escaped))
}

fn hex_rows(directive: &str, bytes: &[u8]) -> String {
    bytes
        .chunks(BYTES_A_ROW)
        .map(|row| format!("{DIRECTIVE} {directive} {}\n", hex::encode_upper(row)))
        .collect()
}

pub fn list(program: &Program, model: Model) -> String {
    let lines: Vec<_> = stored_lines(&program.lines).collect();
    let plain =
        |body: &[u8]| spelled(body.strip_suffix(&[ENTER]).unwrap_or(body), Form::Plain, model);
    let texts: Vec<String> = lines.iter().map(|line| plain(line.body)).collect();
    let dialect = Dialect::new(texts.iter().map(String::as_str), model, false);
    let rows =
        lines.iter().zip(texts).map(|(line, text)| (line.number, exact(line.body, text, &dialect)));
    let rows: Vec<String> = rows.map(|(number, text)| format!("{number} {text}\n")).collect();

    let mut head = String::new();
    if model.is_timex() != timex_sign(&program.lines).is_some() {
        head += &format!("{DIRECTIVE} machine {}\n", model.name());
    }
    if let Some(line) = program.first_line {
        head += &format!("{DIRECTIVE} auto {line}\n");
    }
    let is_typeable = lines.is_sorted_by(|a, b| a.number < b.number)
        && lines.last().is_none_or(|line| line.number <= HIGHEST_TYPED_LINE);
    if !is_typeable {
        head += &format!("{DIRECTIVE} lines as-stored\n");
    }
    let listed: usize = lines.iter().map(|line| usize::from(LINE_HEADER) + line.body.len()).sum();
    let variables = hex_rows("variables", &program.variables);
    let text =
        [&*head, &rows.concat(), &hex_rows("bytes", &program.lines[listed..]), &variables].concat();
    if read(&SourceFile::new("", &*text), model, &mut Vec::new()).as_ref() == Ok(program) {
        return text;
    }
    // What is left is a program that would be taken for a wrapped or decorated listing.
    let comments: String = rows.iter().map(|row| format!("# {row}")).collect();
    [head, comments, hex_rows("bytes", &program.lines), variables].concat()
}

/// A string's value, for a person to read.
pub fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.iter().map(|&code| spelling(code)).collect::<String>())
}
