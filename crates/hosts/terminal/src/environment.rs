//! What environment variables say about the terminal. Asking it would mean waiting for an answer.

use crate::colour::Depth;

/// Parts of a `TERM` that imply true colour, even over ssh, which does not pass `COLORTERM` on.
const TRUE_COLOUR_TERMS: [&str; 7] =
    ["direct", "truecolor", "kitty", "ghostty", "alacritty", "foot", "wezterm"];
const MONOCHROME_TERMS: [&str; 3] = ["vt100", "vt102", "vt220"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Environment {
    pub depth: Depth,
    /// False only if the locale names another encoding: containers often set none at all.
    pub unicode: bool,
    pub dumb: bool,
}

impl Environment {
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name| variable(name).filter(|value| !value.is_empty());
        let term = get("TERM").unwrap_or_default();
        let depth = if get("NO_COLOR").is_some() || MONOCHROME_TERMS.contains(&term.as_str()) {
            Depth::None
        } else if matches!(get("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || TRUE_COLOUR_TERMS.iter().any(|part| term.contains(part))
            || (cfg!(windows) && term.is_empty())
        {
            Depth::True
        } else if term.contains("256") {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get).unwrap_or_default();
        let encoding = locale.split_once('.').map(|(_, encoding)| encoding.to_ascii_lowercase());
        let unicode = encoding.is_none_or(|encoding| encoding.starts_with("utf"));
        Self { depth, unicode, dumb: term == "dumb" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(variables: &str) -> Environment {
        Environment::read(|wanted| {
            let mut pairs = variables.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|(name, _)| *name == wanted).map(|(_, value)| value.to_owned())
        })
    }

    #[test]
    fn the_depth_follows_the_conventional_variables() {
        for (variables, depth) in [
            ("TERM=xterm", Depth::Sixteen),
            ("TERM=tmux-256color", Depth::Indexed),
            ("TERM=xterm-256color COLORTERM=truecolor", Depth::True),
            ("TERM=xterm-kitty", Depth::True),
            ("TERM=xterm-kitty NO_COLOR=1", Depth::None),
            ("TERM=xterm-kitty NO_COLOR=", Depth::True),
        ] {
            assert_eq!(read(variables).depth, depth, "{variables}");
        }
    }

    #[test]
    fn only_a_locale_in_another_encoding_rules_out_unicode() {
        assert!(read("LANG=C").unicode);
        assert!(read("LC_ALL=en_GB.utf8 LANG=de_DE.ISO-8859-1").unicode);
        assert!(!read("LANG=de_DE.ISO-8859-1").unicode);
    }
}
