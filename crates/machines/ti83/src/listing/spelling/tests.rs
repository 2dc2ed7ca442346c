use super::*;

/// The tokens of a one-line listing, with `|` between them.
fn tokens(line: &str) -> String {
    let read = read_line(line, Dialect::of([line].into_iter())).unwrap();
    read.iter().map(|(token, _)| token.spelling()).collect::<Vec<_>>().join("|")
}

#[test]
fn every_spelling_of_a_line_gives_the_same_tokens() {
    let groups: [&[&str]; 9] = [
        &[
            "If A≠⁻1 and B≤θ",
            "If A!=~1 and B<=theta",
            "If A<>-1 AND B <= θ",
            "IF A≠‾1 AND B≤THETA",
            "if a≠\u{AD}1 and b≤θ",
        ],
        &[
            "√(L₁(2))→ʟAB",
            "sqrt(L1(2))->|LAB",
            "√(L1(2))→⌊AB",
            "sqrt( L1(2) ) -> ∟AB",
            "sqrt(l1(2))->|lab",
        ],
        &[
            "Disp X²▶Frac",
            "Disp X^^2>Frac",
            "disp x²►frac",
            "DISP X²▶FRAC",
            "Disp X²▶Frac // a comment",
        ],
        &["Pause ", "Pause", "PAUSE"],
        &["\"HI\"→Str1", "\"HI\"->Str1", "\"HI\" -> str1"],
        &["\"HI→Str1", "\"HI->Str1"],
        &["\"Ans+π→Y₁", "\"Ans+pi->Y1", "\"Ans+pi->{Y1}"],
        &["2ᴇ⁻3→ΔX", "2|E-3->DeltaX", "2⏨~3→∆X"],
        &["For(I,1,9):Goto A", "for(i,1,9):goto a", "FOR(I,1,9):GOTO A", "For(i, 1, 9): Goto a"],
    ];
    for group in groups {
        for line in group {
            assert_eq!(tokens(line), tokens(group[0]), "{line}");
        }
    }
}

#[test]
fn what_is_valid_as_typed_is_kept() {
    for (line, expected) in [
        ("Disp πR²", "Disp |π|R|²"),
        ("PV/N→T", "P|V|/|N|→|T"),
        ("1→PV", "1|→|PV"),
        ("Disp G-T,210^(2", "Disp |G|-|T|,|2|1|0|^|(|2"),
        ("Disp SIN(2", "Disp |S|I|N|(|2"),
        ("Goto L1", "Goto |L|1"),
        ("Menu(Str1,Str2,L1", "Menu(|Str1|,|Str2|,|L|1"),
        ("L1→LVL1", "L₁|→|L|V|L|1"),
        ("DelVar ʟADisp A-1", "DelVar |ʟ|A|Disp |A|-|1"),
        ("Disp \"a or b<=->", "Disp |\"|a| |o|r| |b|<|=|-|>"),
        ("\"sin( print(L₁", "\"|sin(| |p|r|i|n|t|(|L₁"),
    ] {
        assert_eq!(tokens(line), expected);
    }
}

#[test]
fn a_token_that_text_cannot_say_is_escaped() {
    for line in
        ["\"A\\{ and }B", "\"s\\{}in(", "Disp \\{-}1", "\\{#BB6D}\\{#00}", "L\\{}1→A", "A\\{ }B"]
    {
        let dialect = Dialect::default();
        assert_eq!(spell_line(&code(line).unwrap(), dialect), line);
    }
}

#[test]
fn an_unknown_character_or_escape_is_pointed_at() {
    assert_eq!(read_line("\"A☃", Dialect::default()), Err(Misspelling(2..5)));
    assert_eq!(read_line("1+\\{sine}", Dialect::default()), Err(Misspelling(2..9)));
}
