//! Bytes to text and back.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

const MARK: char = '\u{feff}';

/// Listings have too few words to show their language, and most were written in western Europe.
const REGION: &[u8] = b"uk";

/// How a text file was saved, so that it can be saved the same way again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    is_marked: bool,
}

impl Default for Encoding {
    fn default() -> Self {
        Self { charset: UTF_8, is_marked: false }
    }
}

impl Encoding {
    /// The text has no byte order mark.
    pub fn decode(bytes: &[u8]) -> (Self, String) {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, charset, _) = detector.guess(Some(REGION), Utf8Detection::Allow).decode(bytes);
        let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
        (Self { charset, is_marked }, text.into_owned())
    }

    /// Its name, if nothing in the file declared it and it is not UTF-8.
    pub fn guess(self) -> Option<&'static str> {
        (!self.is_marked && self.charset != UTF_8).then(|| self.charset.name())
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.is_marked { format!("{MARK}{text}") } else { text.to_owned() };
        // The library follows the web, which never writes UTF-16.
        match self.charset {
            charset if charset == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            charset if charset == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            charset => charset.encode(&text).0.into_owned(),
        }
    }
}

/// One of typein's own files, which the user may have saved again with any editor. No editor
/// reaches a browser's storage, so the site's games do without the library's tables.
pub fn stored_text(bytes: &[u8]) -> String {
    if cfg!(target_family = "wasm") {
        String::from_utf8_lossy(bytes).into_owned()
    } else {
        Encoding::decode(bytes).1
    }
}
