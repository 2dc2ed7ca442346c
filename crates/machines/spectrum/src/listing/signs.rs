//! What shows that a program is for a Spectrum.
//!
//! Each sign completes "because …".

use typein_listing::{Confidence, Line, Listing, Recognition, SourceFile};

use super::headers::Header;
use super::read::{Dialect, LAYOUT};
use crate::basic::decode::without_hidden_numbers;
use crate::{Model, token};

/// Words that the other machines' BASICs do not have.
const OWN_KEYWORDS: [u8; 21] = {
    use token::*;
    [
        INKEY, SCREEN, ATTR, AT, BIN, BEEP, CIRCLE, INK, PAPER, FLASH, BRIGHT, INVERSE, BORDER,
        PLOT, DRAW, RANDOMIZE, CLS, PAUSE, CODE, POINT, LPRINT,
    ]
};
/// The system variables that programs POKE: the key click, caps lock, the scroll count and others.
const OWN_ADDRESSES: [&str; 7] = ["23560", "23606", "23607", "23609", "23624", "23658", "23692"];
/// How zmakebas's, BasinC's and bas2tap's escapes start.
const OWN_ESCAPES: [&str; 6] = ["{UDG-", "\\{", "\\::", "{INK ", "{PAPER ", "{AT "];
/// The columns in which LIST sets a line's number.
const NUMBER_WIDTH: usize = 4;
const FIRST_FULL_NUMBER: u32 = 1000;
/// A sign comes early or not at all, and a huge file must be refused quickly.
const LINES_SEARCHED: usize = 3000;

pub struct Survey {
    pub header: Header,
    /// The lines that pass the syntax check, each with its bytes.
    pub sound: Vec<(Line, Vec<u8>)>,
    /// The first keyword of each of the others, with the line's number.
    faulty: Vec<(u32, u8)>,
}

pub fn survey(file: &SourceFile, model: Model) -> Survey {
    let listing = Listing::read_leniently(file, &LAYOUT, &mut Vec::new());
    let header = Header::read(&listing.directives, &mut Vec::new());
    let dialect = Dialect::of(&listing, &header, model, &mut Vec::new());
    let mut survey = Survey { header, sound: Vec::new(), faulty: Vec::new() };
    for line in listing.lines.into_iter().take(LINES_SEARCHED) {
        let read = dialect.read_line(&line.body);
        match read.stored {
            Some(stored) => survey.sound.push((line, stored)),
            None => survey.faulty.extend(read.tokenised.bytes.first().map(|&it| (line.number, it))),
        }
    }
    survey
}

/// A line without hidden numbers, spaces, remarks, or what is between quotes.
pub fn bare(body: &[u8]) -> Vec<u8> {
    let typed = without_hidden_numbers(body);
    let outside_strings = typed.split(|&code| code == b'"').step_by(2).flatten().copied();
    outside_strings.take_while(|&code| code != token::REM).filter(|&code| code != b' ').collect()
}

pub fn spectrum_sign(file: &SourceFile) -> Option<Recognition> {
    let text = file.text()?;
    let Survey { header, sound: lines, faulty } = survey(file, Model::Spectrum);
    let in_header = || {
        let is_saved =
            header.first_line.is_some() || !header.variables.is_empty() || !header.tail.is_empty();
        let is_own = is_saved || header.is_as_stored || header.braces.is_some();
        is_own.then(|| "it has the header of a Spectrum listing".to_owned())
    };
    let in_lines = || {
        lines.iter().find_map(|(line, body)| {
            Some(format!("line {} has {}", line.number, own_word(&bare(body))?))
        })
    };
    let in_faulty_lines = || {
        faulty
            .iter()
            .find_map(|(number, code)| Some(format!("line {number} has {}", own_word(&[*code])?)))
    };
    let spelling = |signs: &[&str]| {
        let sign = signs.iter().find(|sign| !lines.is_empty() && text.contains(**sign))?;
        Some(format!("it has {}", sign.trim()))
    };
    let sign = |confidence| move |reason: String| Recognition::new(confidence, reason);
    if header.model == Some(Model::Spectrum) {
        Some(Recognition::new(Confidence::Certain, "its header says so"))
    } else if header.is_basinc {
        Some(Recognition::new(Confidence::Certain, "it has BasinC's header"))
    } else {
        let likely = in_header().or_else(in_lines).or_else(|| spelling(&OWN_ESCAPES));
        let hint = || {
            spelling(&["GO SUB ", "GO TO "])
                .or_else(|| habit(text, &lines))
                .or_else(in_faulty_lines)
        };
        likely.map(sign(Confidence::Likely)).or_else(|| hint().map(sign(Confidence::Hinted)))
    }
}

fn own_word(bare: &[u8]) -> Option<&'static str> {
    let is_poked = |address: &&str| {
        let poke = [&[token::POKE], address.as_bytes(), b","].concat();
        bare.windows(poke.len()).any(|window| window == poke)
    };
    match bare.iter().find(|code| OWN_KEYWORDS.contains(code)) {
        Some(&code) => token::spelling(code, Model::Spectrum),
        None => OWN_ADDRESSES.into_iter().find(is_poked),
    }
}

/// The Spectrum lists keywords in capitals beside names in lower case, which a C64 cannot. Anyone
/// might type so, and it counts only with a second habit.
fn habit(text: &str, lines: &[(Line, Vec<u8>)]) -> Option<String> {
    let code: Vec<u8> = lines.iter().flat_map(|(_, body)| bare(body)).collect();
    let starts_in_capitals = |line: &Line| {
        line.body.text().trim_start().bytes().take(2).all(|byte| byte.is_ascii_uppercase())
    };
    let is_aligned = |line: &Line| {
        let before = line.number_span.map_or("", |span| &text[..span.end]);
        before.rsplit(['\n', '\r']).next().is_some_and(|field| field.len() == NUMBER_WIDTH)
    };
    let is_cased_so = code.iter().any(u8::is_ascii_lowercase)
        && !code.iter().any(u8::is_ascii_uppercase)
        && lines.iter().all(|(line, _)| starts_in_capitals(line));
    let second = if code.contains(&token::LET) {
        "LET"
    } else if lines.iter().all(|(line, _)| is_aligned(line))
        && lines.first()?.0.number < FIRST_FULL_NUMBER
    {
        "numbers set as a Spectrum lists them"
    } else {
        return None;
    };
    is_cased_so.then(|| format!("it has keywords in capitals, names in lower case and {second}"))
}
