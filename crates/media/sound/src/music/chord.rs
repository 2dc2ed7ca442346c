//! Chords by name, and the notes that a pattern takes from them.

use typein_core::pitch::{OCTAVE, PianoKey, split_letter};

#[derive(Clone, Copy)]
pub struct Chord {
    /// Semitones above C.
    root: i32,
    /// The third, the fifth and the seventh, in semitones above the root. Without a seventh, the
    /// last is the octave.
    steps: [i32; 3],
}

impl Chord {
    pub fn named(name: &str) -> Option<Self> {
        let (root, kind) = split_letter(name)?;
        let steps = match kind {
            "" => [4, 7, OCTAVE],
            "m" => [3, 7, OCTAVE],
            "7" => [4, 7, 10],
            "m7" => [3, 7, 10],
            "maj7" => [4, 7, 11],
            "sus" => [5, 7, OCTAVE],
            _ => return None,
        };
        Some(Self { root, steps })
    }

    /// All its notes, each in the octave from `lowest` up, so that one chord lies close to the next.
    pub fn keys(self, lowest: PianoKey) -> Vec<PianoKey> {
        let steps = [0].into_iter().chain(self.steps).filter(|&step| step < OCTAVE);
        steps.map(|step| first_from(lowest, self.root + step)).collect()
    }

    /// The note that a word such as `5` or `3'` stands for.
    pub fn key(self, word: &str, lowest: PianoKey) -> Option<PianoKey> {
        let (degree, marks) = word.split_at_checked(1)?;
        let [third, fifth, seventh] = self.steps;
        let step = match degree {
            "1" => 0,
            "3" => third,
            "5" => fifth,
            "7" => seventh,
            "8" => OCTAVE,
            _ => return None,
        };
        marks.chars().try_fold(first_from(lowest, self.root) + step, |key, mark| match mark {
            '\'' => Some(key + OCTAVE),
            ',' => Some(key - OCTAVE),
            _ => None,
        })
    }
}

fn first_from(lowest: PianoKey, semitones_above_c: i32) -> PianoKey {
    lowest + (semitones_above_c - lowest).rem_euclid(OCTAVE)
}
