//! The two ways to keep a game the same on both sides.

mod commitment;
mod duel;
mod echoes;
mod rollback;
mod timeline;

pub use commitment::Commitment;
pub(crate) use duel::Duel;
pub(crate) use rollback::Rollback;
pub use timeline::Timeline;
