//! Lets Ctrl-C in the launching terminal, or a request to terminate, end the run in good order.

use std::thread;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use typein_core::Event;
use winit::event_loop::EventLoopProxy;

use crate::Message;

/// If they cannot be watched, the signals keep their usual effect.
pub fn watch(window: EventLoopProxy<Message>) {
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP]) else { return };
    thread::spawn(move || {
        for signal in signals.forever() {
            let message =
                if signal == SIGINT { Message::Event(Event::Close) } else { Message::Terminate };
            if window.send_event(message).is_err() {
                // The window is gone, so nothing is left to ask.
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        }
    });
}
