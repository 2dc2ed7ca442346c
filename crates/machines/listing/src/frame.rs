//! Finds the listing within what surrounds it: a Markdown fence, a title, a closing `READY.`.

use crate::{Diagnostic, Fragment, code, guess, unnumbered};

/// What a session at the machine leaves around a listing.
const COMMANDS: [&str; 6] = ["READY.", "READY", "RUN", "LIST", "NEW", "OK"];

/// Of a number in a title: `3D`, `48K`, `21st`.
const LONGEST_SUFFIX: usize = 2;

/// Those of COMPUTE!'s codes, which left out the letters that are easily misread.
pub const PROOFREADER_LETTERS: &[u8; 16] = b"ABCDEFGHJKMPQRSX";

/// Takes off the marks of a listing that is quoted, as in a mail or in Markdown.
pub(crate) fn unquote(rows: &mut [Fragment]) {
    if rows.iter().all(|row| row.is_blank() || row.text().starts_with("> ") || row.text() == ">") {
        for row in rows.iter_mut().filter(|row| !row.is_blank()) {
            *row = row.slice(row.text().len().min("> ".len())..row.text().len());
        }
    }
}

/// The lines within Markdown fences, or all of them if there is no fence. If lines should have
/// numbers, a block that is no program, such as a sample run, is left out.
pub(crate) fn unfence(
    rows: Vec<Fragment>,
    is_numbered: bool,
    notes: &mut Vec<Diagnostic>,
) -> Vec<Fragment> {
    if !rows.iter().any(is_fence) {
        return rows;
    }
    let parts: Vec<_> = rows.split(is_fence).collect();
    let fenced = parts.iter().copied().skip(1).step_by(2);
    let fenced = fenced.filter(|block| !block.iter().all(Fragment::is_blank));
    let has_line = |block: &[Fragment]| {
        let mut numbered = block.iter().filter_map(|row| split_number(without_code(row.text())));
        numbered.any(|(_, rest)| !guess::is_prose(rest))
    };
    let is_code = if fenced.clone().any(has_line) { has_line } else { unnumbered::is_unnumbered };
    let (blocks, others): (Vec<_>, Vec<_>) =
        fenced.partition(|block| !is_numbered || is_code(block));
    for other in others.iter().filter(|_| !blocks.is_empty()) {
        let note = Diagnostic::note(code::LAYOUT, "this block was left out: it is no program");
        notes.push(note.at(other[0].whole()));
    }
    if let [_, second, ..] = blocks[..] {
        let message = format!("{} fenced blocks were read as one program", blocks.len());
        notes.push(Diagnostic::warning(code::LAYOUT, message).at(second[0].whole()));
    }
    if blocks.is_empty() { parts.concat() } else { blocks.concat() }
}

fn is_fence(row: &Fragment) -> bool {
    let text = row.text().trim();
    let language = text.trim_start_matches(['`', '~']).trim();
    // Tildes are the calculator's minus signs too, so less may follow them.
    text.starts_with("```") && !language.contains('`')
        || text.starts_with("~~~")
            && language.chars().all(|c| c.is_ascii_alphanumeric() || "-_+".contains(c))
}

/// How many rows come before the program. A title may start with a number, as `3D Maze` and
/// `20 Questions` do, if it is no statement, looks like a heading and cannot be the first line.
pub(crate) fn title_rows(rows: &[Fragment]) -> usize {
    let is_title = |index: usize| {
        let Some((number, rest)) = split_number(rows[index].text()) else {
            return guess::mistyped_number(rows[index].text().trim_start()).is_none();
        };
        let mut below = rows[index + 1..].iter().map(Fragment::text);
        let set_apart =
            below.clone().next().is_some_and(|row| !row.contains(char::is_alphanumeric));
        let is_glued = rest.starts_with(char::is_alphabetic);
        let suffix = rest.split(' ').next().unwrap_or_default();
        let is_heading =
            set_apart || suffix.len() <= LONGEST_SUFFIX && is_capitalised(&rest[suffix.len()..]);
        if rest.trim().is_empty() {
            // A year or a page's number, if more of the title follows.
            return below.next().is_some_and(|row| {
                row.trim().starts_with(char::is_alphabetic) && guess::is_prose(row)
            });
        }
        guess::is_prose(rest)
            && guess::mistyped_number(rows[index].text().trim_start()).is_none()
            && below
                .find_map(split_number)
                .is_some_and(|(next, _)| is_heading && (is_glued || next <= number))
    };
    (0..rows.len()).take_while(|&index| is_title(index)).count()
}

fn is_capitalised(words: &str) -> bool {
    matches!(words.trim_start().as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..])
}

/// Takes off the two letters that COMPUTE!'s magazines printed before each line number.
pub(crate) fn strip_proofreader_codes(rows: &mut [Fragment]) {
    let code_length = |row: &Fragment| row.text().len() - without_code(row.text()).len();
    let coded = rows.iter().filter(|row| code_length(row) > 0).count();
    let plain = rows.iter().filter_map(|row| split_number(row.text()));
    if coded > plain.filter(|(_, body)| guess::is_statement(body)).count() {
        for row in rows {
            *row = row.slice(code_length(row)..row.text().len());
        }
    }
}

/// The two letters that a row starts with, and the line after them.
pub fn split_proofreader_code(row: &str) -> Option<(&str, &str)> {
    let (code, rest) = row.trim_start().split_once(' ')?;
    let is_code = code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_sure = code.bytes().all(|byte| PROOFREADER_LETTERS.contains(&byte));
    let is_line = split_number(rest).is_some_and(|(_, body)| {
        // A line with a slip in its first word has a code too.
        guess::is_statement(body) || is_sure && body.starts_with(' ')
    });
    (is_code && is_line).then_some((code, rest))
}

fn without_code(row: &str) -> &str {
    split_proofreader_code(row).map_or(row, |(_, line)| line)
}

pub(crate) fn is_command(row: &Fragment) -> bool {
    let text = row.text().trim();
    COMMANDS.iter().any(|command| text.eq_ignore_ascii_case(command)) || is_report(text)
}

/// How a Spectrum ends a run, with the line and the statement.
fn is_report(text: &str) -> bool {
    let place = ["0 OK,", "9 STOP statement,"].iter().find_map(|report| text.strip_prefix(report));
    place.is_some_and(|place| place.chars().all(|c| c.is_ascii_digit() || " :".contains(c)))
}

/// The number that a row starts with, and what follows it.
pub(crate) fn split_number(row: &str) -> Option<(u32, &str)> {
    let row = row.trim_start_matches(' ');
    let (digits, rest) = row.split_at(row.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}
