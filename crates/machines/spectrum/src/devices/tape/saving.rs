//! SAVE. Each name has its own `.tap` file, in which a save takes the place of any block of its
//! name and kind. Whether the file may be changed is for the host's store to say.

use typein_core::{Expected, FileError, FileReply, FileRequest};

use super::{Deck, Subject, Transfer, file_stem, overflow_stem, tape_error};
use crate::basic::{self, Interpreter, program_bytes, variable_bytes, variable_records};
use crate::formats;
use crate::formats::{Block, HEADER_FLAG, Header, Kind, NO_LINE, Program, RawHeader};
use crate::report::Report;
use crate::rom::image;
use crate::schedule::{Step, Task};
use crate::sysvar::CH_ADD;

pub const START_TAPE: &[u8] = b"Start tape, then press any key.";
const HEADERLESS: &str = "headerless";
/// A save writes its whole file, so one that has this many blocks is left for another.
const MOST_BLOCKS: usize = 128;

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
    Writing { bytes: Vec<u8>, expects: Expected },
}

impl Save {
    fn new(name: &[u8], blocks: Vec<Block>, stage: Stage) -> Self {
        Self { file: format!("{}.tap", file_stem(name)), blocks, stage }
    }

    pub fn wants_key(&self) -> bool {
        matches!(self.stage, Stage::AwaitingKey)
    }

    fn kind(&self) -> Option<Kind> {
        self.blocks.first().and_then(Block::header).map(|header| header.kind)
    }

    fn task(self) -> Task {
        Transfer::Save(self).task()
    }

    /// The writing of the old file with the new blocks in it.
    fn added_to(&self, old: &[u8]) -> Stage {
        let bytes = formats::with_saved(old, &self.blocks);
        Stage::Writing { bytes, expects: Expected::of(old) }
    }

    fn is_too_much_for(&self, old: &[u8]) -> bool {
        let (tape, _) = formats::read(old);
        let label = self.blocks.first().and_then(Block::label);
        tape.len() >= MOST_BLOCKS && !tape.iter().any(|it| label.is_some() && it.label() == label)
    }
}

impl Deck {
    /// The ROM's routine for one block: its flag is in A, its address in IX and its length in DE.
    pub fn save_bytes(&mut self, basic: &mut Interpreter) -> Step {
        let flag = basic.board.cpu.a();
        let block = Block::new(
            flag,
            image::read_slice(basic.board, basic.board.cpu.ix, basic.board.cpu.de)?,
        );
        basic.board.cpu.iff1 = true;
        if flag == HEADER_FLAG && block.header().is_some() {
            self.pending_header = Some(block);
            return Ok(());
        }
        let header = self.pending_header.take();
        let name = header.as_ref().and_then(Block::header).map(|header| header.name.to_vec());
        let name = name.unwrap_or_else(|| self.headerless_name().into());
        basic.schedule.start(
            Save::new(&name, header.into_iter().chain([block]).collect(), Stage::Reading).task(),
        )
    }

    fn headerless_name(&self) -> String {
        match self.full_tapes {
            0 => HEADERLESS.to_owned(),
            full => format!("{HEADERLESS}-{}", full + 1),
        }
    }

    /// Where a save goes whose file is full. A name always leads to the same one, so that it
    /// replaces its earlier block.
    fn overflow_file(&mut self, save: &Save) -> String {
        let stem = match save.blocks.first().and_then(Block::header) {
            Some(header) => overflow_stem(save.file.trim_end_matches(".tap"), &header.name),
            None => {
                self.full_tapes += 1;
                self.headerless_name()
            }
        };
        format!("{stem}.tap")
    }

    pub(super) fn go_on_saving(&mut self, basic: &mut Interpreter, mut save: Save) -> Step {
        let again = || Transfer::Save(save.clone()).task();
        let image = self.images.iter().position(|it| it.file_name.eq_ignore_ascii_case(&save.file));
        save.stage = match (&save.stage, image) {
            (Stage::AwaitingKey, _) => match basic.console().take_key() {
                None => return basic.schedule.wait(basic.board, save.task()),
                Some(key) if key.is_escape() => return Err(Report::BreakContinueRepeats.into()),
                Some(_) => Stage::Reading,
            },
            (Stage::Reading, Some(image)) => save.added_to(&self.images[image].bytes),
            (Stage::Reading, None) => {
                match basic.schedule.ask(FileRequest::Read { name: save.file.clone() }, again)? {
                    FileReply::Bytes(old) if save.is_too_much_for(&old) => {
                        save.file = self.overflow_file(&save);
                        Stage::Reading
                    }
                    FileReply::Bytes(old) => save.added_to(&old),
                    FileReply::Failed(error) if error != FileError::NotFound => {
                        return fail_to_save(basic, &save, &error);
                    }
                    _ => Stage::Writing {
                        bytes: formats::write_tap(&save.blocks),
                        expects: Expected::Nothing,
                    },
                }
            }
            (Stage::Writing { bytes, expects }, _) => {
                let request = match (image, bytes.clone(), *expects) {
                    (Some(image), bytes, expects) => {
                        let image = self.images[image].path.clone();
                        FileRequest::WriteImage { image, bytes, expects }
                    }
                    (None, bytes, expects) => {
                        FileRequest::Write { name: save.file.clone(), bytes, expects }
                    }
                };
                match basic.schedule.ask(request, again)? {
                    // Another copy of typein has written the file meanwhile.
                    FileReply::Bytes(newer) => save.added_to(&newer),
                    FileReply::Failed(FileError::Changed | FileError::Exists) => Stage::Reading,
                    FileReply::Failed(error) => return fail_to_save(basic, &save, &error),
                    _ => {
                        if let Some(image) = image {
                            let image = &mut self.images[image];
                            (image.bytes, image.is_changed) = (bytes.as_slice().into(), true);
                        }
                        self.insert(formats::read(bytes).0.into());
                        if save.kind() == Some(Kind::Program) {
                            basic.set_unsaved_work(false);
                        }
                        return Ok(());
                    }
                }
            }
        };
        basic.schedule.start(save.task())
    }
}

pub fn begin_saving(basic: &mut Interpreter, name: &[u8], subject: Subject) -> Step {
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
                (program_bytes(basic.board).to_vec(), variable_bytes(basic.board).to_vec());
            Program { lines, variables, first_line: Some(first_line) }.to_tape(name)
        }
        Subject::Array(array) => {
            let address = basic.find(array).ok_or(Report::VariableNotFound)?;
            let record =
                variable_records(basic.board.bytes_from(address)).next().unwrap_or_default();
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
            let start = basic.board.word(CH_ADD);
            let end = basic.skip_statement(start);
            basic.board.set_word(CH_ADD, end);
            let data = image::read_slice(basic.board, address.unwrap_or(0), length.unwrap_or(0))?;
            let blocks = header(data.len(), address.unwrap_or(0)).with_data(data);
            basic.board.set_word(CH_ADD, start);
            blocks
        }
    };
    basic.console().show_message(START_TAPE);
    basic.schedule.start(Save::new(name, blocks.into(), Stage::AwaitingKey).task())
}

/// For machine code that has made a header of its own.
pub fn save_described(
    basic: &mut Interpreter,
    header_bytes: &RawHeader,
    address: u16,
    waits: bool,
) -> Step {
    let header = header_bytes.header().ok_or(Report::InvalidFileName)?;
    let blocks = header.with_data(image::read_slice(basic.board, address, header.length)?);
    if waits {
        basic.console().show_message(START_TAPE);
    }
    let stage = if waits { Stage::AwaitingKey } else { Stage::Reading };
    basic.schedule.start(Save::new(&header.name, blocks.into(), stage).task())
}

fn fail_to_save(basic: &mut Interpreter, save: &Save, error: &FileError) -> Step {
    match error {
        FileError::BadName => Err(Report::InvalidFileName.into()),
        _ => tape_error(basic, &format!("{} could not be saved: {error}", save.file)),
    }
}
