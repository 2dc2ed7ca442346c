//! The vector at 768, which BASIC takes at its ends as well as at its errors.

use typein_core::Status;

use crate::{lack, run, screen, with_code};

#[test]
fn each_way_of_ending_goes_through_it_with_no_error() {
    // STX 251, JMP to the usual routine.
    let code = [0x86, 251, 0x4c, 0x8b, 0xe3];
    for (ending, seen) in [("END", 128), ("LIST 2", 128), ("REM", 128), ("NEW", 128), ("STOP", 0)] {
        let rig = run(&with_code(&code, &format!("2 POKE 768,60:POKE 769,3:{ending}")));
        assert_eq!(rig.cartridge.peek(251), Some(seen), "{ending}");
        assert_eq!(rig.cartridge.status() == Status::Finished, ending != "STOP");
    }
}

#[test]
fn a_program_can_go_on_after_list() {
    let rig =
        run("10 FOR I=1 TO 2:POKE 768,174:POKE 769,167:LIST 20:POKE 768,139:POKE 769,227:NEXT
        20 PRINT \"ON\"\n30 REM");
    assert_eq!(screen(&rig), ["20 PRINT \"ON\"", "20 PRINT \"ON\"", "ON", "READY."]);
}

#[test]
fn pointed_at_a_return_it_lets_a_program_test_for_a_device() {
    let rig =
        run("10 FOR D=8 TO 9:POKE 768,185:OPEN 15,D,15,\"I\":CLOSE 15:POKE 768,139:PRINT ST;:NEXT
        20 FOR I=1 TO 200:POKE 768,61:OPEN 4,5:PRINT#4,\"\";:CLOSE 4:POKE 768,139:NEXT:PRINT ST;
        30 POKE 768,185:LOAD \"NONE\",8:POKE 768,139:PRINT \"ON\"");
    assert_eq!(screen(&rig), [" 0 -128 -128 ON", "READY."]);
}

#[test]
fn a_return_from_any_other_error_is_unsupported() {
    assert!(lack("10 POKE 768,185:PRINT 1/0").starts_with("line 10 needs a return into"));
}
