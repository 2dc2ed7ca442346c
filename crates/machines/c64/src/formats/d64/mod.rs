//! An image of a 1541 disk: its blocks, their chains, and the map of what is free.

mod editing;
mod files;

use super::unpadded;

/// Blocks that an empty disk has for files.
pub const BLOCKS: u16 = 664;

pub const MOST_FILES: usize = 144;

pub const BLOCK: usize = 256;
/// Those that the map covers. An image may have a few more.
const TRACKS: u8 = 35;
const MOST_TRACKS: u8 = 42;
const DIRECTORY_TRACK: u8 = 18;
/// The block at the start of the directory's track: the map, then the disk's label.
const MAP: usize = 357 * BLOCK;
const TITLE: usize = MAP + 0x90;
const ID: usize = MAP + 0xa2;
const FIRST_DIRECTORY_BLOCK: Block = [DIRECTORY_TRACK, 1];
/// The link of the directory's last block.
const DIRECTORY_END: Block = [0, 0xff];

const NAME_LENGTH: usize = 16;
const PADDING: u8 = 0xa0;

/// Track and sector.
pub type Block = [u8; 2];

#[derive(Clone, Debug, Hash)]
pub struct Disk(Vec<u8>);

fn sectors(track: u8) -> u8 {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn file_tracks() -> impl Iterator<Item = u8> {
    (1..DIRECTORY_TRACK).rev().chain(DIRECTORY_TRACK + 1..=TRACKS)
}

fn blocks(tracks: impl Iterator<Item = u8>) -> impl Iterator<Item = Block> {
    tracks.flat_map(|track| (0..sectors(track)).map(move |sector| [track, sector]))
}

impl Disk {
    /// After the blocks there may be a byte for each one's errors.
    pub fn fits(bytes: &[u8]) -> bool {
        let mut counts = (TRACKS..=MOST_TRACKS).map(|last| blocks(1..=last).count());
        counts.any(|count| [count * BLOCK, count * (BLOCK + 1)].contains(&bytes.len()))
    }

    pub fn new(bytes: &[u8]) -> Option<Self> {
        Self::fits(bytes).then(|| Self(bytes.to_vec()))
    }

    pub fn formatted(title: &[u8]) -> Self {
        let mut disk = Self(vec![0; blocks(1..=TRACKS).count() * BLOCK]);
        disk.put(MAP, &[DIRECTORY_TRACK, 1, b'A']);
        disk.0[TITLE..ID + 9].fill(PADDING);
        disk.put(TITLE, &title[..title.len().min(NAME_LENGTH)]);
        disk.put(ID, b"00\xa02A");
        disk.put(MAP + BLOCK, &DIRECTORY_END);
        for track in 1..=TRACKS {
            let first_free = if track == DIRECTORY_TRACK { 2 } else { 0 };
            (first_free..sectors(track)).for_each(|sector| disk.mark([track, sector], true));
        }
        disk
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn put(&mut self, offset: usize, bytes: &[u8]) {
        self.0[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    fn pair(&self, offset: usize) -> Block {
        [self.0[offset], self.0[offset + 1]]
    }

    fn offset(&self, [track, sector]: Block) -> Option<usize> {
        let before: usize = (1..track).map(|track| usize::from(sectors(track))).sum();
        let offset = (before + usize::from(sector)) * BLOCK;
        let errors =
            if self.0.len().is_multiple_of(BLOCK) { 0 } else { self.0.len() / (BLOCK + 1) };
        let is_inside = offset + BLOCK + errors <= self.0.len();
        (track > 0 && sector < sectors(track) && is_inside).then_some(offset)
    }

    pub fn block(&self, block: Block) -> Option<[u8; BLOCK]> {
        self.0[self.offset(block)?..].first_chunk().copied()
    }

    pub fn set_block(&mut self, block: Block, bytes: &[u8; BLOCK]) {
        if let Some(offset) = self.offset(block) {
            self.put(offset, bytes);
        }
    }

    /// The map and the directory, read as if they were a file.
    pub fn raw_directory(&self) -> Vec<u8> {
        self.contents(&self.chain([DIRECTORY_TRACK, 0]))
    }

    /// The blocks of a chain without their links.
    fn contents(&self, chain: &[(Block, usize)]) -> Vec<u8> {
        chain.iter().flat_map(|&(_, offset)| &self.0[offset + 2..offset + BLOCK]).copied().collect()
    }

    /// The blocks of a chain with their offsets, until it ends, breaks or loops.
    fn chain(&self, mut block: Block) -> Vec<(Block, usize)> {
        let mut chain = Vec::new();
        while let Some(offset) =
            self.offset(block).filter(|&offset| !chain.contains(&(block, offset)))
        {
            chain.push((block, offset));
            block = self.pair(offset);
        }
        chain
    }

    pub fn label(&self) -> (Vec<u8>, Vec<u8>) {
        let id = self.0[ID..ID + 5]
            .iter()
            .map(|&byte| if byte == PADDING || byte == 0 { b' ' } else { byte });
        (unpadded(&self.0[TITLE..][..NAME_LENGTH], &[PADDING, 0]), id.collect())
    }

    pub fn free_blocks(&self) -> u16 {
        file_tracks().map(|track| u16::from(self.0[MAP + 4 * usize::from(track)])).sum()
    }

    /// The byte and the bit that say whether a block is free.
    fn map_bit([track, sector]: Block) -> (usize, u8) {
        (MAP + 4 * usize::from(track) + 1 + usize::from(sector / 8), 1 << (sector % 8))
    }

    fn is_free(&self, block: Block) -> bool {
        let (byte, bit) = Self::map_bit(block);
        self.0[byte] & bit != 0
    }

    /// The first free block from this one on.
    pub fn next_free(&self, from: Block) -> Option<Block> {
        blocks(from[0]..=TRACKS).find(|&block| block >= from && self.is_free(block))
    }

    pub fn mark(&mut self, block: Block, free: bool) {
        let ((byte, bit), count) = (Self::map_bit(block), MAP + 4 * usize::from(block[0]));
        if block[0] <= TRACKS {
            self.0[byte] = self.0[byte] & !bit | if free { bit } else { 0 };
            self.0[count] =
                self.0[count + 1..count + 4].iter().map(|bits| bits.count_ones() as u8).sum();
        }
    }

    fn allocate(&mut self, tracks: impl Iterator<Item = u8>) -> Option<(Block, usize)> {
        let block = blocks(tracks).find(|&block| self.is_free(block))?;
        self.mark(block, false);
        let offset = self.offset(block)?;
        self.0[offset..offset + BLOCK].fill(0);
        Some((block, offset))
    }
}
