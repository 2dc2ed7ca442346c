//! Sessions on a simulated network. No socket is opened.

mod cheats;
mod connecting;
mod matches;
mod network;
mod table;
