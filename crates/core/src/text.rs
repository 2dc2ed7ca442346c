//! Setting words for the screen: their width, their line breaks and their capitals.

use std::fmt::Display;

use textwrap::WordSeparator;
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

/// The columns that a text takes. A picture gives each character one cell, and a terminal is sent
/// a stand-in for any that is wider or narrower.
pub fn width(text: &str) -> i32 {
    text.chars().count() as i32
}

/// The text, cut short with `…` if it is wider than `columns`.
pub fn ellipsis(text: &str, columns: i32) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    text.chars().take(columns.max(1) as usize - 1).chain(['…']).collect()
}

/// The text with a capital first letter.
pub fn capitalised(text: impl Display) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A clause, such as an error's message, with a capital and a full stop.
pub fn sentence(clause: impl Display) -> String {
    capitalised(clause) + "."
}

/// Breaks a text into lines at spaces, and within a word only if it is longer than a line.
pub fn wrap(text: &str, columns: i32) -> Vec<String> {
    wrap_by(text, columns, |_| 1)
}

/// [`wrap`] for a font in which each character takes its own `advance` of the `room`.
pub fn wrap_by(text: &str, room: i32, advance: impl Fn(char) -> i32) -> Vec<String> {
    let measure = |text: &str| text.chars().map(&advance).sum::<i32>();
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut words = Vec::new();
        for word in WordSeparator::AsciiSpace.find_words(paragraph) {
            let is_too_long = measure(word.word) > room;
            let mut pieces = word.word.split_inclusive(|_| is_too_long);
            let last = (pieces.next_back().unwrap_or_default(), word.whitespace);
            words.extend(pieces.map(|piece| (piece, "")).chain([last]).map(|(word, spaces)| {
                Measured { word, spaces, widths: [word, spaces].map(measure) }
            }));
        }
        for line in wrap_first_fit(&words, &[room.into()]) {
            let line: String = line.iter().flat_map(|piece| [piece.word, piece.spaces]).collect();
            lines.push(line.trim_end_matches(' ').to_owned());
        }
    }
    lines
}

/// A word and the spaces after it, in the caller's font: textwrap's own words know only columns.
#[derive(Debug)]
struct Measured<'a> {
    word: &'a str,
    spaces: &'a str,
    widths: [i32; 2],
}

impl Fragment for Measured<'_> {
    fn width(&self) -> f64 {
        self.widths[0].into()
    }

    fn whitespace_width(&self) -> f64 {
        self.widths[1].into()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_words_whole_where_it_can() {
        let lines = wrap("one two three\n\n/a/long/path", 7);
        assert_eq!(lines, ["one two", "three", "", "/a/long", "/path"]);
    }

    #[test]
    fn wide_characters_break_a_line_sooner() {
        let advance = |character| if character == 'W' { 3 } else { 1 };
        assert_eq!(wrap_by("ii ii WW ii", 6, advance), ["ii ii", "WW", "ii"]);
    }

    #[test]
    fn with_no_room_each_character_has_a_line() {
        assert_eq!(wrap("é b", 0), ["é", "b"]);
    }
}
