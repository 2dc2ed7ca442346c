//! `typein test`: runs listings with their keys, and compares their screens with those on file.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use typein_console::{self as console, Failure};
use typein_listing::Platform;
use typein_runtime::headless;
use typein_workbench::test::{Tester, Verdict};

use crate::FAILED;
use crate::files::{FILES, machine_parser};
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

impl Test {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let Self { paths, update: updates, seconds, machine } = self;
        let tester = Tester { files: FILES, machine, seconds, updates };
        let mut verdicts = Vec::new();
        for path in console::attempt(&[], |notes| tester.find(&paths, notes))? {
            let result = tester.run(&path);
            console::tell_some(&result.warnings);
            console::print(&result.row)?;
            verdicts.push(result.verdict);
        }
        console::print(&tester.summary(&verdicts))?;
        Ok(if verdicts.contains(&Verdict::Failed) {
            ExitCode::from(FAILED)
        } else {
            ExitCode::SUCCESS
        })
    }
}
