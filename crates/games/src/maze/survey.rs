//! Finds every path and loop of a maze, and whether it can be crossed.

use typein_core::Fact;

use super::grid::{Edge, Grid, Route, Side};

pub struct Survey {
    pub paths: Vec<Route>,
    pub loops: Vec<Route>,
}

impl Survey {
    pub fn of(grid: &Grid) -> Self {
        let mut seen = vec![false; grid.triangle_count()];
        let mut follow_new = |step: Edge| {
            let route = (!seen[grid.triangle(step)]).then(|| grid.follow(step))?;
            route.steps.iter().for_each(|&step| seen[grid.triangle(step)] = true);
            Some(route)
        };
        let paths = grid.openings().into_iter().filter_map(&mut follow_new).collect();
        // Every loop passes through the top of some cell.
        let tops = (0..grid.diagonals.len()).map(|cell| grid.edge_of(cell, Side::Top));
        Self { paths, loops: tops.filter_map(follow_new).collect() }
    }

    pub fn longest_path(&self) -> Option<&Route> {
        self.paths.iter().max_by_key(|path| path.steps.len())
    }

    pub fn longest(&self) -> usize {
        self.longest_path().map_or(0, |path| path.steps.len())
    }

    /// As a report names them.
    pub fn facts(&self) -> Vec<(&'static str, Fact)> {
        let counts = [
            ("paths", self.paths.len()),
            ("loops", self.loops.len()),
            ("longest", self.longest()),
            ("left_right", self.crossings(Side::Left).count()),
            ("top_bottom", self.crossings(Side::Top).count()),
        ];
        counts.map(|(name, count)| (name, Fact::Number(count as i64))).into()
    }

    /// The paths that join this side to the opposite one.
    pub fn crossings(&self, side: Side) -> impl Iterator<Item = &Route> {
        let joins = move |from: Side| from == side || from == side.opposite();
        self.paths.iter().filter(move |path| path.crossing_from().is_some_and(joins))
    }
}
