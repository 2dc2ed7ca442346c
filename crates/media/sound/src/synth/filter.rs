//! A low-pass filter whose cutoff may move: a state-variable filter, integrated by trapezoids.

use crate::RATE;

/// A little under the √2 of a flat filter, so that a sweep is heard.
const DAMPING: f32 = 1.1;
/// Above this the cutoff's tangent can no longer be taken for its angle.
const HIGHEST_HERTZ: f32 = 12_000.0;

#[derive(Default)]
pub struct LowPass {
    band: f32,
    low: f32,
}

impl LowPass {
    pub fn pass(&mut self, sample: f32, cutoff_hertz: f32) -> f32 {
        let gain = cutoff_hertz.clamp(0.0, HIGHEST_HERTZ) * (std::f32::consts::PI / RATE);
        let band = (self.band + gain * (sample - self.low)) / (1.0 + gain * (gain + DAMPING));
        let low = self.low + gain * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        low
    }
}
