//! The names that a `KeyboardEvent` gives keys, as ours.

use typein_core::Key;

const PUNCTUATION: [(&str, char); 11] = [
    ("Backquote", '`'),
    ("Minus", '-'),
    ("Equal", '='),
    ("BracketLeft", '['),
    ("BracketRight", ']'),
    ("Backslash", '\\'),
    ("Semicolon", ';'),
    ("Quote", '\''),
    ("Comma", ','),
    ("Period", '.'),
    ("Slash", '/'),
];

/// From `key`: what it means under the user's layout.
pub fn meaning(key: &str) -> Option<Key> {
    match key {
        "Backspace" => Some(Key::Delete),
        "Control" => Some(Key::Ctrl),
        "Pause" => Some(Key::Break),
        "PageUp" => Some(Key::PageUp),
        "PageDown" => Some(Key::PageDown),
        // The rest are called what key scripts call them.
        _ => key.strip_prefix("Arrow").unwrap_or(key).parse().ok(),
    }
}

/// From `code`: what a US keyboard types with the key in this place.
pub fn us_place(code: &str) -> Option<Key> {
    let plain = code.strip_prefix("Key").or(code.strip_prefix("Digit"));
    let punctuation = || PUNCTUATION.iter().find(|(name, _)| *name == code).map(|(_, mark)| *mark);
    let character = plain.and_then(|name| name.parse().ok()).or_else(punctuation)?;
    Some(Key::Char(character).lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_meanings() {
        let keys = ["é", " ", "ArrowLeft", "F9", "Backspace", "Enter", "Dead", "Meta"].map(meaning);
        let known =
            [Key::Char('é'), Key::SPACE, Key::Left, Key::Function(9), Key::Delete, Key::Enter];
        assert_eq!(keys[..6], known.map(Some));
        assert_eq!(keys[6..], [None, None]);
    }

    #[test]
    fn only_keys_that_type_have_a_place() {
        let places = ["KeyW", "Digit2", "Slash", "ArrowUp"].map(us_place);
        assert_eq!(
            places,
            [Some(Key::Char('w')), Some(Key::Char('2')), Some(Key::Char('/')), None]
        );
    }
}
