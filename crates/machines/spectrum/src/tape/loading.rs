//! LOAD, VERIFY and MERGE. A name is sought on the tape in the deck, and then in the folder.

use std::sync::Arc;

use typein_core::{FileReply, FileRequest};

use super::{
    Block, DATA_FLAG, Description, Header, Kind, Program, Subject, Transfer, file_stem, formats,
};
use crate::basic::{DIRECT_COMMAND, stored_lines, variable_records};
use crate::code::{Initial, TapeVerb};
use crate::computer::Computer;
use crate::display::{SCREEN_BYTES, SYSTEM_SCREEN_STREAM};
use crate::report::Report;
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::{CH_ADD, CURCHL, DATADD, E_LINE, PPC, PROG, SCR_CT, VARS};
use crate::token::ENTER;
use crate::z80::address::{PRINT_OUT, STATEMENT_RETURN};

/// As the first byte of the name that is sought.
const ANY_NAME: u8 = 0xff;
const MOST_FILES_SEARCHED: usize = 200;
/// Lines that the announcement of a block may scroll by without a question.
const FREE_SCROLLS: u8 = 3;

#[derive(Clone, Hash)]
pub struct Load {
    verb: TapeVerb,
    /// Empty for whatever comes next.
    name: Vec<u8>,
    subject: Subject,
    /// The files yet to be searched, the likeliest last; `None` until the folder has been listed.
    files: Option<Vec<String>>,
}

impl Load {
    fn matches(&self, header: Header, any_name: bool) -> bool {
        let is_named = any_name || self.name.is_empty() || header.name == Header::pad(&self.name);
        header.kind == self.subject.kind() && is_named
    }

    fn position_on(&self, tape: &[Block], from: usize, any_name: bool) -> Option<usize> {
        let is_wanted =
            |at: &usize| tape[*at].header().is_some_and(|it| self.matches(it, any_name));
        (from..tape.len()).find(is_wanted)
    }

    /// Whether the file itself is what the statement names, whatever the names within it.
    fn names_file(&self, file: &str) -> bool {
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        stem.eq_ignore_ascii_case(&file_stem(&self.name))
            || file.as_bytes().eq_ignore_ascii_case(&self.name)
    }

    fn files_to_search(&self, mut files: Vec<String>) -> Vec<String> {
        let has_extension = |file: &str, extension| file.to_ascii_lowercase().ends_with(extension);
        files.retain(|file| {
            has_extension(file, ".tap")
                || has_extension(file, ".tzx")
                || has_extension(file, ".scr") && self.names_file(file)
        });
        if self.name.is_empty() && files.len() > 1 {
            return Vec::new();
        }
        files.sort_by_key(|file| !self.names_file(file));
        files.truncate(MOST_FILES_SEARCHED);
        files.reverse();
        files
    }
}

impl Computer {
    pub(super) fn begin_loading(
        &mut self,
        verb: TapeVerb,
        name: Vec<u8>,
        subject: Subject,
    ) -> Step {
        // A person would rewind, or find another tape. A program that loads whatever comes next
        // must not get itself again, or a stranger.
        let may_rewind = !name.is_empty() || self.memory.word(PPC) == DIRECT_COMMAND;
        let load = Load { verb, name, subject, files: (!may_rewind).then(Vec::new) };
        let tape = &self.deck.tape;
        let ahead = load.position_on(tape, self.deck.position as usize, false);
        if let Some(position) =
            ahead.or_else(|| load.position_on(tape, 0, false).filter(|_| may_rewind))
        {
            return self.load_from(position, &load);
        }
        // The folder has these tapes only as they were.
        let mut changed = self.deck.images.iter().filter(|image| image.is_changed && may_rewind);
        let found = changed.find_map(|image| {
            let (blocks, _) = formats::read(&image.bytes);
            Some((load.position_on(&blocks, 0, false)?, blocks.into()))
        });
        let Some((position, tape)) = found else { return self.go_on_loading(load) };
        self.deck.insert(tape);
        self.load_from(position, &load)
    }

    /// For machine code that describes what it wants with a header.
    pub fn load_described(&mut self, verb: TapeVerb, wanted: &Description, address: u16) -> Step {
        let header = wanted.header().ok_or(Report::TapeLoadingError)?;
        let name = if header.name[0] == ANY_NAME { Vec::new() } else { header.name.to_vec() };
        let subject = match header.kind {
            Kind::Program => Subject::Program { first_line: header.first },
            Kind::Code => Subject::Code { address: Some(address), length: Some(header.length) },
            _ => Subject::Array(Initial(header.first.to_be_bytes()[0] & 0x7f)),
        };
        self.begin_loading(verb, name, subject)
    }

    pub(super) fn go_on_loading(&mut self, mut load: Load) -> Step {
        let again = || Transfer::Load(load.clone());
        let Some(files) = &load.files else {
            let names = match self.answer(FileRequest::List, again)? {
                FileReply::Names(names) => names.into_iter().map(|(name, _)| name).collect(),
                _ => Vec::new(),
            };
            load.files = Some(load.files_to_search(names));
            return self.start(Task::Tape(Box::new(Transfer::Load(load))));
        };
        let Some(file) = files.last() else { return self.load_from_first_tape(&load) };
        let tape: Arc<[Block]> =
            match self.answer(FileRequest::Read { name: file.clone() }, again)? {
                FileReply::Bytes(bytes) if is_screen(file, &bytes) => {
                    Header::of_screen(&load.name).with_data(&bytes).into()
                }
                FileReply::Bytes(bytes) => formats::read(&bytes).0.into(),
                _ => Arc::default(),
            };
        let named = load.position_on(&tape, 0, false);
        if let Some(position) = named.or_else(|| load.position_on(&tape, 0, load.names_file(file)))
        {
            self.deck.insert(tape);
            return self.load_from(position, &load);
        }
        load.files.as_mut().and_then(Vec::pop);
        self.start(Task::Tape(Box::new(Transfer::Load(load))))
    }

    fn load_from_first_tape(&mut self, load: &Load) -> Step {
        let kind = load.subject.kind().title().to_lowercase();
        if load.name.is_empty() {
            return self.tape_error(&format!(
                "no {kind} block is next on a tape; give its file or its name"
            ));
        }
        let tape = Arc::clone(&self.deck.first_tape);
        let Some(position) = load.position_on(&tape, 0, false) else {
            let name = file_stem(&load.name);
            return self.tape_error(&format!(
                "no {kind} block called \"{name}\" is on any tape in the folder"
            ));
        };
        self.deck.insert(tape);
        self.load_from(position, load)
    }

    /// `position` is that of a header in the deck.
    fn load_from(&mut self, position: usize, load: &Load) -> Step {
        self.deck.position = position as u32;
        let header = self.deck.next_block().and_then(|block| block.header());
        let (Some(header), Some(block)) = (header, self.deck.next_block()) else {
            return self.tape_error("the tape ends after a header");
        };
        self.open_stream(SYSTEM_SCREEN_STREAM)?;
        self.memory.set(SCR_CT, FREE_SCROLLS);
        let title = header.kind.title().as_bytes();
        // A loader may have silenced the channel, to keep its picture whole.
        if self.memory.word(self.memory.word(CURCHL)) == PRINT_OUT {
            self.print_at_once(&[&[ENTER], title, b": ", &header.name, &[ENTER]].concat())?;
        }
        let Some(data) = block.data(DATA_FLAG, header.length) else {
            return self.tape_error(&format!("the block \"{}\" is damaged", header.plain_name()));
        };
        match (load.verb, load.subject) {
            (_, Subject::Code { length: Some(most @ 1..), .. }) if most < header.length => {
                Err(Report::TapeLoadingError.into())
            }
            (TapeVerb::Verify, subject) => Ok(self.verify(subject, header, data)?),
            (TapeVerb::Merge, _) => Ok(self.merge(&Program::from_tape(header, data))?),
            (_, Subject::Program { .. }) => self.load_program(&Program::from_tape(header, data)),
            (_, Subject::Array(name)) => {
                let record = [&[0x80 | name.0], &header.length.to_le_bytes()[..], data].concat();
                Ok(self.merge_variable(&record)?)
            }
            (_, Subject::Code { address, .. }) => {
                self.load_code(code_address(address, header), data)
            }
        }
    }

    fn verify(&mut self, subject: Subject, header: Header, data: &[u8]) -> Result<(), Report> {
        let address = match subject {
            Subject::Program { .. } => self.memory.word(PROG),
            Subject::Array(name) => {
                self.find(name).ok_or(Report::VariableNotFound)?.wrapping_add(3)
            }
            Subject::Code { address, .. } => code_address(address, header),
        };
        if self.memory.from(address).starts_with(data) {
            Ok(())
        } else {
            Err(Report::TapeLoadingError)
        }
    }

    fn merge(&mut self, program: &Program) -> Result<(), Report> {
        stored_lines(&program.lines)
            .try_for_each(|line| self.store_line(line.number, line.body))?;
        variable_records(&program.variables).try_for_each(|record| self.merge_variable(record))
    }

    fn load_program(&mut self, program: &Program) -> Step {
        self.replace_program(program)?;
        match program.first_line {
            Some(line) => self.jump_to(line, 0),
            None if self.memory.word(PPC) != DIRECT_COMMAND => return Err(Report::Ok.into()),
            None => {}
        }
        Ok(())
    }

    pub fn replace_program(&mut self, program: &Program) -> Result<(), Report> {
        let start = self.memory.word(PROG);
        let old_length = self.memory.word(E_LINE).wrapping_sub(1).saturating_sub(start);
        let bytes = [&program.lines[..], &program.variables].concat();
        self.test_room(bytes.len().saturating_sub(old_length.into()))?;
        self.reclaim(start, old_length);
        self.make_room(start, bytes.len())?;
        self.memory.write(start, &bytes);
        self.memory.set_word(PROG, start);
        self.memory.set_word(VARS, start.wrapping_add(program.lines.len() as u16));
        self.memory.set_word(DATADD, start.wrapping_sub(1));
        self.memory.forget_program();
        self.has_unsaved_work = false;
        Ok(())
    }

    fn load_code(&mut self, address: u16, data: &[u8]) -> Step {
        self.poke_all(address, data);
        // Some loaders start their code by loading its address over the ROM's return address.
        let stack = self.stack_base.wrapping_sub(2);
        if self.memory.word(stack) != STATEMENT_RETURN {
            self.return_through(stack);
            return Err(Halt::Abandon);
        }
        // A program that saved itself as code, system variables and all, goes on from its SAVE.
        if usize::from(CH_ADD.wrapping_sub(address)) < data.len() {
            self.abandon_tasks();
            self.tasks.push(Task::AfterStatement);
            return Err(Halt::Abandon);
        }
        Ok(())
    }

    fn poke_all(&mut self, address: u16, data: &[u8]) {
        for (offset, &byte) in data.iter().enumerate() {
            self.memory.poke(address.wrapping_add(offset as u16), byte);
        }
    }

    /// The ROM's routine for one block: the flag is in A, the address in IX and the length in DE,
    /// and without carry it verifies. Returns whether it succeeded, as the carry does too.
    pub fn load_bytes(&mut self) -> Step<bool> {
        let Some(block) = self.deck.next_block() else {
            return self.tape_error("machine code wants another block, and the tape has ended");
        };
        let (flag, address, length) = (self.registers.a(), self.registers.ix, self.registers.de);
        let mut is_good = block.data(flag, length).is_some();
        if let Some(rest) = block.0.strip_prefix(&[flag]) {
            let data = &rest[..rest.len().min(length.into())];
            if self.registers.carry() {
                self.poke_all(address, data);
            } else {
                is_good &= self.memory.from(address).starts_with(data);
            }
            self.registers.ix = address.wrapping_add(data.len() as u16);
            self.registers.de = length - data.len() as u16;
        }
        self.registers.set_flags(is_good, false);
        self.registers.iff1 = true;
        Ok(is_good)
    }
}

fn is_screen(file: &str, bytes: &[u8]) -> bool {
    file.to_ascii_lowercase().ends_with(".scr") && bytes.len() == usize::from(SCREEN_BYTES)
}

/// An address of 0 means the one that the code was saved from.
fn code_address(given: Option<u16>, header: Header) -> u16 {
    given.filter(|&address| address != 0).unwrap_or(header.first)
}
