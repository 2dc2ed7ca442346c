//! What a terminal, or the system around it, can tell the host.

use typein_core::KeyEvent;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(windows, expect(dead_code, reason = "the Windows console reports less"))]
pub enum Report {
    Key(KeyEvent),
    Paste(String),
    /// The pointer's cell, counted from 0, and whether its main button has just gone down.
    Pointer {
        column: i32,
        row: i32,
        click: bool,
    },
    FocusLost,
    /// The terminal has agreed to report key releases.
    KeyReleases,
    Resized,
    /// The process is asked to stop for a while.
    Suspend,
    /// The process was stopped without notice, and another may have used the terminal.
    Continued,
    /// A hang-up, the end of input, or a signal to terminate.
    End,
}
