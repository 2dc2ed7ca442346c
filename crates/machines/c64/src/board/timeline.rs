//! How the processor's clock maps to real time.
//!
//! The video chip takes some cycles of each frame for itself. They are spread evenly over the
//! frame, so that a frame costs one event and every raster line can still be seen by a program.

use crate::Clock;

pub const CYCLES_PER_LINE: u32 = 63;
pub const LINES: u32 = 312;
pub const CYCLES_PER_FRAME: u32 = CYCLES_PER_LINE * LINES;
pub const FRAME: u64 = CYCLES_PER_FRAME as u64;

#[derive(Clone, Debug, Hash)]
pub struct Timeline {
    frame_start: u64,
    clock_at_frame_start: Clock,
    /// The processor's cycles in this frame.
    budget: u64,
    /// The real time of the next event, and the same by the processor's clock.
    pub event: u64,
    pub deadline: Clock,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            frame_start: 0,
            clock_at_frame_start: Clock(0),
            budget: FRAME,
            event: FRAME,
            deadline: Clock(FRAME),
        }
    }
}

impl Timeline {
    /// Never later than the next event: the chips have not got that far yet.
    pub fn now(&self, clock: Clock) -> u64 {
        let spent = clock.0.saturating_sub(self.clock_at_frame_start.0);
        (self.frame_start + (spent * FRAME).div_ceil(self.budget)).min(self.event)
    }

    pub fn raster(&self, now: u64) -> u16 {
        ((now - self.frame_start) as u32 / CYCLES_PER_LINE % LINES) as u16
    }

    #[inline]
    pub fn frame_start(&self) -> u64 {
        self.frame_start
    }

    #[inline]
    pub fn frame_end(&self) -> u64 {
        self.frame_start + FRAME
    }

    #[inline]
    pub fn next_frame(&mut self, stolen_cycles: u32) {
        self.frame_start += FRAME;
        self.clock_at_frame_start.0 += self.budget;
        self.budget = FRAME - u64::from(stolen_cycles);
    }

    /// Sets the next event, which is the end of the frame at the latest.
    #[inline]
    pub fn expect(&mut self, event: u64) {
        self.event = event.min(self.frame_end()).max(self.frame_start);
        // Within a frame 32 bits are enough, and they divide more quickly.
        let share =
            ((self.event - self.frame_start) * self.budget + (FRAME - 1)) as u32 / CYCLES_PER_FRAME;
        self.deadline = Clock(self.clock_at_frame_start.0 + u64::from(share));
    }
}
