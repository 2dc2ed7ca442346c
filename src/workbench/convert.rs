//! `typein list` and `typein convert`: a program as text, or in another format.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use typein_catalogue::{Opened, Wanted};
use typein_listing::{Diagnostic, Platform, Severity, SourceFile, code};

use super::console::{self, Refusal};
use super::files::{self, Choice};

#[derive(Args)]
pub struct List {
    /// A listing, a program file, a tape, a disk or a zip; - for standard input
    file: PathBuf,

    #[command(flatten)]
    choice: Choice,
}

impl List {
    pub fn run(self) -> Result<ExitCode, Refusal> {
        let opened = self.choice.open(&[files::read(&self.file)?])?;
        let text = console::attempt(&opened.files, |notes| {
            let text = opened.list(notes)?;
            notes.extend(other_programs(&opened));
            Ok(text)
        })?;
        console::print(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
pub struct Convert {
    /// What to read; several make one tape, disk or group
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,

    /// What to write. Its extension names the format: .bas, .prg, .tap, .8xp and others
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// Replace OUT if it exists
    #[arg(long, short)]
    force: bool,

    /// Write OUT even if its format cannot hold all that was read
    #[arg(long)]
    lossy: bool,

    #[command(flatten)]
    choice: Choice,
}

impl Convert {
    pub fn run(mut self) -> Result<ExitCode, Refusal> {
        if !self.force && self.output.symlink_metadata().is_ok() {
            let error = files::about(&self.output, "this file exists already");
            return Err(error.help("--force replaces it").into());
        }
        let inputs = files::read_all(&self.inputs)?;
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        self.choice.machine =
            self.choice.machine.or_else(|| implied_machine(&inputs[0], &extension));
        let opened = self.choice.open(&inputs)?;
        let bytes =
            console::attempt(&opened.files, |notes| {
                let bytes = opened.convert_lossily(&extension, notes)?;
                let mut lost = opened.losses(&extension);
                if self.choice.program.is_none() {
                    lost.extend(typein_catalogue::strays(&inputs, opened.platform));
                }
                match typein_catalogue::loss(&extension, &lost) {
                    Some(loss) if self.lossy => {
                        notes.push(Diagnostic { severity: Severity::Warning, ..loss })
                    }
                    Some(loss) => return Err(loss.help(
                        "--program NAME takes one program alone, and --lossy writes all that fits",
                    )),
                    None => {}
                }
                Ok(bytes)
            })?;
        files::write(&self.output, &bytes)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The format that is asked for settles the machine of a listing that suits several.
fn implied_machine(input: &SourceFile, extension: &str) -> Option<&'static dyn Platform> {
    let implied = Wanted::machine_that_writes(extension).filter(|_| input.text().is_some())?;
    let suits = typein_catalogue::detect(input, None).ok().is_none_or(|found| {
        let mut suited = found.rivals.iter().chain([&found.platform]);
        suited.any(|platform| platform.name() == implied.name())
    });
    suits.then_some(implied)
}

/// A listing is of one program, so the user must learn that there are more.
fn other_programs(opened: &Opened) -> Option<Diagnostic> {
    let names = opened.separate_programs();
    (!names.is_empty()).then(|| {
        let message = format!("this is one of {} programs: {}", names.len(), names.join(", "));
        Diagnostic::note(code::WHICH_PROGRAM, message).help("--program NAME gives another")
    })
}
