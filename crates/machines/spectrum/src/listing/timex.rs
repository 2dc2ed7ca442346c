//! What shows that a program is for the TS2068 in particular. Each sign completes "because …".

use typein_listing::SourceFile;

use super::signs::{Survey, bare, survey};
use crate::basic::decode::without_hidden_numbers;
use crate::basic::stored_lines;
use crate::{Model, token};

/// The TS2068's keyboard ports read at most this; a Spectrum's read at least 160.
const HIGHEST_TIMEX_READING: u32 = 31;
const KEYBOARD_PORT: u32 = 0xfe;

pub fn timex_sign_in_text(file: &SourceFile) -> Option<String> {
    let Survey { header, sound: lines, .. } = survey(file, Model::Ts2068);
    match header.model {
        Some(model) => model.is_timex().then(|| "its header says so".to_owned()),
        None => {
            // FREE has the code of `~`, but in a listing that is more often petcat's π.
            let spelt_out = lines.iter().filter(|(line, _)| !line.body.text().contains('~'));
            sign_in_lines(spelt_out.map(|(line, body)| (line.number, &body[..])))
        }
    }
}

pub fn timex_sign(program: &[u8]) -> Option<String> {
    sign_in_lines(stored_lines(program).map(|line| (line.number.into(), line.body)))
        .or_else(|| call_into_remark(program))
}

/// Machine code in a first line lies where only the TS2068 keeps its program.
fn call_into_remark(program: &[u8]) -> Option<String> {
    const FIRST_REMARK: u32 = 26_715;
    let remark = stored_lines(program).next()?.body.strip_prefix(&[token::REM])?;
    stored_lines(program).skip(1).find_map(|line| {
        let text = bare(line.body);
        let mut addresses =
            text.split(|&code| code == token::USR).skip(1).filter_map(leading_number);
        let (address, _) = addresses
            .find(|it| (FIRST_REMARK..FIRST_REMARK + remark.len() as u32).contains(&it.0))?;
        Some(format!(
            "line {} calls {address}, where only a TS2068 has its first line",
            line.number
        ))
    })
}

fn sign_in_lines<'a>(lines: impl Iterator<Item = (u32, &'a [u8])>) -> Option<String> {
    let mut readings = Vec::new();
    for (number, body) in lines {
        let text = bare(body);
        if let Some(value) = low_comparison(&text, &mut readings) {
            return Some(format!(
                "line {number} compares a keyboard port with {value}, as only a TS2068 reads"
            ));
        }
        let has_keyword = text
            .iter()
            .any(|&code| code < token::RND && token::spelling(code, Model::Ts2068).is_some());
        let typed = without_hidden_numbers(body);
        let passes = |model| crate::basic::decode::check(&typed, model).1.is_ok();
        if has_keyword && passes(Model::Ts2068) && !passes(Model::Spectrum) {
            return Some(format!("line {number} has a keyword that only the TS2068 has"));
        }
    }
    None
}

fn leading_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|code| code.is_ascii_digit()).count());
    Some((std::str::from_utf8(digits).ok()?.parse().ok()?, rest))
}

/// What follows `IN` and the address of a keyboard port.
fn after_port(text: &[u8]) -> Option<&[u8]> {
    let text = text.strip_prefix(&[token::IN])?;
    let (port, rest) = leading_number(text.strip_prefix(b"(").unwrap_or(text))?;
    (port % 256 == KEYBOARD_PORT).then(|| rest.strip_prefix(b")").unwrap_or(rest))
}

/// `readings` are the variables that now hold what a port read.
fn low_comparison(text: &[u8], readings: &mut Vec<Vec<u8>>) -> Option<u32> {
    let low_value = |rest: &[u8]| {
        let [b'=' | token::UNEQUAL, rest @ ..] = rest else { return None };
        let (value, rest) = leading_number(rest)?;
        (value <= HIGHEST_TIMEX_READING && !rest.first().is_some_and(|code| b"+*^".contains(code)))
            .then_some(value)
    };
    for statement in text.split(|&code| code == b':' || code == token::THEN || code == token::ENTER)
    {
        let mut start = 0;
        if let [token::LET, rest @ ..] = statement {
            let name = rest.split(|&code| code == b'=').next().unwrap_or_default();
            start = name.len() + 2;
            readings.retain(|known| known != name);
            if statement.get(start..).and_then(after_port).is_some_and(<[u8]>::is_empty) {
                readings.push(name.to_vec());
            }
        }
        for at in start.max(1)..statement.len() {
            // After an arithmetic operator it is not the reading itself that is compared.
            if statement[at - 1].is_ascii_alphanumeric() || b"+-*/".contains(&statement[at - 1]) {
                continue;
            }
            let rest = &statement[at..];
            let by_name =
                || readings.iter().find_map(|name| low_value(rest.strip_prefix(&name[..])?));
            let is_condition = statement[0] == token::IF || statement[at - 1] == b'(';
            if let Some(value) = after_port(rest)
                .and_then(low_value)
                .or_else(|| by_name().filter(|&it| it > 0 && is_condition))
            {
                return Some(value);
            }
        }
    }
    None
}
