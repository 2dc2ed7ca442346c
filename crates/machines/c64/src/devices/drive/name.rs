//! File names: what a program may say around one, patterns, and their spelling on the host.

use std::fmt::Write;

use crate::formats::Kind;

pub const LONGEST: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    Append,
}

/// The parts of `@0:NAME,S,W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileSpec<'a> {
    pub name: &'a [u8],
    pub kind: Option<Kind>,
    pub mode: Mode,
    pub replace: bool,
    /// For a relative file: the byte after `,L,`.
    pub record_length: Option<u8>,
}

impl<'a> FileSpec<'a> {
    pub fn parse(text: &'a [u8]) -> Self {
        let mut parts = without_drive(text).split(|&byte| byte == b',');
        let name = parts.next().unwrap_or_default();
        let replace = text.starts_with(b"@") && text.contains(&b':');
        let mut spec = Self {
            name: &name[..name.len().min(LONGEST)],
            kind: None,
            mode: Mode::Read,
            replace,
            record_length: None,
        };
        while let Some(part) = parts.next() {
            match part.trim_ascii_start().first() {
                Some(b'P') => spec.kind = Some(Kind::Program),
                Some(b'S') => spec.kind = Some(Kind::Sequential),
                Some(b'U') => spec.kind = Some(Kind::User),
                Some(b'L') => {
                    spec.kind = Some(Kind::Relative);
                    // A length of 44 is itself a comma, and leaves an empty part.
                    spec.record_length =
                        parts.next().map(|length| length.first().copied().unwrap_or(b','));
                    break;
                }
                Some(b'W') => spec.mode = Mode::Write,
                Some(b'A') => spec.mode = Mode::Append,
                _ => {}
            }
        }
        spec
    }
}

/// What follows the first colon, if there is one.
pub fn without_drive(text: &[u8]) -> &[u8] {
    text.iter().position(|&byte| byte == b':').map_or(text, |colon| &text[colon + 1..])
}

pub fn is_pattern(name: &[u8]) -> bool {
    name.contains(&b'*') || name.contains(&b'?')
}

/// `?` stands for a character, and `*` for the rest of the name.
pub fn matches(pattern: &[u8], name: &[u8]) -> bool {
    match (pattern, name) {
        ([b'*', ..], _) | ([], []) => true,
        ([wanted, pattern @ ..], [found, name @ ..]) => {
            (wanted == found || *wanted == b'?') && matches(pattern, name)
        }
        _ => false,
    }
}

/// What the search keys of the host's files begin with, if they match this pattern.
pub fn search_key(pattern: &[u8]) -> String {
    let fixed = pattern.iter().take_while(|byte| !b"*?".contains(byte));
    let kept = fixed.filter(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase());
    kept.map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// A name that is a plain file name on every system: anything doubtful becomes `%` and its code.
pub fn to_host(name: &[u8], kind: Kind) -> String {
    let mut text = String::new();
    for (index, &byte) in name.iter().enumerate() {
        let is_safe_inside = index > 0 && b" .-".contains(&byte);
        if byte.is_ascii_digit()
            || byte.is_ascii_uppercase()
            || b"!#$&'()+@_".contains(&byte)
            || is_safe_inside
        {
            text.push(char::from(byte.to_ascii_lowercase()));
        } else {
            let _ = write!(text, "%{byte:02x}");
        }
    }
    format!("{text}.{}", kind.extension())
}

/// The name that a program knows a host's file by, given that file's stem.
pub fn from_host(stem: &str) -> Vec<u8> {
    let (mut name, mut rest) = (Vec::new(), stem);
    while let Some(character) = rest.chars().next().filter(|_| name.len() < LONGEST) {
        let escaped =
            rest.strip_prefix('%').and_then(|rest| u8::from_str_radix(rest.get(..2)?, 16).ok());
        name.push(escaped.or_else(|| crate::petscii::from_character(character)).unwrap_or(b'-'));
        rest = &rest[if escaped.is_some() { 3 } else { character.len_utf8() }..];
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_can_leave_the_folder_and_each_reads_back() {
        for name in
            [b"../../X".as_slice(), b"/ETC/PASSWD", b".PROFILE", b"A\\B:%41\0\xc1", b"MY GAME 2"]
        {
            let host = to_host(name, Kind::Program);
            assert!(!host.starts_with('.') && !host.contains(['/', '\\', ':', '\0']), "{host}");
            assert_eq!(from_host(host.strip_suffix(".prg").unwrap()), name);
        }
    }

    #[test]
    fn a_file_spec_is_taken_apart() {
        let expected = FileSpec {
            name: b"SCORES",
            kind: Some(Kind::Sequential),
            mode: Mode::Write,
            replace: true,
            record_length: None,
        };
        assert_eq!(FileSpec::parse(b"@0:SCORES,SEQ,WRITE"), expected);
    }
}
