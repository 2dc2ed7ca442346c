//! Reading the ROM that is not there, and copying it to the RAM beneath.

use crate::{enter, lack, run, screen, with_code};

/// Copies the BASIC ROM a page at a time, through a pointer at 251.
const COPY: [u8; 25] = [
    0xa0, 0, 0x84, 251, 0xa2, 0xa0, 0x86, 252, 0xb1, 251, 0x91, 251, 0xc8, 0xd0, 0xf9, 0xe8, 0xe0,
    0xc0, 0xd0, 0xf2, 0xa9, 54, 0x85, 1, 0x60,
];

#[test]
fn the_published_tables_and_texts_can_be_read() {
    let rig = run("10 FOR I=41118 TO 41123:PRINT CHR$(PEEK(I) AND 127);:NEXT
        20 PRINT PEEK(65490);PEEK(65491);PEEK(65532);:POKE 780,118:POKE 782,163:SYS 43806");
    assert_eq!(screen(&rig)[..2], ["ENDFOR 108  38  226", "READY."]);
}

#[test]
fn basic_runs_from_a_copy_with_its_words_changed() {
    let copy = "10 FOR I=40960 TO 49151:POKE I,PEEK(I):NEXT:POKE 1,54";
    let mut rig = run(&format!("{copy}:POKE 41848,72:POKE 41118,65\n20 END"));
    rig.at_prompt = true;
    assert_eq!(screen(&rig), ["HEADY."]);
    enter(&mut rig, &["30 AND", "LIST 20-"]);
    assert_eq!(screen(&rig)[2..4], ["20 AND", "30 AND"]);
}

#[test]
fn machine_code_can_copy_the_rom_through_its_own_interrupts() {
    // At 853 lies a routine for the interrupt that uses A and the flags.
    let code = [&COPY[..], &[0x48, 0x08, 0x68, 0x68, 0x4c, 0x31, 0xea]].concat();
    let rest = "2 POKE 56334,0:POKE 788,85:POKE 789,3:POKE 56334,1:SYS 828:PRINT PEEK(1);SQR(4)";
    assert_eq!(screen(&run(&with_code(&code, rest)))[0], " 54  2");
}

#[test]
fn the_kernal_works_from_a_copy_too() {
    let rig = run("10 FOR E=192 TO 256 STEP 64:POKE 95,0:POKE 96,E-32:POKE 90,0:POKE 91,E AND 255
        20 POKE 88,0:POKE 89,E AND 255:SYS 41919:NEXT:POKE 60633,2:POKE 1,53:SYS 65409
        30 T=TI:FOR I=1 TO 99:NEXT:PRINT PEEK(53280);TI>T");
    assert_eq!(screen(&rig)[0], " 242 -1");
}

#[test]
fn a_copy_with_changed_code_stops_when_it_is_used() {
    let message = lack(&with_code(&COPY, "2 SYS 828\n3 POKE 43169,0"));
    assert!(message.starts_with("line 3 ") && message.contains("changed at 43169"), "{message}");
    let message = lack(&with_code(&COPY, "2 SYS 828:POKE 43169,PEEK(43169) OR 1"));
    assert!(message.contains("changed at 43169"), "{message}");
}

#[test]
fn a_byte_that_nothing_depends_on_may_be_read() {
    // BIT skips an LDA.
    let skip = [0xa9, 7, 0x2c, 0xa9, 0xbd, 0x85, 251, 0x60];
    let rest = "2 SYS 828:POKE 59468,PEEK(59468) OR 14:PRINT PEEK(251)";
    assert_eq!(screen(&run(&with_code(&skip, rest)))[0], " 7");
}

#[test]
fn any_use_of_an_unknown_byte_stops() {
    let uses: [&[u8]; 5] = [
        &[0x2c, 0, 0xb0, 0xe6, 251, 0x70, 0, 0x60], // BIT, INC, BVS
        &[0xad, 0, 0xb0, 0xc8, 0x85, 251, 0x60],    // LDA, INY, STA
        &[0xad, 0, 0xb0, 0x8d, 0, 0xb0, 0xaa, 0x60], // LDA, STA beneath, TAX
        &[0xad, 0, 0xb0, 0x60],                     // LDA, and back with it to SYS
        &[0xae, 0, 0xb0, 0x60],                     // LDX
    ];
    let listings = uses.map(|code| with_code(code, "2 SYS 828"));
    let basic = ["1 POKE 828,PEEK(45056)", "1 POKE 45056,PEEK(45056)+1"].map(str::to_owned);
    for listing in listings.into_iter().chain(basic) {
        assert!(lack(&listing).contains("ROM byte at 45056"), "{listing}");
    }
}
