//! USR routines that take or give strings, or read on in the program's text.

use crate::{lack, run, screen, with_code};

/// GETBYT's conversion, STRSPA, fill the space with A, PLA, PLA, JMP PUTNEW.
const REPEAT: [u8; 22] = [
    0x20, 0xa1, 0xb7, 0x8a, 0x20, 0x7d, 0xb4, 0xa8, 0x88, 0x30, 6, 0xa9, b'A', 0x91, 98, 0xd0, 247,
    0x68, 0x68, 0x4c, 0xca, 0xb4,
];
/// Adds to its argument the byte that follows it, after a comma.
const ADD_NEXT: [u8; 21] = [
    0x20, 0xa1, 0xb7, 0x8a, 0x48, 0x20, 0xfd, 0xae, 0x20, 0x9e, 0xb7, 0x86, 2, 0x68, 0x18, 0x65, 2,
    0xa8, 0x4c, 0xa2, 0xb3,
];

fn calling(code: &[u8], statements: &str) -> String {
    with_code(code, &format!("2 POKE 785,60:POKE 786,3\n3 {statements}"))
}

fn first_row(code: &[u8], statements: &str) -> String {
    screen(&run(&calling(code, statements))).remove(0)
}

#[test]
fn usr_can_be_one_of_the_roms_string_functions() {
    let rig = run("1 POKE 785,236:POKE 786,182:PRINT USR(65)+USR(66)
        2 POKE 785,124:POKE 786,183:PRINT USR(\"AB\"+\"C\")*2");
    assert_eq!(screen(&rig), ["AB", " 6", "READY."]);
}

#[test]
fn a_string_from_usr_goes_wherever_a_string_can() {
    let statements = "A$=USR(3):IF USR(1)=\"A\" THEN PRINT A$\"X\"USR(LEN(USR(2)+A$));LEN(USR(0))";
    assert_eq!(first_row(&REPEAT, statements), "AAAXAAAAA 0");
    assert_eq!(first_row(&REPEAT, "A=USR(3)"), "?TYPE MISMATCH  ERROR IN 3");
}

#[test]
fn one_statement_can_get_a_string_and_then_a_number() {
    let rig = run("1 FOR I=1 TO 4:READ L,H:POKE 785,L:POKE 786,H:PRINT USR(65);:NEXT
        2 DATA 236,182,57,188,236,182,57,188");
    assert_eq!(screen(&rig)[0], "A 1 A 1");
}

#[test]
fn a_string_that_does_not_skip_the_test_for_a_number_is_a_mismatch() {
    assert_eq!(first_row(&[0x60], "PRINT USR(\"A\")"), "?TYPE MISMATCH  ERROR IN 3");
}

#[test]
fn a_statement_goes_on_after_the_text_that_usr_has_read() {
    let statements =
        "DEF FNA(X)=USR(X),1:X=USR(3),4:FOR I=1 TO USR(1),1:PRINT USR(X),USR(I),2;FNA(I);:NEXT";
    assert_eq!(first_row(&ADD_NEXT, statements), " 10  2  11  3");
}

#[test]
fn usr_can_leave_its_statement_for_good_any_number_of_times() {
    // LDX #250, TXS, JSR DATA, JMP NEWSTT.
    let code = [0xa2, 250, 0x9a, 0x20, 0xf8, 0xa8, 0x4c, 0xae, 0xa7];
    assert_eq!(first_row(&code, "N=N+1:X=USR(0)+1:IF N<300 THEN 3\n4 PRINT N;X"), " 300  0");
}

#[test]
fn a_return_past_the_whole_operand_is_unsupported() {
    let message = lack(&calling(&[0x68, 0x68, 0x68, 0x68, 0x60], "PRINT USR(1)"));
    assert!(message.starts_with("line 3 needs a return into"), "{message}");
}
