//! `typein manual` and `typein completions`: the command's help in the forms that a system installs.

use std::process::ExitCode;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use typein_console::{self as console, Failure};

/// The man page of the command, or of one of its subcommands.
pub fn print_page(mut command: Command, subcommand: Option<&str>) -> Result<ExitCode, Failure> {
    command = command.disable_help_subcommand(true);
    command.build();
    let page = match subcommand {
        Some(name) => command
            .find_subcommand(name)
            .ok_or_else(|| Failure::new(format!("there is no command {name:?}")))?,
        None => &command,
    };
    let mut text = Vec::new();
    Man::new(page.clone()).render(&mut text).map_err(Failure::new)?;
    console::print_bytes(&text).map(|()| ExitCode::SUCCESS)
}

pub fn print_completions(mut command: Command, shell: Shell) -> Result<ExitCode, Failure> {
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut command, "typein", &mut text);
    console::print_bytes(&text).map(|()| ExitCode::SUCCESS)
}
