//! Notes by name: `c4` is middle C, `f#3` and `bb2` are black keys.

/// A piano key, numbered as in MIDI: middle C is 60.
pub type PianoKey = i32;

pub const OCTAVE: i32 = 12;
const CONCERT_A: (PianoKey, f32) = (69, 440.0);
const SEMITONE: f32 = 1.059_463_1;

/// The semitones above C that a name opens with, and the rest of the name.
pub fn split_letter(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = "c d ef g a b".find(&letter.to_ascii_lowercase())? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

pub fn key(name: &str) -> Option<PianoKey> {
    let (semitones, octave) = split_letter(name)?;
    Some(semitones + OCTAVE * (i32::from(octave.parse::<u8>().ok()?) + 1))
}

pub fn hertz(key: PianoKey) -> f32 {
    let (a, a_hertz) = CONCERT_A;
    let ratio = (0..(key - a).abs()).fold(1.0, |ratio, _| ratio * SEMITONE);
    if key < a { a_hertz / ratio } else { a_hertz * ratio }
}

/// The pitch of each note in a line such as `"c5 e5 g5"`.
pub fn notes(names: &str) -> impl Iterator<Item = f32> + Clone {
    names.split_whitespace().filter_map(key).map(hertz)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_have_their_pitches() {
        let heard: Vec<_> = notes("a4 c4 bb2 b2 f#6").map(f32::round).collect();
        assert_eq!(heard, [440.0, 262.0, 117.0, 123.0, 1480.0]);
        assert_eq!(["h4", "c", "c#", "é4", ""].map(key), [None; 5]);
    }
}
