//! What the ROM drives: the console, the beeper and the tape deck.

pub mod beeper;
pub mod console;
pub mod tape;
