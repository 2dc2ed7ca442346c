//! Streams, and the channels that they lead to: keyboard and lower screen, screen, printer.

use crate::computer::Computer;
use crate::cost;
use crate::report::Report;
use crate::sysvar::*;
use crate::z80::address::{ADD_CHARACTER, INVALID_DEVICE, KEY_INPUT, PRINT_OUT};

pub const KEYBOARD_STREAM: u8 = 1;
pub const SCREEN_STREAM: u8 = 2;
pub const PRINTER_STREAM: u8 = 3;
/// Streams -3 and -2, which no program can redirect.
pub const SYSTEM_KEYBOARD_STREAM: u8 = 0xfd;
pub const SYSTEM_SCREEN_STREAM: u8 = 0xfe;
const HIGHEST_STREAM: u8 = 15;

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

impl Computer {
    pub fn set_up_channels(&mut self) {
        let mut records = Vec::new();
        for (output, input, letter) in CHANNELS {
            records.extend([output, input].into_iter().flat_map(u16::to_le_bytes));
            records.push(letter);
        }
        records.push(crate::basic::END_MARKER);
        self.memory.write(self.model.channels(), &records);
        self.memory.set_word(CHANS, self.model.channels());
        for index in 0..FIRST_STREAMS.len() as u8 {
            self.restore_stream(SYSTEM_KEYBOARD_STREAM.wrapping_add(index));
        }
    }

    /// To what it was at the start, which for most is closed.
    pub fn restore_stream(&mut self, stream: u8) {
        let letter = FIRST_STREAMS.get(usize::from(stream.wrapping_sub(SYSTEM_KEYBOARD_STREAM)));
        let offset = letter.copied().and_then(channel_offset);
        self.memory.set_word(stream_address(stream), offset.unwrap_or(0));
    }

    fn pop_stream(&mut self) -> Result<u8, Report> {
        Some(self.pop_byte()?)
            .filter(|&stream| stream <= HIGHEST_STREAM)
            .ok_or(Report::InvalidStream)
    }

    pub fn open(&mut self) -> Result<(), Report> {
        let name = self.pop_bytes().to_ascii_uppercase();
        let stream = self.pop_stream()?;
        let offset = match name[..] {
            [letter @ (b'K' | b'S' | b'P')] => channel_offset(letter),
            _ => None,
        };
        self.memory.set_word(stream_address(stream), offset.ok_or(Report::InvalidFileName)?);
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Report> {
        self.pop_stream().map(|stream| self.restore_stream(stream))
    }

    pub fn open_numbered_stream(&mut self) -> Result<(), Report> {
        self.pop_stream().and_then(|stream| self.open_stream(stream))
    }

    /// Makes a stream's channel the current one.
    pub fn open_stream(&mut self, stream: u8) -> Result<(), Report> {
        let offset = self.memory.word(stream_address(stream)).checked_sub(1);
        let offset = offset.ok_or(Report::InvalidStream)?;
        self.select_channel(self.memory.word(CHANS).wrapping_add(offset));
        Ok(())
    }

    /// One of the two streams that are always open, with its routine put back in order.
    pub(super) fn open_system_stream(&mut self, stream: u8) {
        self.restore_stream(stream);
        if self.open_stream(stream).is_ok() {
            self.memory.set_word(self.memory.word(CURCHL), PRINT_OUT);
        }
    }

    pub fn select_channel(&mut self, channel: u16) {
        self.memory.set_word(CURCHL, channel);
        let letter = self.memory.byte(channel.wrapping_add(CHANNEL_LENGTH - 1));
        self.memory.set_flag(ON_KEYBOARD_CHANNEL, letter == b'K');
        match letter {
            b'P' => self.memory.set_flag(ON_PRINTER, true),
            b'K' | b'S' => {
                if letter == b'K' {
                    self.memory.set_flag(NEW_KEY, false);
                }
                self.memory.set_flag(ON_PRINTER, false);
                self.memory.set_flag(ON_LOWER_SCREEN, letter == b'K');
                self.use_permanent_colours();
            }
            _ => {}
        }
    }

    pub fn require_keyboard(&self) -> Result<(), Report> {
        if self.memory.flag(ON_KEYBOARD_CHANNEL) { Ok(()) } else { Err(Report::InvalidDevice) }
    }

    pub fn note_no_printer(&mut self) {
        self.notice("the program prints to a ZX Printer", |computer| {
            format!(" ({}); none is attached, so that output is lost", computer.place_in_words())
        });
    }

    /// Sends what is in the printer's buffer, as a 48K does whether or not a printer is there.
    pub fn flush_printer(&mut self) {
        if self.memory.flag(PRINTER_BUFFER_USED) {
            self.note_no_printer();
            self.clear_printer_buffer();
        }
    }

    pub fn clear_printer_buffer(&mut self) {
        self.charge(cost::PRINTER_LINE);
        self.memory.slice_mut(PRINTER_BUFFER, PRINTER_BUFFER_LENGTH).fill(0);
        self.memory.set_flag(PRINTER_BUFFER_USED, false);
        self.memory.set(P_POSN, super::print::LEFT_EDGE);
        self.memory.set_word(PR_CC, PRINTER_BUFFER);
    }
}
