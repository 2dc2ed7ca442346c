//! Tapes given to the machine, and the files that it saves and loads.

use typein_runtime::store::{Answer, Consent, Ledger};
use typein_runtime::{MemoryDisk, Store};

use super::*;

const ANY_KEY: &str = "wait .5; press space";

fn file(rig: &mut Rig, name: &str) -> Vec<u8> {
    rig.store.read(name).unwrap()
}

fn put(rig: &mut Rig, name: &str, bytes: &[u8]) {
    rig.store.write(name, bytes).unwrap();
}

fn save(rig: &mut Rig, command: &str) {
    enter(rig, &[command]);
    assert_eq!(rows(rig).last().unwrap(), "Start tape, then press any key.");
    play(rig, ANY_KEY);
}

fn run_tape(name: &str, bytes: &[u8]) -> Rig {
    let mut rig = Rig::new(boot(Model::Spectrum, &[SourceFile::new(name, bytes)]));
    play(&mut rig, "");
    rig
}

#[test]
fn a_saved_program_starts_at_its_line_with_its_variables() {
    let mut rig = prompt();
    enter(&mut rig, &["10 STOP", "20 PRINT a$", "LET a$=\"kept\""]);
    save(&mut rig, "SAVE \"game\" LINE 20");
    assert!(!rig.cartridge.has_unsaved_work());
    assert_eq!(rows(&run_tape("game.tap", &file(&mut rig, "game.tap"))), ["kept", "0 OK, 20:1"]);
    enter(&mut rig, &["VERIFY \"\""]);
    assert_eq!(rows(&rig), ["Program: game", "0 OK, 0:1"]);
    enter(&mut rig, &["NEW", "LOAD \"game\""]);
    assert_eq!(rows(&rig), ["Program: game", "kept", "0 OK, 20:1"]);
}

#[test]
fn code_arrays_and_screens_come_back() {
    let mut rig = prompt();
    enter(&mut rig, &["DIM a(2): LET a(2)=7: POKE 40000,9: PRINT AT 9,0;\"pic\""]);
    for command in ["SAVE \"s\" SCREEN$", "SAVE \"d\" CODE 40000,1", "SAVE \"d\" DATA a()"] {
        save(&mut rig, command);
    }
    enter(
        &mut rig,
        &[
            "NEW",
            "LOAD \"d\" DATA b(): LOAD \"d\" CODE 50000: LOAD \"s\" SCREEN$: PRINT b(2);PEEK 50000",
        ],
    );
    assert_eq!(rows(&rig), ["79", "pic", "0 OK, 0:4"]);
}

#[test]
fn what_was_saved_is_loaded_before_a_file_of_a_like_name() {
    let mut rig = prompt();
    put(&mut rig, "PIC.TAP", &saved(3, "pic", &[1], 16384, 0));
    put(&mut rig, "pic.scr", &[2; 6912]);
    save(&mut rig, "POKE 40000,3: SAVE \"pic\" CODE 40000,1");
    let mut later = prompt();
    later.store = rig.store;
    enter(&mut later, &["LOAD \"pic\" CODE 50000"]);
    assert_eq!(later.cartridge.peek(50000), Some(3));
}

#[test]
fn a_program_saved_as_code_goes_on_from_its_save() {
    let mut rig = start(Model::Spectrum, "10 LET a=7: SAVE \"all\" CODE 23552,400: CLS : PRINT a");
    play(&mut rig, ANY_KEY);
    let tape = [tap(text_file("1 LOAD \"\" CODE")), file(&mut rig, "all.tap")].concat();
    assert_eq!(rows(&run_tape("all.tap", &tape)), ["7", "0 OK, 10:4"]);
}

#[test]
fn merge_keeps_the_lines_that_it_does_not_replace() {
    let mut rig = prompt();
    put(&mut rig, "more.tap", &tap(text_file("20 PRINT 2;\n30 PRINT 3")));
    enter(&mut rig, &["10 CLS : PRINT 1;", "20 STOP", "MERGE \"more\"", "RUN"]);
    assert_eq!(rows(&rig), ["123", "0 OK, 30:1"]);
}

#[test]
fn a_file_is_replaced_only_if_the_answer_is_yes() {
    let mut rig = prompt();
    let old = saved(0, "old", &[0, 1, 2, 0, 0xea, 13], 0x8000, 6);
    rig.store = Store::new(MemoryDisk::holding([("old.tap", &*old)]))
        .guarded(Ledger::new(MemoryDisk::default()), Consent::Ask);
    for answer in [Answer::No, Answer::Yes] {
        assert_eq!(file(&mut rig, "old.tap"), old);
        save(&mut rig, "SAVE \"old\"");
        rig.store.take_question().unwrap().answer(answer);
        play(&mut rig, "wait 1");
    }
    assert_eq!(file(&mut rig, "old.tap"), saved(0, "old", &[], 0x8000, 0));
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let mut rig = prompt();
    save(&mut rig, "SAVE \"../a\" CODE 0,0");
    assert!(!file(&mut rig, "___a.tap").is_empty());
}

#[test]
fn a_missing_name_is_a_tape_error_with_a_notice() {
    let mut rig = start(Model::Spectrum, "10 LOAD \"level2\" CODE");
    play(&mut rig, "");
    assert_eq!(rows(&rig), ["R Tape loading error, 10:1"]);
    assert!(notices(&rig).contains("\"level2\""));
}

fn tape_of_several_blocks() -> Vec<u8> {
    // LD IX,50000: LD DE,1: LD A,255: SCF: JP 1366
    let loader = [221, 33, 80, 195, 17, 1, 0, 62, 255, 55, 195, 86, 5];
    [
        tap(text_file("#! auto 10\n10 LOAD \"\" CODE : RANDOMIZE USR 40000: LOAD \"\"")),
        saved(3, "loader", &loader, 40000, 0x8000),
        block(0xff, &[42]),
        tap(text_file("#! auto 5\n5 CLS : PRINT PEEK 50000")),
    ]
    .concat()
}

#[test]
fn a_program_loads_the_blocks_after_it_from_tap_and_tzx() {
    let tape = tape_of_several_blocks();
    let tzx = Model::Spectrum
        .convert(&[SourceFile::new("a.tap", &*tape)], None, "tzx", &mut Vec::new())
        .unwrap();
    let with_description = [&tzx[..10], b"\x30\x02hi", &tzx[10..]].concat();
    for (name, bytes) in [("a.tap", &tape), ("a.tzx", &with_description)] {
        assert_eq!(rows(&run_tape(name, bytes)), ["42", "0 OK, 5:2"], "{name}");
    }
}

#[test]
fn a_screen_file_is_shown() {
    let rig = run_tape("picture.scr", &[0x55; 6912]);
    assert_eq!((rig.cartridge.peek(16384), rig.cartridge.status()), (Some(0x55), Status::Waiting));
}

#[test]
fn a_damaged_tape_is_refused_by_name() {
    let refusal = |bytes: &[u8]| {
        let files = [SourceFile::new("a.tap", bytes)];
        Model::Spectrum
            .boot(&files, &BootOptions::default(), &mut Vec::new())
            .err()
            .unwrap()
            .to_string()
    };
    let mut tape = tap(text_file("10 PRINT 1"));
    assert!(refusal(&tape[..tape.len() - 1]).contains("ends in the middle of block 2"));
    *tape.last_mut().unwrap() ^= 1;
    assert!(refusal(&tape).contains("checksum"));
    assert!(refusal(&saved(3, "code", &[1], 0, 0)).contains("no BASIC program"));
}

#[test]
fn a_program_saves_over_its_own_block_without_a_question() {
    let listing = "10 FOR n=1 TO 2: POKE 4e4,n: SAVE \"hi\" CODE 4e4,1: NEXT n";
    let mut rig = start(Model::Spectrum, listing);
    assert_eq!(play(&mut rig, &[ANY_KEY, ANY_KEY].join(";")), Status::Finished);
    assert_eq!(file(&mut rig, "hi.tap"), saved(3, "hi", &[2], 40000, 0x8000));
}

#[test]
fn machine_code_loads_by_a_header_and_a_silenced_channel_stays_silent() {
    // LD IX,40016: LD HL,50000: LD A,1: LD (T_ADDR),A: JP 1889, and a header for any code.
    let loader = [221, 33, 80, 156, 33, 80, 195, 62, 1, 50, 116, 92, 195, 97, 7, 0, 3, 255];
    let program = "#! auto 1\n1 POKE 23739,111: LOAD \"\" CODE : RANDOMIZE USR 4e4\n\
        2 POKE 23739,244: PRINT PEEK 5e4";
    let blocks = [saved(3, "loader", &loader, 40000, 0), saved(3, "data", &[42], 30000, 0)];
    let tape = [tap(text_file(program)), blocks.concat()].concat();
    assert_eq!(rows(&run_tape("a.tap", &tape)), ["42", "0 OK, 2:2"]);
}

#[test]
fn a_save_to_the_tape_that_was_given_leaves_its_file_alone() {
    let tape = tap(text_file("10 POKE 4e4,7: SAVE \"game\" CODE 4e4,1: VERIFY \"game\" CODE"));
    let mut rig = Rig::new(boot(Model::Spectrum, &[SourceFile::new("here/game.tap", &*tape)]));
    put(&mut rig, "game.tap", &tape);
    assert_eq!(play(&mut rig, ANY_KEY), Status::Finished);
    assert_eq!(file(&mut rig, "game.tap"), tape);
    let changed = rig.store.changed_image("here/game.tap").unwrap();
    assert_eq!(changed, [tape, saved(3, "game", &[7], 40000, 0x8000)].concat());
}

#[test]
fn a_save_keeps_every_other_byte_of_its_tape() {
    let program = tap(text_file("#! auto 10\n10 SAVE \"game\" CODE 4e4,1"));
    let (old, new) = (saved(3, "game", &[9, 9], 0, 0), saved(3, "game", &[0], 40000, 0x8000));
    let cut = |bytes: &[u8]| bytes[..bytes.len() - 2].to_vec();
    let (headerless, other, empty) =
        (cut(&block(0xff, b"precious")), saved(3, "other", &[1], 0, 0), vec![0, 0]);
    let lone_header = old[..21].to_vec();
    for (before, after) in [
        (vec![&headerless], vec![&new, &headerless]),
        (vec![&cut(&old)], vec![&new, &cut(&old)]),
        (vec![&empty, &old, &other, &headerless], vec![&empty, &new, &other, &headerless]),
        (vec![&lone_header, &other], vec![&new, &lone_header, &other]),
    ] {
        let tape = |blocks: Vec<&Vec<u8>>| {
            program.iter().chain(blocks.into_iter().flatten()).copied().collect::<Vec<_>>()
        };
        let mut rig = run_tape("game.tap", &tape(before));
        assert_eq!(play(&mut rig, ANY_KEY), Status::Finished);
        assert_eq!(rig.store.changed_image("game.tap").unwrap(), tape(after));
    }
}

#[test]
fn no_file_grows_with_the_number_of_saves() {
    // LD IX,40000: LD DE,1: LD A,255: JP 1218
    let listing = calling(
        "221,33,64,156,17,1,0,62,255,195,194,4",
        ": LET n=PEEK 5e4+1: POKE 5e4,n: IF n<200 THEN GO TO 10",
    );
    let mut rig = start(Model::Spectrum, &listing);
    assert_eq!(play(&mut rig, ""), Status::Finished);
    assert_eq!(file(&mut rig, "headerless.tap"), block(0xff, &[221]).repeat(128));
    assert_eq!(file(&mut rig, "headerless-2.tap"), block(0xff, &[221]).repeat(72));
}

#[test]
fn names_that_share_a_full_file_come_back() {
    // The names differ only in characters that a file's name cannot have.
    let listing = "10 FOR n=130 TO 200: POKE 4e4,n: SAVE CHR$ n CODE 4e4,1: NEXT n\n\
        20 POKE 4e4,1: SAVE CHR$ 199 CODE 4e4,1\n\
        30 FOR n=0 TO 2: LOAD CHR$ (130+69*(n>0)+(n>1)) CODE 5e4+n: NEXT n";
    let mut rig = start(Model::Spectrum, listing);
    assert_eq!(play(&mut rig, &["type \"k\""; 72].join(";")), Status::Finished);
    assert_eq!([50000, 50001, 50002].map(|at| rig.cartridge.peek(at).unwrap()), [130, 1, 200]);
    assert_eq!(file(&mut rig, "_.tap").len(), 64 * saved(3, "", &[0], 0, 0).len());
}
