//! Turns what a cartridge shows and plays into files that other programs open.

mod animation;
mod audio;
mod framing;
mod palette;
mod still;

pub use animation::GifRecorder;
pub use audio::WavRecorder;
pub use still::png;
