//! Work and files that outlive a run in a terminal.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Signal;
use tempfile::TempDir;

use crate::pty::{TYPEIN, Terminal};

const DOWN: &str = "\x1b[B";
const F9: &str = "\x1b[20~";
const COUNT: &str = "ClrHome\nH+1→H\nDisp \"RUNS\",H*111";
const SAVER: &str =
    "10 OPEN 2,8,2,\"@0:SCORES,S,W\":PRINT#2,\"47\"+\"11\";RND(0):CLOSE 2:PRINT \"SAVED\"";

/// A working folder, with typein's own files in `home` within it.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn has(&self, name: &str, part: &str) -> bool {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).contains(part)
    }

    fn typein(&self, arguments: &str) -> Terminal {
        let script = format!("cd \"$1\" && TYPEIN_HOME=\"$1/home\" exec \"$0\" {arguments}");
        Terminal::run("/bin/sh", ["-c", &script, TYPEIN, self.0.path().to_str().unwrap()], &[])
    }

    /// Runs until the screen shows the text, and the calculator has had time to keep its variables.
    fn run(&self, arguments: &str, text: &str) {
        let mut terminal = self.typein(arguments);
        terminal.wait_for(text);
        terminal.wait_for("Done");
        terminal.send("\x03");
        terminal.wait_for_exit();
    }
}

#[test]
fn a_program_scratches_the_users_files_only_as_they_answer() {
    let wipe = "10 OPEN 15,8,15,\"S0:*\":INPUT#15,E,E$,N:PRINT \"GONE\";N";
    let desk = Desk::with(&[("wipe.bas", wipe), ("a.prg", "A"), ("b.seq", "B"), ("c.seq", "C")]);
    let mut terminal = desk.typein("run wipe.bas");
    for (name, keys) in [
        ("a.prg", "\r".into()),
        ("b.seq", DOWN.repeat(2) + "\r"),
        ("c.seq", DOWN.to_owned() + "\r"),
    ] {
        terminal.wait_for(name);
        terminal.send(&keys);
    }
    terminal.wait_for("GONE 1");
    assert_eq!(["a.prg", "b.seq", "c.seq"].map(|it| desk.path(it).exists()), [true, false, true]);
}

#[test]
fn a_save_to_a_disk_is_in_its_copy_after_a_visit_to_the_menu() {
    let desk = Desk::with(&[("saver.bas", SAVER)]);
    desk.typein("convert saver.bas saver.d64").wait_for_exit();
    let mut terminal = desk.typein("run saver.d64");
    terminal.wait_for("SAVED");
    terminal.send(&format!("{F9}m1"));
    terminal.start_game();
    terminal.send("\x03");
    terminal.wait_for_exit();
    assert!(desk.has("home/saves/saver-copy-1.d64", "4711") && !desk.has("saver.d64", "4711"));
}

#[test]
fn a_watched_disk_keeps_its_save_and_is_not_run_again_for_it() {
    let desk = Desk::with(&[("saver.bas", SAVER), ("next.bas", "10 REM")]);
    desk.typein("convert saver.bas saver.d64").wait_for_exit();
    let mut terminal = desk.typein("run saver.d64 next.bas --write --watch");
    terminal.wait_for("SAVED");
    terminal.watch(Duration::from_millis(600));
    assert!(desk.has("saver.d64", "4711") && !terminal.has_sent("running it again"));
    fs::write(desk.path("next.bas"), "10 REM CHANGED").unwrap();
    terminal.wait_for("running it again");
    assert!(desk.has("saver.d64", "4711"));
}

#[test]
fn a_calculators_variables_follow_its_program_and_outlive_a_fresh_start() {
    let desk = Desk::with(&[("COUNT.txt", COUNT)]);
    desk.run("run COUNT.txt", "111");
    desk.run("run COUNT.txt", "222");
    fs::create_dir(desk.path("games")).unwrap();
    fs::rename(desk.path("COUNT.txt"), desk.path("games/COUNT.txt")).unwrap();
    desk.run("run games/COUNT.txt", "333");
    desk.run("run games/COUNT.txt --fresh", "111");
    assert!(desk.typein("recover memory-COUNT.8xg").wait_for_exit().success());
    desk.run("run games/COUNT.txt", "444");
}

#[test]
fn lines_at_a_prompt_outlive_a_hang_up_and_a_kill() {
    for (machine, greeting) in [("c64", "READY."), ("spectrum", "F9")] {
        let desk = Desk::with(&[]);
        let start = || {
            let mut terminal = desk.typein(&format!("basic {machine}"));
            terminal.wait_for("Carry on with it");
            terminal.send("\r");
            terminal.wait_until("the prompt", |it| !it.text().contains("Carry on"));
            terminal
        };
        let is_kept = |text: &'static str| {
            let drafts = fs::read_dir(desk.path("home/unsaved")).into_iter().flatten().flatten();
            let paths = drafts.map(|it| it.path().display().to_string());
            paths.filter(|it| it.ends_with(".unsaved")).any(|it| desk.has(&it, text))
        };
        let mut first = desk.typein(&format!("basic {machine}"));
        first.wait_for(greeting);
        first.send("10 print 12345;\r");
        first.wait_until("the copy", |_| is_kept("12345"));
        first.hang_up();
        first.wait_for_exit();

        let mut second = start();
        second.send("20 print 7*11111\r");
        second.wait_until("the copy", |_| is_kept("11111"));
        second.signal(Signal::KILL);
        second.wait_for_exit();

        let mut third = start();
        third.send("run\r");
        third.wait_until("both lines", |it| it.text().replace(' ', "").contains("1234577777"));
    }
}
