//! The maze's music: a slow walk by lamplight in D major, with room to think.

use typein_core::music::Heat::{Blazing, Hot, Warm};
use typein_core::music::Instrument::{Bell, Chip, Drums, Flute, Piano, Pluck, SoftBass, Strings};
use typein_core::music::{Part, Section, Theme};

pub static THEME: Theme = Theme {
    beats_per_minute: 92.0,
    beats_per_bar: 4,
    swing: 0.1,
    sections: &[SETTING_OUT, WINDING, SETTING_OUT, DEAD_END],
    parts: &[
        Part::tune(Piano, 0.9),
        Part::pattern(SoftBass, 0.75, "1 - - 5 8 - 5 . | 1 - - 1 5 - - .").above("b1"),
        Part::pattern(Drums, 0.45, "k . h . r . h k . . kh . r . h h"),
        Part::pattern(Strings, 0.3, "*").above("f#3"),
        // Up and down, like the maze's two diagonals.
        Part::pattern(Pluck, 0.35, "1 5 7 3' 5' 3' 7 5").above("f#3").from(Warm),
        Part::tune(Flute, 0.45).octave_down().from(Hot),
        Part::pattern(Drums, 0.4, ". h . h s h . h . h . h s h o .").from(Hot),
        Part::tune(Bell, 0.25).octave_up().from(Blazing),
        Part::pattern(Chip, 0.18, "1 3 5 8 1 3 5 8 1 3 5 8 1 3 5 8").above("a4").when_tense(),
    ],
};

/// Short and light, since a level may take only seconds.
pub static FANFARE: Theme = Theme {
    beats_per_minute: 184.0,
    beats_per_bar: 4,
    swing: 0.0,
    sections: &[Section { chords: "G A | D", tune: "b4 d5 g5 b5 c#5 e5 a5 c#6 | d6 - - ." }],
    parts: &[
        Part::tune(Piano, 1.0),
        Part::tune(Bell, 0.6),
        Part::pattern(Strings, 0.7, "* * | *").above("a3"),
        Part::pattern(SoftBass, 0.9, "1 1 | 1").above("b1"),
        Part::pattern(Drums, 0.5, "k h k h | kc"),
    ],
};

const SETTING_OUT: Section = Section {
    chords: "Dmaj7 | Bm7 | Gmaj7 | Asus A | Dmaj7 | F#m7 | Gmaj7 | A",
    tune: "f#5 a5 c#6 a5 | b5 - - f#5 - - d5 - | . b4 d5 f#5 - - e5 d5 | e5 - - . |
           f#5 a5 d6 c#6 | a5 - - e5 - - c#5 - | d5 - f#5 - b5 - a5 g5 | e5 - - .",
};

const WINDING: Section = Section {
    chords: "Em7 | F#m7 | Gmaj7 | Bm7 | Em7 | F#m7 | Cmaj7 | Asus A",
    tune: "g5 f#5 e5 - b4 - - - | a5 g5 f#5 - c#5 - - - | b5 a5 g5 - d5 - f#5 - | - - . . |
           g5 f#5 e5 - b5 - - - | a5 c#6 e6 c#6         | b5 g5 e5 -            | d5 c#5",
};

const DEAD_END: Section = Section {
    chords: "Bm7 | Gmaj7 | D | A | Bm7 | Gmaj7 | Em7 | A7",
    tune: "d5 . f#5 . | b5 - - .  | a5 . f#5 . | e5 - - . |
           d5 . f#5 . | d6 - b5 . | g5 - e5 g5 | a5 - - .",
};
