//! The machine from outside: recorded cases, then what cases cannot express.

mod chips;
mod crashes;
mod drive;
mod entry_points;
mod error_vector;
mod hooks;
mod keeping;
mod listings;
mod machine_code;
mod pictures;
mod printer;
mod prompt;
mod rom;
mod tape;
mod usr;
mod value;

use typein_c64::{C64, Commodore64};
use typein_core::{Cartridge, Status};
use typein_listing::{BootOptions, Platform, SourceFile};
use typein_runtime::{Rig, headless};

const LIMIT_SECONDS: f64 = 60.0;

fn text(listing: &str) -> SourceFile {
    SourceFile::new("test.bas", listing)
}

fn boot(files: &[SourceFile]) -> Result<Box<dyn Cartridge>, String> {
    Commodore64
        .boot(files, &BootOptions::default(), &mut Vec::new())
        .map_err(|error| error.to_string())
}

fn run_files(files: &[SourceFile]) -> Rig {
    let mut rig = Rig::new(boot(files).unwrap());
    headless::run(&mut rig, LIMIT_SECONDS, &mut ());
    rig
}

fn run(listing: &str) -> Rig {
    run_files(&[text(listing)])
}

/// A listing that first puts these bytes at 828.
fn with_code(bytes: &[u8], rest: &str) -> String {
    let data: Vec<_> = bytes.iter().map(u8::to_string).collect();
    format!("1 FOR I=1 TO {}:READ B:POKE 827+I,B:NEXT:DATA {}\n{rest}", bytes.len(), data.join(","))
}

/// The message with which a listing stops as unsupported.
fn lack(listing: &str) -> String {
    match run(listing).cartridge.status() {
        Status::Unsupported(fault) => fault.message,
        other => panic!("{listing} gave {other:?}"),
    }
}

fn run_among(files: &[(&str, &str)], listing: &str) -> Rig {
    let mut rig = Rig::new(boot(&[text(listing)]).unwrap());
    for (name, content) in files {
        rig.store.write(name, content.as_bytes()).unwrap();
    }
    play(&mut rig, "");
    rig
}

fn notices(rig: &Rig) -> String {
    rig.cartridge.as_machine().unwrap().notices().join("\n")
}

fn at_prompt() -> Rig {
    let mut rig = Rig::new(Box::new(C64::switched_on(None)));
    rig.at_prompt = true;
    rig
}

fn play(rig: &mut Rig, script: &str) -> Status {
    rig.queue(&script.parse().unwrap());
    headless::run(rig, LIMIT_SECONDS, &mut ())
}

/// Clears the screen, and types lines at the prompt.
fn enter(rig: &mut Rig, lines: &[&str]) -> Status {
    let typed = lines
        .iter()
        .map(|line| format!("; type \"{}\"; press enter; wait 1", line.replace('"', "\\\"")));
    play(rig, &format!("press clear{}", typed.collect::<String>()))
}

/// The rows that are not blank.
fn screen(rig: &Rig) -> Vec<String> {
    let rows = rig.cartridge.facts().screen.unwrap();
    rows.iter().map(|row| row.trim_end().to_owned()).filter(|row| !row.is_empty()).collect()
}

#[test]
fn the_cases_give_the_results_of_the_original() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    typein_conformance::check_folder(folder, &|case| boot(&[text(&case.listing)]));
}
