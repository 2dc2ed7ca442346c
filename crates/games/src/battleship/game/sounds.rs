//! What the game sounds like.

use typein_core::{Speaker, Tone, Wave};

use crate::battleship::rules::Answer;

/// The closing tune waits for the last ship to go down.
const TUNE_DELAY: f32 = 0.9;
const NOTE_SECONDS: f32 = 0.16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Placed,
    Ready,
    Refused,
    Shot(Answer),
    Victory,
    Defeat,
}

impl Sound {
    pub fn play(self, speaker: &mut Speaker) {
        let soft = |hertz, seconds| Tone::new(Wave::Triangle, hertz, seconds).fading();
        let noise = |hertz, seconds| Tone::new(Wave::Noise, hertz, seconds).fading();
        let blast = noise(1200.0, 0.45).sliding_to(200.0);
        let tune = |notes: [f32; 4]| {
            let starts = (0..).map(|count| TUNE_DELAY + count as f32 * NOTE_SECONDS);
            let notes = notes.into_iter().zip(starts);
            notes.map(|(hertz, start)| soft(hertz, 2.0 * NOTE_SECONDS).after(start)).collect()
        };
        let tones = match self {
            Self::Placed => vec![soft(330.0, 0.08)],
            // A sonar's ping and its echo.
            Self::Ready => vec![soft(1320.0, 0.4), soft(1320.0, 0.4).after(0.35).at_volume(0.3)],
            Self::Refused => vec![Tone::beep(140.0, 0.12).at_volume(0.5)],
            Self::Shot(Answer::Miss) => vec![
                soft(520.0, 0.09).sliding_to(180.0),
                noise(7000.0, 0.3).after(0.06).at_volume(0.3),
            ],
            Self::Shot(Answer::Hit) => vec![blast, soft(110.0, 0.3).sliding_to(50.0)],
            Self::Shot(Answer::Sunk(_)) => vec![
                blast,
                noise(600.0, 0.7).sliding_to(80.0).after(0.2),
                soft(440.0, 0.7).sliding_to(55.0).after(0.15),
            ],
            Self::Victory => tune([392.0, 523.3, 659.3, 784.0]),
            Self::Defeat => tune([392.0, 349.2, 311.1, 261.6]),
        };
        tones.into_iter().for_each(|tone| speaker.play(tone));
    }
}
