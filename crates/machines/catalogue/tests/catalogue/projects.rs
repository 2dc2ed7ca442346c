//! Editing, converting and sharing lose nothing that came in, and give away nothing that was deleted.

use typein_catalogue::{Entry, Opened, Project, Wanted, open, unpack};
use typein_listing::{EntryKind, SourceFile, code};

use crate::opening::zip;
use crate::{C64, converted};

macro_rules! sample {
    ($name:literal) => {
        SourceFile::new($name, &include_bytes!(concat!("../files/", $name))[..])
    };
}

fn project(file: &SourceFile) -> (Project, Entry) {
    let (project, first) = Project::new(vec![file.clone()], &Wanted::default()).unwrap();
    (project, first.unwrap())
}

fn whole(files: &[SourceFile]) -> Opened {
    open(files, &Wanted::default(), &mut Vec::new()).unwrap()
}

fn names(project: &Project) -> Vec<String> {
    project.entries().iter().map(|entry| format!("{} {}", entry.name, entry.kind)).collect()
}

fn holds(file: &SourceFile, text: &[u8]) -> bool {
    file.bytes().windows(text.len()).any(|window| window == text)
}

fn joined(name: &str, texts: &[(&str, &str)]) -> (SourceFile, usize) {
    let files: Vec<_> = texts.iter().map(|&(name, text)| SourceFile::new(name, text)).collect();
    let (opened, mut notes) = (whole(&files), Vec::new());
    let bytes = opened.convert(&SourceFile::new(name, "").extension(), &mut notes).unwrap();
    (SourceFile::new(name, bytes), notes.len())
}

/// Each program in turn is made much longer, and then as it was.
fn edits_each_program_alone(file: &SourceFile, extra: &str) {
    let (original, _) = project(file);
    let mut programs = original.entries();
    programs.retain(|entry| entry.kind == EntryKind::Program);
    let texts = |of: &Project| programs.iter().map(|it| of.text(it).unwrap()).collect::<Vec<_>>();
    for (index, entry) in programs.iter().enumerate() {
        let (mut edited, mut expected) = (original.clone(), texts(&original));
        let old = expected[index].clone();
        expected[index] += extra;
        edited.replace(entry, &expected[index], &mut Vec::new()).unwrap();
        assert_eq!((texts(&edited), names(&edited)), (expected, names(&original)), "{entry:?}");
        edited
            .open(Some(entry), &mut Vec::new())
            .unwrap()
            .boot(&Default::default(), &mut Vec::new())
            .unwrap();
        edited.replace(entry, &old, &mut Vec::new()).unwrap();
        let inside = |file: &SourceFile| unpack(file, &mut Vec::new()).unwrap();
        assert!(inside(&edited.files[0]) == inside(file), "{entry:?} of {}", file.name());
    }
}

#[test]
fn one_program_is_edited_and_all_else_keeps_its_bytes() {
    let line = format!("9000 PRINT \"{}\"\n", "X".repeat(240));
    let (disk, _) = joined("a.d64", &[("a.bas", C64), ("b.bas", C64), ("c.bas", C64)]);
    let inner = zip("", &[("side a.tap", sample!("chain.tap").bytes())]);
    let zipped = zip("a.zip", &[("README", b"Hello\n"), ("in/a.zip", inner.bytes())]);
    let tapes = [sample!("two-blocks.tap"), sample!("turbo.tzx"), sample!("cut-short.tap")];
    for file in [disk, zipped, sample!("jump.tzx"), sample!("plus3dos.bas")].iter().chain(&tapes) {
        edits_each_program_alone(file, &line);
    }
    let calls = [("A.txt", "prgmB\n"), ("B.txt", "Disp 1\n")];
    let packed = include_bytes!("../../../ti83/tests/files/packed.8xg");
    for file in
        [joined("a.8xg", &calls).0, joined("a.83g", &calls).0, SourceFile::new("a.8xg", packed)]
    {
        edits_each_program_alone(&file, "Disp 2\n");
    }
}

#[test]
fn a_tape_archive_with_a_wrong_end_address_is_whole_and_can_be_edited() {
    let (mut project, first) = project(&sample!("short.t64"));
    let second = project.entries()[1].clone();
    let text = project.text(&second).unwrap();
    assert_eq!(project.text(&first).unwrap(), text);
    project.replace(&first, "10 END\n", &mut Vec::new()).unwrap();
    assert_eq!([&first, &second].map(|it| project.text(it).unwrap()), ["10 END\n", &text]);
}

#[test]
fn every_entry_has_a_name_of_its_own() {
    let tape = sample!("two-blocks.tap");
    let twice = SourceFile::new("a.tap", tape.bytes().repeat(2));
    assert_eq!(
        names(&project(&twice).0),
        ["loader program", "mc code", "loader#2 program", "mc#2 code"]
    );
}

#[test]
fn a_text_with_an_error_changes_nothing() {
    let tape = sample!("two-blocks.tap");
    let (mut project, loader) = project(&tape);
    assert!(project.replace(&loader, "10 PRINT )", &mut Vec::new()).is_err());
    assert_eq!(project.files, [tape]);
}

#[test]
fn nothing_deleted_is_shared() {
    let (mut quiz, entry) = project(&sample!("quiz.tap"));
    let text = quiz.text(&entry).unwrap();
    quiz.replace(&entry, text.split_once('\n').unwrap().1, &mut Vec::new()).unwrap();
    assert!(holds(&quiz.files[0], b"Quiz") && !holds(&quiz.files[0], b"PARIS"));

    let disk = whole(&[sample!("share.d64")]);
    let live = disk.live();
    for secret in [&b"4711"[..], b"DIARY\xa0"] {
        assert!(holds(disk.main(), secret) && !holds(live.main(), secret), "{secret:?}");
    }
    assert_eq!(live.contents(), disk.contents());
    assert_eq!(live.list(&mut Vec::new()), disk.list(&mut Vec::new()));
}

#[test]
fn a_file_converted_to_its_own_format_is_whole() {
    for file in [sample!("broken.d64"), sample!("turbo.tzx"), sample!("cut-short.tap")] {
        let copy = whole(std::slice::from_ref(&file)).convert(&file.extension(), &mut Vec::new());
        assert!(copy.unwrap() == file.bytes(), "{}", file.name());
    }
}

#[test]
fn a_conversion_that_would_lose_something_is_refused_and_names_it() {
    let listing = SourceFile::new("a.bas", C64);
    let program = |text| SourceFile::new("a.8xp", converted("ti83", text, "8xp"));
    for (files, extension, lost) in [
        (vec![sample!("turbo.tzx")], "tap", "(its own speed)"),
        (vec![sample!("cut-short.tap")], "tzx", "cut-off"),
        (vec![sample!("two-blocks.tap")], "bas", "mc (code)"),
        (vec![listing.clone(), sample!("broken.d64")], "d64", "(damaged)"),
        (vec![joined("a.d64", &[("a.bas", C64), ("b.bas", C64)]).0], "prg", "B (program)"),
        (vec![program("Disp 1"), program("Disp 2")], "8xg", "TEST"),
    ] {
        let error = whole(&files).convert(extension, &mut Vec::new()).unwrap_err();
        assert!(error.code == code::LOSS && error.message.contains(lost), "{error}");
    }
}

#[test]
fn names_that_agree_in_their_first_letters_are_told_apart() {
    for (name, texts, expected) in [
        ("a.d64", ["10 POKE 53280,1"; 2], ["AVERYLONGNAMEFOR", "AVERYLONGNAMEFO2"]),
        ("a.tap", ["10 BORDER 1"; 2], ["averylongn", "averylong2"]),
        ("a.8xg", ["Disp 1", "Disp 2"], ["AVERYLON", "AVERYLO2"]),
    ] {
        let files = [("averylongnameforone.txt", texts[0]), ("averylongnamefortwo.txt", texts[1])];
        let (file, notices) = joined(name, &files);
        let opened = whole(&[file]);
        assert_eq!(
            (opened.platform.programs(opened.main()), notices),
            (expected.map(String::from).into(), 1)
        );
    }
}
