//! A machine as the rest of typein sees it.

use typein_core::{
    Advance, Cached, Cartridge, Facts, Input, Key, Keypad, KeysRead, Machine, Picture, Polls,
    Position, Speaker, Status, TickRate, Variable, View,
};

use crate::basic::{DIRECT_COMMAND, Decoded, stored_lines};
use crate::computer::Computer;
use crate::report::Report;
use crate::schedule::Task;
use crate::sysvar::{E_PPC, FRAMES, LAST_K, MODE, PPC, SUBPPC};
use crate::tape::{Deck, Program};
use crate::{Model, code, keypad, listing, token};

const KEY_HELP: &[(&str, &str)] = &[
    ("letters", "keywords are typed in full: PRINT, goto"),
    ("Esc", "BREAK; in INPUT, STOP; at the prompt, clear the line"),
    ("Tab", "EDIT the line marked >"),
    ("↑ ↓", "move the > in the listing"),
    ("Shift", "CAPS SHIFT"),
    ("Ctrl, Alt", "SYMBOL SHIFT"),
    ("F2", "CAPS LOCK"),
    ("F3", "graphics mode: 1-8 are blocks, A-U your own"),
    ("F4", "extended mode: 0-7 are colours"),
    ("arrows, Space", "also the Kempston joystick"),
];

#[derive(Clone, Hash)]
pub struct Spectrum {
    computer: Box<Computer>,
    decoded: Cached<Decoded>,
}

impl Spectrum {
    /// A machine that has just been switched on.
    pub fn new(model: Model) -> Self {
        let mut computer = Box::new(Computer::new(model));
        computer.greet().ok();
        (computer.outcome, computer.stop.0) = (None, None);
        Self::starting_now(computer)
    }

    /// A machine that holds a program, and is about to obey a command, given as the editor holds it.
    pub(crate) fn about_to(
        command: &[u8],
        model: Model,
        program: &Program,
        deck: Deck,
    ) -> Result<Self, Report> {
        let mut computer = Box::new(Computer::new(model));
        computer.deck = deck;
        computer.replace_program(program)?;
        computer.memory.set(LAST_K, token::ENTER);
        if let Some(last) =
            stored_lines(&program.lines).last().filter(|_| program.first_line.is_none())
        {
            // As if it had just been typed.
            computer.memory.set_word(E_PPC, last.number);
        }
        computer
            .run_command(&code::accept(command, model).map_err(|error| error.problem.report())?)?;
        Ok(Self::starting_now(computer))
    }

    fn starting_now(mut computer: Box<Computer>) -> Self {
        computer.clock = 0;
        Self { computer, decoded: Cached::default() }
    }

    /// Stands in for the time that has passed since it was switched on, which `RANDOMIZE` reads.
    pub(crate) fn set_frames(&mut self, frames: u16) {
        self.computer.memory.set_word(FRAMES, frames);
    }

    fn run(&mut self, ticks: u32, until_idle: bool, speaker: &mut Speaker) -> Advance {
        let computer = &mut *self.computer;
        computer.ticks_left.0 = ticks;
        computer.mixer.is_listening = speaker.is_on();
        let stop = computer.run(&mut self.decoded, until_idle);
        if speaker.is_on() {
            computer.mixer.hand_over(&mut speaker.samples);
        }
        Advance { ticks: ticks - computer.ticks_left.0, stop }
    }
}

impl Cartridge for Spectrum {
    fn name(&self) -> &'static str {
        self.computer.model.name()
    }

    fn tick_rate(&self) -> TickRate {
        let model = self.computer.model;
        TickRate {
            cycles_per_second: model.cycles_per_second(),
            cycles_per_tick: model.cycles_per_frame(),
        }
    }

    fn input(&mut self, input: Input) {
        let is_running = !self.is_editing();
        let computer = &mut *self.computer;
        match input {
            Input::KeyDown(key) => computer.keyboard.set(key, true),
            Input::KeyUp(key) => computer.keyboard.set(key, false),
            Input::Type(key) => computer.keyboard.type_key(key, is_running),
            Input::Pad(seat, pad) => computer.keyboard.pads[seat.index()] = pad,
            Input::File(reply) if matches!(computer.tasks.last(), Some(Task::Tape(_))) => {
                computer.reply = Some(reply);
            }
            _ => {}
        }
    }

    fn advance(&mut self, ticks: u32, speaker: &mut Speaker) -> Advance {
        self.run(ticks, false, speaker)
    }

    fn coast(&mut self, ticks: u32, speaker: &mut Speaker) -> (u32, Advance) {
        match self.run(ticks.max(1), true, speaker) {
            Advance { ticks, stop: Some(stop) } => (ticks, Advance::stopped(0, stop)),
            Advance { ticks, stop: None } => (ticks - 1, Advance::whole(1)),
        }
    }

    fn status(&self) -> Status {
        match &self.computer.outcome {
            Some(outcome) => outcome.status.clone(),
            None if self.computer.is_waiting() => Status::Waiting,
            None => Status::Running,
        }
    }

    fn seconds(&self) -> f64 {
        let Computer { outcome, clock, frame_end, model, .. } = &*self.computer;
        // Work that is paid for but lies in later frames has not taken its time yet.
        let frame_start = frame_end - u64::from(model.cycles_per_frame());
        let now = if clock < frame_end { *clock } else { frame_start };
        outcome.as_ref().map_or(now, |outcome| outcome.clock) as f64
            / f64::from(model.cycles_per_second())
    }

    fn draw(&self, view: &View) -> Picture {
        Picture::of_screen(view, self.computer.screen(!view.reduced_flashing))
    }

    fn facts(&self) -> Facts {
        Facts { screen: Some(self.computer.screen_text()), ..Facts::default() }
    }

    fn is_typing(&self) -> bool {
        self.computer.keyboard.is_typing()
    }

    fn has_unsaved_work(&self) -> bool {
        self.computer.has_unsaved_work
    }

    fn peek(&self, address: u16) -> Option<u8> {
        Some(self.computer.memory.byte(address))
    }

    fn as_machine(&self) -> Option<&dyn Machine> {
        Some(self)
    }

    fn as_machine_mut(&mut self) -> Option<&mut dyn Machine> {
        Some(self)
    }
}

impl Machine for Spectrum {
    fn is_editing(&self) -> bool {
        self.computer.is_editing()
    }

    fn wants_number(&self) -> bool {
        self.computer.wants_number()
    }

    fn set_stepping(&mut self, on: bool) {
        self.computer.stepper.switch(on);
    }

    fn position(&self) -> Option<Position> {
        let memory = &self.computer.memory;
        let line = Some(memory.word(PPC)).filter(|&line| line != DIRECT_COMMAND)?;
        let statement =
            self.computer.outcome.as_ref().map_or(memory.byte(SUBPPC), |it| it.statement);
        (statement > 0).then_some(Position {
            program: None,
            line: line.into(),
            statement: statement.into(),
        })
    }

    fn lines(&self) -> Vec<(Position, String)> {
        let lines = stored_lines(self.computer.program_bytes()).map(|line| {
            let position = Position { program: None, line: line.number.into(), statement: 1 };
            (
                position,
                format!("{} {}", line.number, listing::readable(line.body, self.computer.model)),
            )
        });
        lines.collect()
    }

    fn variables(&self) -> Vec<Variable> {
        self.computer.variables()
    }

    fn keypad(&self, held: &[Key]) -> Vec<Keypad> {
        keypad::pages(held, self.computer.memory.byte(MODE), self.computer.model)
    }

    fn keys_read(&self) -> KeysRead {
        keypad::keys_read(&self.lines())
    }

    fn polls(&self) -> Polls {
        self.computer.keyboard.polls.0
    }

    fn key_help(&self) -> &'static [(&'static str, &'static str)] {
        KEY_HELP
    }

    fn notices(&self) -> &[String] {
        self.computer.notices.all()
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.computer.memory.poke(address, value);
    }
}
