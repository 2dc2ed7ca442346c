//! Battleship's music: a shanty in D minor, in the six-eight of a swell.

use typein_core::music::Heat::{Blazing, Hot, Warm};
use typein_core::music::Instrument::{Bass, Bell, Brass, Drums, Flute, Pluck, SoftBass, Strings};
use typein_core::music::{Part, Section, Theme};

pub static THEME: Theme = Theme {
    beats_per_minute: 66.0,
    beats_per_bar: 2,
    swing: 0.0,
    sections: &[VERSE, VERSE, CHORUS, VERSE, FOG, CHORUS],
    parts: &[
        Part::tune(Flute, 0.75).octave_up(),
        Part::pattern(SoftBass, 0.8, "1 - - 5 - 1").above("bb1"),
        Part::pattern(Drums, 0.5, "k . h t . h | k . h t r r").until(Hot),
        Part::pattern(Strings, 0.36, "*").above("f3"),
        Part::pattern(Pluck, 0.4, "1 5 8 3' 8 5").above("d3").from(Warm),
        // The sonar.
        Part::pattern(Bell, 0.16, "8 | . | . | .").above("a4").from(Warm),
        Part::tune(Brass, 0.6).from(Hot),
        Part::pattern(Drums, 0.55, MARCH).from(Hot),
        Part::pattern(Brass, 0.25, "* . * * . .").above("d3").from(Blazing),
        Part::pattern(Drums, 0.45, "c | . | . | .").from(Blazing),
        Part::pattern(Bass, 0.6, "1 1 1 8 1 1").above("bb1").when_tense(),
    ],
};

pub static VICTORY: Theme = Theme::fanfare(
    112.0,
    &[Section { chords: "Bb C | D", tune: "f4 bb4 d5 f5 - d5 g4 c5 e5 g5 - e5 | f#5 - - ." }],
);

pub static DEFEAT: Theme = Theme {
    beats_per_minute: 66.0,
    beats_per_bar: 2,
    swing: 0.0,
    sections: &[Section { chords: "Gm A | Dm", tune: "bb4 a4 g4 e4 - c#4 | d4 - - - - ." }],
    parts: &[
        Part::tune(Brass, 0.8),
        Part::pattern(Strings, 0.6, "* * | *").above("d3"),
        Part::pattern(SoftBass, 0.9, "1 1 | 1").above("bb1"),
        Part::pattern(Drums, 0.6, "t t | kt"),
    ],
};

const MARCH: &str = "k . s s s . kt . s . s . | k . s s s . kt . s s s s";

const VERSE: Section = Section {
    chords: "Dm | Dm | C | C | Dm | F | Gm A | Dm",
    tune: "d4 - a4 a4 - g4  | a4 - d5 a4 - f4 | g4 - e4 c4 - e4   | g4 - - - - . |
           d4 - a4 a4 - bb4 | c5 - a4 f4 - a4 | bb4 a4 g4 a4 - e4 | d4 - - - - .",
};

const CHORUS: Section = Section {
    chords: "F | C | Gm | Dm | Bb | F | Gm | A",
    tune: "c5 - - f5 - -    | e5 - d5 c5 - g4 | bb4 - - d5 - -   | d5 c5 bb4 a4 - . |
           f4 - bb4 d5 - f5 | f5 - e5 c5 - a4 | g4 - bb4 d5 - g4 | a4 - - c#5 - .",
};

const FOG: Section = Section {
    chords: "Bb | Bb | Dm | Dm | Eb | Gm | Asus | A",
    tune: "f4 - - - - d4  | f4 - g4 f4 - .  | a4 - - - - f4 | d4 - - - - . |
           g4 - - bb4 - - | d5 - - bb4 - g4 | a4 - - d5 - - | c#5 - - e5 - .",
};
