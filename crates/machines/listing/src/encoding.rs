//! Bytes to text and back.
//!
//! Three encodings need only this table, where a general library would add its East Asian ones to
//! the browser's download.

const MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\x1a';

/// Windows-1252 from 0x80 to 0x9F; elsewhere it is Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Text may hold stray control characters, up to one in this many.
const CHARACTERS_PER_CONTROL: usize = 8;

/// How a text file was saved, so that it can be saved the same way again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8 { marked: bool },
    Utf16 { marked: bool, big_endian: bool },
    Windows1252,
}

impl Encoding {
    /// The text without its byte order mark, or `None` if the bytes are not text.
    pub fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let (encoding, text) = decode_utf16(bytes).unwrap_or_else(|| decode_bytes(bytes));
        let text = without_header_padding(text);
        let text = text.trim_start_matches(MARK).trim_end_matches(DOS_END_OF_FILE);
        // Some editors leave zeros after the last line. No program file starts as text does.
        let unpadded = text.trim_end_matches('\0');
        let is_padded = unpadded.ends_with('\n') && !text.starts_with(char::is_control);
        let text = if is_padded { unpadded } else { text };
        let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
        let is_text = !text.contains('\0') && controls * CHARACTERS_PER_CONTROL <= text.len();
        is_text.then(|| (encoding, text.to_owned()))
    }

    /// A character that the encoding lacks becomes `?`; decoded text has none.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let with_mark = |marked: bool| if marked { format!("{MARK}{text}") } else { text.into() };
        match self {
            Self::Utf8 { marked } => with_mark(marked).into_bytes(),
            Self::Utf16 { marked, big_endian } => with_mark(marked)
                .encode_utf16()
                .flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes })
                .collect(),
            Self::Windows1252 => text
                .chars()
                .map(|c| (0..=u8::MAX).find(|&byte| from_windows_1252(byte) == c).unwrap_or(b'?'))
                .collect(),
        }
    }
}

/// parse8xp, which lists TI-83 programs, pads the name and the comment in its header with NULs.
fn without_header_padding(text: String) -> String {
    const HEADER_PADDING: usize = 8 + 42;
    let has_header = matches!(text.lines().nth(1), Some("protected" | "not protected"));
    if has_header { text.replacen('\0', " ", HEADER_PADDING) } else { text }
}

fn decode_bytes(bytes: &[u8]) -> (Encoding, String) {
    match str::from_utf8(bytes) {
        Ok(text) => (Encoding::Utf8 { marked: text.starts_with(MARK) }, text.to_owned()),
        Err(_) => (Encoding::Windows1252, bytes.iter().copied().map(from_windows_1252).collect()),
    }
}

fn decode_utf16(bytes: &[u8]) -> Option<(Encoding, String)> {
    let (pairs, []) = bytes.as_chunks::<2>() else { return None };
    // Without a mark it shows by its ASCII, which is most of any listing.
    let mostly_ascii = |high: usize| {
        let ascii = |pair: &&[u8; 2]| pair[high] == 0 && (b'\n'..=b'~').contains(&pair[1 - high]);
        pairs.iter().filter(ascii).count() * 3 > pairs.len() * 2
    };
    let (marked, big_endian) = match pairs.first()? {
        [0xff, 0xfe] => (true, false),
        [0xfe, 0xff] => (true, true),
        _ if mostly_ascii(1) => (false, false),
        _ if mostly_ascii(0) => (false, true),
        _ => return None,
    };
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let text =
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()?;
    Some((Encoding::Utf16 { marked, big_endian }, text))
}

fn from_windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.get(usize::from(index)));
    special.copied().unwrap_or(char::from(byte))
}
