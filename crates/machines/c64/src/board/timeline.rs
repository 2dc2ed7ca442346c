//! How the processor's clock maps to real time.
//!
//! The video chip stops the processor on the first line of each row of text. Where it will is
//! settled at the start of a frame, so that a frame costs one event. The few cycles that sprites
//! take are spread evenly.

use crate::Clock;

pub const CYCLES_PER_LINE: u32 = 63;
pub const LINES: u32 = 312;
pub const CYCLES_PER_FRAME: u32 = CYCLES_PER_LINE * LINES;
pub const FRAME: u64 = CYCLES_PER_FRAME as u64;

const ROWS: u32 = 25;
const CYCLES_PER_ROW: u32 = 8 * CYCLES_PER_LINE;
/// When in its line a stall starts, and how long it lasts.
const STALL_START: u32 = 11;
const STALL: u32 = 43;

/// What the video chip takes from the processor in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Theft {
    pub first_bad_line: Option<u16>,
    pub by_sprites: u32,
}

#[derive(Clone, Debug, Hash)]
pub struct Timeline {
    frame_start: u64,
    clock_at_frame_start: Clock,
    /// Beyond the frame if there is none.
    first_stall: u32,
    /// The cycles of this frame that lie outside the stalls, and the processor's share of them.
    unstalled: u32,
    budget: u32,
    /// The real time of the next event, and the same by the processor's clock.
    pub event: u64,
    pub deadline: Clock,
}

impl Default for Timeline {
    fn default() -> Self {
        let (first_stall, unstalled, budget) = (u32::MAX, CYCLES_PER_FRAME, CYCLES_PER_FRAME);
        let (clock_at_frame_start, event, deadline) = (Clock(0), FRAME, Clock(FRAME));
        Self {
            frame_start: 0,
            clock_at_frame_start,
            first_stall,
            unstalled,
            budget,
            event,
            deadline,
        }
    }
}

impl Timeline {
    /// Real cycles since the frame began. Never later than the next event: the chips have not got
    /// that far yet.
    pub fn cycle(&self, clock: Clock) -> u32 {
        let mut spent = clock.0.saturating_sub(self.clock_at_frame_start.0).min(FRAME) as u32;
        if self.budget != self.unstalled {
            spent = (spent * self.unstalled).div_ceil(self.budget);
        }
        let since = spent.checked_sub(self.first_stall);
        let stalls = since.map_or(0, |since| since / (CYCLES_PER_ROW - STALL) + 1).min(ROWS);
        (spent + stalls * STALL).min((self.event - self.frame_start) as u32)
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
    pub fn next_frame(&mut self, Theft { first_bad_line, by_sprites }: Theft) {
        self.frame_start += FRAME;
        self.clock_at_frame_start.charge(self.budget);
        let stall_in = |line| u32::from(line) * CYCLES_PER_LINE + STALL_START;
        self.first_stall = first_bad_line.map_or(u32::MAX, stall_in);
        self.unstalled = CYCLES_PER_FRAME - first_bad_line.map_or(0, |_| ROWS * STALL);
        self.budget = self.unstalled - by_sprites;
    }

    /// Sets the next event, which is the end of the frame at the latest.
    #[inline]
    pub fn expect(&mut self, event: u64) {
        self.event = event.min(self.frame_end()).max(self.frame_start);
        let cycle = (self.event - self.frame_start) as u32;
        let since = cycle.saturating_sub(self.first_stall);
        let stalled = since / CYCLES_PER_ROW * STALL + (since % CYCLES_PER_ROW).min(STALL);
        let mut share = cycle - stalled.min(ROWS * STALL);
        if self.budget != self.unstalled {
            share = (share * self.budget).div_ceil(self.unstalled);
        }
        self.deadline = Clock(self.clock_at_frame_start.0 + u64::from(share));
    }
}
