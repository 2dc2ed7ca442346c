//! Names the files that people mistake for programs.

use typein_listing::{SourceFile, hex};

const SIGNATURES: [(&[u8], &str); 27] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"\xd0\xcf\x11\xe0", "a Microsoft Office document"),
    (b"RIFF", "a sound or video recording"),
    (b"ID3\x03", "an MP3 recording"),
    (b"ID3\x04", "an MP3 recording"),
    (b"\x1f\x8b\x08", "a gzip archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"Rar!\x1a", "a RAR archive"),
    (b"\x7fELF", "a Linux executable"),
    (b"MZ\x90\x00", "a Windows executable"),
    (b"\xcf\xfa\xed\xfe", "a macOS executable"),
    (b"C64 CARTRIDGE", "a Commodore 64 cartridge image"),
    (b"C64-TAPE-RAW", "a recording of a Commodore 64 tape's pulses"),
    (b"GCR-1541", "a raw (G64) Commodore disk image"),
    (b"PSID\x00", "a SID tune"),
    (b"**TI82**", "a TI-82 file"),
    (b"**TI85**", "a TI-85 file"),
    (b"**TI86**", "a TI-86 file"),
    (b"**TI89**", "a TI-89 file"),
    (b"**TI92", "a TI-92 file"),
    (b"**TIFL**", "a TI Flash application"),
    (b"version https://git-lfs", "a Git LFS pointer, not the file that it stands for"),
];

const EXTENSIONS: [(&[&str], &str); 4] = [
    (&["z80", "sna", "szx"], "a snapshot of a ZX Spectrum's memory"),
    (&["p", "p81", "81"], "a ZX81 program"),
    (&["d71", "d81", "trd", "dsk"], "a kind of disk image that typein does not read"),
    (&["bmp", "tif", "tiff"], "a picture"),
];

/// What the file is by its first bytes, if it is surely no program of ours.
pub(crate) fn by_content(file: &SourceFile) -> Option<&'static str> {
    let signed = SIGNATURES.iter().find(|(signature, _)| file.bytes().starts_with(signature));
    let Some(text) = file.text().map(str::trim_start) else {
        return signed.map(|(_, kind)| *kind).or_else(|| document(file));
    };
    let starts_with =
        |start: &str| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    signed.map(|(_, kind)| *kind).or(match text {
        "" => Some("empty"),
        _ if starts_with("<!doctype html") || starts_with("<html") => Some("a web page"),
        _ if starts_with("<?xml") => Some("an XML document"),
        _ if is_hexadecimal(text) => Some("machine code in hexadecimal, as magazines printed it"),
        _ => None,
    })
}

/// Nothing but bytes, perhaps after an address on each row.
fn is_hexadecimal(text: &str) -> bool {
    const FEWEST_BYTES: usize = 16;
    let mut words = text.split(|c: char| c.is_whitespace() || c == ':').filter(|it| !it.is_empty());
    words.clone().nth(FEWEST_BYTES).is_some()
        && words.all(|word| hex::decode(word).is_some_and(|bytes| bytes.len() <= 2))
}

/// What a binary file that no machine knows is, going by its name.
pub(crate) fn by_extension(file: &SourceFile) -> Option<&'static str> {
    let extension = file.extension();
    EXTENSIONS.iter().find(|(known, _)| known.contains(&&*extension)).map(|(_, kind)| *kind)
}

/// Office documents are zips inside.
pub(crate) fn document(file: &SourceFile) -> Option<&'static str> {
    let is_document = ["docx", "odt", "xlsx", "ods", "pptx", "epub"].contains(&&*file.extension());
    (is_document && file.bytes().starts_with(b"PK")).then_some("an office document")
}
