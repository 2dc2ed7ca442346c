//! `typein test`: runs listings with their keys, and compares their screens with those on file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use typein_catalogue::{Opened, PLATFORMS, Wanted};
use typein_core::Status;
use typein_listing::{BootOptions, Diagnostic, Platform};
use typein_runtime::{Folder, Overlay, Rig, Script, Store, headless};
use typein_workbench::screen_test;

use super::FAILED;
use super::console::{self, Refusal, count};
use super::files::{self, machine_parser};
use crate::options::parse_seconds;

#[derive(Args)]
pub struct Test {
    /// Folders of listings, or single listings
    #[arg(value_name = "DIR", required = true)]
    paths: Vec<PathBuf>,

    /// Write each .screen file, instead of comparing with it
    #[arg(long)]
    update: bool,

    /// Stop each program after so many machine seconds
    #[arg(long, value_name = "S", default_value_t = headless::DEFAULT_SECONDS)]
    #[arg(value_parser = parse_seconds)]
    seconds: f64,

    /// The machine that the programs are for [default: found from their content]
    #[arg(long, value_parser = machine_parser(), ignore_case = true)]
    machine: Option<&'static dyn Platform>,
}

enum Outcome {
    Passed,
    Updated,
    /// With what the user needs to see.
    Failed(String),
}

impl Test {
    pub fn run(self) -> Result<ExitCode, Refusal> {
        let mut listings = Vec::new();
        for root in &self.paths {
            let found = files::walk(root)?.into_iter();
            let found: Vec<_> = found.filter(|path| path == root || is_listing(path)).collect();
            if found.is_empty() {
                let help = "a test is NAME.bas or a program file, with NAME.screen beside it";
                return Err(files::about(root, "there is no listing to test here")
                    .help(help)
                    .into());
            }
            listings.extend(found);
        }
        let (mut updated, mut failed) = (0, 0);
        for path in &listings {
            let outcome = self
                .test(path)
                .unwrap_or_else(|refusal| Outcome::Failed(refusal.into_finding().render(false)));
            let name = path.display();
            console::print(&match outcome {
                Outcome::Passed => format!("ok       {name}"),
                Outcome::Updated => {
                    updated += 1;
                    format!("updated  {name}")
                }
                Outcome::Failed(details) => {
                    failed += 1;
                    format!("FAILED   {name}\n{}\n\n", details.trim_end())
                }
            })?;
        }
        let passed = listings.len() - updated - failed;
        let updates = if self.update { format!(", {updated} updated") } else { String::new() };
        let tests = count(listings.len(), "test");
        console::print(&format!("{tests}: {passed} passed{updates}, {failed} failed"))?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
    }

    fn test(&self, path: &Path) -> Result<Outcome, Refusal> {
        let given = [files::read(path)?];
        let wanted = Wanted { machine: self.machine, program: None };
        let mut opened = typein_catalogue::open(&given, &wanted, &mut Vec::new())?;
        opened.add_neighbours(|| files::neighbours(path));
        let booted = opened.boot(&BootOptions::default(), &mut Vec::new());
        let mut rig = Rig::new(booted.map_err(|error| Refusal::about(&opened.files, &error))?);
        rig.store = Store::new(Overlay::new(Folder::new(files::folder_of(path))));
        rig.queue(&keys(&path.with_extension("keys"))?);
        let stopped = match headless::run(&mut rig, self.seconds, &mut ()) {
            Status::Unsupported(fault) => return Ok(Outcome::Failed(fault.message)),
            Status::Error(fault) => format!("The program stopped with {}\n", fault.message),
            _ => String::new(),
        };
        let screen = screen(&opened, &rig);
        let screen_path = path.with_extension("screen");
        let difference = match text_if_any(&screen_path)? {
            Some(expected) => screen_test::difference(&expected, &screen)
                .map(|rows| format!("{stopped}- {}\n+ this run\n{rows}", screen_path.display())),
            None => Some(format!("There is no {}; --update writes it.", screen_path.display())),
        };
        Ok(match difference {
            None => Outcome::Passed,
            Some(_) if self.update => {
                files::write(&screen_path, screen.as_bytes())?;
                console::say(&stopped);
                Outcome::Updated
            }
            Some(difference) => Outcome::Failed(difference),
        })
    }
}

/// A `.txt` file is a test only if it has a screen or keys, since most are notes. So is a program
/// file, unless it is the only one of its name.
fn is_listing(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let has = |extension: &str| path.with_extension(extension).is_file();
    let is_binary = PLATFORMS.iter().any(|platform| platform.reads().contains(&&*extension));
    match &*extension {
        "bas" => true,
        "txt" | "zip" => (has("screen") || has("keys")) && !has("bas"),
        _ => is_binary && !has("bas"),
    }
}

fn text_if_any(path: &Path) -> Result<Option<String>, Diagnostic> {
    if !path.exists() {
        return Ok(None);
    }
    let text = files::read(path)?.text().map(str::to_owned);
    text.map(Some).ok_or_else(|| files::about(path, "this is not a text file"))
}

fn keys(path: &Path) -> Result<Script, Diagnostic> {
    let script = text_if_any(path)?.unwrap_or_default().parse::<Script>();
    script.map_err(|cause| files::about(path, cause.to_string()))
}

/// With the graph screen only if the program has drawn on it.
fn screen(opened: &Opened, rig: &Rig) -> String {
    let facts = rig.cartridge.facts();
    let untouched =
        || opened.platform.prompt(&BootOptions::default(), &mut Vec::new()).facts().graph;
    let graph = facts.graph.filter(|graph| Some(graph) != untouched().as_ref());
    screen_test::to_text(&facts.screen.unwrap_or_default(), graph.as_deref())
}
