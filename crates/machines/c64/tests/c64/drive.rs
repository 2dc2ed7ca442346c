//! Files, on a folder and in images.

use typein_c64::Commodore64;
use typein_listing::{Platform, SourceFile};
use typein_runtime::Rig;

use crate::{at_prompt, boot, enter, lack, play, run, run_files, screen, text};

const WRITE_AND_READ: &str =
    "10 OPEN 2,8,2,\"0:SCORES,S,W\":PRINT#2,\"ADA\":PRINT#2,12;\",\";3:CLOSE 2
    20 OPEN 2,8,2,\"SCORES,S,A\":PRINT#2,\"Z\";:CLOSE 2
    30 OPEN 2,8,2,\"SC*\":INPUT#2,N$,A,B:PRINT N$;A;B;ST:GET#2,C$:PRINT C$;ST:CLOSE 2";

fn convert(files: &[SourceFile], extension: &str) -> SourceFile {
    SourceFile::new(
        format!("made.{extension}"),
        Commodore64.convert(files, None, extension, &mut Vec::new()).unwrap(),
    )
}

#[test]
fn a_sequential_file_is_written_extended_and_read() {
    assert_eq!(screen(&run(WRITE_AND_READ)), ["ADA 12  3  0", "Z 64", "READY."]);
}

#[test]
fn writing_to_a_disk_changes_a_copy_of_its_image() {
    let rig = run_files(&[convert(&[text(WRITE_AND_READ)], "d64")]);
    assert_eq!((screen(&rig)[1].as_str(), rig.store.list()), ("Z 64", Ok(Vec::new())));
    let changed = SourceFile::new("made.d64", rig.store.changed_image("made.d64").unwrap());
    let reader = text("10 OPEN 2,8,2,\"SCORES\":INPUT#2,N$:PRINT N$");
    assert_eq!(screen(&run_files(&[reader, changed]))[0], "ADA");
}

#[test]
fn the_command_channel_renames_scratches_and_reports() {
    let rig = run("10 OPEN 15,8,15:OPEN 2,8,2,\"A,S,W\":PRINT#2,1:CLOSE 2:GOSUB 90
        20 OPEN 2,8,2,\"A,S,W\":GOSUB 90:CLOSE 2:PRINT#15,\"R0:B=A\"
        30 OPEN 2,8,2,\"A\":GOSUB 90:CLOSE 2:PRINT#15,\"S0:B\":GOSUB 90:PRINT#15,\"N0:X,01\"
        90 INPUT#15,E,E$,T,S:PRINT E;E$;T:IF E<>26 THEN RETURN");
    let expected = [
        " 0 OK 0",
        " 63 FILE EXISTS 0",
        " 62 FILE NOT FOUND 0",
        " 1 FILES SCRATCHED 1",
        " 26 WRITE PROTECT ON 0",
    ];
    assert_eq!(screen(&rig)[..5], expected);
}

#[test]
fn the_directory_lists_as_a_program() {
    let mut rig = at_prompt();
    enter(&mut rig, &["10 REM", "SAVE\"../UP\",8", "LOAD\"$\",8"]);
    enter(&mut rig, &["LIST"]);
    assert_eq!(
        screen(&rig)[1..4],
        ["0 \"TYPEIN          \" 00 2A", "1    \"../UP\"            PRG", "663 BLOCKS FREE."]
    );
}

#[test]
fn a_program_that_loads_the_next_keeps_its_variables() {
    let first = text("10 A=7:LOAD \"NEXT\",8:REM THE FIRST PART HAS TO BE THE LONGER");
    let rig = run_files(&[first, SourceFile::new("next.bas", "10 PRINT A")]);
    assert_eq!(screen(&rig), [" 7", "READY."]);
}

#[test]
fn a_missing_program_is_an_error() {
    assert_eq!(screen(&run("10 LOAD \"NONE\",8"))[0], "?FILE NOT FOUND  ERROR IN 10");
}

#[test]
fn archives_run_even_with_a_wrong_end_address() {
    let program = convert(&[text("10 PRINT \"HI\"")], "prg").bytes().to_vec();
    let p00 = [b"C64File\0HI".as_slice(), &[0; 16], &program].concat();
    let mut t64 = b"C64S tape image file".to_vec();
    t64.resize(64, 0);
    t64[34] = 1;
    t64.extend([1, 0x82, 1, 8, 0xc6, 0xc3, 0, 0, 96, 0, 0, 0, 0, 0, 0, 0]);
    t64.extend(b"HI              ".iter().chain(&program[2..]));
    for file in [SourceFile::new("a.p00", p00), SourceFile::new("a.t64", t64)] {
        assert_eq!(screen(&run_files(&[file]))[0], "HI");
    }
}

const RECORDS: &str = "10 OPEN 15,8,15:OPEN 2,8,2,\"DATA,L,\"+CHR$(10)
    20 R=30:GOSUB 90:PRINT#2,\"THIRTY\":PRINT#2,\"MUCH TOO LONG\":GOSUB 95
    30 R=2:GOSUB 90:PRINT#2,\"TWO\";:CLOSE 2:OPEN 2,8,2,\"DATA\"
    40 R=30:GOSUB 90:INPUT#2,A$:INPUT#2,B$:R=2:GOSUB 90:INPUT#2,C$:GET#2,D$:PRINT A$;B$;C$;ASC(D$)
    50 R=51:GOSUB 90:END
    90 PRINT#15,\"P\"CHR$(98)CHR$(R)CHR$(0)CHR$(1)
    95 INPUT#15,E,E$,T,S:PRINT E;:RETURN";

#[test]
fn a_relative_file_keeps_its_records_in_a_folder_and_on_a_disk() {
    for file in [text(RECORDS), convert(&[text(RECORDS)], "d64")] {
        let rows = screen(&run_files(&[file]));
        assert_eq!(rows[..2], [" 50  51  0  0  0 THIRTYMUCH TOO LTWO 255", " 50"]);
    }
}

#[test]
fn a_relative_file_that_a_release_stored_in_a_folder_opens() {
    let listing = "10 OPEN 2,8,2,\"DATA\":INPUT#2,A$:INPUT#2,B$:PRINT A$;B$";
    let mut rig = Rig::new(boot(&[text(listing)]).unwrap());
    rig.store.write("data.rel", include_bytes!("../stored/data-1.rel")).unwrap();
    play(&mut rig, "");
    assert_eq!(screen(&rig)[0], "ONETWO");
}

#[test]
fn the_last_line_of_a_file_needs_no_return() {
    let rig = run(
        "10 OPEN 2,8,2,\"A,S,W\":PRINT#2,\"END\";:CLOSE 2:OPEN 2,8,2,\"A\":INPUT#2,A$:PRINT A$;ST",
    );
    assert_eq!(screen(&rig)[0], "END 64");
}

#[test]
fn blocks_are_claimed_written_and_read_on_a_disk() {
    let listing = "10 OPEN 15,8,15:OPEN 2,8,2,\"#\":PRINT#15,\"B-A:\"0;17;0:INPUT#15,E,E$,T,S:PRINT E;T;S
        20 PRINT#15,\"B-A:\"0;T;S:PRINT#15,\"B-P:\"2;0:PRINT#2,\"HELLO\":PRINT#15,\"U2:\"2;0;T;S
        30 PRINT#15,\"U1 2 0 18 0\":GET#2,A$:PRINT#15,\"U1:2,0,\"T;S:INPUT#2,B$:PRINT ASC(A$);B$
        40 PRINT#15,\"M-R\"CHR$(250)CHR$(2):GET#15,A$:PRINT#15,\"U1\"2;0;99;0:INPUT#15,E:PRINT ASC(A$);E";
    let rig = run_files(&[convert(&[text(listing)], "d64")]);
    assert_eq!(screen(&rig)[..3], [" 65  17  2", " 18 HELLO", " 149  66"]);
}

#[test]
fn a_folder_can_be_read_by_blocks_but_not_written() {
    let start = "10 SAVE \"ME\",8:OPEN 15,8,15:OPEN 2,8,2,\"#\"";
    let read = "20 PRINT#15,\"U1\"2;0;18;1:PRINT#15,\"B-P\"2;5:GET#2,A$,B$:PRINT A$;B$
        30 OPEN 3,8,3,\"$\":FOR I=1 TO 258:GET#3,A$:NEXT:GET#3,A$:PRINT A$";
    assert_eq!(screen(&run(&format!("{start}\n{read}")))[..2], ["ME", "E"]);
    assert!(lack(&format!("{start}:PRINT#15,\"U2\"2;0;18;1")).contains("no disk image"));
    assert!(lack(&format!("{start}:PRINT#15,\"M-E\"CHR$(0)CHR$(5)")).contains("processor"));
}

#[test]
fn the_serial_bus_opens_writes_and_reads() {
    let rig = run("10 DATA 8,65457,242,65427,88,65448,44,65448,87,65448,0,65454
        20 DATA 8,65457,98,65427,33,65448,0,65454,8,65457,226,65427,0,65454,8,65460,111,65430
        30 FOR I=1 TO 15:READ A,R:POKE 780,A:SYS R:NEXT:SYS 65445:PRINT CHR$(PEEK(780));
        40 OPEN 2,8,2,\"X\":GET#2,A$:PRINT A$;:POKE 780,9:SYS 65457:PRINT ST AND 128");
    assert_eq!(screen(&rig)[0], "0! 128");
}

#[test]
fn the_rs_232_port_takes_its_buffers_and_hears_nothing() {
    let rig = run("10 A=1:OPEN 2,2,0,CHR$(6):PRINT#2,\"AT\":GET#2,A$:PRINT A;LEN(A$);ST;PEEK(56)
        20 CLOSE 2:PRINT PEEK(56)");
    assert_eq!(screen(&rig)[..2], [" 0  0  8  158", " 160"]);
}
