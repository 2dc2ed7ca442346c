//! Runs programs with their keys, and compares their screens with those on file.

// It goes through real folders, which a browser has not.
#![cfg(not(target_arch = "wasm32"))]

mod screen;

use std::path::{Path, PathBuf};

use typein_catalogue::{Opened, PLATFORMS, Wanted, detect, open};
use typein_core::Status;
use typein_listing::{BootOptions, Diagnostic, Platform, printable};
use typein_runtime::{Folder, Overlay, Rig, Script, Store, headless};

pub use self::screen::difference;
use crate::files::{Files, about, folder_of, walk};
use crate::report::{Finding, count, worth_telling};

const SCREEN: &str = "screen";
const KEYS: &str = "keys";

pub struct Tester {
    pub files: Files,
    pub machine: Option<&'static dyn Platform>,
    /// Of machine time, for each program.
    pub seconds: f64,
    /// Whether a screen that differs is written, instead of failing.
    pub updates: bool,
}

pub struct TestResult {
    pub verdict: Verdict,
    /// What to print, which for a failure has the details.
    pub row: String,
    pub warnings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Updated,
    Failed,
}

impl Tester {
    /// The programs in these folders, and those of these files that are programs. So `DIR/*` is
    /// much the same as `DIR`.
    pub fn find(
        &self,
        roots: &[PathBuf],
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let is_named_test = |path: &Path| {
            let is_program = || (self.files.read)(path).is_ok_and(|it| detect(&it, None).is_ok());
            ![SCREEN, KEYS].contains(&&*extension(path)) && (roots.len() == 1 || is_program())
        };
        let none = |root| {
            let help = "a test is NAME.bas or a program file, with NAME.screen beside it";
            about(root, "there is no listing to test here").help(help)
        };
        let mut tests = Vec::new();
        for root in roots {
            let mut found = walk(root, notes)?;
            found.retain(|path| is_test(path) || path == root && is_named_test(path));
            if found.is_empty() && root.is_dir() {
                return Err(none(root));
            }
            tests.extend(found);
        }
        roots.first().filter(|_| tests.is_empty()).map_or(Ok(tests), |root| Err(none(root)))
    }

    pub fn run(&self, path: &Path) -> TestResult {
        let (mut given, mut notes) = (Vec::new(), Vec::new());
        let result = self.files.read_all(&[path.to_owned()]).and_then(|files| {
            given = files;
            let mut opened =
                open(&given, &Wanted { machine: self.machine, program: None }, &mut notes)?;
            opened.add_neighbours(|| self.files.neighbours(path));
            given.clone_from(&opened.files);
            self.compare(path, &opened, &mut notes)
        });
        let failure = |error| (Verdict::Failed, Finding::among(&given, &error).render(false));
        let (verdict, details) = result.unwrap_or_else(failure);
        let row = match verdict {
            Verdict::Passed => format!("ok       {}", shown(path)),
            Verdict::Updated => format!("updated  {}", shown(path)),
            Verdict::Failed => format!("FAILED   {}\n{}\n\n", shown(path), details.trim_end()),
        };
        TestResult { verdict, row, warnings: worth_telling(&given, &notes) }
    }

    pub fn summary(&self, verdicts: &[Verdict]) -> String {
        let [passed, updated, failed] = [Verdict::Passed, Verdict::Updated, Verdict::Failed]
            .map(|wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count());
        let updates = if self.updates { format!(", {updated} updated") } else { String::new() };
        format!("{}: {passed} passed{updates}, {failed} failed", count(verdicts.len(), "test"))
    }

    fn compare(
        &self,
        path: &Path,
        opened: &Opened,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<(Verdict, String), Diagnostic> {
        let mut rig = Rig::new(opened.boot(&BootOptions::default(), notes)?);
        rig.store = Store::new(Overlay::new(Folder::new(folder_of(path))));
        let keys = beside(path, KEYS);
        let script = self.text_if_any(&keys)?.unwrap_or_default().parse::<Script>();
        rig.queue(&script.map_err(|cause| about(&keys, cause.to_string()))?);
        let stopped = match headless::run(&mut rig, self.seconds, &mut ()) {
            Status::Unsupported(fault) => return Ok((Verdict::Failed, printable(&fault.message))),
            Status::Error(fault) => Some(format!("the program stopped with {}", fault.message)),
            _ => None,
        };
        let (actual, source) = (screen_of(opened, &rig), beside(path, SCREEN));
        let expected = self.text_if_any(&source)?;
        let target = if shares_its_name(path) { own(path, SCREEN) } else { source.clone() };
        let details = match expected.as_deref().map(|expected| difference(expected, &actual)) {
            Some(None) => return Ok((Verdict::Passed, String::new())),
            Some(Some(rows)) => format!("- {}\n+ this run\n{rows}", shown(&source)),
            None => format!("There is no {}; --update writes it.", shown(&target)),
        };
        if !self.updates {
            let stopped = stopped.map(|text| printable(&text) + "\n").unwrap_or_default();
            return Ok((Verdict::Failed, stopped + &details));
        }
        let updated = screen::with_wildcards(&actual, &expected.unwrap_or_default());
        (self.files.write)(&target, updated.as_bytes())?;
        notes.extend(stopped.map(|text| Diagnostic::warning("test", text).in_file(opened.main())));
        Ok((Verdict::Updated, String::new()))
    }

    fn text_if_any(&self, path: &Path) -> Result<Option<String>, Diagnostic> {
        if !path.exists() {
            return Ok(None);
        }
        let text = (self.files.read)(path)?.text().map(str::to_owned);
        text.map(Some).ok_or_else(|| about(path, "this is not a text file"))
    }
}

/// On one row, so that a name cannot pass for a result.
fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn binary_extensions() -> impl Iterator<Item = &'static str> {
    PLATFORMS.iter().flat_map(|platform| platform.reads()).copied()
}

/// `game.prg.screen`.
fn own(path: &Path, kind: &str) -> PathBuf {
    path.with_added_extension(kind)
}

/// `game.prg.screen` if there is one, or else `game.screen`.
fn beside(path: &Path, kind: &str) -> PathBuf {
    Some(own(path, kind)).filter(|own| own.exists()).unwrap_or_else(|| path.with_extension(kind))
}

/// Whether `NAME.screen` may be another program's. It is always that of `NAME.bas`.
fn shares_its_name(path: &Path) -> bool {
    let own = extension(path);
    let others = binary_extensions().chain(["bas", "txt", "zip"]).filter(|other| *other != own);
    let spellings = others.flat_map(|other| [other.to_owned(), other.to_ascii_uppercase()]);
    own != "bas" && spellings.into_iter().any(|other| path.with_extension(other).is_file())
}

/// A `.txt` file is a test only if it has a screen or keys, since most are notes. A file that was
/// made from a `.bas` is one only if it has a screen of its own.
fn is_test(path: &Path) -> bool {
    let has = |extension: &str| path.with_extension(extension).is_file();
    match &*extension(path) {
        "bas" => true,
        SCREEN | KEYS => false,
        _ if own(path, SCREEN).is_file() => true,
        "txt" | "zip" => (has(SCREEN) || has(KEYS)) && !has("bas"),
        other => binary_extensions().any(|known| known == other) && !has("bas"),
    }
}

/// With the graph screen only if the program has drawn on it.
fn screen_of(opened: &Opened, rig: &Rig) -> String {
    let facts = rig.cartridge.facts();
    let untouched =
        || opened.platform.prompt(&BootOptions::default(), &mut Vec::new()).facts().graph;
    let graph = facts.graph.filter(|graph| Some(graph) != untouched().as_ref());
    screen::to_text(&facts.screen.unwrap_or_default(), graph.as_deref())
}
