//! One tone, sample by sample.

use typein_core::{Envelope, Tone};

use super::filter::LowPass;
use super::oscillator::{Oscillator, sine, wrap};
use crate::{RATE, samples_in};

/// A tone swells and ends over this long: enough to avoid a click, and to leave most of a 10 ms beep.
const RAMP_SECONDS: f32 = 0.0015;
const DAMPING_SECONDS: f32 = 0.06;
/// A blown note's easing in and out, and how much of its level it loses in between.
const BREATH_SECONDS: [f32; 2] = [0.018, 0.07];
const SAG: f32 = 0.35;
const SWELL_PEAK: f32 = 1.0 / 3.0;
const VIBRATO_HERTZ: f32 = 5.5;
/// Vibrato grows over this long, so that short notes are steady.
const VIBRATO_SECONDS: f32 = 0.4;

pub struct Voice {
    tone: Tone,
    oscillator: Oscillator,
    filter: LowPass,
    wait: usize,
    length: usize,
    played: usize,
    /// Where it stops, and the samples over which it dies before that.
    end: usize,
    last_ramp: f32,
}

impl Voice {
    pub fn new(tone: Tone) -> Self {
        let length = samples_in(tone.seconds);
        Self {
            tone,
            oscillator: Oscillator::new(tone.wave, tone.hertz.to_bits() ^ tone.delay.to_bits()),
            filter: LowPass::default(),
            wait: samples_in(tone.delay),
            length,
            played: 0,
            end: length,
            last_ramp: RAMP_SECONDS * RATE,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.played == self.end
    }

    pub fn damp(&mut self) {
        let ramp = samples_in(DAMPING_SECONDS);
        if self.played == 0 {
            self.end = 0;
        } else if self.played + ramp < self.end {
            (self.end, self.last_ramp) = (self.played + ramp, ramp as f32);
        }
    }

    pub fn add_to(&mut self, out: &mut [f32], to_reverb: &mut [f32]) {
        let waited = self.wait.min(out.len());
        self.wait -= waited;
        let both = out[waited..].iter_mut().zip(&mut to_reverb[waited..]);
        for (out, to_reverb) in both.take(self.end - self.played) {
            let sample = self.next_sample();
            *out += sample;
            *to_reverb += sample * self.tone.reverb;
        }
    }

    fn next_sample(&mut self) -> f32 {
        let Tone { hertz, end_hertz, volume, envelope, filter, .. } = self.tone;
        let progress = self.played as f32 / self.length as f32;
        let level = self.level(progress);
        let sweep = if envelope == Envelope::Struck { 1.0 - level } else { progress };
        let hertz = (hertz + (end_hertz - hertz) * sweep) * self.vibrato();
        let mut sample = self.oscillator.next_sample(hertz, 1.0 - sweep);
        if let Some([start, end]) = filter {
            sample = self.filter.pass(sample, start + (end - start) * sweep);
        }
        let first_ramp = self.played as f32 / (RAMP_SECONDS * RATE);
        self.played += 1;
        let last_ramp = (self.end - self.played) as f32 / self.last_ramp;
        sample * level * volume * first_ramp.min(1.0) * last_ramp.min(1.0)
    }

    fn level(&self, progress: f32) -> f32 {
        let left = 1.0 - progress;
        match self.tone.envelope {
            Envelope::Held => 1.0,
            Envelope::Fading => left,
            Envelope::Struck => (left * left) * (left * left),
            Envelope::Blown => {
                let [rise, fall] = BREATH_SECONDS.map(|seconds| self.tone.seconds / seconds);
                (progress * rise).min(left * fall).min(1.0) * (1.0 - SAG * progress)
            }
            Envelope::Swelling => {
                let height = (progress / SWELL_PEAK).min(left / (1.0 - SWELL_PEAK));
                height * height * (3.0 - 2.0 * height)
            }
        }
    }

    fn vibrato(&self) -> f32 {
        if self.tone.vibrato == 0.0 {
            return 1.0;
        }
        let seconds = self.played as f32 / RATE;
        let depth = self.tone.vibrato * (seconds / VIBRATO_SECONDS).min(1.0);
        1.0 + depth * sine(wrap(seconds * VIBRATO_HERTZ))
    }
}
