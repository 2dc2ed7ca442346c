//! The Commodore 64 (PAL) with BASIC V2, rebuilt without its ROM.

mod basic;
pub mod charset;
mod clock;
mod code;
mod computer;
mod drive;
mod editor;
mod float;
mod formats;
mod hardware;
mod kernal;
mod listing;
mod machine;
pub mod palette;
pub mod petscii;
mod platform;
mod rom;
mod text_screen;
mod trap;
mod usual;

pub use basic::token::keyword;
pub use clock::{CYCLES_PER_SECOND, Clock};
pub use float::{Float, MathError, Rnd};
pub use machine::C64;
pub use platform::Commodore64;
pub use text_screen::TextScreen;
