//! The link software's files.

use typein_listing::{Severity, code};

use super::*;

fn refusal(file: SourceFile) -> typein_listing::Diagnostic {
    Ti83.boot(&[file], &BootOptions::default(), &mut Vec::new()).err().expect("a refusal")
}

#[test]
fn the_samples_give_their_listed_results() {
    for (names, expected) in [
        ("hello.83p hello.8xp hello.txt bad-checksum.8xp", "HELLO / 42 / Done"),
        ("locked.83p locked.8xp", "SQUARES / 385 / Done"),
        ("tokens.83p tokens.txt", "AVE / {⁻1 20} / 3 / 1 / 1/4 / 3.141592654 / Done"),
        ("mixed-case.8xp mixed-case.txt", "Ahoy there / 4 / Done"),
        ("pair.8xg packed.8xg", "OUTER / INNER / 5 / Done"),
        ("chart.83g", "CHART / 94 / {3 14 15} / ⁻2.5 / 1 / Done"),
    ] {
        for name in names.split(' ') {
            let mut rig = start(sample(name));
            assert_eq!(
                (play(&mut rig, ""), &*screen(&rig)),
                (Status::Finished, expected),
                "{name}"
            );
        }
    }
}

#[test]
fn a_groups_picture_and_database_shape_the_graph() {
    let mut rig = start(sample("chart.83g"));
    play(&mut rig, "");
    let graph = rig.cartridge.facts().graph.unwrap();
    let inside = |row: usize| {
        (1..94).filter(|&column| graph[row].as_bytes()[column] == b'#').collect::<Vec<_>>()
    };
    assert_eq!([5, 10, 20, 31].map(inside), [vec![9], vec![10], vec![30], vec![]]);
    assert_eq!(graph[62], "#".repeat(95));
}

#[test]
fn programs_list_as_their_sources_and_convert_back() {
    for (binary, text) in [
        ("hello.8xp", "hello.txt"),
        ("tokens.83p", "tokens.txt"),
        ("mixed-case.8xp", "mixed-case.txt"),
    ] {
        assert_eq!(list(&sample(binary)), sample(text).text().unwrap());
    }
    for name in ["chart.83g", "pair.8xg", "packed.8xg"] {
        assert_eq!(
            convert(listing(&list(&sample(name))), "83g"),
            convert(sample(name), "83g"),
            "{name}"
        );
    }
}

#[test]
fn what_is_written_matches_another_writer_but_for_the_comment() {
    const AFTER_COMMENT: usize = 53;
    for extension in ["8xp", "83p"] {
        let theirs = sample(&format!("hello.{extension}"));
        assert_eq!(
            convert(sample("hello.txt"), extension)[AFTER_COMMENT..],
            theirs.bytes()[AFTER_COMMENT..]
        );
    }
}

#[test]
fn a_wrong_checksum_or_length_is_a_warning_and_a_cut_file_an_error() {
    let mut wrong_length = sample("hello.8xp").bytes().to_vec();
    wrong_length[53] += 7;
    for (file, cause) in [
        (sample("bad-checksum.8xp"), "checksum"),
        (SourceFile::new("x.8xp", wrong_length), "length"),
    ] {
        let mut notes = Vec::new();
        assert!(Ti83.boot(&[file], &BootOptions::default(), &mut notes).is_ok());
        assert!(notes[0].severity == Severity::Warning && notes[0].message.contains(cause));
    }
    assert!(refusal(sample("truncated.8xp")).message.contains("cut short"));
}

#[test]
fn an_unclear_group_asks_which_program() {
    let group = listing("PROGRAM:ONE\nDisp 1\nPROGRAM:TWO\nDisp 2\n");
    assert_eq!(refusal(group.clone()).code, code::WHICH_PROGRAM);
    let mut rig = Rig::new(boot(
        &[group],
        &BootOptions { program: Some("two".into()), ..Default::default() },
    ));
    play(&mut rig, "");
    assert_eq!(screen(&rig), "2 / Done");
}

#[test]
fn what_is_lacking_is_named() {
    for (file, name) in [
        (listing("Asm(prgmX"), "Asm("),
        (listing("Disp 1\nTextColor(RED"), "TextColor("),
        (listing("Line(0,0,1,1,BLUE"), "BLUE"),
        (listing("Output(10,26,1\nBackgroundOff"), "colour screen"),
        (listing("real(0,1"), "real( of an assembly library"),
        (listing("Disp tvm_PV"), "tvm_PV"),
        (listing("C9\nEnd\n0000\nEnd"), "assembly"),
        (program_file(&[0xBB, 0x6D, 0xC9]), "assembly"),
    ] {
        let status = play(&mut start(file), "");
        assert!(matches!(&status, Status::Unsupported(fault) if fault.code == name), "{status:?}");
    }
}
