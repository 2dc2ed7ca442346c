//! A file that someone handed over, wherever it came from.

use crate::{Encoding, Included};

const DOS_END_OF_FILE: char = '\x1a';

/// Text may hold stray control characters, up to one in this many.
const CHARACTERS_PER_CONTROL: usize = 8;

/// A program file shows what it is within so many bytes, which spares decoding the rest.
const BYTES_SAMPLED: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) decoded: Option<(Encoding, String)>,
    pub(crate) included: Vec<Included>,
}

impl SourceFile {
    /// `name` is what messages call it, usually its path.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let text_in = |bytes| {
            let (encoding, text) = Encoding::decode(bytes);
            Some((encoding, as_text(text)?))
        };
        let is_binary =
            bytes.len() > 2 * BYTES_SAMPLED && text_in(&bytes[..BYTES_SAMPLED]).is_none();
        let decoded = if is_binary { None } else { text_in(&bytes) };
        Self { name: name.into(), decoded, bytes, included: Vec::new() }
    }

    pub fn of_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let bytes = text.as_bytes().to_vec();
        let decoded = Some((Encoding::default(), text));
        Self { name: name.into(), bytes, decoded, included: Vec::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The text exactly as saved, which is what a [`Span`](crate::Span) points into.
    /// `None` for a binary file.
    pub fn text(&self) -> Option<&str> {
        self.decoded.as_ref().map(|(_, text)| text.as_str())
    }

    /// The files whose text follows its own, in order.
    pub fn included(&self) -> &[Included] {
        &self.included
    }

    pub fn encoding(&self) -> Option<Encoding> {
        self.decoded.as_ref().map(|(encoding, _)| *encoding)
    }

    /// The name without its folders.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// The name without folders and extension; a text program is called this.
    pub fn stem(&self) -> &str {
        self.stem_and_extension().0
    }

    /// In lower case and without the dot; empty if there is none.
    pub fn extension(&self) -> String {
        self.stem_and_extension().1.to_ascii_lowercase()
    }

    fn stem_and_extension(&self) -> (&str, &str) {
        let name = self.file_name();
        name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
    }
}

/// Without what old editors and tools pad it with, or `None` if it is no text but a program file.
fn as_text(mut text: String) -> Option<String> {
    // parse8xp, which lists TI-83 programs, pads the name and the comment in its header.
    const HEADER_PADDING: usize = 8 + 42;
    if matches!(text.lines().nth(1), Some("protected" | "not protected")) {
        text = text.replacen('\0', " ", HEADER_PADDING);
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(DOS_END_OF_FILE);
    // Some editors leave zeros after the last line. No program file starts as text does.
    let unpadded = text.trim_end_matches('\0');
    let is_padded = unpadded.ends_with('\n') && !text.starts_with(char::is_control);
    let text = if is_padded { unpadded } else { text };
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    let is_text = !text.contains('\0') && controls * CHARACTERS_PER_CONTROL <= text.len();
    is_text.then(|| text.to_owned())
}
