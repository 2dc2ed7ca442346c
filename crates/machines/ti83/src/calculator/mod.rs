//! The calculator as a cartridge: it runs the engine by the tick, and is what a person meets when
//! the engine waits or has stopped.

mod display;
mod editor;
mod face;
mod halting;
mod inspect;
mod keeper;
mod keys;
mod menu;
mod pickers;
mod scroller;
mod shelf;
mod source;
mod table;
mod touch;

use std::sync::Arc;

use typein_core::{
    Advance, Cartridge, Facts, FileReply, FileRequest, Input, Key, Machine, NoticeLog, Picture,
    Speaker, Status, Stepper, Stop, TickRate, View,
};

use self::editor::Editor;
pub use self::keeper::Keeper;
use self::menu::Menu;
use self::scroller::Scroller;
use self::shelf::Shelf;
use self::source::Source;
use self::table::Table;
use crate::engine::{Engine, Question, cost};
use crate::graph::Pixel;
use crate::keypad;
use crate::syntax::Program;
use crate::token::{self, Token};

const TICK: u64 = 20 * cost::MILLISECOND;

/// A TI-83, with what it has of the TI-83 Plus and TI-84 Plus.
#[derive(Clone, Debug, Hash)]
pub struct Calculator {
    engine: Engine,
    activity: Activity,
    ticks: u64,
    /// How the last run ended, and when; `None` while one is going on.
    outcome: Option<(Status, u64)>,
    owes_ended: bool,
    shift: keys::Shift,
    /// The lines entered at the home screen, newest last.
    entries: Vec<Vec<Token>>,
    /// There until its files have been read.
    shelf: Option<Shelf>,
    keeper: Option<Keeper>,
    notices: NoticeLog,
    stepper: Stepper,
}

#[derive(Clone, Debug, Hash)]
enum Activity {
    Running,
    Paused(Scroller),
    Answering(Question, Editor),
    Choosing(Menu),
    Pointing(Pixel),
    /// Whether a program waits for it to be closed.
    Table(Table, bool),
    /// At the home screen.
    Ready(Editor),
    /// A key's menu is open over an editor.
    Picking(Menu, Box<Activity>),
    /// The error screen, and where Goto leads.
    Failed(Menu, Option<Box<Activity>>),
    Viewing(Source),
}

impl Calculator {
    /// At the home screen.
    pub(crate) fn new(engine: Engine, keeper: Option<Keeper>) -> Self {
        Self {
            activity: Activity::Ready(Editor::new(&engine.home, false)),
            engine,
            ticks: 0,
            outcome: Some((Status::Waiting, 0)),
            owes_ended: false,
            shift: keys::Shift::None,
            entries: Vec::new(),
            shelf: None,
            keeper,
            notices: NoticeLog::default(),
            stepper: Stepper::default(),
        }
    }

    /// Makes it take in the files in its folder before anything else.
    pub(crate) fn with_shelf(self) -> Self {
        Self { shelf: Some(Shelf::default()), ..self }
    }

    /// Starts a program on a clear screen. ENTER at its end runs it again.
    pub(crate) fn launch(&mut self, program: Arc<Program>) {
        self.entries.push(
            [vec![const { Token::of("prgm") }], token::from_characters(&program.name)].concat(),
        );
        self.start(program);
    }

    fn start(&mut self, program: Arc<Program>) {
        self.engine.start(program);
        (self.activity, self.outcome) = (Activity::Running, None);
    }

    fn now(&self) -> u64 {
        self.ticks * TICK
    }

    /// Completes a tick, unless it has to stop first.
    #[inline]
    fn tick(&mut self) -> Option<Stop> {
        let until = self.now() + TICK;
        loop {
            if let Some(request) = self.file_request() {
                return Some(Stop::File(request));
            }
            if std::mem::take(&mut self.owes_ended) {
                return Some(Stop::Ended);
            }
            if self.engine.clock >= until {
                self.ticks += 1;
                return None;
            }
            if !matches!(self.activity, Activity::Running) {
                self.take_key(until);
            } else if !self.stepper.is_on() {
                self.run(until);
            } else if self.stepper.stops(self.is_before_statement()) {
                return Some(Stop::Statement);
            } else {
                self.run(self.engine.clock + 1);
            }
        }
    }

    /// Whether a program is running, and nothing has to be done between its ticks.
    fn is_undisturbed(&self) -> bool {
        let has_errands = self.shelf.is_some() || self.keeper.is_some() || self.owes_ended;
        matches!(self.activity, Activity::Running) && !self.stepper.is_on() && !has_errands
    }

    /// Runs up to the start of a tick, or of the one in which the program halts.
    fn run_to_tick(&mut self, tick: u64) {
        match self.engine.run(tick * TICK) {
            Ok(()) => self.ticks = tick,
            Err(halt) => {
                self.ticks = self.ticks.max(self.engine.statement_start() / TICK);
                self.halt(halt);
            }
        }
    }

    #[inline]
    fn file_request(&mut self) -> Option<FileRequest> {
        match &self.shelf {
            Some(shelf) => shelf.request(),
            None => self.keeper.as_mut()?.request(&self.engine),
        }
    }

    fn file_reply(&mut self, reply: FileReply) {
        let notice = match (&mut self.shelf, &mut self.keeper) {
            (Some(shelf), _) => shelf.reply(reply, &mut self.engine),
            (None, keeper) => {
                keeper.as_mut().and_then(|keeper| keeper.reply(reply, &mut self.engine))
            }
        };
        if let Some(notice) = notice {
            self.notices.add(notice);
        }
        if self.shelf.take_if(|shelf| shelf.request().is_none()).is_some()
            && let Some(keeper) = &mut self.keeper
        {
            keeper.start_from(&self.engine);
        }
    }

    fn take_key(&mut self, until: u64) {
        match self.engine.keyboard.take(self.engine.clock) {
            Some(key) => {
                self.engine.spend(cost::KEYSTROKE);
                self.press(key);
            }
            None => self.engine.clock = until,
        }
    }

    #[inline]
    fn run(&mut self, until: u64) {
        if let Err(halt) = self.engine.run(until) {
            self.halt(halt);
        }
    }
}

impl Cartridge for Calculator {
    fn name(&self) -> &'static str {
        "ti83"
    }

    fn tick_rate(&self) -> TickRate {
        TickRate { cycles_per_second: cost::SECOND as u32, cycles_per_tick: TICK as u32 }
    }

    fn input(&mut self, input: Input) {
        let is_on = |key: Key| keypad::code(key) == Some(keypad::ON);
        let now = self.now();
        match input {
            Input::KeyDown(key) | Input::Type(key) if is_on(key) => self.press_on(),
            Input::KeyDown(key) => self.engine.keyboard.press(key, now),
            Input::KeyUp(key) => self.engine.keyboard.release(key),
            Input::Type(key) => self.engine.keyboard.type_key(key, now),
            Input::File(reply) => self.file_reply(reply),
            _ => {}
        }
    }

    fn advance(&mut self, ticks: u32, _: &mut Speaker) -> Advance {
        Advance::by_ticks(ticks, || self.tick())
    }

    fn coast(&mut self, ticks: u32, speaker: &mut Speaker) -> (u32, Advance) {
        let first = self.ticks;
        if ticks > 1 && self.is_undisturbed() {
            self.run_to_tick(first + u64::from(ticks - 1));
        }
        ((self.ticks - first) as u32, self.advance(1, speaker))
    }

    fn status(&self) -> Status {
        let is_busy = || self.engine.clock > self.now() || self.engine.keyboard.has_key();
        match (&self.outcome, &self.activity) {
            (Some((status, _)), _) => status.clone(),
            (None, Activity::Running) => Status::Running,
            _ if is_busy() => Status::Running,
            _ => Status::Waiting,
        }
    }

    fn seconds(&self) -> f64 {
        let ended = self.outcome.as_ref().filter(|(status, _)| status.has_ended());
        ended.map_or(self.now(), |(_, at)| *at) as f64 / cost::SECOND as f64
    }

    fn draw(&self, view: &View) -> Picture {
        face::draw(self, view)
    }

    fn facts(&self) -> Facts {
        Facts { screen: Some(self.page().text()), graph: Some(self.graph_art()), state: Vec::new() }
    }

    fn has_unsaved_work(&self) -> bool {
        self.keeper.as_ref().is_some_and(|keeper| keeper.has_unkept_changes(&self.engine))
    }

    fn is_typing(&self) -> bool {
        self.engine.keyboard.is_typing()
    }

    fn as_machine(&self) -> Option<&dyn Machine> {
        Some(self)
    }

    fn as_machine_mut(&mut self) -> Option<&mut dyn Machine> {
        Some(self)
    }
}
