//! The maze's geometry. A diagonal cuts its cell into two triangles, and a step crosses one.

use typein_core::Key;

/// The screen codes of the two diagonals.
pub const FALLING: u8 = 77;
pub const RISING: u8 = 78;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Side {
    pub fn of_arrow(key: Key) -> Option<Self> {
        match key {
            Key::Left => Some(Self::Left),
            Key::Up => Some(Self::Top),
            Key::Right => Some(Self::Right),
            Key::Down => Some(Self::Bottom),
            _ => None,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Top => Self::Bottom,
            Self::Right => Self::Left,
            Self::Bottom => Self::Top,
        }
    }

    /// The other side of the triangle that this one belongs to.
    pub fn bounced(self, diagonal: u8) -> Self {
        let at_rising = match self {
            Self::Left => Self::Top,
            Self::Top => Self::Left,
            Self::Right => Self::Bottom,
            Self::Bottom => Self::Right,
        };
        if diagonal == RISING { at_rising } else { at_rising.opposite() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Top => "top",
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }
}

/// One side of one cell. A step is named after the edge by which it enters its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub column: u8,
    pub row: u8,
    pub side: Side,
}

impl Edge {
    pub fn at(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Where it is once rows and columns have changed places.
    pub fn transposed(self) -> Self {
        let side = self.side.bounced(RISING);
        Self { column: self.row, row: self.column, side }
    }

    /// Where an opening is, in words: `left, row 8`.
    pub fn describe(self) -> String {
        match self.side {
            Side::Left | Side::Right => format!("{}, row {}", self.side.name(), self.row),
            Side::Top | Side::Bottom => format!("{}, column {}", self.side.name(), self.column),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub columns: u8,
    pub rows: u8,
    /// [`FALLING`] or [`RISING`], row by row.
    pub diagonals: Vec<u8>,
}

/// All the steps that follow one another: nothing in this maze branches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub steps: Vec<Edge>,
    /// The opening by which a path leaves. A loop has none.
    pub exit: Option<Edge>,
}

impl Route {
    /// The side on which it starts, if it ends on the opposite one.
    pub fn crossing_from(&self) -> Option<Side> {
        let side = self.steps[0].side;
        (self.exit?.side == side.opposite()).then_some(side)
    }
}

/// Numbers the triangles: a cell's upper one is twice its own number, and its lower one next.
pub fn triangle_of(cell: usize, is_lower: bool) -> usize {
    2 * cell + usize::from(is_lower)
}

impl Grid {
    /// As many rows of screen codes, from the top, as hold nothing but diagonals.
    pub fn of_complete_rows(codes: &[u8], columns: u8) -> Self {
        let is_complete = |row: &&[u8]| row.iter().all(|code| [FALLING, RISING].contains(code));
        let rows = codes.chunks(columns.into()).take_while(is_complete).count();
        Self { columns, rows: rows as u8, diagonals: codes[..rows * usize::from(columns)].to_vec() }
    }

    pub fn cell(&self, edge: Edge) -> usize {
        usize::from(edge.row) * usize::from(self.columns) + usize::from(edge.column)
    }

    pub fn edge_of(&self, cell: usize, side: Side) -> Edge {
        let columns = usize::from(self.columns);
        Edge { column: (cell % columns) as u8, row: (cell / columns) as u8, side }
    }

    /// With rows and columns changed round. Every diagonal keeps its slope.
    pub fn transposed(&self) -> Self {
        let (columns, rows) = (usize::from(self.columns), usize::from(self.rows));
        let diagonals =
            (0..columns * rows).map(|cell| self.diagonals[cell % rows * columns + cell / rows]);
        Self { columns: self.rows, rows: self.columns, diagonals: diagonals.collect() }
    }

    pub fn flip(&mut self, cell: usize) {
        self.diagonals[cell] = FALLING + RISING - self.diagonals[cell];
    }

    /// The number of the triangle that a step crosses; see [`triangle_of`].
    pub fn triangle(&self, step: Edge) -> usize {
        let is_lower = step.side == Side::Bottom || self.way_out(step).side == Side::Bottom;
        triangle_of(self.cell(step), is_lower)
    }

    pub fn triangle_count(&self) -> usize {
        2 * self.diagonals.len()
    }

    /// How far a point lies below a cell's diagonal, when the cell is drawn `size` across.
    pub fn depth(&self, cell: usize, (x, y): (usize, usize), size: usize) -> isize {
        let diagonal_y = if self.diagonals[cell] == FALLING { x } else { size - 1 - x };
        y as isize - diagonal_y as isize
    }

    /// The edge by which a step leaves its cell.
    pub fn way_out(&self, step: Edge) -> Edge {
        step.at(step.side.bounced(self.diagonals[self.cell(step)]))
    }

    /// The same edge from the neighbouring cell. An opening in the border has no other side.
    pub fn beyond(&self, Edge { column, row, side }: Edge) -> Option<Edge> {
        let (column, row) = match side {
            Side::Left => (column.checked_sub(1)?, row),
            Side::Top => (column, row.checked_sub(1)?),
            Side::Right => (column + 1, row),
            Side::Bottom => (column, row + 1),
        };
        let side = side.opposite();
        (column < self.columns && row < self.rows).then_some(Edge { column, row, side })
    }

    /// The edges in the border, clockwise from the top left.
    pub fn openings(&self) -> Vec<Edge> {
        let (Some(right), Some(bottom)) = (self.columns.checked_sub(1), self.rows.checked_sub(1))
        else {
            return Vec::new();
        };
        let edge = |column, row, side| Edge { column, row, side };
        (0..=right)
            .map(|column| edge(column, 0, Side::Top))
            .chain((0..=bottom).map(|row| edge(right, row, Side::Right)))
            .chain((0..=right).rev().map(|column| edge(column, bottom, Side::Bottom)))
            .chain((0..=bottom).rev().map(|row| edge(0, row, Side::Left)))
            .collect()
    }

    /// The steps from `first` until they leave the maze or come round to it again.
    pub fn follow(&self, first: Edge) -> Route {
        let mut steps = vec![first];
        loop {
            let way_out = self.way_out(steps[steps.len() - 1]);
            match self.beyond(way_out) {
                None => return Route { steps, exit: Some(way_out) },
                Some(step) if step == first => return Route { steps, exit: None },
                Some(step) => steps.push(step),
            }
        }
    }

    /// The whole route that takes this step: a path from its opening, or a loop from here.
    pub fn route_through(&self, step: Edge) -> Route {
        let backwards = self.follow(self.way_out(step));
        self.follow(backwards.exit.unwrap_or(step))
    }
}
