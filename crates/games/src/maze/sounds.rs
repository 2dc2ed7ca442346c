//! What the maze sounds like. Every note fits the theme's D major.

use typein_core::Wave::{Bell, Hiss, Tine};
use typein_core::{Envelope, Tone, pitch};

use super::grid::{Edge, Side};

/// From one note of the bloom to the next.
const CHIME_SECONDS: f32 = 0.06;

/// A swish, and the latch that it ends in.
pub fn swing(count: u32) -> [Tone; 2] {
    let swish = Tone::new(Hiss, 1200.0, 0.12).filtered(1500.0, 6000.0).shaped(Envelope::Swelling);
    [swish.at_volume(0.5), Tone::struck(Tine, 587.3, 0.25).after(0.1).varied(count)]
}

/// Each heading has its note, so that a route plays a tune.
pub fn step(step: Edge) -> Tone {
    let hertz = match step.side {
        Side::Top => 370.0,
        Side::Right => 440.0,
        Side::Left => 493.9,
        Side::Bottom => 587.3,
    };
    Tone::struck(Tine, hertz, 0.12).at_volume(0.3)
}

pub fn bloom() -> impl Iterator<Item = Tone> {
    (0u8..).zip(pitch::notes("d5 f#5 a5 d6 f#6")).map(|(count, hertz)| {
        let chime = Tone::struck(Bell, hertz, 1.0).at_volume(0.4).with_reverb(0.7);
        chime.after(CHIME_SECONDS * f32::from(count))
    })
}
