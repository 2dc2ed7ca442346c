//! Programs that hook their own code into BASIC and the KERNAL.

use typein_core::{Input, Key, Status};
use typein_runtime::Rig;

use crate::{boot, enter, lack, play, run, screen, text, with_code};

/// Points a vector at 828 at once, which two POKEs cannot.
fn hooked(vector: u16, code: &[u8], rest: &str) -> String {
    let [low, high] = vector.to_le_bytes();
    let install = [0xa9, 60, 0x8d, low, high, 0xa9, 3, 0x8d, low + 1, high, 0x60];
    with_code(&[code, &install].concat(), &format!("2 SYS {}\n{rest}", 828 + code.len()))
}

fn then_type(listing: &str, lines: &[&str]) -> Vec<String> {
    let mut rig = run(listing);
    rig.at_prompt = true;
    enter(&mut rig, lines);
    screen(&rig)
}

/// Entered at 124 with a character in A. It counts each @ at 251 and skips it.
fn wedge(rest: &str) -> String {
    let code =
        [0xc9, b'@', 0xd0, 5, 0xe6, 251, 0x4c, 115, 0, 0xc9, b':', 0x90, 1, 0x60, 0x4c, 128, 0];
    with_code(&code, &format!("2 POKE 125,60:POKE 126,3:POKE 124,76\n{rest}"))
}

#[test]
fn a_wedge_sees_the_start_of_each_statement_and_of_each_typed_line() {
    let rows = then_type(&wedge("3 FOR I=1 TO 3: @:NEXT"), &["@@PRINT PEEK(251)", "OOPS"]);
    assert_eq!((rows[1].as_str(), rows[4].as_str()), (" 5", "?SYNTAX  ERROR"));
}

#[test]
fn a_wedge_that_is_needed_within_a_statement_is_unsupported() {
    assert!(lack(&wedge("3 PRINT @1")).contains("hooked in at 115"));
}

#[test]
fn a_new_statement_can_hand_the_others_back() {
    // JSR CHRGET; for ! count and read on; JSR CHRGOT, JSR GONE3, JMP NEWSTT.
    let code = [
        0x20, 115, 0, 0xc9, b'!', 0xd0, 5, 0xe6, 251, 0x20, 115, 0, 0x20, 121, 0, 0x20, 0xed, 0xa7,
        0x4c, 0xae, 0xa7,
    ];
    let rest =
        "3 FOR I=1 TO 40:GOSUB 5:NEXT:IF I THEN PRINT PEEK(251)\n4 END\n5 !:SYS 65511:RETURN";
    assert_eq!(screen(&run(&hooked(776, &code, rest)))[0], " 40");
}

#[test]
fn a_program_can_add_its_own_operands() {
    // JSR CHRGET; & and a character is that character's code; anything else is BASIC's.
    let code = [
        0x20, 115, 0, 0xc9, b'&', 0xf0, 6, 0x20, 121, 0, 0x4c, 0x8d, 0xae, 0x20, 115, 0, 0xa8,
        0x20, 0xa2, 0xb3, 0x4c, 115, 0,
    ];
    let rest = "3 DEF FNA(X)=X+&B:FOR I=1 TO &A-63:PRINT -2^2;CHR$(FNA(&A-(&A-I)))+\"!\";1/3:NEXT";
    let rows = screen(&run(&hooked(778, &code, rest)));
    assert_eq!(rows[..2], ["-4 C! .333333333", "-4 D! .333333333"]);
}

#[test]
fn output_goes_through_its_vector_in_order() {
    // A becomes a star, and the usual routine prints it.
    let code = [0xc9, b'A', 0xd0, 2, 0xa9, b'*', 0x4c, 0xca, 0xf1];
    let rig = run(&hooked(806, &code, "3 PRINT \"BAA\";POS(0);TAB(8);\"A\":GOTO 9"));
    assert_eq!(screen(&rig), ["B** 3   *", "?UNDEF'D ST*TEMENT  ERROR IN 3", "RE*DY."]);
    assert!(matches!(rig.cartridge.status(), Status::Error(_)));
}

#[test]
fn typed_lines_go_through_the_vectors_for_input_and_for_tokens() {
    // JSR to the usual routine, and count.
    for (vector, [low, high], count) in [(804, [0x57, 0xf1], " 21"), (772, [0x7c, 0xa5], " 2")] {
        let code = [0x20, low, high, 0x08, 0xe6, 251, 0x28, 0x60];
        let rows = then_type(&hooked(vector, &code, ""), &["9 ?1", "?PEEK(251):RUN9"]);
        assert_eq!(rows[2..4], [count, " 1"]);
    }
}

#[test]
fn get_goes_through_its_vector() {
    let rig = run(&hooked(810, &[0xa9, b'Z', 0x18, 0x60], "3 GET A$:PRINT A$"));
    assert_eq!(screen(&rig)[0], "Z");
}

#[test]
fn a_program_can_list_its_own_tokens() {
    // The token for END becomes a star.
    let code = [0xc9, 0x80, 0xd0, 2, 0xa9, b'*', 0x4c, 0x1a, 0xa7];
    let rig = run(&hooked(774, &code, "3 LIST 4-\n4 PRINT \"A\":END\n5 REM"));
    assert_eq!(screen(&rig), ["4 PRINT \"A\":*", "5 REM", "READY."]);
}

#[test]
fn the_way_to_the_prompt_is_hooked_and_the_error_is_kept() {
    let rig = run(&hooked(770, &[0xe6, 251, 0x4c, 0x83, 0xa4], "3 PRINT 1/0"));
    assert!(matches!(rig.cartridge.status(), Status::Error(_)));
    assert_eq!(rig.cartridge.peek(251), Some(1));
}

#[test]
fn a_program_that_leaves_a_prompt_of_its_own_has_finished() {
    // JSR INLIN, INC 251, and on with the line.
    let listing = hooked(770, &[0x20, 0x60, 0xa5, 0xe6, 251, 0x4c, 0x86, 0xa4], "");
    assert_eq!(run(&listing).cartridge.status(), Status::Finished);
    assert_eq!(then_type(&listing, &["9 REM", "?PEEK(251)"])[2], " 2");
}

#[test]
fn the_test_for_run_stop_is_asked_before_each_statement() {
    // INC 251, and say that the key is down at the third time.
    let code = [0xe6, 251, 0xa5, 251, 0xc9, 3, 0x60];
    let rig = run(&hooked(808, &code, "3 PRINT 1:PRINT 2:PRINT 3"));
    assert_eq!(screen(&rig)[..3], [" 1", " 2", "BREAK IN 3"]);
}

#[test]
fn a_program_can_decode_keys_for_itself() {
    // Every key is the one numbered 10, which is A.
    let listing =
        hooked(655, &[0xa9, 10, 0x85, 203, 0x4c, 0x48, 0xeb], "3 WAIT 198,1:GET A$:PRINT A$");
    let mut rig = Rig::new(boot(&[text(&listing)]).unwrap());
    play(&mut rig, "wait 1; press z; wait 1");
    assert_eq!(screen(&rig)[0], "A");
}

#[test]
fn a_hook_on_loading_is_unsupported() {
    assert!(lack(&hooked(816, &[0x60], "3 LOAD \"X\",8")).contains("hooked in at 816"));
}

#[test]
fn restore_interrupts_and_with_run_stop_resets_the_screen() {
    // INC 251, and JMP to the usual routine.
    let listing = hooked(792, &[0xe6, 251, 0x4c, 0x47, 0xfe], "3 POKE 53280,0:WAIT 2,1");
    let mut rig = Rig::new(boot(&[text(&listing)]).unwrap());
    assert_eq!(play(&mut rig, "wait 1; press `; wait 1"), Status::Running);
    assert_eq!(play(&mut rig, "hold break; press `; wait 1"), Status::Finished);
    assert_eq!([251, 53280].map(|address| rig.cartridge.peek(address)), [Some(2), Some(254)]);

    let mut rig = Rig::new(boot(&[text(&listing)]).unwrap());
    play(&mut rig, "wait 1");
    [Key::Tab, Key::Char('`')].into_iter().for_each(|key| rig.send(Input::Type(key)));
    assert_eq!(play(&mut rig, "wait 1"), Status::Finished);
}
