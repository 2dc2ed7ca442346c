//! Checks a machine against cases: small programs, each with the result that the original gives.
//!
//! `docs/testing.md` describes their format.

mod compare;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use typein_core::{Cartridge, digest};
use typein_runtime::{Observer, Report, Rig, Script, Span, headless};

pub use compare::Expectation;

#[derive(Clone, Debug, Deserialize)]
pub struct Case {
    pub name: String,
    pub machine: String,
    pub listing: String,
    /// More listings, by program name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub keys: String,
    pub limit: f64,
    pub expect: Expectation,
    /// Why typein is known to differ. Such a case still runs, and must still fail.
    pub known_failure: Option<String>,
}

/// Switches a machine on with the case's program about to run, or says why it cannot.
pub type Boot<'a> = &'a dyn Fn(&Case) -> Result<Box<dyn Cartridge>, String>;

struct EveryTick;

impl Observer for EveryTick {}

impl Case {
    /// The cases in the text of a `.jsonl` file.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, serde_json::Error> {
        serde_json::Deserializer::from_str(text).into_iter().collect()
    }

    /// The first way in which a run differs from what is expected.
    pub fn difference(&self, boot: Boot) -> Option<String> {
        self.observe(boot).map_or_else(Some, |report| self.expect.difference(&report))
    }

    pub fn observe(&self, boot: Boot) -> Result<Report, String> {
        self.run(boot, &mut ()).map(|(report, _)| report)
    }

    /// With the digest of the machine as it is left.
    fn run(&self, boot: Boot, observer: &mut dyn Observer) -> Result<(Report, u64), String> {
        let script = self.keys.parse::<Script>().map_err(|error| error.to_string())?;
        let spans =
            self.expect.memory.keys().map(|span| span.parse()).collect::<Result<Vec<Span>, _>>()?;
        let mut rig = Rig::new(boot(self)?);
        rig.queue(&script);
        let status = headless::run(&mut rig, self.limit, observer);
        Ok((Report::new(&rig, status, &spans), digest(&*rig.cartridge)))
    }

    fn complaint(&self, boot: Boot) -> Option<String> {
        if self.run(boot, &mut ()) != self.run(boot, &mut EveryTick) {
            return Some("coasting differs from running tick by tick".to_owned());
        }
        match (self.difference(boot), &self.known_failure) {
            (None, Some(_)) => Some("passes, but is marked as a known failure".to_owned()),
            (Some(_), Some(_)) => None,
            (difference, None) => difference,
        }
    }
}

/// Runs every case in a folder's `.jsonl` files, and panics with all that went wrong.
///
/// The environment variable `CASE` narrows it to the cases whose `file/name` contains that text.
pub fn check_folder(folder: impl AsRef<Path>, boot: Boot) {
    let wanted = std::env::var("CASE").unwrap_or_default();
    let entries = fs::read_dir(folder).expect("the folder of cases");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a file of cases").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    paths.sort();

    let (mut run, mut complaints) = (0, Vec::new());
    for path in paths {
        let topic = path.file_stem().unwrap_or_default().display();
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{topic}: {error}"));
        for case in Case::parse_all(&text).unwrap_or_else(|error| panic!("{topic}: {error}")) {
            let name = format!("{topic}/{}", case.name);
            if name.contains(&wanted) {
                run += 1;
                complaints
                    .extend(case.complaint(boot).map(|complaint| format!("{name}: {complaint}")));
            }
        }
    }
    assert!(run > 0, "no case was found");
    assert!(
        complaints.is_empty(),
        "{} of {run} cases differ:\n{}",
        complaints.len(),
        complaints.join("\n")
    );
}
