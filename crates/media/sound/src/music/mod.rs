//! From a written theme to tones: the notation, the instruments and the sequencer.

mod chord;
mod instruments;
mod score;
mod sequencer;

pub use score::Score;
pub use sequencer::Sequencer;
