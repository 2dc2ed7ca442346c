//! What shows that a listing is for the C64.

use super::directives::is_directive;
use super::escapes;

/// What only a listing for this machine would have, without spaces.
const TELLTALES: [&str; 14] = [
    "53280",
    "53281",
    "53272",
    "53248",
    "54272",
    "54296",
    "55296",
    "56320",
    "CHR$(147)",
    "POKE198,",
    "POKE646,",
    "POKE1024",
    "SYS49152",
    "205.5+RND",
];

/// A shorter word in braces is near some escape by chance.
const SHORTEST_MISSPELT_ESCAPE: usize = 4;
/// Only so many words in braces are looked up, so that a huge file is quickly dealt with.
const MOST_ESCAPES_TRIED: usize = 200;

/// The first sign in a text. It completes "because …".
pub fn telltale(text: &str) -> Option<String> {
    let mut tried = 0;
    text.split(['\n', '\r']).map(str::trim_start).find_map(|row| {
        if is_directive(row) || super::other_tools::is_telltale(row) {
            return Some("it has a C64 directive".to_owned());
        }
        let code = row.trim_start_matches(|character: char| character.is_ascii_digit());
        let (number, crunched) =
            (&row[..row.len() - code.len()], code.replace(' ', "").to_ascii_uppercase());
        // Without a number it may be prose, or the calculator's braces.
        if number.is_empty() && !["POKE", "PRINT"].iter().any(|word| crunched.starts_with(word)) {
            return None;
        }
        let braced = row.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let escape = braced
            .take(MOST_ESCAPES_TRIED - tried)
            .inspect(|_| tried += 1)
            .find(|name| is_escape(name));
        let address = TELLTALES.iter().find(|sign| crunched.contains(*sign));
        let sign = escape.map(|name| format!("{{{name}}}")).or(address.map(ToString::to_string))?;
        Some(if number.is_empty() {
            format!("it has {sign}")
        } else {
            format!("line {number} has {sign}")
        })
    })
}

/// A name that is known, or nearly so.
fn is_escape(name: &str) -> bool {
    match escapes::parse(name) {
        Some(escape) => name.len() > 1 && !escape.is_exact,
        // `{INK 2}` is near `{pink}`, and is the Spectrum's.
        None if name.ends_with(|last: char| last.is_ascii_digit()) => false,
        None => name.len() >= SHORTEST_MISSPELT_ESCAPE && escapes::suggestion(name).is_some(),
    }
}
