//! A short cut through the chips' events, for the state in which most programs leave them.
//!
//! With no key down and nothing hooked, the end of a frame changes nothing and the keyboard
//! interrupt only counts. A statement can span dozens of these, so they are passed in one go.

use crate::computer::Computer;
use crate::kernal;

impl Computer {
    /// Whether the interpreter has to give way to the main loop before it goes on.
    #[inline(always)]
    pub fn is_held_up(&mut self) -> bool {
        self.board.is_due() && !self.pass_usual_events()
    }

    /// False if an event is left that the main loop has to see.
    #[inline(never)]
    fn pass_usual_events(&mut self) -> bool {
        // Stepping takes the long way, so that a test can compare the two.
        if !self.board.is_usual() || !self.has_idle_interrupt() || self.stepper.is_on() {
            return false;
        }
        let interrupts = self.board.pass_usual_events(crate::code::IDLE_INTERRUPT);
        if interrupts > 0 {
            kernal::note_idle_interrupts(&mut self.board, interrupts);
        }
        !self.board.is_due()
    }
}
