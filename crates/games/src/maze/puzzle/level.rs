//! The levels. Stored progress refers to them by number, so what a number gives may not change.

use typein_core::Random;

use super::solver::Solver;
use crate::maze::grid::{Edge, FALLING, Grid, Side};

/// Each as (columns, rows, par).
#[rustfmt::skip]
const PLANS: [(u8, u8, usize); 24] = [
    (4, 3, 1), (5, 4, 1), (5, 4, 2), (6, 5, 2), (7, 5, 2), (7, 5, 3),
    (8, 6, 2), (9, 6, 3), (9, 7, 3), (10, 7, 3), (11, 7, 4), (12, 7, 4),
    (12, 8, 4), (13, 8, 4), (14, 8, 5), (14, 9, 5), (15, 9, 5), (16, 9, 6),
    (16, 10, 6), (17, 10, 6), (18, 10, 6), (18, 10, 7), (19, 10, 7), (19, 10, 8),
];

pub const LEVELS: u32 = PLANS.len() as u32;

pub fn par(number: u32) -> usize {
    PLANS[number as usize - 1].2
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    /// Counted from 1.
    pub number: u32,
    pub grid: Grid,
    pub entrance: Edge,
    pub exit: Edge,
    /// One way to reach par: the cells to flip.
    pub solution: Vec<usize>,
}

impl Level {
    /// A number out of range gives the nearest level.
    pub fn new(seed: u64, number: u32) -> Self {
        let number = number.clamp(1, LEVELS);
        let (columns, rows, par) = PLANS[number as usize - 1];
        let mut random = Random::new(seed, number.into());
        loop {
            let cells = 0..usize::from(columns) * usize::from(rows);
            let diagonals = cells.map(|_| FALLING + u8::from(random.coin())).collect();
            let grid = Grid { columns, rows, diagonals };
            let entrance =
                Edge { column: 0, row: random.below(rows.into()) as u8, side: Side::Left };
            let solver = Solver::new(&grid, entrance);
            let mut exits = grid.openings();
            exits.retain(|&exit| exit.column >= columns / 2 && solver.par(exit) == Some(par));
            if let Some(&exit) = random.pick(&exits) {
                let solution = solver.flips(exit);
                return Self { number, grid, entrance, exit, solution };
            }
        }
    }

    pub fn par(&self) -> usize {
        self.solution.len()
    }
}
