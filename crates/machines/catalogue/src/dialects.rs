//! The BASICs and machines that typein lacks, by the statements that only they have.

use std::collections::BTreeSet;

use typein_listing::physical_lines;

/// One statement may be a slip, or have come along when a listing was moved to another machine.
const FEWEST_SIGNS: usize = 2;

/// Each with its statements. Of two that share one, the earlier is the likelier.
const DIALECTS: [(&str, &str); 6] = [
    (
        "the BASIC of the Plus/4 and the C128",
        "BEND BLOAD BOX BSAVE CHAR COLOR DCLOSE DIRECTORY DLOAD DO DOPEN DSAVE ENVELOPE FAST GETKEY \
         GRAPHIC GSHAPE LOOP MOVSPR PAINT SCNCLR SLEEP SLOW SPRITE SPRSAV SSHAPE TEMPO TRAP VOL",
    ),
    (
        "Simons' BASIC",
        "BCKGNDS CENTRE CGOTO COLOUR CSET DESIGN EXEC FCHR FCOL HIRES LINE MMOB MOB MULTI NRM PROC \
         REC REPEAT RLOCMOB UNTIL WAVE",
    ),
    ("the ZX81", "FAST RAND SCROLL SLOW UNPLOT"),
    (
        "the VIC-20",
        "POKE36869 POKE36874 POKE36875 POKE36876 POKE36877 POKE36878 POKE36879 POKE38400 POKE7680",
    ),
    ("Applesoft BASIC", "HCOLOR HGR HLIN HOME HPLOT HTAB NORMAL TEXT VLIN VTAB"),
    ("another Microsoft BASIC", "DEFINT DEFSNG DEFSTR LOCATE PSET SWAP WEND WHILE WIDTH"),
];

/// Whose statement starts with this word.
pub fn dialect_of(word: &str) -> Option<&'static str> {
    let has_it =
        |words: &str| words.split_whitespace().any(|known| known.eq_ignore_ascii_case(word));
    DIALECTS.iter().find(|(_, words)| has_it(words)).map(|(name, _)| *name)
}

/// What a numbered listing is for, with the words that show it.
pub(crate) fn find(text: &str) -> Option<(&'static str, Vec<&'static str>)> {
    let rows = physical_lines(text).map(|row| text[row.range()].trim_start());
    let numbered = rows.filter(|row| row.starts_with(|first: char| first.is_ascii_digit()));
    let starts: BTreeSet<_> = numbered.flat_map(first_words).collect();
    let signs = |&(name, words): &(_, &'static str)| {
        (name, words.split_whitespace().filter(|word| starts.contains(*word)).collect::<Vec<_>>())
    };
    let best = DIALECTS.iter().rev().map(signs).max_by_key(|(_, words)| words.len());
    best.filter(|(_, words)| words.len() >= FEWEST_SIGNS)
}

/// Of a row's statements, but for variables that are set. A `POKE` has its address with it.
fn first_words(row: &str) -> Vec<String> {
    let row = row.trim_start_matches(|c: char| c.is_ascii_digit()).to_ascii_uppercase();
    let code = row.split('"').step_by(2).collect::<String>().replace("THEN", ":");
    let statements = code.split(':').map(str::trim_start).take_while(|it| !it.starts_with("REM"));
    let first_word = |statement: &str| {
        let rest = statement.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let word = &statement[..statement.len() - rest.len()];
        let address = rest.trim_start().split([',', '+']).next().filter(|_| word == "POKE");
        (word == "POKE" || !rest.contains('=') || word == "WHILE")
            .then(|| word.to_owned() + address.unwrap_or(""))
    };
    statements.filter_map(first_word).collect()
}
