//! The sound that a cartridge makes while it advances.
//!
//! An effect is a few [`Tone`]s, played once. Music is a [`music::Theme`], which the cartridge names on
//! every tick for as long as it should go on. A machine gives its chip's samples.

pub mod music;
pub mod pitch;
mod tone;

use music::Music;
pub use tone::{Envelope, Tone, Wave};

pub const SAMPLE_RATE: u32 = 48_000;

/// Collects sound for whoever listens. A cartridge's hash never depends on whether anyone does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Speaker {
    listening: bool,
    pub tones: Vec<Tone>,
    /// A sound chip's output from -1 to 1 at [`SAMPLE_RATE`], straight after the samples before
    /// it. A silent chip need add none.
    pub samples: Vec<f32>,
    pub music: Option<Music>,
}

impl Speaker {
    pub fn off() -> Self {
        Self::default()
    }

    pub fn on() -> Self {
        Self { listening: true, ..Self::default() }
    }

    /// Samples are worth computing only while this holds.
    pub fn is_on(&self) -> bool {
        self.listening
    }

    pub fn is_empty(&self) -> bool {
        self.tones.is_empty() && self.samples.is_empty() && self.music.is_none()
    }

    pub fn play(&mut self, tone: Tone) {
        self.play_all([tone]);
    }

    pub fn play_all(&mut self, tones: impl IntoIterator<Item = Tone>) {
        if self.listening {
            self.tones.extend(tones);
        }
    }

    /// Says what music fits this tick. A theme stops by itself when the cues do, as in a pause.
    pub fn cue(&mut self, music: Music) {
        if self.listening {
            self.music = Some(music);
        }
    }

    /// Hands over what has gathered, and goes on as before.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { listening: self.listening, ..Self::default() })
    }
}

/// How loud a listener wants things, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub overall: f32,
    pub music: f32,
    /// Of the games. A machine's own sound follows `overall` alone.
    pub effects: f32,
}

impl Volumes {
    pub const FULL: Self = Self { overall: 1.0, music: 1.0, effects: 1.0 };
}
