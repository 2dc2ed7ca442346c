//! What is plugged into the machine, and how what it is sent reaches the host in good time.
//!
//! A program need never close a file, and typein may be killed at any moment. So whatever has been
//! written is stored after a short delay, between two steps of the program, which cannot tell.

pub mod drive;
mod printer;

pub use printer::Printer;

use typein_core::FileReply;

use self::drive::Drive;
use crate::Clock;
use crate::trap::Result;

/// Cycles for each request to the host, so that a program that loops on files cannot flood it.
const SEEK: u32 = 50_000;
/// About a second.
const DELAY_FRAMES: usize = 50;
/// A file is stored whole each time. A frame more for so many of its bytes keeps the sum of that
/// work in proportion to its length.
const BYTES_PER_FRAME: usize = 1024;

#[derive(Clone, Debug, Hash)]
pub struct Devices {
    pub drive: Drive,
    pub printer: Printer,
    /// Nothing answers on the RS-232 port, but what is sent there is kept as the printer's is.
    pub port: Printer,
    /// For how many frames something has been waiting, and whether it is being stored.
    waited: Option<usize>,
    is_flushing: bool,
}

impl Default for Devices {
    fn default() -> Self {
        let (printer, port) = (Printer::new("printer"), Printer::new("rs232"));
        Self { drive: Drive::default(), printer, port, waited: None, is_flushing: false }
    }
}

impl Devices {
    /// To be called after anything that may have written.
    pub fn note_output(&mut self) {
        if self.waited.is_none() && self.unstored_size().is_some() {
            self.waited = Some(0);
        }
    }

    #[inline]
    pub fn has_unstored(&self) -> bool {
        self.waited.is_some()
    }

    /// That of the largest file which has something to be stored.
    fn unstored_size(&self) -> Option<usize> {
        let printed = [&self.printer, &self.port].map(Printer::unstored_size);
        printed.into_iter().fold(self.drive.unstored_size(), Option::max)
    }

    #[inline]
    pub fn end_frame(&mut self) {
        if let Some(waited) = &mut self.waited {
            *waited += 1;
        }
    }

    /// Stores what has waited long enough, or all of it if the machine is about to rest.
    pub fn flush(&mut self, is_resting: bool) -> Result {
        let delay = self.unstored_size().map_or(0, |size| DELAY_FRAMES + size / BYTES_PER_FRAME);
        // The program's own operation comes first, since the host's answers are kept for one.
        self.is_flushing |= (is_resting || self.waited >= Some(delay)) && self.drive.is_idle();
        if self.is_flushing {
            self.drive.flush()?;
            self.printer.flush(&mut self.drive)?;
            self.port.flush(&mut self.drive)?;
            (self.waited, self.is_flushing) = (None, false);
        }
        Ok(())
    }

    pub fn answer(&mut self, reply: FileReply, clock: &mut Clock) {
        if self.drive.volume.answer(reply) && !self.is_flushing {
            clock.charge(SEEK);
        }
    }
}
