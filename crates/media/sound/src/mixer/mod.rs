//! Adds effects, music and a chip's samples together, without clicks or clipping.

use typein_core::{Speaker, Volumes};

use crate::chip::ChipStream;
use crate::music::Sequencer;
use crate::synth::{BLOCK, Synth};

/// Quiet enough for three tones at once to stay in range.
const TONE_LEVEL: f32 = 0.3;
const CHIP_LEVEL: f32 = 0.5;
const MUSIC_LEVEL: f32 = 0.14;
/// The share of its level that the music gives up to a loud effect.
const DUCKING: f32 = 0.4;
/// How much of the way the ducking follows the effects in a sample, as they grow and as they die.
const DUCKING_RATES: [f32; 2] = [0.004, 0.0001];
/// The most that a volume moves in one sample.
const VOLUME_STEP: f32 = 0.002;
/// Above this a sample is bent so that it never reaches full scale.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.98;

/// Mono, at [`SAMPLE_RATE`](typein_core::SAMPLE_RATE).
pub struct Mixer {
    effects: Synth,
    music: Sequencer,
    chip: ChipStream,
    /// Of the effects, the music and the chip.
    gains: [f32; 3],
    wanted_gains: [f32; 3],
    /// How loud the effects have lately been, from 0 to 1.
    effects_level: f32,
}

impl Mixer {
    /// For a listener. A chip's samples are held back 25 ms, so that a late frame leaves no gap.
    pub fn live() -> Self {
        Self::with_cushion(0.025)
    }

    /// For a file, where a frame is never late, only a sample short.
    pub fn recording() -> Self {
        Self::with_cushion(0.001)
    }

    fn with_cushion(seconds: f32) -> Self {
        Self {
            effects: Synth::default(),
            music: Sequencer::default(),
            chip: ChipStream::new(seconds),
            gains: [1.0; 3],
            wanted_gains: [1.0; 3],
            effects_level: 0.0,
        }
    }

    /// Equal steps of a volume sound even.
    pub fn set_volumes(&mut self, Volumes { overall, music, effects }: Volumes) {
        let gain = |volume: f32| volume.clamp(0.0, 1.0).powi(2);
        self.wanted_gains = [effects, music, 1.0].map(|volume| gain(volume) * gain(overall));
        if self.is_silent() {
            self.gains = self.wanted_gains;
        }
    }

    /// Its tones start with the next sample; its samples follow those already given.
    pub fn add(&mut self, sound: &Speaker) {
        sound.tones.iter().for_each(|tone| self.effects.play(*tone));
        let [_, music_gain, _] = self.wanted_gains;
        if let Some(music) = sound.music.filter(|_| music_gain > 0.0) {
            self.music.cue(music);
        }
        self.chip.add(&sound.samples);
    }

    /// Whether only zeros are left to come.
    pub fn is_silent(&self) -> bool {
        self.effects.is_silent() && self.music.is_silent() && self.chip.is_silent()
    }

    pub fn is_playing_theme(&self) -> bool {
        self.music.is_playing_theme()
    }

    /// Writes the next samples, each between -1 and 1.
    pub fn fill(&mut self, out: &mut [f32]) {
        for out in out.chunks_mut(BLOCK) {
            let music = &mut [0.0; BLOCK][..out.len()];
            self.effects.fill(out);
            self.music.fill(music);
            out.iter_mut().zip(music).for_each(|(out, music)| *out = self.mix(*out, *music));
        }
    }

    fn mix(&mut self, effect: f32, music: f32) -> f32 {
        for (gain, wanted) in self.gains.iter_mut().zip(self.wanted_gains) {
            *gain += (wanted - *gain).clamp(-VOLUME_STEP, VOLUME_STEP);
        }
        let [effects_gain, music_gain, chip_gain] = self.gains;
        let heard = if effects_gain > 0.0 { effect } else { 0.0 };
        let music = music * MUSIC_LEVEL * self.duck(heard);
        let chip = self.chip.next_sample() * CHIP_LEVEL;
        limit(effect * TONE_LEVEL * effects_gain + music * music_gain + chip * chip_gain)
    }

    /// The share of the music that is left beside this sample of the effects.
    fn duck(&mut self, effect: f32) -> f32 {
        // The floor keeps the level from dwindling into denormal numbers, which are slow.
        let gap = effect.abs().clamp(f32::EPSILON, 1.0) - self.effects_level;
        self.effects_level += gap * DUCKING_RATES[usize::from(gap < 0.0)];
        1.0 - DUCKING * self.effects_level
    }
}

fn limit(sample: f32) -> f32 {
    let (room, over) = (CEILING - KNEE, sample.abs() - KNEE);
    if over > 0.0 { (KNEE + room * over / (room + over)).copysign(sample) } else { sample }
}

#[cfg(test)]
mod tests;
