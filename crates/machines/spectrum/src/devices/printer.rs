//! The ZX Printer's paper, as text that is added to a file.

use typein_core::{Expected, FileError, FileReply, FileRequest};

use crate::schedule::{Schedule, Step, Task};

const FILE: &str = "printer.txt";
/// A request writes the whole file. Once so many bytes have been printed, lines wait until they add
/// a sixteenth to those, or until the program waits, asks for a key or ends.
const SHORT_PRINTOUT: u32 = 4096;

#[derive(Clone, Default, Hash)]
pub struct Printer {
    unwritten: String,
    written: u32,
    /// The file could not be written, so there is no use in asking for each line.
    is_jammed: bool,
}

/// The file as it is to be written.
#[derive(Clone, Hash)]
pub struct Printout {
    bytes: Vec<u8>,
    expects: Expected,
}

impl Printer {
    pub fn print_line(&mut self, text: &str) {
        if !self.is_jammed {
            self.unwritten.extend([text, "\n"]);
        }
    }

    #[inline]
    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        let is_worth_it = || self.unwritten.len() as u32 >= self.written / 16;
        self.has_unwritten() && (self.written < SHORT_PRINTOUT || is_worth_it())
    }

    /// Reads the file, and then writes it with the new lines.
    pub fn write(&mut self, schedule: &mut Schedule, printout: Option<Box<Printout>>) -> Step {
        let request = match printout.as_deref().cloned() {
            None => FileRequest::Read { name: FILE.into() },
            Some(Printout { bytes, expects }) => {
                FileRequest::Write { name: FILE.into(), bytes, expects }
            }
        };
        let (old, expects) =
            match (schedule.ask(request, || Task::Printout(printout.clone()))?, printout) {
                (FileReply::Bytes(old), None) => {
                    let expects = Expected::of(&old);
                    (old, expects)
                }
                (FileReply::Failed(FileError::NotFound), None) => (Vec::new(), Expected::Nothing),
                // Another copy of typein has printed meanwhile.
                (FileReply::Failed(FileError::Changed | FileError::Exists), _) => {
                    return schedule.start(Task::Printout(None));
                }
                (FileReply::Failed(error), _) => {
                    schedule.notice("what the program prints is lost", || {
                        format!(": {FILE} could not be written: {error}")
                    });
                    *self = Self { is_jammed: true, ..Self::default() };
                    return Ok(());
                }
                _ => {
                    schedule
                        .notice("what the program prints to the ZX Printer is in ", || FILE.into());
                    self.written = self.written.saturating_add(self.unwritten.len() as u32);
                    self.unwritten.clear();
                    return Ok(());
                }
            };
        let bytes = [&old, self.unwritten.as_bytes()].concat();
        schedule.start(Task::Printout(Some(Box::new(Printout { bytes, expects }))))
    }
}
