//! Turns the chip's voices into samples, through its filter and its volume.

use std::f32::consts::PI;

use typein_core::SAMPLE_RATE;

use super::Chip;
use super::voice::WAVE_TOP;
use crate::CYCLES_PER_SECOND;

/// Steps that are averaged into one sample, which tames aliasing and keeps the filter stable.
const OVERSAMPLING: u64 = 4;
const STEP_RATE: u64 = SAMPLE_RATE as u64 * OVERSAMPLING;

const LOW_PASS: u8 = 0x10;
const BAND_PASS: u8 = 0x20;
const HIGH_PASS: u8 = 0x40;
const MUTE_VOICE_3: u8 = 0x80;
const LOWEST_CUTOFF_HERTZ: f32 = 30.0;
const HERTZ_PER_CUTOFF_STEP: f32 = 5.8;

/// One voice at its loudest.
const VOICE_GAIN: f32 = 0.25;
/// The mixer rests off centre, so that changing the volume clicks.
const MIXER_OFFSET: f32 = 0.1;
/// How fast the output's capacitor drains that offset away, for each sample.
const DRAIN: f32 = 0.002;

#[derive(Debug)]
pub struct Synthesiser {
    chip: Chip,
    /// Time, register and value of the writes that have yet to be heard.
    pub writes: Vec<(u64, u8, u8)>,
    step: u64,
    band: f32,
    low: f32,
    offset: f32,
}

impl Synthesiser {
    pub(super) fn new(mut chip: Chip, now: u64) -> Self {
        chip.run_until(now);
        let step = now * STEP_RATE / u64::from(CYCLES_PER_SECOND);
        let offset = MIXER_OFFSET * volume(&chip);
        Self { chip, writes: Vec::new(), step, band: 0.0, low: 0.0, offset }
    }

    pub fn play_until(&mut self, now: u64, samples: &mut Vec<f32>) {
        let time_of = |step: u64| step * u64::from(CYCLES_PER_SECOND) / STEP_RATE;
        let mut heard = 0;
        while time_of(self.step + OVERSAMPLING) <= now {
            let mut sum = 0.0;
            for _ in 0..OVERSAMPLING {
                self.step += 1;
                self.chip.run_until(time_of(self.step));
                while let Some(&(_, register, value)) =
                    self.writes.get(heard).filter(|write| write.0 <= self.chip.time)
                {
                    self.chip.write(register, value);
                    heard += 1;
                }
                sum += self.mix();
            }
            let level = sum / OVERSAMPLING as f32;
            self.offset += (level - self.offset) * DRAIN;
            samples.push((level - self.offset).clamp(-1.0, 1.0));
        }
        self.writes.drain(..heard);
    }

    fn mix(&mut self) -> f32 {
        let [cutoff_low, cutoff_high, routing, mode] = self.chip.filter;
        let (mut direct, mut filtered) = (MIXER_OFFSET, 0.0);
        for (index, voice) in self.chip.voices.iter().enumerate() {
            if voice.level() == 0 || !voice.has_wave() {
                continue;
            }
            let wave = f32::from(voice.wave(self.chip.source(index))) / f32::from(WAVE_TOP);
            let output = (2.0 * wave - 1.0) * f32::from(voice.level()) / 255.0 * VOICE_GAIN;
            if routing >> index & 1 == 1 {
                filtered += output;
            } else if index != 2 || mode & MUTE_VOICE_3 == 0 {
                direct += output;
            }
        }
        // A state-variable filter. The tiny bias keeps it clear of slow denormal numbers.
        let cutoff = f32::from(u16::from(cutoff_high) << 3 | u16::from(cutoff_low & 7));
        let rate =
            2.0 * PI * (LOWEST_CUTOFF_HERTZ + cutoff * HERTZ_PER_CUTOFF_STEP) / STEP_RATE as f32;
        let damping = 1.0 / (0.707 + f32::from(routing >> 4) / 15.0);
        self.low += rate * self.band;
        let high = filtered + 1e-9 - self.low - damping * self.band;
        self.band += rate * high;
        let passes = [(LOW_PASS, self.low), (BAND_PASS, self.band), (HIGH_PASS, high)];
        let passed: f32 =
            passes.iter().filter(|(bit, _)| mode & bit != 0).map(|(_, level)| level).sum();
        (direct + passed) * volume(&self.chip)
    }
}

fn volume(chip: &Chip) -> f32 {
    f32::from(chip.filter[3] & 15) / 15.0
}
