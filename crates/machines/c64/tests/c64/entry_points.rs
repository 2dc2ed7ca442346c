//! Routines within the ROM's own that programs borrow. What they should do is from its listings.

use crate::{run, screen, with_code};

fn rows(listing: &str) -> Vec<String> {
    screen(&run(listing))
}

#[test]
fn the_loop_of_the_block_move_takes_its_counts_from_the_registers() {
    let listing = "1 POKE 16383,9:POKE 16384,1:POKE 16641,2:POKE 16642,9
        2 POKE 90,0:POKE 91,65:POKE 88,0:POKE 89,81:POKE 781,2:POKE 782,2:SYS 41964
        3 PRINT PEEK(20479)=9;PEEK(20480);PEEK(20737);PEEK(20738)=9";
    assert_eq!(rows(listing)[0], " 0  1  2  0");
}

#[test]
fn machine_code_can_build_the_frame_of_a_gosub() {
    // PLA, PLA, GETSTK; push the text pointer, the line and the token; read a number; GOTO; NEWSTT.
    let code = [
        104, 104, 169, 3, 32, 251, 163, 165, 123, 72, 165, 122, 72, 165, 58, 72, 165, 57, 72, 169,
        141, 72, 32, 253, 174, 32, 138, 173, 32, 247, 183, 32, 163, 168, 76, 174, 167,
    ];
    let once = "2 SYS 828,2*2:PRINT \"BACK\":END\n4 PRINT \"SUB\":RETURN";
    assert_eq!(rows(&with_code(&code, once))[..2], ["SUB", "BACK"]);
    assert_eq!(rows("1 POKE 780,100:SYS 41979")[0], "?OUT OF MEMORY  ERROR IN 1");
}

#[test]
fn machine_code_can_drop_the_frame_of_a_gosub_and_the_loops_above_it() {
    // PLA, PLA, FNDFOR for no variable, TXS, an error unless it is a GOSUB, five PLA, RTS.
    let code = [
        104, 104, 169, 255, 133, 74, 32, 138, 163, 154, 201, 141, 240, 3, 76, 224, 168, 104, 104,
        104, 104, 104, 96,
    ];
    let rest = "2 GOSUB 3:PRINT \"OUTER\":SYS 828\n3 GOSUB 4:PRINT \"INNER\"
        4 FOR I=1 TO 2:SYS 828:RETURN";
    assert_eq!(rows(&with_code(&code, rest))[..2], ["OUTER", "?RETURN WITHOUT GOSUB  ERROR IN 2"]);
}

#[test]
fn the_stack_can_be_emptied() {
    assert_eq!(
        rows("1 N=N+1:SYS 42622:IF N<50 THEN GOSUB 1\n2 PRINT N:RETURN")[..2],
        [" 50", "?RETURN WITHOUT GOSUB  ERROR IN 2"]
    );
}

#[test]
fn data_can_be_restored_to_a_line() {
    // Read a number, FNDLIN, take one from the line's address, JMP to the end of RESTORE.
    let code = [
        32, 253, 174, 32, 138, 173, 32, 247, 183, 32, 19, 166, 165, 95, 164, 96, 56, 233, 1, 76,
        36, 168,
    ];
    assert_eq!(rows(&with_code(&code, "2 SYS 828,4:READ A:PRINT A\n3 DATA 3\n4 DATA 4"))[0], " 4");
    assert_eq!(rows("1 POKE 780,255:POKE 782,9:SYS 43044:PRINT PEEK(65);PEEK(66)")[0], " 255  8");
}

#[test]
fn rows_can_be_copied_with_their_colours_and_pushed_down() {
    let copy =
        "1 PRINT \"{red}A\":POKE 781,3:SYS 59888:POKE 172,0:POKE 780,4:SYS 59848:A=PEEK(1144)
        2 B=PEEK(55416) AND 15:C=PEEK(175):PRINT \"{clr}\"A;B;C";
    assert_eq!(rows(copy)[0], " 1  2  216");
    let push =
        "1 PRINT \"A\":PRINT \"B\":POKE 781,1:SYS 59752:A=PEEK(1024):B=PEEK(1064):C=PEEK(1104)
        2 PRINT \"{clr}\"A;B;C";
    assert_eq!(rows(push)[0], " 1  32  2");
}

#[test]
fn the_screen_and_a_cell_can_be_given_a_colour() {
    let listing = "1 PRINT \"X\":POKE 780,7:SYS 58678:POKE 646,2:POKE 782,30:SYS 58586
        2 PRINT PEEK(55325) AND 15;PEEK(55326) AND 15";
    assert_eq!(rows(listing)[0], " 7  2");
}

#[test]
fn the_stray_entry_to_the_reset_is_a_warm_start() {
    let rig = run("1 POKE 27736,4:PRINT \"X\":SYS 64759:PRINT \"BACK\"");
    assert_eq!((screen(&rig), rig.cartridge.peek(27736)), (vec!["READY.".to_owned()], Some(5)));
}

#[test]
fn the_tape_asks_for_play() {
    assert_eq!(rows("1 SYS 63511:PRINT \"ON\"")[..3], ["PRESS PLAY ON TAPE", "OK", "ON"]);
}

#[test]
fn an_open_file_can_be_found_selected_and_released() {
    let listing = "1 OPEN 5,3,1:OPEN 6,0:POKE 781,5:SYS 62223:PRINT PEEK(781);PEEK(783) AND 2;
        2 SYS 62239:PRINT PEEK(184);PEEK(186);:POKE 781,7:SYS 62223:PRINT PEEK(783) AND 2;
        3 CMD 5,;:SYS 43957:PRINT PEEK(19)";
    assert_eq!(rows(listing)[0], " 0  2  5  3  0  0");
}

#[test]
fn the_pointer_of_a_transfer_runs_to_its_end() {
    let listing = "1 POKE 172,254:POKE 173,4:POKE 174,1:POKE 175,5
        2 N=N+1:SYS 64731:SYS 64721:IF (PEEK(783) AND 1)=0 THEN 2\n3 PRINT N";
    assert_eq!(rows(listing)[0], " 3");
}

#[test]
fn usr_can_copy_its_string_by_its_descriptor_and_drop_that() {
    // Point 111 at the descriptor; STRSPA for 4; MOVINS twice; FRETMS; PLA, PLA, JMP PUTNEW.
    let code = [
        165, 100, 133, 111, 165, 101, 133, 112, 169, 4, 32, 125, 180, 32, 122, 182, 32, 122, 182,
        165, 111, 164, 112, 32, 219, 182, 104, 104, 76, 202, 180,
    ];
    let rest = "2 POKE 785,60:POKE 786,3:FOR I=1 TO 4:PRINT USR(\"AB\");:NEXT";
    assert_eq!(rows(&with_code(&code, rest))[0], "AB".repeat(8));
}

#[test]
fn a_line_in_the_input_buffer_can_be_ended() {
    let listing = "1 POKE 515,9:POKE 781,3:PRINT \"A\";:SYS 43722:PRINT PEEK(515);PEEK(781)";
    assert_eq!(rows(listing)[..2], ["A", " 0  255"]);
}

#[test]
fn poke_22_35_hides_line_numbers_and_other_temporary_strings() {
    assert_eq!(rows("10 POKE 22,35:LIST"), [" POKE 22,35:LIST"]);
    let listing = "1 A$=\"V\":POKE 22,35:PRINT 1;\"A\";A$:POKE 22,25:PRINT \"B\"";
    assert_eq!(rows(listing), [" V", "B", "READY."]);
    let listing = "1 POKE 22,35:A$=\"AB\"+\"C\":B$=STR$(5):L=LEN(\"ABC\"):POKE 22,25:PRINT A$;B$;L";
    assert_eq!(rows(listing)[0], "ABC 5 0");
}
