//! Input and signals on Unix.

mod decoder;
mod keys;

use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use filedescriptor::{POLLIN, poll, pollfd};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::modes;
use crate::report::Report;
use decoder::Decoder;

const SIGNALS: [i32; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH];
const READ_SIZE: usize = 4096;

pub fn is_hang_up(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::IO | Errno::PIPE | Errno::NXIO))
}

pub struct Console {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    decoder: Decoder,
    last_read: Instant,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, SIGNALS)?;
        Ok(Self { signals, decoder: Decoder::default(), last_read: Instant::now() })
    }

    /// Sleeps until something happens, or for `limit` at most.
    pub fn wait(&mut self, limit: Option<Duration>) -> io::Result<Vec<Report>> {
        let patience = self.patience();
        let (has_input, has_signal) = self.sleep(limit.into_iter().chain(patience).min())?;
        let mut reports = if has_signal { self.signalled() } else { Vec::new() };
        // A signal may mean that the terminal is not ours to read, so input waits its turn.
        if has_input && reports.is_empty() {
            let mut bytes = [0; READ_SIZE];
            match rustix::io::read(io::stdin(), &mut bytes) {
                Ok(0) => reports.push(Report::End),
                Ok(count) => reports = self.decoder.decode(&bytes[..count]),
                Err(Errno::INTR | Errno::AGAIN) => {}
                Err(error) => return Err(error.into()),
            }
            self.last_read = Instant::now();
        } else if !has_input && self.patience() == Some(Duration::ZERO) {
            reports.extend(self.decoder.give_up());
        }
        Ok(reports)
    }

    /// Stops the process as Ctrl-Z does. Says whether it is to go on afterwards.
    pub fn suspend(&mut self) -> io::Result<bool> {
        if process::getsid(None)? == process::getpgrp() {
            return self.stand_by();
        }
        // The rest of the job stops too. This process catches that signal, so it needs another.
        process::kill_current_process_group(Signal::TSTP)?;
        signal_hook::low_level::raise(SIGSTOP)?;
        Ok(!self.signalled().contains(&Report::End))
    }

    /// With no shell above it, as under `ssh -t`, a stopped process would never be continued.
    fn stand_by(&mut self) -> io::Result<bool> {
        modes::send("typein is suspended. Press Enter to go on.\n")?;
        loop {
            let reports = self.wait(None)?;
            if reports.contains(&Report::End) {
                return Ok(false);
            }
            if reports.iter().any(|report| matches!(report, Report::Key(_) | Report::Continued)) {
                return Ok(true);
            }
        }
    }

    /// How much longer the rest of an unfinished sequence may take.
    fn patience(&self) -> Option<Duration> {
        Some(self.decoder.patience()?.saturating_sub(self.last_read.elapsed()))
    }

    /// Says whether there is input, and whether there is a signal.
    fn sleep(&self, limit: Option<Duration>) -> io::Result<(bool, bool)> {
        let mut sources = [io::stdin().as_raw_fd(), self.signals.get_read().as_raw_fd()]
            .map(|fd| pollfd { fd, events: POLLIN, revents: 0 });
        // `poll` drops fractions of a millisecond, and would wake too early to be of use.
        match poll(&mut sources, limit.map(|limit| limit + Duration::from_nanos(999_999))) {
            Ok(_) => Ok((sources[0].revents != 0, sources[1].revents != 0)),
            Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) => {
                if error.kind() == io::ErrorKind::Interrupted {
                    Ok((false, true))
                } else {
                    Err(error)
                }
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn signalled(&mut self) -> Vec<Report> {
        let report = |signal| match signal {
            SIGWINCH => Report::Resized,
            SIGTSTP => Report::Suspend,
            SIGCONT => Report::Continued,
            _ => Report::End,
        };
        self.signals.pending().map(report).collect()
    }
}
