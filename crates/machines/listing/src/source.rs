//! A file that someone handed over, wherever it came from.

use crate::Encoding;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    name: String,
    bytes: Vec<u8>,
    decoded: Option<(Encoding, String)>,
}

impl SourceFile {
    /// `name` is what messages call it, usually its path.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { name: name.into(), decoded: Encoding::decode(&bytes), bytes }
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
