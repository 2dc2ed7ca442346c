//! What a machine's own parser says of some text, which is all that is known here of its BASIC.

use crate::{Fragment, Span};

/// Only so much of a statement is looked at, which keeps the work linear.
const LONGEST_JUDGED: usize = 2048;

const MOST_DIGITS: usize = 5;

/// Both take what follows a line's number.
#[derive(Clone, Copy, Debug)]
pub struct Grammar {
    /// Whether it starts as a statement does, whatever comes after that.
    pub opens: fn(&str) -> bool,
    pub parse: fn(&str) -> Parse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parse {
    pub syntax: Syntax,
    pub tail: Tail,
    /// The byte at which its last statement starts.
    pub last_statement: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Complete,
    /// Nothing is wrong before its last word.
    Unfinished,
    Faulty,
}

/// What a text ends within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Code,
    String,
    Remark,
    /// On a machine that does not parse it.
    Data,
}

impl Syntax {
    /// Of a text with its first error at this byte, if it has one.
    pub fn of(text: &str, error: Option<usize>) -> Self {
        let last_word = text.trim_end().trim_end_matches(|c: char| c.is_ascii_alphanumeric());
        match error {
            None => Self::Complete,
            Some(at) if at >= last_word.len() => Self::Unfinished,
            Some(_) => Self::Faulty,
        }
    }
}

impl Grammar {
    pub(crate) fn opens(self, text: &str) -> bool {
        let text = text.trim_start();
        (self.opens)(&text[..text.floor_char_boundary(LONGEST_JUDGED)])
    }

    pub(crate) fn parse(self, text: &str) -> Parse {
        if text.len() > LONGEST_JUDGED {
            return Parse { syntax: Syntax::Faulty, tail: Tail::Code, last_statement: text.len() };
        }
        (self.parse)(text)
    }

    /// A number, a space and a statement.
    pub(crate) fn is_line(self, row: &str) -> bool {
        split_number(row).is_some_and(|(_, rest)| {
            rest.starts_with(' ') && self.opens(rest) && !rest.trim_start().starts_with(':')
        })
    }

    /// Whether it would be a whole line if it had a number. "Print this" would, but is a sentence.
    pub(crate) fn is_plainly_code(self, text: &str) -> bool {
        let is_sentence = is_capitalised(text) && !text.contains(['"', '=', '$', '(']);
        !is_sentence && self.opens(text) && self.parse(text).syntax == Syntax::Complete
    }

    /// Words and no code: a heading, a page number, a remark to the reader.
    pub(crate) fn is_prose(self, text: &str) -> bool {
        let text = text.trim_start();
        let is_marked =
            ["#", "'", "!", "//", "--", "==", "**"].iter().any(|it| text.starts_with(it));
        if text.strip_prefix('#').is_some_and(|channel| channel.starts_with(char::is_numeric)) {
            return false;
        }
        let is_rest = text.starts_with(|first: char| ",;)=+-*/<>^.".contains(first));
        is_marked || !text.contains(['"', '=', '$']) && !is_rest && !self.opens(text)
    }

    /// A line number with a letter for one of its digits or a space among them, before a
    /// statement: where it is in the row, and the number meant.
    pub(crate) fn mistyped_number(self, row: &Fragment) -> Option<(Span, usize, u32)> {
        let start = row.text().len() - row.text().trim_start_matches(' ').len();
        let text = &row.text()[start..];
        let (mut number, mut count, mut is_odd, mut found) = (0, 0, false, None);
        let mut spaces = 0;
        for (at, typed) in text.char_indices() {
            spaces += usize::from(typed == ' ');
            if typed == ' ' && spaces == 1 {
                continue;
            }
            let Some(digit) = digit_like(typed).filter(|_| count < MOST_DIGITS) else { break };
            // The first word of a statement may start as a digit looks, but has no space in it.
            is_odd |= spaces > 0 || !typed.is_ascii_digit();
            (number, count) = (number * 10 + digit, count + 1);
            let (end, rest) = (at + typed.len_utf8(), &text[at + typed.len_utf8()..]);
            // Without a space after it, `10I=1` is line 10, and `IF` is no line at all.
            let is_apart = rest.starts_with(' ')
                || !text.starts_with(|first: char| first.is_ascii_digit())
                    && typed.is_ascii_digit();
            if is_odd
                && is_apart
                && (self.opens(rest) || self.opens(&as_letters(rest)))
                && !rest.trim_start().starts_with(':')
            {
                found = Some((row.span(start..start + end), start + end, number));
            }
        }
        found
    }
}

/// The start of a text, as it would be if a scanner had made digits of its letters.
fn as_letters(text: &str) -> String {
    const FIRST_WORD: usize = 10;
    let letter = |c| "015l8".chars().zip("OISIB".chars()).find(|it| it.0 == c).map_or(c, |it| it.1);
    text.chars().take(FIRST_WORD).map(letter).collect()
}

/// The digit that a character is, or that a scanner or a typist takes it for.
pub fn digit_like(character: char) -> Option<u32> {
    match character {
        'O' | 'o' | 'Ø' | '@' => Some(0),
        'l' | 'I' | 'i' => Some(1),
        'Z' | 'z' => Some(2),
        'S' | 's' => Some(5),
        'B' => Some(8),
        _ => character.to_digit(10),
    }
}

/// The number that a row starts with, and what follows it.
pub(crate) fn split_number(row: &str) -> Option<(u32, &str)> {
    let row = row.trim_start_matches(' ');
    let (digits, rest) = row.split_at(row.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

pub(crate) fn has_odd_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

pub(crate) fn is_capitalised(words: &str) -> bool {
    matches!(words.trim_start().as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..])
}

pub(crate) fn starts_with_word(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
