//! One voice: an oscillator with four waveforms, and an envelope.

const GATE: u8 = 0x01;
const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;
const TRIANGLE: u8 = 0x10;
const SAWTOOTH: u8 = 0x20;
const PULSE: u8 = 0x40;
const NOISE: u8 = 0x80;

const PHASE_BITS: u32 = 24;
const PHASE_TOP: u64 = 1 << (PHASE_BITS - 1);
const PHASE_MASK: u64 = (1 << PHASE_BITS) - 1;
/// The noise register shifts sixteen times in each turn of the phase.
const NOISE_SHIFT: u32 = PHASE_BITS - 4;
const NOISE_SEED: u32 = 0x7f_fff8;
/// The bits of the noise register that are heard, from the top.
const NOISE_TAPS: [u32; 8] = [20, 18, 14, 11, 9, 5, 2, 0];
/// Nobody can tell how far noise has run in a long gap, so it is not run further than this.
const MOST_NOISE_STEPS: u64 = 4093;
pub const WAVE_TOP: u16 = 0xfff;

/// Cycles for each step of the envelope, by a rate's number.
const STEP_CYCLES: [u64; 16] =
    [9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251];

#[derive(Clone, Debug, Hash)]
pub struct Voice {
    frequency: [u8; 2],
    pulse_width: [u8; 2],
    control: u8,
    attack_decay: u8,
    sustain_release: u8,
    phase: u64,
    noise: u32,
    level: u8,
    attacking: bool,
    /// Cycles since the envelope's last step.
    waited: u64,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            frequency: [0; 2],
            pulse_width: [0; 2],
            control: 0,
            attack_decay: 0,
            sustain_release: 0,
            phase: 0,
            noise: NOISE_SEED,
            level: 0,
            attacking: false,
            waited: 0,
        }
    }
}

impl Voice {
    pub fn write(&mut self, register: u8, value: u8) {
        match register {
            0 | 1 => self.frequency[usize::from(register)] = value,
            2 | 3 => self.pulse_width[usize::from(register - 2)] = value,
            4 => {
                if (self.control ^ value) & GATE != 0 {
                    (self.attacking, self.waited) = (value & GATE != 0, 0);
                }
                if value & TEST != 0 {
                    self.phase = 0;
                }
                self.control = value;
            }
            5 => self.attack_decay = value,
            _ => self.sustain_release = value,
        }
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    fn frequency(&self) -> u64 {
        if self.control & TEST == 0 { u16::from_le_bytes(self.frequency).into() } else { 0 }
    }

    /// If the phase's top bit rose meanwhile, gives how many cycles ago it last did.
    pub fn run(&mut self, cycles: u64) -> Option<u64> {
        self.run_envelope(cycles);
        let (before, after) = (self.phase, self.phase + self.frequency() * cycles);
        self.phase = after & PHASE_MASK;
        if self.control & NOISE != 0 {
            for _ in 0..((after >> NOISE_SHIFT) - (before >> NOISE_SHIFT)) % MOST_NOISE_STEPS {
                self.noise =
                    self.noise << 1 & 0x7f_ffff | (self.noise >> 22 ^ self.noise >> 17) & 1;
            }
        }
        let has_risen = (after + PHASE_TOP) >> PHASE_BITS != (before + PHASE_TOP) >> PHASE_BITS;
        has_risen.then(|| ((after + PHASE_TOP) & PHASE_MASK) / self.frequency())
    }

    pub fn synchronise(&mut self, cycles_ago: u64) {
        if self.control & SYNC != 0 {
            self.phase = (self.frequency() * cycles_ago) & PHASE_MASK;
        }
    }

    fn run_envelope(&mut self, cycles: u64) {
        self.waited += cycles;
        while let Some(step) = self.step_cycles() {
            let Some(left) = self.waited.checked_sub(step) else { return };
            self.waited = left;
            self.level = if self.attacking { self.level.saturating_add(1) } else { self.level - 1 };
            self.attacking &= self.level < u8::MAX;
        }
        self.waited = 0;
    }

    /// `None` while the level rests.
    fn step_cycles(&self) -> Option<u64> {
        if self.attacking {
            return Some(STEP_CYCLES[usize::from(self.attack_decay >> 4)]);
        }
        let (rate, rest) = match self.control & GATE {
            0 => (self.sustain_release & 15, 0),
            _ => (self.attack_decay & 15, (self.sustain_release >> 4) * 17),
        };
        // Falling slows down as it goes, roughly as an exponential would.
        let slowing = match self.level {
            94.. => 1,
            55.. => 2,
            27.. => 4,
            15.. => 8,
            7.. => 16,
            _ => 30,
        };
        (self.level != rest && self.level != 0).then(|| STEP_CYCLES[usize::from(rate)] * slowing)
    }

    pub fn has_wave(&self) -> bool {
        self.control >= TRIANGLE
    }

    /// Twelve bits. Where several waveforms are chosen, a bit is set only if it is set in all.
    pub fn wave(&self, source: &Voice) -> u16 {
        let ramp = (self.phase >> 12) as u16;
        let only_if =
            |waveform: u8, value: u16| if self.control & waveform == 0 { WAVE_TOP } else { value };
        let ring = if self.control & RING == 0 { 0 } else { source.phase };
        let triangle = if (self.phase ^ ring) & PHASE_TOP == 0 { ramp << 1 } else { !ramp << 1 };
        let is_high =
            ramp >= u16::from_le_bytes(self.pulse_width) & WAVE_TOP || self.control & TEST != 0;
        let noise =
            NOISE_TAPS.iter().fold(0, |bits, tap| bits << 1 | (self.noise >> tap & 1) as u16);
        let all = only_if(TRIANGLE, triangle & WAVE_TOP)
            & only_if(SAWTOOTH, ramp)
            & only_if(PULSE, if is_high { WAVE_TOP } else { 0 })
            & only_if(NOISE, noise << 4);
        if self.has_wave() { all } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_envelope_rises_falls_to_its_sustain_and_is_released() {
        let mut voice = Voice::default();
        for (register, value) in [(5, 0x80), (6, 0xa0), (4, GATE)] {
            voice.write(register, value);
        }
        voice.run(392 * 100);
        assert_eq!(voice.level(), 100);
        voice.run(1_000_000);
        assert_eq!(voice.level(), 0xaa);
        voice.write(4, 0);
        voice.run(7_000);
        assert_eq!(voice.level(), 0);
    }
}
