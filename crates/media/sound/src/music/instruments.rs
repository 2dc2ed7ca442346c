//! What each instrument sounds like: a few tones for each note. Parts of equal volume
//! are about as loud.

use typein_core::Envelope::{Blown, Swelling};
use typein_core::Tone;
use typein_core::Wave::{Bell, Hiss, Noise, Pulse, Saw, Sine, Square, Tine, Triangle};
use typein_core::music::Instrument;

/// Two voices this far apart beat slowly against each other, and sound like many.
const DETUNE: f32 = 1.004;

/// A note that is held for `seconds`. One that is struck rings for as long as it will.
pub fn note(instrument: Instrument, hertz: f32, seconds: f32) -> Vec<Tone> {
    let blown = |wave, volume| Tone::new(wave, hertz, seconds).shaped(Blown).at_volume(volume);
    let struck = |wave, ring, volume| Tone::struck(wave, hertz, ring).at_volume(volume);
    let chorus = |tone: Tone| vec![tone.pitched(DETUNE), tone.pitched(1.0 / DETUNE)];
    match instrument {
        Instrument::Bass => {
            vec![blown(Sine, 0.36), struck(Saw, seconds + 0.2, 0.62).filtered(1_900.0, 260.0)]
        }
        Instrument::SoftBass => {
            vec![blown(Triangle, 0.5), struck(Tine, seconds + 0.3, 0.35).pitched(2.0)]
        }
        Instrument::Chip => {
            let reed = blown(Pulse, 0.6).filtered(5_500.0, 2_600.0);
            vec![reed.with_vibrato(0.008).with_reverb(0.3)]
        }
        Instrument::Synth => {
            chorus(blown(Saw, 0.38).filtered(4_800.0, 1_700.0).with_vibrato(0.005).with_reverb(0.5))
        }
        Instrument::Brass => {
            let horn = blown(Saw, 0.55).filtered(hertz * 5.0, hertz * 2.5).with_vibrato(0.005);
            vec![horn.with_reverb(0.45), horn.pitched(DETUNE).at_volume(0.25)]
        }
        Instrument::Flute => {
            let pipe = blown(Triangle, 0.52).with_vibrato(0.007).with_reverb(0.6);
            vec![pipe, struck(Hiss, 0.12, 0.06).pitched(4.0).filtered(5_000.0, 3_000.0)]
        }
        Instrument::Piano => vec![struck(Tine, 0.25 + 2.0 * seconds, 0.6).with_reverb(0.3)],
        Instrument::Pluck => {
            vec![struck(Square, 0.32, 0.55).filtered(hertz * 7.0, hertz).with_reverb(0.5)]
        }
        Instrument::Bell => vec![struck(Bell, 0.9 + seconds, 0.6).with_reverb(0.6)],
        Instrument::Strings => {
            let bowed = Tone::new(Saw, hertz, seconds * 1.25).shaped(Swelling).at_volume(0.26);
            chorus(bowed.filtered(1_600.0, 900.0).with_reverb(0.6))
        }
        Instrument::Drums => Vec::new(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drum {
    Kick,
    Snare,
    Rim,
    Hat,
    OpenHat,
    Tom,
    Cymbal,
}

impl Drum {
    pub fn lettered(letter: char) -> Option<Self> {
        Some(match letter {
            'k' => Self::Kick,
            's' => Self::Snare,
            'r' => Self::Rim,
            'h' => Self::Hat,
            'o' => Self::OpenHat,
            't' => Self::Tom,
            'c' => Self::Cymbal,
            _ => return None,
        })
    }

    pub fn tones(self) -> Vec<Tone> {
        let skin = |from, to, seconds| Tone::struck(Sine, from, seconds).sliding_to(to);
        let hiss = |above, seconds, volume| {
            Tone::struck(Hiss, above, seconds).filtered(12_000.0, 9_000.0).at_volume(volume)
        };
        match self {
            Self::Kick => vec![skin(105.0, 42.0, 0.3), skin(420.0, 90.0, 0.035).at_volume(0.45)],
            Self::Snare => {
                vec![
                    skin(250.0, 170.0, 0.14).at_volume(0.5),
                    hiss(900.0, 0.26, 0.9).with_reverb(0.3),
                ]
            }
            Self::Rim => vec![Tone::struck(Bell, 620.0, 0.06).at_volume(0.45).with_reverb(0.5)],
            Self::Hat => vec![hiss(8_000.0, 0.08, 0.95)],
            Self::OpenHat => vec![hiss(7_000.0, 0.3, 0.7)],
            Self::Tom => vec![
                skin(165.0, 95.0, 0.45).at_volume(0.8).with_reverb(0.3),
                Tone::struck(Noise, 700.0, 0.05).filtered(2_000.0, 500.0).at_volume(0.25),
            ],
            Self::Cymbal => vec![hiss(4_000.0, 1.8, 0.55).with_reverb(0.4)],
        }
    }
}
