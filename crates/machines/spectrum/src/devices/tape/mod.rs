//! SAVE, LOAD, VERIFY and MERGE: on the tape that is in the deck, and on `.tap` files in a folder.
//!
//! Loading and saving take no machine time.

mod loading;
mod saving;
pub mod signal;

use std::sync::Arc;

use saving::begin_saving;
pub use saving::{START_TAPE, save_described};

use crate::basic::Interpreter;
use crate::basic::decode::{Initial, TapeSubject, TapeVerb};
use crate::formats::{Block, Header, Kind, NAME_LENGTH, NO_LINE};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::place_in_words;

#[derive(Clone, Default, Hash)]
pub struct Deck {
    tape: Arc<[Block]>,
    /// The block that comes next.
    position: u32,
    /// The tape that the machine was started with, which a file from the folder may displace.
    first_tape: Arc<[Block]>,
    /// A header that machine code has saved, until its data follows.
    pending_header: Option<Block>,

    /// How many files of blocks without headers have been found full.
    full_tapes: u32,
    pub images: Vec<Image>,
}

/// A tape file that the user gave. What is saved under its name goes to it, or to a copy.
#[derive(Clone, Hash)]
pub struct Image {
    pub path: String,
    pub file_name: String,
    /// As the host is taken to have it.
    pub bytes: Arc<[u8]>,
    pub is_changed: bool,
}

impl Deck {
    pub fn new(blocks: Vec<Block>, position: usize) -> Self {
        let tape: Arc<[Block]> = blocks.into();
        Self { first_tape: Arc::clone(&tape), tape, position: position as u32, ..Self::default() }
    }

    fn insert(&mut self, tape: Arc<[Block]>) {
        (self.tape, self.position) = (tape, 0);
    }

    fn next_block(&mut self) -> Option<Block> {
        let block = self.tape.get(self.position as usize)?.clone();
        self.position += 1;
        Some(block)
    }
}

/// A statement that is waiting for a key or for a file.
#[derive(Clone, Hash)]
pub enum Transfer {
    Load(loading::Load),
    Save(saving::Save),
}

impl Transfer {
    fn task(self) -> Task {
        Task::Tape(Box::new(self))
    }

    pub fn wants_key(&self) -> bool {
        matches!(self, Self::Save(save) if save.wants_key())
    }
}

/// What a statement names, with its operands.
#[derive(Clone, Copy, Hash)]
enum Subject {
    Program { first_line: u16 },
    Array(Initial),
    Code { address: Option<u16>, length: Option<u16> },
}

impl Subject {
    fn kind(self) -> Kind {
        match self {
            Self::Program { .. } => Kind::Program,
            Self::Array(name) if name.is_string() => Kind::Characters,
            Self::Array(_) => Kind::Numbers,
            Self::Code { .. } => Kind::Code,
        }
    }
}

/// The stem of the file for a name on tape. It cannot lead out of the folder.
fn file_stem(name: &[u8]) -> String {
    let plain = |&code: &u8| match code {
        b'-' | b' ' => char::from(code),
        _ if code.is_ascii_alphanumeric() => char::from(code),
        _ => '_',
    };
    let stem: String = name.trim_ascii().iter().map(plain).collect();
    if stem.is_empty() { "_".to_owned() } else { stem }
}

impl Deck {
    pub fn begin_transfer(
        &mut self,
        basic: &mut Interpreter,
        verb: TapeVerb,
        subject: TapeSubject,
    ) -> Step {
        basic.board.cpu.iff1 = true;
        let subject = match subject {
            TapeSubject::Program => Subject::Program { first_line: NO_LINE },
            TapeSubject::ProgramFrom => Subject::Program { first_line: basic.pop_word()? },
            TapeSubject::Array(name) => Subject::Array(name),
            TapeSubject::Screen => {
                let screen = Header::of_screen(&[]);
                Subject::Code { address: Some(screen.first), length: Some(screen.length) }
            }
            TapeSubject::Code(operands) => {
                let length = (operands > 1).then(|| basic.pop_word()).transpose()?;
                Subject::Code {
                    address: (operands > 0).then(|| basic.pop_word()).transpose()?,
                    length,
                }
            }
        };
        let name = basic.pop_bytes();
        match verb {
            TapeVerb::Save if name.is_empty() || name.len() > NAME_LENGTH => {
                Err(Report::InvalidFileName.into())
            }
            TapeVerb::Save => begin_saving(basic, &name, subject),
            _ => self.begin_loading(basic, verb, name, subject),
        }
    }

    pub fn transfer(&mut self, basic: &mut Interpreter, transfer: Transfer) -> Step {
        match transfer {
            Transfer::Load(load) => self.go_on_loading(basic, load),
            Transfer::Save(save) => self.go_on_saving(basic, save),
        }
    }
}

/// Report R, with a notice that says more than the machine can.
fn tape_error<T>(basic: &mut Interpreter, explanation: &str) -> Step<T> {
    basic.schedule.notice(explanation, || format!(" ({})", place_in_words(basic.board)));
    Err(Report::TapeLoadingError.into())
}

/// Many names can have one stem. This tells them apart.
fn overflow_stem(stem: &str, name: &[u8]) -> String {
    format!("{stem}-{:016x}", typein_core::fingerprint(&Header::pad(name)))
}
