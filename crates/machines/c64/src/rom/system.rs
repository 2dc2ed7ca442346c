//! The clock, memory, the vectors and resets.

use super::entry::*;
use super::{Exit, Rom};
use crate::basic;
use crate::board::{CIA_1, Origin};
use crate::cpu::{CARRY, NO_INTERRUPTS, ZERO};
use crate::kernal::{self, at};
use crate::trap::{Missing, Result};

// The block that is to be moved, and the end of its new place.
const MOVE_START: u16 = 95;
const MOVE_END: u16 = 90;
const MOVE_NEW_END: u16 = 88;
const PAGE: u16 = 0x100;

/// `SYS 64759` lands within an instruction. What the processor makes of it adds one to a byte, X
/// on from here, and then meets a BRK.
const STRAY_COUNTER: u16 = 0x6c58;

const STEP_POINTER: u32 = 11;
const MILLISECOND: u32 = 940;
const MEMORY_TEST: u32 = 2_000_000;

impl Rom<'_> {
    pub(super) fn system_call(&mut self, address: u16) -> Result<Exit> {
        let (cpu, board) = (&mut *self.cpu, &mut *self.board);
        match address {
            IOINIT => kernal::reset_chips(board),
            IOKEYS => kernal::start_jiffy_timer(board, true),
            IOKEYS_TIMER_SET => kernal::start_jiffy_timer(board, false),
            RAMTAS => self.test_memory(),
            RESTOR => kernal::restore_vectors(board),
            VECTOR => {
                let length = 2 * kernal::VECTORS.len() as u16;
                let (from, to) = if cpu.flag(CARRY) {
                    (at::IRQ_VECTOR, cpu.xy())
                } else {
                    (cpu.xy(), at::IRQ_VECTOR)
                };
                self.move_block(from, to, length.into())?;
            }
            UDTIM => kernal::tick_jiffy(board),
            RDTIM => [cpu.y, cpu.x, cpu.a] = board.ram.bytes(at::JIFFIES),
            SETTIM => board.ram.set_bytes(at::JIFFIES, [cpu.y, cpu.x, cpu.a]),
            UDTIM_STOP_KEY => kernal::look_at_stop_key(board),
            // STOP, and the entries that programs point its vector at to disable it.
            STOP => {
                cpu.a = board.ram[at::STOP_KEY];
                cpu.set_flag(ZERO, cpu.a == kernal::STOP_IS_DOWN);
            }
            NO_STOP_LOAD | NO_STOP_SETTIM | NO_STOP_RDTIM | NO_STOP_ERROR => {
                cpu.set_flag(ZERO, false)
            }
            // MEMTOP and MEMBOT, and MEMTOP's two halves.
            MEMTOP | MEMBOT | GETTOP | SETTOP => {
                let limit = if address == MEMBOT { at::MEMORY_START } else { at::MEMORY_END };
                if address == GETTOP || address != SETTOP && cpu.flag(CARRY) {
                    cpu.set_xy(board.ram.word(limit));
                }
                board.ram.set_word(limit, cpu.xy());
            }
            IOBASE => cpu.set_xy(CIA_1),
            SETMSG => board.ram.set(at::MESSAGES, cpu.a),
            SETTMO => board.ram.set(at::TIME_OUT, cpu.a),
            A0INT => cpu.set_flag(ZERO, kernal::has_cartridge(&board.ram)),
            W1MS => board.clock.charge(MILLISECOND),
            REASON => {
                let end = cpu.ay();
                self.basic().storage().claim(end.into())?;
            }
            // BLTU makes room and moves the end of the arrays, and then BLTUC moves a block.
            BLTU => return Ok(Exit::Call(REASON, BLTU_ROOM_MADE)),
            BLTU_ROOM_MADE | BLTUC => {
                if address == BLTU_ROOM_MADE {
                    board.ram.set_word(basic::at::FREE, cpu.ay());
                }
                let [start, end, new_end] =
                    [MOVE_START, MOVE_END, MOVE_NEW_END].map(|at| board.ram.word(at));
                let length = end.wrapping_sub(start);
                self.move_block(start, new_end.wrapping_sub(length), length.into())?;
            }
            BLTUC_LOOP | BLTUC_LOOP_NEXT => self.move_pages(address == BLTUC_LOOP)?,
            // CMPSTE and INCSAL: the KERNAL's pointer for a transfer, against its end and onward.
            CMPSTE => {
                board.clock.charge(STEP_POINTER);
                let [now, end] = [at::TRANSFER, at::LOAD_END].map(|at| board.ram.word(at));
                cpu.load(now.wrapping_sub(end).to_be_bytes()[0]);
                cpu.set_flag(CARRY, now >= end);
            }
            INCSAL => {
                board.clock.charge(STEP_POINTER);
                let next = board.ram.word(at::TRANSFER).wrapping_add(1);
                board.ram.set_word(at::TRANSFER, next);
                cpu.set_flag(ZERO, next == 0);
            }
            _ => return Ok(self.reset_call(address)),
        }
        Ok(Exit::Return)
    }

    /// The loop of BLTUC, which programs enter with counts of their own: Y bytes at the pointers,
    /// and then the pages below them, to make X in all. Zero counts as 256.
    fn move_pages(&mut self, includes_y: bool) -> Result<(), Missing> {
        let below = u16::from_be_bytes([self.cpu.x.wrapping_sub(1), 0]);
        let first = u32::from(self.cpu.y.wrapping_sub(1)) + 1;
        let [from, to] = [MOVE_END, MOVE_NEW_END].map(|at| self.board.ram.word(at));
        if includes_y {
            let y = self.cpu.y.into();
            self.move_block(from.wrapping_add(y), to.wrapping_add(y), 1)?;
        }
        let [from, to] = [from, to].map(|top| top.wrapping_sub(below));
        self.move_block(from, to, u32::from(below) + first)?;
        self.board.ram.set_word(MOVE_END, from.wrapping_sub(PAGE));
        self.board.ram.set_word(MOVE_NEW_END, to.wrapping_sub(PAGE));
        self.cpu.set_xy(0);
        Ok(())
    }

    /// From the last byte down. Moved on to itself, the ROM goes to the RAM beneath.
    fn move_block(&mut self, from: u16, to: u16, length: u32) -> Result<(), Missing> {
        for offset in (0..length).rev().map(|offset| offset as u16) {
            self.board.clock.charge(basic::MOVE_BYTE);
            let (from, to) = (from.wrapping_add(offset), to.wrapping_add(offset));
            match self.board.read(from) {
                Err(_) if from == to => self.board.write_beneath(to, Origin::Copied),
                byte => self.board.write(to, byte?),
            }
        }
        Ok(())
    }

    fn test_memory(&mut self) {
        self.board.clock.charge(MEMORY_TEST);
        kernal::clear_memory(self.board);
    }

    fn reset_call(&mut self, address: u16) -> Exit {
        let next = match address {
            RESET if kernal::has_cartridge(&self.board.ram) => {
                self.cpu.set_flag(NO_INTERRUPTS, true);
                self.board.ram.word(at::CARTRIDGE)
            }
            RESET | RESET_NO_CARTRIDGE | RESET_CHIPS => {
                self.cpu.set_flag(NO_INTERRUPTS, true);
                kernal::reset_chips(self.board);
                RESET_MEMORY
            }
            RESET_MEMORY => {
                self.cpu.set_flag(NO_INTERRUPTS, true);
                self.test_memory();
                RESET_VECTORS
            }
            RESET_VECTORS => {
                kernal::restore_vectors(self.board);
                RESET_EDITOR
            }
            RESET_EDITOR => {
                kernal::reset_editor(self.board);
                RESET_BASIC
            }
            RESET_BASIC | RESET_BASIC_JUMP => {
                self.cpu.set_flag(NO_INTERRUPTS, false);
                COLD_START
            }
            RESET_STRAY => {
                let counter = STRAY_COUNTER + u16::from(self.cpu.x);
                self.board.write(counter, self.board.ram[counter].wrapping_add(1));
                return self.break_to(A0INT);
            }
            // What BRK does, and RUN/STOP with RESTORE; and the same with the vectors left alone.
            TIMB | TIMB_VECTORS_KEPT => {
                if address == TIMB {
                    kernal::restore_vectors(self.board);
                }
                kernal::reset_chips(self.board);
                kernal::reset_editor(self.board);
                WARM_START
            }
            _ => return Exit::NotMine,
        };
        Exit::Jump(next)
    }
}
