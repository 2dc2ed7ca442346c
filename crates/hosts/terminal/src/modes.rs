//! Takes the terminal over, and gives it back whatever happens.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use crossterm::terminal;

/// Each as (on, off). They are undone in reverse order.
const MODES: [(&str, &str); 8] = [
    // The window's title, saved.
    ("\x1b[22;0t", "\x1b[23;0t"),
    // The alternate screen.
    ("\x1b[?1049h", "\x1b[0m\x1b[?1049l"),
    // No cursor.
    ("\x1b[?25l", "\x1b[?25h"),
    // No wrapping, so that the last cell cannot scroll.
    ("\x1b[?7l", "\x1b[?7h"),
    // Clicks, movement, and coordinates in decimal.
    ("\x1b[?1000h\x1b[?1003h\x1b[?1006h", "\x1b[?1006l\x1b[?1003l\x1b[?1000l"),
    // Focus.
    ("\x1b[?1004h", "\x1b[?1004l"),
    // Bracketed paste.
    ("\x1b[?2004h", "\x1b[?2004l"),
    // All of kitty's keyboard protocol, and a query. The answer, if any, comes like other input.
    ("\x1b[>31u\x1b[?u", "\x1b[<u"),
];

/// The Windows console reports its input by other means, and needs only the modes for output.
const MODES_USED: usize = if cfg!(windows) { 4 } else { MODES.len() };

static TAKEN: AtomicBool = AtomicBool::new(false);

/// While this lives, a panic gives the terminal back before its message is printed.
pub struct Takeover(());

impl Takeover {
    pub fn begin() -> io::Result<Self> {
        let (host, print_message) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == host {
                give_back();
            }
            print_message(panic);
        }));
        let takeover = Self(());
        take()?;
        Ok(takeover)
    }

    /// Gives the terminal back for the duration of `away`, and for good if that says not to go on.
    pub fn lend(&self, away: impl FnOnce() -> io::Result<bool>) -> io::Result<bool> {
        give_back();
        let goes_on = away()?;
        if goes_on {
            take()?;
        }
        Ok(goes_on)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        give_back();
    }
}

pub fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    send(&MODES[..MODES_USED].iter().map(|(on, _)| *on).collect::<String>())
}

/// Failures are passed over: they mean that the terminal is gone.
fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = send(&MODES[..MODES_USED].iter().rev().map(|(_, off)| *off).collect::<String>());
        let _ = terminal::disable_raw_mode();
    }
}
