//! What the ROM drives: the console, the beeper, the printer and the tape deck.

pub mod beeper;
pub mod console;
pub mod printer;
pub mod tape;
