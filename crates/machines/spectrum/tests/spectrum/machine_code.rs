//! What happens where machine code wants more of the ROM than typein has.

use super::*;

#[test]
fn an_unknown_rom_call_names_its_address_and_line() {
    let message = unsupported("10 POKE 4e4,195: POKE 40001,52: POKE 40002,18\n20 PRINT USR 4e4");
    assert!(message.starts_with("ROM call 4660 in line 20"), "{message}");
}

#[test]
fn a_128k_keyword_is_named() {
    assert!(unsupported("10 PLAY \"cde\"").starts_with("PLAY in line 10"));
}

#[test]
fn a_program_that_depends_on_the_roms_bytes_is_unsupported() {
    for (listing, address) in [
        ("10 BORDER 1: PRINT PEEK 1;\" \";PEEK 2".to_owned(), 1),
        ("10 POKE 23607,0: PRINT \"d\"".to_owned(), 800),
        ("10 POKE 23676,4: PRINT CHR$ 144".to_owned(), 1112),
        ("10 SAVE \"rom\" CODE 0,16384".to_owned(), 1),
        // LD A,(120): RET
        (calling("58,120,0,201", ""), 120),
        // LD DE,120: LD C,E: JP 8252, which prints a string
        (calling("17,120,0,75,195,60,32", ""), 120),
    ] {
        let message = unsupported(&listing);
        assert!(message.starts_with(&format!("ROM byte {address} in line 10")), "{message}");
    }
    assert_eq!(play(&mut start(Model::Spectrum, "10 PRINT PEEK 15880"), ""), Status::Finished);
    assert_eq!([1, 150].map(|address| prompt().cartridge.peek(address)), [None, Some(b'R')]);
}

#[test]
fn the_roms_tables_are_the_48ks_alone() {
    for (model, is_lacking) in [(Model::Spectrum, false), (Model::Ts2068, true)] {
        let mut rig = start(model, "10 PRINT PEEK 150;PEEK 653;PEEK 5010");
        assert_eq!(matches!(play(&mut rig, ""), Status::Unsupported(_)), is_lacking);
    }
}

#[test]
fn a_message_beyond_a_table_of_the_rom_is_not_guessed() {
    // LD A,1: LD DE,3320: JP 3082
    let listing = "10 FOR a=4e4 TO 40007: READ b: POKE a,b: NEXT a: RANDOMIZE USR 4e4\n\
        20 DATA 62,1,17,248,12,195,10,12";
    assert!(unsupported(listing).starts_with("ROM message 3320 in line 10"));
}

#[test]
fn usr_0_switches_the_machine_on_again() {
    let mut rig = start(Model::Spectrum, "10 POKE 65000,1: RANDOMIZE USR 0");
    assert_eq!(play(&mut rig, ""), Status::Finished);
    assert_eq!(rig.cartridge.peek(65000), Some(0));
}

#[test]
fn a_kempston_joystick_is_read() {
    let mut rig = start(Model::Spectrum, "10 PAUSE 5: PRINT IN 31");
    play(&mut rig, "hold joy-up joy-fire");
    assert_eq!(rows(&rig)[0], "24");
}

#[test]
fn a_call_into_empty_memory_says_that_the_code_is_missing() {
    for listing in ["10 RANDOMIZE USR 32256", "10 CLEAR 32255: RANDOMIZE USR 32256"] {
        let mut rig = start(Model::Spectrum, listing);
        assert!(matches!(play(&mut rig, ""), Status::Error(_)));
        assert!(rows(&rig)[0].starts_with("No code at 32256, 10:"));
        assert!(notices(&rig).contains("USR 32256 in line 10"));
    }
    let through_zeros = "10 POKE 40100,201: PRINT USR 40000";
    assert_eq!(output(Model::Spectrum, through_zeros)[0], "40000");
}

#[test]
fn usr_4700_puts_the_colours_back_and_keeps_the_program() {
    let mut rig = prompt();
    enter(&mut rig, &["10 PAPER 1: RANDOMIZE USR 4700", "RUN", "LIST"]);
    assert_eq!(rig.cartridge.peek(22528), Some(56));
    assert!(rows(&rig)[0].contains("PAPER 1"));
}

#[test]
fn an_interrupt_vector_in_the_rom_is_not_guessed() {
    // LD A,5: LD I,A: IM 2: RET
    let listing = "10 FOR a=4e4 TO 40006: READ b: POKE a,b: NEXT a: RANDOMIZE USR 4e4: PAUSE 9\n\
        20 DATA 62,5,237,71,237,94,201";
    assert!(unsupported(listing).starts_with("interrupt vector 1535 in line 10"));
}

#[test]
fn what_the_rom_leaves_in_its_scratch_variables_is_not_guessed() {
    assert!(unsupported("10 PRINT PEEK 23700").starts_with("PEEK 23700 in line 10"));
    assert!(unsupported("10 PRINT PEEK 23669").starts_with("PEEK 23669 in line 10"));
    assert_eq!(output(Model::Spectrum, "10 POKE 23726,7: PRINT PEEK 23726")[0], "7");
}
