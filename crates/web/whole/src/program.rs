//! Between a link and the workbench's view of the same files.

use typein_catalogue::{Opened, Program};
use typein_link::Link;
use typein_listing::{BootOptions, Diagnostic, Platform, SourceFile};

use crate::Outcome;

pub fn platform(name: &str) -> Outcome<&'static dyn Platform> {
    typein_catalogue::platform(name).ok_or_else(|| format!("no machine is called {name:.20}"))
}

pub fn chosen(
    platform: &'static dyn Platform,
    files: Vec<SourceFile>,
    program: Option<String>,
) -> Opened {
    Opened { platform, reason: "that machine was chosen".to_owned(), files, program }
}

fn open(link: Link) -> Outcome<Opened> {
    let files = link.files.into_iter().map(|(name, bytes)| SourceFile::new(name, bytes)).collect();
    let opened = chosen(platform(&link.machine)?, files, link.program);
    // Anyone can make a link, so it gets the checks that a file does.
    typein_catalogue::detect(opened.main(), Some(opened.platform))
        .map_err(|error| explain(&error))?;
    Ok(opened)
}

pub fn unpack(packed: &str) -> Outcome<Opened> {
    open(Link::from_fragment(packed).map_err(|cause| cause.to_string())?)
}

pub fn from_address(fragment: &str) -> Outcome<Opened> {
    open(Link::from_address(fragment).map_err(|cause| cause.to_string())?)
}

pub fn launch(opened: &Opened, entropy: Option<u64>) -> Outcome<Program> {
    let options = BootOptions { entropy, ..BootOptions::default() };
    Program::of(opened, &options, &mut Vec::new()).map_err(|error| explain(&error))
}

/// The program as a person reads it: as it was written, if it came as text.
pub fn source(opened: &Opened) -> Outcome<String> {
    match opened.main().text() {
        Some(text) => Ok(text.to_owned()),
        None => opened.list(&mut Vec::new()).map_err(|error| explain(&error)),
    }
}

pub fn explain(problem: &Diagnostic) -> String {
    let file = problem.file.as_ref().map(|file| format!("in {file:.80}, ")).unwrap_or_default();
    format!("{file}{}", describe(problem))
}

/// Advice about the command's options is left out, as a page has none.
pub fn describe(problem: &Diagnostic) -> String {
    match problem.help.as_ref().filter(|help| !help.contains("--")) {
        Some(help) => format!("{}; {help}", problem.message),
        None => problem.message.to_string(),
    }
}
