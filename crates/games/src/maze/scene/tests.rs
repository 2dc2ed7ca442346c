//! The scenes: that they can be read and pressed on every display, and how their moments go.

use typein_core::scene::{Scene, Viewport};
use typein_core::{Cartridge, Input, Key, Speaker, Spot, View};
use typein_looks::{Sheet, displays, strip};
use typein_runtime::Rig;

use crate::Setup;
use crate::maze::start;

struct Visit(Rig);

impl Visit {
    fn of(mode: &str, seed: u64, step: u32) -> Self {
        let setup = Setup { seed: Some(seed), ..Setup::default() };
        let mut visit = Self(Rig::new(start(&setup.with("mode", mode).with("step", step))));
        visit.wait(30);
        visit
    }

    fn game(&self) -> &dyn Cartridge {
        &*self.0.cartridge
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.0.tick(&mut Speaker::off()));
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| self.0.send(Input::Type(Key::typing(key))));
        self
    }

    fn scene(&self, viewport: Viewport) -> Scene {
        self.game().scene(&View::of_viewport(viewport)).unwrap()
    }

    fn pose(&mut self, ticks: u32, sheet: &mut Sheet, name: &str) -> &mut Self {
        self.wait(ticks);
        sheet.add(name, |viewport| self.scene(viewport));
        self
    }

    fn film(&mut self, name: &str, ticks: u32) {
        let frames: Vec<_> = (0..ticks).map(|_| self.wait(1).scene(displays()[0].0)).collect();
        strip(name, &frames);
    }
}

#[test]
fn the_maze_can_be_read_and_pressed_on_every_display() {
    let mut sheet = Sheet::new("maze");
    Visit::of("scroll", 0, 1).pose(700, &mut sheet, "scroll");
    Visit::of("still", 48, 1).pose(900, &mut sheet, "still");
    let mut walk = Visit::of("walk", 48, 1);
    walk.pose(0, &mut sheet, "walk").keys("\n\nb").pose(300, &mut sheet, "walking");
    walk.keys("\n").pose(200, &mut sheet, "crossed").keys("c").pose(30, &mut sheet, "coloured");
    sheet.finish();
}

#[test]
fn the_puzzle_can_be_read_and_pressed_on_every_display() {
    let mut sheet = Sheet::new("puzzle");
    Visit::of("puzzle", 0, 1).pose(0, &mut sheet, "first");
    Visit::of("puzzle", 0, 24).keys("h h h h").pose(60, &mut sheet, "last");
    let mut puzzle = Visit::of("puzzle", 0, 10);
    puzzle.keys("h ").pose(60, &mut sheet, "flipped").keys("h h ").pose(40, &mut sheet, "running");
    puzzle.pose(400, &mut sheet, "solved").0.send(Input::Click(Spot::Item(0)));
    puzzle.pose(30, &mut sheet, "levels");
    sheet.finish();
}

#[test]
fn the_lesson_can_be_read_and_pressed_on_every_display() {
    let mut sheet = Sheet::new("lesson");
    let mut lesson = Visit::of("lesson", 0, 1);
    lesson.pose(300, &mut sheet, "first").keys("i").pose(0, &mut sheet, "inspector");
    lesson.keys("is").pose(30, &mut sheet, "scan").keys("se").pose(0, &mut sheet, "editing");
    Visit::of("lesson", 0, 10).pose(300, &mut sheet, "walker");
    Visit::of("lesson", 0, 11).pose(100, &mut sheet, "last");
    sheet.finish();
}

#[test]
fn no_moment_flashes() {
    let mut puzzle = Visit::of("puzzle", 0, 10);
    puzzle.keys("h ").film("puzzle-flip", 36);
    puzzle.keys("h h ").film("puzzle-solved", 240);
}
