//! Pong's music: a night drive in E minor, on a bass that never lets up.

use typein_core::music::Heat::{Blazing, Hot, Warm};
use typein_core::music::Instrument::{Bass, Bell, Brass, Chip, Drums, Pluck, Strings, Synth};
use typein_core::music::{Part, Section, Theme};

pub static THEME: Theme = Theme {
    beats_per_minute: 126.0,
    beats_per_bar: 4,
    swing: 0.0,
    sections: &[VERSE, VERSE, CHORUS, BRIDGE, VERSE, CHORUS],
    parts: &[
        Part::tune(Synth, 0.9),
        Part::pattern(Bass, 0.95, "1 1 8 1 1 8 1 5").above("a1").until(Blazing),
        Part::pattern(Drums, 0.7, "k h k h k h k h").until(Warm),
        Part::pattern(Strings, 0.38, "*").above("g3"),
        Part::pattern(Drums, 0.8, DRIVE).from(Warm),
        Part::pattern(Pluck, 0.45, "1 5 8 3' 5' 3' 8 5 1 5 8 3' 8' 5' 3' 8").above("e3").from(Hot),
        // The demon's: the bass gallops, and horns take up the tune.
        Part::pattern(Bass, 1.0, "1 . 1 1 8 . 1 1 1 . 1 1 8 . 5 8").above("a1").from(Blazing),
        Part::tune(Brass, 0.6).octave_down().from(Blazing),
        Part::pattern(Drums, 0.55, "c | . | . | .").from(Blazing),
        Part::pattern(Bell, 0.2, "8 . . 8 . . 5 .").above("e5").when_tense(),
        Part::pattern(Chip, 0.2, "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1").above("b3").when_tense(),
    ],
};

pub static FANFARE: Theme = Theme::fanfare(
    126.0,
    &[Section { chords: "C D | E", tune: "g4 c5 e5 g5 - e5 a4 d5 f#5 a5 - f#5 | b5 - - ." }],
);

const DRIVE: &str = "
    k . o . ks . o . k . o . ks . o h | k . o . ks . o . k . o . ks . o h |
    k . o . ks . o . k . o . ks . o h | k . o . ks . o . k . s . ks s t t";

const VERSE: Section = Section {
    chords: "Em | Em | C | D | Em | Em | Am | B",
    tune: "b4 - - e5 - - g5 - | f#5 - e5 - b4 - - . | c5 - - e5 - - g5 - | a5 - g5 - f#5 - d5 - |
           b4 - - e5 - - g5 - | b5 - a5 - g5 - e5 - | a5 - - e5 - - c5 - | d#5 - - - f#5 - - .",
};

const CHORUS: Section = Section {
    chords: "C | D | Bm | Em | C | D | G | B",
    tune:
        "g5 - - - . e5 g5 a5  | - - f#5 - d5 - . . | f#5 - - - . d5 f#5 a5 | - - g5 - e5 - . . |
           e5 - g5 - c6 - b5 a5 | - - f#5 - a5 - - - | b5 - - g5 - - d5 -    | d#5 - f#5 - b5 - - .",
};

const BRIDGE: Section = Section {
    chords: "Am | Em | Am | Em | F | C | Am | Bsus B",
    tune: "e5 . e5 . c5 . a4 . | b4 - - - . . . .   | e5 . e5 . a5 . e5 . | g5 - - - . . . . |
           a5 - - f5 - - c5 -  | g5 - - e5 - - c5 - | c5 - e5 - a5 - c6 - | b5 - - - - - . .",
};
