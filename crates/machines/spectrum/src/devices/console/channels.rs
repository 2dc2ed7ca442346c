//! Streams, and the channels that they lead to: keyboard and lower screen, screen, printer.

use super::current_font;
use crate::board::video::{COLUMNS, ROWS, SCAN_LINE, row_address};
use crate::cost;
use crate::devices::console::Console;
use crate::lack::Crash;
use crate::report::Report;
use crate::rom::address::{ADD_CHARACTER, INVALID_DEVICE, KEY_INPUT, PRINT_OUT};
use crate::schedule::{Step, Task};
use crate::sysvar::*;

pub const KEYBOARD_STREAM: u8 = 1;
pub const SCREEN_STREAM: u8 = 2;
pub const PRINTER_STREAM: u8 = 3;
/// Streams -3 and -2, which no program can redirect.
pub const SYSTEM_KEYBOARD_STREAM: u8 = 0xfd;
pub const SYSTEM_SCREEN_STREAM: u8 = 0xfe;

pub const PRINTER_BUFFER: u16 = 0x5b00;
const PRINTER_BUFFER_LENGTH: usize = 256;

/// Each is an output routine, an input routine and a letter.
const CHANNELS: [(u16, u16, u8); 4] = [
    (PRINT_OUT, KEY_INPUT, b'K'),
    (PRINT_OUT, INVALID_DEVICE, b'S'),
    (ADD_CHARACTER, INVALID_DEVICE, b'R'),
    (PRINT_OUT, INVALID_DEVICE, b'P'),
];
const CHANNEL_LENGTH: u16 = 5;
/// The channels of streams -3 to 3 at the start.
const FIRST_STREAMS: &[u8] = b"KSRKKSP";

/// How a stream names a channel: its place among the records, counted from 1.
fn channel_offset(letter: u8) -> Option<u16> {
    let index = CHANNELS.iter().position(|channel| channel.2 == letter)?;
    Some(1 + CHANNEL_LENGTH * index as u16)
}

fn stream_address(stream: u8) -> u16 {
    STRMS + 2 * u16::from(stream.wrapping_sub(SYSTEM_KEYBOARD_STREAM))
}

impl Console<'_> {
    pub fn set_up_channels(&mut self) {
        let mut records = Vec::new();
        for (output, input, letter) in CHANNELS {
            records.extend([output, input].into_iter().flat_map(u16::to_le_bytes));
            records.push(letter);
        }
        records.push(crate::basic::END_MARKER);
        self.board.write(self.board.model.channels(), &records);
        self.board.set_word(CHANS, self.board.model.channels());
        for index in 0..FIRST_STREAMS.len() as u8 {
            self.restore_stream(SYSTEM_KEYBOARD_STREAM.wrapping_add(index));
        }
    }

    /// To what it was at the start, which for most is closed.
    pub fn restore_stream(&mut self, stream: u8) {
        let letter = FIRST_STREAMS.get(usize::from(stream.wrapping_sub(SYSTEM_KEYBOARD_STREAM)));
        let offset = letter.copied().and_then(channel_offset);
        self.board.set_word(stream_address(stream), offset.unwrap_or(0));
    }

    /// Makes a stream's channel the current one.
    pub fn open_stream(&mut self, stream: u8) -> Result<(), Report> {
        let offset = self.board.word(stream_address(stream)).checked_sub(1);
        let offset = offset.ok_or(Report::InvalidStream)?;
        self.select_channel(self.board.word(CHANS).wrapping_add(offset));
        Ok(())
    }

    /// One of the two streams that are always open, with its routine put back in order.
    pub(super) fn open_system_stream(&mut self, stream: u8) {
        self.restore_stream(stream);
        if self.open_stream(stream).is_ok() {
            self.board.set_word(self.board.word(CURCHL), PRINT_OUT);
        }
    }

    pub fn select_channel(&mut self, channel: u16) {
        self.board.set_word(CURCHL, channel);
        let letter = self.board.byte(channel.wrapping_add(CHANNEL_LENGTH - 1));
        self.board.set_flag(ON_KEYBOARD_CHANNEL, letter == b'K');
        match letter {
            b'P' => self.board.set_flag(ON_PRINTER, true),
            b'K' | b'S' => {
                if letter == b'K' {
                    self.board.set_flag(NEW_KEY, false);
                }
                self.board.set_flag(ON_PRINTER, false);
                self.board.set_flag(ON_LOWER_SCREEN, letter == b'K');
                self.use_permanent_colours();
            }
            _ => {}
        }
    }

    pub fn require_keyboard(&self) -> Result<(), Report> {
        if self.board.flag(ON_KEYBOARD_CHANNEL) { Ok(()) } else { Err(Report::InvalidDevice) }
    }

    /// Prints so many rows of the screen.
    pub fn copy(&mut self, rows: u8) -> Step {
        for row in 0..rows.min(ROWS) {
            let text = self.board.row_text(row_address(row), SCAN_LINE, current_font(self.board));
            self.output.printer.print_line(&text);
        }
        self.clear_printer_buffer();
        self.board.cpu.iff1 = true;
        self.write_printout_if_due()
    }

    #[inline]
    pub fn write_printout_if_due(&mut self) -> Step {
        if self.output.printer.is_due() {
            self.schedule.start(Task::Printout(None))
        } else {
            Ok(())
        }
    }

    pub fn print_buffer(&mut self) {
        let text = self.board.row_text(PRINTER_BUFFER, COLUMNS.into(), current_font(self.board));
        self.output.printer.print_line(&text);
        self.clear_printer_buffer();
    }

    /// Prints what is in the printer's buffer, if anything is.
    pub fn flush_printer(&mut self) {
        if self.board.flag(PRINTER_BUFFER_USED) {
            self.print_buffer();
        }
    }

    pub fn clear_printer_buffer(&mut self) {
        self.board.charge(cost::PRINTER_LINE);
        self.board.slice_mut(PRINTER_BUFFER, PRINTER_BUFFER_LENGTH).fill(0);
        self.board.set_flag(PRINTER_BUFFER_USED, false);
        self.board.set(P_POSN, super::print::LEFT_EDGE);
        self.board.set_word(PR_CC, PRINTER_BUFFER);
    }

    pub fn attach_stream(&mut self, stream: u8, name: &[u8]) -> Result<(), Report> {
        let offset = match name.to_ascii_uppercase()[..] {
            [letter @ (b'K' | b'S' | b'P')] => channel_offset(letter),
            _ => None,
        };
        self.board.set_word(stream_address(stream), offset.ok_or(Report::InvalidFileName)?);
        Ok(())
    }

    /// The 48K looks for the channel of a stream that has none, and jumps to what it finds.
    pub fn close_stream(&mut self, stream: u8) -> Result<(), Crash> {
        if self.board.word(stream_address(stream)) == 0 && !self.board.model.is_timex() {
            return Err(Crash::ClosedStream(stream));
        }
        self.restore_stream(stream);
        Ok(())
    }
}
