//! The puzzle's maze, with large cells and the walker's way lit, in pixels and in characters.

use std::cmp::Ordering;

use typein_core::{Colour, Screen, ScreenCell, ScreenText, Spot, View, font, theme};

use super::Puzzle;
use crate::maze::grid::{Edge, FALLING, Grid, Side, triangle_of};
use crate::maze::screen::{CELL, is_inked};

/// Characters between the maze and the edge of the screen, for the entrance and the exit.
const MARGIN: usize = 1;
const MOST_ROWS: usize = View::MIN_ROWS as usize - 2 * MARGIN;
const LARGEST_ZOOM: usize = 4;

#[derive(Clone, Copy)]
enum Ink {
    Outside,
    Floor,
    Wall,
    Flipped,
    Way,
    Walked,
    Cursor,
    Exit,
}

const PALETTE: [Colour; 8] = [
    theme::NIGHT,
    Colour::hex(0x2724c4),
    Colour::hex(0xb4b2ff),
    theme::SEATS[0],
    theme::ACCENT,
    theme::GOOD,
    Colour::WHITE,
    theme::GOOD,
];

impl Ink {
    fn colour(self) -> Colour {
        PALETTE[self as usize]
    }
}

/// Characters along the side of a cell. It depends on the level alone, so that a [`Spot`] does.
fn zoom(grid: &Grid) -> usize {
    (MOST_ROWS / usize::from(grid.rows)).min(LARGEST_ZOOM)
}

pub fn cell_at(grid: &Grid, spot: Spot) -> Option<Edge> {
    let Spot::Cell { column, row } = spot else { return None };
    locate(grid, column.into(), row.into(), 1).map(|(edge, ..)| edge)
}

/// A spot that [`cell_at`] takes for this cell.
pub fn spot_of(grid: &Grid, cell: Edge) -> Spot {
    let [column, row] =
        [cell.column, cell.row].map(|at| (MARGIN + usize::from(at) * zoom(grid)) as u8);
    Spot::Cell { column, row }
}

/// The cell that holds a point, with the point's place in it. A character is `units` across.
fn locate(grid: &Grid, x: usize, y: usize, units: usize) -> Option<(Edge, usize, usize)> {
    let (x, y) = (x.checked_sub(MARGIN * units)?, y.checked_sub(MARGIN * units)?);
    let size = zoom(grid) * units;
    let (column, row) = (u8::try_from(x / size).ok()?, u8::try_from(y / size).ok()?);
    let edge = Edge { column, row, side: Side::Left };
    (column < grid.columns && row < grid.rows).then_some((edge, x % size, y % size))
}

pub fn screen(puzzle: &Puzzle) -> Screen {
    Board::new(puzzle).screen()
}

struct Board<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    zoom: usize,
    /// By [`Grid::triangle`].
    floors: Vec<Ink>,
}

impl<'a> Board<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let grid = &puzzle.grid;
        let mut floors = vec![Ink::Floor; grid.triangle_count()];
        let walked = puzzle.walker.as_ref().map_or(0, |walker| walker.taken);
        for (count, &step) in puzzle.route().steps.iter().enumerate() {
            floors[grid.triangle(step)] = if count < walked { Ink::Walked } else { Ink::Way };
        }
        Self { puzzle, grid, zoom: zoom(grid), floors }
    }

    fn screen(&self) -> Screen {
        let [columns, rows] = [self.grid.columns, self.grid.rows]
            .map(|cells| usize::from(cells) * self.zoom + 2 * MARGIN);
        let (width, height) = (columns * CELL, rows * CELL);
        let mut pixels: Vec<u8> =
            (0..width * height).map(|at| self.pixel(at % width, at / width) as u8).collect();
        let mut cells: Vec<ScreenCell> =
            (0..columns * rows).map(|at| self.character(at % columns, at / columns)).collect();
        let level = &self.puzzle.level;
        let signs = [(level.entrance, '→', Ink::Way), (level.exit, '★', Ink::Exit)];
        for (edge, sign, ink) in signs {
            let (x, y) = self.outside(edge);
            cells[y / CELL * columns + x / CELL] = cell(sign, Ink::Outside, ink);
            for (line, bits) in (y..).zip(font::glyph(sign).unwrap_or_default()) {
                let inked = (0..CELL).filter(|&bit| is_inked(bits, bit));
                inked.for_each(|bit| pixels[line * width + x + bit] = ink as u8);
            }
        }
        let text = Some(ScreenText { columns, rows, cells, focus: (0, 0) });
        Screen {
            width,
            height,
            pixels,
            palette: PALETTE.into(),
            border: Ink::Outside.colour(),
            margin: None,
            text,
        }
    }

    /// The top left pixel of a sign in the margin, next to an opening.
    fn outside(&self, edge: Edge) -> (usize, usize) {
        let size = self.zoom * CELL;
        let [x, y] = [edge.column, edge.row].map(|at| usize::from(at) * size + MARGIN * CELL);
        let middle = (size - CELL) / 2;
        match edge.side {
            Side::Left => (x - CELL, y + middle),
            Side::Top => (x + middle, y - CELL),
            Side::Right => (x + size, y + middle),
            Side::Bottom => (x + middle, y + size),
        }
    }

    fn floor(&self, cell: usize, depth: isize) -> Ink {
        self.floors[triangle_of(cell, depth > 0)]
    }

    fn has_cursor(&self, cell: usize) -> bool {
        cell == self.grid.cell(self.puzzle.cursor)
    }

    fn pixel(&self, x: usize, y: usize) -> Ink {
        let Some((edge, x, y)) = locate(self.grid, x, y, CELL) else { return Ink::Outside };
        let (cell, size) = (self.grid.cell(edge), self.zoom * CELL);
        let depth = self.grid.depth(cell, (x, y), size);
        let from_edge = x.min(y).min(size - 1 - x.max(y));
        // A wall is as thick as the zoom on each side of its diagonal.
        match (depth.unsigned_abs().cmp(&self.zoom), from_edge) {
            (_, 0) if self.has_cursor(cell) => Ink::Cursor,
            (_, 1) if self.has_cursor(cell) => Ink::Outside,
            (Ordering::Less, _) if self.puzzle.is_flipped(cell) => Ink::Flipped,
            (Ordering::Less, _) => Ink::Wall,
            // An unlit edge keeps the walls clear against the way.
            (Ordering::Equal, _) => Ink::Floor,
            (Ordering::Greater, _) => self.floor(cell, depth),
        }
    }

    fn character(&self, column: usize, row: usize) -> ScreenCell {
        let Some((edge, x, y)) = locate(self.grid, column, row, 1) else {
            return cell(' ', Ink::Wall, Ink::Outside);
        };
        let at = self.grid.cell(edge);
        let depth = self.grid.depth(at, (x, y), self.zoom);
        let diagonal = if self.grid.diagonals[at] == FALLING { '╲' } else { '╱' };
        match (depth, self.floor(at, depth)) {
            (0, _) if self.has_cursor(at) => cell(diagonal, Ink::Outside, Ink::Cursor),
            (0, _) if self.puzzle.is_flipped(at) => cell(diagonal, Ink::Outside, Ink::Flipped),
            (0, _) => cell(diagonal, Ink::Wall, Ink::Floor),
            (_, Ink::Floor) => cell(' ', Ink::Wall, Ink::Floor),
            (_, lit) => cell('•', lit, Ink::Floor),
        }
    }
}

fn cell(character: char, ink: Ink, paper: Ink) -> ScreenCell {
    ScreenCell {
        character: Some(character),
        ink: ink.colour(),
        paper: paper.colour(),
        reverse: false,
    }
}
