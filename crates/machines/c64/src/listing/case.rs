//! What capital letters mean in a listing.
//!
//! The machine has plain letters and shifted ones, which show as graphics unless the program
//! selects lower case. Listings spell them in two ways, and sometimes in a mixture of the two.

use super::lines::Tokenised;
use crate::basic::token::{self, Region};
use crate::petscii;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capitals {
    /// Every letter is the plain one.
    Plain,
    /// Small letters are plain, and capitals are shifted.
    Shifted,
    /// The same, but only in strings, DATA and remarks.
    ShiftedInText,
}

/// How many small and capital letters a listing has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// The first letters of keywords, which are never shifted.
    initials: [usize; 2],
    code: [usize; 2],
    text: [usize; 2],
    capitalised_words: usize,
    selects_lower_case: bool,
}

impl Census {
    pub fn of(lines: &[Tokenised]) -> Self {
        let mut census = Self::default();
        // The Gazette printed its checksums as `:rem 123`, in listings that are in capitals.
        let letters = || lines.iter().flat_map(Tokenised::letters);
        let has_code = letters().any(|letter| letter.region == Region::Code && !letter.is_of_rem);
        for letter in letters().filter(|letter| !(letter.is_of_rem && has_code)) {
            let case = usize::from(letter.is_capital);
            census.initials[case] += usize::from(letter.starts_keyword);
            match letter.region {
                Region::Code => census.code[case] += 1,
                Region::String | Region::Data => census.text[case] += 1,
                Region::Remark => {}
            }
        }
        census.capitalised_words = lines.iter().map(Tokenised::capitalised_words).sum();
        census.selects_lower_case = lines.iter().any(|line| selects_lower_case(&line.bytes()));
        census
    }

    pub fn capitals(self) -> Capitals {
        let [small, capital] = if self.initials == [0, 0] { self.code } else { self.initials };
        if small > 0 && small >= capital {
            Capitals::Shifted
        } else if self.text[0] > self.text[1] && self.selects_lower_case {
            Capitals::ShiftedInText
        } else {
            Capitals::Plain
        }
    }

    /// Whether letters of the program's words would turn into graphics, which is rarely what was
    /// meant.
    pub fn is_doubtful(self) -> bool {
        let [small, capital] = self.text;
        self.capitals() == Capitals::Shifted
            && !self.selects_lower_case
            && (small == 0 && capital > 3 || 3 * self.capitalised_words > capital)
    }
}

/// Whether a stored line switches to the second character set in one of the usual ways.
pub fn selects_lower_case(line: &[u8]) -> bool {
    let ways: [&[u8]; 4] =
        [&[petscii::LOWER_CASE], &[token::CHR, b'(', b'1', b'4', b')'], b"53272,23", b"53272,22"];
    let crunched: Vec<u8> = line.iter().copied().filter(|&byte| byte != b' ').collect();
    (0..crunched.len()).any(|start| {
        ways.iter().any(|way| crunched[start] == way[0] && crunched[start..].starts_with(way))
    })
}
