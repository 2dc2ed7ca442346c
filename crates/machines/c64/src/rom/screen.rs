//! The screen editor and the keyboard.

use super::entry::*;
use super::{Exit, Rom};
use crate::cpu::{CARRY, NEGATIVE, NO_INTERRUPTS};
use crate::editor::{COLUMNS, Editor, ROWS, at};
use crate::{kernal, petscii};

impl Rom<'_> {
    pub(super) fn screen_call(&mut self, address: u16) -> Exit {
        let (cpu, board) = (&mut *self.cpu, &mut *self.board);
        match address {
            PLOT | PLOT_SET | PLOT_STORED | PLOT_READ => {
                let only_reads = address == PLOT_READ || address == PLOT && cpu.flag(CARRY);
                if !only_reads {
                    if address != PLOT_STORED {
                        board.ram.set(at::ROW, cpu.x);
                        board.ram.set(at::COLUMN, cpu.y);
                    }
                    Editor::new(board).locate();
                }
                (cpu.x, cpu.y) = (board.ram[at::ROW], board.ram[at::COLUMN]);
            }
            STUPT => Editor::new(board).locate(),
            NXTD => Editor::new(board).home(),
            CLSR => Editor::new(board).clear(),
            CLSR_LINKS_KEPT => Editor::new(board).clear_down_to(ROWS - 1),
            CLSR_UP_FROM_X => Editor::new(board).clear_down_to(cpu.x),
            CLRLN => Editor::new(board).clear_row(cpu.x),
            CLRLN_UP_TO_Y => Editor::new(board).clear_columns(cpu.x, cpu.y),
            QTSWC => Editor::new(board).note_quote(cpu.a),
            CHKCOL => Editor::new(board).choose_colour(cpu.a),
            PRT_EXIT => {
                [cpu.y, cpu.x, cpu.a] = [(); 3].map(|()| cpu.pull(&board.ram));
                cpu.set_flag(CARRY | NO_INTERRUPTS, false);
            }
            SETPNT => Editor::new(board).point_at(cpu.x),
            SCOLOR => Editor::new(board).point_at_colours(),
            SCROL => {
                Editor::new(board).scroll();
                cpu.x = board.ram[at::ROW];
            }
            NEWLIN | NEWLX => {
                let row = if address == NEWLIN { board.ram[at::ROW] } else { cpu.x };
                Editor::new(board).open_row_below(row);
            }
            NEWLX_FROM_X => Editor::new(board).open_row_from(cpu.x),
            // A row's copy, the same with its source's page already set, and its pointers to colours.
            SCRLIN | SCRLIN_PAGE_SET => {
                if address == SCRLIN {
                    Editor::new(board).choose_source(cpu.a);
                }
                Editor::new(board).copy_source();
                cpu.y = u8::MAX;
                cpu.set_flag(NEGATIVE, true);
            }
            TOFROM => Editor::new(board).point_at_source_colours(),
            // The cursor's colour, for the cell that is Y along its line.
            CLEAR_COLOUR => {
                cpu.load(board.ram[at::COLOUR]);
                board.write(board.ram.word(at::COLOUR_LINE).wrapping_add(cpu.y.into()), cpu.a);
            }
            PRT => Editor::new(board).print(cpu.a),
            WLOGIC => Editor::new(board).advance(),
            NXLN => Editor::new(board).next_line(),
            NXT1 => Editor::new(board).print(petscii::RETURN),
            // A screen code and a colour, at the cursor.
            DSPP | DSPP2 => Editor::new(board).put_at_cursor(cpu.a, cpu.x),
            SCRORG => (cpu.x, cpu.y) = (COLUMNS, ROWS),

            CINT | CINT1 | VPAN => kernal::reset_editor(board),
            CINT1_VIDEO_SET => kernal::reset_screen(board),
            CINT1_COLOUR_IN_A => kernal::clear_screen_in(board, cpu.a),
            PANIC => kernal::reset_video(board),
            _ => return self.keyboard_call(address),
        }
        Exit::Return
    }

    fn keyboard_call(&mut self, address: u16) -> Exit {
        let board = &mut self.board;
        match address {
            SCNKEY if kernal::needs_own_decoder(board) => {
                kernal::read_matrix(board);
                return Exit::Through(kernal::at::KEY_DECODER);
            }
            SCNKEY => kernal::scan_keys(board),
            SHFLOG => {
                let next = if kernal::choose_key_table(board) { REKEY } else { SCNRTS };
                return Exit::Jump(next);
            }
            REKEY => {
                kernal::type_key(board);
                return Exit::Jump(SCNRTS);
            }
            SCNRTS => kernal::end_scan(board),
            LP2 => self.cpu.load(kernal::take_key(board).unwrap_or(0)),
            _ => return Exit::NotMine,
        }
        Exit::Return
    }
}
