//! The constants that a program compares a reading with, which show the keys that it answers to.
//!
//! It is a guess from the text alone, for choosing which buttons to offer: nothing runs by it.

/// What may stand before the `=` of a comparison, but not of an assignment.
const BEFORE_A_TEST: [&str; 11] =
    ["IF", "OR", "AND", "NOT", "WHILE", "REPEAT", "(", "+", "-", "*", "="];
/// Functions that give the code of a character.
const CODE_OF: [&str; 3] = ["", "CODE", "ASC("];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant {
    Number(u16),
    /// As the listing spells it, without its quotes.
    Text(String),
}

/// A program without its spaces, in capitals but for its strings.
pub struct Comparisons(String);

impl Comparisons {
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let mut text = String::new();
        for line in lines {
            let line = line.trim_start_matches(|it: char| it.is_ascii_digit());
            for (index, part) in line.split('"').enumerate() {
                text.extend((index > 0).then_some('"'));
                let is_string = index % 2 == 1;
                text += &if is_string { part.into() } else { part.replace(' ', "").to_uppercase() };
            }
            text.push(':');
        }
        Self(text)
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.0.contains(text)
    }

    /// The variables that stand after a command such as `GET`.
    pub fn read_by(&self, command: &str) -> Vec<&str> {
        self.after(command).map(leading_name).filter(|name| !name.is_empty()).collect()
    }

    /// Those that a reading, such as `INKEY$` or `PEEK(197)`, is compared with: itself, its code,
    /// or a variable that was given either.
    pub fn with(&self, reading: &str) -> Vec<Constant> {
        let mut names = vec![reading];
        for _ in 0..2 {
            let copies: Vec<_> = names.iter().flat_map(|name| self.copies_of(name)).collect();
            names.extend(copies);
            names.sort_unstable();
            names.dedup();
        }
        names.iter().flat_map(|name| self.compared_with(name)).collect()
    }

    fn after(&self, text: &str) -> impl Iterator<Item = &str> {
        self.0.split(text).skip(1)
    }

    fn copies_of(&self, name: &str) -> Vec<&str> {
        let mut copies: Vec<_> = self.after(&format!("{name}→")).map(leading_name).collect();
        for function in CODE_OF {
            for (at, found) in self.0.match_indices(&format!("={function}{name}")) {
                let statement = self.0[..at].rsplit(':').next().unwrap_or_default();
                let target = ["THEN", "LET"]
                    .iter()
                    .fold(statement, |rest, word| rest.rsplit(word).next().unwrap_or(rest));
                let is_whole = self.0[at + found.len()..].starts_with([':', ')', '+']);
                copies.extend((is_whole && leading_name(target) == target).then_some(target));
            }
        }
        copies.retain(|copy| !copy.is_empty());
        copies
    }

    fn compared_with(&self, name: &str) -> Vec<Constant> {
        let constants = |(at, _): (usize, &str)| {
            let (before, after) = (&self.0[..at], &self.0[at + name.len()..]);
            let (before, after) = match (before.strip_suffix("ASC("), after.strip_prefix(')')) {
                (Some(before), Some(after)) => (before, after),
                _ => (before.strip_suffix("CODE").unwrap_or(before), after),
            };
            let value = ["=", "<>", "≠"].iter().find_map(|sign| after.strip_prefix(sign))?;
            BEFORE_A_TEST
                .iter()
                .any(|word| before.ends_with(word))
                .then(|| leading_constants(value))
        };
        self.0.match_indices(name).filter_map(constants).flatten().collect()
    }
}

fn leading_name(text: &str) -> &str {
    let end = text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len());
    &text[..end + usize::from(text[end..].starts_with('$'))]
}

fn leading_constants(text: &str) -> Vec<Constant> {
    let number = |text: &str| {
        let digits = text.split(|it: char| !it.is_ascii_digit()).next()?;
        digits.parse().ok().map(Constant::Number)
    };
    if let Some(string) = text.strip_prefix('"') {
        string.split('"').take(1).map(|text| Constant::Text(text.to_owned())).collect()
    } else if let Some(list) = text.strip_prefix('{') {
        list.split(['}', ':']).take(1).flat_map(|list| list.split(',')).filter_map(number).collect()
    } else {
        number(text.trim_start_matches("CHR$").trim_start_matches('(')).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Constant::{Number, Text};
    use super::*;

    #[test]
    fn a_reading_is_followed_into_variables_and_codes() {
        let program = Comparisons::new([
            r#"10 LET k$=INKEY$: LET c=CODE k$: LET ok$="n": LET c=5"#,
            r#"20 IF k$="q" OR INKEY$<>" " THEN LET x=x+(c=9)-(k$=CHR$ 8)"#,
        ]);
        let expected = [Number(9), Text(" ".to_owned()), Text("q".to_owned()), Number(8)];
        assert_eq!(program.with("INKEY$"), expected);
    }

    #[test]
    fn crunched_lines_and_lists_are_read() {
        let program =
            Comparisons::new([r#"1 GETA$:IFA$="W"ORASC(A$)=17THENK=PEEK(197):IFK=9THEN1"#]);
        assert_eq!(program.read_by("GET"), ["A$"]);
        assert_eq!(program.with("A$"), [Text("W".to_owned()), Number(17)]);
        assert_eq!(program.with("PEEK(197)"), [Number(9)]);
        let program = Comparisons::new(["getKey→K", "If max(K={21,105}) or K≠45"]);
        assert_eq!(program.with("GETKEY"), [21, 105, 45].map(Number));
    }
}
