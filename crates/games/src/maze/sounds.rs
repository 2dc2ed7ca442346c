//! What the maze sounds like.

use typein_core::{Tone, Wave};

use super::grid::{Edge, Side};

pub const FLIP: Tone = Tone::beep(330.0, 0.05).sliding_to(660.0).at_volume(0.4);
const ARRIVAL: Tone = Tone::new(Wave::Triangle, 523.0, 0.4).sliding_to(1047.0).fading();

/// Each heading has its note, so that a route plays a tune.
pub fn step(step: Edge, is_last: bool) -> Tone {
    let hertz = match step.side {
        _ if is_last => return ARRIVAL,
        Side::Top => 392.0,
        Side::Right => 440.0,
        Side::Left => 523.0,
        Side::Bottom => 587.0,
    };
    Tone::new(Wave::Triangle, hertz, 0.04).at_volume(0.35).fading()
}
