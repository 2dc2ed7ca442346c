//! The rows starting with `#` that say what numbered lines cannot.

use typein_listing::{Diagnostic, Fragment, code, limits};

use super::case::Capitals;
use super::other_tools;
use super::patches::Patches;

const NAMES: [&str; 5] = ["#address", "#capitals", "#verbatim", "#length", "#raw"];

#[derive(Debug, Default)]
pub struct Directives {
    pub address: Option<u16>,
    pub capitals: Option<Capitals>,
    /// The lines are stored as they come, whatever their numbers.
    pub is_verbatim: bool,
    pub patches: Patches,
}

pub fn is_directive(row: &str) -> bool {
    NAMES.contains(&row.split_whitespace().next().unwrap_or_default())
}

impl Directives {
    pub fn read(rows: &[Fragment], problems: &mut Vec<Diagnostic>) -> Self {
        let (own, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| is_directive(row.text()));
        let mut directives =
            Self { capitals: other_tools::read(&others, problems), ..Self::default() };
        for row in own {
            if directives.add(&row.text().split_whitespace().collect::<Vec<_>>()).is_none() {
                let forms = "the forms are #address N, #capitals plain|shifted, #verbatim, #length N and #raw OFFSET HEX";
                problems.push(
                    Diagnostic::error(code::SPELLING, "this directive cannot be read")
                        .at(row.whole())
                        .help(forms),
                );
            }
        }
        directives
    }

    fn add(&mut self, words: &[&str]) -> Option<()> {
        let size = |word: &str| word.parse().ok().filter(|&size| size <= limits::FILE_BYTES);
        match *words {
            ["#address", address] => self.address = Some(address.parse().ok()?),
            ["#capitals", "plain"] => self.capitals = Some(Capitals::Plain),
            ["#capitals", "shifted"] => self.capitals = Some(Capitals::Shifted),
            ["#verbatim"] => self.is_verbatim = true,
            ["#length", length] => self.patches.length = Some(size(length)?),
            ["#raw", offset, bytes] => {
                self.patches.rows.push((size(offset)?, hex::decode(bytes).ok()?))
            }
            _ => return None,
        }
        Some(())
    }
}
