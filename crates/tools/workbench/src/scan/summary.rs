//! The figures of a survey, with near-duplicates taken once.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Serialize;
use typein_listing::printable;

use super::{Category, Entry};

/// Two programs are versions of one if they have this share of the longer one's lines in common.
const COMMON_SHARE: f64 = 0.8;

/// Programs are compared only if they share one of their few lowest digests, as alike ones do.
const DIGESTS_INDEXED: usize = 8;

const MOST_MISSING_SHOWN: usize = 25;

/// Sets `duplicate_of` in each entry that is nearly the same as an earlier one.
pub fn mark_duplicates(entries: &mut [Entry]) {
    let mut originals: HashMap<u64, Vec<usize>> = HashMap::new();
    for index in 0..entries.len() {
        let own = &entries[index].fingerprint;
        let lowest = own[..own.len().min(DIGESTS_INDEXED)].to_vec();
        let candidates = lowest.iter().filter_map(|digest| originals.get(digest)).flatten();
        let original =
            candidates.copied().find(|&other| are_alike(own, &entries[other].fingerprint));
        match original {
            Some(original) => entries[index].duplicate_of = Some(entries[original].name()),
            None => lowest
                .into_iter()
                .for_each(|digest| originals.entry(digest).or_default().push(index)),
        }
    }
}

fn are_alike(one: &[u64], other: &[u64]) -> bool {
    let common = one.iter().filter(|digest| other.binary_search(digest).is_ok()).count();
    common as f64 >= COMMON_SHARE * one.len().max(other.len()) as f64
}

/// Scripts depend on its JSON form: fields may only be added.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub all: Totals,
    /// Those left out of every other figure.
    pub duplicates: usize,
    pub machines: BTreeMap<&'static str, Totals>,
    /// The commonest first.
    pub missing: Vec<Missing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Totals {
    pub programs: usize,
    pub ran: usize,
    pub error: usize,
    pub unsupported: usize,
    pub unreadable: usize,
    pub crashed: usize,
    /// Those of the unsupported that wanted bytes of a ROM.
    pub read_rom: usize,
    /// The mean share of lines reached, among the programs that loaded.
    pub reached: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Missing {
    pub machine: &'static str,
    pub what: String,
    pub programs: usize,
}

impl Totals {
    fn of(entries: &[&Entry]) -> Self {
        let count = |outcome| entries.iter().filter(|entry| entry.outcome == outcome).count();
        let loaded: Vec<_> = entries.iter().filter(|entry| entry.status.is_some()).collect();
        let reached =
            loaded.iter().fold(0.0, |sum, entry| sum + entry.reached) / loaded.len().max(1) as f64;
        Self {
            programs: entries.len(),
            ran: count(Category::Ran),
            error: count(Category::Error),
            unsupported: count(Category::Unsupported),
            unreadable: count(Category::Unreadable),
            crashed: count(Category::Crashed),
            read_rom: entries.iter().filter(|entry| entry.has_read_rom()).count(),
            reached: (reached * 1e3).round() / 1e3,
        }
    }
}

impl Summary {
    pub fn of(entries: &[Entry]) -> Self {
        let distinct: Vec<_> =
            entries.iter().filter(|entry| entry.duplicate_of.is_none()).collect();
        let mut machines: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut missing: BTreeMap<_, usize> = BTreeMap::new();
        for &entry in &distinct {
            let Some(machine) = entry.machine else { continue };
            machines.entry(machine).or_default().push(entry);
            if let (Category::Unsupported, Some(error)) = (entry.outcome, &entry.error) {
                *missing.entry((machine, &error.code)).or_default() += 1;
            }
        }
        let mut missing: Vec<_> = (missing.into_iter())
            .map(|((machine, what), programs)| Missing { machine, what: what.clone(), programs })
            .collect();
        missing.sort_by_key(|missing| std::cmp::Reverse(missing.programs));
        Self {
            all: Totals::of(&distinct),
            duplicates: entries.len() - distinct.len(),
            machines: machines.into_iter().map(|(name, own)| (name, Totals::of(&own))).collect(),
            missing,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "          programs    ran  error  unsupported  unreadable  crashed  lines reached"
        )?;
        for (name, totals) in self.machines.iter().chain([(&"all", &self.all)]) {
            let Totals { programs, ran, error, unsupported, unreadable, crashed, reached, .. } =
                totals;
            write!(out, "{name:9}{programs:9}{ran:7}{error:7}{unsupported:13}{unreadable:12}")?;
            writeln!(out, "{crashed:9}{:14.0}%", reached * 100.0)?;
        }
        if self.all.read_rom > 0 {
            writeln!(out, "Unsupported for reading the ROM: {}", self.all.read_rom)?;
        }
        if self.duplicates > 0 {
            writeln!(out, "Near-duplicates, not counted: {}", self.duplicates)?;
        }
        if !self.missing.is_empty() {
            writeln!(out, "\nMissing, by the programs that need it:")?;
        }
        for Missing { machine, what, programs } in self.missing.iter().take(MOST_MISSING_SHOWN) {
            writeln!(out, "{programs:6}  {machine:9}{}", printable(what))?;
        }
        match self.missing.len().saturating_sub(MOST_MISSING_SHOWN) {
            0 => Ok(()),
            more => writeln!(out, "        and {more} more, which --json lists"),
        }
    }
}

/// Scripts depend on its JSON form: fields may only be added.
#[derive(Serialize)]
pub struct ScanReport<'a> {
    summary: Summary,
    programs: &'a [Entry],
}

impl<'a> ScanReport<'a> {
    pub fn of(programs: &'a [Entry]) -> Self {
        Self { summary: Summary::of(programs), programs }
    }
}

impl fmt::Display for ScanReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.programs.iter().try_for_each(|entry| writeln!(out, "{entry}"))?;
        write!(out, "\n{}", self.summary)
    }
}
