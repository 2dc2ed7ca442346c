//! Easing and scatter, for ornament that is worked out from an event's age alone.

use std::f64::consts::TAU;

use super::Vec2;

/// How far `age` has come through `length`, from 0 to 1.
pub fn progress(age: f64, length: f64) -> f64 {
    (age / length).clamp(0.0, 1.0)
}

pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// Starts quickly and settles.
pub fn ease_out(share: f64) -> f64 {
    1.0 - (1.0 - share).powi(3)
}

pub fn ease_in_out(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// Goes a tenth past 1, and settles back.
pub fn overshoot(share: f64) -> f64 {
    const TENSION: f64 = 1.7;
    let left = share - 1.0;
    1.0 + left * left * ((TENSION + 1.0) * left + TENSION)
}

/// From 0 up to 1 and back down.
pub fn arch(share: f64) -> f64 {
    4.0 * share * (1.0 - share)
}

/// Swings between -1 and 1, once a turn.
pub fn wave(turns: f64) -> f64 {
    libm::sin(turns * TAU)
}

/// A step of 1, so many turns clockwise from rightward.
pub fn heading(turns: f64) -> Vec2 {
    Vec2::new(wave(turns + 0.25), wave(turns))
}

/// From 0 to 1: always the same for a seed and an index, and unlike its neighbours'.
pub fn scatter(seed: u64, index: u64) -> f64 {
    f64::from(crate::Random::new(seed, index).bits()) / f64::from(u32::MAX)
}
