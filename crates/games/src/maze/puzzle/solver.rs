//! The fewest flips that lead a walker from an entrance to each opening.
//!
//! A step costs one flip if it turns the other way than its diagonal says, which makes this a
//! search for cheapest paths. Such a path never needs one diagonal both ways: a walker enters any
//! one cell always along the same axis, so it could have left on its first visit as it did on its
//! second, at no more cost and in fewer steps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::maze::grid::{Edge, Grid};

/// A way to leave a cell. They are ordered by cost: flips first, and then steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Departure {
    /// Both are counted from the entrance.
    flips: usize,
    steps: usize,
    way_out: Edge,
    way_in: Edge,
}

pub struct Solver<'a> {
    grid: &'a Grid,
    /// The cheapest for each edge by which a cell can be left.
    departures: BTreeMap<Edge, Departure>,
}

impl<'a> Solver<'a> {
    pub fn new(grid: &'a Grid, entrance: Edge) -> Self {
        let both_turns = |way_in: Edge, flips: usize, steps: usize| {
            let way_out = grid.way_out(way_in);
            let as_it_lies = Departure { flips, steps, way_out, way_in };
            let way_out = way_out.at(way_out.side.opposite());
            [as_it_lies, Departure { flips: flips + 1, way_out, ..as_it_lies }].map(Reverse)
        };
        let mut departures = BTreeMap::new();
        let mut open = BinaryHeap::from(both_turns(entrance, 0, 1));
        while let Some(Reverse(cheapest)) = open.pop() {
            if departures.contains_key(&cheapest.way_out) {
                continue;
            }
            departures.insert(cheapest.way_out, cheapest);
            if let Some(next) = grid.beyond(cheapest.way_out) {
                open.extend(both_turns(next, cheapest.flips, cheapest.steps + 1));
            }
        }
        Self { grid, departures }
    }

    /// `None` for the half of the openings that no flips can reach.
    pub fn par(&self, exit: Edge) -> Option<usize> {
        self.departures.get(&exit).map(|departure| departure.flips)
    }

    /// The cells to flip, in the order in which the walker meets them.
    pub fn flips(&self, exit: Edge) -> Vec<usize> {
        let before = |later: &&Departure| self.departures.get(&self.grid.beyond(later.way_in)?);
        let mut cells: Vec<usize> = std::iter::successors(self.departures.get(&exit), before)
            .filter(|departure| self.grid.way_out(departure.way_in) != departure.way_out)
            .map(|departure| self.grid.cell(departure.way_in))
            .collect();
        cells.reverse();
        cells
    }
}
