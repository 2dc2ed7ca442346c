//! The keyboard, the editor, pauses and the beeper.

use super::Served;
use crate::computer::Computer;
use crate::cost;
use crate::editor::Purpose;
use crate::keyboard::layout::Matrix;
use crate::schedule::Task;
use crate::sysvar::{CAPS_LOCK, INPUT_MODE};
use crate::z80::address::*;

const NO_KEY: u8 = 0xff;

impl Computer {
    pub(super) fn serve_keys_and_sound(&mut self, routine: u16) -> Served {
        match routine {
            KEY_SCAN => {
                self.charge(cost::INKEY);
                self.keyboard.note_poll();
                let matrix = self.keyboard.matrix;
                let mut numbers: Vec<u8> = matrix.key_numbers().collect();
                // A shift goes in D, and the other key in E.
                numbers.sort_by_key(|&number| {
                    Matrix::of_key_numbers([number; 2]).main_key().is_some()
                });
                let (key, shift) =
                    (numbers.pop().unwrap_or(NO_KEY), numbers.pop().unwrap_or(NO_KEY));
                self.registers.de = u16::from_be_bytes([shift, key]);
                self.registers.set_flags(false, matrix.is_legible());
            }
            KEY_TEST => {
                let [shift, key] = self.registers.de.to_be_bytes();
                let main_key = Matrix::of_key_numbers([shift, key]).main_key();
                self.registers.bc = u16::from_be_bytes([shift, self.registers.c()]);
                self.registers.de = key.into();
                self.registers.set_a(main_key.unwrap_or(key));
                self.registers.set_flags(main_key.is_some(), false);
            }
            KEY_DECODE => {
                let shifts = Matrix::of_key_numbers([self.registers.b(), NO_KEY]);
                let (key, mode) = (self.registers.de as u8, self.registers.c());
                self.registers.set_a(shifts.decode(key, mode, self.memory.flag(CAPS_LOCK)));
            }
            KEYBOARD => {
                self.charge(cost::INKEY);
                self.keyboard.note_poll();
                self.scan_keyboard();
            }
            KEY_INPUT | READ_CHANNEL | WAIT_KEY => {
                let code = self.take_key().map(|key| key.code).filter(|&code| code != 0);
                self.registers.set_a(code.unwrap_or_default());
                self.registers.set_flags(code.is_some(), code.is_none());
                if code.is_none() && routine == WAIT_KEY {
                    self.go_on_with(WAIT_KEY);
                    self.start(Task::Halt)?;
                }
            }
            EDITOR | SHOW_EDITED_LINE if self.memory.flag(INPUT_MODE) => {
                self.show_line(Purpose::MachineCode, true).ok();
                if routine == EDITOR {
                    self.start(Task::Edit(Purpose::MachineCode))?;
                }
            }
            CLEAR_EDITED_LINE => {
                let is_input = self.memory.flag(INPUT_MODE);
                let purpose = if is_input { Purpose::MachineCode } else { Purpose::Command };
                self.replace_line(purpose, &[], 0)?;
            }
            BREAK_KEY => self.registers.set_flags(!self.keyboard.matrix.has(Matrix::BREAK), false),
            PAUSE_BC => self.start_pause(self.registers.bc)?,
            BEEPER => self.start_beep(self.registers.hl, u32::from(self.registers.de) + 1)?,
            BEEP => self.beep()?,
            _ => return Ok(None),
        }
        Ok(Some(()))
    }
}
