//! How music is written down, and how a cartridge asks for it.
//!
//! A line is bars with `|` between them. The words of a bar share its time evenly, so eight words
//! are quavers and twelve are triplets.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | `c4`, `f#3`, `bb2` | That note; `c4` is middle C |
//! | `-` | The word before goes on |
//! | `.` | A rest |
//! | `1`, `3`, `5`, `7`, `8` | That note of the chord. Each `'` after it is an octave up, each `,` one down |
//! | `*` | The whole chord |
//! | `k`, `s`, `r`, `h`, `o`, `t`, `c` | For drums: kick, snare, rim, hi-hat, open hi-hat, tom, cymbal. `kh` is two at once |
//!
//! A chord is a capital letter, perhaps `#` or `b`, and perhaps one of `m`, `7`, `m7`, `maj7`, `sus`.

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub beats_per_minute: f32,
    pub beats_per_bar: u8,
    /// How late every second semiquaver comes, as a share of its length.
    pub swing: f32,
    /// In the order in which they are played.
    pub sections: &'static [Section],
    pub parts: &'static [Part],
}

impl Theme {
    /// A flourish for brass and drums. `section` has two bars: a run up, and a note to end on.
    pub const fn fanfare(beats_per_minute: f32, section: &'static [Section; 1]) -> Self {
        const BAND: [Part; 5] = [
            Part::tune(Instrument::Brass, 1.0),
            Part::tune(Instrument::Bell, 0.5).octave_up(),
            Part::pattern(Instrument::Brass, 0.4, "* . * * | * - - .").above("g3"),
            Part::pattern(Instrument::Bass, 1.0, "1 . 1 1 | 1 - - .").above("a1"),
            Part::pattern(Instrument::Drums, 0.9, "ks . s s k . s s ks s t t | kc"),
        ];
        Self { beats_per_minute, beats_per_bar: 4, swing: 0.0, sections: section, parts: &BAND }
    }
}

/// Two lines of as many bars.
#[derive(Debug, PartialEq)]
pub struct Section {
    pub chords: &'static str,
    pub tune: &'static str,
}

/// What one instrument plays, and when.
#[derive(Debug, PartialEq)]
pub struct Part {
    pub instrument: Instrument,
    /// From 0 to 1.
    pub volume: f32,
    /// A line that goes round and round under each section. `None` plays the section's tune.
    pub pattern: Option<&'static str>,
    /// The chords' roots lie in the octave from this note up, as do all the notes of a `*`.
    pub lowest: &'static str,
    pub octaves_up: i32,
    pub entry: Entry,
}

impl Part {
    pub const fn tune(instrument: Instrument, volume: f32) -> Self {
        let entry = Entry::From(Heat::Calm);
        Self { instrument, volume, pattern: None, lowest: "c4", octaves_up: 0, entry }
    }

    pub const fn pattern(instrument: Instrument, volume: f32, line: &'static str) -> Self {
        Self { pattern: Some(line), ..Self::tune(instrument, volume) }
    }

    pub const fn above(self, lowest: &'static str) -> Self {
        Self { lowest, ..self }
    }

    pub const fn octave_up(self) -> Self {
        Self { octaves_up: 1, ..self }
    }

    pub const fn octave_down(self) -> Self {
        Self { octaves_up: -1, ..self }
    }

    pub const fn from(self, heat: Heat) -> Self {
        Self { entry: Entry::From(heat), ..self }
    }

    pub const fn until(self, heat: Heat) -> Self {
        Self { entry: Entry::Until(heat), ..self }
    }

    pub const fn when_tense(self) -> Self {
        Self { entry: Entry::Tense, ..self }
    }

    pub fn plays_in(&self, mood: Mood) -> bool {
        match self.entry {
            Entry::From(heat) => mood.heat >= heat,
            Entry::Until(heat) => mood.heat < heat,
            Entry::Tense => mood.is_tense,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    From(Heat),
    Until(Heat),
    Tense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// Plucked, with a growl that a phone's speaker can still give.
    Bass,
    /// Round and soft.
    SoftBass,
    /// A home computer's pulse wave.
    Chip,
    /// Two saws, a little out of tune with each other.
    Synth,
    Brass,
    Flute,
    Piano,
    Pluck,
    Bell,
    Strings,
    Drums,
}

/// How much is going on. Each step brings in more of a theme's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    #[default]
    Calm,
    Warm,
    Hot,
    Blazing,
}

impl Heat {
    pub const ALL: [Self; 4] = [Self::Calm, Self::Warm, Self::Hot, Self::Blazing];

    /// One step up for each of `thresholds` that `count` has reached.
    pub fn of(count: i32, thresholds: [i32; 3]) -> Self {
        Self::ALL[thresholds.into_iter().filter(|&threshold| count >= threshold).count()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mood {
    pub heat: Heat,
    /// As at match point: the theme is faster, and has a part that drives it on.
    pub is_tense: bool,
}

/// What [`Speaker::cue`](super::Speaker::cue) takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Music {
    /// Goes round for as long as it is cued, and carries on from where it stopped.
    Theme(&'static Theme, Mood),
    /// Breaks into the theme and plays once to its end, however many ticks in a row cue it.
    Fanfare(&'static Theme),
}
