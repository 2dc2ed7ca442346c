//! Spellings, the way back to text, and the outline.

use typein_c64::Commodore64;
use typein_core::Random;
use typein_listing::{Access, Diagnostic, Platform, SourceFile, Target, TokenKind};

use crate::text;

fn convert(listing: &str) -> Result<Vec<u8>, Diagnostic> {
    Commodore64.convert(&[text(listing)], None, "prg", &mut Vec::new())
}

fn list(file: &SourceFile) -> String {
    Commodore64.list(file, None, &mut Vec::new()).unwrap()
}

#[test]
fn every_dialect_gives_the_same_program() {
    let clean = "10 PRINT\"{clr}{down*3}{rvon}HI{shift-s}{cbm-+}\":POKE1,55\n";
    for listing in [
        "!- comment\n10 print\"{clear}{down*3}{reverse on}hiS{cm +}\":poke1,55",
        "; comment\n10 ?\"{clr}{down}{down}{down}{rvon}hi{$d3}{CBM-+}\":pO1,55",
        "10 PRINT\"{CLR}{3 DOWN}{RVS}HI{SHIFT S}{C= +}\":POKE1,55",
        "10 PRINT\"{CLR}{Q}{2 DOWN}{RVS}HI{SHIFT S}[<+>]\":POKE1,55",
        "10 PRINT\"{SC}{CD}{CD}{CD}{RV}HI{s S}{c +}\":POKE1,55",
        "10 PRINT\"[CLEAR][3\"[DOWN]\"][RVSON]HI[s S][c +]\":POKE1,55",
        "10 PRINT\"{147}{17*3}{ctrl 9}hi♥▒\":P{shift-o}1,55",
    ] {
        assert_eq!(list(&text(listing)), clean, "{listing}");
    }
}

#[test]
fn capitals_in_strings_are_shifted_only_where_they_would_show_as_capitals() {
    assert_eq!(list(&text("10 PRINT \"Hello\"")), "10 PRINT \"HELLO\"\n");
    assert_eq!(list(&text("10 PRINT CHR$(14)\"Hello\"")), "10 print chr$(14)\"Hello\"\n");
    assert_eq!(list(&text("#capitals plain\n10 print \"HELLO\"")), "10 PRINT \"HELLO\"\n");
    assert_eq!(list(&text("10 Print \"Hello…\"")), "10 PRINT \"HELLO...\"\n");
    assert_eq!(list(&text("10 ?\"HI\"")), "10 PRINT\"HI\"\n");
    assert_eq!(list(&text("10 LET answer$=\"No\"")), "10 LET ANSWER$=\"NO\"\n");
    assert_eq!(list(&text("10 For I=1 To 2:Next")), "10 FOR I=1 TO 2:NEXT\n");
}

#[test]
fn the_gazettes_small_rem_does_not_make_capitals_graphics() {
    assert_eq!(list(&text("10 PRINT \"HI\" :rem 196")), "10 PRINT \"HI\" :REM 196\n");
}

#[test]
fn words_whose_capitals_would_be_graphics_get_a_warning() {
    let warnings = |listing| Commodore64.outline(&text(listing)).problems.len();
    assert_eq!(warnings("10 print \"Hello, you\""), 1);
    assert_eq!(warnings("10 print chr$(14)\"Hello, you\""), 0);
    assert_eq!(warnings("10 print \"UCCCCCI\":print \"BscoreB\""), 0);
}

#[test]
fn a_misspelt_code_in_square_brackets_gets_a_suggestion() {
    let listing = text("10 PRINT \"[CLEAR][L. BLUE][CNTRL N][DWON]\"");
    assert!(list(&listing).contains("{clr}{lblu}{swlc}["));
    assert!(Commodore64.outline(&listing).problems[0].to_string().contains("[DOWN]"));
}

#[test]
fn a_prompt_in_square_brackets_stays_text() {
    let listing = "10 PRINT \"PRESS [RETURN] OR [F1]\"\n";
    assert_eq!(list(&text(listing)), listing);
}

#[test]
fn an_unknown_escape_is_an_error_with_a_suggestion() {
    assert_eq!(
        convert("10 PRINT \"{cleer}\"").unwrap_err().help.as_deref(),
        Some("did you mean {clear}?")
    );
    assert!(convert("10 PRINT \"§\"").is_err() && convert("10 REM §").is_ok());
    assert_eq!(list(&text("10 PRINT \"DÉJÀ\"")), "10 PRINT \"DEJA\"\n");
}

#[test]
fn any_file_comes_back_from_its_listing() {
    let original =
        convert("0 REM A\n10 IF A THEN PRINT \"{wht}[X] \";CHR$(14):DATA A,\"B\n63999 GO TO 0")
            .unwrap();
    let mut random = Random::new(1, 0);
    for _ in 0..400 {
        let mut bytes = original.clone();
        for _ in 0..random.below(6) {
            let at = random.below(bytes.len());
            match random.below(8) {
                0 => bytes.insert(at, random.bits() as u8),
                1 => bytes.truncate(at + 1),
                _ => bytes[at] = random.bits() as u8,
            }
        }
        let file = SourceFile::new("a.prg", bytes.clone());
        if file.text().is_none() {
            assert_eq!(convert(&list(&file)), Ok(bytes), "{}", list(&file));
        }
    }
}

#[test]
fn odd_lines_are_still_listed_as_lines() {
    let listing = "#verbatim\n20 {$54}O=1{space}\n10 {empty}\n65535 REM{$00}\n#raw 26 a9\n";
    let file = SourceFile::new("a.prg", convert(listing).unwrap());
    assert_eq!(list(&file), listing);
}

#[test]
fn a_line_that_grows_moves_what_follows_the_program_unless_that_may_be_needed() {
    let edited = |line: &str, tail: &[u8], longer: &str| {
        let file = SourceFile::new("a.prg", [&convert(line).unwrap(), tail].concat());
        convert(&list(&file).replace(line, longer))
    };
    for (line, tail) in [("10 POKE 1,A", &[0x1a; 40][..]), ("10 PRINT A", b"\xa9\x01LEFT OVER")] {
        for more in [1, 2, 3, 50] {
            let longer = format!("{line}{}", "B".repeat(more));
            let moved = [&convert(&longer).unwrap(), tail].concat();
            assert_eq!(edited(line, tail, &longer), Ok(moved), "{longer}");
        }
    }
    let code = b"\xa9\x01\x60";
    assert!(
        edited("10 SYS 2062", code, "10 SYS 2062:END")
            .unwrap_err()
            .message
            .contains("2 bytes into")
    );
    assert_eq!(edited("10 SYS 2062", code, "10 SYS2062").unwrap()[15..], *code);
}

#[test]
fn odd_links_neither_undo_an_edit_nor_land_in_a_line() {
    let mut bytes = convert("10 PRINT 1\n20 PRINT 2").unwrap();
    (bytes[3], bytes[11]) = (0x10, 0x10);
    let listing = list(&SourceFile::new("a.prg", bytes.clone()));
    bytes[8] = b'7';
    assert_eq!(convert(&listing.replace("PRINT 1", "PRINT 7")), Ok(bytes));
    assert!(
        convert(&listing.replace("PRINT 1", "PRINT 12345"))
            .unwrap_err()
            .message
            .contains("overwrite")
    );
}

#[test]
fn the_outline_finds_mistakes_that_no_run_reaches() {
    let listing = "10 END:PR1NT 1\n20 A$=1\n30 DEF FNA(X)=X+\n40 GOTO 10 JUNK:SYS 828,1:SYS 58000\n50 FOR 1=1 TO 2";
    let problems = Commodore64.outline(&text(listing)).problems;
    let found: Vec<_> = problems
        .iter()
        .map(|problem| (problem.code, &listing[problem.span.unwrap().range()]))
        .collect();
    assert_eq!(
        found,
        [
            ("syntax", ""),
            ("type-mismatch", "1"),
            ("syntax", ""),
            ("unsupported", "SYS 58000"),
            ("syntax", "1")
        ]
    );
}

#[test]
fn the_outline_knows_variables_and_jumps() {
    let outline = Commodore64.outline(&text("10 INPUT SPEED$(I):ON TI GOTO 20,3 0"));
    let kinds: Vec<_> = outline.lines[0].tokens.iter().map(|token| token.kind.clone()).collect();
    let variable = |key: &str, access| TokenKind::Variable { key: key.to_owned(), access };
    for expected in [
        variable("SP$(", Access::Write),
        variable("I", Access::Read),
        variable("TI", Access::System),
        TokenKind::Jump(Target::Line(30)),
    ] {
        assert!(kinds.contains(&expected), "{expected:?}");
    }
}

#[test]
fn an_abbreviation_wins_over_a_whole_keyword_of_its_length() {
    assert_eq!(list(&text("10 print:gO10")), "10 PRINT:GOTO10\n");
}
