//! `typein recover`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use typein_console::{self as console, Failure};
use typein_runtime::store::{Discarded, in_round_words, users_bin};

use crate::files;

#[derive(Args)]
pub struct RecoverArgs {
    /// Codes from the list, or names of files for the newest version of each
    #[arg(value_name = "WHICH")]
    wanted: Vec<String>,

    /// Write it to this file, not to where it was
    #[arg(long, value_name = "FILE", requires = "wanted")]
    to: Option<PathBuf>,
}

pub fn run(args: &RecoverArgs) -> Result<ExitCode, Failure> {
    let mut bin = users_bin();
    let held: Vec<_> = bin
        .contents()
        .map_err(|cause| Failure::new(format!("the bin cannot be read: {cause}")))?
        .collect();
    if args.wanted.is_empty() {
        console::print_bytes(held.iter().map(row).collect::<String>().as_bytes())?;
        let advice = match held[..] {
            [] => "There is nothing to recover",
            _ => "`typein recover CODE` puts one back",
        };
        console::announce(&format!(
            "{advice}. Replaced and deleted files are kept {}.",
            bin.limits()
        ));
    }
    if args.to.is_some() && args.wanted.len() > 1 {
        return Err(Failure::new("--to takes one file"));
    }
    let found = args.wanted.iter().map(|wanted| find(&held, wanted));
    for file in found.collect::<Result<Vec<_>, _>>()? {
        let place = args.to.as_deref().unwrap_or(Path::new(&file.place));
        match &args.to {
            Some(path) => files::write(path, &file.bytes)?,
            None => bin.restore(file).map_err(|cause| Failure::in_file(place, cause))?,
        }
        console::announce(&format!("Recovered {}", place.display()));
    }
    Ok(ExitCode::SUCCESS)
}

fn row(file: &Discarded) -> String {
    let (when, size) = (in_round_words(file.age), file.bytes.len());
    let place = file.place.replace(char::is_control, "?");
    format!("{}  {when:<14}  {size:>9} bytes  {place}\n", file.code())
}

/// A name is first taken as a path from the working folder, and then as that of a file anywhere.
fn find<'a>(held: &'a [Discarded], wanted: &str) -> Result<&'a Discarded, Failure> {
    let path = std::path::absolute(wanted)
        .ok()
        .and_then(|path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)));
    let is_here = |file: &&Discarded| path.as_deref() == Some(Path::new(&file.place));
    (held.iter().find(|file| file.code() == wanted))
        .or_else(|| held.iter().find(is_here))
        .or_else(|| held.iter().find(|file| file.name == wanted))
        .ok_or_else(|| Failure::new(format!("no {wanted} is kept; `typein recover` lists what is")))
}
