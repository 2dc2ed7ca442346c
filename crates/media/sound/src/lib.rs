//! Turns what a [`Speaker`](typein_core::Speaker) has gathered into one stream of samples, and
//! with the feature `device` plays it.
//!
//! Give each tick's speaker to [`Mixer::add`], and ask [`Mixer::fill`] for samples as they are
//! needed. Effects go straight to voices. A theme is read into a [`Score`], which the sequencer
//! plays on the samples' own clock, so that a late frame does not upset the beat.

mod chip;
#[cfg(feature = "device")]
mod device;
mod mixer;
mod music;
mod synth;

#[cfg(feature = "device")]
pub use device::Device;
pub use mixer::Mixer;
pub use music::Score;

const RATE: f32 = typein_core::SAMPLE_RATE as f32;

/// A stretch of time as a count of samples.
fn samples_in(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}
