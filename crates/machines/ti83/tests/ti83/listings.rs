//! Text listings as people have them, and what `check` says of them.

use typein_listing::code;

use super::*;

const CLEAN: &str = "For(I,1,3)\nIf I≠2\nThen\nDisp \"A:B\",⁻I\nEnd\nEnd\nPause \n";

#[test]
fn any_layout_gives_the_same_program() {
    for text in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace("\nThen", "\n\n\tThen  "),
        CLEAN.replace("Pause \n", "Pause"),
        CLEAN.replace('≠', "!=").replace('⁻', "-"),
        CLEAN.replace("\"A:B\"", "“A:B”"),
        CLEAN.to_uppercase(),
        format!("My first program\n\n{CLEAN}\n\n"),
        format!("Counting to three\n{CLEAN}"),
        format!("Counter\n\n{CLEAN}"),
        format!("CAVE HUNT\n=========\n{CLEAN}READY.\n"),
        format!("{CLEAN}RUN\n"),
        format!("Notes on it.\n```ti-basic\n{CLEAN}```\n"),
        format!("// a comment\nPROGRAM:MAIN\n{CLEAN}"),
        format!("MAIN\0\0\0\0\nnot protected\na comment\n{}", CLEAN.replace('⁻', "&-")),
        CLEAN.lines().map(|line| format!(":{}\n", line.replace(",⁻", ",\n⁻"))).collect(),
    ] {
        assert_eq!(list(&listing(&text)), CLEAN, "{text}");
    }
}

#[test]
fn a_wrapped_line_is_joined_only_if_its_rows_make_no_sense_apart() {
    let long = "Disp \"THE QUICK BROWN FOX JUMPS\"\nOutput(1,1,100+200+300+400\n";
    let wrapped = "Disp \"THE QUICK BROWN\nFOX JUMPS\"\nOutput(1,1,100+200+300+\n400\n";
    assert_eq!(list(&listing(wrapped)), long);
    for kept in [
        "Disp \"THE QUICK BROWN FOX\n\"JUMPS→Str1\n",
        "ClrHome\nDisp 100+200+300+400+500+\nDisp 1\n",
    ] {
        assert_eq!(list(&listing(kept)), kept);
    }
}

#[test]
fn a_first_line_with_a_slip_is_not_taken_for_a_title_in_silence() {
    let mut notes = Vec::new();
    Ti83.list(&listing("0utput(1,1,A\n\nDisp 1\n"), None, &mut notes).unwrap();
    assert_eq!(notes[0].severity, typein_listing::Severity::Warning);
}

#[test]
fn a_misspelt_word_loads_with_a_warning() {
    let mut notes = Vec::new();
    Ti83.list(&listing("C1rHome\nDisp 1\n"), None, &mut notes).unwrap();
    assert!(notes[0].to_string().contains("`ClrHome`") && !notes[0].is_error(), "{notes:?}");
}

#[test]
fn parse8xp_spells_tokens_alike_in_strings_and_code() {
    let text =
        "ROOT\nnot protected\n\n&stat1-VarStats &L1\nDisp \"X&^2&squareroot(\",&statn>FRAC\n";
    assert_eq!(list(&listing(text)), "1-Var Stats L₁\nDisp \"X²√(\",n▶Frac\n");
}

#[test]
fn an_empty_line_is_a_statement_that_if_can_skip() {
    let mut rig = start(listing("If 0\n\nDisp 1\nDisp 2\n"));
    play(&mut rig, "");
    assert_eq!(screen(&rig), "1 / 2 / Done");
}

#[test]
fn variables_of_every_kind_survive_as_text() {
    let text = "VARIABLE:A\n1.2345678901234ᴇ⁻7\n\nVARIABLE:θ\n1+⁻2𝑖\n\nVARIABLE:ʟEMPTY\nClrList ʟEMPTY\n\n\
                VARIABLE:[B]\n[[1,2][3,4]]\n\nVARIABLE:Str1\n\"A\\{ or }B\"\n\nVARIABLE:Y₁\n\"sin(X)\"\n";
    assert_eq!(list(&SourceFile::new("all.8xg", convert(listing(text), "8xg"))), text);
}

#[test]
fn check_points_at_what_is_wrong() {
    for (text, kind, culprit) in [
        ("Disp 1\nDisp 2+*3\n", code::SYNTAX, "*"),
        ("Output(1,2\n", code::SYNTAX, "Output(1,2"),
        ("Disp \"ROW\"+5\n", code::TYPE_MISMATCH, "Disp \"ROW\"+5"),
        ("Disp \"☃\n", code::SPELLING, "☃"),
        ("1:Select(L₁,L₂\n", code::UNSUPPORTED, "Select(L₁,L₂"),
    ] {
        let problems = Ti83.outline(&listing(text)).problems;
        let found: Vec<_> = problems
            .iter()
            .map(|problem| (problem.code, &text[problem.span.unwrap().range()]))
            .collect();
        assert_eq!(found, [(kind, culprit)]);
    }
}

#[test]
fn the_examples_are_clean() {
    for text in [
        include_str!("../../../../../examples/ti83/battleship.txt"),
        include_str!("../../../../../examples/ti83/snake.txt"),
    ] {
        assert_eq!(Ti83.outline(&listing(text)).problems, []);
    }
}

#[test]
fn only_ti_basic_is_recognised() {
    for text in [CLEAN, "5→A\n", "10->A\n", ":Disp 1\n", "2+3\n"] {
        assert!(Ti83.recognise(&listing(text)).is_some(), "{text}");
    }
    for text in [
        "10 PRINT \"A->B\"\n20 GOTO 10\n",
        "If you read this, it is no program.\n",
        "Dear Ann\n",
        "",
    ] {
        assert_eq!(Ti83.recognise(&listing(text)), None, "{text}");
    }
}
