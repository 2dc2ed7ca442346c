//! The two ways to keep a game the same on both sides.

mod commitment;
mod moves;
mod played_tones;
mod rollback;
mod timeline;

pub use commitment::Commitment;
pub(crate) use moves::Moves;
pub(crate) use rollback::Rollback;
pub use timeline::Timeline;
