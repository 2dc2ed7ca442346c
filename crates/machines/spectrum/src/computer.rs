//! The whole state of a machine, and switching it on.

use typein_core::{Cached, FileReply, NoticeLog, Status, Stepper, Stop, Unhashed};

use crate::basic::Evaluation;
use crate::display::font;
use crate::keyboard::Keyboard;
use crate::memory::{Memory, RAM};
use crate::number::Calculator;
use crate::schedule::Task;
use crate::sound::{Ay, Mixer};
use crate::sysvar::*;
use crate::tape::Deck;
use crate::token::ENTER;
use crate::z80::Registers;
use crate::{Model, basic};

const USER_GRAPHICS: u16 = 65_368;
const WHITE: u8 = 7;
const BLACK_ON_WHITE: u8 = WHITE << 3;

#[derive(Clone, Hash)]
pub struct Computer {
    pub model: Model,
    pub memory: Memory,
    /// T-states since it was switched on. It runs ahead of the frames by up to one piece of work.
    pub clock: u64,
    pub frame_end: u64,
    /// What is under way, the innermost last.
    pub tasks: Vec<Task>,
    pub evaluation: Evaluation,
    /// Where the machine stack starts, just below the `GO SUB` entries.
    pub stack_base: u16,
    /// Characters yet to be printed, the next one last.
    pub output: Vec<u8>,
    pub registers: Registers,
    /// An interrupt has come that a program's own routine is to handle.
    pub hook_is_due: bool,
    pub keyboard: Keyboard,
    /// The last byte written to port 254: border and speaker.
    pub ula: u8,
    pub ay: Ay,
    pub deck: Deck,
    pub reply: Option<FileReply>,
    /// How the last command ended and when, until the next one starts.
    pub outcome: Option<Outcome>,
    pub has_unsaved_work: bool,
    pub notices: NoticeLog,
    pub stepper: Stepper,
    pub mixer: Cached<Mixer>,
    /// These two have a meaning only while it advances.
    pub ticks_left: Unhashed<u32>,
    pub stop: Unhashed<Option<Stop>>,
}

#[derive(Clone, Hash)]
pub struct Outcome {
    pub status: Status,
    pub clock: u64,
    /// SUBPPC moves on after a STOP, for CONTINUE.
    pub statement: u8,
}

impl Computer {
    pub fn new(model: Model) -> Self {
        let mut computer = Self {
            model,
            memory: Memory::new(model),
            clock: 0,
            frame_end: model.cycles_per_frame().into(),
            tasks: Vec::new(),
            evaluation: Evaluation::default(),
            stack_base: 0,
            output: Vec::new(),
            registers: Registers::default(),
            hook_is_due: false,
            keyboard: Keyboard::default(),
            ula: 0,
            ay: Ay::default(),
            deck: Deck::default(),
            reply: None,
            outcome: None,
            has_unsaved_work: false,
            notices: NoticeLog::default(),
            stepper: Stepper::default(),
            mixer: Cached::default(),
            ticks_left: Unhashed::default(),
            stop: Unhashed::default(),
        };
        computer.reset();
        computer.clock = 0;
        computer
    }

    #[inline]
    pub fn charge(&mut self, cycles: u64) {
        self.clock += cycles;
    }

    #[inline]
    pub fn calculator(&mut self) -> Calculator<'_> {
        Calculator { clock: &mut self.clock, model: self.model }
    }

    /// Tells the user something, unless a notice that starts with `subject` has been given.
    pub fn notice(&mut self, subject: &str, detail: impl FnOnce(&Self) -> String) {
        if self.notices.lacks(subject) {
            self.notices.add(format!("{subject}{}", detail(self)));
        }
    }

    /// As when the power comes on.
    pub fn reset(&mut self) {
        self.memory.slice_mut(RAM, usize::from(u16::MAX)).fill(0);
        self.memory.write(USER_GRAPHICS, font::user_graphics());
        self.memory.set_word(UDG, USER_GRAPHICS);
        self.memory.set_word(P_RAMT, u16::MAX);
        self.memory.set_word(RAMTOP, USER_GRAPHICS - 1);
        self.memory.set(RASP, 64);
        self.start_afresh();
    }

    /// As `NEW` does: what lies above RAMTOP is kept.
    pub fn start_afresh(&mut self) {
        let kept = [RAMTOP, P_RAMT, UDG, RASP].map(|address| (address, self.memory.word(address)));
        let length = usize::from(self.memory.word(RAMTOP).saturating_sub(RAM)) + 1;
        self.memory.slice_mut(RAM, length).fill(0);
        for (address, value) in kept {
            self.memory.set_word(address, value);
        }
        self.abandon_tasks();
        self.registers = Registers::default();
        self.ula = WHITE;
        self.has_unsaved_work = false;

        let program = self.model.program();
        let memory = &mut self.memory;
        memory.forget_program();
        memory.write(program, &[basic::END_MARKER, ENTER, basic::END_MARKER]);
        for (pointer, address) in [
            (CHARS, font::ADDRESS - 256),
            (PROG, program),
            (VARS, program),
            (DATADD, program - 1),
            (E_LINE, program + 1),
            (MEM, MEMBOT),
        ] {
            memory.set_word(pointer, address);
        }
        for (address, value) in
            [(KSTATE, 0xff), (KSTATE + 4, 0xff), (ERR_NR, 0xff), (FLAGS, 0xcc), (NSPPC, 0xff)]
        {
            memory.set(address, value);
        }
        self.empty_machine_stack();
        self.restore_settings();
    }

    /// Puts back the colours, the streams and the repeat of keys, and clears the screen.
    pub fn restore_settings(&mut self) {
        for (address, value) in [
            (REPDEL, 35),
            (REPPER, 5),
            (DF_SZ, 2),
            (BORDCR, BLACK_ON_WHITE),
            (ATTR_P, BLACK_ON_WHITE),
            (ATTR_T, BLACK_ON_WHITE),
        ] {
            self.memory.set(address, value);
        }
        self.clear_edit_line();
        self.set_up_channels();
        self.clear_printer_buffer();
        self.cls();
    }
}
