//! The maze as a cartridge: a program draws it, and then it can be walked.

use typein_c64::{CYCLES_PER_SECOND, TextScreen, charset};
use typein_core::music::{Heat, Mood, Music};
use typein_core::scene::Scene;
use typein_core::{
    Advance, Cartridge, Facts, Input, Key, Picture, Speaker, Spot, Status, Stop, TickRate,
    Unhashed, View,
};

use super::draw;
use super::grid::Side;
use super::program::{Listing, Program};
use super::scene::{Event, field};
use super::screen::{COLOUR_MEMORY, SCREEN_MEMORY};
use super::survey::Survey;
use super::walk::Walk;
use super::{sounds, theme};
use crate::boards::Timeline;
use crate::{MazeMode, Pace, Role, Setup};

const CYCLES_PER_TICK: i64 = CYCLES_PER_SECOND as i64 / 60;
/// A long walk keeps the scene awake this often. Every pace takes a step on such a tick.
const STIRRING_TICKS: u64 = 240;
const HEAD_START_STEPS: usize = 40;

#[derive(Clone, Debug, Hash)]
pub struct Maze {
    pub seed: u32,
    pub program: Program,
    /// `None` while the maze is being drawn, or only looked at.
    pub walk: Option<Walk>,
    mode: MazeMode,
    pace: Pace,
    /// Nobody is playing, so it walks one maze after another by itself.
    pub is_demonstration: bool,
    /// The end of the program has been reported.
    ended: bool,
    pub ticks: u64,
    pub timeline: Unhashed<Timeline<Event>>,
}

impl Maze {
    pub fn new(setup: &Setup) -> Self {
        // The machine's numbers hold 32 bits exactly, so a larger seed is folded.
        let seed = setup.seed.map_or(0, |seed| (seed ^ seed >> 32) as u32);
        let maze = Self::drawing(seed, setup.get("mode").unwrap_or_default(), setup.pace);
        let is_demonstration = maze.walk.is_some() && !setup.roles.contains(&Role::Human);
        Self { is_demonstration, ..maze }
    }

    fn drawing(seed: u32, mode: MazeMode, pace: Pace) -> Self {
        let listing = if mode == MazeMode::Scroll { Listing::Print } else { Listing::Poke };
        let program = Program::new(listing, seed);
        let mut maze = Self {
            seed,
            program,
            walk: None,
            mode,
            pace,
            is_demonstration: false,
            ended: false,
            ticks: 0,
            timeline: Unhashed::default(),
        };
        if mode == MazeMode::Walk {
            maze.explore();
        }
        maze
    }

    /// The walk, which begins now if it has not yet.
    fn explore(&mut self) -> &mut Walk {
        self.program.finish();
        self.walk.get_or_insert_with(|| Walk::new(self.program.grid()))
    }

    /// Goes on to the next seed, so that every maze has a number by which to find it again.
    fn draw_another(&mut self) {
        let mode = if self.walk.is_some() { MazeMode::Walk } else { self.mode };
        let mut next = Self::drawing(self.seed.wrapping_add(1), mode, self.pace);
        if self.walk.as_ref().is_some_and(|walk| walk.all_coloured) {
            next.explore().colour_all();
        }
        *self = Self {
            is_demonstration: self.is_demonstration,
            ticks: self.ticks,
            timeline: std::mem::take(&mut self.timeline),
            ..next
        };
    }

    fn press(&mut self, key: Key) {
        let exploring = self.walk.is_some();
        match (key.lowercase(), &mut self.walk) {
            (Key::Char('n'), _) => self.draw_another(),
            (Key::Enter, Some(walk)) if walk.is_walking() => walk.arrive(),
            (Key::Enter, Some(walk)) => walk.set_off(),
            (Key::Char('c'), Some(walk)) if walk.all_coloured => walk.wipe(),
            (Key::Delete, Some(walk)) => walk.wipe(),
            (Key::SPACE, Some(walk)) => walk.cross_diagonal(),
            (Key::Tab, Some(walk)) => walk.next_opening(),
            (Key::SPACE, None) if self.program.listing == Listing::Poke => self.program.finish(),
            (Key::Enter, None) => {
                self.explore();
            }
            (Key::Char('c'), _) => self.explore().colour_all(),
            (Key::Char('b'), _) => {
                let walk = self.explore();
                walk.find_best_path();
                walk.set_off();
            }
            (key, _) if exploring || self.program.is_finished() => {
                if let Some(side) = Side::of_arrow(key) {
                    self.explore().move_cursor(side);
                }
            }
            _ => {}
        }
    }

    /// Sets off on the best path of a fresh maze, and is well inside it at once.
    fn demonstrate(&mut self) {
        if self.ticks > 0 {
            self.draw_another();
        }
        self.press(Key::Char('b'));
        (0..HEAD_START_STEPS).for_each(|_| _ = self.explore().step());
    }

    pub fn ticks_per_step(&self) -> u64 {
        match self.pace {
            Pace::Gentle => 8,
            Pace::Normal => 3,
            Pace::Fast => 1,
        }
    }

    fn is_walking(&self) -> bool {
        self.walk.as_ref().is_some_and(Walk::is_walking)
    }

    /// What is on show: when this changes, the scene fades to another.
    fn outlook(&self) -> (u32, Option<bool>) {
        (self.seed, self.walk.as_ref().map(|walk| walk.all_coloured))
    }

    fn act_on(&mut self, input: Input) {
        match (input, &mut self.walk) {
            (Input::Type(key) | Input::Click(Spot::Key(key)), _) => self.press(key),
            (Input::Hover(Spot::Cell { column, row }), Some(walk)) => walk.point_at(column, row),
            (Input::Click(Spot::Cell { column, row }), _) => {
                let walk = self.explore();
                if (walk.cursor.column, walk.cursor.row) != (column, row) {
                    walk.point_at(column, row);
                }
                walk.set_off();
            }
            _ => {}
        }
    }

    /// Says whether the program has just ended.
    fn tick(&mut self, speaker: &mut Speaker) -> bool {
        if self.is_demonstration && !self.is_walking() {
            self.demonstrate();
        }
        self.ticks += 1;
        let ticks_per_step = self.ticks_per_step();
        match &mut self.walk {
            Some(walk) if self.ticks.is_multiple_of(ticks_per_step) => {
                if let Some(step) = walk.step() {
                    speaker.play(sounds::step(step));
                    if self.ticks.is_multiple_of(STIRRING_TICKS) {
                        self.timeline.0.note(self.ticks, Event::Stirred);
                    }
                    if !walk.is_walking() {
                        speaker.play_all(sounds::bloom());
                        self.timeline.0.note(self.ticks, Event::Arrived);
                    }
                }
            }
            None if !self.ended => {
                self.program.run(match self.pace {
                    Pace::Gentle => CYCLES_PER_TICK / 2,
                    Pace::Normal => CYCLES_PER_TICK,
                    Pace::Fast => CYCLES_PER_TICK * 4,
                });
                self.ended = self.program.is_finished();
                return self.ended;
            }
            _ => {}
        }
        false
    }
}

impl Cartridge for Maze {
    fn name(&self) -> &'static str {
        "maze"
    }

    fn tick_rate(&self) -> TickRate {
        TickRate::SIXTY
    }

    fn input(&mut self, input: Input) {
        let (outlook, was_walking) = (self.outlook(), self.is_walking());
        self.act_on(input);
        let has_walker = self.walk.as_ref().is_some_and(|walk| walk.walker.is_some());
        let event = match was_walking && has_walker && !self.is_walking() {
            _ if self.outlook() != outlook => Event::Screen,
            true => Event::Arrived,
            false => Event::Stirred,
        };
        self.timeline.0.note(self.ticks, event);
    }

    fn advance(&mut self, ticks: u32, speaker: &mut Speaker) -> Advance {
        let heat = if self.is_walking() { Heat::Hot } else { Heat::Calm };
        speaker.cue(Music::Theme(&theme::THEME, Mood { heat, is_tense: false }));
        for done in 1..=ticks {
            if self.tick(speaker) {
                return Advance::stopped(done, Stop::Ended);
            }
        }
        Advance::whole(ticks)
    }

    fn status(&self) -> Status {
        match &self.walk {
            Some(walk) if !walk.is_walking() => Status::Waiting,
            None if self.ended => Status::Finished,
            _ => Status::Running,
        }
    }

    fn seconds(&self) -> f64 {
        self.tick_rate().seconds(self.ticks)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::picture(self, view)
    }

    fn scene(&self, view: &View) -> Option<Scene> {
        Some(field::scene(self, view))
    }

    fn facts(&self) -> Facts {
        let row = |codes: &[u8]| {
            let row: String = codes.iter().map(|&code| charset::character(code)).collect();
            Some(row.trim_end().to_owned()).filter(|row| !row.is_empty())
        };
        let screen =
            self.program.screen.codes().chunks(TextScreen::COLUMNS).map_while(row).collect();
        Facts { screen: Some(screen), graph: None, state: Survey::of(&self.program.grid()).facts() }
    }

    fn peek(&self, address: u16) -> Option<u8> {
        let screen = &self.program.screen;
        let byte = match address.checked_sub(COLOUR_MEMORY).map(usize::from) {
            Some(cell) => {
                let trail = self.walk.as_ref().and_then(|walk| *walk.cells.get(cell)?);
                trail.or(screen.colours().get(cell).copied())
            }
            None => screen.codes().get(usize::from(address.wrapping_sub(SCREEN_MEMORY))).copied(),
        };
        Some(byte.unwrap_or(0))
    }
}
