use typein_listing::Diagnostic;
use typein_workbench::{Numbering, renumber};

use crate::{listing, machine};

fn with(name: &str, text: &str, numbering: Numbering) -> Result<(String, Vec<String>), Diagnostic> {
    let mut notes = Vec::new();
    let text = renumber(machine(name), &listing(text), &numbering, &mut notes)?;
    Ok((text, notes.iter().map(Diagnostic::to_string).collect()))
}

#[track_caller]
fn assert_becomes(name: &str, before: &str, after: &str) {
    assert_eq!(with(name, before, Numbering::default()), Ok((after.to_owned(), Vec::new())));
}

#[test]
fn every_kind_of_c64_jump_is_mended_and_nothing_else() {
    assert_becomes(
        "c64",
        "Title 1\r\n;goto 1\r\n1 ifathen3:rem goto 1\r\n\r\n2 on a gosub 1, 3:?“goto 1{down}”\r\n3 goS2:go to 1:run 3:data 1\r\n",
        "Title 1\r\n;goto 1\r\n10 ifathen30:rem goto 1\r\n\r\n20 on a gosub 10, 30:?“goto 1{down}”\r\n30 goS20:go to 10:run 30:data 1\r\n",
    );
}

#[test]
fn a_spectrum_jump_keeps_its_meaning_and_numbers_their_alignment() {
    assert_becomes(
        "spectrum",
        "   5 GOTO 7: RESTORE 100\n 100 GO SUB 9999: GO TO 101\n",
        "  10 GOTO 20: RESTORE 20\n  20 GO SUB 9999: GO TO 101\n",
    );
    assert_becomes(
        "spectrum",
        "1 GO TO 3\n2 SAVE \"a\" LINE 2",
        "10 GO TO 21\n20 SAVE \"a\" LINE 20",
    );
}

#[test]
fn a_computed_jump_gets_a_warning() {
    let (text, warnings) = with("spectrum", "1 GO TO 1+a", Numbering::default()).unwrap();
    assert_eq!((&*text, warnings.len()), ("10 GO TO 1+a", 1));
    assert!(warnings[0].contains("computed"));
}

#[test]
fn a_jump_to_nowhere_does_not_come_to_name_a_line() {
    let (text, warnings) = with("c64", "1 GOTO 20\n2 GOTO 500", Numbering::default()).unwrap();
    assert_eq!((&*text, warnings.len()), ("10 GOTO 21\n20 GOTO 500", 2));
}

#[test]
fn a_range_is_renumbered_only_if_the_order_stays() {
    let text = "10 GOTO 12\n11 END\n12 END\n50 END";
    let from = |start| with("c64", text, Numbering { start, step: 10, lines: 11..=12 });
    assert_eq!(from(20).unwrap().0, "10 GOTO 30\n20 END\n30 END\n50 END");
    assert!(from(40).unwrap_err().message.contains("order"));
}

#[test]
fn what_cannot_be_numbered_is_refused() {
    let high = Numbering { start: 63_999, ..Numbering::default() };
    assert!(with("c64", "1 END\n2 END", high).unwrap_err().message.contains("64009"));
    assert!(
        with("ti83", "Disp 1", Numbering::default())
            .unwrap_err()
            .message
            .contains("no line numbers")
    );
}

#[test]
fn a_number_in_quotes_after_val_is_mended() {
    let (file, mut notes) =
        (listing("1 GO SUB VAL \"2\": STOP\n2 GO TO VAL \"1+1\"\n"), Vec::new());
    let text = renumber(machine("spectrum"), &file, &Numbering::default(), &mut notes).unwrap();
    assert_eq!((&*text, notes.len()), ("10 GO SUB VAL \"20\": STOP\n20 GO TO VAL \"1+1\"\n", 1));
}

#[test]
fn a_wrapped_listing_is_refused_if_it_would_read_differently() {
    let text = "1 DATA 1000,2000,3000,4000,5000,6000,700\n0,8000\n20 PRINT \"A LINE THAT IS CUT WITHIN A WO\nRD\"\n";
    let error = with("c64", text, Numbering::default()).unwrap_err();
    assert!(error.message.contains("wrapped"), "{error}");
    let same_widths = Numbering { start: 5, ..Numbering::default() };
    assert!(with("c64", text, same_widths).unwrap().0.contains("15 PRINT"));
}

#[test]
fn a_number_is_mended_however_it_is_written() {
    assert_becomes("spectrum", "1 GO TO 1e3\n1000 STOP", "10 GO TO 20\n20 STOP");
}

#[test]
fn a_jump_to_line_0_without_its_number_gets_a_warning() {
    let (_, warnings) = with("c64", "0 PRINT\n1 GOTO", Numbering::default()).unwrap();
    assert!(warnings[0].contains("now 10"), "{warnings:?}");
}
