//! Control codes in square brackets, which are ordinary text in any other listing.

use super::escapes::{self, Escape, MOST_REPEATS, single};
use crate::petscii;

/// Ahoy!'s `[DOWN]`, `[s C]` or `[4"[DOWN]"]`, or the Gazette's `[<A>]`, at the start of a text,
/// and its length.
pub fn parse(text: &str) -> Option<(Escape, usize)> {
    let inner = text.strip_prefix('[')?;
    if let Some(found) = with_commodore_key(inner) {
        return Some(found);
    }
    let digits = inner.bytes().take_while(u8::is_ascii_digit).count();
    let Some(repeated) = inner[digits..].strip_prefix('"').filter(|_| digits > 0) else {
        return bracketed_name(text);
    };
    let (escape, length) = bracketed_name(repeated).or_else(|| {
        let character = repeated.chars().next()?;
        Some((
            Escape { code: petscii::from_character(character)?, count: 1, is_exact: false },
            character.len_utf8(),
        ))
    })?;
    let count = inner[..digits].parse().ok().filter(|&count| count <= MOST_REPEATS)?;
    repeated[length..]
        .starts_with("\"]")
        .then_some((Escape { count, ..escape }, digits + length + 4))
}

/// `<A>]` or `<5 A>]`, and its length with the bracket before it.
fn with_commodore_key(text: &str) -> Option<(Escape, usize)> {
    const LONGEST: usize = "<255 £>]".len();
    let (inside, _) =
        text[..text.floor_char_boundary(LONGEST)].strip_prefix('<')?.split_once(">]")?;
    let (count, key) = inside.split_once(' ').unwrap_or(("1", inside));
    Some((escapes::parse(&format!("{count} cbm {key}"))?, inside.len() + "[<>]".len()))
}

fn name_in_brackets(text: &str) -> Option<&str> {
    const LONGEST_NAME: usize = 16;
    let inner = text.strip_prefix('[')?;
    Some(&inner[..inner.bytes().take(LONGEST_NAME).position(|byte| byte == b']')?])
}

fn bracketed_name(text: &str) -> Option<(Escape, usize)> {
    let name = name_in_brackets(text)?.to_ascii_lowercase();
    // A single character or a number in brackets is ordinary text.
    let escape = single(&name).filter(|escape| !escape.is_exact && name.chars().count() > 1)?;
    Some((escape, name.len() + 2))
}

/// The name that a word in brackets is a slip for, and its length with the brackets.
pub fn misspelt(text: &str) -> Option<(&'static str, usize)> {
    const SHORTEST: usize = 4;
    let name = name_in_brackets(text).filter(|name| name.len() >= SHORTEST)?;
    Some((escapes::suggestion(name)?, name.len() + 2))
}

/// Whether a line shows that its listing spells control codes in square brackets. A lone `[F1]` or
/// `[RETURN]` does not: it is more likely a prompt.
pub fn are_shown_by(line: &str) -> bool {
    line.match_indices('[').any(|(start, _)| {
        parse(&line[start..]).is_some_and(|(escape, length)| {
            let name = &line[start + 1..start + length - 1];
            let is_telltale =
                ["CLEAR", "RVSON", "RVSOFF"].iter().any(|known| name.eq_ignore_ascii_case(known));
            let opens_string =
                line[..start].ends_with('"') && !line[start + length..].starts_with(' ');
            let is_chord_or_repeat =
                name.ends_with(['"', '>']) || name.starts_with("s ") || name.starts_with("c ");
            is_telltale || is_chord_or_repeat || opens_string && is_movement_or_colour(escape.code)
        })
    })
}

fn is_movement_or_colour(code: u8) -> bool {
    matches!(code & !petscii::SHIFTED, petscii::HOME | petscii::DOWN | petscii::RIGHT)
        || petscii::COLOURS.contains(&code)
}
