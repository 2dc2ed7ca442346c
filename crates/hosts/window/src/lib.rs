//! Shows an [`App`] in a desktop window, and gives it the keys, the mouse and the gamepads.

mod display;
#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod gamepads;
mod host;
mod keyboard;
mod keys;
mod pointer;
#[cfg(unix)]
mod signals;

use std::panic;

use typein_core::{App, Event};
use winit::event_loop::EventLoop;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The app has not been touched, so another host can take it.
    #[error("no window can open: {0}")]
    CannotOpen(String),
    #[error("the window failed: {0}")]
    Failed(String),
}

/// What other threads send to the window's.
enum Message {
    Event(Event),
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    Gamepad(Event),
    /// Leave with no questions.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has the signal"))]
    Terminate,
}

/// Whether there seems to be a desktop in front of the user.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(any(windows, target_os = "macos")) {
        !is_set("SSH_CONNECTION")
    } else {
        ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    }
}

/// Runs the app until it asks to exit. It can be called once, on the main thread.
/// `size` is the new window's, in the monitor's pixels.
pub fn run(app: &mut dyn App, size: Option<(u16, u16)>) -> Result<(), Error> {
    let event_loop = connect().map_err(Error::CannotOpen)?;
    let mut host = host::Host::new(app, event_loop.create_proxy(), size);
    let ended = event_loop.run_app(&mut host);
    host.outcome.and(ended.map_err(|error| Error::Failed(error.to_string())))
}

fn connect() -> Result<EventLoop<Message>, String> {
    // winit panics when a library that it loads is missing, such as libxkbcommon-x11.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(|| {
        let mut builder = EventLoop::with_user_event();
        // That menu's Quit ends the process at once, with no question and no saving.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        builder.build()
    });
    panic::set_hook(hook);
    match built {
        Ok(built) => built.map_err(|error| without_source_line(&error.to_string()).to_owned()),
        Err(panic) => Err(match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(_) => "a library that the desktop needs is missing".to_owned(),
        }),
    }
}

/// winit opens its messages with the place in its own source that made them.
fn without_source_line(message: &str) -> &str {
    let place_and_cause =
        message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    place_and_cause.map_or(message, |(_, cause)| cause)
}
