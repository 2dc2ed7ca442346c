//! Words and characters: what was meant by one, and how to show it.

/// The candidate that `word` is most likely a slip for, if any is near. Case does not count.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let tolerated = (length / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerated)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerated)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// One line of text, made safe for a terminal: each control character becomes one visible one.
pub fn printable(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let visible = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(c),
    };
    text.chars().map(|c| visible(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// The plain letter that stands in for one with an accent, or for a Cyrillic one of its shape.
pub fn plain_letter(letter: char) -> Option<char> {
    const OTHERS: &str = "àáâãäåçèéêëìíîïñòóôõöøßùúûüýÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝАВЕКМНОРСТХаеорсх";
    const PLAIN: &str = "aaaaaaceeeeiiiinoooooosuuuuyAAAAAACEEEEIIIINOOOOOOUUUUYABEKMHOPCTXaeopcx";
    OTHERS.chars().zip(PLAIN.chars()).find(|pair| pair.0 == letter).map(|(_, plain)| plain)
}

/// The one character for a letter and the accent after it, which macOS stores as two. Only those
/// that [`plain_letter`] knows are made, since the calculator's `x̄` and `p̂` have to stay.
pub(crate) fn accented(letter: char, accent: char) -> Option<char> {
    let letters = match accent {
        '\u{300}' => "àèìòùÀÈÌÒÙ",
        '\u{301}' => "áéíóúýÁÉÍÓÚÝ",
        '\u{302}' => "âêîôûÂÊÎÔÛ",
        '\u{303}' => "ãñõÃÑÕ",
        '\u{308}' => "äëïöüÄËÏÖÜ",
        '\u{30a}' => "åÅ",
        '\u{327}' => "çÇ",
        _ => return None,
    };
    letters.chars().find(|&whole| plain_letter(whole) == Some(letter))
}
