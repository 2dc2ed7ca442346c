//! Adds tones and a chip's samples together, without clicks.

use typein_core::Speaker;

use crate::chip::ChipStream;
use crate::voice::Voice;

/// Quiet enough for three tones at once to stay in range.
const TONE_LEVEL: f32 = 0.3;
const CHIP_LEVEL: f32 = 0.5;
/// Further tones are dropped. A game that is run fast asks for any number.
const MOST_VOICES: usize = 48;
/// The most that the volume moves in one sample.
const VOLUME_STEP: f32 = 0.002;

/// Mono, at [`SAMPLE_RATE`](typein_core::SAMPLE_RATE).
pub struct Mixer {
    voices: Vec<Voice>,
    chip: ChipStream,
    volume: f32,
    wanted_volume: f32,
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
        Self { voices: Vec::new(), chip: ChipStream::new(seconds), volume: 1.0, wanted_volume: 1.0 }
    }

    /// From 0 to 1, in steps that sound even.
    pub fn set_volume(&mut self, volume: f32) {
        self.wanted_volume = volume.clamp(0.0, 1.0).powi(2);
        if self.is_silent() {
            self.volume = self.wanted_volume;
        }
    }

    /// Its tones start with the next sample; its samples follow those already given.
    pub fn add(&mut self, sound: &Speaker) {
        let room = MOST_VOICES - self.voices.len();
        self.voices.extend(sound.tones.iter().take(room).map(|tone| Voice::new(*tone)));
        self.chip.add(&sound.samples);
    }

    /// Whether only zeros are left to come.
    pub fn is_silent(&self) -> bool {
        self.voices.is_empty() && self.chip.is_silent()
    }

    /// Writes the next samples, each from -1 to 1.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill_with(|| self.chip.next_sample() * CHIP_LEVEL);
        self.voices.iter_mut().for_each(|voice| voice.add_to(out, TONE_LEVEL));
        self.voices.retain(|voice| !voice.has_ended());
        for sample in out {
            self.volume += (self.wanted_volume - self.volume).clamp(-VOLUME_STEP, VOLUME_STEP);
            *sample = (*sample * self.volume).clamp(-1.0, 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use typein_core::{Tone, Wave};

    use super::*;
    use crate::samples_in;

    fn tones(tones: &[Tone]) -> Speaker {
        let mut speaker = Speaker::on();
        speaker.tones.extend(tones);
        speaker
    }

    fn chip(level: f32, seconds: f32) -> Speaker {
        let mut speaker = Speaker::on();
        speaker.samples = vec![level; samples_in(seconds)];
        speaker
    }

    fn hear(mixer: &mut Mixer, sound: &Speaker, seconds: f32) -> Vec<f32> {
        let mut out = vec![0.0; samples_in(seconds)];
        mixer.add(sound);
        out.chunks_mut(441).for_each(|chunk| mixer.fill(chunk));
        out
    }

    fn cycles(samples: &[f32]) -> usize {
        samples.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count()
    }

    fn steepest(samples: &[f32]) -> f32 {
        samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn a_tone_has_its_pitch() {
        for (tone, expected) in [
            (Tone::beep(262.0, 1.0), 262),
            (Tone::beep(4699.0, 1.0), 4699),
            (Tone::new(Wave::Triangle, 1480.0, 1.0), 1480),
            (Tone::beep(200.0, 1.0).sliding_to(600.0), 400),
        ] {
            let heard = cycles(&hear(&mut Mixer::live(), &tones(&[tone]), 1.0));
            assert!(heard.abs_diff(expected) <= 1, "{heard} for {tone:?}");
        }
    }

    #[test]
    fn a_tone_sounds_after_its_delay_for_its_length() {
        let mut mixer = Mixer::live();
        let out = hear(&mut mixer, &tones(&[Tone::new(Wave::Noise, 900.0, 0.01).after(0.1)]), 0.2);
        assert_eq!(out.iter().position(|sample| *sample != 0.0), Some(4801));
        assert_eq!(out.iter().rposition(|sample| *sample != 0.0), Some(5278));
        assert!(mixer.is_silent());
    }

    #[test]
    fn nothing_starts_or_stops_with_a_click() {
        // A square wave this slow has no edges but its two ends.
        for sound in [tones(&[Tone::beep(1.0, 0.1)]), chip(1.0, 0.1)] {
            let mut mixer = Mixer::live();
            let out = [vec![0.0], hear(&mut mixer, &sound, 0.2)].concat();
            assert!(out[samples_in(0.08)] > 0.29 && mixer.is_silent());
            assert!(steepest(&out) < 0.01, "{}", steepest(&out));
        }
    }

    #[test]
    fn the_volume_glides_to_its_new_level() {
        let mut mixer = Mixer::live();
        let mut out = hear(&mut mixer, &tones(&[Tone::beep(1.0, 0.3)]), 0.1);
        mixer.set_volume(0.5);
        out.extend(hear(&mut mixer, &Speaker::on(), 0.1));
        assert!(steepest(&out) < 0.01);
        assert_eq!(out.last(), Some(&(TONE_LEVEL / 4.0)));
    }

    #[test]
    fn frames_that_come_unevenly_leave_no_gap() {
        let mut mixer = Mixer::live();
        let gaps = [0.02, 0.04, 0.0, 0.033, 0.007, 0.02];
        let out = gaps.map(|gap| hear(&mut mixer, &chip(1.0, 0.02), gap)).concat();
        assert!(out[samples_in(0.04)..].iter().all(|sample| *sample > 0.49));
    }

    #[test]
    fn a_machine_that_runs_fast_builds_no_backlog() {
        let mut mixer = Mixer::live();
        for _ in 0..50 {
            mixer.add(&tones(&[Tone::beep(440.0, 0.1); 10]));
            let out = hear(&mut mixer, &chip(1.0, 0.2), 0.02);
            assert!(out.iter().all(|sample| sample.abs() <= 1.0));
        }
        hear(&mut mixer, &Speaker::on(), 0.25);
        assert!(mixer.is_silent());
    }
}
