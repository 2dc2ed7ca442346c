//! Files on device 1.

use crate::{notices, run, run_among, screen};

const UPDATE_SCORE: &str = "10 OPEN 1,1,0,\"SCORES\":INPUT#1,A:CLOSE 1:PRINT A;
    20 OPEN 1,1,1,\"SCORES\":PRINT#1,A+1:CLOSE 1:N=N+1:IF N<3 THEN 10";

#[test]
fn an_unnamed_file_is_read_back_whatever_else_is_there() {
    let listing = "10 OPEN 1,1,1:PRINT#1,\"MINE\":CLOSE 1:OPEN 1:INPUT#1,A$:PRINT A$";
    assert_eq!(screen(&run_among(&[("a.seq", "OTHER\r")], listing))[0], "MINE");
}

#[test]
fn reading_with_no_name_goes_through_the_recordings_and_rewinds() {
    let listing = "10 FOR I=1 TO 2:OPEN 1,1,1,CHR$(91-I):PRINT#1,I:CLOSE 1:NEXT
        20 FOR I=1 TO 3:OPEN 1:INPUT#1,A:CLOSE 1:PRINT A;:NEXT";
    assert_eq!(screen(&run_among(&[("a.seq", "9\r")], listing))[0], " 1  2  1");
}

#[test]
fn a_file_that_nobody_named_is_announced() {
    let rig = run_among(&[("a.seq", "9\r")], "10 OPEN 1:INPUT#1,A:PRINT A");
    assert_eq!(screen(&rig)[0], " 9");
    assert!(notices(&rig).ends_with("gave A"));
}

#[test]
fn a_file_from_before_is_kept_and_a_later_take_stands_in_for_it() {
    let rig = run_among(&[("scores.seq", "5\r")], UPDATE_SCORE);
    assert_eq!(screen(&rig)[0], " 5  6  7");
    assert_eq!(rig.store.read("scores.seq").unwrap(), b"5\r");
    assert_eq!(rig.store.read("scores#2.seq").unwrap(), b" 8 \r");
    assert!(notices(&rig).contains("SCORES#2"));

    let rig = run_among(&[("scores.seq", "5\r"), ("scores#2.seq", "8\r")], UPDATE_SCORE);
    assert_eq!(screen(&rig)[0], " 8  9  10");
    assert_eq!(rig.store.read("scores#2.seq").unwrap(), b"8\r");
}

#[test]
fn a_name_with_no_room_for_a_take_is_shortened_and_kept_apart_from_similar_ones() {
    let files = [("sixteen letters1.seq", "5\r"), ("sixteen letters2.seq", "7\r")];
    let rig = run_among(
        &files,
        "10 N$=\"SIXTEEN LETTERS\":OPEN 1,1,1,N$+\"1\":PRINT#1,6:CLOSE 1
        20 OPEN 1,1,0,N$+\"1\":INPUT#1,A:CLOSE 1:OPEN 1,1,0,N$+\"2\":INPUT#1,B:PRINT A;B",
    );
    assert_eq!(rig.store.read(files[0].0).unwrap(), b"5\r");
    assert_eq!(screen(&rig)[0], " 6  7");
}

#[test]
fn a_program_can_be_saved_twice_and_verified() {
    let rig = run("10 SAVE \"P\":POKE 2051,11:SAVE \"P\":VERIFY \"P\":VERIFY:PRINT \"SAME\"");
    assert_eq!((screen(&rig)[0].as_str(), notices(&rig).as_str()), ("SAME", ""));
}
