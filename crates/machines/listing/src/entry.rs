//! The directory of a tape, a disk or a group.

use std::collections::HashMap;
use std::fmt;

use crate::{Diagnostic, SourceFile, closest, code};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// No other in its file has it, in any case of letters. It is what `--program` takes.
    pub name: String,
    pub kind: EntryKind,
    pub bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// In BASIC, and so the only kind that has a text.
    Program,
    Code,
    Screen,
    Data,
    /// Only a copy of the whole file keeps it.
    Damaged,
}

impl Entry {
    /// From names as the machine shows them. The second `GAME` becomes `GAME#2`.
    pub fn directory(items: impl IntoIterator<Item = (String, EntryKind, usize)>) -> Vec<Self> {
        let mut uses = HashMap::new();
        let entry = |(shown, kind, bytes): (String, _, _)| {
            let stem = Some(shown.trim()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
            let mut name = stem.to_owned();
            while let Some(count) = uses.get_mut(&name.to_ascii_lowercase()) {
                *count += 1;
                name = format!("{name}#{count}");
            }
            uses.insert(name.to_ascii_lowercase(), 1_usize);
            Self { name, kind, bytes }
        };
        items.into_iter().map(entry).collect()
    }

    /// Its place in the directory.
    pub fn find(entries: &[Self], name: &str, file: &SourceFile) -> Result<usize, Diagnostic> {
        let found = entries.iter().position(|entry| entry.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            let programs = entries.iter().filter(|entry| entry.kind == EntryKind::Program);
            let names: Vec<_> = programs.map(|entry| entry.name.as_str()).collect();
            let help = match closest(name, names.iter().copied()) {
                Some(near) => format!("did you mean {near}?"),
                None if names.is_empty() => "it has none".to_owned(),
                None => format!("it has {}", names.join(", ")),
            };
            let message = format!("there is no program called {name}");
            Diagnostic::error(code::WHICH_PROGRAM, message).help(help).in_file(file)
        })
    }

    /// All but one, in words.
    pub fn all_but(entries: &[Self], kept: Option<usize>) -> Vec<String> {
        let others = entries.iter().enumerate().filter(|(index, _)| Some(*index) != kept);
        others.map(|(_, entry)| entry.to_string()).collect()
    }
}

/// `name`, or if that is taken the nearest that is not, with a number in its last places.
pub fn free_name(name: &[u8], longest: usize, is_taken: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let endings = std::iter::once(String::new()).chain((2..).map(|number: u32| number.to_string()));
    let with =
        |end: String| [&name[..name.len().min(longest - end.len())], end.as_bytes()].concat();
    endings.map(with).find(|name| !is_taken(name)).unwrap_or_default()
}

/// That [`free_name`] had to change a name.
pub fn renamed(file: &SourceFile, old: &str, new: &str) -> Diagnostic {
    let message = format!("the name {old} is taken, so this is stored as {new}");
    Diagnostic::warning(code::FORMAT, message).in_file(file)
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({})", self.name, self.kind)
    }
}

impl fmt::Display for EntryKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Program => "program",
            Self::Code => "code",
            Self::Screen => "screen",
            Self::Data => "data",
            Self::Damaged => "damaged",
        })
    }
}
