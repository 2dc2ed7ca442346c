//! Decides which words of a line are keywords.
//!
//! The machine never has to, because each keyword has its own key. Here the likeliest reading is
//! tried first, and the syntax check chooses among the rest.

use std::ops::Range;

use super::{Names, Unit};
use crate::basic::decode::{self, PLAY, SPECTRUM_128, SyntaxError};
use crate::number::Number;
use crate::{Model, token};

const ALIASES: [(u8, &str); 3] =
    [(token::RANDOMIZE, "RANDOMISE"), (PLAY, "PLAY"), (SPECTRUM_128, "SPECTRUM")];
/// How many words before a mistake are reconsidered, and how many times in a line.
const LOOK_BACK: usize = 4;
const MOST_REPAIRS: usize = 24;

/// A line as the editor holds it: keywords are characters, but numbers have no hidden form yet.
#[derive(Default)]
pub(super) struct Tokenised {
    pub bytes: Vec<u8>,
    /// For each byte, the text that it came from.
    pub origins: Vec<Range<usize>>,
}

/// Letters that could be a keyword.
struct Word {
    units: Range<usize>,
    code: u8,
    is_capitals: bool,
    /// No letter touches it.
    stands_alone: bool,
    /// The program has a variable of this name, so it may be that.
    is_name: bool,
    /// And it is spelled like that variable, where a keyword would have an operand.
    is_likely_name: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Capitals,
    AnyCase,
    /// `FORI=1TO9`.
    RunTogether,
}

impl Word {
    fn is_keyword_in(&self, style: Style) -> bool {
        match style {
            Style::Capitals => self.is_capitals && self.stands_alone && !self.is_likely_name,
            Style::AnyCase => self.stands_alone && !self.is_likely_name,
            Style::RunTogether => self.is_capitals && !self.is_likely_name,
        }
    }
}

pub(super) struct Tokeniser<'a> {
    units: &'a [Unit],
    words: Vec<Word>,
    model: Model,
}

impl<'a> Tokeniser<'a> {
    pub fn new(units: &'a [Unit], model: Model, names: &Names) -> Self {
        let start = units.iter().take_while(|unit| unit.is(b' ')).count();
        let end = units.iter().rposition(|unit| !unit.is(b' ')).map_or(start, |last| last + 1);
        let mut tokeniser = Self { units: &units[start..end], words: Vec::new(), model };
        tokeniser.find_words(names);
        tokeniser
    }

    fn find_words(&mut self, names: &Names) {
        let (mut at, mut is_quoted) = (0, false);
        while let Some(unit) = self.units.get(at) {
            is_quoted ^= unit.code == b'"';
            if !is_quoted && (unit.code.is_ascii_alphabetic() || b"<>".contains(&unit.code)) {
                let first = self.words.len();
                let initial = unit.code.to_ascii_uppercase();
                let keywords = token::keywords(self.model).chain(ALIASES);
                for (code, spelling) in keywords.filter(|(_, word)| word.as_bytes()[0] == initial) {
                    self.words.extend(self.word_at(at, code, spelling, names));
                }
                self.words[first..].sort_by_key(|word| std::cmp::Reverse(word.units.end));
            }
            at += 1 + if is_quoted { 0 } else { operand_length(unit.code) };
        }
    }

    fn word_at(&self, start: usize, code: u8, spelling: &str, names: &Names) -> Option<Word> {
        let mut end = start;
        for wanted in spelling.bytes() {
            let unit = self.units.get(end).filter(|unit| !unit.is_literal);
            if unit.is_some_and(|unit| unit.code.eq_ignore_ascii_case(&wanted)) {
                end += 1;
            } else if wanted != b' ' {
                return None;
            }
        }
        let is_letter =
            |unit: Option<&Unit>| unit.is_some_and(|unit| unit.code.is_ascii_alphabetic());
        let (before, own, after) =
            (&self.units[..start], &self.units[start..end], &self.units[end..]);
        let touches = |inner, outer| is_letter(inner) && is_letter(outer);
        let stands_alone =
            !touches(own.first(), before.last()) && !touches(own.last(), after.first());

        let in_name = |unit: &&Unit| unit.code.is_ascii_alphanumeric();
        let earlier = before.iter().rev().take(100).take_while(in_name).count();
        let name: Vec<u8> = self.units[start - earlier..]
            .iter()
            .take(200)
            .take_while(in_name)
            .map(|unit| unit.code)
            .collect();
        let is_name = names.has(&name) && earlier + own.len() <= name.len();
        let next = after.iter().find(|unit| unit.code != b' ').map(|unit| unit.code);
        let has_operand =
            next.is_some_and(|code| code.is_ascii_alphanumeric() || b"(\".".contains(&code));
        let previous = before.iter().rfind(|unit| unit.code != b' ');
        let starts_statement = previous.is_none_or(|unit| unit.code == b':');
        if matches!(code, PLAY | SPECTRUM_128) && !starts_statement && !has_operand {
            return None;
        }
        let is_whole_name = names.has_spelling(&name) && !has_operand;
        Some(Word {
            units: start..end,
            code,
            is_capitals: !own.iter().any(|unit| unit.code.is_ascii_lowercase()),
            stands_alone,
            is_name,
            is_likely_name: is_name
                && !starts_statement
                && (is_whole_name || name.len() > own.len()),
        })
    }

    fn choice(&self, style: Style) -> Vec<bool> {
        self.words.iter().map(|word| word.is_keyword_in(style)).collect()
    }

    /// Spaces beside a keyword are not stored, except after the first that follows `REM`.
    fn build(&self, chosen: &[bool]) -> Tokenised {
        let mut line = Tokenised::default();
        let mut words =
            self.words.iter().zip(chosen).filter(|(_, is_chosen)| **is_chosen).peekable();
        let (mut at, mut spaces, mut is_remark, mut is_quoted) = (0, 0, false, false);
        while let Some(unit) = self.units.get(at) {
            while words.next_if(|(word, _)| word.units.start < at).is_some() {}
            let Some((word, _)) = words.next_if(|(word, _)| word.units.start == at && !is_remark)
            else {
                is_quoted ^= unit.code == b'"';
                is_remark |= unit.code == token::REM && !is_quoted;
                spaces = if unit.is(b' ') { spaces + 1 } else { 0 };
                let length = 1 + if is_quoted { 0 } else { operand_length(unit.code) };
                for unit in self.units[at..].iter().take(length) {
                    line.bytes.push(unit.code);
                    line.origins.push(unit.origin.clone());
                }
                at += length;
                continue;
            };
            line.bytes.truncate(line.bytes.len() - std::mem::take(&mut spaces));
            line.origins.truncate(line.bytes.len());
            line.bytes.push(word.code);
            line.origins.push(unit.origin.start..self.units[word.units.end - 1].origin.end);
            is_remark = word.code == token::REM;
            let following =
                self.units[word.units.end..].iter().take_while(|unit| unit.is(b' ')).count();
            at = word.units.end + if is_remark { following.min(1) } else { following };
        }
        line
    }

    /// Words in capitals are keywords, and nothing is checked.
    pub fn plainly(&self) -> Tokenised {
        self.build(&self.choice(Style::Capitals))
    }

    /// The first reading that passes the syntax check, or else the likeliest with its mistake.
    pub fn best(&self) -> (Tokenised, Option<SyntaxError>) {
        let mut letters = self.units.iter().filter(|unit| unit.code != b' ').take(2);
        let is_in_capitals = letters.all(|unit| !unit.code.is_ascii_lowercase());
        let styles: &[Style] = match is_in_capitals {
            true => &[Style::Capitals, Style::AnyCase, Style::RunTogether],
            false => &[Style::AnyCase],
        };
        let mut readings = styles.iter().map(|&style| self.repaired(self.choice(style)));
        let likeliest = readings.next().unwrap_or_default();
        if likeliest.1.is_none() {
            return likeliest;
        }
        readings.find(|(_, error)| error.is_none()).unwrap_or(likeliest)
    }

    /// The reading, and how far into the text it gets.
    fn attempt(&self, chosen: &[bool]) -> (Tokenised, Option<SyntaxError>, usize) {
        let line = self.build(chosen);
        let error = decode::check(&line.bytes, self.model).1.err();
        let reached = error.map_or(usize::MAX, |error| {
            line.origins.get(error.at).map_or(usize::MAX - 1, |origin| origin.start)
        });
        (line, error, reached)
    }

    /// Changes its mind about words that are also names, for as long as that gets it further.
    fn repaired(&self, mut chosen: Vec<bool>) -> (Tokenised, Option<SyntaxError>) {
        let mut best = self.attempt(&chosen);
        for _ in 0..MOST_REPAIRS {
            let reached = best.2;
            let is_doubtful = |&index: &usize| {
                let word = &self.words[index];
                word.is_name
                    && word.stands_alone
                    && self.units[word.units.start].origin.start <= reached
            };
            let doubtful = (0..self.words.len()).rev().filter(is_doubtful);
            let better =
                doubtful.take(if best.1.is_some() { LOOK_BACK } else { 0 }).find_map(|index| {
                    let mut changed = chosen.clone();
                    changed[index] ^= true;
                    Some((self.attempt(&changed), changed))
                        .filter(|(attempt, _)| attempt.2 > reached)
                });
            let Some(better) = better else { break };
            (best, chosen) = better;
        }
        (best.0, best.1)
    }
}

/// The bytes after a character that belong to it, and may have any value.
fn operand_length(code: u8) -> usize {
    if code == token::NUMBER { Number::SIZE } else { token::parameters(code) }
}

/// A line from the editor as it is stored, or the place of its mistake.
pub fn tokenise_typed(typed: &[u8], model: Model, mut names: Names) -> Result<Vec<u8>, usize> {
    let units = Unit::all_of(typed);
    names.gather(&units);
    let (line, _) = Tokeniser::new(&units, model, &names).best();
    decode::accept(&line.bytes, model)
        .map_err(|error| line.origins.get(error.at).map_or(typed.len(), |origin| origin.start))
}

/// An answer to INPUT, in which only capitals make a keyword, and the place that each byte had.
pub fn tokenise_answer(typed: &[u8], model: Model, names: &Names) -> (Vec<u8>, Vec<usize>) {
    let units = Unit::all_of(typed);
    let line = Tokeniser::new(&units, model, names).plainly();
    (line.bytes, line.origins.into_iter().map(|origin| origin.start).collect())
}
