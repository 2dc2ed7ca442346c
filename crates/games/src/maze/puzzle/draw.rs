//! The puzzle in characters, and the score and hints that its scene gives too.

use typein_core::{Hint, Key, Picture, View, theme};

use super::{LEVELS, Puzzle, Record, board};
use crate::maze::exhibit::Exhibit;
use crate::maze::panel::Panel;

const LEVELS_A_ROW: u32 = 12;

pub fn picture(puzzle: &Puzzle, view: &View) -> Picture {
    let mut panel = Panel::headed("Puzzle");
    describe_levels(&mut panel, puzzle);
    panel.rule();
    describe_score(&mut panel, puzzle);
    Exhibit { screen: board::screen(puzzle), panel, hints: hints(puzzle) }.picture(view)
}

pub fn hints(puzzle: &Puzzle) -> Vec<Hint> {
    let letter = |letter, action| Hint::new(Key::Char(letter), action);
    let mut hints = if puzzle.is_solved() {
        vec![Hint::new(Key::Enter, "next level"), letter('u', "undo")]
    } else {
        vec![
            Hint::new("←↑↓→", "pick"),
            letter(' ', "flip"),
            letter('u', "undo"),
            letter('h', "hint"),
        ]
    };
    hints.extend([letter('r', "restart"), Hint::new("B/N", "level")]);
    hints
}

/// A mark for each level: solved at par, solved, or not yet.
fn describe_levels(panel: &mut Panel, puzzle: &Puzzle) {
    panel.line(&format!("Level {} of {LEVELS}", puzzle.level.number), theme::DIM);
    let mark = |number: u32| match puzzle.record(number) {
        Record::AtPar => '★',
        Record::OverPar => '•',
        Record::Unsolved => '·',
    };
    for first in (1..=LEVELS).step_by(LEVELS_A_ROW as usize) {
        panel.line(&(first..first + LEVELS_A_ROW).map(mark).collect::<String>(), theme::ACCENT);
    }
}

pub fn describe_score(panel: &mut Panel, puzzle: &Puzzle) {
    let (level, hints) = (&puzzle.level, puzzle.hinted.len());
    panel.figure("Flips", puzzle.flips());
    if hints > 0 {
        panel.figure("Hints", format!("+{hints}"));
    }
    panel.figure("Par", level.par());
    panel.figure("Your best", puzzle.best(level.number).map_or("-".into(), |it| it.to_string()));
    panel.rule();
    describe_standing(panel, puzzle);
    match &puzzle.progress.trouble {
        Some(trouble) => {
            panel.rule();
            panel.paragraph(trouble, theme::BAD);
        }
        None if puzzle.is_solved() => {}
        None => panel.paragraph("\nA hint counts as a flip.", theme::DIM),
    }
}

fn describe_standing(panel: &mut Panel, puzzle: &Puzzle) {
    if !puzzle.is_solved() {
        return panel.paragraph("Flip diagonals until the lit way ends at the star.", theme::TEXT);
    }
    match puzzle.score().saturating_sub(puzzle.level.par()) {
        0 => panel.paragraph("Solved at par. It cannot be done in fewer!", theme::GOOD),
        over => panel.paragraph(&format!("Solved, {over} over par."), theme::GOOD),
    }
    if puzzle.first_unsolved().is_none() {
        panel.paragraph("\nYou have solved every level!", theme::ACCENT);
    }
}
