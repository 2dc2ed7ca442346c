//! Turns what a [`Speaker`](typein_core::Speaker) has gathered into one stream of samples, and
//! with the feature `device` plays it.

mod chip;
#[cfg(feature = "device")]
mod device;
mod mixer;
mod voice;

#[cfg(feature = "device")]
pub use device::Device;
pub use mixer::Mixer;

/// A stretch of time as a count of samples.
fn samples_in(seconds: f32) -> usize {
    (seconds * typein_core::SAMPLE_RATE as f32).round() as usize
}
