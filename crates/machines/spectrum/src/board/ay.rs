//! The TS2068's AY-3-8912: three square waves, noise and an envelope.

use typein_core::SAMPLE_RATE;

pub const REGISTERS: usize = 16;
const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;
const ENVELOPE_SHAPE: usize = 13;
const JOYSTICKS: usize = 14;
/// The bits that each register has.
const WIDTHS: [u8; REGISTERS] = [8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8];

/// The chip's 1.764 MHz clock, divided by eight.
const STEPS_PER_SECOND: u32 = 220_500;
const USES_ENVELOPE: u8 = 0x10;
const LOUDEST: u8 = 15;
const HOLD: u8 = 1;
const ALTERNATE: u8 = 2;
const ATTACK: u8 = 4;
const CONTINUE: u8 = 8;

/// What a program can set and read back.
#[derive(Clone, Default, Hash)]
pub struct Ay {
    registers: [u8; REGISTERS],
    selected: u8,
    /// Counts the writes that start the envelope again.
    envelope_starts: u8,
}

impl Ay {
    pub fn select(&mut self, register: u8) {
        self.selected = register;
    }

    /// As the machine does when a program ends.
    pub fn silence(&mut self) {
        self.registers[MIXER] = u8::MAX;
    }

    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        let Some(width) = WIDTHS.get(register) else { return };
        self.registers[register] = value & u8::MAX >> (8 - width);
        self.envelope_starts =
            self.envelope_starts.wrapping_add((register == ENVELOPE_SHAPE).into());
    }

    /// `None` for the register that the joysticks are wired to.
    pub fn read(&self) -> Option<u8> {
        let register = usize::from(self.selected);
        (register != JOYSTICKS).then(|| self.registers.get(register).copied().unwrap_or(u8::MAX))
    }

    fn period(&self, register: usize) -> u32 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]]).max(1).into()
    }
}

/// Counts steps, and how many whole periods they have made.
#[derive(Clone, Copy, Default)]
struct Counter {
    steps: u32,
    periods: u32,
}

impl Counter {
    /// Returns whether a period has just ended.
    fn step(&mut self, period: u32) -> bool {
        self.steps += 1;
        let has_ended = self.steps >= period;
        if has_ended {
            *self = Self { steps: 0, periods: self.periods.wrapping_add(1) };
        }
        has_ended
    }
}

/// Where the waves have got to, which no program can find out.
#[derive(Default)]
pub struct Synthesiser {
    tones: [Counter; 3],
    noise: Counter,
    noise_bits: u32,
    envelope: Counter,
    envelope_starts: u8,
    remainder: u32,
}

impl Synthesiser {
    /// From 0 to 1.
    pub fn sample(&mut self, ay: &Ay) -> f32 {
        if self.envelope_starts != ay.envelope_starts {
            (self.envelope, self.envelope_starts) = (Counter::default(), ay.envelope_starts);
        }
        self.remainder += STEPS_PER_SECOND;
        let steps = self.remainder / SAMPLE_RATE;
        self.remainder %= SAMPLE_RATE;
        (0..steps).map(|_| self.step(ay)).sum::<f32>() / (3 * steps) as f32
    }

    fn step(&mut self, ay: &Ay) -> f32 {
        if self.noise.step(2 * u32::from(ay.registers[NOISE_PERIOD].max(1))) {
            let feedback = !(self.noise_bits ^ self.noise_bits >> 3) & 1;
            self.noise_bits = self.noise_bits >> 1 | feedback << 16;
        }
        self.envelope.step(2 * ay.period(ENVELOPE_PERIOD));
        let envelope = envelope_level(ay.registers[ENVELOPE_SHAPE], self.envelope.periods);
        let mut level = 0.0;
        for (channel, tone) in self.tones.iter_mut().enumerate() {
            tone.step(ay.period(2 * channel));
            let muted = u32::from(ay.registers[MIXER] >> channel);
            if (tone.periods | muted) & (self.noise_bits | muted >> 3) & 1 != 0 {
                let volume = ay.registers[VOLUMES + channel];
                level += loudness(if volume & USES_ENVELOPE == 0 { volume } else { envelope });
            }
        }
        level
    }
}

/// After so many steps of sixteen to a sweep.
fn envelope_level(shape: u8, steps: u32) -> u8 {
    let (sweep, within) = (steps / 16, steps as u8 % 16);
    let has = |bit| shape & bit != 0;
    match sweep {
        1.. if !has(CONTINUE) => 0,
        1.. if has(HOLD) => LOUDEST * u8::from(has(ATTACK) != has(ALTERNATE)),
        _ if has(ATTACK) != (has(ALTERNATE) && sweep % 2 == 1) => within,
        _ => LOUDEST - within,
    }
}

/// Each step down is 3 dB quieter.
fn loudness(volume: u8) -> f32 {
    let steps_down = LOUDEST - volume;
    let odd_step = if steps_down.is_multiple_of(2) { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
    if volume == 0 { 0.0 } else { odd_step / f32::from(1_u8 << (steps_down / 2)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn envelopes_have_the_shapes_of_the_data_sheet() {
        let outline = |shape| [0, 15, 16, 31, 32].map(|steps| envelope_level(shape, steps));
        assert_eq!(outline(0), [15, 0, 0, 0, 0]);
        assert_eq!(outline(4), [0, 15, 0, 0, 0]);
        assert_eq!(outline(8), [15, 0, 15, 0, 15]);
        assert_eq!(outline(10), [15, 0, 0, 15, 15]);
        assert_eq!(outline(11), [15, 0, 15, 15, 15]);
        assert_eq!(outline(13), [0, 15, 15, 15, 15]);
        assert_eq!(outline(14), [0, 15, 15, 0, 0]);
    }
}
