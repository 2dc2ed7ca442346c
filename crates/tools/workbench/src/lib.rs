//! Tools on listings. They work on bytes and touch no file, so a browser can use them too.
//!
//! Everything starts with [`open`], which unpacks files and finds their machine.

mod check;
pub mod checksum;
mod examples;
pub mod inspect;
mod open;
mod platforms;
mod renumber;
pub mod report;
pub mod scan;
pub mod screen_test;

pub use check::check;
pub use examples::{EXAMPLES, Example};
pub use open::{Detection, Opened, Wanted, choices, detect, open, unpack};
pub use platforms::{PLATFORMS, platform};
pub use renumber::{Numbering, renumber};
