//! Tape archives (`.t64`) and single files with a header (`.p00`).

use super::{File, Kind, unpadded};

const P00_MARK: &[u8] = b"C64File\0";
const P00_HEADER: usize = 26;
const T64_HEADER: usize = 64;
const T64_ENTRY: usize = 32;
const PADDING: &[u8] = b"\0 \xa0";
/// More than any tape holds, and a bound on what a damaged one can claim.
const MOST_FILES: usize = 512;

pub fn is_p00(bytes: &[u8]) -> bool {
    bytes.starts_with(P00_MARK)
}

/// The kind is not in the header: it is the extension's first letter.
pub fn read_p00(bytes: &[u8], extension: &str) -> Option<File> {
    let (header, contents) = bytes.split_at_checked(P00_HEADER)?;
    let is_meant = |kind: &Kind| extension.get(..1) == kind.extension().get(..1);
    let kind = Kind::ALL.into_iter().find(is_meant).unwrap_or(Kind::Program);
    let record_length = if kind == Kind::Relative { &header[P00_HEADER - 1..] } else { &[] };
    Some(File {
        name: unpadded(&header[8..24], PADDING),
        kind,
        bytes: [record_length, contents].concat(),
    })
}

pub fn is_t64(bytes: &[u8]) -> bool {
    bytes.starts_with(b"C64 tape") || bytes.starts_with(b"C64S tape")
}

/// Many archives have a wrong end address, so a file also ends where the next begins.
pub fn read_t64(bytes: &[u8]) -> Option<Vec<File>> {
    let (header, directory) = bytes.split_at_checked(T64_HEADER)?;
    let word =
        |bytes: &[u8], at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let offset = |entry: &[u8]| word(entry, 8) | word(entry, 10) << 16;
    let slots = directory.chunks_exact(T64_ENTRY).take(word(header, 34).clamp(1, MOST_FILES));
    let entries: Vec<&[u8]> = slots.filter(|entry| entry[0] == 1).collect();
    let file = |entry: &&[u8]| {
        let start = offset(entry);
        let next = entries.iter().map(|other| offset(other)).filter(|&other| other > start).min();
        let stored = bytes.get(start..next.unwrap_or(usize::MAX).min(bytes.len()))?;
        let claimed = word(entry, 4).wrapping_sub(word(entry, 2)) & 0xffff;
        let contents = &stored[..claimed.min(stored.len())];
        Some(File {
            name: unpadded(&entry[16..], PADDING),
            kind: Kind::Program,
            bytes: [&entry[2..4], contents].concat(),
        })
    };
    entries.iter().map(file).collect()
}
