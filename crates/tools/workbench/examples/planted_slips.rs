//! Measures `check` on a collection: how quiet it is, and how many planted slips it finds.
//! It takes every file that it is given for a correct program.
//!
//! `cargo run --release -p typein-workbench --example planted_slips -- FILE...`

use std::collections::{BTreeMap, HashSet};

use typein_catalogue::{Wanted, open};
use typein_core::Random;
use typein_listing::{Diagnostic, Platform, Severity, SourceFile, TokenKind};
use typein_workbench::check;

const SEED: u64 = 1;
const SAMPLE: usize = 200;

/// Shorter programs are mostly test fragments.
const LEAST_LINES: usize = 10;

struct Program {
    platform: &'static dyn Platform,
    listing: SourceFile,
    findings: Vec<Diagnostic>,
}

#[derive(Default)]
struct Tally {
    programs: usize,
    errors: usize,
    warnings: usize,
    planted: usize,
    found: usize,
}

impl Tally {
    fn add(&mut self, worst: Option<Severity>, found: Option<bool>) {
        self.programs += 1;
        self.errors += usize::from(worst == Some(Severity::Error));
        self.warnings += usize::from(worst == Some(Severity::Warning));
        self.planted += usize::from(found.is_some());
        self.found += usize::from(found == Some(true));
    }
}

fn main() {
    let mut seen = HashSet::new();
    let mut programs: Vec<_> = (std::env::args().skip(1))
        .filter_map(|path| load(&path))
        .filter(|program| seen.insert(program.listing.bytes().to_vec()))
        .collect();

    let mut random = Random::new(SEED, 0);
    for last in (1..programs.len()).rev() {
        programs.swap(last, random.below(last + 1));
    }
    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    let mut all = Tally::default();
    for program in &programs {
        let worst = program.findings.iter().max_by_key(|finding| finding.severity);
        if let Some(worst) = worst.filter(|worst| worst.severity > Severity::Note) {
            println!("{:8}{worst}", if worst.is_error() { "error" } else { "warning" });
        }
        let found = (all.planted < SAMPLE).then(|| plant(program, &mut random)).flatten();
        for tally in [tallies.entry(program.platform.name()).or_default(), &mut all] {
            tally.add(worst.map(|finding| finding.severity), found);
        }
    }
    println!("          programs  with an error  only warnings  slips planted  found");
    for (machine, tally) in tallies.into_iter().chain([("all", all)]) {
        let Tally { programs, errors, warnings, planted, found } = tally;
        println!("{machine:9}{programs:9}{errors:15}{warnings:15}{planted:15}{found:7}");
    }
}

fn load(path: &str) -> Option<Program> {
    let file = SourceFile::new(path, std::fs::read(path).ok()?);
    let opened = open(&[file], &Wanted::default(), &mut Vec::new()).ok()?;
    let listing = opened.listings(&mut Vec::new()).into_iter().next()?.ok()?;
    let platform = opened.platform;
    let is_long = platform.outline(&listing).lines.len() >= LEAST_LINES;
    is_long.then(|| Program { findings: check(platform, &listing), platform, listing })
}

/// Changes one O, 0, l, I or 1 outside strings, remarks and data for one that looks like it.
/// Returns whether a new error or warning then points into that line.
fn plant(program: &Program, random: &mut Random) -> Option<bool> {
    let text = program.listing.text()?;
    let mut places = Vec::new();
    for line in program.platform.outline(&program.listing).lines {
        let is_code = |kind: &TokenKind| {
            !matches!(kind, TokenKind::String | TokenKind::Remark | TokenKind::Data)
        };
        let code = line.tokens.iter().filter(|token| is_code(&token.kind)).map(|token| token.span);
        let bytes = line.number_span.into_iter().chain(code).flat_map(|span| span.range());
        places.extend(
            bytes.filter(|&at| b"O0lI1".contains(&text.as_bytes()[at])).map(|at| (at, line.span)),
        );
    }
    let &(at, line) = random.pick(&places)?;
    let slips: &[&str] = match &text[at..=at] {
        "O" => &["0"],
        "0" => &["O"],
        "l" => &["1", "I"],
        "I" => &["1", "l"],
        _ => &["l", "I"],
    };
    let slip = *random.pick(slips)?;
    let changed =
        SourceFile::new(program.listing.name(), [&text[..at], slip, &text[at + 1..]].concat());
    // The machine too must be found again, as it would be for the user.
    let opened = open(std::slice::from_ref(&changed), &Wanted::default(), &mut Vec::new());
    let is_found = opened.is_ok_and(|opened| {
        check(opened.platform, &changed).iter().any(|finding| {
            finding.severity > Severity::Note
                && finding.span.is_some_and(|span| line.covers(span))
                && !program.findings.contains(finding)
        })
    });
    if !is_found {
        let [before, after] = [&text[line.start..at], &text[at + 1..line.end]];
        println!("missed  {}: {before}«{slip}»{after}", program.listing.name());
    }
    Some(is_found)
}
