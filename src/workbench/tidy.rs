//! `typein tidy`.

use std::process::ExitCode;

use clap::Args;
use typein_console::{self as console, Failure};
use typein_listing::SourceFile;
use typein_workbench::report::Locator;

use super::rewrite::Rewrite;

#[derive(Args)]
pub struct Tidy {
    #[command(flatten)]
    listing: Rewrite,
}

impl Tidy {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let (machine, listing) = self.listing.open()?;
        let tidied = typein_workbench::tidy(machine, &listing);
        self.listing.finish(&listing, &tidied.text)?;
        let result = SourceFile::of_text(listing.name(), &*tidied.text);
        let locator = Locator::new(&result);
        tidied.left.iter().for_each(|problem| console::tell(&locator.locate(problem)));
        console::say(&tidied.summary(&listing));
        Ok(ExitCode::SUCCESS)
    }
}
