//! The directory, as the BASIC program that `LOAD "$",8` gets.

use super::{Attempt, Volume, name};
use crate::petscii::REVERSE_ON;

const LOAD_ADDRESS: [u8; 2] = [1, 4];
/// BASIC mends the links after loading, so they need only not be zero.
const LINK: [u8; 2] = [1, 1];
const NAME_WIDTH: usize = 16;
const LINE_WIDTH: usize = 27;

/// `filter` is what follows the `$`.
pub(super) fn listing(volume: &mut Volume, filter: &[u8]) -> Attempt<Vec<u8>> {
    let pattern = if filter.contains(&b':') { name::without_drive(filter) } else { b"*" };
    let entries = volume.entries()?;
    let (title, id) = volume.label();
    let mut program = LOAD_ADDRESS.to_vec();
    let mut add = |number: u16, text: &[u8]| {
        program.extend([&LINK, &number.to_le_bytes(), text, &[0]].concat())
    };
    add(0, &[&[REVERSE_ON, b'"'], &padded(&title, NAME_WIDTH)[..], b"\" ", &id].concat());
    for entry in entries.iter().filter(|entry| name::matches(pattern, &entry.name)) {
        let indent = padded(b"", 4usize.saturating_sub(entry.blocks.to_string().len()));
        let quoted = padded(&[b"\"", &entry.name[..], b"\""].concat(), NAME_WIDTH + 3);
        let kind = entry.kind.extension().to_ascii_uppercase().into_bytes();
        let lock = if entry.is_locked { b"<".to_vec() } else { Vec::new() };
        add(entry.blocks, &padded(&[indent, quoted, kind, lock].concat(), LINE_WIDTH));
    }
    add(volume.free_blocks(&entries), &padded(b"BLOCKS FREE.", LINE_WIDTH - 2));
    program.extend([0, 0]);
    Ok(program)
}

fn padded(text: &[u8], width: usize) -> Vec<u8> {
    let mut text = text.to_vec();
    text.resize(width.max(text.len()), b' ');
    text
}
