//! What comes out of the speaker.

use typein_core::{SAMPLE_RATE, Speaker};

use super::*;

/// The pitch and the length of the one note that a program makes.
fn note(model: Model, listing: &str) -> (f64, f64) {
    let (mut machine, mut speaker) = (boot(model, &[text_file(listing)]), Speaker::on());
    machine.advance(200, &mut speaker);
    let pairs = speaker.samples.windows(3).enumerate();
    let mut rises: Vec<usize> =
        pairs.filter(|(_, it)| it[2] - it[0] > 0.1).map(|(at, _)| at).collect();
    rises.dedup_by(|later, earlier| *later - *earlier < 4);
    let seconds = (rises[rises.len() - 1] - rises[0]) as f64 / f64::from(SAMPLE_RATE);
    ((rises.len() - 1) as f64 / seconds, seconds)
}

fn assert_note((hertz, seconds): (f64, f64), wanted_hertz: f64, wanted_seconds: f64) {
    assert!((hertz / wanted_hertz - 1.0).abs() < 0.01, "{hertz} Hz");
    assert!((seconds / wanted_seconds - 1.0).abs() < 0.05, "{seconds} s");
}

#[test]
fn beep_has_its_pitch_and_length() {
    assert_note(note(Model::Spectrum, "10 BEEP 1,9"), 440.0, 1.0);
    assert_note(note(Model::Spectrum, "10 BEEP .5,-12"), 130.8, 0.5);
}

#[test]
fn machine_code_sounds_the_speaker_with_out() {
    // 250 times: flip the speaker, and wait for 256 turns of DJNZ; 3357 T-states in all.
    let listing = "10 FOR a=4e4 TO 40015: READ b: POKE a,b: NEXT a: RANDOMIZE USR 4e4\n\
        20 DATA 243,175,71,14,250,238,16,211,254,16,254,13,32,247,251,201";
    assert_note(note(Model::Spectrum, listing), 3_500_000.0 / (2.0 * 3357.0), 0.24);
}

#[test]
fn the_ts2068_sound_chip_plays_a_tone() {
    let listing = "10 SOUND 0,250;1,0;7,62;8,15: PAUSE 60: SOUND 8,0";
    assert_note(note(Model::Ts2068, listing), 441.0, 1.0);
}

#[test]
fn a_silent_program_gives_no_samples() {
    let mut speaker = Speaker::on();
    boot(Model::Spectrum, &[text_file("10 GO TO 10")]).advance(20, &mut speaker);
    assert!(speaker.samples.is_empty());
}
