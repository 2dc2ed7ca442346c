//! `typein renumber`.

use std::process::ExitCode;

use clap::{Args, value_parser};
use typein_console::{self as console, Failure};
use typein_listing::Diagnostic;
use typein_workbench::report::Locator;
use typein_workbench::{BREAKS_PROGRAM, Numbering, renumber};

use super::rewrite::Rewrite;

#[derive(Args)]
pub struct Renumber {
    #[command(flatten)]
    listing: Rewrite,

    /// The first new number
    #[arg(long, value_name = "LINE", default_value_t = Numbering::default().start)]
    start: u32,

    /// The distance between new numbers
    #[arg(long, value_name = "N", default_value_t = Numbering::default().step)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    step: u32,

    /// Leave the lines before this one as they are
    #[arg(long, value_name = "LINE")]
    from: Option<u32>,

    /// Leave the lines after this one as they are
    #[arg(long, value_name = "LINE")]
    to: Option<u32>,

    /// With --write: change it even if the program may no longer work
    #[arg(long, short)]
    force: bool,
}

impl Renumber {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let (machine, listing) = self.listing.open()?;
        let lines = self.from.unwrap_or(0)..=self.to.unwrap_or(u32::MAX);
        let numbering = Numbering { start: self.start, step: self.step, lines };
        let mut warnings = Vec::new();
        let text = renumber(machine, &listing, &numbering, &mut warnings)
            .map_err(|error| Failure::about(std::slice::from_ref(&listing), &error))?;
        // Each is a jump to mend by hand, so none is left out.
        let locator = Locator::new(&listing);
        warnings.iter().for_each(|warning| console::tell(&locator.locate(warning)));
        if self.listing.write && !self.force && warnings.iter().any(|it| it.code == BREAKS_PROGRAM)
        {
            let error =
                Diagnostic::error(BREAKS_PROGRAM, "the program would break, so it was not changed");
            return Err(error.help("--force changes it all the same").in_file(&listing).into());
        }
        self.listing.finish(&listing, &text)?;
        Ok(ExitCode::SUCCESS)
    }
}
