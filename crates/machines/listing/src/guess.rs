//! What a row of numbered BASIC looks like, judged without knowing whose BASIC it is.

use crate::frame::split_number;

/// How statements start in any of the numbered BASICs.
const STATEMENTS: &str = "BEEP BORDER BRIGHT CIRCLE CLEAR CLOSE CLR CLS CMD CONT COPY DATA DEF DIM \
    DRAW END FLASH FOR GET GO IF INK INPUT INVERSE LET LIST LLIST LOAD LPRINT MERGE NEW NEXT ON \
    OPEN OUT OVER PAPER PAUSE PLOT POKE PRINT RANDOMIZE READ REM RESTORE RETURN RUN SAVE STOP SYS \
    VERIFY WAIT";

const JUMPS: [&str; 2] = ["GOTO", "GOSUB"];

/// Only so much of a line is looked at to see how it ends, which keeps the work linear.
const LONGEST_JUDGED: usize = 4096;

/// Words that need something after them.
const UNFINISHED: [&str; 12] =
    ["THEN", "TO", "SUB", "STEP", "AND", "OR", "IF", "LET", "POKE", "DATA", "AT", "SYS"];

/// Words that need something before them.
const CONNECTIVES: [&str; 5] = ["THEN", "TO", "STEP", "AND", "OR"];

const OPERATORS: [char; 9] = [',', '=', '+', '-', '*', '/', '<', '>', '^'];

pub(crate) fn is_statement(text: &str) -> bool {
    let text = text.trim_start();
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let after_name = after_name.trim_start_matches(['$', '%']).trim_start();
    let is_assignment = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && (after_name.starts_with('=') || after_name.starts_with('(') && text.contains('='));
    is_assignment
        || text.starts_with([':', '?'])
        || statement_words().any(|word| starts_with_word(text, word))
}

/// A number, a space and a statement.
pub(crate) fn is_line(row: &str) -> bool {
    split_number(row).is_some_and(|(_, rest)| {
        rest.starts_with(' ') && is_statement(rest) && !rest.trim_start().starts_with(':')
    })
}

/// A statement's keyword as a word by itself, then a number, a string or a bracket. "Print this"
/// is not.
pub(crate) fn is_plainly_code(text: &str) -> bool {
    let text = text.trim();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let word = &text[..text.len() - rest.len()];
    let is_keyword = statement_words().chain(JUMPS).any(|known| known.eq_ignore_ascii_case(word));
    let operand = rest.split_whitespace().next().unwrap_or(":");
    is_keyword && operand.contains(|c: char| c.is_ascii_digit() || "\"(:$".contains(c))
}

/// Whether a break between these two fell within a keyword or a number.
pub(crate) fn splits_a_word(above: &str, row: &str) -> bool {
    let end = &above[above.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).len()..];
    let start =
        &row[..row.len() - row.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).len()];
    let word = [end, start].concat();
    let mut keywords = statement_words().chain(CONNECTIVES);
    !end.is_empty()
        && !start.is_empty()
        && (word.bytes().all(|byte| byte.is_ascii_digit())
            || keywords.any(|known| known.eq_ignore_ascii_case(&word)))
}

fn statement_words() -> impl Iterator<Item = &'static str> {
    STATEMENTS.split_whitespace()
}

/// Whether it can only be the rest of something.
pub(crate) fn is_sequel(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(OPERATORS)
        || text.starts_with([')', ';', '"', '.'])
        || CONNECTIVES.iter().any(|word| starts_with_word(text, word))
}

/// Whether something has to follow. An open string does not count: the C64 lets the end of the
/// line close it.
pub(crate) fn is_unfinished(line: &str) -> bool {
    let code = code_of(line);
    let code = code.trim_end();
    !is_in_string(line)
        && !code.contains("REM")
        && (code.ends_with(OPERATORS)
            || code.ends_with(':')
            || code.matches('(').count() > code.matches(')').count()
            || UNFINISHED.iter().any(|word| code.ends_with(word)))
}

/// In capitals, with a quote for each string.
pub(crate) fn code_of(line: &str) -> String {
    line.split('"').step_by(2).collect::<Vec<_>>().join("\"").to_ascii_uppercase()
}

/// Adds a row to a line that is kept only to be judged.
pub(crate) fn extend(line: &mut String, row: &str) {
    line.push_str(row);
    if line.len() > LONGEST_JUDGED {
        *line = if is_in_string(line) { "\"" } else { "" }.into();
    }
}

pub(crate) fn is_in_string(line: &str) -> bool {
    line.matches('"').count() % 2 == 1
}

/// Words and no code: a heading, a page number, a remark to the reader.
pub(crate) fn is_prose(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['#', '\'', '!', ';'])
        || ["//", "--", "==", "**"].iter().any(|mark| text.starts_with(mark))
        || !text.contains(['"', '=', '$']) && !is_statement(text) && !is_sequel(text)
}

/// A line number with a letter typed for one of its digits, before a statement: how many bytes it
/// has, and the number meant.
pub(crate) fn mistyped_number(text: &str) -> Option<(usize, u32)> {
    const MOST_DIGITS: usize = 5;
    let digit = |c: char| match c {
        'O' | 'o' => Some(0),
        'l' | 'I' | 'i' => Some(1),
        _ => c.to_digit(10),
    };
    let digits: Vec<u32> = text.chars().map_while(digit).take(MOST_DIGITS).collect();
    let plain = text.bytes().take_while(u8::is_ascii_digit).count();
    // Without a space after it, `10I=1` is line 10, and `IF` is no line at all.
    let stands_apart = |length: usize| text[length..].starts_with(' ') || plain == 0 && length > 1;
    let length = (plain + 1..=digits.len())
        .rev()
        .find(|&length| stands_apart(length) && is_statement(&text[length..]))?;
    Some((length, digits[..length].iter().fold(0, |number, digit| number * 10 + digit)))
}

pub(crate) fn starts_with_word(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
