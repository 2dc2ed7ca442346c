//! How the commands recognise, start, list and convert this machine's files.

use typein_core::Cartridge;
use typein_listing::{
    BootOptions, Confidence, Diagnostic, Outline, Platform, Recognition, SourceFile, Symbol,
    closest, code,
};

use crate::basic::PROGRAM_START;
use crate::devices::drive::name;
use crate::formats::d64::Disk;
use crate::formats::{File, Kind, archive};
use crate::petscii::{
    self, CLEAR, COLOURS, DOWN, HOME, LEFT, PI, REVERSE_OFF, REVERSE_ON, RIGHT, UP,
};
use crate::{C64, charset, listing};

/// Where BASIC starts on Commodore's machines. LOAD moves a program from any of them to the C64's.
const BASIC_STARTS: [u16; 6] = [PROGRAM_START, 0x0401, 0x1001, 0x1201, 0x1c01, 0x4001];
/// A longer program would load over the chips.
const LONGEST_PROGRAM: usize = 0xd000 - PROGRAM_START as usize;

pub struct Commodore64;

fn damaged(file: &SourceFile, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code::FORMAT, message).in_file(file)
}

fn disk(file: &SourceFile) -> Option<Disk> {
    Disk::new(file.bytes()).filter(|_| file.text().is_none() || file.extension() == "d64")
}

fn is_basic(file: &File) -> bool {
    let is_at_start = file
        .bytes
        .first_chunk()
        .is_some_and(|&address| BASIC_STARTS.contains(&u16::from_le_bytes(address)));
    file.kind == Kind::Program && is_at_start && listing::has_lines(&file.bytes)
}

/// The machine's files that a file of any format holds.
fn contents(file: &SourceFile, notes: &mut Vec<Diagnostic>) -> Result<Vec<File>, Diagnostic> {
    let (bytes, extension) = (file.bytes(), file.extension());
    let single = |kind, bytes| Ok(vec![File { name: name::from_host(file.stem()), kind, bytes }]);
    if archive::is_t64(bytes) {
        return archive::read_t64(bytes)
            .ok_or_else(|| damaged(file, "this tape archive is cut short"));
    }
    if archive::is_p00(bytes) {
        return Ok(vec![
            archive::read_p00(bytes, &extension)
                .ok_or_else(|| damaged(file, "this file's header is cut short"))?,
        ]);
    }
    if let Some(disk) = disk(file) {
        return Ok(disk.files());
    }
    let is_listing = file.text().is_some_and(|text| {
        extension != "prg" || text.trim_start().starts_with(|first: char| first.is_ascii_digit())
    });
    match Kind::from_extension(&extension) {
        _ if extension == "d64" => Err(damaged(
            file,
            format!("a disk image has 174,848 bytes, and this has {}", bytes.len()),
        )),
        _ if extension == "t64" => Err(damaged(file, "this does not start as a tape archive does")),
        Some(kind) if kind != Kind::Program => single(kind, bytes.to_vec()),
        _ if is_listing => single(Kind::Program, listing::read(file, notes)?),
        _ => single(Kind::Program, bytes.to_vec()),
    }
}

/// The program of that name, or else the first in BASIC, as `LOAD "*",8` nearly always finds.
fn choose(file: &SourceFile, files: &[File], wanted: Option<&str>) -> Result<File, Diagnostic> {
    let programs = || files.iter().filter(|file| file.kind == Kind::Program);
    let Some(wanted) = wanted else {
        let first = programs().find(|file| is_basic(file)).or_else(|| programs().next());
        return first.cloned().ok_or_else(|| damaged(file, "there is no program in this file"));
    };
    let names: Vec<String> = programs().map(|file| petscii::readable(&file.name)).collect();
    let found =
        programs().zip(&names).find(|(_, name)| name.trim().eq_ignore_ascii_case(wanted.trim()));
    found.map(|(file, _)| file.clone()).ok_or_else(|| {
        let help = match closest(wanted, names.iter().map(String::as_str)) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("it has {}", names.join(", ")),
        };
        Diagnostic::error(code::WHICH_PROGRAM, format!("there is no program called {wanted}"))
            .help(help)
            .in_file(file)
    })
}

fn program(
    file: &SourceFile,
    wanted: Option<&str>,
    notes: &mut Vec<Diagnostic>,
) -> Result<File, Diagnostic> {
    choose(file, &contents(file, notes)?, wanted)
}

/// A program's bytes after its load address, if RUN could start them.
fn runnable<'a>(file: &SourceFile, program: &'a File) -> Result<&'a [u8], Diagnostic> {
    let (&address, bytes) = program
        .bytes
        .split_first_chunk()
        .ok_or_else(|| damaged(file, "this is too short to be a program"))?;
    let address = u16::from_le_bytes(address);
    if bytes.len() > LONGEST_PROGRAM {
        return Err(Diagnostic::error(code::LIMIT, "this program is larger than the C64's memory")
            .in_file(file));
    }
    // Some savers start a byte early, at the zero before the program.
    match bytes {
        [0, rest @ ..] if address == PROGRAM_START - 1 => Ok(rest),
        _ if address == PROGRAM_START
            || is_basic(program)
            || address & 0xff == 1 && listing::has_lines(&program.bytes) =>
        {
            Ok(bytes)
        }
        _ => Err(damaged(
            file,
            format!("this is machine code or data that loads at {address}, not a BASIC program"),
        )
        .help("name it after a program that loads it")),
    }
}

impl Platform for Commodore64 {
    fn name(&self) -> &'static str {
        "c64"
    }

    fn title(&self) -> &'static str {
        "Commodore 64"
    }

    fn reads(&self) -> &'static [&'static str] {
        &["prg", "d64", "t64", "p00"]
    }

    fn writes(&self) -> &'static [&'static str] {
        &["prg", "d64"]
    }

    fn recognise(&self, file: &SourceFile) -> Option<Recognition> {
        let (bytes, extension) = (file.bytes(), file.extension());
        let as_program = || File { name: Vec::new(), kind: Kind::Program, bytes: bytes.to_vec() };
        let (confidence, reason) = match file.text() {
            _ if archive::is_t64(bytes) => {
                (Confidence::Certain, "it starts as a .t64 archive does".to_owned())
            }
            _ if archive::is_p00(bytes) => {
                (Confidence::Certain, "it starts with C64File".to_owned())
            }
            _ if disk(file).is_some() => {
                (Confidence::Likely, "it has the size of a 1541 disk".to_owned())
            }
            None if is_basic(&as_program()) => {
                (Confidence::Likely, "it loads where BASIC starts".to_owned())
            }
            _ if self.reads().contains(&extension.as_str()) => {
                (Confidence::Possible, format!("it is a .{extension} file"))
            }
            None => return None,
            Some(text) => match listing::telltale(text) {
                Some(reason) => (Confidence::Likely, reason),
                None if text.split(['\n', '\r']).any(|row| {
                    row.trim_start().starts_with(|first: char| first.is_ascii_digit())
                }) =>
                {
                    (Confidence::Possible, "it has numbered lines".to_owned())
                }
                None => return None,
            },
        };
        Some(Recognition::new(confidence, reason))
    }

    fn boot(
        &self,
        files: &[SourceFile],
        options: &BootOptions,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Box<dyn Cartridge>, Diagnostic> {
        let mut machine = C64::switched_on(options.entropy);
        for (index, file) in files.iter().enumerate() {
            let held = match contents(file, notes) {
                // A text that is no listing is data for the program.
                Err(_) if index > 0 && file.text().is_some() && file.extension() != "bas" => {
                    vec![data(file)]
                }
                held => held?,
            };
            if index == 0 {
                machine.load(runnable(file, &choose(file, &held, options.program.as_deref())?)?);
            }
            let volume = &mut machine.computer.io.drive.volume;
            match disk(file) {
                Some(disk) => volume.insert(file.name(), disk),
                None if index == 0 && held.len() == 1 && !archive::is_t64(file.bytes()) => {}
                None => volume.give(held),
            }
        }
        machine.run();
        Ok(Box::new(machine))
    }

    fn prompt(&self, options: &BootOptions, _: &mut Vec<Diagnostic>) -> Box<dyn Cartridge> {
        Box::new(C64::switched_on(options.entropy))
    }

    fn programs(&self, file: &SourceFile) -> Vec<String> {
        if !archive::is_t64(file.bytes()) && disk(file).is_none() {
            return Vec::new();
        }
        let files = contents(file, &mut Vec::new()).unwrap_or_default();
        files
            .iter()
            .filter(|file| is_basic(file))
            .map(|file| petscii::readable(&file.name))
            .collect()
    }

    fn list(
        &self,
        file: &SourceFile,
        wanted: Option<&str>,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<String, Diagnostic> {
        Ok(listing::write(&program(file, wanted, notes)?.bytes))
    }

    fn convert(
        &self,
        files: &[SourceFile],
        wanted: Option<&str>,
        extension: &str,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<u8>, Diagnostic> {
        match files {
            [file] if extension != "d64" => return Ok(program(file, wanted, notes)?.bytes),
            _ if extension != "d64" => {
                return Err(Diagnostic::error(code::FORMAT, "a .prg file holds one program")
                    .help("convert several to a .d64"));
            }
            _ => {}
        }
        let mut disk =
            Disk::formatted(&name::from_host(files.first().map_or("", SourceFile::stem)));
        for file in files {
            let held = if wanted.is_some() {
                vec![program(file, wanted, notes)?]
            } else {
                contents(file, notes)?
            };
            for File { name, kind, bytes } in held {
                let full = || {
                    Diagnostic::error(code::LIMIT, "this does not fit on the disk").in_file(file)
                };
                disk.write(&name, kind, &bytes).ok_or_else(full)?;
            }
        }
        Ok(disk.bytes().to_vec())
    }

    fn outline(&self, file: &SourceFile) -> Outline {
        listing::outline(file)
    }

    fn symbols(&self) -> Vec<Symbol> {
        let symbol = |code: u8| {
            let glyph =
                (!petscii::is_control(code)).then(|| charset::glyph(petscii::screen_code(code)));
            Symbol { text: listing::spell_text(&[code]), glyph }
        };
        let movements = [CLEAR, HOME, UP, DOWN, LEFT, RIGHT, REVERSE_ON, REVERSE_OFF];
        let graphics = [b'\\', b'_', PI].into_iter().chain(161..=221).chain([223]);
        movements.into_iter().chain(COLOURS).chain(graphics).map(symbol).collect()
    }
}

/// A text file as a sequential file, with RETURN after each line.
fn data(file: &SourceFile) -> File {
    let codes = |line: &str| {
        line.chars()
            .filter_map(petscii::from_character)
            .chain([petscii::RETURN])
            .collect::<Vec<_>>()
    };
    let bytes = file.text().unwrap_or_default().lines().flat_map(codes).collect();
    File { name: name::from_host(file.stem()), kind: Kind::Sequential, bytes }
}
