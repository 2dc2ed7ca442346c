//! Starting afresh: power-on, NEW, RUN and CLR.

use super::{Basic, EMPTY_STACK, VECTORS, at};
use crate::board::STACK;
use crate::control::Activity;
use crate::rom::entry::{FACINX, FCERR, GIVAYF};
use crate::rom::{self, JMP};
use crate::{Rnd, kernal};

const CONVERSION_VECTORS: u16 = 3;

const CLEAR: u32 = 150;

impl Basic<'_> {
    pub fn restore_basic_vectors(&mut self) {
        for (vector, target) in (at::ERROR_VECTOR..).step_by(2).zip(VECTORS) {
            self.board.ram.set_word(vector, target);
        }
    }

    /// BASIC's part of power-on, up to the first READY.
    pub fn switch_on(&mut self) {
        self.restore_basic_vectors();
        self.lay_out_memory();
        self.put_message(rom::at::BANNER);
        self.put_free_memory();
        self.erase_program();
        self.ready();
        self.state.ending = None;
    }

    /// Starts the program, as RUN at the prompt would.
    pub fn run(&mut self) {
        self.restart();
        self.control.activity = Activity::Statements;
    }

    /// BASIC takes the memory that the KERNAL says there is.
    pub fn lay_out_memory(&mut self) {
        self.restore_reader();
        self.enter_direct_mode();
        self.storage().drop_temporaries();
        let ram = &mut self.board.ram;
        ram.set(at::USR_JUMP, JMP);
        ram.set_word(at::USR_JUMP + 1, FCERR);
        ram.set_word(CONVERSION_VECTORS, FACINX);
        ram.set_word(CONVERSION_VECTORS + 2, GIVAYF);
        ram.set_bytes(at::SEED, Rnd::POWER_ON.0.to_bytes());
        ram.set_word(at::MEMORY_END, ram.word(kernal::at::MEMORY_END));
        let bottom = ram.word(kernal::at::MEMORY_START);
        ram.set(bottom, 0);
        ram.set_word(at::PROGRAM, bottom.wrapping_add(1));
    }

    pub fn put_free_memory(&mut self) {
        let ram = &self.board.ram;
        self.put_whole_number(ram.word(at::MEMORY_END).wrapping_sub(ram.word(at::PROGRAM)));
        self.put_message(rom::at::BYTES_FREE);
    }

    /// NEW.
    pub fn erase_program(&mut self) {
        let start = self.board.ram.word(at::PROGRAM);
        self.board.ram.set_word(start, 0);
        self.board.ram.set_word(at::VARIABLES, start.wrapping_add(2));
        self.state.is_edited = false;
        self.clear();
    }

    /// RUN.
    pub fn restart(&mut self) {
        self.clear();
        self.board.ram.set(kernal::at::MESSAGES, 0);
        self.board.keyboard.forget_program();
        self.go_to(self.board.ram.word(at::PROGRAM).wrapping_sub(1));
    }

    /// CLR.
    pub fn clear(&mut self) {
        self.kernal().forget_files();
        self.clear_variables();
    }

    pub fn clear_variables(&mut self) {
        self.board.clock.charge(CLEAR);
        let ram = &mut self.board.ram;
        ram.set_word(at::STRINGS, ram.word(at::MEMORY_END));
        ram.set_word(at::ARRAYS, ram.word(at::VARIABLES));
        ram.set_word(at::FREE, ram.word(at::VARIABLES));
        self.restore();
        self.empty_stack();
    }

    pub fn restore(&mut self) {
        self.board.ram.set_word(at::DATA, self.board.ram.word(at::PROGRAM).wrapping_sub(1));
    }

    pub fn empty_stack(&mut self) {
        self.storage().drop_temporaries();
        self.drop_frames();
    }

    /// After this, CONT cannot continue.
    pub fn drop_frames(&mut self) {
        self.state.abandon_statement();
        self.cpu.stack_pointer = EMPTY_STACK;
        self.board.ram.set(STACK + 1 + u16::from(EMPTY_STACK), 0);
        self.board.ram.set(at::OLD_TEXT + 1, 0);
    }
}
