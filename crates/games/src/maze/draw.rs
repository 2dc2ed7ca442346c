//! The maze in characters, and the facts and hints that its scene gives too.

use typein_core::{Colour, Hint, Key, Picture, View, theme};

use super::exhibit::Exhibit;
use super::game::Maze;
use super::grid::{Route, Side, triangle_of};
use super::paint;
use super::panel::Panel;
use super::program::Listing;
use super::screen::SCREEN_MEMORY;
use super::survey::Survey;
use super::walk::Walk;

pub fn picture(maze: &Maze, view: &View) -> Picture {
    let screen = paint::screen(maze, view);
    Exhibit { screen, panel: panel(maze, view), hints: hints(maze) }.picture(view)
}

pub fn panel(maze: &Maze, view: &View) -> Panel {
    let mut panel = Panel::headed("Maze");
    match maze.seed {
        0 => panel.line("At power-on", theme::DIM),
        seed => panel.paragraph(&format!("After RND(-{seed})"), theme::DIM),
    }
    panel.rule();
    match &maze.walk {
        Some(walk) => describe_walk(&mut panel, walk, view),
        None => describe_program(&mut panel, maze),
    }
    panel
}

pub fn hints(maze: &Maze) -> Vec<Hint> {
    let letter = |letter, action| Hint::new(Key::Char(letter), action);
    let (enter, colour) = (|action| Hint::new(Key::Enter, action), letter('c', "colour all"));
    match &maze.walk {
        Some(walk) if walk.is_walking() => vec![enter("hurry"), colour, letter('n', "next")],
        Some(_) => vec![
            Hint::new("←↑↓→", "pick"),
            enter("walk"),
            colour,
            letter('b', "best"),
            letter('n', "next"),
            Hint::new(Key::Tab, "next opening"),
            letter(' ', "other side"),
            Hint::new(Key::Delete, "wipe"),
        ],
        None if maze.program.listing == Listing::Print => vec![enter("stop and walk")],
        None if maze.program.is_finished() => {
            vec![enter("walk it"), colour, letter('n', "next maze")]
        }
        None => vec![letter(' ', "hurry"), enter("walk it"), letter('n', "next maze")],
    }
}

fn describe_program(panel: &mut Panel, maze: &Maze) {
    let listing: &[&str] = match maze.program.listing {
        Listing::Print => &["10 PRINT CHR$( 205.5+RND(1)); : GOTO 10"],
        Listing::Poke => &["10 FOR X=1024 TO 2023", "20 POKE X, 77.5+RND(1)", "30 NEXT X"],
    };
    listing.iter().for_each(|line| panel.code(line, theme::TEXT));
    panel.rule();
    match (maze.program.listing, maze.program.next_cell()) {
        (Listing::Print, _) => {
            panel.figure("205 prints", '╲');
            panel.figure("206 prints", '╱');
        }
        (Listing::Poke, Some(cell)) => {
            panel.figure("X", usize::from(SCREEN_MEMORY) + cell);
            panel.figure("77 shows", '╲');
            panel.figure("78 shows", '╱');
        }
        (Listing::Poke, None) => describe_survey(panel, &Survey::of(&maze.program.grid())),
    }
}

fn describe_survey(panel: &mut Panel, survey: &Survey) {
    panel.figure("Paths", survey.paths.len());
    panel.figure("Loops", survey.loops.len());
    panel.figure("Longest", survey.longest());
    panel.rule();
    let crossings = [(Side::Left, "left to right"), (Side::Top, "top to bottom")]
        .map(|(side, direction)| (survey.crossings(side).count(), direction));
    match crossings.into_iter().find(|&(count, _)| count > 0) {
        Some((count, way)) => {
            let paths = if count == 1 { String::new() } else { format!(", by {count} paths") };
            panel.paragraph(&format!("It can be crossed from {way}{paths}."), theme::GOOD);
        }
        None => panel.paragraph("It cannot be crossed either way.", theme::BAD),
    }
}

fn describe_walk(panel: &mut Panel, walk: &Walk, view: &View) {
    let cursor = walk.cursor;
    panel.figure("Column", cursor.column);
    panel.figure("Row", cursor.row);
    if walk.is_at_opening() {
        panel.figure("Opening", cursor.side.name());
    } else {
        let is_lower = walk.grid.triangle(cursor) == triangle_of(walk.grid.cell(cursor), true);
        panel.figure("Side", if is_lower { "lower" } else { "upper" });
    }
    panel.rule();
    match &walk.walker {
        _ if walk.all_coloured => {
            describe_survey(panel, &Survey::of(&walk.grid));
            panel.rule();
            panel.paragraph("Loops are grey, and a crossing is white.", theme::DIM);
        }
        Some(walker) => {
            panel.figure("Steps", walker.taken);
            if walker.has_arrived() {
                panel.rule();
                describe_route(panel, &walker.route, paint::colour(walk.trail_colour(), view));
            }
        }
        None => {
            panel.paragraph("Pick an opening in the border, and send the walker in.", theme::TEXT)
        }
    }
}

fn describe_route(panel: &mut Panel, route: &Route, ink: Colour) {
    let Some(exit) = route.exit else {
        return panel.paragraph("A loop: it never leaves the maze.", ink);
    };
    panel.paragraph(&format!("In at the {}.", route.steps[0].describe()), ink);
    panel.paragraph(&format!("Out at the {}.", exit.describe()), ink);
    if route.crossing_from().is_some() {
        panel.rule();
        panel.paragraph("It crossed the maze!", theme::GOOD);
    }
}
