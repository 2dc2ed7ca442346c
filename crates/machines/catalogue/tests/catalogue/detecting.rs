use typein_catalogue::detect;

use crate::{C64, SPECTRUM, TI83, listing};

/// The machine, and whether the user is told of the choice.
fn choice(text: &str) -> (&'static str, bool) {
    let found = detect(&listing(text), None).unwrap();
    (found.platform.name(), found.notice().is_some())
}

#[test]
fn a_listing_goes_to_its_machine_without_a_notice() {
    for (name, text) in [
        ("c64", C64),
        ("c64", "10 print\"{clr}\""),
        ("c64", "10 A=1:PRINT A"),
        ("spectrum", SPECTRUM),
        ("spectrum", "10 PRINT AT 1,2;\"hi\""),
        ("spectrum", "10 LET a$=\"abc\": PRINT a$(1 TO 2)"),
        ("ti83", TI83),
        ("ti83", "5→A\nDisp A"),
        ("ti83", "10->A"),
        ("ti83", "1→A:Disp A"),
        ("ti83", "9/5Ans+32"),
        ("ti83", "10→dim(L₁"),
        ("c64", "10 PRINT π"),
        ("c64", "10 print 2*~"),
        ("c64", "10 POKE 53280,0\n20 PRINT 2*PI"),
    ] {
        let found = detect(&listing(text), None).unwrap();
        assert_eq!((found.platform.name(), found.notice()), (name, None), "{text}");
    }
}

#[test]
fn a_listing_with_a_slip_still_goes_to_its_machine() {
    for (name, text) in [
        ("c64", "10 PRNT \"HI\""),
        ("spectrum", "10 BORDER 1: CLS\n20 PR1NT AT 1,1;\"x\"\n30 PAUSE 0"),
        ("spectrum", "10 BORDER 1: PRNT"),
        ("ti83", "ClrHome\nDisp 1++\nPause"),
    ] {
        assert_eq!(detect(&listing(text), None).unwrap().platform.name(), name, "{text}");
    }
}

#[test]
fn a_listing_that_suits_several_says_which_was_taken() {
    let found = detect(&listing("10 PRINT \"HI\"\n20 GOTO 10\n"), None).unwrap();
    let notice = found.notice().unwrap().to_string();
    assert_eq!(found.platform.name(), "c64");
    assert!(notice.contains("Commodore 64") && notice.contains("--machine"), "{notice}");
}

#[test]
fn the_ts2068_is_taken_only_for_a_reason_that_is_told() {
    let found = detect(&listing("10 IF IN 63486=30 THEN GO TO 10\n"), None).unwrap();
    assert_eq!(found.platform.name(), "ts2068");
    assert!(found.notice().unwrap().message.contains("because"));
}

#[test]
fn a_habit_of_the_spectrum_settles_a_tie_with_a_notice() {
    for text in
        ["10 PRINT 1\n20 GO TO 10", "10 LET n=5\n20 PRINT n", "  10 FOR i=1 TO 9\n  20 NEXT i"]
    {
        assert_eq!(choice(text), ("spectrum", true), "{text}");
    }
    for text in [
        "10 PRINT \"Hello\"",
        "  10 PRINT \"Hello\"",
        "10 PRINT \"HELLO, WHAT IS YOUR NAME TODAY\";\n; ask for name\n20 INPUT N$",
        "10 LET N=5\n20 PRINT N",
        "10 let n=5\n20 print n",
        "10 FOR i=1 TO 9\n20 PRINT \"hello\"\n30 NEXT i",
    ] {
        assert_eq!(choice(text), ("c64", true), "{text}");
    }
}

#[test]
fn a_habit_does_not_outweigh_a_line_that_only_the_c64_takes() {
    let prints: String = (1..=20).map(|number| format!("{number} PRINT\n")).collect();
    assert_eq!(choice(&format!("{prints}30 A=1\n40 GO TO 1")), ("c64", false));
}

#[test]
fn a_keyword_of_one_machine_is_no_variable_of_another_unless_it_is_set() {
    assert_eq!(choice("10 PRINT 2*PI"), ("spectrum", true));
    assert_eq!(choice("10 PRINT LN(2)"), ("spectrum", true));
    assert_eq!(choice("10 PI=3.14\n20 PRINT 2*PI"), ("c64", false));
}

#[test]
fn an_unknown_character_or_escape_does_not_change_the_machine() {
    for (name, text) in [
        ("spectrum", "10 PRINT AT 1,1;\"♥\""),
        ("spectrum", "10 PRINT INK 2;\"☃\""),
        ("spectrum", "10 PRINT \"☃\"\n20 GO TO 10"),
        ("spectrum", "10 PRINT \"{INK 2}{PAPER 6}HELLO\""),
        ("c64", "10 PRINT \"{cleer}\""),
        ("c64", "10 PRINT \"{clr}\"\n20 PRINT \"{bogus}\""),
    ] {
        assert_eq!(choice(text).0, name, "{text}");
    }
    assert_eq!(choice("10 PRINT \"{bogus}\""), ("spectrum", true));
}

#[test]
fn a_listing_without_numbers_is_not_always_the_calculators() {
    for (name, text) in [
        ("c64", "PRINT \"HELLO\""),
        ("c64", "input a\nprint a*2"),
        ("c64", "loop:\n  poke 53280,0\n  goto loop"),
        ("spectrum", "@loop: border 1\ngoto @loop"),
        ("ti83", "Input A\nPause 2A"),
        ("ti83", "input a\ndisp 2a"),
    ] {
        assert_eq!(choice(text).0, name, "{text}");
    }
}

#[test]
fn a_sign_is_not_overruled_in_silence() {
    assert_eq!(choice("10 BORDER 1: CLS\n20 a=2\n30 b=3\n40 PRINT a+b\n50 END"), ("c64", true));
}

#[test]
fn a_listing_of_variables_alone_is_the_calculators() {
    let found = detect(&listing("VARIABLE:L₁\n{40,2}"), None).unwrap();
    assert_eq!(found.platform.name(), "ti83");
}
