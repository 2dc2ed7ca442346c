//! Turns the speaker's movements, and the sound chip, into samples.

use std::collections::VecDeque;

use typein_core::SAMPLE_RATE;

use super::ay::{Ay, Synthesiser};
use crate::Model;

const VOLUME: f32 = 0.5;
/// A speaker that is held out makes no sound: the level drifts back by this much each sample.
const DRIFT: f32 = 0.002;
const SILENCE: f32 = 1e-4;

#[derive(Default)]
pub struct Mixer {
    pub is_listening: bool,
    samples: Vec<f32>,
    /// When the speaker moves and whether outwards, for the frames that are yet to be mixed.
    moves: VecDeque<(u64, bool)>,
    is_out: bool,
    resting_level: f32,
    synthesiser: Synthesiser,
}

impl Mixer {
    #[inline]
    pub fn move_speaker(&mut self, clock: u64, is_out: bool) {
        if self.is_listening {
            self.moves.push_back((clock, is_out));
        }
    }

    pub fn mix_frame(&mut self, frame_end: u64, model: Model, ay: &Ay) {
        let (hertz, rate) = (u64::from(model.cycles_per_second()), u64::from(SAMPLE_RATE));
        let frame_start = frame_end - u64::from(model.cycles_per_frame());
        for sample in frame_start * rate / hertz..frame_end * rate / hertz {
            let mut level = self.speaker_level(sample * hertz / rate, (sample + 1) * hertz / rate);
            if model.is_timex() {
                level += self.synthesiser.sample(ay);
            }
            self.resting_level += (level - self.resting_level) * DRIFT;
            let swing = level - self.resting_level;
            self.samples.push(if swing.abs() < SILENCE {
                0.0
            } else {
                (swing * VOLUME).clamp(-1.0, 1.0)
            });
        }
    }

    /// The share of a stretch of time for which the speaker is out.
    fn speaker_level(&mut self, start: u64, end: u64) -> f32 {
        let (mut time_out, mut since) = (0, start);
        while let Some(&(clock, is_out)) = self.moves.front().filter(|(clock, _)| *clock < end) {
            let clock = clock.max(since);
            time_out += u64::from(self.is_out) * (clock - since);
            (self.is_out, since) = (is_out, clock);
            self.moves.pop_front();
        }
        (time_out + u64::from(self.is_out) * (end - since)) as f32 / (end - start) as f32
    }

    /// Adds nothing if all has been silent.
    pub fn hand_over(&mut self, samples: &mut Vec<f32>) {
        if self.samples.iter().any(|&sample| sample != 0.0) {
            samples.extend(&self.samples);
        }
        self.samples.clear();
    }
}
