//! Turns a [`Picture`](typein_core::Picture) into characters or into pixels, for every host.

pub mod cells;
pub mod pixels;
