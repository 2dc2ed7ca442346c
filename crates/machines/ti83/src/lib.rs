//! The TI-83, and the monochrome TI-83 Plus and TI-84 Plus, from their documentation and without a ROM.
//!
//! [`Ti83`] reads files and listings, and switches on a [`Calculator`]. Inside, `spelling` turns text
//! into tokens, `syntax` decodes those once into trees, and `engine` runs the trees with the tables
//! in `functions` and `commands`. `calculator` is what a person meets around the engine.

mod calculator;
mod calendar;
mod commands;
mod engine;
mod error;
mod file;
mod fitting;
mod font;
mod functions;
mod graph;
mod home;
mod keyboard;
mod keypad;
mod memory;
mod number;
mod numerical;
mod platform;
mod sample;
mod spelling;
mod syntax;
mod token;
mod value;

pub use calculator::Calculator;
pub use platform::Ti83;
