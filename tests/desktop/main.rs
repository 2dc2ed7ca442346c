//! The real window under Xvfb, and real sound through PulseAudio. `.ci/desktop` runs these.

mod desktop;
mod listener;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::thread::sleep;
use std::time::Duration;

use typein_core::{SAMPLE_RATE, theme};

use crate::desktop::{Desktop, HEIGHT, Process, WIDTH, eventually, until};
use crate::listener::Listener;

const SQUASH_COURT: u32 = 0xd7d700;
const COURT_COLUMNS: Range<usize> = 128..1152;
/// A row of pixels through each player's paddle, which in the original is an underscore.
const PADDLE_ROWS: [usize; 2] = [669, 701];
const PADDLE_WIDTH: usize = 32;

/// Where each paddle starts, if both are showing and are all that lies on their rows.
fn paddles(desktop: &Desktop) -> Option<[usize; 2]> {
    let [one, two] = PADDLE_ROWS.map(|y| {
        let row = desktop.row(y);
        let covered: Vec<_> = COURT_COLUMNS.filter(|x| row[*x] != SQUASH_COURT).collect();
        (covered.len() == PADDLE_WIDTH).then(|| covered[0])
    });
    one.zip(two).map(Into::into)
}

fn start_squash(desktop: &Desktop) -> (Process, [usize; 2]) {
    let typein = desktop.open("play squash --mute --rules original");
    desktop.xdotool("key Return");
    (typein, eventually("the court shows", || paddles(desktop)))
}

/// X's numbers for the keys that are 2 and 9 on a US keyboard.
const TOWARD_EACH_OTHER: &str = "keydown 11 keydown 18";

fn both_paddles_move_on(layout: &str) {
    let desktop = Desktop::new();
    assert!(desktop.command("setxkbmap", layout).status().unwrap().success());
    let (_typein, [one, two]) = start_squash(&desktop);
    assert_eq!(desktop.title().to_lowercase(), "typein - squash");
    desktop.xdotool(TOWARD_EACH_OTHER);
    until("both have gone several steps", || {
        paddles(&desktop).is_some_and(|now| now[0] > one + 100 && now[1] < two - 100)
    });
}

#[test]
fn both_paddles_move_while_both_players_hold_keys() {
    both_paddles_move_on("us");
}

#[test]
fn the_same_keys_work_on_azerty() {
    both_paddles_move_on("fr");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_keys() {
    let desktop = Desktop::new();
    let (_typein, start) = start_squash(&desktop);
    desktop.xdotool(TOWARD_EACH_OTHER);
    until("they move", || paddles(&desktop).is_some_and(|now| now != start));
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {root} mousemove 0 0"));
    until("the court is shaded", || !desktop.row(200).contains(&SQUASH_COURT));

    desktop.xdotool("keyup 11 keyup 18");
    desktop.act_on_window("windowfocus --sync key --window 0 Return");
    let resumed = eventually("play resumes", || paddles(&desktop));
    sleep(Duration::from_secs(1));
    assert_eq!(eventually("the ball is clear", || paddles(&desktop)), resumed);
}

#[test]
fn the_mouse_chooses_from_the_menu() {
    let desktop = Desktop::new();
    let _typein = desktop.open("--mute");
    until("the menu shows", || desktop.row(HEIGHT / 3).contains(&theme::ACCENT.to_hex()));
    desktop.xdotool(&format!("mousemove {} {} click 1", WIDTH * 3 / 8, HEIGHT / 3));
    until("Pong opens", || desktop.title().to_lowercase() == "typein - pong");
}

#[test]
fn a_smaller_window_is_drawn_at_a_smaller_whole_scale() {
    let desktop = Desktop::new();
    let (_typein, _) = start_squash(&desktop);
    let court_width = || desktop.row(200).iter().filter(|pixel| **pixel == SQUASH_COURT).count();
    until("the court is at twice its size", || court_width() == 1024);
    desktop.act_on_window("windowsize 700 420");
    until("it is at its own size", || court_width() == 512);
}

#[test]
fn the_screenshot_key_and_a_recording_leave_their_files() {
    let desktop = Desktop::new();
    let typein = desktop.open("play pong --mute --seconds 600 --record match.gif");
    desktop.xdotool("key F12");
    until("there is a screenshot", || desktop.folder().join("screenshots/typein-001.png").exists());
    desktop.command("kill", &typein.0.id().to_string()).status().unwrap();
    assert!(typein.finish().0.success());
    let gif = fs::read(desktop.folder().join("match.gif")).unwrap();
    assert!(gif.starts_with(b"GIF89a") && gif.ends_with(b";"));
}

#[test]
fn a_display_that_is_gone_is_explained() {
    let mut typein = Desktop::new().typein("play pong --mute");
    typein.current_dir("/").env("DISPLAY", "").env("WAYLAND_DISPLAY", "gone");
    let (status, complaints) = Process::start(&mut typein).finish();
    assert_eq!(status.code(), Some(2));
    assert!(
        complaints.contains("no window can open") && complaints.contains("--headless"),
        "{complaints}"
    );
}

#[test]
fn without_a_sound_server_a_game_runs_on_and_says_nothing() {
    let desktop = Desktop::new();
    let (status, complaints) =
        Process::start(&mut desktop.typein("play squash --seconds 2")).finish();
    assert_eq!((status.code(), &*complaints), (Some(0), ""));
}

#[test]
fn a_recording_outlives_the_display() {
    let mut desktop = Desktop::new();
    let typein = desktop.open("play squash --mute --seconds 600 --record a.wav --record a.replay");
    let [wav, replay] = ["a.wav", "a.replay"].map(|name| desktop.folder().join(name));
    let seconds = || hound::WavReader::open(&wav).map_or(0, |sound| sound.duration() / SAMPLE_RATE);
    until("two seconds are played", || seconds() >= 2);
    desktop.lose_display();
    typein.finish();
    assert!(seconds() >= 2);
    assert!(typein_games::playback(&fs::read(replay).unwrap()).unwrap().replay().ticks >= 60);
}

/// The pitch of each stretch of sound that lies between silences.
fn pitches(samples: &[f32]) -> Vec<f64> {
    let is_rise = |at: &usize| samples[*at - 1] <= 0.0 && samples[*at] > 0.0;
    let rises: Vec<_> = (1..samples.len()).filter(is_rise).collect();
    let notes =
        rises.chunk_by(|a, b| b - a < SAMPLE_RATE as usize / 100).filter(|note| note.len() > 8);
    // The first and the last rise lie in the ramps.
    let pitch = |note: &[usize]| (note.len() - 3) as f64 / (note[note.len() - 2] - note[1]) as f64;
    notes.map(|note| pitch(note) * f64::from(SAMPLE_RATE)).collect()
}

#[test]
fn the_original_squash_beeps_at_its_three_pitches() {
    let desktop = Desktop::new();
    let mut listener = Listener::new(&desktop);
    let _typein = desktop.open("play squash --players hard,human --rules original --seconds 600");
    let mut unheard = BTreeSet::from([262, 1480, 4699]);
    until("a wall, a hit and a miss have sounded", || {
        for heard in pitches(&listener.hear(1.0)) {
            unheard.retain(|hertz| (heard / f64::from(*hertz) - 1.0).abs() > 0.01);
        }
        unheard.is_empty()
    });
}
