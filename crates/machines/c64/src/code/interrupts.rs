//! Interrupts. The usual one is served without the processor; a program's own runs on it.

use super::Exit;
use super::processor::{BREAK, NO_INTERRUPTS, UNUSED};
use crate::Clock;
use crate::computer::{Activity, Computer};
use crate::editor::Store;
use crate::kernal::{self, at};

const NMI_ADDRESS: u16 = 0xfffa;
const IRQ_ADDRESS: u16 = 0xfffe;
const WHOLE_IRQ: u16 = 0xea31;
/// A program points the vector here to stop the jiffy clock, and with it RUN/STOP.
const IRQ_WITHOUT_CLOCK: u16 = 0xea34;
const SCAN_KEYS: u16 = 0xea87;
const AFTER_KEYS: u16 = 0xea7e;
const AFTER_STOP_TEST: u16 = 0xfe64;
/// What BRK does, and RUN/STOP with RESTORE.
const WARM_START: u16 = 0xfe66;
/// Where an interrupt returns to when it broke into one of our routines, or into BASIC.
const RESUME: u16 = 0xe4d2;

/// Entering and leaving, with the registers saved and restored.
const OVERHEAD: u32 = 58;
const ENTER: u32 = 7;
/// The whole of the usual interrupt, when no key is down and the cursor is off.
pub const IDLE_INTERRUPT: u32 = OVERHEAD + kernal::IDLE_INTERRUPT;
/// The processor's stack could not hold more than this many.
const MOST_NESTED: usize = 64;

#[derive(Clone, Debug, Default, Hash)]
pub struct Interrupts {
    /// The level of the second CIA's line, which acts only when it rises.
    was_nmi: bool,
    /// The RESTORE key has been struck.
    pub wants_nmi: bool,
    nested: Vec<Interrupted>,
}

impl Interrupts {
    pub fn abandon(&mut self) {
        self.nested.clear();
    }
}

/// What was going on when an interrupt came.
#[derive(Clone, Debug, Hash)]
struct Interrupted {
    activity: Activity,
    counter: u16,
    /// The cycles that it had been charged in advance, which pass after the interrupt.
    owed: u64,
}

impl Computer {
    /// Whether the timer's next interrupt would be taken, and cost [`IDLE_INTERRUPT`].
    #[inline]
    pub fn has_idle_interrupt(&self) -> bool {
        !(self.interrupts.was_nmi || self.interrupts.wants_nmi || self.cpu.flag(NO_INTERRUPTS))
            && self.board.ram.word(at::IRQ_VECTOR) == WHOLE_IRQ
            && self.board.has_kernal()
            && kernal::is_idle(&self.board)
    }

    /// `due` is when the chips asked. The clock may be well past that, within a long operation.
    #[inline(always)]
    pub fn take_interrupts(&mut self, due: Clock) {
        let (interrupts, is_nmi) = (&mut self.interrupts, self.board.cias[1].is_interrupting());
        if !std::mem::replace(&mut interrupts.was_nmi, is_nmi) && is_nmi || interrupts.wants_nmi {
            interrupts.wants_nmi = false;
            self.interrupt(NMI_ADDRESS, due);
        } else if self.board.wants_interrupt() && !self.cpu.flag(NO_INTERRUPTS) {
            let vector = self.board.ram.word(at::IRQ_VECTOR);
            if !matches!(vector, WHOLE_IRQ | IRQ_WITHOUT_CLOCK)
                || !self.board.has_kernal()
                || kernal::needs_own_decoder(&self.board)
            {
                return self.interrupt(IRQ_ADDRESS, due);
            }
            self.board.clock.charge(OVERHEAD);
            if vector == WHOLE_IRQ {
                kernal::tick_jiffy(&mut self.board);
            }
            kernal::keep_house(&mut self.board);
            kernal::scan_keys(&mut self.board);
            self.board.cias[0].acknowledge();
        }
    }

    #[inline(never)]
    fn interrupt(&mut self, vector: u16, due: Clock) {
        const LONGEST_INSTRUCTION: u64 = 8;
        self.unknowns.shelve(self.cpu.stack_pointer);
        let owed = self.board.clock.0.saturating_sub(due.0);
        if matches!(self.activity, Activity::MachineCode) && owed <= LONGEST_INSTRUCTION {
            self.push_word(self.cpu.counter);
        } else {
            let nested = &mut self.interrupts.nested;
            if nested.len() == MOST_NESTED {
                nested.remove(0);
            }
            let activity = std::mem::take(&mut self.activity);
            nested.push(Interrupted { activity, counter: self.cpu.counter, owed });
            self.board.clock.0 -= owed;
            self.push_word(RESUME);
        }
        self.board.clock.charge(ENTER);
        self.push(self.cpu.flags & !BREAK | UNUSED);
        self.cpu.set_flag(NO_INTERRUPTS, true);
        self.run_code_at(u16::from_le_bytes([self.board.get(vector), self.board.get(vector + 1)]));
    }

    /// As a BRK instruction would, whose routine returns to `back`.
    pub(super) fn break_to(&mut self, back: u16) -> Exit {
        self.board.clock.charge(ENTER);
        self.push_word(back);
        self.push(self.cpu.flags | BREAK | UNUSED);
        self.cpu.set_flag(NO_INTERRUPTS, true);
        self.dispatch_interrupt()
    }

    /// The entry points of the ROM's own interrupt routines.
    pub(super) fn interrupt_call(&mut self, address: u16) -> Exit {
        match address {
            RESUME => self.resume_interrupted(),
            0xff48 => self.dispatch_interrupt(),
            WHOLE_IRQ => {
                kernal::tick_jiffy(&mut self.board);
                self.jump_to(IRQ_WITHOUT_CLOCK)
            }
            IRQ_WITHOUT_CLOCK | 0xea61 | 0xea7b => {
                kernal::keep_house(&mut self.board);
                self.call(SCAN_KEYS, AFTER_KEYS)
            }
            AFTER_KEYS => {
                self.board.cias[0].acknowledge();
                self.restore_registers_and_return()
            }
            0xea81 | 0xfebc | 0xfe72 => self.restore_registers_and_return(),
            0xea86 | 0xfec1 => self.return_from_interrupt(),

            0xfe43 => self.jump_through(at::NMI_VECTOR),
            0xfe47 => {
                self.push_registers();
                self.jump_to(0xfe4c)
            }
            // An NMI that the second CIA did not cause is the RESTORE key's.
            0xfe4c | 0xfe51 if self.board.cias[1].is_interrupting() => {
                self.board.cias[1].acknowledge();
                self.restore_registers_and_return()
            }
            0xfe4c | 0xfe51 | 0xfe56 if kernal::has_cartridge(&self.board.ram) => {
                self.jump_through(at::CARTRIDGE + 2)
            }
            0xfe4c | 0xfe51 | 0xfe56 | 0xfe5e => {
                kernal::look_at_stop_key(&mut self.board);
                self.call(self.board.ram.word(at::STOP_VECTOR), AFTER_STOP_TEST)
            }
            AFTER_STOP_TEST if self.cpu.is_zero() => self.jump_to(WARM_START),
            AFTER_STOP_TEST => self.restore_registers_and_return(),
            _ => Exit::NotMine,
        }
    }

    fn push_registers(&mut self) {
        [self.cpu.a, self.cpu.x, self.cpu.y].into_iter().for_each(|byte| self.push(byte));
    }

    /// What the ROM does first on an IRQ or a BRK.
    fn dispatch_interrupt(&mut self) -> Exit {
        self.board.clock.charge(OVERHEAD / 2);
        let flags = self.pull();
        self.push(flags);
        self.push_registers();
        self.jump_through(if flags & BREAK == 0 { at::IRQ_VECTOR } else { at::BRK_VECTOR })
    }

    fn restore_registers_and_return(&mut self) -> Exit {
        self.board.clock.charge(OVERHEAD / 4);
        [self.cpu.y, self.cpu.x, self.cpu.a] = [self.pull(), self.pull(), self.pull()];
        self.return_from_interrupt()
    }

    fn return_from_interrupt(&mut self) -> Exit {
        self.cpu.flags = self.pull();
        let address = self.pull_word();
        self.jump_to(address)
    }

    fn resume_interrupted(&mut self) -> Exit {
        match self.interrupts.nested.pop() {
            Some(Interrupted { activity, counter, owed }) => {
                (self.activity, self.cpu.counter) = (activity, counter);
                self.board.clock.0 += owed;
            }
            None => self.ready(),
        }
        Exit::Elsewhere
    }
}
