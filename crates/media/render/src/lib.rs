//! Turns a [`Picture`](typein_core::Picture) of character cells into what a host can show.
//!
//! [`cells`] gives a terminal its characters, [`pixels`] gives a capture its pixels, and a
//! [`Stage`] sets those pixels into a scene for the window and the browser.

pub mod cells;
pub mod pixels;
mod stage;

pub use stage::Stage;
