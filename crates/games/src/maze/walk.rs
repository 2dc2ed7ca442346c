//! Exploring a finished maze: the cursor, the walker and the colours that they leave.

use std::cmp::Reverse;

use typein_core::View;

use super::grid::{Edge, Grid, Route, Side};
use super::screen::colour::*;
use super::survey::Survey;

/// Colours that stand out against the blue of the screen, and against black.
const TRAIL_COLOURS: [u8; 6] = [YELLOW, LIGHT_GREEN, LIGHT_RED, CYAN, GREEN, PURPLE];
const PATH_COLOURS: [u8; 10] =
    [YELLOW, CYAN, LIGHT_RED, GREEN, PURPLE, LIGHT_GREEN, LIGHT_BLUE, ORANGE, RED, BLUE];
const CROSSING_COLOUR: u8 = WHITE;
const LOOP_COLOURS: [u8; 2] = [DARK_GREY, GREY];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walker {
    pub route: Route,
    /// How many of its steps have been taken.
    pub taken: usize,
}

impl Walker {
    pub fn new(route: Route) -> Self {
        Self { route, taken: 0 }
    }

    pub fn has_arrived(&self) -> bool {
        self.taken == self.route.steps.len()
    }

    /// From 0 to 1, moving evenly between the steps that it takes on every so many ticks.
    pub fn share_done(&self, ticks: u64, ticks_per_step: u64, view: &View) -> f64 {
        let part = ((ticks % ticks_per_step) as f64 + view.between_ticks) / ticks_per_step as f64;
        ((self.taken as f64 + part) / self.route.steps.len() as f64).min(1.0)
    }

    /// The step that it is on, while it is on its way.
    pub fn position(&self) -> Option<Edge> {
        self.route.steps.get(self.taken).copied()
    }

    /// Takes a step, if one is left, and gives it.
    pub fn step(&mut self) -> Option<Edge> {
        let step = self.position()?;
        self.taken += 1;
        Some(step)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    pub grid: Grid,
    /// The step that a walk would take first, or pass through.
    pub cursor: Edge,
    /// The latest walker. It stays after it has arrived, to say where.
    pub walker: Option<Walker>,
    /// A colour number for each triangle that has one; see [`Grid::triangle`].
    pub triangles: Vec<Option<u8>>,
    /// A colour number for each cell, which has to choose between its two triangles.
    pub cells: Vec<Option<u8>>,
    /// Every route is coloured, rather than those walked.
    pub all_coloured: bool,
    walks: usize,
}

impl Walk {
    pub fn new(grid: Grid) -> Self {
        Self {
            cursor: Edge { column: 0, row: grid.rows / 2, side: Side::Left },
            walker: None,
            triangles: vec![None; grid.triangle_count()],
            cells: vec![None; grid.diagonals.len()],
            all_coloured: false,
            walks: 0,
            grid,
        }
    }

    pub fn is_walking(&self) -> bool {
        self.walker.as_ref().is_some_and(|walker| !walker.has_arrived())
    }

    pub fn is_at_opening(&self) -> bool {
        self.grid.beyond(self.cursor).is_none()
    }

    /// Moves one cell. Pushing against the border picks the opening there.
    pub fn move_cursor(&mut self, towards: Side) {
        match self.grid.beyond(self.cursor.at(towards)) {
            Some(edge) => self.point_at(edge.column, edge.row),
            None => self.cursor.side = towards,
        }
    }

    /// On a cell of the border the cursor takes its opening.
    pub fn point_at(&mut self, column: u8, row: u8) {
        if column < self.grid.columns && row < self.grid.rows {
            let edge = Edge { column, row, side: self.cursor.side };
            let sides = [edge.side, Side::Left, Side::Right, Side::Top, Side::Bottom];
            let opening = sides.into_iter().find(|&side| self.grid.beyond(edge.at(side)).is_none());
            self.cursor = edge.at(opening.unwrap_or(edge.side));
        }
    }

    pub fn cross_diagonal(&mut self) {
        self.cursor.side = self.cursor.side.opposite();
    }

    pub fn next_opening(&mut self) {
        let openings = self.grid.openings();
        let next = openings.iter().position(|&edge| edge == self.cursor).map_or(0, |at| at + 1);
        self.cursor = openings[next % openings.len()];
    }

    /// Puts the cursor at the start of a crossing, or failing that of the longest path.
    pub fn find_best_path(&mut self) {
        let survey = Survey::of(&self.grid);
        let crossing = survey.crossings(Side::Left).chain(survey.crossings(Side::Top)).next();
        if let Some(path) = crossing.or(survey.longest_path()) {
            self.cursor = path.exit.filter(|exit| exit.side == Side::Left).unwrap_or(path.steps[0]);
        }
    }

    pub fn set_off(&mut self) {
        if self.all_coloured {
            self.wipe();
        }
        self.arrive();
        self.walker = Some(Walker::new(self.grid.route_through(self.cursor)));
        self.walks += 1;
    }

    /// Takes the walker's next step, if it has one, and gives it.
    pub fn step(&mut self) -> Option<Edge> {
        let step = self.walker.as_mut()?.step()?;
        self.colour(step, self.trail_colour());
        Some(step)
    }

    /// That of the latest walker.
    pub fn trail_colour(&self) -> u8 {
        TRAIL_COLOURS[self.walks.saturating_sub(1) % TRAIL_COLOURS.len()]
    }

    pub fn arrive(&mut self) {
        while self.step().is_some() {}
    }

    pub fn wipe(&mut self) {
        *self = Self { cursor: self.cursor, ..Self::new(self.grid.clone()) };
    }

    /// Loops go first and long paths late, so that a cell shows what matters more.
    pub fn colour_all(&mut self) {
        self.wipe();
        self.all_coloured = true;
        let Survey { mut paths, loops } = Survey::of(&self.grid);
        paths.sort_by_key(|path| Reverse((path.crossing_from().is_some(), path.steps.len())));
        let paths = paths.iter().enumerate().rev().map(|(rank, path)| match path.crossing_from() {
            Some(_) => (path, CROSSING_COLOUR),
            None => (path, PATH_COLOURS[rank % PATH_COLOURS.len()]),
        });
        for (route, colour) in loops.iter().zip(LOOP_COLOURS.into_iter().cycle()).chain(paths) {
            route.steps.iter().for_each(|&step| self.colour(step, colour));
        }
    }

    fn colour(&mut self, step: Edge, colour: u8) {
        self.triangles[self.grid.triangle(step)] = Some(colour);
        self.cells[self.grid.cell(step)] = Some(colour);
    }
}
