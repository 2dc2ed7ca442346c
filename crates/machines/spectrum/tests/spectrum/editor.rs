//! Typing at the prompt.

use typein_core::{Input, Key};

use super::*;

#[test]
fn a_program_is_typed_in_any_case_listed_and_run() {
    let mut rig = prompt();
    enter(&mut rig, &["20 print i;: next i", "10 FOR i=1 TO 3", "30 goto 99"]);
    assert_eq!(rows(&rig), ["  10 FOR i=1 TO 3", "  20 PRINT i;: NEXT i", "  30>GO TO 99", "L"]);
    assert!(rig.cartridge.has_unsaved_work());
    enter(&mut rig, &["30", "run"]);
    assert_eq!(rows(&rig), ["123", "0 OK, 20:2"]);
    enter(&mut rig, &["NEW"]);
    assert!(!rig.cartridge.has_unsaved_work());
    assert!(rig.cartridge.as_machine().unwrap().lines().is_empty());
}

#[test]
fn a_mistake_is_marked_and_can_be_mended() {
    let mut rig = prompt();
    enter(&mut rig, &["PRINT 2+*3"]);
    assert_eq!(rows(&rig), ["PRINT 2+?*3L"]);
    play(&mut rig, "press left; press delete; press enter");
    assert_eq!(rows(&rig), ["5", "0 OK, 0:1"]);
}

#[test]
fn edit_brings_down_the_chosen_line() {
    let mut rig = prompt();
    enter(&mut rig, &["10 PRINT 1", "20 PRINT 2"]);
    play(&mut rig, "press up; press tab");
    assert_eq!(rows(&rig).last().unwrap(), "10L PRINT 1");
    play(&mut rig, "press right; type \"4\"; press enter");
    enter(&mut rig, &["RUN"]);
    assert_eq!(rows(&rig), ["41", "2", "0 OK, 20:1"]);
}

#[test]
fn a_direct_command_can_loop_and_make_variables() {
    let mut rig = prompt();
    enter(&mut rig, &[r#"LET a$="ab": FOR i=1 TO 3: LET a$=a$+"c": NEXT i: PRINT a$;"!""#]);
    assert_eq!(rows(&rig), ["abccc!", "0 OK, 0:5"]);
}

#[test]
fn continue_goes_on_after_stop_and_after_break() {
    let mut rig = prompt();
    enter(
        &mut rig,
        &["10 LET n=0: STOP: PRINT \"on\"", "20 LET n=n+1: IF n<500 THEN GO TO 20", "RUN"],
    );
    assert_eq!(rows(&rig), ["9 STOP statement, 10:2"]);
    play(&mut rig, "type \"CONTINUE\"; press enter; wait 1; press break");
    assert!(rows(&rig)[1].starts_with("L BREAK into program, 20:"), "{:?}", rows(&rig));
    enter(&mut rig, &["GO TO 20", "PRINT n"]);
    assert_eq!(rows(&rig), ["on", "500", "0 OK, 0:1"]);
}

#[test]
fn a_long_program_is_listed_round_the_line_just_typed() {
    let mut rig = prompt();
    for number in 1..=30 {
        enter(&mut rig, &[&format!("{number} REM")]);
    }
    let shown = rows(&rig);
    assert_eq!([&shown[0], &shown[21]], ["   9 REM", "  30>REM"]);
}

#[test]
fn input_takes_keywords_in_capitals_and_escape_stops_it() {
    let mut rig = start(Model::Spectrum, "10 INPUT n: PRINT n: GO TO 10");
    play(&mut rig, "type \"SQR 16\"; press enter");
    rig.send(Input::Type(Key::Escape));
    play(&mut rig, "");
    assert_eq!(rows(&rig), ["4", "H STOP in INPUT, 10:1"]);
}

#[test]
fn stepping_stops_before_each_statement_and_shows_variables() {
    let mut rig = start(Model::Spectrum, "10 DIM a(2): LET Top=1.5\n20 LET s$=\"x\": STOP");
    rig.cartridge.as_machine_mut().unwrap().set_stepping(true);
    let mut places = Vec::new();
    while !rig.cartridge.status().has_ended() {
        if rig.tick(&mut typein_core::Speaker::off()) == Some(typein_core::Stop::Statement) {
            let position = rig.cartridge.as_machine().unwrap().position().unwrap();
            places.push((position.line, position.statement));
        }
    }
    assert_eq!(places, [(10, 1), (10, 2), (20, 1), (20, 2)]);
    let variables = rig.cartridge.as_machine().unwrap().variables();
    let shown: Vec<_> = variables.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
    assert_eq!(shown, ["a()=0, 0", "top=1.5", "s$=\"x\""]);
}
