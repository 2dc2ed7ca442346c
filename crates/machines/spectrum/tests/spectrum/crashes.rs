//! What the 48K ROM does not survive: each of these was seen to reset it, hang it or run wild.

use super::*;

#[test]
fn a_crash_is_named_with_its_line() {
    for (listing, cause) in [
        ("10 POKE 23659,0: CLS".to_owned(), "clearing a lower screen of 0 lines"),
        ("10 POKE 23659,25: INPUT a".to_owned(), "clearing a lower screen of 25 lines"),
        ("10 POKE 23659,0: STOP".to_owned(), "clearing a lower screen of 0 lines"),
        ("10 CLOSE #4".to_owned(), "closing the unopened stream 4"),
        ("10 POKE 23613,0: STOP".to_owned(), "a report with ERR SP at 65280"),
        ("10 POKE 23613,0: POKE 23614,0: STOP".to_owned(), "a report with ERR SP at 0"),
        // DI: RET, and DI: HALT
        (calling("243,201", ": PAUSE 5"), "waiting with interrupts off"),
        (calling("243,201", ": INPUT a"), "waiting with interrupts off"),
        (calling("243,201", ""), "waiting with interrupts off"),
        (calling("243,118", ""), "waiting with interrupts off"),
        // EXX: RET
        (calling("217,201", ""), "returning from USR with HL' changed"),
    ] {
        let message = unsupported(&listing);
        assert!(message.starts_with(cause), "{message}");
        assert!(message.ends_with("in line 10: that would crash the machine"), "{message}");
    }
}

#[test]
fn what_comes_near_one_runs() {
    for listing in [
        "10 POKE 23659,0: PRINT AT 22,0;1: POKE 23659,2".to_owned(),
        "10 OPEN #4,\"s\": CLOSE #4".to_owned(),
        calling("243,201", ": BEEP .1,1: PAUSE 1"),
    ] {
        assert_eq!(play(&mut start(Model::Spectrum, &listing), ""), Status::Finished, "{listing}");
    }
}

#[test]
fn the_program_can_be_mended_after_a_crash() {
    let mut rig = prompt();
    enter(&mut rig, &["10 POKE 23659,0: POKE 23613,0: PRINT 1/0", "RUN", "10 PRINT 7", "RUN"]);
    assert_eq!(rows(&rig), ["7", "0 OK, 10:1"]);
}
