//! The stack of tasks that lets the machine stop anywhere and carry on later.
//!
//! A task that is not finished pushes itself back. A part that wants another part's work, as BASIC
//! wants the editor for an `INPUT`, leaves a task for it.

use std::sync::Arc;

use typein_core::{FileReply, FileRequest, NoticeLog, Stop, Unhashed};

use crate::basic::decode::{Answer, Code, TapeSubject, TapeVerb};
use crate::basic::{Caller, Curve};
use crate::board::Board;
use crate::devices::beeper::Beep;
use crate::devices::console::SavedColours;
use crate::devices::printer::Printout;
use crate::devices::tape::Transfer;
use crate::editor::EditMode;
use crate::lack::{Crash, Lack};
use crate::report::Report;

#[derive(Clone, Hash)]
pub enum Task {
    /// Run the program, from the statement at CH ADD.
    Statement,
    /// Go on from the end of a statement.
    AfterStatement,
    /// Evaluate the expression at CH ADD.
    Expression,
    /// Go on with code, from this instruction.
    Code(Arc<Code>, u32),
    /// Print until only so many characters are left in the output.
    Print(u32),
    ScrollPrompt(SavedColours),
    /// List from the line at this address.
    List(u16),
    Curve(Box<Curve>),
    AwaitInterrupt,
    /// Frames left, or 0 for ever.
    Pause(u16),
    Beep(Beep),
    Edit(EditMode),
    /// Set up the line for the answer to an `INPUT`.
    Ask(Answer),
    BeginTransfer(TapeVerb, TapeSubject),
    Tape(Box<Transfer>),
    /// Add the printer's latest lines to its file, which is yet to be read or else is this.
    Printout(Option<Box<Printout>>),
    /// Send the top bits of a byte to the tape's socket.
    Signal {
        byte: u8,
        bits_left: u8,
    },
    MachineCode(Caller),
    /// Hand a character to the routine that a program has given a channel.
    OutputRoutine {
        routine: u16,
        code: u8,
    },
    /// Give machine code its registers back after a channel's routine.
    ExchangeRegisters,
    /// The command has ended. As on the original, its report waits for the next interrupt, so the
    /// key that stopped it is not taken for typing.
    Report,
    /// Show the report that ERR NR holds, for a command that ended at this time.
    ShowReport(u64),
}

/// Why a piece of work did not simply finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Report(Report),
    Unsupported(Lack),
    /// It has pushed tasks that must be done before whatever was to follow it.
    Suspend,
    /// It has done nothing, and must be tried again later.
    Retry,
    /// It has replaced all the tasks, so nothing follows it.
    Abandon,
}

impl From<Report> for Halt {
    #[inline]
    fn from(report: Report) -> Self {
        Self::Report(report)
    }
}

impl From<Lack> for Halt {
    fn from(lack: Lack) -> Self {
        Self::Unsupported(lack)
    }
}

impl From<Crash> for Halt {
    fn from(crash: Crash) -> Self {
        Lack::Crash(crash).into()
    }
}

pub type Step<T = ()> = Result<T, Halt>;

#[derive(Clone, Default, Hash)]
pub struct Schedule {
    /// What is under way, the innermost last.
    pub tasks: Vec<Task>,
    /// Why the host is to have control back.
    stop: Unhashed<Option<Stop>>,
    /// The host's answer to the request that the machine stopped for.
    reply: Option<FileReply>,
    notices: NoticeLog,
}

impl Schedule {
    /// Leaves a task to be done before anything else.
    pub fn start<T>(&mut self, task: Task) -> Step<T> {
        self.tasks.push(task);
        Err(Halt::Suspend)
    }

    /// The same, in the next frame.
    pub fn wait(&mut self, board: &mut Board, task: Task) -> Step {
        board.idle_out_frame();
        self.start(task)
    }

    /// What it is doing, apart from clicking for a key or waiting for the next frame.
    pub fn current(&self) -> Option<&Task> {
        match &self.tasks[..] {
            [.., task @ Task::Edit(_), Task::Beep(_)] | [.., task, Task::AwaitInterrupt] => {
                Some(task)
            }
            tasks => tasks.last(),
        }
    }

    pub fn stop(&mut self, reason: Stop) {
        self.stop.0 = Some(reason);
    }

    /// The host's answer. Until there is one, the machine stops and asks, and `again` is retried.
    pub fn ask(&mut self, request: FileRequest, again: impl FnOnce() -> Task) -> Step<FileReply> {
        if let Some(reply) = self.reply.take() {
            return Ok(reply);
        }
        self.stop(Stop::File(request));
        self.start(again())
    }

    pub fn receive(&mut self, reply: FileReply) {
        if matches!(self.tasks.last(), Some(Task::Tape(_) | Task::Printout(_))) {
            self.reply = Some(reply);
        }
    }

    pub fn take_stop(&mut self) -> Option<Stop> {
        self.stop.0.take()
    }

    /// Tells the user something, unless a notice that starts with `subject` has been given.
    pub fn notice(&mut self, subject: &str, detail: impl FnOnce() -> String) {
        if self.notices.lacks(subject) {
            self.notices.add(format!("{subject}{}", detail()));
        }
    }

    pub fn notices(&self) -> &[String] {
        self.notices.all()
    }
}
