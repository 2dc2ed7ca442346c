//! The files of both machines, for the commands that run, list, convert and check them.

use typein_core::Cartridge;
use typein_listing::{
    BootOptions, Confidence, Diagnostic, Outline, Platform, Recognition, SourceFile, Symbol, code,
};

use crate::display::SCREEN_BYTES;
use crate::tape::formats::{self, TZX_SIGNATURE};
use crate::tape::{Block, DATA_FLAG, Deck, Header, Image, Kind, Program};
use crate::{Model, Spectrum, text, token};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Tape,
    Screen,
    Text,
}

/// By its content first, since files get renamed.
fn format(file: &SourceFile) -> Option<Format> {
    let bytes = file.bytes();
    // The length of a header, and its flag.
    let starts_with_header = bytes.starts_with(&[19, 0, 0]);
    match &*file.extension() {
        _ if starts_with_header || bytes.starts_with(TZX_SIGNATURE) => Some(Format::Tape),
        "scr" if bytes.len() == usize::from(SCREEN_BYTES) => Some(Format::Screen),
        _ if file.text().is_some() && !bytes.starts_with(b"C64") => Some(Format::Text),
        "tap" if formats::read(bytes).0.first().is_some_and(Block::is_intact) => Some(Format::Tape),
        _ => None,
    }
}

fn bad_file(file: &SourceFile, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code::FORMAT, message).in_file(file)
}

/// Only a `.tap` file can have the name that a `SAVE` writes to.
fn image(file: &SourceFile) -> Option<Image> {
    let is_tap = format(file) == Some(Format::Tape) && file.extension() == "tap";
    is_tap.then(|| Image {
        path: file.name().to_owned(),
        file_name: file.file_name().to_owned(),
        bytes: file.bytes().into(),
        is_changed: false,
    })
}

/// The name that a file's contents get on a tape.
fn tape_name(file: &SourceFile) -> Vec<u8> {
    file.stem().chars().map(|c| if matches!(c, ' '..='~') { c as u8 } else { b'_' }).collect()
}

fn headers(blocks: &[Block], kind: Kind) -> impl Iterator<Item = (usize, Header)> {
    let all = blocks.iter().enumerate().filter_map(|(at, block)| Some((at, block.header()?)));
    all.filter(move |(_, header)| header.kind == kind)
}

fn data_after(at: usize, header: Header, blocks: &[Block]) -> Option<&[u8]> {
    blocks.get(at + 1)?.data(DATA_FLAG, header.length)
}

/// The program with that name, or else the first, and the place on the tape after it.
fn find_program(
    file: &SourceFile,
    blocks: &[Block],
    name: Option<&str>,
) -> Result<(Program, usize), Diagnostic> {
    let is_wanted =
        |header: &Header| name.is_none_or(|name| header.plain_name().eq_ignore_ascii_case(name));
    let Some((at, header)) = headers(blocks, Kind::Program).find(|(_, header)| is_wanted(header))
    else {
        let names: Vec<_> = headers(blocks, Kind::Program).map(|(_, it)| it.plain_name()).collect();
        return Err(match name.filter(|_| !names.is_empty()) {
            Some(name) => {
                Diagnostic::error(code::WHICH_PROGRAM, format!("no program is called {name:?}"))
                    .help(format!("it has {}", names.join(", ")))
                    .in_file(file)
            }
            None if blocks.first().is_some_and(|block| !block.is_intact()) => {
                bad_file(file, "the tape is damaged: the checksum of its first block is wrong")
            }
            None => bad_file(file, "this holds no BASIC program, only code, a screen or data"),
        });
    };
    let data = data_after(at, header, blocks).ok_or_else(|| {
        let fault = if at + 1 < blocks.len() {
            "its length or checksum is wrong"
        } else {
            "the file is cut short"
        };
        bad_file(file, format!("the program {:?} is damaged: {fault}", header.plain_name()))
    })?;
    Ok((Program::from_tape(header, data), at + 2))
}

fn first_screen(blocks: &[Block]) -> Option<(usize, &[u8])> {
    let mut screens =
        headers(blocks, Kind::Code).filter(|(_, header)| header.length == SCREEN_BYTES);
    screens.find_map(|(at, header)| Some((at, data_after(at, header, blocks)?)))
}

/// What a person would type to start a program. RUN would clear the variables saved with it.
fn start_command(program: &Program) -> Vec<u8> {
    match program.first_line {
        None if program.variables.is_empty() => vec![token::RUN],
        line => [&[token::GO_TO], line.unwrap_or(0).to_string().as_bytes()].concat(),
    }
}

impl Model {
    /// Any file, as the tape that it would be.
    fn blocks(
        self,
        file: &SourceFile,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Block>, Diagnostic> {
        match format(file) {
            Some(Format::Text) => {
                Ok(text::read(file, self, notes)?.to_tape(&tape_name(file)).into())
            }
            Some(Format::Screen) => {
                Ok(Header::of_screen(&tape_name(file)).with_data(file.bytes()).into())
            }
            Some(Format::Tape) => match formats::read(file.bytes()) {
                (blocks, Some(flaw)) if blocks.len() < 2 => {
                    Err(bad_file(file, format!("the tape cannot be read: {flaw}")))
                }
                (blocks, flaw) => {
                    let warning = |flaw| format!("part of the tape was left out: {flaw}");
                    notes.extend(flaw.map(|flaw| {
                        Diagnostic::warning(code::FORMAT, warning(flaw)).in_file(file)
                    }));
                    Ok(blocks)
                }
            },
            None => Err(bad_file(
                file,
                "this is not a Spectrum listing, tape (.tap, .tzx) or screen (.scr)",
            )),
        }
    }

    fn recognise_tape(self, file: &SourceFile) -> Option<Recognition> {
        let blocks = formats::read(file.bytes()).0;
        let program = find_program(file, &blocks, None).ok();
        let sign = program.and_then(|(program, _)| text::timex_sign(&program.lines));
        match (self, sign) {
            (Self::Ts2068, Some(reason)) => Some(Recognition::new(Confidence::Certain, reason)),
            (Self::Spectrum, None) => {
                Some(Recognition::new(Confidence::Certain, "it is a Spectrum tape"))
            }
            _ => None,
        }
    }

    fn recognise_text(self, file: &SourceFile) -> Option<Recognition> {
        if self.is_timex() {
            return text::timex_sign_in_text(file)
                .map(|reason| Recognition::new(Confidence::Certain, reason));
        }
        text::spectrum_sign(file).or_else(|| {
            let is_numbered =
                |row: &str| row.trim_start().starts_with(|c: char| c.is_ascii_digit());
            file.text()?.split(['\n', '\r']).find(|row| is_numbered(row))?;
            Some(Recognition::new(Confidence::Possible, "it has numbered lines"))
        })
    }
}

impl Platform for Model {
    fn name(&self) -> &'static str {
        Model::name(*self)
    }

    fn title(&self) -> &'static str {
        if self.is_timex() { "Timex Sinclair 2068" } else { "ZX Spectrum" }
    }

    fn family(&self) -> &'static str {
        Model::name(Self::Spectrum)
    }

    fn reads(&self) -> &'static [&'static str] {
        &["tap", "tzx", "scr"]
    }

    fn writes(&self) -> &'static [&'static str] {
        self.reads()
    }

    fn recognise(&self, file: &SourceFile) -> Option<Recognition> {
        match format(file)? {
            Format::Tape => self.recognise_tape(file),
            Format::Text => self.recognise_text(file),
            Format::Screen => (!self.is_timex())
                .then(|| Recognition::new(Confidence::Certain, "it is a Spectrum screen")),
        }
    }

    fn boot(
        &self,
        files: &[SourceFile],
        options: &BootOptions,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Box<dyn Cartridge>, Diagnostic> {
        let Some((file, others)) = files.split_first() else {
            return Ok(self.prompt(options, notes));
        };
        let mut blocks = self.blocks(file, notes)?;
        let (program, position, command) = match first_screen(&blocks) {
            Some((at, _)) if headers(&blocks, Kind::Program).next().is_none() => {
                let show = [token::LOAD, b'"', b'"', token::SCREEN, b':', token::PAUSE, b'0'];
                (Program::default(), at, show.to_vec())
            }
            _ => {
                let (program, position) = find_program(file, &blocks, options.program.as_deref())?;
                let command = start_command(&program);
                (program, position, command)
            }
        };
        for other in others {
            blocks.extend(self.blocks(other, notes)?);
        }
        let mut deck = Deck::new(blocks, position);
        deck.images.extend(files.iter().filter_map(image));
        let mut machine = Spectrum::about_to(&command, *self, &program, deck).map_err(|_| {
            Diagnostic::error(code::LIMIT, "the program does not fit in the machine's memory")
                .in_file(file)
        })?;
        machine.set_frames(options.entropy.unwrap_or(0) as u16);
        Ok(Box::new(machine))
    }

    fn prompt(&self, options: &BootOptions, _: &mut Vec<Diagnostic>) -> Box<dyn Cartridge> {
        let mut machine = Spectrum::new(*self);
        machine.set_frames(options.entropy.unwrap_or(0) as u16);
        Box::new(machine)
    }

    fn programs(&self, file: &SourceFile) -> Vec<String> {
        if format(file) != Some(Format::Tape) {
            return Vec::new();
        }
        headers(&formats::read(file.bytes()).0, Kind::Program)
            .map(|(_, it)| it.plain_name())
            .collect()
    }

    fn list(
        &self,
        file: &SourceFile,
        program: Option<&str>,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<String, Diagnostic> {
        let blocks = self.blocks(file, notes)?;
        let (program, _) = find_program(file, &blocks, program)?;
        if let others @ 1.. = blocks.len() - 2 {
            let message =
                format!("the tape has other blocks ({others}), which a listing does not hold");
            notes.push(Diagnostic::note(code::FORMAT, message).in_file(file));
        }
        Ok(text::list(&program, *self))
    }

    fn convert(
        &self,
        files: &[SourceFile],
        program: Option<&str>,
        extension: &str,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<u8>, Diagnostic> {
        let mut tape = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let mut blocks = self.blocks(file, notes)?;
            if index == 0 && program.is_some() {
                let (_, end) = find_program(file, &blocks, program)?;
                blocks = blocks[end - 2..end].to_vec();
            }
            tape.extend(blocks);
        }
        match extension {
            "tzx" => Ok(formats::write_tzx(&tape)),
            "scr" => first_screen(&tape).map(|(_, screen)| screen.to_vec()).ok_or_else(|| {
                Diagnostic::error(code::FORMAT, "there is no SCREEN$ block to write")
            }),
            _ => Ok(formats::write_tap(&tape)),
        }
    }

    fn outline(&self, file: &SourceFile) -> Outline {
        text::outline(file, *self)
    }

    fn symbols(&self) -> Vec<Symbol> {
        text::symbols()
    }
}
