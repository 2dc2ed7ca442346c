//! The terminal host: turns what a terminal sends into events, and shows pictures as characters.
//!
//! ```ignore
//! typein_terminal::run(&mut cabinet, Options::default())?;
//! ```
//!
//! [`run`] takes the terminal over until the [`App`] is done, and always gives it back as it was.

mod colour;
mod display;
mod environment;
mod host;
mod modes;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod report;

use std::io::{self, IsTerminal};

use typein_core::App;
pub use typein_render::cells::Dots;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Send nothing but ASCII.
    pub ascii: bool,
    pub dots: Dots,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("standard {0} is not a terminal; use --headless to run without one")]
    NotATerminal(&'static str),
    #[error("this terminal cannot move its cursor (TERM=dumb); use --window or --headless")]
    Dumb,
    #[error("cannot use the terminal: {0}")]
    Io(#[from] io::Error),
}

/// Makes the terminal standard input again, once a pipe that stood there has been read. Without a
/// terminal it does nothing, and [`run`] will say what is wrong.
pub fn reclaim_keyboard() {
    #[cfg(unix)]
    if let Ok(terminal) = std::fs::File::options().read(true).write(true).open("/dev/tty") {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

/// Shows the app until it asks to exit, the terminal goes away, or a signal asks the process to
/// end. In each case the terminal is left as it was found.
pub fn run(app: &mut dyn App, options: Options) -> Result<(), Error> {
    if !io::stdout().is_terminal() {
        return Err(Error::NotATerminal("output"));
    }
    if cfg!(unix) && !io::stdin().is_terminal() {
        return Err(Error::NotATerminal("input"));
    }
    let environment = environment::Environment::read(|name| std::env::var(name).ok());
    if environment.dumb {
        return Err(Error::Dumb);
    }
    let options = Options { ascii: options.ascii || !environment.unicode, ..options };
    match host::run(app, display::Display::new(environment.depth, options)) {
        Err(error) if platform::is_hang_up(&error) => Ok(()),
        outcome => Ok(outcome?),
    }
}
