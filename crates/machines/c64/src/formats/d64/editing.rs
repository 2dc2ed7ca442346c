//! Changes to a whole image: its map rebuilt, one file exchanged, and what was deleted wiped.
//!
//! All go by the directory's chains, since the map of free blocks is wrong on many disks.

use std::collections::BTreeSet;

use super::files::{BLOCK_COUNT, CLOSED, ENTRY, FIRST_BLOCK, FIRST_SIDE_BLOCK, KIND, NAME};
use super::{
    BLOCK, Block, DIRECTORY_TRACK, Disk, FIRST_DIRECTORY_BLOCK, MOST_TRACKS, NAME_LENGTH, PADDING,
    TRACKS, blocks,
};
use crate::formats::BLOCK_DATA;

impl Disk {
    fn used_slots(&self) -> impl Iterator<Item = usize> {
        self.slots().filter(|slot| self.0[slot + KIND] != 0)
    }

    /// A relative file's side blocks too.
    pub(super) fn blocks_of(&self, slot: usize) -> Vec<(Block, usize)> {
        let mut blocks = self.chain(self.pair(slot + FIRST_BLOCK));
        if self.is_relative(slot) {
            blocks.extend(self.chain(self.pair(slot + FIRST_SIDE_BLOCK)));
        }
        blocks
    }

    /// Those of the map, the directory and the files, but for one.
    fn blocks_in_use(&self, except: Option<usize>) -> BTreeSet<Block> {
        let files = self.used_slots().filter(|&slot| Some(slot) != except);
        let chains = files.flat_map(|slot| self.blocks_of(slot));
        let chains = chains.chain(self.chain(FIRST_DIRECTORY_BLOCK));
        chains.map(|(block, _)| block).chain([[DIRECTORY_TRACK, 0]]).collect()
    }

    /// Makes the map protect every file, before anything is added.
    pub fn reserve_files(&mut self) {
        self.blocks_in_use(None).into_iter().for_each(|block| self.mark(block, false));
    }

    /// The drive's V: drops the files that were never closed, and frees every block outside a file.
    /// It fails with the link at which a file breaks off, whose rest would be freed too.
    pub fn validate(&mut self) -> Result<(), Block> {
        for slot in self.used_slots().collect::<Vec<_>>() {
            let last = self.chain(self.pair(slot + FIRST_BLOCK)).pop();
            match self.pair(last.map_or(slot + FIRST_BLOCK, |(_, offset)| offset)) {
                _ if self.0[slot + KIND] & CLOSED == 0 => self.0[slot + KIND] = 0,
                [0, _] => {}
                link => return Err(link),
            }
        }
        blocks(1..=TRACKS).for_each(|block| self.mark(block, true));
        self.reserve_files();
        Ok(())
    }

    /// Gives a file new contents, under the same entry. `None` if the disk is full.
    pub fn exchange(mut self, slot: usize, bytes: &[u8]) -> Option<Self> {
        self.reserve_files();
        let shared = self.blocks_in_use(Some(slot));
        for (block, _) in self.blocks_of(slot).into_iter().filter(|it| !shared.contains(&it.0)) {
            self.mark(block, true);
            self.set_block(block, &[0; BLOCK]);
        }
        let blocks = self.write_chain(slot + FIRST_BLOCK, bytes.chunks(BLOCK_DATA))?;
        self.put(slot + BLOCK_COUNT, &(blocks.len() as u16).to_le_bytes());
        Some(self)
    }

    /// With zeros for scratched entries, for free blocks, and after the end of each file, where a
    /// drive leaves whatever was in its buffer.
    pub fn wiped(mut self) -> Self {
        let in_use = self.blocks_in_use(None);
        for block in blocks(1..=MOST_TRACKS).filter(|block| !in_use.contains(block)) {
            if block[0] > TRACKS || self.is_free(block) {
                self.set_block(block, &[0; BLOCK]);
            }
        }
        for slot in self.slots() {
            if self.0[slot + KIND] == 0 {
                self.0[slot + KIND..slot + ENTRY].fill(0);
            } else if let Some(&(block, last)) = self.chain(self.pair(slot + FIRST_BLOCK)).last()
                && let [0, end] = self.pair(last)
                && block[0] != DIRECTORY_TRACK
            {
                self.0[last + usize::from(end.max(1)) + 1..last + BLOCK].fill(0);
            }
        }
        self
    }

    /// The names of files that were opened for writing and never closed, with their slots.
    pub fn unclosed(&self) -> Vec<(Vec<u8>, usize)> {
        let name = |slot: usize| {
            let name = self.0[slot + NAME..][..NAME_LENGTH].iter().copied();
            (name.take_while(|&byte| byte != PADDING).collect(), slot)
        };
        self.used_slots().filter(|slot| self.0[slot + KIND] < 0x80).map(name).collect()
    }

    /// How many blocks are reserved and hold something, but belong to no file: a program's own.
    pub fn loose_blocks(&self) -> usize {
        let in_use = self.blocks_in_use(None);
        let is_loose = |block: &Block| {
            !in_use.contains(block)
                && !self.is_free(*block)
                && self.block(*block).is_some_and(|bytes| bytes[1..] != [bytes[1]; BLOCK - 1])
        };
        blocks(1..=TRACKS).filter(is_loose).count()
    }
}
