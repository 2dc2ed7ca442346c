//! The bytes of RAM from which something has been cached, and what is cached.
//!
//! A write to any of them ends the whole watch, which is rare enough to need nothing finer.

use std::ops::Range;

/// A bit for each byte, and room to read eight bytes' worth at the last of them.
const MAP_SIZE: usize = (1 << 16) / 8 + 8;
/// Enough for every name that a variable can have.
const VARIABLE_SLOTS: usize = 4096;
const SEARCH_SLOTS: usize = 512;

/// Where a simple variable's value was found, and how many variables lie before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub address: u16,
    pub passed: u16,
}

/// The end of a search for a line of the program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    /// Of the line, or of the place where it would go.
    pub address: u16,
    pub is_found: bool,
    pub cycles: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub address: u16,
    pub number: u16,
}

#[derive(Debug)]
pub struct Watch {
    bits: [u8; MAP_SIZE],
    pub known: Known,
    pub is_tripped: bool,
}

#[derive(Debug)]
pub struct Known {
    variables: [Found; VARIABLE_SLOTS],
    /// After where each started and the number that it wanted.
    searches: [([u16; 2], Search); SEARCH_SLOTS],
    /// Once it has been read, as much of the program as is in order.
    pub lines: Option<Vec<Line>>,
}

impl Default for Watch {
    fn default() -> Self {
        let (variables, searches) = ([Found::default(); _], [Default::default(); _]);
        Self { bits: [0; _], known: Known { variables, searches, lines: None }, is_tripped: false }
    }
}

impl Watch {
    pub fn add(&mut self, range: Range<usize>) {
        range.for_each(|at| self.bits[at / 8] |= 1 << (at % 8));
    }

    /// For at most nine bytes.
    #[inline(always)]
    pub fn note_short_write<const N: usize>(&mut self, address: u16) {
        let at = usize::from(address / 8);
        if u16::from_le_bytes([self.bits[at], self.bits[at + 1]]) >> (address % 8) & ((1 << N) - 1)
            != 0
        {
            self.trip();
        }
    }

    #[inline]
    pub fn note_write(&mut self, Range { mut start, end }: Range<usize>) {
        /// So many bits can be taken at once, wherever they start in their first byte.
        const AT_ONCE: usize = 56;
        while start < end {
            let window = self.bits[start / 8..].first_chunk().copied().unwrap_or_default();
            let wanted = (1 << (end - start).min(AT_ONCE)) - 1;
            if u64::from_le_bytes(window) >> (start % 8) & wanted != 0 {
                return self.trip();
            }
            start += AT_ONCE;
        }
    }

    #[cold]
    #[inline(never)]
    fn trip(&mut self) {
        self.bits.fill(0);
        self.known.variables.fill(Found::default());
        self.known.searches.fill(Default::default());
        (self.known.lines, self.is_tripped) = (None, true);
    }
}

impl Known {
    #[inline]
    pub fn variable(&self, slot: u16) -> Option<&Found> {
        Some(&self.variables[usize::from(slot) % VARIABLE_SLOTS]).filter(|found| found.address != 0)
    }

    pub fn add_variable(&mut self, slot: u16, found: Found) {
        self.variables[usize::from(slot) % VARIABLE_SLOTS] = found;
    }

    /// Only a search that found its line is kept.
    #[inline]
    pub fn search(&self, start: u16, number: u16) -> Option<&Search> {
        let (key, search) = &self.searches[search_slot(start, number)];
        (*key == [start, number] && search.is_found).then_some(search)
    }

    pub fn add_search(&mut self, start: u16, number: u16, search: Search) {
        self.searches[search_slot(start, number)] = ([start, number], search);
    }
}

#[inline]
fn search_slot(start: u16, number: u16) -> usize {
    // Line numbers are mostly multiples of ten, so the lowest bit says little.
    usize::from(start ^ number.rotate_right(1)) % SEARCH_SLOTS
}
