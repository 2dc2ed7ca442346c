//! The files on a disk: the directory's entries, and the chains that they lead to.

use super::{
    BLOCK, Block, DIRECTORY_END, DIRECTORY_TRACK, Disk, FIRST_DIRECTORY_BLOCK, NAME_LENGTH,
    PADDING, file_tracks, sectors,
};
use crate::formats::{BLOCK_DATA, Entry, File, Kind, Place};

// The fields of a directory entry.
pub(super) const ENTRY: usize = 32;
pub(super) const KIND: usize = 2;
pub(super) const FIRST_BLOCK: usize = 3;
pub(super) const NAME: usize = 5;
pub(super) const FIRST_SIDE_BLOCK: usize = 21;
const RECORD_LENGTH: usize = 23;
pub(super) const BLOCK_COUNT: usize = 30;
pub(super) const CLOSED: u8 = 0x80;
const LOCKED: u8 = 0x40;

// A relative file's side blocks list each other, and then its blocks of data.
const SIDE_LIST: usize = 4;
const DATA_LIST: usize = 16;
const LISTED_IN_SIDE_BLOCK: usize = (BLOCK - DATA_LIST) / 2;

impl Disk {
    pub(super) fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        let blocks =
            self.chain(FIRST_DIRECTORY_BLOCK).into_iter().take(sectors(DIRECTORY_TRACK).into());
        blocks.flat_map(|(_, offset)| (offset..offset + BLOCK).step_by(ENTRY))
    }

    pub fn entries(&self) -> Vec<Entry> {
        let entry = |slot: usize| {
            let kind = Kind::ALL
                .into_iter()
                .find(|&kind| self.0[slot + KIND] & 0x87 == CLOSED | kind as u8)?;
            let name = self.0[slot + NAME..][..NAME_LENGTH]
                .split(|&byte| byte == PADDING)
                .next()?
                .to_vec();
            Some(Entry {
                name,
                kind,
                blocks: u16::from_le_bytes(self.pair(slot + BLOCK_COUNT)),
                is_locked: self.0[slot + KIND] & LOCKED != 0,
                place: Place::Disk(slot),
            })
        };
        self.slots().filter_map(entry).collect()
    }

    /// `None` if the file's chain is broken.
    pub fn read(&self, slot: usize) -> Option<Vec<u8>> {
        let chain = self.chain(self.pair(slot + FIRST_BLOCK));
        let [0, last_byte] = self.pair(chain.last()?.1) else { return None };
        let mut bytes = self.contents(&chain);
        bytes.truncate(bytes.len() - usize::from(u8::MAX - last_byte.max(1)));
        if self.is_relative(slot) {
            bytes.insert(0, self.0[slot + RECORD_LENGTH]);
        }
        Some(bytes)
    }

    pub(super) fn is_relative(&self, slot: usize) -> bool {
        self.0[slot + KIND] & 7 == Kind::Relative as u8
    }

    /// Those that can be read.
    pub fn files(&self) -> Vec<File> {
        let file = |Entry { name, kind, place, .. }| match place {
            Place::Disk(slot) => Some(File { name, kind, bytes: self.read(slot)? }),
            _ => None,
        };
        self.entries().into_iter().filter_map(file).collect()
    }

    fn free_slot(&mut self) -> Option<usize> {
        self.slots().find(|slot| self.0[slot + KIND] == 0).or_else(|| {
            let (_, last) = self.chain(FIRST_DIRECTORY_BLOCK).pop()?;
            let (block, offset) = self.allocate([DIRECTORY_TRACK].into_iter())?;
            self.put(last, &block);
            self.put(offset, &DIRECTORY_END);
            Some(offset)
        })
    }

    /// `None` if the disk is full, and it is then left half written.
    pub fn write(&mut self, name: &[u8], kind: Kind, bytes: &[u8]) -> Option<()> {
        let slot = self.free_slot()?;
        self.write_in(slot, name, kind, bytes)
    }

    /// The same on a disk whose map may be wrong, and in the place of the file in `old`.
    pub fn store(
        &mut self,
        old: Option<usize>,
        name: &[u8],
        kind: Kind,
        bytes: &[u8],
    ) -> Option<()> {
        let lock = old.map_or(0, |slot| self.0[slot + KIND] & LOCKED);
        old.into_iter().for_each(|slot| self.delete(slot));
        self.reserve_files();
        let slot = old.or_else(|| self.free_slot())?;
        self.write_in(slot, name, kind, bytes).map(|()| self.0[slot + KIND] |= lock)
    }

    pub fn rename(&mut self, slot: usize, name: &[u8]) {
        self.0[slot + NAME..][..NAME_LENGTH].fill(PADDING);
        self.put(slot + NAME, &name[..name.len().min(NAME_LENGTH)]);
    }

    fn write_in(&mut self, slot: usize, name: &[u8], kind: Kind, bytes: &[u8]) -> Option<()> {
        let (record_length, bytes) = match (kind, bytes) {
            (Kind::Relative, [length, records @ ..]) => (Some(*length), records),
            _ => (None, bytes),
        };
        // The drive cannot store an empty file.
        let pieces = if bytes.is_empty() { b"\r" } else { bytes }.chunks(BLOCK_DATA);
        self.0[slot + KIND..slot + ENTRY].fill(0);
        self.0[slot + KIND] = CLOSED | kind as u8;
        self.rename(slot, name);
        let mut blocks = self.write_chain(slot + FIRST_BLOCK, pieces)?;
        if let Some(length) = record_length {
            self.0[slot + RECORD_LENGTH] = length;
            blocks.extend(self.write_side_blocks(slot, &blocks)?);
        }
        self.put(slot + BLOCK_COUNT, &(blocks.len() as u16).to_le_bytes());
        Some(())
    }

    /// `link` is the offset of the bytes that are to lead to the first block.
    pub(super) fn write_chain(
        &mut self,
        mut link: usize,
        pieces: impl Iterator<Item = impl AsRef<[u8]>>,
    ) -> Option<Vec<Block>> {
        let mut blocks = Vec::new();
        for piece in pieces {
            let (block, offset) = self.allocate(file_tracks())?;
            self.put(link, &block);
            self.put(offset, &[0, piece.as_ref().len() as u8 + 1]);
            self.put(offset + 2, piece.as_ref());
            link = offset;
            blocks.push(block);
        }
        Some(blocks)
    }

    fn write_side_blocks(&mut self, slot: usize, data: &[Block]) -> Option<Vec<Block>> {
        let length = self.0[slot + RECORD_LENGTH];
        let pieces = (0..).zip(data.chunks(LISTED_IN_SIDE_BLOCK)).map(|(number, listed)| {
            [&[number, length], &[0; DATA_LIST - SIDE_LIST][..], listed.as_flattened()].concat()
        });
        let sides = self.write_chain(slot + FIRST_SIDE_BLOCK, pieces)?;
        for &side in &sides {
            self.put(self.offset(side)? + SIDE_LIST, sides.as_flattened());
        }
        Some(sides)
    }

    pub fn delete(&mut self, slot: usize) {
        for (block, _) in self.blocks_of(slot) {
            self.mark(block, true);
        }
        self.0[slot + KIND] = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::d64::BLOCKS;

    #[test]
    fn files_of_every_length_read_back_and_free_their_blocks() {
        let mut disk = Disk::formatted(b"TEST");
        let lengths = [1, 2, 253, 254, 255, 508, 509, 3_000, 10_000, 60_000];
        let contents =
            lengths.map(|length| (0..length).map(|index| (index * 7) as u8).collect::<Vec<_>>());
        for (letter, bytes) in (b'A'..).zip(&contents) {
            disk.write(&[letter], Kind::Program, bytes).unwrap();
        }
        assert!(disk.files().iter().map(|file| &file.bytes).eq(&contents));
        disk.slots().for_each(|slot| disk.delete(slot));
        assert_eq!((disk.entries().len(), disk.free_blocks()), (0, BLOCKS));
    }

    #[test]
    fn a_relative_file_has_side_blocks_that_list_its_data() {
        let (mut disk, bytes) = (Disk::formatted(b"TEST"), vec![127; 1 + 121 * BLOCK_DATA]);
        disk.write(b"R", Kind::Relative, &bytes).unwrap();
        assert_eq!((disk.entries()[0].blocks, &disk.files()[0].bytes), (123, &bytes));
        let slot = disk.slots().next().unwrap();
        let first = disk.pair(slot + FIRST_SIDE_BLOCK);
        let side = disk.block(first).unwrap();
        assert_eq!(side[2..8], [0, 127, first[0], first[1], side[0], side[1]]);
        assert_eq!(side[DATA_LIST..][..2], disk.pair(slot + FIRST_BLOCK));
        disk.delete(slot);
        assert_eq!(disk.free_blocks(), BLOCKS);
    }

    #[test]
    fn a_disk_fills_up() {
        let mut disk = Disk::formatted(b"TEST");
        assert!(
            disk.write(b"ALL", Kind::Sequential, &vec![1; usize::from(BLOCKS) * BLOCK_DATA])
                .is_some()
        );
        assert!(disk.write(b"MORE", Kind::Sequential, &[1]).is_none());
    }

    #[test]
    fn a_chain_that_loops_is_a_broken_file() {
        let mut disk = Disk::formatted(b"TEST");
        disk.write(b"A", Kind::Program, &[1; 10]).unwrap();
        disk.put(disk.offset([17, 0]).unwrap(), &[17, 0]);
        assert_eq!((disk.entries().len(), disk.files().len()), (1, 0));
    }
}
