//! The arguments of a command that prints a changed listing, or saves it over the old one.

use std::path::PathBuf;

use clap::Args;
use typein_console::{self as console, Failure};
use typein_listing::{Platform, SourceFile};

use crate::files::{self, Choice};

#[derive(Args)]
pub struct Rewrite {
    /// A listing; - for standard input
    file: PathBuf,

    /// Change the file, instead of printing the result
    #[arg(long)]
    pub write: bool,

    #[command(flatten)]
    choice: Choice,
}

impl Rewrite {
    /// A program file is taken as `list` gives it.
    pub fn open(&self) -> Result<(&'static dyn Platform, SourceFile), Failure> {
        let given = files::read(&self.file)?;
        if self.write && (given.text().is_none() || files::is_standard_stream(&self.file)) {
            let error = files::about(&self.file, "--write changes only a text listing in a file");
            return Err(error.help("leave it out, and the listing is printed").into());
        }
        let opened = self.choice.open(&[given])?;
        Ok((opened.platform, console::attempt(&[], |notes| opened.listing(notes))?))
    }

    pub fn finish(&self, old: &SourceFile, text: &str) -> Result<(), Failure> {
        let bytes = old.encoding().unwrap_or_default().encode(text);
        match self.write {
            true if old.text() == Some(text) => Ok(()),
            true => Ok(files::write(&self.file, &bytes)?),
            false => console::print_file(text, &bytes),
        }
    }
}
