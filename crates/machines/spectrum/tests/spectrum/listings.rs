//! Text as people write it, and the listing that converts back to the same bytes.

use proptest::prelude::*;
use typein_listing::{Access, Confidence, Diagnostic, Target, TokenKind};

use super::*;

fn list(file: &SourceFile) -> Result<String, Diagnostic> {
    Model::Spectrum.list(file, None, &mut Vec::new())
}

fn clean(listing: &str) -> String {
    list(&text_file(listing)).unwrap().trim_end().to_owned()
}

fn complaint(listing: &str) -> (String, &str) {
    let error = list(&text_file(listing)).unwrap_err();
    (error.to_string(), &listing[error.span.unwrap().range()])
}

fn line(number: u16, body: &[u8]) -> Vec<u8> {
    [&number.to_be_bytes(), &(body.len() as u16).to_le_bytes(), body].concat()
}

/// The listing of a program's bytes, which must convert back to them.
fn round_trip(lines: &[u8], variables: &[u8], first_line: u16) -> String {
    let tape = saved(0, "test", &[lines, variables].concat(), first_line, lines.len() as u16);
    let listing = list(&SourceFile::new("test.tap", &*tape)).unwrap();
    assert_eq!(tap(text_file(&listing)), tape, "{listing}");
    listing
}

#[test]
fn keywords_are_found_in_any_case_and_spacing() {
    for listing in [
        "10 IF a<=1 THEN GO TO 20",
        "10 if a <= 1 then goto 20",
        "  10   If a<=1 Then Go To 20  ",
        "10 IF a≤1 then GOTO20",
        "10IFa<=1THENGOTO20",
    ] {
        assert_eq!(clean(listing), "10 IF a<=1 THEN GO TO 20", "{listing}");
    }
}

#[test]
fn a_variable_may_be_spelled_like_a_keyword() {
    let listing =
        "10 LET INK=2: INK INK: PRINT INK INK;INK+1\n20 let ln=5: let in1=1: print ln-in1;ln 1";
    assert_eq!(output(Model::Spectrum, listing), ["3", "40", "0 OK, 20:3"]);
}

#[test]
fn a_keyword_in_a_string_is_letters_unless_it_is_escaped() {
    let listing = r#"10 PRINT LEN "PI";LEN "\{PI}";" ";VAL "\{INT}\{PI}""#;
    assert_eq!(output(Model::Spectrum, listing)[0], "21 3");
}

#[test]
fn comments_and_continued_rows_are_understood() {
    assert_eq!(
        clean("#! /usr/bin/zmakebas\n# note\n10 PRINT \"a\";\\\n\"b\""),
        "10 PRINT \"a\";\"b\""
    );
}

#[test]
fn a_basinc_header_gives_the_first_line_and_the_variables() {
    let listing = "Check F19D286A\nAuto 20\nVar z: Num = -1.5\nVar top: Num = 7\n\
        Var i: NumFOR = 2, 9, 1, 10, 2\nVar d$: Str = \"a\"\\#066\"\n\
        Var n: NumArray(2, 1) = 4, 5\nVar e$: StrArray(2, 2) = \"wxyz\"\n\
        10 STOP\n20 PRINT z;top;i;d$;n(2,1);e$(2)";
    assert_eq!(output(Model::Spectrum, listing)[0], "-1.572a\"B5yz");
}

#[test]
fn braces_are_escapes_only_on_evidence() {
    let length = |listing| output(Model::Spectrum, listing).swap_remove(0);
    assert_eq!(length(r#"10 PRINT LEN "{A}{10}{x}""#), "10");
    assert_eq!(length(r#"10 PRINT LEN "{A}{INK 2}""#), "3");
    assert_eq!(length(r#"10 POKE USR "a",1: PRINT LEN "{A}""#), "1");
    assert_eq!(length("#! escapes bas2tap\n10 PRINT LEN \"{A}{7F}\""), "2");
}

#[test]
fn a_mistake_is_named_and_pointed_at() {
    for (listing, words, place) in [
        ("10 PRNT 1", "did you mean PRINT", "P"),
        ("10 a=1", "needs LET", "a"),
        ("10 PRINT AT 5;1", "expected a comma", ";"),
        ("10 LET a=\"x\"", "needs a number", "\""),
        ("10 FOR ab=1 TO 2", "one letter", "a"),
        ("10 PRINT 1e99", "too big", "1"),
        ("10 PRINT \"\\{PRNT}\"", "\\{PRINT}", "\\{PRNT}"),
        ("10 PRINT \"π\"", "no character", "π"),
        ("10000 STOP", "9999", "10000"),
    ] {
        let (message, text) = complaint(listing);
        assert!(message.contains(words) && text == place, "{listing}: {message} at {text}");
    }
    assert!(complaint(&format!("10 PRINT {}1", "(".repeat(5000))).0.contains("nested"));
}

#[test]
fn what_text_cannot_say_has_a_raw_form() {
    assert_eq!(
        round_trip(&line(0, b"\xea\x10\x02hi \r"), &[], 0x8000),
        "0 REM \\{16}\\{2}hi\\{32}\n"
    );
    let odd_number = line(10, b"\xf51\x0e\x00\x00\x63\x00\x00\r");
    assert_eq!(round_trip(&odd_number, &[], 10), "#! auto 10\n10 PRINT 1\\{=0000630000}\n");
    let twice = [line(20, b"\xfb\r"), line(20, b"\xf5+\r")].concat();
    assert_eq!(
        round_trip(&twice, b"a\0\0\x01\0\0", 0x8000),
        "#! lines as-stored\n20 CLS\n20 \\{raw}PRINT +\n#! variables 610000010000\n"
    );
}

#[test]
fn telltale_signs_name_the_machine() {
    let confidence =
        |model: Model, listing| model.recognise(&text_file(listing)).map(|it| it.confidence);
    assert_eq!(confidence(Model::Spectrum, "10 BORDER 2"), Some(Confidence::Likely));
    assert_eq!(confidence(Model::Spectrum, "10 PRINT 2"), Some(Confidence::Possible));
    for timex in
        ["10 IF IN 63486=30 THEN STOP", "10 LET k=IN 61438\n20 IF k<>31 THEN STOP", "10 SOUND 7,56"]
    {
        assert_eq!(confidence(Model::Ts2068, timex), Some(Confidence::Certain), "{timex}");
    }
    for other in [
        "10 IF IN 63486=190 THEN STOP",
        "10 IF IN 31=16 THEN STOP",
        "10 IF 191-IN 254=1 THEN STOP",
        "10 LET free=1: PRINT free",
    ] {
        assert_eq!(confidence(Model::Ts2068, other), None, "{other}");
    }
}

#[test]
fn the_outline_has_jumps_variables_and_what_is_lacking() {
    let listing = "10 LET a(i)=USR 4660: GO SUB 90: GO TO n+1: REM x";
    let outline = Model::Spectrum.outline(&text_file(listing));
    let kinds = |text: &str| -> Vec<_> {
        let tokens = outline.lines[0].tokens.iter();
        tokens.filter(|it| &listing[it.span.range()] == text).map(|it| it.kind.clone()).collect()
    };
    assert_eq!(kinds("a"), [TokenKind::Variable { key: "a(".into(), access: Access::Write }]);
    assert_eq!(kinds("n"), [TokenKind::Variable { key: "n".into(), access: Access::Read }]);
    assert_eq!(kinds("90"), [TokenKind::Jump(Target::LineOrNext(90))]);
    assert_eq!(kinds("n+1"), [TokenKind::Jump(Target::Computed)]);
    assert_eq!(kinds("x"), [TokenKind::Remark]);
    assert!(
        matches!(&outline.problems[..], [only] if only.message.contains("4660") && !only.is_error())
    );
}

fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let likely =
        proptest::sample::select(&b" \"\\{}AINTO<>=1:\r\x0e\x10\x16\x80\x85\xa7\xcc\xea\xf5"[..]);
    proptest::collection::vec(prop_oneof![3 => likely, 1 => any::<u8>()], 0..24)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_program_converts_back_to_its_bytes(
        lines in proptest::collection::vec((0..0x4000_u16, awkward_bytes(), any::<bool>()), 1..5),
        tail in awkward_bytes(),
        variables in awkward_bytes(),
        first_line in 0..=0x8000_u16,
    ) {
        let ended = |body: &[u8], has_end| [body, if has_end { b"\r" } else { b"" }].concat();
        let lines = lines.iter().flat_map(|(number, body, has_end)| line(*number, &ended(body, *has_end)));
        round_trip(&lines.chain(tail).collect::<Vec<_>>(), &variables, first_line);
    }
}
