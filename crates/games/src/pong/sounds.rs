//! Pong's effects: glass, electricity and a growl, or else the original's beeps.

use typein_core::Wave::{Bell, Hiss, Noise, Pulse, Saw, Sine, Square, Tine, Triangle};
use typein_core::{Envelope, Speaker, Tone, Wave, pitch};

use super::court::UNIT;
use super::event::{Demon, Event, GOAL_HOLD_SECONDS};
use super::power::PickUp;
use super::rules::News;
use crate::paddles::crowd;

/// The hits of a rally climb these notes, which fit the theme, toward the demon.
const LADDER: &str = "e5 g5 a5 b5 d6 e6";
/// The share of a sound that comes back from the arena.
const ARENA: f32 = 0.5;

pub(super) fn remastered(event: Event, speaker: &mut Speaker) {
    let tones = match event {
        Event::Serve => vec![Tone::struck(Tine, 330.0, 0.3).sliding_to(659.0).at_volume(0.8)],
        Event::Wall { place, .. } => {
            let knock = Tone::struck(Triangle, 420.0, 0.14).sliding_to(247.0);
            vec![knock.varied(((place[0] + place[1]) / UNIT) as u32)]
        }
        Event::Bump { .. } => {
            vec![Tone::struck(Bell, 494.0, 0.25).sliding_to(988.0).at_volume(0.7)]
        }
        Event::Hit { hits, demon: Demon::Asleep, .. } => chime(hits),
        Event::Hit { demon: Demon::Wakes, .. } => roar(),
        Event::Hit { hits, demon: Demon::Awake, .. } => snarl(hits),
        Event::RallyEnds { news: News::Goal { .. }, last } => goal(last.is_demon),
        Event::RallyEnds { .. } => run(Tine, 0.14, "b4 b4"),
        Event::PickUpAppears => run(Bell, 0.07, "b5 e6"),
        Event::PickUpTaken { pick_up: PickUp::OneUp, .. } => run(Pulse, 0.06, "b4 e5 b5 a5 e6"),
        Event::PickUpTaken { .. } => run(Tine, 0.045, "e5 g5 b5 e6 g6"),
        Event::PowerEnds => run(Triangle, 0.07, "b5 g5 e5"),
    };
    speaker.play_all(tones.into_iter().map(|tone| tone.with_reverb(ARENA)));
}

fn chime(hits: i32) -> Vec<Tone> {
    let hertz = pitch::notes(LADDER).cycle().nth(hits as usize - 1).unwrap_or_default();
    vec![
        Tone::struck(Square, hertz, 0.22).filtered(7_000.0, hertz).at_volume(0.65),
        Tone::struck(Sine, hertz / 2.0, 0.16).sliding_to(hertz / 4.0).at_volume(0.7),
        Tone::struck(Hiss, 4_000.0, 0.05).at_volume(0.4),
    ]
}

fn roar() -> Vec<Tone> {
    let throat = Tone::new(Saw, 62.0, 0.9).sliding_to(165.0).filtered(2_600.0, 500.0).fading();
    let flames = Tone::new(Hiss, 300.0, 1.1).filtered(900.0, 5_000.0).shaped(Envelope::Swelling);
    let growl = throat.at_volume(0.55).with_vibrato(0.06);
    vec![growl, growl.pitched(1.414), flames.at_volume(0.6), boom().at_volume(0.7)]
}

fn snarl(hits: i32) -> Vec<Tone> {
    let bite = Tone::struck(Saw, 330.0, 0.3).sliding_to(123.0).filtered(5_000.0, 600.0);
    let crackle = Tone::struck(Noise, 3_000.0, 0.2).sliding_to(500.0).at_volume(0.4);
    [bite, bite.pitched(1.5).at_volume(0.5), crackle].map(|tone| tone.varied(hits as u32)).into()
}

/// A breath drawn in, and then the burst.
fn goal(is_demon: bool) -> Vec<Tone> {
    let hold = GOAL_HOLD_SECONDS as f32;
    let (size, depth) = if is_demon { (1.0, 0.7) } else { (0.5, 1.0) };
    let breath = Tone::new(Saw, 247.0, hold).sliding_to(988.0).at_volume(0.4);
    let debris = Tone::struck(Noise, 5_000.0, 0.6 + size).sliding_to(300.0).at_volume(0.6);
    let glass = Tone::struck(Bell, 659.0, 0.9).at_volume(0.4);
    let burst = [boom(), debris.filtered(8_000.0, 600.0), glass].map(|tone| tone.pitched(depth));
    let after = burst.into_iter().chain(crowd::cheer(size));
    let mut tones: Vec<_> = after.map(|tone| tone.after(hold)).collect();
    tones.push(breath.filtered(600.0, 5_000.0));
    tones
}

fn boom() -> Tone {
    Tone::struck(Sine, 150.0, 0.7).sliding_to(48.0)
}

fn run(wave: Wave, beat: f32, notes: &str) -> Vec<Tone> {
    let note = |hertz| Tone::struck(wave, hertz, 0.35).at_volume(0.6);
    in_turn(beat, pitch::notes(notes).map(note))
}

fn in_turn(beat: f32, tones: impl Iterator<Item = Tone>) -> Vec<Tone> {
    tones.enumerate().map(|(count, tone)| tone.after(beat * count as f32)).collect()
}

pub(super) fn original(event: Event, is_won: bool, speaker: &mut Speaker) {
    let growl = Tone::beep(110.0, 0.5).fading();
    let rumble = Tone::new(Noise, 900.0, 0.4).at_volume(0.6).fading();
    speaker.play_all(match event {
        Event::Serve => vec![Tone::new(Triangle, 660.0, 0.08).fading()],
        Event::Wall { .. } | Event::Bump { .. } => vec![Tone::beep(220.0, 0.04).at_volume(0.7)],
        Event::Hit { hits, demon: Demon::Asleep, .. } => {
            vec![Tone::beep(400.0 + 40.0 * hits.min(20) as f32, 0.06)]
        }
        Event::Hit { demon: Demon::Wakes, .. } => vec![growl.sliding_to(330.0)],
        Event::Hit { demon: Demon::Awake, .. } => vec![Tone::beep(180.0, 0.12).sliding_to(90.0)],
        Event::RallyEnds { .. } if is_won => beeps(Square, 0.14, "g4 c5 e5 g5 e5 c6"),
        Event::RallyEnds { news: News::Let, .. } => beeps(Triangle, 0.12, "e4 e4"),
        Event::RallyEnds { last, .. } if last.is_demon => vec![growl.sliding_to(55.0), rumble],
        Event::RallyEnds { .. } => vec![Tone::beep(494.0, 0.4).sliding_to(165.0).fading()],
        Event::PickUpAppears => beeps(Triangle, 0.06, "c6 g6"),
        Event::PickUpTaken { pick_up: PickUp::OneUp, .. } => beeps(Square, 0.07, "a5 d6 a5 a6"),
        Event::PickUpTaken { .. } => beeps(Square, 0.05, "c5 e5 g5 c6"),
        Event::PowerEnds => beeps(Triangle, 0.06, "g5 e5 c5"),
    });
}

fn beeps(wave: Wave, beat: f32, notes: &str) -> Vec<Tone> {
    let beep = |hertz: f32| Tone::new(wave, hertz.round(), beat * 1.5).at_volume(0.6).fading();
    in_turn(beat, pitch::notes(notes).map(beep))
}
