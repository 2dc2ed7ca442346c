//! The border's changes of colour, which show as stripes while they keep coming.

use std::collections::VecDeque;

use typein_core::Margin;

use super::video::{DISPLAY_START, HEIGHT, LINE_CYCLES, WIDTH};
use crate::Model;

/// Its depth in pixels.
const SIZE: usize = 32;

/// The latest changes: when, and the colours before and after it.
#[derive(Clone, Default, Hash)]
pub struct Border(VecDeque<(u64, u8, u8)>);

impl Border {
    pub fn change(&mut self, clock: u64, from: u8, to: u8) {
        self.0.push_back((clock, from, to));
    }

    pub fn forget_before(&mut self, clock: u64) {
        while self.0.front().is_some_and(|change| change.0 < clock) {
            self.0.pop_front();
        }
    }

    /// Of the frame that ended at `end`. A change that the frame before had no share in shows at
    /// once all round, so that a still picture of a program's `BORDER` is not split.
    pub fn stripes(&self, end: u64, model: Model) -> Option<Margin> {
        let frame = u64::from(model.cycles_per_frame());
        let start = end.checked_sub(frame)?;
        let earlier = self.0.partition_point(|change| change.0 < start);
        let is_steady = earlier > 0 && self.0[earlier - 1].0 + frame >= start;
        let mut changes = self.0.range(earlier..).peekable();
        let mut colour = changes.peek().filter(|change| is_steady && change.0 < end)?.1;
        let corner = start + u64::from(DISPLAY_START - SIZE as u32 * LINE_CYCLES) - SIZE as u64 / 2;
        let mut pixels = Vec::new();
        for line in 0..(HEIGHT + 2 * SIZE) as u64 {
            // The ULA takes up the colour once for eight pixels, which is every four T-states.
            for eighth in 0..(WIDTH + 2 * SIZE) as u64 / 8 {
                let beam = corner + line * u64::from(LINE_CYCLES) + 4 * eighth;
                while let Some(change) = changes.next_if(|change| change.0 <= beam) {
                    colour = change.2;
                }
                pixels.extend([colour; 8]);
            }
        }
        Some(Margin { size: SIZE, pixels })
    }
}
