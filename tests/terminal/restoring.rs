//! However typein ends or stops, the terminal is left as it was found.

use std::time::Duration;

use rustix::process::Signal;
use typein_core::scene::{Scene, Viewport};
use typein_core::{Abilities, App, Colour, Event, HostRequest, Picture, Text, View};

use crate::pty::{TYPEIN, Terminal};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_Z: &str = "\x1a";

fn at_menu() -> Terminal {
    let mut terminal = Terminal::typein("");
    terminal.wait_for("Battleship");
    assert!(!terminal.is_restored());
    terminal
}

fn shell(script: &str) -> Terminal {
    Terminal::run("/bin/sh", ["-c", script, TYPEIN], &[])
}

#[test]
fn after_quitting_by_any_key() {
    for key in ["q", CTRL_C, CTRL_D, "\x1b[99;5u"] {
        let mut terminal = at_menu();
        terminal.send(key);
        assert!(terminal.wait_for_exit().success() && terminal.is_restored(), "{key:?}");
    }
}

#[test]
fn after_a_signal_to_end() {
    for signal in [Signal::TERM, Signal::INT, Signal::QUIT, Signal::HUP] {
        let mut terminal = at_menu();
        terminal.signal(signal);
        terminal.wait_for_exit();
        assert!(terminal.is_restored(), "{signal:?}");
    }
}

#[test]
fn while_suspended_under_a_shell() {
    let mut terminal = shell(r#"set -m; "$0" play pong; echo at the shell; read line; fg"#);
    terminal.start_game();
    terminal.send(CTRL_Z);
    terminal.wait_for("at the shell");
    assert!(terminal.is_restored());
    terminal.send("\n");
    terminal.wait_for("PAUSED");
    assert!(!terminal.is_restored());
    terminal.send(CTRL_C);
    assert!(terminal.wait_for_exit().success() && terminal.is_restored());
}

#[test]
fn while_suspended_with_no_shell_to_continue_it() {
    let mut terminal = at_menu();
    terminal.send(CTRL_Z);
    terminal.wait_for("Press Enter");
    assert!(terminal.is_restored());
    terminal.send("\n");
    terminal.wait_for("Battleship");
}

#[test]
fn a_hang_up_ends_it_even_if_no_signal_comes() {
    // The second shell outlives the hang-up, so the kernel signals nobody else.
    for script in [r#"exec "$0""#, r#"trap : HUP; "$0"; exit $?"#] {
        let mut terminal = shell(script);
        terminal.wait_for("Battleship");
        terminal.hang_up();
        assert!(terminal.wait_for_exit().success(), "{script}");
    }
}

#[test]
fn input_that_is_no_terminal_is_refused() {
    let mut terminal = shell(r#""$0" play pong --terminal </dev/null"#);
    assert_eq!(terminal.wait_for_exit().exit_code(), 2);
    assert!(terminal.text().contains("--headless") && terminal.is_restored());
}

#[test]
fn a_file_name_in_a_wrong_call_stays_text() {
    let name = "a\x1b]0;title\x07\x1b[2J\nforged.bas";
    for words in [
        "list a.bas",
        "play",
        "play pong --seed",
        "run a.bas --break",
        "replay",
        "run",
        "play maze --lesson",
    ] {
        for name in [name.to_owned(), format!("--{name}")] {
            let mut terminal = Terminal::run(TYPEIN, words.split(' ').chain([&*name]), &[]);
            assert_eq!(terminal.wait_for_exit().exit_code(), 2, "{words}");
            assert!(terminal.text().contains("forged.bas"), "{words}: {}", terminal.text());
            let is_obeyed =
                ["\x1b]0;", "\x07", "\x1b[2J", "\nforged"].map(|it| terminal.has_sent(it));
            assert_eq!(is_obeyed, [false; 4], "{words}");
        }
    }
}

struct Fragile;

impl App for Fragile {
    fn connect(&mut self, _: Abilities) {}

    fn handle(&mut self, _: Event) {
        panic!("it broke");
    }

    fn update(&mut self, _: Duration) {}

    fn next_update(&self) -> Option<Duration> {
        None
    }

    fn draw(&mut self, columns: i32, rows: i32) -> Picture {
        let mut picture = Picture::new(&View::new(columns, rows), Colour::BLACK);
        picture.add(Text::new(0, 0, "Do not touch", Colour::WHITE));
        picture
    }

    fn scene(&mut self, _: Viewport) -> Scene {
        unreachable!("a terminal shows cells")
    }

    fn title(&self) -> String {
        String::new()
    }

    fn take_request(&mut self) -> Option<HostRequest> {
        None
    }
}

/// No input makes typein panic, so this test runs itself again as a host of an app that does.
#[test]
fn before_a_panic_is_reported() {
    const AS_HOST: &str = "TYPEIN_TEST_AS_HOST";
    if std::env::var_os(AS_HOST).is_some() {
        return typein_terminal::run(&mut Fragile, Default::default()).unwrap();
    }
    let tests = std::env::current_exe().unwrap();
    let arguments = ["before_a_panic_is_reported", "--nocapture"];
    let mut terminal = Terminal::run(tests.to_str().unwrap(), arguments, &[(AS_HOST, "1")]);
    terminal.wait_for("Do not touch");
    terminal.send("x");
    assert!(!terminal.wait_for_exit().success() && terminal.is_restored());
    assert!(terminal.text().contains("it broke"));
}
