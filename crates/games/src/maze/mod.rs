//! Maze: the Commodore 64's one-line wonder, made to stand still, be walked and be tested.

mod cursor;
mod draw;
mod game;
mod grid;
mod inspector;
mod lesson;
mod paint;
mod panel;
mod program;
mod puzzle;
mod screen;
mod sounds;
mod survey;
#[cfg(test)]
mod tests;
pub mod theme;
mod walk;

use typein_core::Cartridge;

use crate::{About, MazeMode, Setup};
pub use inspector::Inspector;
pub use lesson::{LessonError, LessonText};
pub use puzzle::LEVELS as PUZZLE_LEVELS;

pub const ABOUT: About = About {
    title: "Maze",
    tagline: "One line of BASIC, without end",
    instructions: &[
        "10 PRINT CHR$(205.5+RND(1)); : GOTO 10",
        "Two diagonals, picked by chance, look like a maze. But is it one?",
        "Scroll runs the line for ever. Still POKEs a screenful that stays put.",
        "Walk sends a walker in at any opening, to bounce along the diagonals,",
        "or colours every path and loop and says if the maze can be crossed.",
        "Lesson shows how it all works. Puzzle has you flip diagonals to get out.",
    ],
    origin: "After the book 10 PRINT CHR$(205.5+RND(1)); : GOTO 10, on the Commodore 64",
};

pub fn start(setup: &Setup) -> Box<dyn Cartridge> {
    match setup.mode {
        MazeMode::Scroll | MazeMode::Still | MazeMode::Walk => Box::new(game::Maze::new(setup)),
        MazeMode::Lesson => Box::new(lesson::Lesson::new(setup)),
        MazeMode::Puzzle => Box::new(puzzle::Puzzle::new(setup)),
    }
}

/// The titles of the standard lesson's steps, in order.
pub fn lesson_titles() -> Vec<String> {
    LessonText::standard().titles().map(str::to_owned).collect()
}
