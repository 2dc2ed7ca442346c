//! Tools on listings. They work on bytes and touch no file, so a browser can use them too.
//!
//! They take what [`typein_catalogue::open`] gives.

mod check;
pub mod checksum;
mod renumber;
pub mod report;
pub mod scan;
pub mod screen_test;

pub use check::check;
pub use renumber::{Numbering, renumber};
