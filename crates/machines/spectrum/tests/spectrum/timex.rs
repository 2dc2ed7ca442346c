//! Where the TS2068 differs from the 48K.

use super::*;

fn both(listing: &str) -> [String; 2] {
    [Model::Spectrum, Model::Ts2068].map(|model| output(model, listing).swap_remove(0))
}

#[test]
fn the_48ks_faults_are_mended() {
    assert_eq!(both("10 PRINT 1/2=VAL \".5\""), ["0", "1"]);
    assert_eq!(both("10 PRINT \"a\"+STR$ .5"), ["0.5", "a0.5"]);
    assert_eq!(both("10 PRINT \"1\"=SCREEN$ (9,9)"), ["1", "0"]);
    assert_eq!(both("10 PRINT \"a\";CHR$ 9;\"b\""), ["ab", "a b"]);
    assert_eq!(both("10 READ a: CLEAR : READ a: PRINT a: DATA 1,2"), ["2", "1"]);
}

#[test]
fn memory_is_laid_out_differently() {
    assert_eq!(both("10 PRINT PEEK 23635+256*PEEK 23636"), ["23755", "26710"]);
    let nested = "10 LET n=0\n20 LET n=n+1: IF n<500 THEN GO SUB 20";
    assert_eq!(both(nested), ["0 OK, 20:2", "4 Out of memory, 20:3"]);
    assert_eq!(
        output(Model::Ts2068, "10 LET f=FREE: DIM a(9): PRINT INT (f/100),f-FREE")[0],
        "386             62"
    );
}

#[test]
fn two_characters_print_as_keywords() {
    assert_eq!(both("10 PRINT \"|~\""), ["|~", " STICK FREE"]);
}

#[test]
fn on_err_traps_continues_and_resets() {
    let listing = "10 LET d=0: ON ERR GO TO 50\n20 PRINT 6/d: ON ERR RESET : PRINT 1/0\n\
        50 PRINT PEEK 23739;\" \";PEEK 23736;\":\";PEEK 23738: LET d=2: ON ERR CONTINUE";
    assert_eq!(output(Model::Ts2068, listing), ["6 20:1", "3", "6 Number too big, 20:3"]);
}

#[test]
fn delete_removes_a_range_of_lines() {
    let listing = "10 DELETE 20,30: LIST 20\n20 REM\n30 REM\n40 STOP";
    assert_eq!(output(Model::Ts2068, listing), ["  40 STOP", "9 STOP statement, 40:1"]);
}

#[test]
fn stick_reads_the_joystick() {
    let mut rig = start(Model::Ts2068, "10 PAUSE 5: PRINT STICK (1,1);STICK (2,1);STICK (1,2)");
    play(&mut rig, "hold joy-up joy-right joy-fire");
    assert_eq!(rows(&rig)[0], "910");
}

#[test]
fn break_does_nothing_within_the_routine_of_on_err() {
    let mut rig = start(Model::Ts2068, "10 ON ERR GO TO 20: STOP\n20 GO TO 20");
    assert_eq!(play(&mut rig, "wait 1; press break"), Status::Running);
}

#[test]
fn the_sound_chip_falls_silent_when_the_program_ends() {
    let mut rig = Rig::new(Box::new(Spectrum::new(Model::Ts2068)));
    rig.at_prompt = true;
    enter(&mut rig, &["SOUND 7,62", "OUT 245,7: PRINT IN 246"]);
    assert_eq!(rows(&rig)[0], "255");
}
