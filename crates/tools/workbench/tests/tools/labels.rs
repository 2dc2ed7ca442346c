//! Listings with labels, or nothing, in place of line numbers.

use typein_listing::code;
use typein_workbench::{check, renumber};

use crate::{listing, machine, opened};

#[track_caller]
fn assert_lists(name: &str, text: &str, expected: &str) {
    assert_eq!(opened(name, text).list(&mut Vec::new()).as_deref(), Ok(expected));
}

#[test]
fn zmakebas_labels_become_line_numbers() {
    assert_lists(
        "spectrum",
        "# note\ngosub @Set-up: restore @d\n@d:data 1\n\n@Set-up:\n  print \"@d \\@d a@d.b\": save \"x\" line @d",
        "10 GO SUB 14: RESTORE 12\n12 DATA 1\n14 PRINT \"12 @d a@d.b\": SAVE \"x\" LINE 12\n",
    );
}

#[test]
fn c64_labels_are_found_after_every_kind_of_jump() {
    assert_lists(
        "c64",
        "Top: gosubprintscore:ifathentop\non a goto top, 10 ,done\nprintscore:\nif a then gotoLabel9\nLabel9\nprint \"goto top\":rem goto top\ndone:",
        "10 GOSUB14:IFATHEN10\n12 ON A GOTO 10, 10 ,18\n14 IF A THEN GOTO16\n16 PRINT \"GOTO TOP\":REM GOTO TOP\n18 REM\n",
    );
}

#[test]
fn a_statement_before_a_colon_is_no_label() {
    assert_lists(
        "c64",
        "fori=1to2\nnexti:\nreturn:print\nifathenreturn",
        "10 FORI=1TO2\n12 NEXTI:\n14 RETURN:PRINT\n16 IFATHENRETURN\n",
    );
}

#[test]
fn lines_without_a_number_count_on_from_those_with_one() {
    assert_lists(
        "c64",
        "My game\n\na=1\n100 print a\na=a+1\nif a<3 then 100\nREADY.",
        "10 A=1\n100 PRINT A\n102 A=A+1\n104 IF A<3 THEN 100\n",
    );
}

#[test]
fn what_is_wrong_with_labels_is_pointed_at() {
    for (name, text, kind, culprit) in [
        ("c64", "again: print 1\ngoto agian", code::MISSING_TARGET, "agian"),
        ("spectrum", "@a: print 1\ngoto @A", code::MISSING_TARGET, "@A"),
        ("spectrum", "@a: print 1\n@a: goto @a", code::LINE_NUMBER, "@a"),
        ("c64", "a=1\nprint 2\nprint 3\n12 print 4", code::LINE_NUMBER, "12"),
    ] {
        let error = opened(name, text).list(&mut Vec::new()).unwrap_err();
        assert_eq!((error.code, &text[error.span.unwrap().range()]), (kind, culprit));
    }
}

#[test]
fn it_is_checked_like_any_other_but_not_renumbered() {
    let (c64, file) = (machine("c64"), listing("loop: poke 5328O,1\nprint b:goto loop"));
    let codes: Vec<_> = check(c64, &file).iter().map(|finding| finding.code).collect();
    assert_eq!(codes, ["layout", "look-alike", "never-set"]);
    let error = renumber(c64, &file, &Default::default(), &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("typein list"), "{error}");
}
