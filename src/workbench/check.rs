//! `typein check`: the proofreader.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use serde::Serialize;
use typein_catalogue::{Opened, Wanted};
use typein_listing::{Diagnostic, Severity, SourceFile, code};
use typein_workbench::checksum::{Checksum, Proofreader};
use typein_workbench::report::{Finding, Locator};

use super::FAILED;
use super::console::{self, Refusal, count};
use super::files::{self, Choice};
use crate::failure::WRONG_CALL;

/// So many are shown for one file; `--json` has them all.
const MOST_SHOWN: usize = 200;

#[derive(Args)]
pub struct Check {
    /// Listings, program files, tapes, disks or zips; - for standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Print each line's code, as this magazine's proofreader did
    #[arg(long, value_name = "MAGAZINE", ignore_case = true)]
    checksums: Option<Magazine>,

    /// Also show notes: why the machine was chosen, what was joined or left out
    #[arg(long, short)]
    verbose: bool,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    choice: Choice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Magazine {
    /// COMPUTE!'s Gazette from 1986: two letters
    Gazette,
    /// The Gazette until 1985: a number after ":rem"
    #[value(name = "gazette-1983")]
    Gazette1983,
    /// Ahoy! from June 1984 to April 1987
    Ahoy,
    /// Ahoy! of April and May 1984
    #[value(name = "ahoy-1984")]
    Ahoy1984,
    /// Ahoy! from May 1987
    #[value(name = "ahoy-1987")]
    Ahoy1987,
}

impl Magazine {
    fn proofreader(self) -> Proofreader {
        match self {
            Self::Gazette => Proofreader::Gazette,
            Self::Gazette1983 => Proofreader::Gazette1983,
            Self::Ahoy => Proofreader::Ahoy,
            Self::Ahoy1984 => Proofreader::Ahoy1984,
            Self::Ahoy1987 => Proofreader::Ahoy1987,
        }
    }
}

/// Scripts depend on its JSON form: fields may only be added.
#[derive(Default, Serialize)]
struct Verdict {
    files: Vec<Checked>,
    diagnostics: Vec<Finding>,
    errors: usize,
    warnings: usize,
}

#[derive(Serialize)]
struct Checked {
    file: String,
    /// `None` for a file that could not be read.
    machine: Option<&'static str>,
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksums: Option<Vec<Checksum>>,
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Refusal> {
        let mut verdict = Verdict::default();
        for path in &self.paths {
            for opened in self.open(path, &mut verdict) {
                self.check(&opened, &mut verdict);
            }
        }
        if self.json {
            console::print_json(&verdict)?;
        } else {
            self.show(&verdict)?;
        }
        Ok(if verdict.files.iter().any(|file| file.machine.is_none()) {
            ExitCode::from(WRONG_CALL)
        } else if verdict.errors > 0 || self.strict && verdict.warnings > 0 {
            ExitCode::from(FAILED)
        } else {
            ExitCode::SUCCESS
        })
    }

    /// The file's program, or each of those in a zip.
    fn open(&self, path: &Path, verdict: &mut Verdict) -> Vec<Opened> {
        let mut wanted = self.choice.wanted();
        if self.checksums.is_some() {
            wanted.machine = wanted.machine.or(Wanted::machine_that_writes("prg"));
        }
        let mut notes = Vec::new();
        let opened = files::read(path).and_then(|file| {
            let mut open = |wanted: &Wanted| {
                typein_catalogue::open(std::slice::from_ref(&file), wanted, &mut notes)
            };
            match open(&wanted) {
                Err(error) if error.code == code::WHICH_PROGRAM && wanted.program.is_none() => {
                    let names = typein_catalogue::choices(&file, &wanted).into_iter();
                    names
                        .map(|name| open(&Wanted { program: Some(name), ..wanted.clone() }))
                        .collect()
                }
                opened => opened.map(|opened| vec![opened]),
            }
        });
        verdict.add(&SourceFile::new(path.display().to_string(), ""), &notes);
        opened.unwrap_or_else(|error| {
            let file =
                error.file.as_deref().map_or_else(|| path.display().to_string(), str::to_owned);
            verdict.add(&SourceFile::new(&file, ""), &[error]);
            verdict.files.push(Checked { file, machine: None, reason: None, checksums: None });
            Vec::new()
        })
    }

    fn check(&self, opened: &Opened, verdict: &mut Verdict) {
        let (main, platform) = (opened.main(), opened.platform);
        let mut notes = Vec::new();
        let mut is_read = false;
        for listing in opened.listings(&mut notes) {
            match listing {
                Ok(listing) => {
                    is_read = true;
                    verdict.add(&listing, &typein_workbench::check(platform, &listing));
                }
                Err(error) => notes.push(error),
            }
        }
        let checksums = self.checksums.map(Magazine::proofreader).map(|proofreader| {
            let checksums =
                proofreader.checksums(opened, &mut Vec::new()).unwrap_or_else(|error| {
                    notes.extend(Some(error).filter(|_| verdict.errors == 0));
                    Vec::new()
                });
            notes.extend(proofreader.mismatches(opened, &checksums));
            checksums
        });
        verdict.add(main, &notes);
        verdict.files.push(Checked {
            file: main.name().to_owned(),
            machine: is_read.then(|| platform.name()),
            reason: Some(opened.reason.clone()),
            checksums,
        });
    }

    fn show(&self, verdict: &Verdict) -> Result<(), Refusal> {
        for checked in &verdict.files {
            if let (true, Some(machine), Some(reason)) =
                (self.verbose, checked.machine, &checked.reason)
            {
                console::say(&format!("{}: {machine}, because {reason}", checked.file));
            }
            let Some(checksums) = &checked.checksums else { continue };
            if verdict.files.len() > 1 {
                console::print(&format!("{}:", checked.file))?;
            }
            let rows = checksums.iter().map(|Checksum { line, code }| format!("{line} {code}\n"));
            console::print(&rows.collect::<String>())?;
        }
        let is_shown = |finding: &&Finding| {
            self.verbose || finding.severity > Severity::Note || finding.code == code::MACHINE
        };
        for of_one_file in verdict.diagnostics.chunk_by(|one, next| one.file == next.file) {
            let mut shown = of_one_file.iter().filter(is_shown);
            for finding in shown.by_ref().take(MOST_SHOWN) {
                console::tell(finding);
                console::say("\n");
            }
            if let more @ 1.. = shown.count() {
                console::say(&format!("… and {more} more, which --json lists"));
            }
        }
        let found = match (verdict.errors, verdict.warnings) {
            (0, 0) => "nothing wrong".to_owned(),
            (errors, warnings) => {
                format!("{}, {}", count(errors, "error"), count(warnings, "warning"))
            }
        };
        console::say(&format!("Checked {}: {found}.", count(verdict.files.len(), "file")));
        Ok(())
    }
}

impl Verdict {
    fn add(&mut self, file: &SourceFile, diagnostics: &[Diagnostic]) {
        let locator = Locator::new(file);
        for diagnostic in diagnostics {
            self.errors += usize::from(diagnostic.severity == Severity::Error);
            self.warnings += usize::from(diagnostic.severity == Severity::Warning);
            self.diagnostics.push(locator.locate(diagnostic));
        }
    }
}
