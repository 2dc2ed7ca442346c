//! What is recorded while a person plays.

use std::fs;
use std::path::Path;

use rustix::process::Signal;
use tempfile::TempDir;
use typein_core::Cartridge;

use crate::pty::Terminal;

fn seed_of(path: &Path) -> Option<u64> {
    let mut playback = typein_games::playback(&fs::read(path).unwrap()).unwrap();
    playback.seek(u64::MAX);
    assert_eq!(playback.status(), typein_core::Status::Finished);
    playback.replay().origin.seed
}

#[test]
fn every_match_is_kept_and_no_other_file_is_replaced() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("m-2.replay"), "older").unwrap();
    let mut terminal =
        Terminal::typein(&format!("play pong --seed 7 --record {}", path("m.replay").display()));
    terminal.start_game();
    terminal.wait_until("the first match is on file", |_| path("m.replay").exists());
    for next in ["m-3.replay", "m-4.replay"] {
        terminal.send("p");
        terminal.wait_for("New match");
        terminal.send("n");
        terminal.wait_until("the next match is on file", |_| path(next).exists());
    }
    terminal.send("\x03");
    assert!(terminal.wait_for_exit().success() && terminal.has_sent("m-4.replay"));
    let seeds = ["m.replay", "m-3.replay", "m-4.replay"].map(|name| seed_of(&path(name)));
    assert_eq!(seeds, [Some(7), Some(8), Some(9)]);
    assert_eq!(fs::read(path("m-2.replay")).unwrap(), b"older");
}

/// A kill gives as little warning as Xlib does when its display goes away.
#[test]
fn a_recording_survives_a_hang_up_and_a_sudden_end() {
    let endings: [fn(&mut Terminal); 3] =
        [Terminal::hang_up, |it| it.signal(Signal::HUP), |it| it.signal(Signal::KILL)];
    for end in endings {
        let folder = TempDir::new().unwrap();
        let [gif, wav, replay] =
            ["a.gif", "a.wav", "a.replay"].map(|name| folder.path().join(name));
        let records = [&gif, &wav, &replay].map(|path| format!("--record {}", path.display()));
        let mut terminal = Terminal::typein(&format!("play pong --seed 7 {}", records.join(" ")));
        terminal.start_game();
        let two_seconds = u64::from(4 * typein_core::SAMPLE_RATE);
        terminal.wait_until("two seconds", |_| {
            fs::metadata(&wav).is_ok_and(|it| it.len() > two_seconds)
        });
        // So that the end does not come in the middle of a write.
        terminal.send("p");
        terminal.wait_for("New match");
        end(&mut terminal);
        terminal.wait_for_exit();

        let sound = hound::WavReader::open(&wav).unwrap();
        assert!(sound.duration() >= typein_core::SAMPLE_RATE * 19 / 10);
        assert!(sound.into_samples::<i16>().all(|sample| sample.is_ok()));
        let frames = gif::Decoder::new(fs::File::open(&gif).unwrap()).unwrap().into_iter();
        assert!(frames.map(|frame| frame.unwrap().delay).sum::<u16>() >= 90);
        assert_eq!(seed_of(&replay), Some(7));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
