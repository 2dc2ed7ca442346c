//! SAVE. Each name has its own `.tap` file, and nothing in one is replaced without a question,
//! except by the program that has just saved it.

use typein_core::{FileError, FileReply, FileRequest};

use super::block::{HEADER_FLAG, NO_LINE};
use super::{Block, Description, Header, Kind, Program, Subject, Transfer, file_stem, formats};
use crate::basic::{self, DIRECT_COMMAND, variable_records};
use crate::computer::Computer;
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::{CH_ADD, PPC};

pub const START_TAPE: &[u8] = b"Start tape, then press any key.";
const HEADERLESS: &[u8] = b"headerless";

#[derive(Clone, Hash)]
pub struct Save {
    file: String,
    blocks: Vec<Block>,
    stage: Stage,
}

#[derive(Clone, Hash)]
enum Stage {
    AwaitingKey,
    Reading,
    /// Whether the file may be given these blocks in place of its own.
    Asking(Vec<Block>),
    Writing {
        tape: Vec<Block>,
        replace: bool,
    },
}

impl Save {
    fn new(name: &[u8], blocks: Vec<Block>, stage: Stage) -> Self {
        Self { file: format!("{}.tap", file_stem(name)), blocks, stage }
    }

    pub fn wants_key(&self) -> bool {
        matches!(self.stage, Stage::AwaitingKey | Stage::Asking(_))
    }

    fn kind(&self) -> Option<Kind> {
        self.blocks.first().and_then(Block::header).map(|header| header.kind)
    }

    fn task(self) -> Task {
        Task::Tape(Box::new(Transfer::Save(self)))
    }

    /// The old tape with the new blocks in place of any of their name and kind, or else after the
    /// rest; and whether nothing is lost by that.
    fn added_to(&self, mut tape: Vec<Block>) -> (Vec<Block>, bool) {
        let label = |block: &Block| block.header().map(|header| (header.kind, header.name));
        let wanted = self.blocks.first().and_then(label);
        let same = tape.iter().position(|block| wanted.is_some() && label(block) == wanted);
        let replaced = same.map_or(tape.len()..tape.len(), |at| at..tape.len().min(at + 2));
        tape.splice(replaced, self.blocks.iter().cloned());
        (tape, same.is_none())
    }
}

impl Computer {
    pub(super) fn begin_saving(&mut self, name: &[u8], subject: Subject) -> Step {
        let header = |length: usize, first| Header {
            kind: subject.kind(),
            name: Header::pad(name),
            length: length as u16,
            first,
            second: NO_LINE,
        };
        let blocks = match subject {
            Subject::Program { first_line } => {
                let (lines, variables) =
                    (self.program_bytes().to_vec(), self.variable_bytes().to_vec());
                Program { lines, variables, first_line: Some(first_line) }.to_tape(name)
            }
            Subject::Array(array) => {
                let address = self.find(array).ok_or(Report::VariableNotFound)?;
                let record = variable_records(self.memory.from(address)).next().unwrap_or_default();
                let [first, _, _, data @ ..] = record else { return Err(Report::Nonsense.into()) };
                if basic::Kind::of(*first) == basic::Kind::String {
                    // The original saves it, and then cannot load it properly.
                    let as_array = [&[1], &record[1..]].concat();
                    header(as_array.len(), u16::from(first | 0x80) << 8).with_data(&as_array)
                } else {
                    header(data.len(), u16::from(*first) << 8).with_data(data)
                }
            }
            Subject::Code { address, length } => {
                // Saved system variables must say that this statement is done, as the original's do.
                let start = self.memory.word(CH_ADD);
                let end = self.skip_statement(start);
                self.memory.set_word(CH_ADD, end);
                let data = self.memory.slice(address.unwrap_or(0), length.unwrap_or(0));
                let blocks = header(data.len(), address.unwrap_or(0)).with_data(data);
                self.memory.set_word(CH_ADD, start);
                blocks
            }
        };
        self.show_message(START_TAPE);
        self.start(Save::new(name, blocks.into(), Stage::AwaitingKey).task())
    }

    /// For machine code that has made a header of its own.
    pub fn save_described(&mut self, description: &Description, address: u16, waits: bool) -> Step {
        let header = description.header().ok_or(Report::InvalidFileName)?;
        let blocks = header.with_data(self.memory.slice(address, header.length));
        if waits {
            self.show_message(START_TAPE);
        }
        let stage = if waits { Stage::AwaitingKey } else { Stage::Reading };
        self.start(Save::new(&header.name, blocks.into(), stage).task())
    }

    /// The ROM's routine for one block: its flag is in A, its address in IX and its length in DE.
    pub fn save_bytes(&mut self) -> Step {
        let flag = self.registers.a();
        let block = Block::new(flag, self.memory.slice(self.registers.ix, self.registers.de));
        self.registers.iff1 = true;
        if flag == HEADER_FLAG && block.header().is_some() {
            self.deck.pending_header = Some(block);
            return Ok(());
        }
        let header = self.deck.pending_header.take();
        let name = header.as_ref().and_then(Block::header).map(|header| header.name);
        let name = name.as_ref().map_or(HEADERLESS, |name| name);
        self.start(
            Save::new(name, header.into_iter().chain([block]).collect(), Stage::Reading).task(),
        )
    }

    pub(super) fn go_on_saving(&mut self, mut save: Save) -> Step {
        let again = || Transfer::Save(save.clone());
        save.stage = match &save.stage {
            Stage::AwaitingKey | Stage::Asking(_) => match (self.take_key(), &save.stage) {
                (None, _) => return self.wait(save.task()),
                (Some(key), Stage::AwaitingKey) if !key.is_escape() => Stage::Reading,
                (Some(key), Stage::Asking(tape)) if key.code.eq_ignore_ascii_case(&b'y') => {
                    Stage::Writing { tape: tape.clone(), replace: true }
                }
                _ => return Err(Report::BreakContinueRepeats.into()),
            },
            Stage::Reading => {
                let mut images = self.deck.images.iter_mut();
                if let Some(image) = images.find(|it| it.file_name.eq_ignore_ascii_case(&save.file))
                {
                    let (tape, _) = save.added_to(image.blocks.to_vec());
                    (image.blocks, image.is_changed) = (tape.as_slice().into(), true);
                    return self.finish_saving(&save, &tape, FileReply::Done);
                }
                match self.answer(FileRequest::Read { name: save.file.clone() }, again)? {
                    FileReply::Bytes(old) => self.stage_for_old_file(&save, &old),
                    _ => Stage::Writing { tape: save.blocks.clone(), replace: false },
                }
            }
            Stage::Writing { tape, replace } => {
                let (name, bytes) = (save.file.clone(), formats::write_tap(tape));
                let reply =
                    self.answer(FileRequest::Write { name, bytes, replace: *replace }, again)?;
                return self.finish_saving(&save, tape, reply);
            }
        };
        self.start(save.task())
    }

    fn stage_for_old_file(&mut self, save: &Save, old: &[u8]) -> Stage {
        let (tape, loses_nothing) = match formats::read(old) {
            (tape, None) => save.added_to(tape),
            _ => (save.blocks.clone(), false),
        };
        let mut own = self.deck.written.iter().filter(|(file, _)| *file == save.file);
        // A program that saves its scores again and again was not written to expect a question.
        let is_running = self.memory.word(PPC) != DIRECT_COMMAND;
        if own.any(|(_, kind)| loses_nothing || is_running && *kind == save.kind()) {
            return Stage::Writing { tape, replace: true };
        }
        let verb = if loses_nothing { "Add to" } else { "Replace" };
        self.show_message(format!("{verb} {}? (y/n)", save.file).as_bytes());
        Stage::Asking(tape)
    }

    fn finish_saving(&mut self, save: &Save, tape: &[Block], reply: FileReply) -> Step {
        match reply {
            FileReply::Failed(FileError::BadName) => return Err(Report::InvalidFileName.into()),
            FileReply::Failed(error) => {
                return self.tape_error(&format!("{} could not be saved: {error}", save.file));
            }
            _ => {}
        }
        let record = (save.file.clone(), save.kind());
        if !self.deck.written.contains(&record) {
            self.deck.written.push(record);
        }
        self.deck.insert(tape.into());
        self.has_unsaved_work &= save.kind() != Some(Kind::Program);
        Ok(())
    }
}
