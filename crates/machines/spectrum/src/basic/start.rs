//! Switching on, and NEW.

use super::Interpreter;
use super::areas::END_MARKER;
use crate::board::font;
use crate::board::memory::RAM;
use crate::cpu::Cpu;
use crate::sysvar::*;
use crate::token::ENTER;

const USER_GRAPHICS: u16 = 65_368;
const WHITE: u8 = 7;
const BLACK_ON_WHITE: u8 = WHITE << 3;

impl Interpreter<'_> {
    /// As when the power comes on.
    pub fn reset(&mut self) {
        self.board.slice_mut(RAM, usize::from(u16::MAX)).fill(0);
        self.board.write(USER_GRAPHICS, font::user_graphics());
        self.board.set_word(UDG, USER_GRAPHICS);
        self.board.set_word(P_RAMT, u16::MAX);
        self.board.set_word(RAMTOP, USER_GRAPHICS - 1);
        self.board.set(RASP, 64);
        self.start_afresh();
    }

    /// As `NEW` does: what lies above RAMTOP is kept.
    pub fn start_afresh(&mut self) {
        let kept = [RAMTOP, P_RAMT, UDG, RASP].map(|address| (address, self.board.word(address)));
        let length = usize::from(self.board.word(RAMTOP).saturating_sub(RAM)) + 1;
        self.board.slice_mut(RAM, length).fill(0);
        for (address, value) in kept {
            self.board.set_word(address, value);
        }
        self.abandon_tasks();
        self.board.cpu = Cpu::default();
        self.board.write_ula(WHITE);
        self.state.has_unsaved_work = false;

        let program = self.board.model.program();
        self.state.searches.forget_program();
        let board = &mut *self.board;
        board.write(program, &[END_MARKER, ENTER, END_MARKER]);
        for (pointer, address) in [
            (CHARS, font::ADDRESS - 256),
            (PROG, program),
            (VARS, program),
            (DATADD, program - 1),
            (E_LINE, program + 1),
            (MEM, MEMBOT),
        ] {
            board.set_word(pointer, address);
        }
        for (address, value) in
            [(KSTATE, 0xff), (KSTATE + 4, 0xff), (ERR_NR, 0xff), (FLAGS, 0xcc), (NSPPC, 0xff)]
        {
            board.set(address, value);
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
            self.board.set(address, value);
        }
        self.clear_edit_line();
        self.console().set_up_channels();
        self.console().clear_printer_buffer();
        self.console().cls();
    }
}
