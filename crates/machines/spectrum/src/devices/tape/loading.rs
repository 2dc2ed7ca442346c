//! LOAD, VERIFY and MERGE. A name is sought on the tape in the deck, and then in the folder.

use std::sync::Arc;

use typein_core::{FileReply, FileRequest, search_key};

use super::{Deck, Subject, Transfer, file_stem, overflow_stem, tape_error};
use crate::basic::decode::{Initial, TapeVerb};
use crate::basic::{Interpreter, stored_lines, variable_records};
use crate::board::video::SCREEN_BYTES;
use crate::devices::console::SYSTEM_SCREEN_STREAM;
use crate::formats;
use crate::formats::{Block, DATA_FLAG, Header, Kind, Program, RawHeader};
use crate::report::Report;
use crate::rom::address::PRINT_OUT;
use crate::schedule::Step;
use crate::sysvar::{CURCHL, DIRECT_COMMAND, PPC, PROG, SCR_CT};
use crate::token::ENTER;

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
    /// The files that are named for it come first, so that a large folder need not be listed.
    is_listing_all: bool,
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
            || stem == overflow_stem(&file_stem(&self.name), &self.name)
            || file.as_bytes().eq_ignore_ascii_case(&self.name)
    }

    fn files_to_search(&self, mut files: Vec<String>) -> Vec<String> {
        let has_extension = |file: &str, extension| file.to_ascii_lowercase().ends_with(extension);
        files.retain(|file| {
            has_extension(file, ".tap")
                || has_extension(file, ".tzx")
                || has_extension(file, ".scr") && self.names_file(file)
        });
        files.retain(|file| self.is_listing_all || self.names_file(file));
        if self.name.is_empty() && files.len() > 1 {
            return Vec::new();
        }
        // What SAVE wrote comes before an older file whose name differs in case or extension.
        let stem = file_stem(&self.name);
        let [overflow, saved] = [overflow_stem(&stem, &self.name), stem].map(|it| it + ".tap");
        files.sort_by_key(|file| (!self.names_file(file), *file != overflow, *file != saved));
        files.truncate(MOST_FILES_SEARCHED);
        files.reverse();
        files
    }
}

impl Deck {
    pub(super) fn begin_loading(
        &mut self,
        basic: &mut Interpreter,
        verb: TapeVerb,
        name: Vec<u8>,
        subject: Subject,
    ) -> Step {
        // A person would rewind, or find another tape. A program that loads whatever comes next
        // must not get itself again, or a stranger.
        let may_rewind = !name.is_empty() || basic.board.word(PPC) == DIRECT_COMMAND;
        let (files, is_listing_all) = ((!may_rewind).then(Vec::new), name.is_empty());
        let load = Load { verb, name, subject, files, is_listing_all };
        let tape = &self.tape;
        let ahead = load.position_on(tape, self.position as usize, false);
        if let Some(position) =
            ahead.or_else(|| load.position_on(tape, 0, false).filter(|_| may_rewind))
        {
            return self.load_from(basic, position, &load);
        }
        // The folder has these tapes only as they were.
        let mut changed = self.images.iter().filter(|image| image.is_changed && may_rewind);
        let found = changed.find_map(|image| {
            let (blocks, _) = formats::read(&image.bytes);
            Some((load.position_on(&blocks, 0, false)?, blocks.into()))
        });
        let Some((position, tape)) = found else { return self.go_on_loading(basic, load) };
        self.insert(tape);
        self.load_from(basic, position, &load)
    }

    /// For machine code that describes what it wants with a header.
    pub fn load_described(
        &mut self,
        basic: &mut Interpreter,
        verb: TapeVerb,
        wanted: &RawHeader,
        address: u16,
    ) -> Step {
        let header = wanted.header().ok_or(Report::TapeLoadingError)?;
        let name = if header.name[0] == ANY_NAME { Vec::new() } else { header.name.to_vec() };
        let subject = match header.kind {
            Kind::Program => Subject::Program { first_line: header.first },
            Kind::Code => Subject::Code { address: Some(address), length: Some(header.length) },
            _ => Subject::Array(Initial(header.first.to_be_bytes()[0] & 0x7f)),
        };
        self.begin_loading(basic, verb, name, subject)
    }

    pub(super) fn go_on_loading(&mut self, basic: &mut Interpreter, mut load: Load) -> Step {
        let again = || Transfer::Load(load.clone()).task();
        let Some(files) = &load.files else {
            let request = match load.is_listing_all {
                true => FileRequest::List,
                false => FileRequest::Find { key: search_key(&file_stem(&load.name)) },
            };
            let names = match basic.schedule.ask(request, again)? {
                FileReply::Names(names) => names.into_iter().map(|(name, _)| name).collect(),
                _ => Vec::new(),
            };
            load.files = Some(load.files_to_search(names));
            return basic.schedule.start(Transfer::Load(load).task());
        };
        let Some(file) = files.last() else {
            if load.is_listing_all {
                return self.load_from_first_tape(basic, &load);
            }
            return basic
                .schedule
                .start(Transfer::Load(Load { files: None, is_listing_all: true, ..load }).task());
        };
        let tape: Arc<[Block]> =
            match basic.schedule.ask(FileRequest::Read { name: file.clone() }, again)? {
                FileReply::Bytes(bytes) if is_screen(file, &bytes) => {
                    Header::of_screen(&load.name).with_data(&bytes).into()
                }
                FileReply::Bytes(bytes) => formats::read(&bytes).0.into(),
                _ => Arc::default(),
            };
        let named = load.position_on(&tape, 0, false);
        if let Some(position) = named.or_else(|| load.position_on(&tape, 0, load.names_file(file)))
        {
            self.insert(tape);
            return self.load_from(basic, position, &load);
        }
        load.files.as_mut().and_then(Vec::pop);
        basic.schedule.start(Transfer::Load(load).task())
    }

    fn load_from_first_tape(&mut self, basic: &mut Interpreter, load: &Load) -> Step {
        let kind = load.subject.kind().title().to_lowercase();
        if load.name.is_empty() {
            return tape_error(
                basic,
                &format!("no {kind} block is next on a tape; give its file or its name"),
            );
        }
        let tape = Arc::clone(&self.first_tape);
        let Some(position) = load.position_on(&tape, 0, false) else {
            let name = file_stem(&load.name);
            return tape_error(
                basic,
                &format!("no {kind} block called \"{name}\" is on any tape in the folder"),
            );
        };
        self.insert(tape);
        self.load_from(basic, position, load)
    }

    /// `position` is that of a header in the deck.
    fn load_from(&mut self, basic: &mut Interpreter, position: usize, load: &Load) -> Step {
        self.position = position as u32;
        let header = self.next_block().and_then(|block| block.header());
        let (Some(header), Some(block)) = (header, self.next_block()) else {
            return tape_error(basic, "the tape ends after a header");
        };
        basic.console().open_stream(SYSTEM_SCREEN_STREAM)?;
        basic.board.set(SCR_CT, FREE_SCROLLS);
        let title = header.kind.title().as_bytes();
        // A loader may have silenced the channel, to keep its picture whole.
        if basic.board.word(basic.board.word(CURCHL)) == PRINT_OUT {
            basic
                .console()
                .print_at_once(&[&[ENTER], title, b": ", &header.name, &[ENTER]].concat())?;
        }
        let Some(data) = block.data(DATA_FLAG, header.length) else {
            return tape_error(basic, &format!("the block \"{}\" is damaged", header.plain_name()));
        };
        match (load.verb, load.subject) {
            (_, Subject::Code { length: Some(most @ 1..), .. }) if most < header.length => {
                Err(Report::TapeLoadingError.into())
            }
            (TapeVerb::Verify, subject) => Ok(verify(basic, subject, header, data)?),
            (TapeVerb::Merge, _) => Ok(merge(basic, &Program::from_tape(header, data))?),
            (_, Subject::Program { .. }) => load_program(basic, &Program::from_tape(header, data)),
            (_, Subject::Array(name)) => {
                let record = [&[0x80 | name.0], &header.length.to_le_bytes()[..], data].concat();
                Ok(basic.merge_variable(&record)?)
            }
            (_, Subject::Code { address, .. }) => {
                basic.load_code(code_address(address, header), data)
            }
        }
    }

    /// The ROM's routine for one block: the flag is in A, the address in IX and the length in DE,
    /// and without carry it verifies. Returns whether it succeeded, as the carry does too.
    pub fn load_bytes(&mut self, basic: &mut Interpreter) -> Step<bool> {
        let Some(block) = self.next_block() else {
            return tape_error(basic, "machine code wants another block, and the tape has ended");
        };
        let (flag, address, length) = (basic.board.cpu.a(), basic.board.cpu.ix, basic.board.cpu.de);
        let mut is_good = block.data(flag, length).is_some();
        if let Some(rest) = block.0.strip_prefix(&[flag]) {
            let data = &rest[..rest.len().min(length.into())];
            if basic.board.cpu.carry() {
                basic.poke_all(address, data);
            } else {
                is_good &= basic.board.bytes_from(address).starts_with(data);
            }
            basic.board.cpu.ix = address.wrapping_add(data.len() as u16);
            basic.board.cpu.de = length - data.len() as u16;
        }
        basic.board.cpu.set_flags(is_good, false);
        basic.board.cpu.iff1 = true;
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

fn verify(
    basic: &mut Interpreter,
    subject: Subject,
    header: Header,
    data: &[u8],
) -> Result<(), Report> {
    let address = match subject {
        Subject::Program { .. } => basic.board.word(PROG),
        Subject::Array(name) => basic.find(name).ok_or(Report::VariableNotFound)?.wrapping_add(3),
        Subject::Code { address, .. } => code_address(address, header),
    };
    if basic.board.bytes_from(address).starts_with(data) {
        Ok(())
    } else {
        Err(Report::TapeLoadingError)
    }
}

fn merge(basic: &mut Interpreter, program: &Program) -> Result<(), Report> {
    stored_lines(&program.lines).try_for_each(|line| basic.store_line(line.number, line.body))?;
    variable_records(&program.variables).try_for_each(|record| basic.merge_variable(record))
}

fn load_program(basic: &mut Interpreter, program: &Program) -> Step {
    basic.replace_program(program)?;
    match program.first_line {
        Some(line) => basic.jump_to(line, 0),
        None if basic.board.word(PPC) != DIRECT_COMMAND => return Err(Report::Ok.into()),
        None => {}
    }
    Ok(())
}
