//! One tone, sample by sample.

use typein_core::{SAMPLE_RATE, Tone, Wave};

use crate::samples_in;

/// A tone swells and ends over this long: enough to avoid a click, and to leave most of a 10 ms beep.
const RAMP_SECONDS: f32 = 0.0015;
const HIGHEST_HERTZ: f32 = 20_000.0;

pub struct Voice {
    tone: Tone,
    wait: usize,
    length: usize,
    played: usize,
    /// How far through a cycle it is, from 0 to 1.
    phase: f32,
    noise: u32,
}

impl Voice {
    pub fn new(tone: Tone) -> Self {
        let (wait, length) = (samples_in(tone.delay), samples_in(tone.seconds));
        Self { tone, wait, length, played: 0, phase: 0.0, noise: 0x9e37_79b9 }
    }

    pub fn has_ended(&self) -> bool {
        self.played == self.length
    }

    pub fn add_to(&mut self, out: &mut [f32], level: f32) {
        let waited = self.wait.min(out.len());
        self.wait -= waited;
        for sample in out[waited..].iter_mut().take(self.length - self.played) {
            *sample += self.next_sample() * level;
        }
    }

    fn next_sample(&mut self) -> f32 {
        let Tone { wave, hertz, end_hertz, volume, fades, .. } = self.tone;
        let progress = self.played as f32 / self.length as f32;
        let hertz = hertz + (end_hertz - hertz) * progress;
        let step = hertz.clamp(0.0, HIGHEST_HERTZ) / SAMPLE_RATE as f32;
        let value = match wave {
            Wave::Square => square(self.phase, step),
            Wave::Triangle => 1.0 - 4.0 * ((self.phase + 0.25).fract() - 0.5).abs(),
            Wave::Noise => self.noise as i32 as f32 / i32::MAX as f32,
        };
        let from_edge = self.played.min(self.length - 1 - self.played);
        let ramp = (from_edge as f32 / (RAMP_SECONDS * SAMPLE_RATE as f32)).min(1.0);
        self.played += 1;
        self.turn(step);
        value * ramp * volume * if fades { 1.0 - progress } else { 1.0 }
    }

    fn turn(&mut self, step: f32) {
        let was_high = self.phase < 0.5;
        self.phase = (self.phase + step).fract();
        // Noise takes a new level each half cycle (by xorshift), which gives it a pitch.
        if was_high != (self.phase < 0.5) {
            self.noise ^= self.noise << 13;
            self.noise ^= self.noise >> 17;
            self.noise ^= self.noise << 5;
        }
    }
}

/// Its edges are rounded off over a sample each side (PolyBLEP). Sharp ones would fold the
/// overtones of a high beep back as notes that do not belong to it.
fn square(phase: f32, step: f32) -> f32 {
    let half = phase % 0.5;
    let to_edge = half.min(0.5 - half);
    let height = if to_edge < step { 1.0 - (1.0 - to_edge / step).powi(2) } else { 1.0 };
    if phase < 0.5 { height } else { -height }
}
