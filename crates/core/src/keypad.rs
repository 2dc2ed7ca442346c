//! What a machine tells a host that has no keyboard: the keys to draw, which of them the program
//! reads, and when it has had its chance to see one.

use crate::Key;
use crate::font::Glyph;

/// One page of a keyboard on the screen. Its keys act as those of a PC do, Shift, Ctrl and Alt too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keypad {
    pub name: &'static str,
    /// Each has a left and a right half, which part where the screen lies between them.
    pub rows: Vec<[Vec<Cap>; 2]>,
}

impl Keypad {
    /// A row is words with spaces between them, and ` || ` between its halves. `word×3` is three
    /// times as wide as the others of its half.
    pub fn new(name: &'static str, rows: &[&str], cap: impl Fn(&str) -> Option<Cap>) -> Self {
        let sized = |word: &str| {
            let (word, width) = word.split_once('×').unwrap_or((word, "1"));
            Some(Cap { width: width.parse().ok()?, ..cap(word)? })
        };
        let row = |row: &&str| {
            let halves = row.split_once(" || ").unwrap_or((row, ""));
            <[&str; 2]>::from(halves).map(|half| half.split(' ').filter_map(sized).collect())
        };
        Self { name, rows: rows.iter().map(row).collect() }
    }

    pub fn caps(&self) -> impl Iterator<Item = &Cap> {
        self.rows.iter().flatten().flatten()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cap {
    pub key: Key,
    /// What it does just now, with the shifts that are down.
    pub label: String,
    /// The character that it types, where a typeface may lack that.
    pub glyph: Option<Glyph>,
    pub kind: CapKind,
    pub width: u8,
}

impl Cap {
    pub fn new(key: Key, label: impl Into<String>) -> Self {
        let kind = match key {
            Key::Char(' ') => CapKind::Command,
            Key::Char(character) if character.is_alphabetic() => CapKind::Letter,
            Key::Char(_) => CapKind::Sign,
            Key::Enter => CapKind::Enter,
            _ => CapKind::Command,
        };
        Self { key, label: label.into(), glyph: None, kind, width: 1 }
    }

    /// Labelled as on any keyboard.
    pub fn plain(key: Key) -> Self {
        let label = match key {
            Key::Up => "▲".to_owned(),
            Key::Down => "▼".to_owned(),
            Key::Left => "◀".to_owned(),
            Key::Right => "▶".to_owned(),
            Key::Delete => "del".to_owned(),
            Key::Char(letter @ 'a'..='z') => letter.to_ascii_uppercase().to_string(),
            _ => key.to_string(),
        };
        Self::new(key, label)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapKind {
    Letter,
    Sign,
    Command,
    Enter,
    /// A shift that the machine itself is remembering.
    Lit,
}

/// What the text of a program shows of how it is steered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeysRead {
    pub keys: Vec<Key>,
    pub joysticks: usize,
}

const REMEMBERED_POLLS: usize = 32;

/// A program's looks at which keys are down. A key that is held for [`Polls::per_pass`] of them is
/// seen by every test in the program's loop, however slow that is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polls {
    count: usize,
    lines: [u16; REMEMBERED_POLLS],
}

impl Polls {
    #[inline]
    pub fn note(&mut self, line: u16) {
        self.lines[self.count % REMEMBERED_POLLS] = line;
        self.count = self.count.wrapping_add(1);
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many there were between the last two times that the program came to one line.
    pub fn per_pass(&self) -> usize {
        let known = self.count.min(REMEMBERED_POLLS);
        let line = |ago: usize| self.lines[(self.count - 1 - ago) % REMEMBERED_POLLS];
        let mut arrivals =
            (1..known).filter(|&ago| line(ago - 1) == line(0) && line(ago) != line(0));
        arrivals.next().zip(arrivals.next()).map_or(1, |(last, before)| before - last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_is_the_same_from_anywhere_in_the_loop() {
        let mut polls = Polls::default();
        assert_eq!(polls.per_pass(), 1);
        for (index, line) in [105, 105, 107, 110, 110].into_iter().cycle().take(90).enumerate() {
            polls.note(line);
            assert!(index < 10 || polls.per_pass() == 5, "after {index}");
        }
        (0..40).for_each(|_| polls.note(1005));
        assert_eq!(polls.per_pass(), 1);
    }

    #[test]
    fn a_row_has_halves_and_widths() {
        let page = Keypad::new("", &["| space×3 || up"], |word| word.parse().ok().map(Cap::plain));
        let sizes: [Vec<u8>; 2] =
            page.rows[0].clone().map(|half| half.iter().map(|cap| cap.width).collect());
        assert_eq!(sizes, [vec![1, 3], vec![1]]);
    }
}
