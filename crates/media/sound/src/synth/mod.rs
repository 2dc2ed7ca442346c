//! The synthesiser: any number of tones at once, in a room.

mod filter;
mod oscillator;
mod reverb;
mod voice;

use typein_core::Tone;

use reverb::Reverb;
use voice::Voice;

/// The most samples that are made in one go.
pub const BLOCK: usize = 256;
/// Further tones are dropped. A game that is run fast asks for any number.
const MOST_VOICES: usize = 96;

#[derive(Default)]
pub struct Synth {
    voices: Vec<Voice>,
    reverb: Reverb,
}

impl Synth {
    pub fn play(&mut self, tone: Tone) {
        if self.voices.len() < MOST_VOICES {
            self.voices.push(Voice::new(tone));
        }
    }

    /// Ends every tone quickly, without a click.
    pub fn damp(&mut self) {
        self.voices.iter_mut().for_each(Voice::damp);
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty() && self.reverb.is_silent()
    }

    /// Writes the next samples, at most [`BLOCK`] of them.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        let to_reverb = &mut [0.0; BLOCK][..out.len()];
        self.voices.iter_mut().for_each(|voice| voice.add_to(out, to_reverb));
        self.voices.retain(|voice| !voice.has_ended());
        self.reverb.add_to(out, to_reverb);
    }
}
