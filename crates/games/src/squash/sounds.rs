//! Squash's effects: rubber on wood in a tall room, or else the original's beeps.

use typein_core::Wave::{Bell, Hiss, Noise, Sine, Tine, Triangle};
use typein_core::{Speaker, Tone, pitch};

use super::rules::Event;
use crate::paddles::crowd;

/// The hits of a rally climb these notes, which fit the theme, and then keep to the last few.
const LADDER: &str = "f4 g4 a4 c5 d5 f5 g5 a5 c6 d6 f6";
const TOP_RUNGS: usize = 4;
/// The crowd is heard from this length of rally, and is at its loudest at the next.
const MURMUR_HITS: i32 = 6;
const ROAR_HITS: i32 = 20;
/// The share of a sound that comes back off the walls.
const COURT: f32 = 0.55;

pub(super) fn original(event: Event, speaker: &mut Speaker) {
    match event {
        Event::Serve(_) | Event::Wall(_) | Event::Shot { .. } => {}
        Event::Turn => speaker.play(Tone::beep(1480.0, 0.01)),
        Event::Hit { .. } => speaker.play(Tone::beep(4699.0, 0.01)),
        Event::Miss { .. } => speaker.play(Tone::beep(262.0, 0.3)),
    }
}

pub(super) fn remastered(event: Event, speaker: &mut Speaker) {
    match event {
        Event::Serve(ball) => speaker.play_all(stroke(ball.column)),
        Event::Wall(ball) => speaker.play_all(thud(ball.column + ball.row)),
        Event::Turn | Event::Shot { is_true: false, .. } => {}
        Event::Shot { .. } => {
            let chime = Tone::struck(Bell, 1_047.0, 0.5).at_volume(0.5).with_reverb(COURT);
            speaker.play_all([chime, chime.pitched(1.5).after(0.08)]);
        }
        Event::Hit { ball, hits, .. } => {
            speaker.play_all(stroke(ball.column));
            speaker.play(Tone::struck(Tine, rung(hits), 0.35).at_volume(0.55).with_reverb(COURT));
            if hits >= MURMUR_HITS {
                speaker.play_all(crowd::cheer(0.6 * excitement(hits)));
            }
        }
        Event::Miss { hits, .. } => {
            speaker.play_all(tin());
            speaker.play_all(crowd::cheer(excitement(hits)));
            speaker.play_all(crowd::applause(8 + hits.min(ROAR_HITS) as u32));
        }
    }
}

fn excitement(hits: i32) -> f32 {
    (hits as f32 / ROAR_HITS as f32).min(1.0)
}

fn rung(hits: i32) -> f32 {
    let ladder: Vec<f32> = pitch::notes(LADDER).collect();
    let (climbed, top) = ((hits - 1).max(0) as usize, ladder.len() - TOP_RUNGS);
    ladder[if climbed < top { climbed } else { top + (climbed - top) % TOP_RUNGS }]
}

/// The pop of the ball and the snap of the strings.
fn stroke(variety: i32) -> [Tone; 2] {
    let pop = Tone::struck(Sine, 760.0, 0.13).sliding_to(330.0);
    let snap = Tone::struck(Hiss, 1_800.0, 0.05).at_volume(0.7);
    [pop, snap].map(|tone| tone.varied(variety as u32).with_reverb(COURT))
}

fn thud(variety: i32) -> [Tone; 2] {
    let body = Tone::struck(Triangle, 340.0, 0.16).sliding_to(150.0);
    let slap = Tone::struck(Noise, 2_400.0, 0.05).filtered(3_000.0, 700.0).at_volume(0.6);
    [body, slap].map(|tone| tone.varied(variety as u32).with_reverb(COURT))
}

/// A lost ball rattles the metal at the back of the court.
fn tin() -> [Tone; 3] {
    let clang = Tone::struck(Bell, 233.0, 0.7).at_volume(0.8).with_reverb(COURT);
    let drop = Tone::struck(Sine, 140.0, 0.35).sliding_to(60.0).at_volume(0.8);
    [clang, clang.pitched(0.75).after(0.13).at_volume(0.6), drop]
}
