//! The C64 as a cartridge.

use typein_core::{
    Advance, Cached, Cartridge, Facts, Input, Key, Machine, Picture, Position, Speaker, Status,
    TickRate, Variable, View,
};

use crate::basic::{Cache, PROGRAM_START, at, inspect, program};
use crate::computer::{Activity, Computer};
use crate::editor::{COLUMNS, ROWS, at as screen};
use crate::hardware::CYCLES_PER_FRAME;
use crate::{CYCLES_PER_SECOND, Clock, kernal};

const TICK_RATE: TickRate =
    TickRate { cycles_per_second: CYCLES_PER_SECOND, cycles_per_tick: CYCLES_PER_FRAME };
/// With entropy, the machine has been on for up to a minute when its program starts.
const MOST_JIFFIES_BEFORE_RUN: u64 = 3_600;

/// It is wired to the processor, not to the matrix.
const RESTORE: Key = Key::Char('`');

const KEY_HELP: &[(&str, &str)] = &[
    ("Esc", "RUN/STOP"),
    ("`", "RESTORE; after Tab, with RUN/STOP"),
    ("Tab", "Commodore key"),
    ("Tab twice, thrice", "Shift, Ctrl for the next key typed"),
    ("Home", "HOME; with Shift, CLR"),
    ("Backspace, Insert", "DEL, INST"),
    ("Arrows, Space", "cursor keys, and the joystick in port 2"),
    ("F1-F8", "f1-f8"),
    ("\\  ^  _  ~", "£  ↑  ←  π"),
];

#[derive(Clone, Debug, Hash)]
pub struct C64 {
    pub(crate) computer: Computer,
    cache: Cached<Cache>,
}

impl C64 {
    /// At its prompt. `entropy` stands in for the time that a person would have taken.
    pub fn switched_on(entropy: Option<u64>) -> Self {
        let mut computer = Computer::default();
        computer.switch_on();
        computer.ending = None;
        let board = &mut computer.board;
        // Time starts now, with every timer at its beginning.
        board.clock = Clock::default();
        if let Some(entropy) = entropy {
            let [.., middle, low] = (entropy % MOST_JIFFIES_BEFORE_RUN).to_be_bytes();
            board.ram.set_bytes(kernal::at::JIFFIES, [0, middle, low]);
            board.cias[0].delay_timer_a((entropy / MOST_JIFFIES_BEFORE_RUN) as u16);
        }
        Self { computer, cache: Cached::default() }
    }

    /// Puts a BASIC program, without its load address, where LOAD would.
    pub(crate) fn load(&mut self, program: &[u8]) {
        let ram = &mut self.computer.board.ram;
        ram.write(PROGRAM_START, program);
        ram.set_word(at::VARIABLES, PROGRAM_START.saturating_add(program.len() as u16));
        program::relink(ram, &mut Clock::default());
    }

    /// Clears the screen and starts the program, in no time.
    pub(crate) fn run(&mut self) {
        let computer = &mut self.computer;
        computer.board.editor().clear();
        computer.restart();
        computer.activity = Activity::Statements;
        computer.board.clock = Clock::default();
    }
}

impl Cartridge for C64 {
    fn name(&self) -> &'static str {
        "c64"
    }

    fn tick_rate(&self) -> TickRate {
        TICK_RATE
    }

    fn input(&mut self, input: Input) {
        let Computer { board, typing, drive, interrupts, .. } = &mut self.computer;
        match input {
            Input::KeyDown(RESTORE) | Input::Type(RESTORE) => {
                typing.prepare_restore(board);
                interrupts.wants_nmi = true;
            }
            Input::KeyDown(key) => board.keyboard.set_key(key, true),
            Input::KeyUp(key) => board.keyboard.set_key(key, false),
            Input::Type(Key::Char('\r')) => {}
            Input::Type(key) => typing.add(key, board),
            Input::Pad(seat, pad) => board.keyboard.set_joystick(seat, pad),
            Input::File(reply) => drive.volume.answer(reply, &mut board.clock),
            _ => {}
        }
    }

    fn advance(&mut self, ticks: u32, speaker: &mut Speaker) -> Advance {
        Advance::by_ticks(ticks, || self.computer.run_frame(&mut self.cache, speaker))
    }

    fn coast(&mut self, ticks: u32, speaker: &mut Speaker) -> (u32, Advance) {
        let mut earlier = 0;
        loop {
            let is_unwatched =
                !speaker.is_on() && !self.is_typing() && self.computer.outcome.is_none();
            let spare = if is_unwatched { ticks.saturating_sub(earlier + 1) } else { 0 };
            self.computer.board.pace.0.spare_frames = spare;
            let last = self.advance(1, speaker);
            earlier += spare - std::mem::take(&mut self.computer.board.pace.0.spare_frames);
            if last.stop.is_some() || earlier + 1 >= ticks || self.status() != Status::Running {
                return (earlier, last);
            }
            earlier += 1;
        }
    }

    fn status(&self) -> Status {
        let computer = &self.computer;
        let is_at_rest = computer.is_editing && computer.board.ram[kernal::at::KEY_COUNT] == 0;
        match &computer.outcome {
            Some((status, _)) => status.clone(),
            None if is_at_rest => Status::Waiting,
            None => Status::Running,
        }
    }

    fn seconds(&self) -> f64 {
        let cycles = self
            .computer
            .outcome
            .as_ref()
            .map_or_else(|| self.computer.board.now(), |(_, ended)| *ended);
        cycles as f64 / f64::from(CYCLES_PER_SECOND)
    }

    fn draw(&self, view: &View) -> Picture {
        let board = &self.computer.board;
        let cursor = (board.ram[screen::COLUMN] % COLUMNS, board.ram[screen::ROW].min(ROWS - 1));
        Picture::of_screen(view, board.video().screen((cursor.0.into(), cursor.1.into())))
    }

    fn facts(&self) -> Facts {
        Facts { screen: Some(self.computer.board.video().text()), ..Facts::default() }
    }

    fn is_typing(&self) -> bool {
        self.computer.typing.is_busy()
    }

    fn has_unsaved_work(&self) -> bool {
        self.computer.is_edited && program::lines(&self.computer.board.ram).next().is_some()
    }

    /// Under the ROM, which is not there, this gives the RAM.
    fn peek(&self, address: u16) -> Option<u8> {
        let board = &self.computer.board;
        Some(board.peek(address).unwrap_or(board.ram[address]))
    }

    fn as_machine(&self) -> Option<&dyn Machine> {
        Some(self)
    }

    fn as_machine_mut(&mut self) -> Option<&mut dyn Machine> {
        Some(self)
    }
}

impl Machine for C64 {
    fn is_editing(&self) -> bool {
        self.computer.is_editing || matches!(self.computer.activity, Activity::Prompt)
    }

    fn wants_number(&self) -> bool {
        self.computer.wants_number()
    }

    fn reads_keystrokes(&self) -> bool {
        self.computer.key_habits.0.only_gets(self.computer.board.clock)
    }

    fn set_stepping(&mut self, on: bool) {
        self.computer.stepper.switch(on);
    }

    fn position(&self) -> Option<Position> {
        self.computer.position()
    }

    fn lines(&self) -> Vec<(Position, String)> {
        inspect::lines(&self.computer.board.ram)
    }

    fn variables(&self) -> Vec<Variable> {
        inspect::variables(&self.computer.board.ram)
    }

    fn key_help(&self) -> &'static [(&'static str, &'static str)] {
        KEY_HELP
    }

    fn notices(&self) -> &[String] {
        self.computer.drive.notices.all()
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.computer.board.write(address, value);
    }
}
