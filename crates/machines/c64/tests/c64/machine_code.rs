//! Machine code that calls into BASIC, and what stops as unsupported.

use typein_core::{Speaker, Status};

use crate::{boot, lack, run, screen, text, with_code};

#[test]
fn a_routine_can_read_and_print_a_string() {
    // JSR CHKCOM, JSR FRMEVL, JMP to the printing of the current string.
    let code = [0x20, 0xfd, 0xae, 0x20, 0x9e, 0xad, 0x4c, 0x21, 0xab];
    assert_eq!(screen(&run(&with_code(&code, "2 SYS 828,\"A\"+STR$(2):PRINT \"!\"")))[0], "A 2!");
}

#[test]
fn a_routine_can_hand_the_rest_of_its_statement_to_print() {
    // JSR CHKCOM, JMP PRINT.
    let code = [0x20, 0xfd, 0xae, 0x4c, 0xa0, 0xaa];
    assert_eq!(screen(&run(&with_code(&code, "2 SYS 828,\"A\";1:PRINT \"B\"")))[..2], ["A 1", "B"]);
}

#[test]
fn usr_can_use_the_arithmetic_within_an_expression() {
    // JSR MOVAF, JMP FMULTT.
    let code = [0x20, 0x0c, 0xbc, 0x4c, 0x2b, 0xba];
    let rig =
        run(&with_code(&code, "2 POKE 785,60:POKE 786,3:DEF FNA(X)=USR(X):PRINT 1+FNA(USR(3))*2"));
    assert_eq!(screen(&rig)[0], " 163");
}

#[test]
fn an_interrupt_routine_runs_during_a_long_operation() {
    // INC 251, JMP to the usual interrupt.
    let rest = "2 DIM A$(99):FOR I=0 TO 99:A$(I)=CHR$(65):NEXT
        3 POKE 56334,0:POKE 788,60:POKE 789,3:TI$=\"000000\":POKE 56334,1:X=FRE(0):POKE 56334,0
        4 PRINT PEEK(251)=TI;TI>30";
    assert_eq!(screen(&run(&with_code(&[0xe6, 251, 0x4c, 0x31, 0xea], rest)))[0], "-1 -1");
}

#[test]
fn an_error_can_be_caught_through_its_vector() {
    // STX 251, JMP READY.
    let rig = run(&with_code(&[0x86, 251, 0x4c, 0x74, 0xa4], "2 POKE 768,60:POKE 769,3:PRINT 1/0"));
    assert_eq!((rig.cartridge.status(), rig.cartridge.peek(251)), (Status::Finished, Some(20)));
}

#[test]
fn what_needs_the_rom_is_named_with_its_line() {
    let cases = [
        ("10 SYS 58000", "58000"),
        ("10 PRINT PEEK(42000)", "42000"),
        ("10 POKE 1,54", "switched out"),
        ("10 POKE 828,2:SYS 828", "$02"),
    ];
    for (listing, thing) in cases {
        let message = lack(listing);
        assert!(message.starts_with("line 10 ") && message.contains(thing), "{message}");
    }
}

#[test]
fn a_routine_can_make_a_string_and_assign_it() {
    // JSR CHKCOM, JSR PTRGET, keep the address; a string of one star; the end of LET.
    let code = [
        0x20, 0xfd, 0xae, 0x20, 0x8b, 0xb0, 0x85, 73, 0x84, 74, 0xa9, 1, 0x20, 0x7d, 0xb4, 0xa9,
        b'*', 0xa0, 0, 0x91, 98, 0x20, 0xca, 0xb4, 0x4c, 0x2c, 0xaa,
    ];
    assert_eq!(screen(&run(&with_code(&code, "2 SYS 828,A$:PRINT A$+A$;FRE(0)<0")))[0], "**-1");
}

#[test]
fn a_statement_can_be_called_and_returns_to_its_caller() {
    // JSR CHKCOM, JSR POKE, INC 251, RTS.
    let code = [0x20, 0xfd, 0xae, 0x20, 0x24, 0xb8, 0xe6, 251, 0x60];
    let rest = "2 FOR I=1 TO 30:SYS 828,251,I:NEXT:PRINT PEEK(251)";
    assert_eq!(screen(&run(&with_code(&code, rest)))[0], " 31");
}

#[test]
fn usr_can_work_out_a_polynomial() {
    // JMP POLY with the table that follows: 2 * X + 1.
    let code = [0xa9, 67, 0xa0, 3, 0x4c, 0x59, 0xe0, 1, 130, 0, 0, 0, 0, 129, 0, 0, 0, 0];
    let rig = run(&with_code(&code, "2 POKE 785,60:POKE 786,3:PRINT USR(20)"));
    assert_eq!(screen(&rig)[0], " 41");
}

#[test]
fn every_address_of_the_roms_can_be_called_without_harm_to_typein() {
    for address in (0xa000..0xc000).chain(0xe000..=u16::MAX) {
        let mut machine = boot(&[text(&format!("1 SYS {address}"))]).unwrap();
        machine.advance(1, &mut Speaker::off());
        if let Status::Unsupported(fault) = machine.status() {
            assert!(
                fault.message.contains("ROM") || fault.message.contains("would crash"),
                "{address}: {}",
                fault.message
            );
        }
    }
}

#[test]
fn an_error_can_have_a_programs_own_words() {
    // Point 34 at the text, and JMP to the printing of errors.
    let code = [0xa9, 71, 0x85, 34, 0xa9, 3, 0x85, 35, 0x4c, 0x47, 0xa4, b'O', b'D', b'D' | 0x80];
    let rig = run(&with_code(&code, "2 SYS 828"));
    assert_eq!(screen(&rig)[0], "?ODD  ERROR IN 2");
    assert!(matches!(rig.cartridge.status(), Status::Error(fault) if fault.code == "ODD"));
}

#[test]
fn a_late_entry_to_the_reset_keeps_the_limits_of_memory() {
    let banner = |entry| screen(&run(&format!("1 POKE 642,64:SYS {entry}")))[1].clone();
    assert_eq!(banner(64760), " 64K RAM SYSTEM  24575 BASIC BYTES FREE");
    assert_eq!(banner(64738), " 64K RAM SYSTEM  38911 BASIC BYTES FREE");
}
