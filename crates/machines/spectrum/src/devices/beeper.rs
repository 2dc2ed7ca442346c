//! The ROM's square wave, for BEEP and the editor's clicks.

use crate::board::Board;
use crate::board::ports::{SPEAKER, TAPE_OUT};
use crate::schedule::{Schedule, Step, Task};
use crate::sysvar::BORDCR;

/// Half a cycle takes 4 T-states for each unit of delay, and this many more.
const HALF_CYCLE_OVERHEAD: u32 = 118;

#[derive(Clone, Copy, Hash)]
pub struct Beep {
    half_cycle: u32,
    halves_left: u32,
}

pub fn start(schedule: &mut Schedule, delay: u16, cycles: u32) -> Step {
    if cycles == 0 {
        return Ok(());
    }
    let half_cycle = 4 * u32::from(delay) + HALF_CYCLE_OVERHEAD;
    schedule.start(Task::Beep(Beep { half_cycle, halves_left: 2 * cycles }))
}

impl Beep {
    /// Interrupts are off meanwhile, so FRAMES stands still and keys go unnoticed.
    pub fn sound(mut self, board: &mut Board, schedule: &mut Schedule) -> Step {
        let border = board.byte(BORDCR) >> 3 & 7 | TAPE_OUT;
        while self.halves_left > 0 && !board.is_frame_over() {
            board.write_ula(border | (SPEAKER * u8::from(self.halves_left.is_multiple_of(2))));
            self.halves_left -= 1;
            // It returns as soon as the speaker has come back for the last time.
            board.charge(if self.halves_left > 0 { self.half_cycle.into() } else { 0 });
        }
        board.cpu.iff1 = self.halves_left == 0;
        if self.halves_left > 0 { schedule.start(Task::Beep(self)) } else { Ok(()) }
    }
}
