//! Where the original would crash or lock up, the program stops and says why.

use crate::{lack, notices, run, run_among, screen, with_code};

#[test]
fn a_crash_is_named_with_its_line() {
    for (listing, cause) in [
        (&*with_code(&[234, 2], "2 SYS 828"), "the opcode $02 at 829 halts the processor"),
        ("2 POKE 53274,1:FOR I=1 TO 100:NEXT", "no routine acknowledges it"),
        ("2 PRINT \"\"+-0", "a minus sign or NOT follows a string"),
        ("2 GOTO 350800", "a line number starts with 35072"),
        ("2 SYS 58578", "returns from an interrupt that there was not"),
    ] {
        let message = lack(listing);
        assert!(
            message.starts_with("line 2 would crash a C64: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn their_near_misses_are_errors() {
    assert_eq!(screen(&run("2 PRINT \"\"+0"))[0], "?TYPE MISMATCH  ERROR IN 2");
    assert_eq!(screen(&run("2 GOTO 353280"))[0], "?SYNTAX  ERROR IN 2");
}

#[test]
fn a_read_that_would_hang_goes_on_with_a_notice() {
    let rig =
        run_among(&[("a.seq", "X\r\r")], "10 OPEN 2,8,2,\"A\":INPUT#2,A$:INPUT#2,B$:PRINT A$");
    assert!(screen(&rig)[0] == "X" && notices(&rig).contains("would hang"));
}
