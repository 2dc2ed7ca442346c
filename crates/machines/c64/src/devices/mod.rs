//! What is plugged into the machine.

pub mod drive;
