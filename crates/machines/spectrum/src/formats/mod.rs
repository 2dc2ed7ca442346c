//! The files that hold tapes: `.tap`, `.tzx` as far as it holds bytes rather than pulses, and a
//! +3's disk file, which is a tape's header and data in another form.

mod block;
mod directory;

use std::ops::Range;

pub use block::*;
pub use directory::{Directory, bad_file};

pub const TZX_SIGNATURE: &[u8] = b"ZXTape!\x1a";
const TZX_VERSION: [u8; 2] = [1, 20];
const TZX_HEADER: usize = TZX_SIGNATURE.len() + TZX_VERSION.len();
const PAUSE_MILLISECONDS: u16 = 1000;
/// A loop can be made endless. No real tape plays so many records more than it has.
const MOST_REPEATS: usize = 4096;

pub const PLUS3_SIGNATURE: &[u8] = b"PLUS3DOS\x1a";
const PLUS3_HEADER: usize = 128;
const PLUS3_FILE_LENGTH: usize = 11;
/// Where a tape header's kind and three words lie in it.
const PLUS3_KIND: usize = 15;
const PLUS3_WORDS: Range<usize> = 16..22;

// The kinds of record in a `.tzx` file.
const STANDARD: u8 = 0x10;
const TURBO: u8 = 0x11;
const PURE_DATA: u8 = 0x14;
const RECORDINGS: [u8; 3] = [0x15, 0x18, 0x19];
const JUMP: u8 = 0x23;
const LOOP_START: u8 = 0x24;
const LOOP_END: u8 = 0x25;
const CALLS: u8 = 0x26;
const RETURN: u8 = 0x27;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the file ends in the middle of block {0}")]
    Truncated(usize),
    #[error("it has a recording of pulses (block type {0:#04x}), and typein reads only bytes")]
    Pulses(u8),
}

/// A block of the file itself, which need not be one of the tape.
#[derive(Clone)]
struct Record {
    kind: u8,
    /// The bytes that count its data. Its fixed fields lie before them.
    count: Range<usize>,
    data: Range<usize>,
}

pub struct TapeFile<'a> {
    bytes: &'a [u8],
    records: Vec<Record>,
    /// How many bytes at the end are no whole record.
    pub leftover: usize,
}

/// The blocks that could be read, and what is wrong with the rest.
pub fn read(file: &[u8]) -> (Vec<Block>, Option<Flaw>) {
    if let Some(blocks) = read_plus3(file) {
        return (blocks.into(), None);
    }
    let tape = TapeFile::new(file);
    (tape.played().into_iter().map(|record| Block(file[record.data].into())).collect(), tape.flaw())
}

impl<'a> TapeFile<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let is_tzx = bytes.starts_with(TZX_SIGNATURE);
        let (mut records, mut at) = (Vec::new(), if is_tzx { TZX_HEADER } else { 0 });
        let record = |at: usize| {
            let kind = if is_tzx { *bytes.get(at)? } else { STANDARD };
            let (fixed, width, unit) = if is_tzx { tzx_layout(kind) } else { (0, 2, 1) };
            let start = at + usize::from(is_tzx) + fixed;
            let count = start..start + width;
            let digits = bytes.get(count.clone())?.iter().rev();
            let items = digits.fold(0_usize, |count, &byte| count << 8 | usize::from(byte));
            let data = count.end..items.checked_mul(unit)?.checked_add(count.end)?;
            (data.end <= bytes.len()).then_some(Record { kind, count, data })
        };
        while let Some(next) = record(at) {
            at = next.data.end;
            records.push(next);
        }
        Self { bytes, records, leftover: bytes.len().saturating_sub(at) }
    }

    fn flaw(&self) -> Option<Flaw> {
        if self.leftover > 0 {
            return Some(Flaw::Truncated(
                self.records.iter().filter(|it| it.is_block()).count() + 1,
            ));
        }
        self.records.iter().map(|it| it.kind).find(|it| RECORDINGS.contains(it)).map(Flaw::Pulses)
    }

    /// The tape's blocks in the order that jumps, loops and calls give, and then any that those
    /// pass by, which can still be asked for by name.
    fn played(&self) -> Vec<Record> {
        let word = |at: usize| i16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]);
        let moved = |from: usize, at: usize| from.wrapping_add_signed(word(at).into());
        let (mut order, mut is_played) = (Vec::new(), vec![false; self.records.len()]);
        let (mut next, mut repeats, mut calls) = (0, (0, 0_u16), Vec::new());
        for _ in 0..self.records.len() + MOST_REPEATS {
            let (index, Some(record)) = (next, self.records.get(next)) else { break };
            let was_played = std::mem::replace(&mut is_played[index], true);
            order.push(index);
            next += 1;
            match record.kind {
                // A jump that is met again would go round for ever.
                JUMP if !was_played => next = moved(index, record.count.start - 2),
                LOOP_START => repeats = (next, word(record.count.start - 2) as u16),
                LOOP_END if repeats.1 > 1 => (next, repeats.1) = (repeats.0, repeats.1 - 1),
                CALLS if calls.is_empty() => {
                    let targets = record.data.clone().step_by(2).map(|at| moved(index, at));
                    calls = std::iter::once(next).chain(targets.rev()).collect();
                    next = calls.pop().unwrap_or(next);
                }
                RETURN => next = calls.pop().unwrap_or(next),
                _ => {}
            }
        }
        order.extend((0..self.records.len()).filter(|&index| !is_played[index]));
        let mut budget = 2 * self.bytes.len() + (1 << 20);
        let blocks = order.into_iter().map(|at| &self.records[at]).filter(|it| it.is_block());
        let fits =
            |it: &&Record| budget.checked_sub(it.data.len()).map(|left| budget = left).is_some();
        blocks.take_while(fits).cloned().collect()
    }

    /// In words, what a `.tap` file cannot hold of its whole records.
    pub fn beyond_tap(&self) -> Vec<String> {
        let lost = |(number, record): (usize, &Record)| {
            let what = match record.kind {
                STANDARD => return None,
                _ if record.is_block() && record.data.len() > u16::MAX.into() => "too long",
                TURBO | PURE_DATA => "its own speed",
                0x12 | 0x13 | 0x15 | 0x18 | 0x19 | 0x2b => "pulses",
                0x20 | 0x2a => "a pause",
                JUMP..=0x28 => "the order of play",
                _ => "a description",
            };
            Some(format!("block {number} ({what})"))
        };
        (1..).zip(&self.records).filter_map(lost).collect()
    }

    /// Its whole records, as they would follow the header of a `.tzx` file.
    fn as_tzx_records(&self) -> Vec<u8> {
        if self.bytes.starts_with(TZX_SIGNATURE) {
            let end = self.bytes.len() - self.leftover;
            return self.bytes.get(TZX_HEADER..end).unwrap_or_default().to_vec();
        }
        let start = [&[STANDARD][..], &PAUSE_MILLISECONDS.to_le_bytes()].concat();
        let record = |it: &Record| [&start, &self.bytes[it.count.start..it.data.end]].concat();
        self.records.iter().flat_map(record).collect()
    }
}

impl Record {
    /// Turbo and pure data differ from a standard block only in their timing.
    fn is_block(&self) -> bool {
        matches!(self.kind, STANDARD | TURBO | PURE_DATA) && !self.data.is_empty()
    }
}

/// The lengths of a record's fixed fields, of its count, and of each item that it counts.
fn tzx_layout(kind: u8) -> (usize, usize, usize) {
    match kind {
        STANDARD => (2, 2, 1),
        TURBO => (15, 3, 1),
        0x12 => (4, 0, 0),
        0x13 => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        0x15 => (5, 3, 1),
        0x20 | JUMP | LOOP_START => (2, 0, 0),
        0x21 | 0x30 => (0, 1, 1),
        0x22 | LOOP_END | RETURN => (0, 0, 0),
        CALLS => (0, 2, 2),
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

/// It has no name, since that is in the disk's directory.
fn read_plus3(file: &[u8]) -> Option<[Block; 2]> {
    let (head, data) = file.split_at_checked(PLUS3_HEADER)?;
    let fields = [&[head[PLUS3_KIND]][..], &[b' '; 10], &head[PLUS3_WORDS]].concat();
    let header = RawHeader(fields.try_into().ok()?).header()?;
    let data = data.get(..header.length.into()).filter(|_| head.starts_with(PLUS3_SIGNATURE))?;
    Some(header.with_data(data))
}

/// The file with another header and data in place of the pair that [`read`] gives at `index`.
pub fn exchange(file: &[u8], index: usize, new: &[Block; 2]) -> Option<Vec<u8>> {
    if read_plus3(file).is_some() {
        let (header, data) = (new[0].header()?, &new[1].0[1..new[1].0.len() - 1]);
        let mut head = file[..PLUS3_HEADER].to_vec();
        let length = (PLUS3_HEADER + data.len()) as u32;
        head[PLUS3_FILE_LENGTH..][..4].copy_from_slice(&length.to_le_bytes());
        let words = [header.length, header.first, header.second].map(u16::to_le_bytes);
        head[PLUS3_WORDS].copy_from_slice(words.as_flattened());
        head[PLUS3_HEADER - 1] = head[..PLUS3_HEADER - 1].iter().fold(0, |a, b| b.wrapping_add(a));
        return Some([&head, data].concat());
    }
    let played = TapeFile::new(file).played();
    let mut changes: Vec<_> = played.get(index..index + 2)?.iter().zip(new).collect();
    changes.sort_by_key(|(old, _)| std::cmp::Reverse(old.count.start));
    let mut file = file.to_vec();
    for (old, Block(new)) in changes {
        let count = &(new.len() as u32).to_le_bytes()[..old.count.len()];
        file.splice(old.count.start..old.data.end, [count, new].concat());
    }
    Some(file)
}

/// The file with these blocks in place of a header with the same label and its data, or else after
/// the rest. Every other byte stays, and a block that is cut short stays last, after its header.
pub fn with_saved(file: &[u8], new: &[Block]) -> Vec<u8> {
    if let Some(blocks) = read_plus3(file) {
        return with_saved(&write_tap(&blocks), new);
    }
    let tape = TapeFile::new(file);
    let is_tzx = file.starts_with(TZX_SIGNATURE);
    let label = |record: &Record| Block(file[record.data.clone()].into()).label();
    let start = |it: &Record| it.count.start - if is_tzx { 1 + tzx_layout(it.kind).0 } else { 0 };
    let blocks: Vec<_> = tape.records.iter().filter(|record| record.is_block()).collect();
    let wanted = new.first().and_then(Block::label);
    let same = blocks.iter().position(|record| wanted.is_some() && label(record) == wanted);
    let end = blocks
        .last()
        .filter(|last| label(last).is_some())
        .map_or(file.len() - tape.leftover, |last| start(last));
    let mut bytes = write_tap(new);
    if is_tzx {
        bytes = TapeFile::new(&bytes).as_tzx_records();
    }
    match same.map(|at| (blocks[at], blocks.get(at + 1))) {
        Some((header, Some(data))) if label(data).is_none() => {
            let between = &file[header.data.end..start(data)];
            [&file[..start(header)], between, &bytes, &file[data.data.end..]].concat()
        }
        // A header that has no data stays, behind the blocks that LOAD should find.
        found => {
            let (before, after) = file.split_at(found.map_or(end, |(header, _)| start(header)));
            [before, &bytes, after].concat()
        }
    }
}

/// A block that is too long for the format is left out.
pub fn write_tap(blocks: &[Block]) -> Vec<u8> {
    let counted = |Block(bytes): &Block| {
        Some([&u16::try_from(bytes.len()).ok()?.to_le_bytes()[..], bytes].concat())
    };
    blocks.iter().filter_map(counted).flatten().collect()
}

/// One `.tzx` file with every whole record of these `.tap` and `.tzx` files.
pub fn join_as_tzx(tapes: &[Vec<u8>]) -> Vec<u8> {
    let records = tapes.iter().flat_map(|tape| TapeFile::new(tape).as_tzx_records());
    [TZX_SIGNATURE, &TZX_VERSION].concat().into_iter().chain(records).collect()
}
