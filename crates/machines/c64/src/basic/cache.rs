//! Statements that have been decoded, kept until any byte that they depend on is written.

use std::sync::Arc;

use super::decode::decode;
use super::extensions::Extensions;
use super::op::{Entry, Unit};
use crate::board::Ram;

#[derive(Debug, Default)]
pub struct Cache {
    /// For each address, one more than the index of its unit.
    index: Vec<u16>,
    units: Vec<Arc<Unit>>,
    /// The last unit that could not be kept.
    passing: Option<Arc<Unit>>,
    epoch: u32,
}

impl Cache {
    #[inline(always)]
    pub fn unit(
        &mut self,
        ram: &mut Ram,
        start: u16,
        entry: Entry,
        stack_pointer: u8,
    ) -> &Arc<Unit> {
        if self.epoch != ram.epoch() {
            self.clear(ram.epoch());
        }
        let kept = self
            .index
            .get(usize::from(start))
            .map_or(usize::MAX, |&index| usize::from(index).wrapping_sub(1));
        let fits =
            |unit: &Arc<Unit>| unit.entry == entry && unit.stack_needed <= stack_pointer.into();
        if self.units.get(kept).is_some_and(fits) {
            return &self.units[kept];
        }
        self.fill(ram, start, entry, stack_pointer)
    }

    #[cold]
    fn clear(&mut self, epoch: u32) {
        self.epoch = epoch;
        for unit in self.units.drain(..) {
            self.index[usize::from(unit.start)] = 0;
        }
    }

    #[inline(never)]
    fn fill(&mut self, ram: &mut Ram, start: u16, entry: Entry, stack_pointer: u8) -> &Arc<Unit> {
        let extensions = Extensions::find(ram);
        let decoded = decode(ram.all(), start, entry, stack_pointer, extensions);
        if self.index.is_empty() {
            self.index = vec![0; 1 << 16];
        }
        let is_cut_short = decoded.unit.stack_needed > stack_pointer.into();
        if is_cut_short || start < Ram::SYSTEM_END || self.index[usize::from(start)] != 0 {
            return self.passing.insert(Arc::new(decoded.unit));
        }
        ram.watch(start.into()..decoded.furthest + 1);
        self.units.push(Arc::new(decoded.unit));
        self.index[usize::from(start)] = self.units.len() as u16;
        &self.units[self.units.len() - 1]
    }
}
