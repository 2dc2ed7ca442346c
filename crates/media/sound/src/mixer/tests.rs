use typein_core::music::{Heat, Instrument, Mood, Music, Part, Section, Theme};
use typein_core::{Envelope, Tone, Wave};

use super::*;
use crate::samples_in;

fn tones(tones: &[Tone]) -> Speaker {
    let mut speaker = Speaker::on();
    speaker.tones.extend(tones);
    speaker
}

fn chip(level: f32, seconds: f32) -> Speaker {
    let mut speaker = Speaker::on();
    speaker.samples = vec![level; samples_in(seconds)];
    speaker
}

fn hear(mixer: &mut Mixer, sound: &Speaker, seconds: f32) -> Vec<f32> {
    let mut out = vec![0.0; samples_in(seconds)];
    mixer.add(sound);
    out.chunks_mut(441).for_each(|chunk| mixer.fill(chunk));
    out
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count()
}

fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn a_tone_has_its_pitch() {
    for (tone, expected) in [
        (Tone::beep(262.0, 1.0), 262),
        (Tone::beep(4699.0, 1.0), 4699),
        (Tone::new(Wave::Triangle, 1480.0, 1.0), 1480),
        (Tone::beep(200.0, 1.0).sliding_to(600.0), 400),
    ] {
        let heard = cycles(&hear(&mut Mixer::live(), &tones(&[tone]), 1.0));
        assert!(heard.abs_diff(expected) <= 1, "{heard} for {tone:?}");
    }
}

#[test]
fn a_tone_sounds_after_its_delay_for_its_length() {
    let mut mixer = Mixer::live();
    let out = hear(&mut mixer, &tones(&[Tone::new(Wave::Noise, 900.0, 0.01).after(0.1)]), 0.2);
    assert_eq!(out.iter().position(|sample| *sample != 0.0), Some(4801));
    assert_eq!(out.iter().rposition(|sample| *sample != 0.0), Some(5278));
    assert!(mixer.is_silent());
}

#[test]
fn nothing_starts_or_stops_with_a_click() {
    // A square wave this slow has no edges but its two ends.
    for sound in [tones(&[Tone::beep(1.0, 0.1)]), chip(1.0, 0.1)] {
        let mut mixer = Mixer::live();
        let out = [vec![0.0], hear(&mut mixer, &sound, 0.2)].concat();
        assert!(out[samples_in(0.08)] > 0.29 && mixer.is_silent());
        assert!(steepest(&out) < 0.01, "{}", steepest(&out));
    }
}

#[test]
fn the_volume_glides_to_its_new_level() {
    let mut mixer = Mixer::live();
    let mut out = hear(&mut mixer, &tones(&[Tone::beep(1.0, 0.3)]), 0.1);
    mixer.set_volumes(Volumes { overall: 0.5, ..Volumes::FULL });
    out.extend(hear(&mut mixer, &Speaker::on(), 0.1));
    assert!(steepest(&out) < 0.01);
    assert!((out[out.len() - 1] - TONE_LEVEL / 4.0).abs() < 1e-6);
}

#[test]
fn frames_that_come_unevenly_leave_no_gap() {
    let mut mixer = Mixer::live();
    let gaps = [0.02, 0.04, 0.0, 0.033, 0.007, 0.02];
    let out = gaps.map(|gap| hear(&mut mixer, &chip(1.0, 0.02), gap)).concat();
    assert!(out[samples_in(0.04)..].iter().all(|sample| *sample > 0.49));
}

#[test]
fn a_machine_that_runs_fast_builds_no_backlog() {
    let mut mixer = Mixer::live();
    for _ in 0..50 {
        mixer.add(&tones(&[Tone::beep(440.0, 0.1); 10]));
        let out = hear(&mut mixer, &chip(1.0, 0.2), 0.02);
        assert!(out.iter().all(|sample| sample.abs() < CEILING));
    }
    hear(&mut mixer, &Speaker::on(), 0.25);
    assert!(mixer.is_silent());
}

/// Two bars of a second each: a low note, then a high one. Heat adds a hi-hat.
static THEME: Theme = Theme {
    beats_per_minute: 240.0,
    beats_per_bar: 4,
    swing: 0.0,
    sections: &[Section { chords: "A", tune: "a2" }, Section { chords: "A", tune: "a3" }],
    parts: &[
        Part::tune(Instrument::Bass, 1.0),
        Part::pattern(Instrument::Drums, 1.0, "h h h h").from(Heat::Hot),
    ],
};
static FANFARE: Theme = Theme::fanfare(240.0, &[Section { chords: "G | C", tune: "g4 | c5" }]);
const CALM: Music = Music::Theme(&THEME, Mood { heat: Heat::Calm, is_tense: false });

/// Cues `music` on every tick.
fn hear_music(mixer: &mut Mixer, music: Music, seconds: f32) -> Vec<f32> {
    let mut speaker = Speaker::on();
    speaker.cue(music);
    (0..(seconds * 50.0).round() as u32).flat_map(|_| hear(mixer, &speaker, 0.02)).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The pitch over a fifth of a second, to the nearest 110 Hz.
fn pitch_at(samples: &[f32], seconds: f32) -> usize {
    (cycles(&samples[samples_in(seconds)..][..samples_in(0.2)]) * 5 + 55) / 110 * 110
}

#[test]
fn a_theme_goes_round_and_hurries_when_it_is_tense() {
    let calm = hear_music(&mut Mixer::live(), CALM, 10.0);
    assert_eq!([0.6, 1.6, 2.6, 9.6].map(|at| pitch_at(&calm, at)), [110, 220, 110, 220]);
    let tense = Music::Theme(&THEME, Mood { is_tense: true, ..Mood::default() });
    assert_eq!(pitch_at(&hear_music(&mut Mixer::live(), tense, 10.0), 9.5), 110);
}

#[test]
fn heat_brings_in_parts_at_once_and_drops_them_at_the_bar() {
    let has_hat =
        |samples: &[f32]| samples.windows(3).any(|s| (s[0] + s[2] - 2.0 * s[1]).abs() > 0.02);
    let hot = Music::Theme(&THEME, Mood { heat: Heat::Hot, is_tense: false });
    let mixer = &mut Mixer::live();
    assert!(!has_hat(&hear_music(mixer, CALM, 0.2)));
    assert!(has_hat(&hear_music(mixer, hot, 0.2)));
    assert!(has_hat(&hear_music(mixer, CALM, 0.7)));
    assert!(!has_hat(&hear_music(mixer, CALM, 0.8)));
}

#[test]
fn a_theme_stops_in_a_pause_without_a_click_and_carries_on_after_it() {
    let mixer = &mut Mixer::live();
    hear_music(mixer, CALM, 0.3);
    let pause = hear(mixer, &Speaker::on(), 2.0);
    assert!(peak(&pause) > 0.05 && steepest(&pause) < 0.01);
    assert!(peak(&pause[samples_in(0.35)..]) == 0.0 && mixer.is_silent());
    assert_eq!(pitch_at(&hear_music(mixer, CALM, 1.5), 1.1), 220);
}

#[test]
fn a_fanfare_plays_once_to_its_end() {
    let fanfare = Music::Fanfare(&FANFARE);
    let mixer = &mut Mixer::live();
    let once = [hear_music(mixer, fanfare, 0.02), hear(mixer, &Speaker::on(), 5.98)].concat();
    assert!(peak(&once[samples_in(1.5)..]) > 0.05 && mixer.is_silent());
    let cued_on = hear_music(&mut Mixer::live(), fanfare, 6.0);
    assert!(peak(&cued_on[samples_in(4.0)..]) < 0.001);
}

#[test]
fn music_effects_and_a_chip_have_their_own_volumes() {
    let peaks = |volumes| {
        let mixer = || {
            let mut mixer = Mixer::live();
            mixer.set_volumes(volumes);
            mixer
        };
        let beep = hear(&mut mixer(), &tones(&[Tone::beep(440.0, 0.1)]), 0.1);
        let chip = hear(&mut mixer(), &chip(1.0, 0.1), 0.1);
        [beep, hear_music(&mut mixer(), CALM, 0.1), chip].map(|heard| peak(&heard) > 0.0)
    };
    assert_eq!(peaks(Volumes { music: 0.0, ..Volumes::FULL }), [true, false, true]);
    assert_eq!(peaks(Volumes { effects: 0.0, ..Volumes::FULL }), [false, true, true]);
    assert_eq!(peaks(Volumes { overall: 0.0, ..Volumes::FULL }), [false; 3]);
}

#[test]
fn every_envelope_starts_and_ends_at_rest_and_the_hall_dies_away() {
    use Envelope::*;
    for envelope in [Held, Fading, Struck, Blown, Swelling] {
        let tone = Tone::new(Wave::Sine, 50.0, 0.105).shaped(envelope).with_reverb(1.0);
        let mut mixer = Mixer::live();
        let out = hear(&mut mixer, &tones(&[tone]), 3.2);
        assert!(peak(&out) > 0.2 && steepest(&out) < 0.01 && mixer.is_silent(), "{envelope:?}");
        assert!(peak(&out[samples_in(0.2)..]) > 0.005 && peak(&out[samples_in(2.9)..]) < 3e-5);
    }
}
