//! Tests of both machines, through the interfaces that the command uses.

mod conformance;
mod crashes;
mod editor;
mod examples;
mod listings;
mod machine_code;
mod picture;
mod printer;
mod properties;
mod sound;
mod tapes;
mod timex;

use typein_core::{Cartridge, Status};
use typein_listing::{BootOptions, Platform, SourceFile};
use typein_runtime::{Rig, headless};
use typein_spectrum::{Model, Spectrum};

const SECONDS: f64 = 60.0;

fn text_file(listing: &str) -> SourceFile {
    SourceFile::new("test.bas", listing)
}

fn boot(model: Model, files: &[SourceFile]) -> Box<dyn Cartridge> {
    model.boot(files, &BootOptions::default(), &mut Vec::new()).unwrap()
}

fn start(model: Model, listing: &str) -> Rig {
    Rig::new(boot(model, &[text_file(listing)]))
}

fn prompt() -> Rig {
    let mut rig = Rig::new(Box::new(Spectrum::new(Model::Spectrum)));
    rig.at_prompt = true;
    rig
}

fn play(rig: &mut Rig, keys: &str) -> Status {
    rig.queue(&keys.parse().unwrap());
    headless::run(rig, SECONDS, &mut ())
}

/// Types each line, and lets the machine finish with it.
fn enter(rig: &mut Rig, lines: &[&str]) {
    for line in lines {
        play(rig, &format!("type \"{}\"; press enter", line.replace('"', "\\\"")));
    }
}

/// The rows that have anything on them.
fn rows(rig: &Rig) -> Vec<String> {
    let screen = rig.cartridge.facts().screen.unwrap();
    screen.into_iter().filter(|row| !row.is_empty()).collect()
}

fn output(model: Model, listing: &str) -> Vec<String> {
    let mut rig = start(model, listing);
    play(&mut rig, "");
    rows(&rig)
}

/// A listing that calls these bytes at 40000 from line 10, and then goes on.
fn calling(code: &str, rest: &str) -> String {
    let last = 39_999 + code.split(',').count();
    format!(
        "1 FOR a=4e4 TO {last}: READ b: POKE a,b: NEXT a: DATA {code}\n10 RANDOMIZE USR 4e4{rest}"
    )
}

fn unsupported(listing: &str) -> String {
    match play(&mut start(Model::Spectrum, listing), "") {
        Status::Unsupported(fault) => fault.message,
        status => panic!("{listing}: {status:?}"),
    }
}

fn notices(rig: &Rig) -> String {
    rig.cartridge.as_machine().unwrap().notices().join("\n")
}

fn tap(file: SourceFile) -> Vec<u8> {
    Model::Spectrum.convert(&[file], None, "tap", &mut Vec::new()).unwrap()
}

/// One block of a `.tap` file.
fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
    [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[checksum]].concat()
}

/// A header and its data.
fn saved(kind: u8, name: &str, data: &[u8], first: u16, second: u16) -> Vec<u8> {
    let words = [data.len() as u16, first, second].map(u16::to_le_bytes);
    let header = [&[kind], format!("{name:10}").as_bytes(), words.as_flattened()].concat();
    [block(0, &header), block(0xff, data)].concat()
}
