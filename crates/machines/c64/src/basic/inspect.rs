//! What a debugger sees: the place in the program, and the variables.

use typein_core::{Position, Variable};

use super::op::Type;
use super::program::{self, HEADER, Line};
use super::{Basic, Cursor, Interpreter, Text, at, token, variables};
use crate::board::Ram;
use crate::control::Activity;
use crate::{Clock, Float, listing};

const MOST_ELEMENTS_SHOWN: usize = 20;
/// As far as the machine's own tools go.
const LONGEST_LINE: usize = 256;

impl Basic<'_> {
    /// Whether stepping has yet to stop at the statement that follows `start`.
    pub(super) fn should_pause_before(&mut self, start: u16) -> bool {
        let ram = &self.board.ram;
        let is_statement = match ram[start] {
            b':' => !self.is_direct(),
            0 => Line::at(ram, start.wrapping_add(1)).is_some(),
            _ => false,
        };
        self.state.stepper.stops(is_statement)
    }
}

impl Interpreter {
    pub fn set_stepping(&mut self, on: bool) {
        self.stepper.switch(on);
    }

    /// Whether stepping has stopped before a statement.
    pub fn is_paused(&self) -> bool {
        self.stepper.has_stopped()
    }

    pub fn has_unsaved_lines(&self, ram: &Ram) -> bool {
        self.is_edited && program::lines(ram).next().is_some()
    }

    /// Goes by the first variable of the INPUT.
    pub fn inputs_number(&self, ram: &Ram) -> bool {
        let mut text = Cursor::new(ram.all(), self.statement.into());
        text.position += if text.peek() == 0 { usize::from(HEADER) + 1 } else { 1 };
        let mut is_quoted = false;
        let mut is_code = |byte| {
            is_quoted ^= byte == b'"';
            !is_quoted && byte != b'"'
        };
        text.position = text.find(|byte| is_code(byte) && byte == token::INPUT).0;
        let (name_end, _) = text.find(|byte| is_code(byte) && b"$(,:".contains(&byte));
        text.peek() == token::INPUT && text.at(name_end) != b'$'
    }

    pub fn position(&self, ram: &Ram, activity: &Activity) -> Option<Position> {
        let is_between = self.is_paused() && matches!(activity, Activity::Statements);
        let start = if is_between { ram.word(at::TEXT) } else { self.statement };
        let line = line_around(ram, start.saturating_add(1))?;
        let mut text = Cursor::new(ram.all(), usize::from(line.address) + usize::from(HEADER));
        let mut statement = 1;
        while text.position <= start.into() && text.look() != token::REM {
            text.skip_statement();
            if text.peek() == 0 {
                break;
            }
            (text.position, statement) = (text.position + 1, statement + 1);
        }
        Some(Position { program: None, line: line.number.into(), statement })
    }
}

/// The last line that starts at or before an address.
fn line_around(ram: &Ram, address: u16) -> Option<Line> {
    // A trace asks before every statement, so first look back for a link to the end of this text.
    let program = ram.word(at::PROGRAM)..ram.word(at::VARIABLES);
    let is_start = |&start: &u16| {
        let end = |line: Line| usize::from(start) + usize::from(HEADER) + line.text(ram).len() + 1;
        let link = ram.word(start);
        ram[start.wrapping_sub(1)] == 0
            && link > address
            && Line::at(ram, start).map(end) == Some(link.into())
    };
    let near = (program.start..=address).rev().take(LONGEST_LINE).find(is_start);
    match near.filter(|_| program.contains(&address)) {
        Some(start) => Line::at(ram, start),
        None => program::lines(ram).take_while(|line| line.address <= address).last(),
    }
}

pub fn lines(ram: &Ram) -> Vec<(Position, String)> {
    let lines: Vec<_> = program::lines(ram).map(|line| (line.number, line.text(ram))).collect();
    let positions =
        lines.iter().map(|&(line, _)| Position { program: None, line: line.into(), statement: 1 });
    positions.zip(listing::spell_lines(&lines)).collect()
}

pub fn variables(ram: &Ram) -> Vec<Variable> {
    let is_function = |name: [u8; 2]| name[0] >= 0x80 && name[1] < 0x80;
    let simple = variables::variables(ram).filter(|&at| !is_function(ram.bytes(at))).map(|at| {
        let name = ram.bytes(at);
        Variable {
            name: spell_name(name),
            value: spell_value(ram, Type::of(name), at.wrapping_add(2)),
        }
    });
    let arrays = variables::arrays(ram).map(|array| {
        let shown = array
            .elements()
            .take(MOST_ELEMENTS_SHOWN)
            .map(|at| spell_value(ram, Type::of(array.name), at));
        let more = array.elements().nth(MOST_ELEMENTS_SHOWN).map(|_| "…".to_owned());
        Variable {
            name: spell_name(array.name) + "()",
            value: shown.chain(more).collect::<Vec<_>>().join(", "),
        }
    });
    simple.chain(arrays).collect()
}

fn spell_name(name: [u8; 2]) -> String {
    let letters =
        name.into_iter().map(|byte| char::from(byte & 0x7f)).filter(char::is_ascii_alphanumeric);
    let mark = match Type::of(name) {
        Type::Float => None,
        Type::Integer => Some('%'),
        Type::String => Some('$'),
    };
    letters.chain(mark).collect()
}

fn spell_value(ram: &Ram, kind: Type, address: u16) -> String {
    match kind {
        Type::Float => {
            let digits = Float::from_bytes(ram.bytes(address))
                .to_digits(&mut Clock::default())
                .unwrap_or_default();
            String::from_utf8_lossy(digits.bytes().trim_ascii_start()).into_owned()
        }
        Type::Integer => i16::from_be_bytes(ram.bytes(address)).to_string(),
        Type::String => format!("\"{}\"", listing::spell_text(Text::at(ram, address).bytes(ram))),
    }
}
