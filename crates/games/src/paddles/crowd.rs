//! The sound of the people who are watching.

use typein_core::{Envelope, Tone, Wave};

/// A roar, with a `size` from 0 to 1.
pub(crate) fn cheer(size: f32) -> [Tone; 2] {
    let roar = |above, below, volume: f32| {
        let hiss = Tone::new(Wave::Hiss, above, 0.9 + 1.5 * size).shaped(Envelope::Swelling);
        hiss.filtered(below, 0.6 * below).at_volume(volume * (0.35 + 0.65 * size)).with_reverb(0.7)
    };
    [roar(350.0, 1_300.0, 1.0), roar(1_200.0, 3_200.0, 0.35)]
}

/// Hands, which thin out as they go on.
pub(crate) fn applause(claps: u32) -> impl Iterator<Item = Tone> {
    (0..claps).map(move |clap| {
        let through = clap as f32 / claps as f32;
        let stagger = 0.013 * (clap * clap % 5) as f32;
        let hands = Tone::struck(Wave::Hiss, 900.0, 0.06).filtered(3_500.0, 1_500.0).varied(clap);
        let delay = 0.2 + 0.045 * clap as f32 * (1.0 + through) + stagger;
        hands.after(delay).at_volume(0.7 - 0.5 * through).with_reverb(0.6)
    })
}
