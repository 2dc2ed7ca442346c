//! Ways into the middle of a routine, which leave out its start or do only its end.

use super::{Served, go_on_with, pop_saved_word};
use crate::basic::Interpreter;
use crate::board::video::ROWS;
use crate::cpu::Cpu;
use crate::devices::console::{LEFT_EDGE, scan_keyboard};
use crate::rom::address::*;
use crate::schedule::Halt;
use crate::sysvar::{COORDS, DF_SZ, ERR_NR, NEW_KEY, SCR_CT};
use crate::token::control;

/// Where a late entry comes to the same as a routine that is served, with these registers.
pub fn equivalent(cpu: &mut Cpu, routine: u16) -> u16 {
    match routine {
        RESET_LATE => RESET,
        RESET_UNLESS_A => {
            cpu.de = u16::MAX;
            START
        }
        RESET_TO_DE => START,
        NEW_LATE => NEW,
        ERROR_MARKED_AT_HL | ERROR_UNMARKED | ERROR_INLINE => ERROR,
        REPORT_AT_ONCE => {
            cpu.iff1 = true;
            REPORT
        }
        BEEPER_LATE => BEEPER,
        USE_PERMANENT_COLOURS_LATE => USE_PERMANENT_COLOURS,
        PRINT_SPACE => {
            cpu.set_a(b' ');
            PRINT
        }
        PRINT_AND_RETURN => PRINT,
        CLEAR_LAST_LINE => {
            cpu.bc = u16::from_be_bytes([1, cpu.c()]);
            CLEAR_LINES
        }
        POSITION_AT_TOP | POSITION_ON_LOWER_SCREEN => {
            cpu.bc = u16::from_be_bytes([ROWS - u8::from(routine != POSITION_AT_TOP), LEFT_EDGE]);
            SET_POSITION
        }
        _ if LONE_RETURNS.contains(&routine) => RETURN,
        _ => routine,
    }
}

pub fn serve_printing(basic: &mut Interpreter, routine: u16) -> Served {
    let cpu = basic.board.cpu;
    let (a, [d, _], [h, _]) = (cpu.a(), cpu.de.to_be_bytes(), cpu.hl.to_be_bytes());
    match routine {
        PRINT_RIGHT => basic.console().print_at_once(&[control::RIGHT])?,
        PRINT_COMMA => basic.console().print(&[control::COMMA])?,
        FILL_TO_A => basic.console().print(&[control::TAB, a, 0])?,
        FILL_TO_H => basic.console().print(&[control::TAB, h, 0])?,
        PRINT_A_SPACES | PRINT_D_SPACES | PRINT_D_SPACES_LATE => {
            let count = if routine == PRINT_A_SPACES { a } else { d };
            basic.board.cpu.de &= 0xff;
            basic.console().print(&[b' '; 256][..=usize::from(count.wrapping_sub(1))])?;
        }
        PRINT_QUESTION_MARK => {
            basic.board.cpu.set_a(b'?');
            go_on_with(basic, PRINT_AND_STORE);
        }
        _ => return Ok(None),
    }
    Ok(Some(()))
}

pub fn serve_screen(basic: &mut Interpreter, routine: u16) -> Served {
    let (a, bc, hl) = (basic.board.cpu.a(), basic.board.cpu.bc, basic.board.cpu.hl);
    match routine {
        CLEAR_SCREEN_PLOTTING_AT_HL | CLEAR_SCREEN_KEEPING_COORDS | CLEAR_SCREEN_LATE => {
            let coords =
                if routine == CLEAR_SCREEN_PLOTTING_AT_HL { hl } else { basic.board.word(COORDS) };
            basic.console().clear_screen();
            basic.board.set_word(COORDS, coords);
        }
        SHRINK_LOWER_SCREEN => {
            basic.board.set(DF_SZ, 2);
            basic.console().home_lower_screen();
        }
        POSITION_AT_TOP_UNSCROLLED => {
            basic.board.set(SCR_CT, 1);
            go_on_with(basic, POSITION_AT_TOP);
        }
        SWAP_BC_TIMES_32 => {
            basic.board.cpu.hl = bc.swap_bytes();
            go_on_with(basic, HL_TIMES_32);
        }
        // Each address further on leaves out one doubling.
        HL_TIMES_32..=HL_TO_BC => {
            let product = hl << (HL_TO_BC - routine);
            (basic.board.cpu.bc, basic.board.cpu.hl) = (product, product);
        }
        BORDER_COLOURS_ONLY => basic.console().colour_lower_screen(a % 8),
        _ => return Ok(None),
    }
    Ok(Some(()))
}

pub fn serve_control(basic: &mut Interpreter, routine: u16) -> Served {
    match routine {
        ERROR_AS_SET => {
            basic.fail(basic.board.byte(ERR_NR).wrapping_add(1));
            return Err(Halt::Abandon);
        }
        INTERRUPT_UNCOUNTED => {
            scan_keyboard(basic.board);
            go_on_with(basic, INTERRUPT_END_HL);
        }
        // Each address further on takes one register fewer off the stack.
        INTERRUPT_END_DE..=ENABLE_INTERRUPTS | BEEPER_END => {
            let mut cpu = basic.board.cpu;
            let all = &mut *cpu;
            let saved = [&mut all.de, &mut all.bc, &mut all.hl, &mut all.af];
            for register in saved.into_iter().skip((routine - INTERRUPT_END_DE).into()) {
                *register = pop_saved_word(basic);
            }
            (cpu.pc, cpu.sp, cpu.iff1, cpu.iff2) =
                (basic.board.cpu.pc, basic.board.cpu.sp, true, true);
            basic.board.cpu = cpu;
        }
        FORGET_KEY => basic.board.set_flag(NEW_KEY, false),
        _ => return Ok(None),
    }
    Ok(Some(()))
}
