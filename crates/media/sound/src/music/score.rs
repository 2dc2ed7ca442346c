//! Reads a theme's [notation](typein_core::music) into a list of notes.

use typein_core::music::{Instrument, Part, Section, Theme};
use typein_core::pitch::{self, OCTAVE, PianoKey};

use super::chord::Chord;
use super::instruments::Drum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Key(PianoKey),
    Drum(Drum),
}

/// Its times are in bars.
pub struct Note {
    pub start: f32,
    pub length: f32,
    pub sound: Sound,
    pub part: &'static Part,
}

/// A theme, written out.
pub struct Score {
    pub(super) theme: &'static Theme,
    /// In order of time.
    pub(super) notes: Vec<Note>,
    pub(super) bars: usize,
}

impl Score {
    /// The error names the slip in the notation.
    pub fn read(theme: &'static Theme) -> Result<Self, String> {
        let mut score = Self { theme, notes: Vec::new(), bars: 0 };
        theme.sections.iter().try_for_each(|section| score.add_section(section))?;
        score.notes.sort_unstable_by(|one, other| one.start.total_cmp(&other.start));
        Ok(score)
    }

    /// How long it plays before it repeats, unhurried.
    pub fn seconds(&self) -> f32 {
        self.bars as f32 * self.bar_seconds()
    }

    pub(super) fn bar_seconds(&self) -> f32 {
        f32::from(self.theme.beats_per_bar) * 60.0 / self.theme.beats_per_minute
    }

    fn add_section(&mut self, section: &Section) -> Result<(), String> {
        let bars = section.chords.split('|').count();
        if section.tune.split('|').count() != bars {
            return Err(format!("`{}` does not have the {bars} bars of its chords", section.tune));
        }
        let chords = words(section.chords, bars);
        for part in self.theme.parts {
            for word in words(part.pattern.unwrap_or(section.tune), bars) {
                let chord = chords.iter().rfind(|chord| chord.start <= word.start);
                let name = chord.map_or("", |chord| chord.text);
                let chord = Chord::named(name).ok_or_else(|| format!("`{name}` is no chord"))?;
                let sounds = sounds(word.text, chord, part)
                    .ok_or_else(|| format!("{:?} cannot play `{}`", part.instrument, word.text))?;
                let start = self.bars as f32 + self.swung(word.start);
                let note = |sound| Note { start, length: word.length, sound, part };
                self.notes.extend(sounds.into_iter().map(note));
            }
        }
        self.bars += bars;
        Ok(())
    }

    fn swung(&self, time: f32) -> f32 {
        let semiquaver = 1.0 / (4.0 * f32::from(self.theme.beats_per_bar));
        let is_second = (time / semiquaver).round() as u32 % 2 == 1;
        if is_second { time + self.theme.swing * semiquaver } else { time }
    }
}

struct Word {
    text: &'static str,
    start: f32,
    length: f32,
}

/// What sounds in a line that is repeated to fill `bars`.
fn words(line: &'static str, bars: usize) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for (number, bar) in line.split('|').cycle().take(bars).enumerate() {
        let count = bar.split_whitespace().count() as f32;
        for (place, text) in bar.split_whitespace().enumerate() {
            let (start, length) = (number as f32 + place as f32 / count, 1.0 / count);
            match words.last_mut() {
                Some(held) if text == "-" => held.length += length,
                _ => words.push(Word { text, start, length }),
            }
        }
    }
    words.retain(|word| word.text != ".");
    words
}

fn sounds(word: &str, chord: Chord, part: &Part) -> Option<Vec<Sound>> {
    if part.instrument == Instrument::Drums {
        return word.chars().map(|letter| Drum::lettered(letter).map(Sound::Drum)).collect();
    }
    let lowest = pitch::key(part.lowest)?;
    let keys = match word {
        "*" => chord.keys(lowest),
        _ => vec![pitch::key(word).or_else(|| chord.key(word, lowest))?],
    };
    Some(keys.into_iter().map(|key| Sound::Key(key + OCTAVE * part.octaves_up)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(chords: &'static str, tune: &'static str, part: Part) -> Result<Score, String> {
        let (sections, parts) = (vec![Section { chords, tune }].leak(), vec![part].leak());
        let theme =
            Theme { beats_per_minute: 120.0, beats_per_bar: 4, swing: 0.5, sections, parts };
        Score::read(Box::leak(Box::new(theme)))
    }

    fn notes(score: Result<Score, String>) -> Vec<(f32, f32, Sound)> {
        score.unwrap().notes.iter().map(|note| (note.start, note.length, note.sound)).collect()
    }

    #[test]
    fn words_share_their_bar_and_are_held_over_its_end() {
        let score = read("C | C", "c4 . - e4 | - g4", Part::tune(Instrument::Chip, 1.0));
        assert_eq!(score.as_ref().unwrap().seconds(), 4.0);
        let expected = [(0.0, 0.25, 60), (0.75, 0.75, 64), (1.5, 0.5, 67)];
        assert_eq!(notes(score), expected.map(|(at, length, key)| (at, length, Sound::Key(key))));
    }

    #[test]
    fn a_pattern_goes_round_and_follows_the_chords() {
        let bass = Part::pattern(Instrument::Bass, 1.0, "1 3' 7, 8").above("a1");
        let heard = notes(read("Am | F G7", ". | .", bass)).into_iter().map(|note| note.2);
        assert_eq!(Vec::from_iter(heard), [33, 48, 33, 45, 41, 57, 41, 55].map(Sound::Key));
        let whole = notes(read("F", ".", Part::pattern(Instrument::Piano, 1.0, "*")));
        assert!([60, 65, 69].iter().all(|key| whole.contains(&(0.0, 1.0, Sound::Key(*key)))));
    }

    #[test]
    fn every_second_semiquaver_swings() {
        let hats = Part::pattern(Instrument::Drums, 1.0, "h h h . . . . . . . . . . . . .");
        let starts = notes(read("C", ".", hats)).into_iter().map(|note| note.0 * 16.0);
        assert_eq!(Vec::from_iter(starts), [0.0, 1.5, 2.0]);
    }

    #[test]
    fn a_slip_is_named() {
        let slip = |chords, tune| read(chords, tune, Part::tune(Instrument::Chip, 1.0)).err();
        assert_eq!(slip("C", "h4").unwrap(), "Chip cannot play `h4`");
        assert_eq!(slip("C9", "c4").unwrap(), "`C9` is no chord");
        assert!(slip("C | G", "c4").unwrap().contains("the 2 bars"));
    }
}
