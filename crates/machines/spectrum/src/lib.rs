//! The 48K ZX Spectrum and the Timex Sinclair 2068, with no ROM.
//!
//! Program, variables, screen and system variables lie in 64 KB at their true addresses. Each
//! statement is decoded once (`code`) and run by a stack machine (`basic`) that charges the
//! original's T-states (`cost`). Whatever has to wait is a task on an explicit stack (`schedule`),
//! so the machine can be left, and cloned, at any point.

mod basic;
mod code;
mod computer;
mod cost;
mod directory;
mod display;
mod editor;
mod keyboard;
mod keypad;
mod listing;
mod machine;
mod memory;
mod model;
mod number;
mod platform;
mod ports;
mod report;
mod rom_tables;
mod schedule;
mod sound;
mod sysvar;
mod tape;
mod token;
mod z80;

use listing as text;
pub use machine::Spectrum;
pub use model::Model;
pub use rom_tables::ROM_NOTICE;
