//! No tool loses the user's work, or lets a wrong result pass for a right one.

use crate::Desk;

#[test]
fn renumber_writes_a_program_that_it_would_break_only_by_force() {
    for text in [
        "1 GOTO 3\n2 REM {169}{65}{141}{1}{4}{96}\n3 SYS 2063\n",
        "1 GOTO 3\n2 REM {169}{65}{96}\n3 A=2063:SYS A\n",
        "1 GO TO 3\n2 REM XXXXXXXX\n3 POKE 23775,201: RANDOMIZE USR 23775\n",
        "1 INPUT n: GO TO 10*n\n10 BORDER 1\n",
    ] {
        let desk = Desk::with(&[("a.bas", text)]);
        desk.typein(2, "renumber a.bas --start 100 --write").tells("--force");
        assert_eq!(desk.read("a.bas"), text.as_bytes());
        desk.typein(0, "renumber a.bas --start 100 --write --force");
        assert!(desk.read("a.bas").starts_with(b"100 "));
    }
    let desk = Desk::with(&[("a.bas", "1 REM {169}{96}\n2 SYS 2055:GOTO 2\n3 REM END\n")]);
    desk.typein(0, "renumber a.bas --start 100 --write");
}

#[test]
fn renumber_sends_into_a_pipe_what_it_would_write() {
    let desk = Desk::with(&[("a.bas", "1 PRINT \"\x11\x12HI\":POKE 53280,0:END\r2 GOTO 1\r")]);
    let printed = desk.typein(0, "renumber a.bas").out;
    desk.typein(0, "renumber a.bas --write");
    assert!(printed.contains('\x11') && printed.as_bytes() == desk.read("a.bas"), "{printed:?}");
}

#[test]
fn updating_every_file_of_a_folder_runs_only_its_programs_and_keeps_wildcards() {
    let desk = Desk::with(&[
        ("a.bas", "10 POKE 53280,0:PRINT \"NEW\":PRINT \"TIME\";TI:PRINT \"DICE\";4;\"OF 6\""),
        ("a.screen", "TIME \u{fffd}\nDICE \u{fffd} OF 6\n\nREADY.\n"),
        ("a.keys", "press enter"),
        ("notes.md", "Some words about these tests."),
    ]);
    desk.typein(0, "test --update a.bas a.keys a.screen notes.md").prints("1 test: 0 passed, 1 up");
    let screen = String::from_utf8(desk.read("a.screen")).unwrap();
    assert_eq!(screen, "NEW\nTIME \u{fffd}\nDICE \u{fffd} OF 6\n\nREADY.\n");
    desk.typein(2, "test --update a.screen").tells("no listing");
}

#[test]
fn programs_of_one_name_get_a_screen_each() {
    let desk = Desk::with(&[("c.bas", "10 POKE 53280,0:PRINT 1"), ("t/.keep", "")]);
    desk.write("s.bas", "10 BORDER 1: PRINT 2");
    desk.typein(0, "convert c.bas t/game.prg");
    desk.typein(0, "convert s.bas t/game.tap");
    desk.typein(0, "test t --update").prints("2 updated");
    desk.typein(0, "test t").prints("2 passed");
    assert_ne!(desk.read("t/game.prg.screen"), desk.read("t/game.tap.screen"));
}

#[test]
fn test_shows_the_warnings_from_loading() {
    let desk = Desk::with(&[("a.bas", "10 POKE 53280,0\n10 PRINT 1")]);
    desk.typein(0, "test . --update").tells("line 10 is given twice");
    desk.typein(0, "test .").tells("line 10 is given twice");
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_forge_a_row_of_test() {
    let desk = Desk::with(&[("a\nok       b\u{2028}ok       c.bas", "10 POKE 53280,0")]);
    let done = desk.typein(1, "test .");
    assert!(!done.out.lines().any(|row| row.starts_with("ok")), "{done:#?}");
}

#[test]
fn convert_never_replaces_what_it_reads_but_may_add_to_a_disk() {
    let text = "; Mine\n10 POKE 53280,0\n";
    let desk = Desk::with(&[("a.bas", text), ("b.bas", text)]);
    desk.typein(2, "convert a.bas ./a.bas --force").tells("the file to convert");
    assert_eq!(desk.read("a.bas"), text.as_bytes());
    desk.typein(0, "convert a.bas a.d64");
    desk.typein(0, "convert a.d64 b.bas a.d64 --force");
    desk.typein(2, "convert a.d64 a.d64 --force --program A");
    desk.typein(2, "convert a.d64 a.prg").tells("B (program)");
    desk.typein(0, "convert a.d64 a.prg --lossy").tells("B (program)");
    desk.typein(0, "convert a.d64 b.prg --program B");
}

#[test]
fn a_guessed_encoding_is_named() {
    let desk = Desk::with(&[]);
    desk.write("a.bas", b"10 POKE 53280,0:PRINT \"\xa35\"");
    desk.typein(0, "run a.bas --headless").prints("£5").tells("windows-1252");
    desk.typein(0, "check a.bas").tells("windows-1252");
}
