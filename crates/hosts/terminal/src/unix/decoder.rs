//! Splits a terminal's bytes into keys, pastes and other reports, however they are cut into reads.
//!
//! It is written by hand because crossterm's parser is private to its reader, which spins after a
//! hang-up, blocks while it asks about key releases, and drops the unshifted key by which a release
//! is matched.

use std::time::Duration;

use typein_core::{Key, KeyEvent};

use super::keys;
use crate::report::Report;

const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// A lone escape byte is the Esc key if nothing follows this soon.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(25);
/// For a sequence or a paste that has certainly begun, perhaps over a slow link.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(1);
const LONGEST_SEQUENCE: usize = 256;
/// A longer paste is passed on in parts.
const LONGEST_PASTE: usize = 1 << 20;

/// The bit of the keyboard protocol's flags that promises releases.
const REPORTS_EVENT_TYPES: u32 = 2;

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    pasting: bool,
}

impl Decoder {
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Report> {
        self.pending.extend_from_slice(bytes);
        let (mut reports, mut used) = (Vec::new(), 0);
        loop {
            let rest = &self.pending[used..];
            let length = if self.pasting {
                let end = rest.windows(PASTE_END.len()).position(|window| window == PASTE_END);
                let Some(length) = end.or_else(|| part_of_paste(rest)) else { break };
                reports.push(paste(&rest[..length]));
                self.pasting = end.is_none();
                length + end.map_or(0, |_| PASTE_END.len())
            } else if rest.starts_with(PASTE_START) {
                self.pasting = true;
                PASTE_START.len()
            } else {
                let Some(length) = next(rest, &mut reports) else { break };
                length
            };
            used += length;
        }
        self.pending.drain(..used);
        reports
    }

    /// How long to wait for the rest of what has begun, if anything has.
    pub fn patience(&self) -> Option<Duration> {
        match (self.pasting, &self.pending[..]) {
            (false, []) => None,
            (false, [ESCAPE] | [ESCAPE, b'[' | b'O']) => Some(ESCAPE_PATIENCE),
            _ => Some(SEQUENCE_PATIENCE),
        }
    }

    /// Makes the best of what has begun and will not be finished.
    pub fn give_up(&mut self) -> Option<Report> {
        let Self { pending, pasting } = std::mem::take(self);
        match pending[..] {
            _ if pasting => Some(paste(&pending)),
            [ESCAPE] => Some(Report::Key(keys::press(Key::Escape))),
            [ESCAPE, byte] if byte.is_ascii() => Some(with_alt(char::from(byte))),
            _ => None,
        }
    }
}

/// Where to cut an overlong paste: between characters, and before what may be its end marker.
fn part_of_paste(bytes: &[u8]) -> Option<usize> {
    let cuts = bytes.get(LONGEST_PASTE..bytes.len().saturating_sub(PASTE_END.len()))?;
    let is_boundary = |&byte: &u8| byte & 0xc0 != 0x80 && byte != b'\n';
    Some(LONGEST_PASTE + cuts.iter().position(is_boundary).unwrap_or(0))
}

fn paste(bytes: &[u8]) -> Report {
    Report::Paste(String::from_utf8_lossy(bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

fn with_alt(character: char) -> Report {
    Report::Key(KeyEvent { alt: true, ..keys::typed(character) })
}

/// Decodes what `bytes` begin with and gives its length, or `None` if more must come.
fn next(bytes: &[u8], reports: &mut Vec<Report>) -> Option<usize> {
    let (length, report) = match *bytes {
        [] | [ESCAPE] | [ESCAPE, b'O'] | [ESCAPE, b'[', b'['] => return None,
        [ESCAPE, ESCAPE, ..] => (1, Some(Report::Key(keys::press(Key::Escape)))),
        [ESCAPE, b'O', letter, ..] => (3, keys::sequence(&[], letter).pop().map(Report::Key)),
        // The Linux console's F1 to F5.
        [ESCAPE, b'[', b'[', letter @ b'A'..=b'E', ..] => {
            (4, Some(Report::Key(keys::press(Key::Function(letter - b'A' + 1)))))
        }
        // The old mouse report, from a terminal that lacks the decimal one.
        [ESCAPE, b'[', b'M', ..] => {
            let [button, column, row] =
                bytes[3..].first_chunk()?.map(|byte| byte.saturating_sub(32));
            (6, pointer(button.into(), column.into(), row.into()))
        }
        [ESCAPE, b'[', ..] => {
            return control_sequence(&bytes[2..], reports).map(|length| 2 + length);
        }
        [ESCAPE, ..] => {
            let (length, character) = character(&bytes[1..])?;
            (1 + length, character.map(with_alt))
        }
        _ => {
            let (length, character) = character(bytes)?;
            (length, character.map(keys::typed).map(Report::Key))
        }
    };
    reports.extend(report);
    Some(length)
}

/// The first character with its length. A byte that begins none is skipped.
fn character(bytes: &[u8]) -> Option<(usize, Option<char>)> {
    let head = &bytes[..bytes.len().min(4)];
    match head.utf8_chunks().next()?.valid().chars().next() {
        Some(character) => Some((character.len_utf8(), Some(character))),
        None => str::from_utf8(head).err()?.error_len().map(|length| (length, None)),
    }
}

/// Takes what follows `ESC [`.
fn control_sequence(bytes: &[u8], reports: &mut Vec<Report>) -> Option<usize> {
    let Some(length) = bytes.iter().position(|byte| !(b' '..=b'?').contains(byte)) else {
        return (bytes.len() > LONGEST_SEQUENCE).then_some(bytes.len());
    };
    let last = bytes[length];
    if !(b'@'..=b'~').contains(&last) {
        return Some(length);
    }
    let text = String::from_utf8_lossy(&bytes[..length]);
    let numbers =
        |group: &str| group.split(':').map(|number| number.parse().unwrap_or(0)).collect();
    let groups: Vec<Vec<u32>> =
        text.trim_start_matches(['<', '?']).split(';').map(numbers).collect();
    match (bytes[0], last, &groups[..]) {
        (b'<', b'M', [button, column, row]) => {
            reports.extend(pointer(button[0], column[0], row[0]))
        }
        (b'?', b'u', [flags]) if flags[0] & REPORTS_EVENT_TYPES != 0 => {
            reports.push(Report::KeyReleases);
        }
        (b'<'..=b'?', ..) => {}
        (b'O', ..) => reports.push(Report::FocusLost),
        _ => reports.extend(keys::sequence(&groups, last).into_iter().map(Report::Key)),
    }
    Some(length + 1)
}

fn pointer(button: u32, column: u32, row: u32) -> Option<Report> {
    const MODIFIERS: u32 = 0b1_1100;
    const MOTION: u32 = 0b10_0000;
    let from_zero = |from_one: u32| u16::try_from(from_one).ok()?.checked_sub(1).map(i32::from);
    let (column, row, click) = (from_zero(column)?, from_zero(row)?, button & !MODIFIERS == 0);
    (click || button & MOTION != 0).then_some(Report::Pointer { column, row, click })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use typein_core::KeyAction;

    use super::*;

    fn decode(bytes: &str) -> Vec<Report> {
        Decoder::default().decode(bytes.as_bytes())
    }

    fn key(bytes: &str) -> KeyEvent {
        match decode(bytes)[..] {
            [Report::Key(event)] => event,
            ref other => panic!("{bytes:?} gave {other:?}"),
        }
    }

    #[test]
    fn keys_are_known_in_the_spellings_of_common_terminals() {
        for (spellings, expected) in [
            ("\x1b[A \x1bOA \x1b[1;1:1A \x1b[57419u", Key::Up),
            ("\x1bOP \x1b[11~ \x1b[[A \x1b[P", Key::Function(1)),
            ("\x1b[24~", Key::Function(12)),
            ("\r \n \x1b[13u \x1b[57414u", Key::Enter),
            ("\x7f \x08 \x1b[3~ \x1b[127u", Key::Delete),
            ("é \x1b[233u \x1b[101;;233u \x1b[0;;233u", Key::Char('é')),
            ("W \x1b[119:87;2u \x1b[119;65u \x1b[119;2;87u", Key::Char('W')),
        ] {
            for spelling in spellings.split(' ') {
                assert_eq!(key(spelling).key, expected, "{spelling:?}");
            }
        }
    }

    #[test]
    fn modifiers_are_reported() {
        assert_eq!(key("\x03"), key("\x1b[99;5u"));
        assert!(
            key("\x03").ctrl && key("\x1bx").alt && key("\x1b[1;2A").shift && key("\x1b[Z").shift
        );
    }

    #[test]
    fn a_release_has_the_place_of_its_press_though_shift_went_up_first() {
        let (press, release) = (key("\x1b[50:64;2;64u"), key("\x1b[50;1:3u"));
        assert_eq!((press.key, press.place), (Key::Char('@'), Key::Char('2')));
        assert_eq!((release.place, release.action), (press.place, KeyAction::Release));
    }

    #[test]
    fn a_key_is_placed_on_a_us_keyboard() {
        let azerty = key("\x1b[122::119;;122u");
        assert_eq!((azerty.key, azerty.place), (Key::Char('z'), Key::Char('w')));
    }

    #[test]
    fn a_lone_escape_is_a_key_once_nothing_follows() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.decode(b"\x1b"), []);
        assert_eq!(decoder.patience(), Some(ESCAPE_PATIENCE));
        assert_eq!(decoder.give_up(), Some(Report::Key(keys::press(Key::Escape))));
        assert_eq!(decoder.patience(), None);
    }

    #[test]
    fn other_reports_are_not_taken_for_keys() {
        let pointer = |click| Report::Pointer { column: 2, row: 4, click };
        assert_eq!(
            decode("\x1b[<0;3;5M\x1b[<0;3;5m\x1b[<35;3;5M"),
            [pointer(true), pointer(false)]
        );
        assert_eq!(decode("\x1b[M #%"), [pointer(true)]);
        assert_eq!(decode("\x1b[<64;3;5M\x1b[I\x1b[?1u\x1b[?62;4c"), []);
        assert_eq!(decode("\x1b[O\x1b[?31u"), [Report::FocusLost, Report::KeyReleases]);
    }

    #[test]
    fn a_paste_is_text_whatever_it_holds() {
        let reports = decode("\x1b[200~10 END\r\n\x03\x1b[A\r\x1b[201~");
        assert_eq!(reports, [Report::Paste("10 END\n\x03\x1b[A\n".into())]);
    }

    #[test]
    fn an_overlong_paste_arrives_whole_in_parts() {
        let text = "é".repeat(LONGEST_PASTE);
        let mut decoder = Decoder::default();
        let bytes = [PASTE_START, text.as_bytes(), PASTE_END].concat();
        let parts: Vec<_> = bytes.chunks(300_001).flat_map(|read| decoder.decode(read)).collect();
        let pasted =
            |part: &Report| if let Report::Paste(text) = part { text.clone() } else { "?".into() };
        assert!(parts.len() > 1 && parts.iter().map(pasted).collect::<String>() == text);
    }

    proptest! {
        #[test]
        fn where_a_read_ends_makes_no_difference(
            text in "(\x1b|\x1b\\[|\x1b\\[20[01]~|[0-9;:<?~uAMOé\r]){0,40}",
            noise: Vec<u8>,
        ) {
            let bytes = [text.as_bytes(), &noise].concat();
            let mut decoder = Decoder::default();
            let singly: Vec<_> = bytes.iter().flat_map(|&byte| decoder.decode(&[byte])).collect();
            prop_assert_eq!(singly, Decoder::default().decode(&bytes));
        }
    }
}
