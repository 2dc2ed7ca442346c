//! The whole machine as one value, and the loop that shares its time out.

use typein_core::{Fault, Speaker, Status, Stepper, Stop, Unhashed};

use crate::basic::op::Entry;
use crate::basic::{Cache, Frame, Interpreter, READ_LINE};
use crate::code::{Hooks, Interrupts, Processor, Unknowns};
use crate::drive::Drive;
use crate::hardware::{Board, CIA_1, PORT_DIRECTION};
use crate::kernal::{self, Kernal, Typing};
use crate::trap::{Missing, Outcome, Trap};
use crate::{CYCLES_PER_SECOND, Clock, petscii};

/// What the processor is busy with.
#[derive(Clone, Debug, Default, Hash)]
pub enum Activity {
    /// Between two statements.
    Statements,
    /// Within one.
    Steps(Frame),
    /// About to read the text at the text pointer in some other way.
    Enter(Entry),
    MachineCode,
    #[default]
    Prompt,
}

/// When the program last read keys by GET, and last looked at which are down.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyHabits {
    got: Option<Clock>,
    looked: Option<Clock>,
}

impl KeyHabits {
    const MEMORY: u64 = 3 * CYCLES_PER_SECOND as u64;

    pub fn note_get(&mut self, now: Clock) {
        self.got = Some(now);
    }

    pub fn only_gets(self, now: Clock) -> bool {
        let is_recent =
            |then: Option<Clock>| then.is_some_and(|then| now.0 < then.0 + Self::MEMORY);
        is_recent(self.got) && !is_recent(self.looked)
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Computer {
    pub board: Board,
    pub drive: Drive,
    pub cpu: Processor,
    pub basic: Interpreter,
    pub activity: Activity,
    pub interrupts: Interrupts,
    pub hooks: Hooks,
    pub unknowns: Unknowns,
    pub typing: Typing,
    /// The screen editor is waiting for RETURN.
    pub is_editing: bool,
    /// Lines have been typed since the program was loaded or saved.
    pub is_edited: bool,
    /// How the program stopped. It is over only once the keys that it left in the buffer are used
    /// up, because programs use those to type commands for themselves.
    pub ending: Option<Status>,
    /// The same, while the program's own code stands between READY and the prompt.
    pub postponed_ending: Option<Status>,
    /// The program has put keys in the buffer. Those that a person left there end with it.
    pub has_own_keys: bool,
    /// How it ended, and when.
    pub outcome: Option<(Status, u64)>,
    pub stepper: Stepper,
    pub key_habits: Unhashed<KeyHabits>,
}

impl Computer {
    #[inline]
    pub fn kernal(&mut self) -> Kernal<'_> {
        Kernal { board: &mut self.board, drive: &mut self.drive }
    }

    pub fn switch_on(&mut self) {
        kernal::cold_start(&mut self.board);
        self.start_basic();
    }

    /// Runs to the end of the frame, or to a reason for stopping before it.
    pub fn run_frame(&mut self, cache: &mut Cache, speaker: &mut Speaker) -> Option<Stop> {
        loop {
            while !self.board.is_due() {
                if let Some(stop) = self.work(cache) {
                    return Some(stop);
                }
            }
            let due = self.board.deadline();
            let is_over = self.board.pass_event(speaker);
            self.take_interrupts(due);
            if is_over {
                if self.typing.is_busy() && self.ending.is_none() {
                    self.typing.offer(&mut self.board);
                }
                return None;
            }
        }
    }

    #[inline]
    fn work(&mut self, cache: &mut Cache) -> Option<Stop> {
        if let Some(request) = &self.drive.volume.request {
            return Some(Stop::File(request.clone()));
        }
        if self.hooks.have_work() {
            self.start_errand();
        }
        if self.is_at_prompt() {
            self.ending = self.ending.take().or(self.postponed_ending.take());
            if self.has_just_ended() {
                self.outcome = self.ending.take().map(|status| (status, self.board.now()));
                self.has_own_keys = false;
                return Some(Stop::Ended);
            }
        }
        let result = match &self.activity {
            Activity::Statements if self.stepper.is_on() => self.step_statement(cache),
            Activity::Statements => self.run_statements(cache),
            Activity::Steps(_) => self.resume_steps(),
            &Activity::Enter(entry) => self.enter(cache, entry),
            Activity::MachineCode => self.run_machine_code(),
            Activity::Prompt => self.run_prompt(),
        };
        self.handle(result);
        (self.stepper.has_stopped() && !self.board.is_due()).then_some(Stop::Statement)
    }

    #[inline]
    fn handle(&mut self, result: Outcome) {
        match result {
            Ok(()) | Err(Trap::Again) => {}
            Err(Trap::Error(error)) => self.raise(error),
            Err(Trap::Missing(missing)) => self.give_up(missing),
        }
    }

    /// BASIC's own, or one that a program has put in its place.
    fn is_at_prompt(&self) -> bool {
        match self.activity {
            Activity::Prompt => true,
            Activity::MachineCode => self.cpu.counter == READ_LINE,
            _ => false,
        }
    }

    fn has_just_ended(&self) -> bool {
        let ram = &self.board.ram;
        let is_stray_return = !self.has_own_keys && ram[kernal::at::KEY_BUFFER] == petscii::RETURN;
        self.ending.is_some() && (ram[kernal::at::KEY_COUNT] == 0 || is_stray_return)
    }

    pub fn enter_prompt(&mut self) {
        self.interrupts.abandon();
        self.hooks.abandon_errands();
        self.unknowns = Unknowns::default();
        self.is_editing = false;
        self.activity = Activity::Prompt;
    }

    /// Stops at the prompt with the screen as it is, and the machine in a state to take commands.
    fn give_up(&mut self, missing: Missing) {
        // Machine code may have used the line number's place for something else.
        let line = self.position().map(|position| position.line);
        let place = line.map_or_else(|| "this command".to_owned(), |line| format!("line {line}"));
        let message = format!("{place} needs {missing}, which typein does not have");
        self.ending = Some(Status::Unsupported(Fault { code: missing.to_string(), line, message }));
        (self.cpu, self.hooks) = Default::default();
        self.restore_reader();
        self.board.ram.set_bytes(PORT_DIRECTION, kernal::USUAL_PORT);
        self.board.ram.set(kernal::at::KEY_COUNT, 0);
        kernal::restore_vectors(&mut self.board);
        self.restore_basic_vectors();
        self.kernal().use_console();
        self.empty_stack();
        self.enter_prompt();
    }

    /// CHRIN.
    pub fn next_in_line(&mut self) -> Outcome<u8> {
        self.await_typed_line()?;
        self.kernal().wait_for_port()?;
        Ok(self.kernal().next_in_line())
    }

    /// Lets a person edit the screen until RETURN, if input is from the keyboard.
    fn await_typed_line(&mut self) -> Outcome {
        if !self.kernal().needs_typed_line() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.is_editing, true) {
            self.board.editor().begin_input();
        }
        if self.board.ram[kernal::at::KEY_COUNT] == 0 && !self.typing.feed(&mut self.board) {
            self.board.idle();
        }
        self.is_editing = !self.kernal().edit_line();
        if self.is_editing { Err(Trap::Again) } else { Ok(()) }
    }

    /// Notes a program's looking at the keys that are down, or at a joystick.
    #[inline]
    pub fn note_read(&mut self, address: u16) {
        use kernal::at::{KEY, LAST_KEY, MODIFIERS, STOP_KEY};
        if matches!(address, KEY | LAST_KEY | MODIFIERS | STOP_KEY) || address & !1 == CIA_1 {
            self.key_habits.0.looked = Some(self.board.clock);
        } else if address == kernal::at::KEY_COUNT {
            self.key_habits.0.note_get(self.board.clock);
        }
    }
}
