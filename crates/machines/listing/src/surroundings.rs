//! Takes off what a forum, a mail, a web page or a viewer put on the rows of a listing.

use crate::grammar::{split_number, starts_with_word};
use crate::{Diagnostic, Fragment, code};

/// What forums put above a listing.
const CAPTIONS: [&str; 4] =
    ["Code:", "Code: Select all", "Code: [Select]", "Code: Alles auswählen"];

/// Those around a listing, and those around what is no listing or around the former.
const FENCE_TAGS: [&str; 3] = ["code", "pre", "tt"];
const OTHER_TAGS: [&str; 7] = ["quote", "spoiler", "font", "size", "br", "p", "div"];

const ENTITIES: [(&str, char); 7] = [
    ("lt", '<'),
    ("gt", '>'),
    ("amp", '&'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", ' '),
    ("pound", '£'),
];

/// Fewer rows may count 1, 2 by chance.
const FEWEST_IN_A_GUTTER: usize = 2;

pub(crate) fn strip(
    mut rows: Vec<Fragment>,
    is_numbered: bool,
    notes: &mut Vec<Diagnostic>,
) -> Vec<Fragment> {
    rows = unquote_printable(rows);
    unquote(&mut rows);
    cut_signature(&mut rows, notes);
    strip_gutter(&mut rows, is_numbered);
    if rows.iter().any(|row| row.text().contains(['[', '<'])) {
        rows = rows.into_iter().flat_map(untag).collect();
    }
    rows.retain(|row| !CAPTIONS.iter().any(|it| row.text().trim().eq_ignore_ascii_case(it)));
    decode_entities(&mut rows, notes);
    rows
}

fn written(rows: &[Fragment]) -> impl Iterator<Item = &str> + Clone {
    rows.iter().filter(|row| !row.is_blank()).map(Fragment::text)
}

/// A mail's raw text, in which `=` only ever starts a code or ends a row that goes on.
fn unquote_printable(rows: Vec<Fragment>) -> Vec<Fragment> {
    let code = |text: &str| {
        let digits =
            text.strip_prefix('=')?.get(..2).filter(|it| !it.contains(char::is_lowercase))?;
        u8::from_str_radix(digits, 16).ok()
    };
    let is_coded = |row: &str| {
        row.match_indices('=').all(|(at, _)| at + 1 == row.len() || code(&row[at..]).is_some())
    };
    if !written(&rows).any(|row| row.contains("=3D")) || !written(&rows).all(is_coded) {
        return rows;
    }
    let (mut joined, mut goes_on) = (Vec::<Fragment>::new(), false);
    for row in rows {
        match joined.last_mut().filter(|_| goes_on) {
            Some(line) => {
                line.pop();
                line.append(&row);
            }
            None => joined.push(row.clone()),
        }
        goes_on = row.text().ends_with('=');
    }
    let decode = |rest: &str| {
        let bytes: Vec<_> = (0..).map_while(|index| code(rest.get(3 * index..)?)).collect();
        (!bytes.is_empty()).then(|| (3 * bytes.len(), crate::stored_text(&bytes)))
    };
    joined.iter().map(|row| row.rewritten(decode)).collect()
}

/// The marks of a listing that is quoted, once or more. Words around it need none.
fn unquote(rows: &mut [Fragment]) {
    let marks = |row: &str| {
        let marks = &row[..row.len() - row.trim_start_matches(['>', ' ']).len()];
        let end = marks.rfind('>').map_or(0, |last| last + 1);
        end + usize::from(end > 0 && marks.len() > end)
    };
    let is_quoted = |row: &str| {
        let rest = &row[marks(row)..];
        marks(row) > 0
            && (row[..marks(row)].ends_with(' ') || rest.is_empty() || split_number(rest).is_some())
    };
    let (quoted, others): (Vec<_>, Vec<_>) = written(rows).partition(|row| is_quoted(row));
    if quoted.len() > others.len()
        || !quoted.is_empty()
            && others.iter().all(|row| split_number(row).is_none() && !row.contains(['"', '→']))
            && quoted.iter().any(|row| split_number(&row[marks(row)..]).is_some())
    {
        for row in rows {
            *row = row.slice(marks(row.text())..row.text().len());
        }
    }
}

/// All that follows a mail's `-- `, unless a numbered line does.
fn cut_signature(rows: &mut Vec<Fragment>, notes: &mut Vec<Diagnostic>) {
    let Some(at) = rows.iter().rposition(|row| row.text() == "-- ") else { return };
    if at > 0 && !written(&rows[at..]).any(|row| split_number(row).is_some()) {
        notes.push(
            Diagnostic::note(code::LAYOUT, "this signature was left out").at(rows[at].whole()),
        );
        rows.truncate(at);
    }
}

/// A viewer's count of the rows, before the lines' own numbers.
fn strip_gutter(rows: &mut [Fragment], is_numbered: bool) {
    let cell = |row: &str| {
        let (count, rest) = split_number(row)?;
        let bar = rest.trim_start_matches(' ').strip_prefix(['|', '│']);
        let rest = bar.or(rest.strip_prefix([':', '.']).filter(|_| is_numbered)).unwrap_or(rest);
        let text = rest.strip_prefix(' ').or((rest.is_empty() || bar.is_some()).then_some(rest))?;
        Some((count, row.len() - text.len()))
    };
    let Some(cells) = written(rows).map(cell).collect::<Option<Vec<_>>>() else { return };
    let counts = cells.windows(2).all(|pair| pair[1].0.checked_sub(pair[0].0) == Some(1));
    let rests = written(rows).zip(&cells).map(|(row, (_, length))| &row[*length..]);
    let numbered = rests.filter(|rest| split_number(rest).is_some()).count();
    let is_gutter = if is_numbered {
        2 * numbered >= cells.len()
    } else {
        cells.first().is_some_and(|it| it.0 == 1)
    };
    if counts && is_gutter && cells.len() >= FEWEST_IN_A_GUTTER {
        for (row, (_, length)) in rows.iter_mut().filter(|row| !row.is_blank()).zip(cells) {
            *row = row.slice(length..row.text().len());
        }
    }
}

/// Of a tag in square or angle brackets, whether it stands around a listing.
fn tag(text: &str) -> Option<bool> {
    let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let inside = inside.or_else(|| text.strip_prefix('<')?.strip_suffix('>'))?;
    let inside = inside.trim_matches(['/', ' ']);
    let is_it = |name: &&str| {
        starts_with_word(inside, name)
            && (inside.len() == name.len() || inside[name.len()..].starts_with(['=', ' ']))
    };
    let is_fence = FENCE_TAGS.iter().any(is_it);
    (is_fence || OTHER_TAGS.iter().any(is_it) && inside.len() > 1).then_some(is_fence)
}

/// A row without the tags at its ends. One that stands around a listing becomes a fence.
fn untag(mut row: Fragment) -> Vec<Fragment> {
    let fence = |row: &Fragment, bytes| Fragment::standing_for(row.span(bytes), "```");
    let (mut before, mut after, mut had_tag) = (None, None, false);
    while let Some(end) = row.text().find([']', '>']).map(|at| at + 1)
        && let Some(is_fence) = tag(row.text()[..end].trim_start())
    {
        before = before.or(is_fence.then(|| fence(&row, 0..end)));
        (row, had_tag) = (row.slice(end..row.text().len()), true);
    }
    while let Some(start) = row.text().rfind(['[', '<'])
        && let last = row.text()[start..].trim_end()
        && let Some(is_fence) =
            tag(last).filter(|_| last.contains('/') || starts_with_word(last, "<br"))
    {
        after = after.or(is_fence.then(|| fence(&row, start..row.text().len())));
        row = row.slice(0..start);
    }
    let row = Some(row).filter(|row| !had_tag || !row.is_blank());
    [before, row, after].into_iter().flatten().collect()
}

fn entity(text: &str) -> Option<(usize, String)> {
    const LONGEST: usize = 10;
    let rest = text.strip_prefix('&')?;
    let (name, _) = rest[..rest.floor_char_boundary(LONGEST)].split_once(';')?;
    let number = match name.strip_prefix("#x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => name.strip_prefix('#').and_then(|digits| digits.parse().ok()),
    };
    let named =
        || ENTITIES.iter().find(|(known, _)| *known == name).map(|(_, character)| *character);
    Some((name.len() + 2, number.and_then(char::from_u32).or_else(named)?.to_string()))
}

/// One outside a string shows that the text is a web page's, since no BASIC here has `&`.
fn decode_entities(rows: &mut [Fragment], notes: &mut Vec<Diagnostic>) {
    let find = |text: &str| {
        text.match_indices('&').map(|it| it.0).find(|&at| entity(&text[at..]).is_some())
    };
    let Some((first, at)) = rows.iter().find_map(|row| Some((row, find(row.text())?))) else {
        return;
    };
    let span = first.span(at..at + 1);
    let has_brackets = written(rows).any(|row| row.contains(['<', '>']));
    let in_code = |row: &str| row.split('"').step_by(2).any(|code| find(code).is_some());
    if !has_brackets && written(rows).any(in_code) {
        notes.push(Diagnostic::note(code::LAYOUT, "HTML entities were decoded").at(span));
        rows.iter_mut().for_each(|row| *row = row.rewritten(entity));
    } else {
        let warning = Diagnostic::warning(
            code::LAYOUT,
            "this looks like an HTML entity, and was kept as text",
        );
        notes.push(warning.at(span));
    }
}
