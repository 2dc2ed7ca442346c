//! How well a text reads as each machine's listing.

use std::collections::HashSet;

use typein_listing::{
    Access, Confidence, Diagnostic, Outline, OutlineLine, Platform, Recognition, SourceFile, Token,
    TokenKind, code, physical_lines,
};

/// What a telltale sign is worth, as a share of the rows.
const CREDIT_FOR_A_SIGN: f64 = 0.2;

/// What is left of a score when the lines had to be given their numbers.
const WEIGHT_OF_UNNUMBERED: f64 = 0.9;

/// A text with a smaller share of sound lines is no listing, unless it is short or has a sign.
const LEAST_SOUND_SHARE: f64 = 0.3;

/// The same where no numbers show it to be a program, with a sign and without one.
const LEAST_SOUND_SHARE_UNNUMBERED: [f64; 2] = [0.5, 0.7];

/// Below this share of all the text, lines that are sound may be so by chance.
const LEAST_SHARE_OF_TEXT: f64 = 0.05;

/// So few lines make a listing even if all of them are wrong.
const FEW_LINES: usize = 3;

/// So many small letters in a row are a word, though a calculator takes them for a product.
const SHORTEST_WORD: usize = 3;

/// A text as one machine reads it.
pub(crate) struct Reading {
    pub platform: &'static dyn Platform,
    /// More than [`Confidence::Possible`].
    pub sign: Option<Recognition>,
    pub outline: Outline,
}

/// How a [`Reading`] fares beside the others.
pub(crate) struct Score<'a> {
    pub reading: &'a Reading,
    pub lines: usize,
    pub sound_lines: usize,
    /// The sound lines' share of all the rows.
    pub share: f64,
    pub is_plausible: bool,
    /// What speaks against it although its grammar is right. Completes "read for it, …".
    pub objection: Option<String>,
}

impl Reading {
    pub fn has_sign(&self) -> bool {
        self.sign.as_ref().is_some_and(|sign| sign.confidence >= Confidence::Likely)
    }

    /// Whether the text itself gives most lines their numbers.
    pub fn is_numbered(&self) -> bool {
        let lines = &self.outline.lines;
        2 * lines.iter().filter(|line| line.number_span.is_some()).count() > lines.len()
    }

    pub fn judge(&self, file: &SourceFile, all: &[Self]) -> Score<'_> {
        let text = file.text().unwrap_or_default();
        let outline = &self.outline;
        let is_spelling = |error: &Diagnostic| error.code == code::SPELLING;
        // A character that it lacks is a mere slip in a listing that has a sign of the machine.
        let faulty = outline.faulty_lines(|error| !(is_spelling(error) && self.has_sign()));
        let is_alone_in_having_a_sign = self.has_sign()
            && all.iter().all(|other| {
                !other.has_sign() || other.platform.family() == self.platform.family()
            });
        let mistaken =
            self.mistaken_keywords(text, if is_alone_in_having_a_sign { &[] } else { all });
        let is_sound = |line: &OutlineLine| {
            !line.tokens.iter().any(|token| mistaken.contains(&token.span.start))
                && (self.platform.numbers_its_lines() || longest_word(line, text) < SHORTEST_WORD)
        };
        let lines = outline.lines.iter().zip(faulty).filter(|(line, _)| !line.tokens.is_empty());
        let (sound, unsound): (Vec<_>, Vec<_>) =
            lines.partition(|(line, faulty)| !faulty && is_sound(line));
        let sound_rows: usize = sound.iter().map(|(line, _)| rows(&text[line.span.range()])).sum();

        let errors = || outline.problems.iter().filter(|problem| problem.is_error());
        let unknown = errors().next().map(|error| error.message.to_string());
        let variable = mistaken.iter().min().map(|&start| {
            let word = text[start..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            format!("`{word}` would be a variable that is never set")
        });
        let mut score = Score {
            reading: self,
            lines: sound.len() + unsound.len(),
            sound_lines: sound.len(),
            share: sound_rows as f64 / rows(text).max(1) as f64,
            is_plausible: false,
            objection: unknown.or(variable).filter(|_| errors().all(is_spelling)),
        };
        score.is_plausible = score.could_be_a_listing(text);
        score
    }

    /// Where it finds a variable that is never set, and another machine a keyword: the `AT` of
    /// `PRINT AT 1,2` is good C64 BASIC.
    fn mistaken_keywords(&self, text: &str, all: &[Self]) -> HashSet<usize> {
        // A calculator's variables need no setting, but a long word is no product of them.
        let is_calculator = !self.platform.numbers_its_lines();
        let is_word = |token: &&Token| {
            matches!(token.kind, TokenKind::Keyword(word) if !is_calculator || word.len() > SHORTEST_WORD)
                && !text[token.span.end..].starts_with(char::is_alphabetic)
        };
        let others = all.iter().filter(|other| {
            other.platform.numbers_its_lines() && other.platform.family() != self.platform.family()
        });
        let keywords = others.flat_map(|other| other.outline.tokens()).filter(is_word);
        let keywords: HashSet<_> = keywords.map(|token| token.span.start).collect();
        let mut set: HashSet<_> = self.outline.preset.iter().collect();
        let mut read = Vec::new();
        for token in self.outline.tokens() {
            match &token.kind {
                TokenKind::Variable { key, access: Access::Read } => read.push((key, token.span)),
                TokenKind::Variable { key, .. } => _ = set.insert(key),
                _ => {}
            }
        }
        read.retain(|(key, span)| {
            (is_calculator || !set.contains(key)) && keywords.contains(&span.start)
        });
        read.into_iter().map(|(_, span)| span.start).collect()
    }
}

impl Score<'_> {
    /// The share of its lines that are sound.
    fn own_share(&self) -> f64 {
        self.sound_lines as f64 / self.lines.max(1) as f64
    }

    pub fn total(&self) -> f64 {
        let reading = self.reading;
        let credit = match reading.sign.as_ref().map(|sign| sign.confidence) {
            Some(Confidence::Certain) => 1.0,
            Some(Confidence::Likely) => CREDIT_FOR_A_SIGN,
            _ => 0.0,
        };
        let was_numbered_for_it = reading.platform.numbers_its_lines() && !reading.is_numbered();
        (self.share + credit) * if was_numbered_for_it { WEIGHT_OF_UNNUMBERED } else { 1.0 }
    }

    /// Completes "because …".
    pub fn reason(&self) -> String {
        let (sound, lines) = (self.sound_lines, self.lines);
        match &self.reading.sign {
            Some(sign) => sign.reason.clone(),
            None if sound == lines => "every line is valid in its BASIC".to_owned(),
            None => format!("{sound} of the {lines} lines are valid in its BASIC"),
        }
    }

    fn could_be_a_listing(&self, text: &str) -> bool {
        let (reading, has_sign) = (self.reading, self.reading.has_sign());
        let is_short = self.lines <= FEW_LINES;
        if reading.is_numbered() {
            // To a calculator, `1→A` is no line 1.
            let starts_with_word = |line: &OutlineLine| {
                let body = &text[line.number_span.map_or(line.span.start, |number| number.end)..];
                body.trim_start()
                    .starts_with(|c: char| c.is_ascii_alphabetic() || "?:{\\".contains(c))
            };
            let has_words = reading.outline.lines.iter().any(starts_with_word);
            return is_short && has_words && rows(text) <= 2 * self.lines
                || self.own_share() >= LEAST_SOUND_SHARE && self.share >= LEAST_SHARE_OF_TEXT
                || has_sign && self.sound_lines > 0;
        }
        let is_sound = self.own_share() >= LEAST_SOUND_SHARE_UNNUMBERED[usize::from(!has_sign)];
        if reading.platform.numbers_its_lines() {
            // "Read me" and "Remember this" are good BASIC too.
            let is_code = |token: &Token| {
                matches!(token.kind, TokenKind::String | TokenKind::Number | TokenKind::Jump(_))
            };
            is_sound && reading.outline.tokens().any(is_code)
        } else if has_sign {
            is_sound || is_short
        } else {
            is_sound && reading.outline.lines.iter().all(|line| longest_word(line, text) < 2)
        }
    }
}

/// The most single letters in a row, where some are small or have a space between them.
fn longest_word(line: &OutlineLine, text: &str) -> usize {
    let is_letter = |token: &Token| {
        matches!(token.kind, TokenKind::Variable { .. } | TokenKind::Symbol)
            && matches!(text[token.span.range()].as_bytes(), [b'A'..=b'Z' | b'a'..=b'z'])
    };
    let is_word = |letters: &&[Token]| {
        let span = letters[0].span.to(letters[letters.len() - 1].span);
        text[span.range()].contains(|c: char| c == ' ' || c.is_ascii_lowercase())
    };
    let runs = line.tokens.chunk_by(|one, next| is_letter(one) && is_letter(next));
    runs.filter(is_word).map(<[_]>::len).max().unwrap_or(0)
}

/// Comments do not count, or a machine that takes one for code would read more of the text.
fn rows(text: &str) -> usize {
    let rows = physical_lines(text).map(|row| text[row.range()].trim());
    rows.filter(|row| !row.is_empty() && !row.starts_with(';')).count()
}
