//! The screen editor and the keyboard.

use crate::code::Exit;
use crate::code::processor::{CARRY, NEGATIVE};
use crate::computer::Computer;
use crate::editor::{COLUMNS, ROWS, at};
use crate::{kernal, petscii};

/// The parts of the keyboard's scan that a program's own decoder goes on with.
const TYPE_KEY: u16 = 0xeae0;
const END_SCAN: u16 = 0xeb42;

impl Computer {
    pub(super) fn screen_call(&mut self, address: u16) -> Exit {
        let (cpu, board) = (&mut self.cpu, &mut self.board);
        match address {
            // PLOT, and its later entries.
            0xe50a | 0xe50c | 0xe510 | 0xe513 => {
                let only_reads = address == 0xe513 || address == 0xe50a && cpu.flag(CARRY);
                if !only_reads {
                    if address != 0xe510 {
                        board.ram.set(at::ROW, cpu.x);
                        board.ram.set(at::COLUMN, cpu.y);
                    }
                    board.editor().locate();
                }
                (cpu.x, cpu.y) = (board.ram[at::ROW], board.ram[at::COLUMN]);
            }
            0xe56c => board.editor().locate(),
            0xe566 => board.editor().home(),
            0xe544 => board.editor().clear(),
            0xe9ff => board.editor().clear_row(cpu.x),
            0xe9f0 => board.editor().point_at(cpu.x),
            0xea24 => board.editor().point_at_colours(),
            0xe8ea => {
                board.editor().scroll();
                cpu.x = board.ram[at::ROW];
            }
            0xe965 | 0xe967 => {
                let row = if address == 0xe965 { board.ram[at::ROW] } else { cpu.x };
                board.editor().open_row_below(row);
            }
            0xe968 => board.editor().open_row_from(cpu.x),
            // MOVLIN, the same with its source's page already set, and its pointers to colours.
            0xe9c8 | 0xe9cf => {
                if address == 0xe9c8 {
                    board.editor().choose_source(cpu.a);
                }
                board.editor().copy_source();
                cpu.y = u8::MAX;
                cpu.set_flag(NEGATIVE, true);
            }
            0xe9e0 => board.editor().point_at_source_colours(),
            // The cursor's colour, for the cell that is Y along its line.
            0xe4da => {
                cpu.load(board.ram[at::COLOUR]);
                board.write(board.ram.word(at::COLOUR_LINE).wrapping_add(cpu.y.into()), cpu.a);
            }
            0xe716 => board.editor().print(cpu.a),
            0xe6b6 => board.editor().advance(),
            0xe87c => board.editor().next_line(),
            0xe891 => board.editor().print(petscii::RETURN),
            // A screen code and a colour, at the cursor.
            0xea13 | 0xea1c => board.editor().put_at_cursor(cpu.a, cpu.x),
            // SCREEN.
            0xe505 => (cpu.x, cpu.y) = (COLUMNS, ROWS),
            // CINT, and its parts.
            0xff5b | 0xe518 | 0xe59a => kernal::reset_editor(board),
            0xe51b => kernal::reset_screen(board),
            0xe536 => kernal::clear_screen_in(board, cpu.a),
            0xe5a0 => kernal::reset_video(board),
            _ => return self.keyboard_call(address),
        }
        Exit::Return
    }

    fn keyboard_call(&mut self, address: u16) -> Exit {
        let board = &mut self.board;
        match address {
            // SCNKEY.
            0xea87 if kernal::needs_own_decoder(board) => {
                kernal::read_matrix(board);
                return self.jump_through(kernal::at::KEY_DECODER);
            }
            0xea87 => kernal::scan_keys(board),
            kernal::USUAL_DECODER => {
                let next = if kernal::choose_key_table(board) { TYPE_KEY } else { END_SCAN };
                return self.jump_to(next);
            }
            TYPE_KEY => {
                kernal::type_key(board);
                return self.jump_to(END_SCAN);
            }
            END_SCAN => kernal::end_scan(board),
            0xe5b4 => self.cpu.load(kernal::take_key(board).unwrap_or(0)),
            _ => return Exit::NotMine,
        }
        Exit::Return
    }
}
