//! The waves.

use typein_core::Wave;

use crate::RATE;

const FIRST_NOISE: u32 = 0x9e37_79b9;
const HIGHEST_HERTZ: f32 = 20_000.0;
/// A tine and a bell are sines whose phase another sine bends: how much faster that one turns,
/// and by how many cycles it bends the phase at first.
const TINE: (f32, f32) = (1.0, 0.3);
const BELL: (f32, f32) = (3.5, 0.22);

pub struct Oscillator {
    wave: Wave,
    /// How far through a cycle it is, from 0 to 1.
    phase: f32,
    bending_phase: f32,
    noise: u32,
    /// What lies below a hiss's pitch.
    rumble: f32,
}

impl Oscillator {
    /// Hisses of different `seed` do not add up to a louder copy of one.
    pub fn new(wave: Wave, seed: u32) -> Self {
        let noise =
            if wave == Wave::Hiss { seed.wrapping_mul(FIRST_NOISE) | 1 } else { FIRST_NOISE };
        Self { wave, phase: 0.0, bending_phase: 0.0, noise, rumble: 0.0 }
    }

    /// `brightness` falls from 1 to 0 as the tone dies.
    pub fn next_sample(&mut self, hertz: f32, brightness: f32) -> f32 {
        let (phase, step) = (self.phase, hertz.clamp(0.0, HIGHEST_HERTZ) / RATE);
        self.phase = wrap(phase + step);
        match self.wave {
            Wave::Sine => sine(phase),
            Wave::Triangle => triangle(phase),
            Wave::Square => pulse(phase, step, 0.5),
            Wave::Pulse => pulse(phase, step, 0.25) * 0.7,
            Wave::Saw => saw(wrap(phase + 0.5), step),
            Wave::Tine => self.bent_sine(TINE, step, brightness),
            Wave::Bell => self.bent_sine(BELL, step, brightness),
            Wave::Noise => {
                let level = self.noise_level();
                // A new level each half cycle gives it a pitch.
                if (phase < 0.5) != (self.phase < 0.5) {
                    self.stir();
                }
                level
            }
            Wave::Hiss => {
                self.stir();
                let turn = std::f32::consts::TAU * step;
                self.rumble += (self.noise_level() - self.rumble) * turn / (1.0 + turn);
                self.noise_level() - self.rumble
            }
        }
    }

    fn bent_sine(&mut self, (ratio, depth): (f32, f32), step: f32, brightness: f32) -> f32 {
        self.bending_phase = wrap(self.bending_phase + step * ratio);
        sine(wrap(1.0 + self.phase + sine(self.bending_phase) * depth * brightness))
    }

    /// Xorshift.
    fn stir(&mut self) {
        self.noise ^= self.noise << 13;
        self.noise ^= self.noise >> 17;
        self.noise ^= self.noise << 5;
    }

    fn noise_level(&self) -> f32 {
        self.noise as i32 as f32 / i32::MAX as f32
    }
}

/// The fraction of a positive phase. `fract` is a call into the C library on plain x86-64.
pub fn wrap(phase: f32) -> f32 {
    phase - phase as i32 as f32
}

fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs()
}

/// A triangle, rounded by a polynomial to within 0.02% of a sine.
pub fn sine(phase: f32) -> f32 {
    let x = triangle(phase);
    x * (1.570_24 - x * x * (0.641_67 - x * x * 0.071_43))
}

/// Its edge is rounded off over a sample each side (PolyBLEP). A sharp one would fold the
/// overtones of a high note back as notes that do not belong to it.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = |to_edge: f32| if to_edge < step { (1.0 - to_edge / step).powi(2) } else { 0.0 };
    2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
}

/// High for `width` of each cycle, and 0 on average.
fn pulse(phase: f32, step: f32, width: f32) -> f32 {
    saw(wrap(phase + 1.0 - width), step) - saw(phase, step)
}
