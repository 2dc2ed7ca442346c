//! Where variables and lines were found, for as long as the bytes that say so stay as they are.
//!
//! The machine searches afresh each time. We charge for that search, but do it once.

use super::program::{Line, Search};

/// Enough for every name that a variable can have.
const VARIABLE_SLOTS: usize = 4096;
const SEARCH_SLOTS: usize = 512;

/// Where a simple variable's value was found, and what passing those before it costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Found {
    pub address: u16,
    pub cycles: u16,
}

/// Each comes after the [epoch](crate::board::Ram::epoch) in which it holds.
#[derive(Debug)]
pub struct Lookups {
    variables: [(u32, Found); VARIABLE_SLOTS],
    /// By where each started and the number that it wanted.
    searches: [((u32, [u16; 2]), Search); SEARCH_SLOTS],
    /// As much of the program as is in order.
    pub lines: (u32, Vec<Line>),
}

impl Default for Lookups {
    fn default() -> Self {
        let (variables, searches) = ([Default::default(); _], [Default::default(); _]);
        Self { variables, searches, lines: Default::default() }
    }
}

impl Lookups {
    #[inline(always)]
    pub fn variable(&mut self, slot: u16) -> &mut (u32, Found) {
        &mut self.variables[usize::from(slot) % VARIABLE_SLOTS]
    }

    #[inline(always)]
    pub fn search(&mut self, start: u16, number: u16) -> &mut ((u32, [u16; 2]), Search) {
        // Line numbers are mostly multiples of ten, so the lowest bit says little.
        &mut self.searches[usize::from(start ^ number.rotate_right(1)) % SEARCH_SLOTS]
    }
}
