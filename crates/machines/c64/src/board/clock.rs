//! The count of processor cycles that work has cost.

/// PAL processor cycles in a second.
pub const CYCLES_PER_SECOND: u32 = 985_248;

/// Cycles that the processor has spent. Those that the video chip steals are not among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Clock(pub u64);

impl Clock {
    #[inline]
    pub fn charge(&mut self, cycles: u32) {
        self.0 += u64::from(cycles);
    }
}
