//! The puzzle: flip as few diagonals as will lead the walker from its entrance to the exit.

mod board;
mod courtyard;
mod draw;
mod level;
mod levels;
mod progress;
mod scene;
mod solver;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use typein_core::music::{Heat, Mood, Music};
use typein_core::scene::Scene;
use typein_core::{
    Advance, Cartridge, Fact, Facts, Input, Key, Picture, Speaker, Spot, Status, Stop, TickRate,
    Unhashed, View,
};

use super::grid::{Edge, Grid, Route, Side};
use super::scene::Event;
use super::survey::Survey;
use super::walk::Walker;
use super::{sounds, theme};
use crate::Setup;
use crate::boards::Timeline;
pub use level::LEVELS;
use level::Level;
use progress::Progress;

const TICKS_PER_STEP: u64 = 3;

/// How well a level has ever been solved.
#[derive(Clone, Copy)]
enum Record {
    Unsolved,
    OverPar,
    AtPar,
}

#[derive(Clone, Debug, Hash)]
pub struct Puzzle {
    seed: u64,
    level: Level,
    /// The level's maze with the player's flips.
    grid: Grid,
    /// The cells flipped, oldest first.
    history: Vec<usize>,
    /// The cells that hints have pointed at.
    hinted: BTreeSet<usize>,
    /// Its side means nothing.
    pub(super) cursor: Edge,
    /// Sets off once the way is clear.
    walker: Option<Walker>,
    progress: Progress,
    /// No level has been chosen, so stored progress will choose.
    resuming: bool,
    just_flipped: bool,
    /// The scene's card of levels is open.
    is_choosing_level: bool,
    ticks: u64,
    timeline: Unhashed<Timeline<Event>>,
}

impl Puzzle {
    pub fn new(setup: &Setup) -> Self {
        let seed = setup.seed.unwrap_or(0);
        let level = setup.get("step");
        Self { resuming: level.is_none(), ..Self::at(seed, level.unwrap_or(1)) }
    }

    fn at(seed: u64, number: u32) -> Self {
        let level = Level::new(seed, number);
        Self {
            seed,
            grid: level.grid.clone(),
            history: Vec::new(),
            hinted: BTreeSet::new(),
            cursor: level.entrance,
            level,
            walker: None,
            progress: Progress::default(),
            resuming: false,
            just_flipped: false,
            is_choosing_level: false,
            ticks: 0,
            timeline: Unhashed::default(),
        }
    }

    fn go_to(&mut self, number: u32) {
        let progress = std::mem::take(&mut self.progress);
        *self = Self { progress, ticks: self.ticks, ..Self::at(self.seed, number) };
        self.note(Event::Screen);
    }

    fn note(&mut self, event: Event) {
        self.timeline.0.note(self.ticks, event);
    }

    fn route(&self) -> Route {
        self.grid.follow(self.level.entrance)
    }

    fn is_solved(&self) -> bool {
        self.walker.is_some()
    }

    fn is_flipped(&self, cell: usize) -> bool {
        self.grid.diagonals[cell] != self.level.grid.diagonals[cell]
    }

    /// A diagonal that is flipped back no longer counts.
    fn flips(&self) -> usize {
        (0..self.grid.diagonals.len()).filter(|&cell| self.is_flipped(cell)).count()
    }

    /// Each hint counts as one more flip, so that par is reached unaided or not at all.
    fn score(&self) -> usize {
        self.flips() + self.hinted.len()
    }

    fn is_at_par(&self) -> bool {
        self.is_solved() && self.score() <= self.level.par()
    }

    fn best(&self, level: u32) -> Option<usize> {
        self.progress.best(self.seed, level)
    }

    fn record(&self, level: u32) -> Record {
        match self.best(level) {
            Some(score) if score <= level::par(level) => Record::AtPar,
            Some(_) => Record::OverPar,
            None => Record::Unsolved,
        }
    }

    /// Whether a diagonal lies otherwise than in a solution at par.
    fn is_wrong(&self, cell: usize) -> bool {
        self.is_flipped(cell) != self.level.solution.contains(&cell)
    }

    fn mood(&self) -> Mood {
        let heat = if self.is_solved() {
            Heat::Hot
        } else {
            if self.history.is_empty() { Heat::Calm } else { Heat::Warm }
        };
        Mood { heat, is_tense: self.flips() > 0 && self.flips() + 1 == self.level.par() }
    }

    fn first_unsolved(&self) -> Option<u32> {
        (1..=LEVELS).find(|&level| self.best(level).is_none())
    }

    fn flip(&mut self, cell: usize) {
        self.grid.flip(cell);
        self.cursor = self.grid.edge_of(cell, Side::Left);
        self.just_flipped = true;
        self.note(Event::Flipped(cell));
        self.resuming = false;
        let route = self.route();
        self.walker = (route.exit == Some(self.level.exit)).then(|| Walker::new(route));
        if self.is_solved() {
            self.progress.record(self.seed, self.level.number, self.score());
        }
    }

    fn flip_at_cursor(&mut self) {
        let cell = self.grid.cell(self.cursor);
        self.history.push(cell);
        self.flip(cell);
    }

    fn hint(&mut self) {
        let mut suspects = self.level.solution.iter().chain(&self.history).copied();
        if let Some(cell) = suspects.find(|&cell| self.is_wrong(cell)) {
            self.hinted.insert(cell);
            self.cursor = self.grid.edge_of(cell, Side::Left);
        }
    }

    fn tick(&mut self, speaker: &mut Speaker) {
        self.ticks += 1;
        if std::mem::take(&mut self.just_flipped) {
            speaker.play_all(sounds::swing(self.history.len() as u32));
        }
        if self.ticks.is_multiple_of(TICKS_PER_STEP)
            && let Some(walker) = &mut self.walker
            && let Some(step) = walker.step()
        {
            speaker.play(sounds::step(step));
            if walker.has_arrived() {
                speaker.play_all(sounds::bloom());
                speaker.cue(Music::Fanfare(&theme::FANFARE));
                self.note(Event::Arrived);
            }
        }
    }

    fn press(&mut self, key: Key) {
        let number = self.level.number;
        self.is_choosing_level = false;
        match key.lowercase() {
            Key::Enter if self.is_solved() => self.go_to(number % LEVELS + 1),
            Key::Enter | Key::SPACE => self.flip_at_cursor(),
            Key::Char('u') | Key::Delete => {
                if let Some(cell) = self.history.pop() {
                    self.flip(cell);
                }
            }
            Key::Char('h') => self.hint(),
            Key::Char('r') => self.go_to(number),
            Key::Char('n') if number < LEVELS => self.go_to(number + 1),
            Key::Char('b') if number > 1 => self.go_to(number - 1),
            key => {
                let next =
                    Side::of_arrow(key).and_then(|side| self.grid.beyond(self.cursor.at(side)));
                self.cursor = next.unwrap_or(self.cursor);
            }
        }
    }
}

impl Cartridge for Puzzle {
    fn name(&self) -> &'static str {
        "maze"
    }

    fn tick_rate(&self) -> TickRate {
        TickRate::SIXTY
    }

    fn input(&mut self, input: Input) {
        self.note(Event::Stirred);
        match input {
            Input::Click(levels::CHOOSER) => {
                self.is_choosing_level = !self.is_choosing_level;
                self.note(Event::Screen);
            }
            Input::Click(Spot::Item(number)) if self.is_choosing_level => {
                self.resuming = false;
                self.go_to(number.into());
            }
            Input::Type(key) | Input::Click(Spot::Key(key)) => self.press(key),
            Input::Hover(spot) | Input::Click(spot) => {
                let Some(edge) = board::cell_at(&self.grid, spot) else { return };
                self.cursor = edge;
                if matches!(input, Input::Click(_)) {
                    self.flip_at_cursor();
                }
            }
            Input::File(reply) => {
                self.progress.receive(reply);
                if self.resuming {
                    self.go_to(self.first_unsolved().unwrap_or(LEVELS));
                }
            }
            _ => {}
        }
    }

    fn advance(&mut self, ticks: u32, speaker: &mut Speaker) -> Advance {
        if let Some(request) = self.progress.request() {
            return Advance::stopped(0, Stop::File(request));
        }
        speaker.cue(Music::Theme(&theme::THEME, self.mood()));
        (0..ticks).for_each(|_| self.tick(speaker));
        Advance::whole(ticks)
    }

    fn status(&self) -> Status {
        let is_walking = self.walker.as_ref().is_some_and(|walker| !walker.has_arrived());
        let is_busy = is_walking || self.just_flipped || self.progress.request().is_some();
        if is_busy { Status::Running } else { Status::Waiting }
    }

    fn seconds(&self) -> f64 {
        self.tick_rate().seconds(self.ticks)
    }

    fn draw(&self, view: &View) -> Picture {
        draw::picture(self, view)
    }

    fn scene(&self, view: &View) -> Option<Scene> {
        Some(scene::scene(self, view))
    }

    fn facts(&self) -> Facts {
        let mut state = Survey::of(&self.grid).facts();
        let number = |count: usize| Fact::Number(count as i64);
        state.extend([
            ("level", Fact::Number(self.level.number.into())),
            ("par", number(self.level.par())),
            ("flips", number(self.flips())),
            ("hints", number(self.hinted.len())),
            ("solved", number(self.is_solved().into())),
        ]);
        Facts { state, ..Facts::default() }
    }
}
