//! Plays what is cued, in time.

use std::ptr;

use typein_core::music::{Mood, Music, Theme};
use typein_core::{Tone, pitch};

use super::instruments;
use super::score::{Note, Score, Sound};
use crate::RATE;
use crate::synth::Synth;

/// A theme stops when it has not been cued for this long: soon, but not for one late frame.
const PATIENCE_SECONDS: f32 = 0.25;
const TENSE_HASTE: f32 = 1.12;
/// A note is held for this share of its time, so that the next is heard to begin.
const LEGATO: f32 = 0.94;
/// Notes between the beats are this much softer.
const OFF_BEAT: f32 = 0.8;

/// A place in a score.
struct Reading {
    score: Score,
    next_note: usize,
    bar: f64,
}

impl Reading {
    fn of(theme: &'static Theme) -> Option<Self> {
        Some(Self { score: Score::read(theme).ok()?, next_note: 0, bar: 0.0 })
    }

    fn is_over(&self) -> bool {
        self.bar >= self.score.bars as f64
    }

    fn go_to(&mut self, bar: f64) {
        self.bar = bar;
        self.next_note = self.score.notes.partition_point(|note| f64::from(note.start) < bar);
    }

    /// Starts the notes of the next `seconds`, each at its own sample.
    fn play(&mut self, seconds: f32, mood: Mood, synth: &mut Synth) {
        let bar_seconds = self.score.bar_seconds() / if mood.is_tense { TENSE_HASTE } else { 1.0 };
        let end = self.bar + f64::from(seconds / bar_seconds);
        let notes = self.score.notes[self.next_note..].iter();
        for note in notes.take_while(|note| f64::from(note.start) < end) {
            self.next_note += 1;
            if note.part.plays_in(mood) {
                let delay = (f64::from(note.start) - self.bar) as f32 * bar_seconds;
                let volume = note.part.volume * accent(note, self.score.theme);
                for tone in tones(note, bar_seconds) {
                    synth.play(tone.after(delay.max(0.0)).at_volume(tone.volume * volume));
                }
            }
        }
        self.bar = end;
    }
}

fn tones(note: &Note, bar_seconds: f32) -> Vec<Tone> {
    let seconds = note.length * bar_seconds * LEGATO;
    match note.sound {
        Sound::Key(key) => instruments::note(note.part.instrument, pitch::hertz(key), seconds),
        Sound::Drum(drum) => drum.tones(),
    }
}

fn accent(note: &Note, theme: &Theme) -> f32 {
    if (note.start * f32::from(theme.beats_per_bar)).fract() == 0.0 { 1.0 } else { OFF_BEAT }
}

#[derive(Default)]
pub struct Sequencer {
    synth: Synth,
    theme: Option<Reading>,
    fanfare: Option<Reading>,
    last_cue: Option<Music>,
    /// The mood that is heard. It follows the cue up at once, and down at the next bar.
    mood: Mood,
    patience: f32,
}

impl Sequencer {
    pub fn cue(&mut self, music: Music) {
        let last_cue = self.last_cue.replace(music);
        match music {
            Music::Theme(theme, mood) => {
                if !self.theme.as_ref().is_some_and(|old| ptr::eq(old.score.theme, theme)) {
                    (self.theme, self.fanfare) = (Reading::of(theme), None);
                }
                let heat =
                    if self.patience > 0.0 { self.mood.heat.max(mood.heat) } else { mood.heat };
                (self.mood, self.patience) = (Mood { heat, ..mood }, PATIENCE_SECONDS);
            }
            Music::Fanfare(fanfare) if last_cue != Some(music) => {
                self.synth.damp();
                (self.fanfare, self.patience) = (Reading::of(fanfare), 0.0);
                self.go_to_next_section();
            }
            Music::Fanfare(_) => {}
        }
    }

    pub fn is_silent(&self) -> bool {
        self.patience <= 0.0 && self.fanfare.is_none() && self.synth.is_silent()
    }

    pub fn is_playing_theme(&self) -> bool {
        self.patience > 0.0 && self.fanfare.is_none()
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        let seconds = out.len() as f32 / RATE;
        if let Some(fanfare) = &mut self.fanfare {
            fanfare.play(seconds, Mood::default(), &mut self.synth);
            self.fanfare.take_if(|fanfare| fanfare.is_over());
            self.patience -= seconds;
        } else if self.patience > 0.0 {
            self.play_theme(seconds);
            self.patience -= seconds;
            if self.patience <= 0.0 {
                self.synth.damp();
            }
        }
        self.synth.fill(out);
    }

    fn play_theme(&mut self, seconds: f32) {
        let Some(theme) = &mut self.theme else { return };
        let bar = theme.bar.floor();
        theme.play(seconds, self.mood, &mut self.synth);
        if theme.is_over() {
            (theme.bar, theme.next_note) = (theme.bar - theme.score.bars as f64, 0);
        }
        if let Some(Music::Theme(_, mood)) = self.last_cue.filter(|_| theme.bar.floor() != bar) {
            self.mood = mood;
        }
    }

    /// After a fanfare the theme takes up a fresh section, and not the middle of a phrase.
    fn go_to_next_section(&mut self) {
        let Some(theme) = &mut self.theme else { return };
        let lengths = theme.score.theme.sections.iter().map(|it| it.chords.split('|').count());
        let mut ends = lengths.scan(0, |end, bars| {
            *end += bars;
            Some(*end)
        });
        let next = ends.find(|&end| end as f64 >= theme.bar).unwrap_or(0);
        theme.go_to((next % theme.score.bars.max(1)) as f64);
    }
}
