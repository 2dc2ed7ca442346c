//! The files that hold tapes: `.tap`, and `.tzx` as far as it holds bytes rather than pulses.

use super::Block;

pub const TZX_SIGNATURE: &[u8] = b"ZXTape!\x1a";
const TZX_VERSION: [u8; 2] = [1, 20];
const STANDARD_BLOCK: u8 = 0x10;
const PAUSE_MILLISECONDS: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the file ends in the middle of block {0}")]
    Truncated(usize),
    #[error("it has a recording of pulses (block type {0:#04x}), and typein reads only bytes")]
    Pulses(u8),
}

/// The blocks that could be read, and what is wrong with the rest.
pub fn read(file: &[u8]) -> (Vec<Block>, Option<Flaw>) {
    match file.strip_prefix(TZX_SIGNATURE) {
        Some(rest) => read_tzx(rest.get(TZX_VERSION.len()..).unwrap_or_default()),
        None => read_tap(file),
    }
}

fn read_tap(mut rest: &[u8]) -> (Vec<Block>, Option<Flaw>) {
    let mut blocks = Vec::new();
    while !rest.is_empty() {
        let Some(data) = take_counted(&mut rest, 0, 2, 1) else {
            let flaw = Flaw::Truncated(blocks.len() + 1);
            return (blocks, Some(flaw));
        };
        blocks.extend((!data.is_empty()).then(|| Block(data.into())));
    }
    (blocks, None)
}

/// Takes `fixed` bytes, a count of `width` bytes, and so many items of `unit` bytes, which it
/// returns.
fn take_counted<'a>(
    rest: &mut &'a [u8],
    fixed: usize,
    width: usize,
    unit: usize,
) -> Option<&'a [u8]> {
    let count = rest.split_off(..fixed + width)?[fixed..].iter().rev();
    let count = count.fold(0_usize, |count, &byte| count << 8 | usize::from(byte));
    rest.split_off(..count.checked_mul(unit)?)
}

fn read_tzx(mut rest: &[u8]) -> (Vec<Block>, Option<Flaw>) {
    let (mut blocks, mut flaw) = (Vec::new(), None);
    while let Some(&kind) = rest.split_off_first() {
        let (fixed, width, unit) = tzx_layout(kind);
        let Some(data) = take_counted(&mut rest, fixed, width, unit) else {
            flaw = Some(Flaw::Truncated(blocks.len() + 1));
            break;
        };
        match kind {
            // Turbo and pure data differ from a standard block only in their timing.
            STANDARD_BLOCK | 0x11 | 0x14 if !data.is_empty() => blocks.push(Block(data.into())),
            0x15 | 0x18 | 0x19 => flaw = Some(Flaw::Pulses(kind)),
            _ => {}
        }
    }
    (blocks, flaw)
}

/// The arguments of [`take_counted`] for each kind of block.
fn tzx_layout(kind: u8) -> (usize, usize, usize) {
    match kind {
        STANDARD_BLOCK => (2, 2, 1),
        0x11 => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        0x14 => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | 0x23 | 0x24 => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | 0x25 | 0x27 => (0, 0, 0),
        0x26 => (0, 2, 2),
        0x28 | 0x32 => (0, 2, 1),
        0x31 => (1, 1, 1),
        0x33 => (0, 1, 3),
        0x34 => (8, 0, 0),
        0x35 => (16, 4, 1),
        0x40 => (1, 3, 1),
        0x5a => (9, 0, 0),
        _ => (0, 4, 1),
    }
}

pub fn write_tap(blocks: &[Block]) -> Vec<u8> {
    blocks.iter().flat_map(counted).collect()
}

pub fn write_tzx(blocks: &[Block]) -> Vec<u8> {
    let mut file = [TZX_SIGNATURE, &TZX_VERSION].concat();
    for block in blocks {
        file.push(STANDARD_BLOCK);
        file.extend(PAUSE_MILLISECONDS.to_le_bytes());
        file.extend(counted(block));
    }
    file
}

fn counted(block: &Block) -> impl Iterator<Item = u8> {
    let length = u16::try_from(block.0.len()).unwrap_or(u16::MAX);
    length.to_le_bytes().into_iter().chain(block.0.iter().copied().take(length.into()))
}
