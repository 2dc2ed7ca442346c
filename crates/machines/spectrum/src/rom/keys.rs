//! The keyboard, the editor, pauses and the beeper.

use super::{Served, go_on_with};
use crate::basic::Interpreter;
use crate::board::layout::Matrix;
use crate::devices::beeper;
use crate::devices::console::scan_keyboard;
use crate::editor::{EditMode, Editor};
use crate::rom::address::*;
use crate::schedule::Task;
use crate::sysvar::{CAPS_LOCK, INPUT_MODE};

const NO_KEY: u8 = 0xff;

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    match routine {
        KEY_SCAN => {
            basic.board.keyboard.note_poll();
            let matrix = basic.board.keyboard.matrix;
            let mut numbers: Vec<u8> = matrix.key_numbers().collect();
            // A shift goes in D, and the other key in E.
            numbers.sort_by_key(|&number| Matrix::of_key_numbers([number; 2]).main_key().is_some());
            let (key, shift) = (numbers.pop().unwrap_or(NO_KEY), numbers.pop().unwrap_or(NO_KEY));
            basic.board.cpu.de = u16::from_be_bytes([shift, key]);
            basic.board.cpu.set_flags(false, matrix.is_legible());
        }
        KEY_TEST => {
            let [shift, key] = basic.board.cpu.de.to_be_bytes();
            let main_key = Matrix::of_key_numbers([shift, key]).main_key();
            basic.board.cpu.bc = u16::from_be_bytes([shift, basic.board.cpu.c()]);
            basic.board.cpu.de = key.into();
            basic.board.cpu.set_a(main_key.unwrap_or(key));
            basic.board.cpu.set_flags(main_key.is_some(), false);
        }
        KEY_DECODE => {
            let shifts = Matrix::of_key_numbers([basic.board.cpu.b(), NO_KEY]);
            let (key, mode) = (basic.board.cpu.de as u8, basic.board.cpu.c());
            basic.board.cpu.set_a(shifts.decode(key, mode, basic.board.flag(CAPS_LOCK)));
        }
        KEYBOARD => {
            basic.board.keyboard.note_poll();
            scan_keyboard(basic.board);
        }
        KEY_INPUT | READ_CHANNEL | WAIT_KEY => {
            let code = basic.console().take_key().map(|key| key.code).filter(|&code| code != 0);
            basic.board.cpu.set_a(code.unwrap_or_default());
            basic.board.cpu.set_flags(code.is_some(), code.is_none());
            if code.is_none() && routine == WAIT_KEY {
                go_on_with(basic, WAIT_KEY);
                basic.schedule.start(Task::AwaitInterrupt)?;
            }
        }
        EDITOR | SHOW_EDITED_LINE if basic.board.flag(INPUT_MODE) => {
            Editor::new(basic, EditMode::MachineCode).show_line(true).ok();
            if routine == EDITOR {
                basic.schedule.start(Task::Edit(EditMode::MachineCode))?;
            }
        }
        CLEAR_EDITED_LINE => {
            let is_input = basic.board.flag(INPUT_MODE);
            let mode = if is_input { EditMode::MachineCode } else { EditMode::Command };
            Editor::new(basic, mode).replace_line(&[], 0)?;
        }
        BREAK_KEY => {
            basic.board.cpu.set_flags(!basic.board.keyboard.matrix.has(Matrix::BREAK), false)
        }
        PAUSE_BC => basic.start_pause(basic.board.cpu.bc)?,
        BEEPER => {
            beeper::start(basic.schedule, basic.board.cpu.hl, u32::from(basic.board.cpu.de) + 1)?
        }
        BEEP => basic.beep()?,
        _ => return Ok(None),
    }
    Ok(Some(()))
}
