//! Between a link and the catalogue's view of the same files.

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

/// It may be longer than an address can be.
pub fn unpack(packed: &str) -> Outcome<Opened> {
    let link = Link::from_fragment(packed).map_err(|cause| cause.to_string())?;
    let opened = open(link)?;
    // Anyone can make a link, so it gets the checks that a file does.
    typein_catalogue::detect(opened.main(), Some(opened.platform)).map_err(explain)?;
    Ok(opened)
}

pub fn open(link: Link) -> Outcome<Opened> {
    let files = link.files.into_iter().map(|(name, bytes)| SourceFile::new(name, bytes)).collect();
    Ok(chosen(platform(&link.machine)?, files, link.program))
}

pub fn launch(opened: &Opened, options: &BootOptions) -> Outcome<Program> {
    Program::of(opened, options, &mut Vec::new()).map_err(explain)
}

pub fn explain(problem: Diagnostic) -> String {
    let file = problem.file.as_ref().map(|file| format!("in {file:.80}, ")).unwrap_or_default();
    format!("{file}{}", describe(&problem))
}

/// Advice about the command's options is left out, as a page has none.
pub fn describe(problem: &Diagnostic) -> String {
    match problem.help.as_ref().filter(|help| !help.contains("--")) {
        Some(help) => format!("{}; {help}", problem.message),
        None => problem.message.to_string(),
    }
}
