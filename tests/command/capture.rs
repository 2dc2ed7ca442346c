//! `--record` as GIF and WAV.

use std::fs;

use tempfile::TempDir;

use crate::typein;

const SQUASH: &str = "play squash --headless --players easy,easy --seconds 8";

#[test]
fn a_headless_match_is_recorded_for_its_whole_length() {
    let folder = TempDir::new().unwrap();
    let run = typein(folder.path(), SQUASH, &["--record", "a.gif", "--record", "a.WAV"]);
    assert_eq!((run.code, &*run.err), (0, ""));

    let wav = hound::WavReader::open(folder.path().join("a.WAV")).unwrap();
    assert_eq!(wav.duration() / wav.spec().sample_rate, 8);
    assert!(wav.into_samples::<i16>().any(|sample| sample.unwrap() > 5000));
    let gif = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let delays: Vec<_> = gif.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert!(delays.len() > 50 && delays.iter().sum::<u16>().abs_diff(800) <= 2, "{delays:?}");
}

#[test]
fn a_recording_has_music_unless_it_is_declined_or_the_rules_are_the_originals() {
    // Nothing but the music sounds during the countdown.
    for (options, has_music) in [("", true), (" --no-music", false), (" --rules original", false)] {
        let folder = TempDir::new().unwrap();
        let arguments = format!("play pong --headless --seconds 2{options}");
        assert_eq!(typein(folder.path(), &arguments, &["--record", "a.wav"]).code, 0);
        let wav = hound::WavReader::open(folder.path().join("a.wav")).unwrap();
        let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
        assert_eq!(samples.iter().any(|sample| *sample != 0), has_music, "{options}");
        assert_eq!(samples.last(), Some(&0), "it ends without a click");
    }
}

#[test]
fn a_run_that_cannot_start_leaves_an_older_recording_alone() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.gif"), "older").unwrap();
    let run = typein(folder.path(), SQUASH, &["--record", "a.gif", "--record", "a.mp4"]);
    assert!(run.code == 2 && run.err.contains("a.mp4") && run.err.contains(".gif"), "{}", run.err);
    assert_eq!(fs::read_to_string(folder.path().join("a.gif")).unwrap(), "older");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
