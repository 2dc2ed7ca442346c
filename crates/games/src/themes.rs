//! Tests of all four games' music, as it comes out of the mixer.

use typein_core::music::{Heat, Instrument, Mood, Music, Theme};
use typein_core::{SAMPLE_RATE, Speaker};
use typein_sound::{Mixer, Score};

use crate::{battleship, maze, pong, squash};

static THEMES: [&Theme; 4] =
    [&squash::theme::THEME, &pong::theme::THEME, &maze::theme::THEME, &battleship::theme::THEME];
static FANFARES: [&Theme; 5] = [
    &squash::theme::FANFARE,
    &pong::theme::FANFARE,
    &maze::theme::FANFARE,
    &battleship::theme::VICTORY,
    &battleship::theme::DEFEAT,
];

fn peak(music: Music, seconds: u32) -> f32 {
    let (mut mixer, mut speaker) = (Mixer::recording(), Speaker::on());
    speaker.cue(music);
    let mut tick = [0.0; SAMPLE_RATE as usize / 60];
    (0..60 * seconds).fold(0.0, |peak, _| {
        mixer.add(&speaker);
        mixer.fill(&mut tick);
        tick.iter().fold(peak, |peak, sample| sample.abs().max(peak))
    })
}

#[test]
fn a_theme_lasts_over_a_minute_and_a_fanfare_a_few_seconds() {
    for theme in THEMES {
        assert!(Score::read(theme).unwrap().seconds() > 70.0);
    }
    for fanfare in FANFARES {
        assert!((2.0..5.0).contains(&Score::read(fanfare).unwrap().seconds()));
    }
}

#[test]
fn a_theme_always_has_lead_bass_and_drums_and_gains_a_voice_at_each_step() {
    for theme in THEMES {
        let playing = |mood| theme.parts.iter().filter(move |part| part.plays_in(mood));
        let moods = Heat::ALL.map(|heat| Mood { heat, is_tense: false });
        for mood in moods {
            let has = |instrument| playing(mood).any(|part| part.instrument == instrument);
            assert!(has(Instrument::Drums) && (has(Instrument::Bass) || has(Instrument::SoftBass)));
            assert!(playing(mood).any(|part| part.pattern.is_none()));
            assert!(playing(Mood { is_tense: true, ..mood }).count() > playing(mood).count());
        }
        let loudness = moods.map(|mood| playing(mood).map(|part| part.volume).sum::<f32>());
        assert!(loudness.is_sorted_by(|calmer, hotter| calmer < hotter), "{loudness:?}");
    }
}

#[test]
fn the_loudest_music_leaves_room_for_the_effects() {
    let fullest = Mood { heat: Heat::Blazing, is_tense: true };
    let themes = THEMES.map(|theme| Music::Theme(theme, fullest));
    for music in themes.into_iter().chain(FANFARES.map(Music::Fanfare)) {
        let peak = peak(music, 5);
        assert!((0.15..0.65).contains(&peak), "{peak} for {music:?}");
    }
}
