//! Squash's music: a strut in F major, like the title tune of an afternoon's sport on television.

use typein_core::music::Heat::{Blazing, Hot, Warm};
use typein_core::music::Instrument::{Bass, Bell, Brass, Chip, Drums, Piano, Pluck, Strings};
use typein_core::music::{Part, Section, Theme};

pub static THEME: Theme = Theme {
    beats_per_minute: 116.0,
    beats_per_bar: 4,
    swing: 0.16,
    sections: &[VERSE, VERSE, CHORUS, BREAK, VERSE, CHORUS],
    parts: &[
        Part::tune(Chip, 0.9),
        Part::pattern(Bass, 1.0, BASS).above("a1"),
        Part::pattern(Drums, 0.7, "k h r h k k r h").until(Warm),
        Part::pattern(Drums, 0.85, GROOVE).from(Warm),
        Part::pattern(Piano, 0.42, ". . * . . . * . . . . * . . * .").above("g3").from(Warm),
        Part::pattern(Pluck, 0.4, "1 . 5 8 . 5 3' . 8 . 5 8 . 3' 5 .").above("f3").from(Hot),
        Part::pattern(Strings, 0.4, "*").above("a3").from(Hot),
        Part::tune(Brass, 0.55).octave_down().from(Blazing),
        Part::tune(Bell, 0.25).octave_up().from(Blazing),
        Part::pattern(Drums, 0.5, "t h h h t h h h t h h h t h t h").when_tense(),
    ],
};

pub static FANFARE: Theme = Theme::fanfare(
    132.0,
    &[Section { chords: "F F Bb C | F", tune: "c5 c5 c5 f5 - - d5 f5 bb5 g5 - e5 | f5 - - ." }],
);

const BASS: &str = "1 - . 1 . . 8 . 1 - . 5 . 7 8 . | 1 - . 1 . . 8 . 5 - . 5 3 . 1 .";

const GROOVE: &str = "
    kh . h k sh . h h kh . kh . sh . h . | kh . h k sh . h h kh . kh . sh . o . |
    kh . h k sh . h h kh . kh . sh . h . | kh . h k sh . h h kh . s  s t  . t s";

const VERSE: Section = Section {
    chords: "F | Dm7 | Gm7 | C7 | F | Dm7 | Bb C7 | F",
    tune:
        "c5 . a4 c5 - d5 c5 . | f5 - . d5 - c5 a4 . | bb4 . g4 bb4 - d5 f5 - | e5 - d5 c5 - - . . |
           c5 . a4 c5 - d5 f5 . | a5 - . f5 - d5 c5 . | d5 f5 . d5 e5 g5 . e5  | f5 - - . . . . .",
};

const CHORUS: Section = Section {
    chords: "Bb | C7 | Am7 | Dm7 | Gm7 | Am7 | Bb | Csus C7",
    tune: "a5 - - f5 - - d5 -  | g5 - - e5 - - c5 d5 | e5 - g5 e5 - c5 - a4  | d5 - - - . . a4 c5 |
           d5 - - bb4 - - g4 - | e5 - - c5 - - a4 -  | f5 - d5 f5 - a5 - bb5 | g5 - - - - - . .",
};

/// A call and its answer, as two players trade strokes.
const BREAK: Section = Section {
    chords: "Dm7 | G7 | Dm7 | G7 | Bb | Am7 | Gm7 | C7",
    tune: "d5 . d5 . . c5 d5 . f5 - . . . . . . | . . b4 . d5 . f5 - e5 - d5 . . . . . |
           d5 . d5 . . c5 d5 . a5 - . . . . . . | . . g5 . f5 . d5 - b4 - g4 . . . . . |
           d5 f5 a5 - - f5 d5 . | c5 e5 g5 - - e5 c5 . | bb4 d5 f5 - g5 - a5 - | bb5 - g5 - e5 - . .",
};
