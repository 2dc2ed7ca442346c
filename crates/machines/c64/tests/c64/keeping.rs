//! Nothing that a program writes is lost, and nothing else is changed.

use typein_c64::Commodore64;
use typein_core::Status;
use typein_listing::{Platform, SourceFile};
use typein_runtime::{Rig, headless};

use crate::{boot, notices, run, run_among, run_files, screen, text};

const BLOCK: usize = 256;
const MAP: usize = 357 * BLOCK;
/// The type of the directory's first file, which its first block and its name follow.
const FIRST_ENTRY: usize = MAP + BLOCK + 2;
const REPORT: &str = "INPUT#15,A,B$,C:PRINT A;B$;C";

/// With sequential files of these names and sizes.
fn disk(files: &[(&str, usize)]) -> Vec<u8> {
    let file =
        |&(name, size): &(&str, usize)| SourceFile::new(format!("{name}.seq"), vec![0x80; size]);
    let files: Vec<_> = files.iter().map(file).collect();
    Commodore64.convert(&files, None, "d64", &mut Vec::new()).unwrap()
}

/// The run, and the image as it leaves it.
fn run_on(image: &[u8], listing: &str) -> (Rig, Vec<u8>) {
    let rig = run_files(&[text(listing), SourceFile::new("a.d64", image)]);
    let after = rig.store.changed_image("a.d64").map_or_else(|| image.to_vec(), Into::into);
    (rig, after)
}

fn names(rig: &Rig) -> Vec<String> {
    rig.store.list().unwrap().into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_file_that_is_left_open_keeps_its_records_and_is_named() {
    let rig = run("10 OPEN 2,8,2,\"DB,L,\"+CHR$(20):OPEN 3,8,3,\"LOG,S,W\":OPEN 1,1,1,\"TAPE\"
        20 FOR I=1 TO 100:PRINT#2,\"REC\";I:NEXT:PRINT#3,\"A\":PRINT#1,\"B\":PRINT 1/0");
    assert!(rig.store.read("db.rel").unwrap()[1 + 99 * 20..].starts_with(b"REC 100 \r"));
    assert_eq!(["log.seq", "tape.seq"].map(|name| rig.store.read(name).unwrap()), [b"A\r", b"B\r"]);
    for name in ["DB", "LOG", "TAPE"] {
        assert!(notices(&rig).contains(&format!("{name} was left open")), "{}", notices(&rig));
    }
}

#[test]
fn records_are_stored_while_the_program_runs_on_or_waits() {
    for (rest, seconds) in [("20 GOTO 20", 1.5), ("20 INPUT A", 60.0)] {
        let listing = format!("10 OPEN 2,8,2,\"LOG,S,W\":PRINT#2,\"A\"\n{rest}");
        let mut rig = Rig::new(boot(&[text(&listing)]).unwrap());
        assert_ne!(headless::run(&mut rig, seconds, &mut ()), Status::Finished);
        assert_eq!(rig.store.read("log.seq").unwrap(), b"A\r");
    }
}

#[test]
fn a_file_that_is_stored_bit_by_bit_ends_whole_and_the_program_cannot_tell() {
    let listing = "10 OPEN 15,8,15:OPEN 2,8,2,\"@0:LOG,S,W\":PRINT#15,\"X\"
        20 FOR I=1 TO 3:PRINT#2,I;:FOR J=1 TO 1200:NEXT J,I:INPUT#15,A:PRINT A:CLOSE 2";
    for files in [&[][..], &[("log.seq", "OLD")]] {
        let rig = run_among(files, listing);
        assert_eq!(rig.store.read("log.seq").unwrap(), b" 1  2  3 ");
        assert_eq!((names(&rig), notices(&rig)), (vec!["log.seq".to_owned()], String::new()));
        assert_eq!(screen(&rig)[0], " 31");
    }
    let (_, after) = run_on(&disk(&[("log", 9)]), listing);
    let (rig, _) = run_on(
        &after,
        "10 OPEN 2,8,2,\"LOG\":INPUT#2,A:PRINT A:OPEN 15,8,15,\"S0:*\":INPUT#15,A,B$,C:PRINT C",
    );
    assert_eq!(screen(&rig)[..2], [" 123", " 1"]);
}

#[test]
fn a_replacement_that_is_never_closed_lies_beside_the_old_file() {
    let rig = run_among(&[("log.seq", "OLD")], "10 OPEN 2,8,2,\"@0:LOG,S,W\":PRINT#2,\"NEW\"");
    assert_eq!(rig.store.read("log.seq").unwrap(), b"OLD");
    assert_eq!(rig.store.read("log.new1.seq").unwrap(), b"NEW\r");
    assert!(notices(&rig).contains("as LOG.NEW1"));
}

#[test]
fn a_channel_that_is_opened_again_first_stores_its_file() {
    let rig = run("10 OPEN 2,8,2,\"A,S,W\":PRINT#2,1:CLR:OPEN 2,8,2,\"B,S,W\":PRINT#2,2:CLOSE 2");
    assert_eq!(["a.seq", "b.seq"].map(|name| rig.store.read(name).unwrap()), [b" 1 \r", b" 2 \r"]);
    assert!(notices(&rig).starts_with("A was left open"));
}

#[test]
fn files_larger_than_a_disk_stay_whole_in_a_folder() {
    let log = format!("{}\r", "X".repeat(79)).repeat(2_500);
    let listing = "10 OPEN 2,8,2,\"LOG,S,R\":OPEN 3,8,3,\"@0:LOG,S,W\"
        20 INPUT#2,A$:S=ST:PRINT#3,A$:IF S=0 THEN 20
        30 PRINT#3,\"Y\":CLOSE 2:CLOSE 3";
    let mut rig = Rig::new(boot(&[text(listing)]).unwrap());
    rig.store.write("log.seq", log.as_bytes()).unwrap();
    assert_eq!(headless::run(&mut rig, 600.0, &mut ()), Status::Finished);
    assert!(rig.store.read("log.seq").unwrap() == [log.as_bytes(), b"Y\r"].concat());

    let records = format!("d{}", "X".repeat(200_050));
    let rig = run_among(&[("db.rel", &records)], "10 OPEN 2,8,2,\"DB\":PRINT#2,\"A\":CLOSE 2");
    let stored = rig.store.read("db.rel").unwrap();
    assert!(stored.starts_with(b"dA\r\0") && stored[101..].starts_with(&records.as_bytes()[101..]));
}

#[test]
fn a_locked_file_is_marked_and_is_not_scratched() {
    let mut image = disk(&[("keep", 9), ("kill", 9)]);
    image[FIRST_ENTRY] |= 0x40;
    let (rig, after) = run_on(&image, &format!("10 OPEN 15,8,15,\"S0:K*\":{REPORT}"));
    assert_eq!(screen(&rig)[0], " 1 FILES SCRATCHED 1");
    assert_eq!([after[FIRST_ENTRY], after[FIRST_ENTRY + 32]], [0xc1, 0]);
    let listing = "10 OPEN 2,8,0,\"$\":FOR I=1 TO 64:GET#2,A$:IF A$>\" \" THEN PRINT A$;\n20 NEXT";
    assert!(screen(&run_on(&after, listing).0)[0].ends_with("\"KEEP\"SEQ<"));
}

#[test]
fn a_rename_changes_the_name_alone() {
    let mut image = disk(&[("big", 120_000), ("other", 9)]);
    let (rig, after) = run_on(&image, &format!("10 OPEN 15,8,15,\"R0:NEW=BIG\":{REPORT}"));
    image[FIRST_ENTRY + 3..][..3].copy_from_slice(b"NEW");
    assert!(screen(&rig)[0] == " 0 OK 0" && after == image);
}

#[test]
fn validating_frees_what_no_file_has_and_stops_at_a_broken_file() {
    let mut image = disk(&[("a", 600)]);
    let listing =
        format!("10 OPEN 15,8,15,\"B-A:0 1 0\":PRINT#15,\"B-F:0 17 1\":PRINT#15,\"V0\":{REPORT}");
    let (rig, after) = run_on(&image, &listing);
    assert!(screen(&rig)[0] == " 0 OK 0" && after == image);
    image[FIRST_ENTRY + 1] = 99;
    let (rig, after) = run_on(&image, &format!("10 OPEN 15,8,15,\"V0\":{REPORT}"));
    assert!(screen(&rig)[0] == " 66 ILLEGAL TRACK OR SECTOR 99" && after == image);
}

#[test]
fn a_wrong_map_does_not_let_a_new_file_overwrite_an_old_one() {
    let listing = "10 OPEN 15,8,15,\"B-F:0 17 0\":OPEN 2,8,2,\"B,S,W\":PRINT#2,\"B\":CLOSE 2
        20 OPEN 2,8,2,\"A\":GET#2,A$:PRINT ASC(A$)";
    assert_eq!(screen(&run_on(&disk(&[("a", 600)]), listing).0)[0], " 128");
}

#[test]
fn a_name_that_a_folder_has_in_another_kind_can_be_replaced_again_and_again() {
    let listing = "10 OPEN 15,8,15:FOR I=1 TO 2:SAVE \"@0:X\",8:INPUT#15,A:PRINT A;:NEXT
        20 OPEN 2,8,2,\"@0:X,U,W\":PRINT#2,\"NEW\":CLOSE 2:OPEN 2,8,2,\"X\":INPUT#2,A$:PRINT A$";
    let rig = run_among(&[("x.seq", "OLD\r")], listing);
    assert_eq!(screen(&rig)[0], " 0  0 NEW");
    assert_eq!(names(&rig), ["x.prg", "x.seq", "x.usr"]);
}
