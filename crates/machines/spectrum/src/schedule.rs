//! Frames, and the stack of tasks that lets the machine stop anywhere and carry on later.
//!
//! Work is done first and paid for afterwards: it moves the clock on, and the frames catch up
//! before the next task starts. A task that is not finished pushes itself back.

use std::sync::Arc;

use typein_core::Stop;

use crate::basic::{Decoded, Flow};
use crate::code::{Answer, Code};
use crate::computer::Computer;
use crate::cost;
use crate::display::{Curve, SavedColours};
use crate::editor::Purpose;
use crate::report::Report;
use crate::sound::Beep;
use crate::sysvar::{FRAMES, NEW_KEY};
use crate::tape::Transfer;
use crate::z80::Caller;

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
    /// Wait for the next interrupt.
    Halt,
    /// Frames left, or 0 for ever.
    Pause(u16),
    Beep(Beep),
    Edit(Purpose),
    Tape(Box<Transfer>),
    /// Send the top bits of a byte to the tape's socket.
    Signal {
        byte: u8,
        bits_left: u8,
    },
    MachineCode(Caller),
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

pub type Step<T = ()> = Result<T, Halt>;

impl Computer {
    /// Runs until `ticks_left` is used up, or there is a reason to stop, or with `until_idle` until
    /// a frame ends with no program running.
    pub fn run(&mut self, decoded: &mut Decoded, until_idle: bool) -> Option<Stop> {
        while self.ticks_left.0 > 0 {
            if self.hook_is_due {
                self.start_interrupt_routine();
            }
            if self.clock >= self.frame_end {
                self.end_frame();
                if until_idle && (self.outcome.is_some() || self.is_waiting()) {
                    break;
                }
                continue;
            }
            let task = self.tasks.pop().unwrap_or(Task::Edit(Purpose::Command));
            if let Err(Halt::Report(report)) = self.perform(task, decoded) {
                self.fail(report as u8);
            }
            if self.stop.0.is_some() {
                return self.stop.0.take();
            }
        }
        None
    }

    fn perform(&mut self, task: Task, decoded: &mut Decoded) -> Step {
        match task {
            Task::Statement => self.run_statements(decoded),
            Task::AfterStatement => self.continue_after(Flow::Next, decoded),
            Task::Expression => self.evaluate(decoded),
            Task::Code(code, next) => {
                let flow = self.execute(&code, next as usize)?;
                self.continue_after(flow, decoded)
            }
            Task::Print(floor) => self.print_down_to(floor),
            Task::ScrollPrompt(colours) => self.await_scroll_answer(colours),
            Task::List(address) => self.list_from(address),
            Task::Curve(curve) => self.draw_chord(curve),
            Task::Halt => {
                self.clock = self.frame_end;
                Ok(())
            }
            Task::Pause(frames) => self.pause(frames),
            Task::Beep(beep) => self.sound_beep(beep),
            Task::Edit(purpose) => self.edit(purpose),
            Task::Tape(transfer) => self.transfer(*transfer),
            Task::Signal { byte, bits_left } => self.send_bit(byte, bits_left),
            Task::MachineCode(caller) => self.run_machine_code(caller),
            Task::ExchangeRegisters => {
                self.registers.exchange();
                Ok(())
            }
            Task::Report => self.wait(Task::ShowReport(self.clock)),
            Task::ShowReport(ended) => self.report(ended),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.is_editing() || self.is_paused_for_ever()
    }

    pub fn is_editing(&self) -> bool {
        match self.task() {
            None | Some(Task::Edit(_) | Task::ScrollPrompt(_)) => true,
            Some(Task::Tape(transfer)) => transfer.wants_key(),
            Some(_) => false,
        }
    }

    pub fn wants_number(&self) -> bool {
        matches!(self.task(), Some(Task::Edit(Purpose::Answer(Answer::Number))))
    }

    /// A key that was pressed earlier ends a `PAUSE 0`, and so does one that is held and repeats.
    fn is_paused_for_ever(&self) -> bool {
        matches!(self.task(), Some(Task::Pause(0)))
            && !self.memory.flag(NEW_KEY)
            && self.keyboard.matrix.main_key().is_none()
    }

    /// What it is doing, apart from clicking for a key or waiting for the next frame.
    fn task(&self) -> Option<&Task> {
        match &self.tasks[..] {
            [.., task @ Task::Edit(_), Task::Beep(_)] | [.., task, Task::Halt] | [.., task] => {
                Some(task)
            }
            [] => None,
        }
    }

    /// Leaves a task to be done before anything else.
    pub fn start<T>(&mut self, task: Task) -> Step<T> {
        self.tasks.push(task);
        Err(Halt::Suspend)
    }

    /// The same, in the next frame.
    pub fn wait(&mut self, task: Task) -> Step {
        self.clock = self.clock.max(self.frame_end);
        self.start(task)
    }

    pub fn abandon_tasks(&mut self) {
        self.tasks.clear();
        self.output.clear();
        self.evaluation.clear();
    }

    /// Lets the frames catch up with the clock. Returns whether the caller may go on at once.
    #[inline]
    pub fn keep_up(&mut self) -> bool {
        while self.clock >= self.frame_end {
            self.end_frame();
            if self.ticks_left.0 == 0 || self.hook_is_due {
                return false;
            }
        }
        true
    }

    fn end_frame(&mut self) {
        if self.mixer.is_listening {
            self.mixer.mix_frame(self.frame_end, self.model, &self.ay);
        }
        self.frame_end += u64::from(self.model.cycles_per_frame());
        self.ticks_left.0 -= 1;
        self.keyboard.end_frame();
        if self.registers.is_hooked() {
            self.hook_is_due = true;
        } else if self.registers.iff1 {
            self.interrupt();
        }
    }

    /// What the ROM does fifty times a second: count the frame, and scan the keyboard.
    #[inline]
    pub fn interrupt(&mut self) {
        self.charge(cost::INTERRUPT);
        let frames = self.memory.word(FRAMES).wrapping_add(1);
        self.memory.set_word(FRAMES, frames);
        if frames == 0 {
            self.memory.set(FRAMES + 2, self.memory.byte(FRAMES + 2).wrapping_add(1));
        }
        self.scan_keyboard();
    }
}
