//! The READY prompt and its editor.

use typein_core::{Input, Key, Status};
use typein_runtime::Rig;

use crate::{at_prompt, boot, enter, play, run, screen, text};

#[test]
fn it_starts_with_all_its_memory_free() {
    let mut rig = at_prompt();
    assert_eq!(play(&mut rig, "wait 0.1"), Status::Waiting);
    assert_eq!(screen(&rig)[1..], [" 64K RAM SYSTEM  38911 BASIC BYTES FREE", "READY."]);
}

#[test]
fn lines_are_stored_in_order_replaced_and_deleted() {
    let mut rig = at_prompt();
    enter(&mut rig, &["30 ?3", "10 ?1", "20 ?2", "10 ?\"ONE\"", "20"]);
    enter(&mut rig, &["LIST"]);
    assert_eq!(screen(&rig), ["LIST", "10 PRINT\"ONE\"", "30 PRINT3", "READY."]);
    assert!(rig.cartridge.has_unsaved_work());
}

#[test]
fn a_line_on_the_screen_can_be_edited_and_entered_again() {
    let mut rig = at_prompt();
    enter(&mut rig, &["10 ?13"]);
    play(
        &mut rig,
        &format!("press up; {} press insert; type \"2\"; press enter", "press right;".repeat(5)),
    );
    enter(&mut rig, &["RUN"]);
    assert_eq!(screen(&rig), ["RUN", " 123", "READY."]);
}

#[test]
fn cont_goes_on_after_stop_but_not_after_an_edit() {
    let mut rig = at_prompt();
    enter(&mut rig, &["10 FOR I=1 TO 2:STOP:?A$:NEXT"]);
    enter(&mut rig, &["RUN", "A$=\"SET\"", "CONT", "20 REM", "CONT"]);
    let expected = [
        "CONT",
        "SET",
        "BREAK IN 10",
        "READY.",
        "20 REM",
        "CONT",
        "?CAN'T CONTINUE  ERROR",
        "READY.",
    ];
    assert_eq!(screen(&rig)[5..], expected);
}

#[test]
fn direct_mode_runs_loops_and_refuses_input() {
    let mut rig = at_prompt();
    enter(&mut rig, &["FOR I=1 TO 3:?I;:NEXT", "INPUT A"]);
    assert_eq!(
        screen(&rig)[1..],
        [" 1  2  3", "READY.", "INPUT A", "?ILLEGAL DIRECT  ERROR", "READY."]
    );
}

#[test]
fn escape_breaks_a_running_program() {
    let mut rig = at_prompt();
    enter(&mut rig, &["10 GOTO 10", "RUN"]);
    assert!(
        matches!(play(&mut rig, "press escape"), Status::Error(fault) if fault.line == Some(10))
    );
}

#[test]
fn a_program_can_type_its_own_commands() {
    let rig = run("10 PRINT \"{clr}{down*2}20 A=42\":PRINT \"GOTO 20{home}\";
        15 POKE 631,13:POKE 632,13:POKE 198,2:END
        30 PRINT A");
    assert_eq!(screen(&rig)[3..], [" 42", "READY."]);
}

#[test]
fn a_saved_program_loads_again_and_is_replaced_only_when_asked() {
    let mut rig = at_prompt();
    enter(&mut rig, &["10 ?\"FIRST\"", "SAVE\"P\",8"]);
    assert!(!rig.cartridge.has_unsaved_work());
    enter(&mut rig, &["10 ?\"SECOND\"", "SAVE\"P\",8"]);
    assert!(rig.cartridge.has_unsaved_work());
    assert!(rig.cartridge.as_machine().unwrap().notices()[0].contains("@0:P"));
    enter(&mut rig, &["LOAD\"P\",8", "RUN"]);
    assert_eq!(
        screen(&rig)[1..],
        ["SEARCHING FOR P", "LOADING", "READY.", "RUN", "FIRST", "READY."]
    );
    enter(&mut rig, &["10 ?\"THIRD\"", "SAVE\"@0:P\",8", "NEW", "LOAD\"P\"", "RUN"]);
    assert!(screen(&rig).ends_with(&["THIRD".to_owned(), "READY.".to_owned()]));
}

#[test]
fn a_line_typed_ahead_is_no_part_of_the_program() {
    let mut rig = Rig::new(boot(&[text("10 FOR I=1 TO 900:NEXT")]).unwrap());
    assert_eq!(play(&mut rig, "press y; press enter"), Status::Finished);
}

#[test]
fn a_typed_escape_stops_a_program_of_slow_statements() {
    let mut rig = at_prompt();
    enter(&mut rig, &["10 A=TAN(2)^3:GOTO 10", "RUN"]);
    rig.send(Input::Type(Key::Escape));
    assert!(matches!(play(&mut rig, "wait 1"), Status::Error(fault) if fault.code == "BREAK"));
}
