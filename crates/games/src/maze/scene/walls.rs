//! The diagonals, as rounded walls that stand up from the floor.

use typein_core::Colour;
use typein_core::scene::motion::heading;
use typein_core::scene::{Affine, BezPath, Paint, Point, Rect, Scene, Size, Vec2};

use super::palette::{FLAME, FLOOR, LAMP, SHADOW, WALL, WALL_SIDE};
use crate::boards::lines;
use crate::maze::grid::{FALLING, RISING};

const THICKNESS: f64 = 0.23;
/// How far a wall's foot shows below its top.
const HEIGHT: f64 = 0.14;

/// A maze's screen codes. A cell that holds anything but a diagonal has no wall.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub codes: &'a [u8],
    pub columns: usize,
}

/// How much a wall is worked up. Each step paints the whole maze once more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Plain, and dark enough for trails to stand out.
    Dim,
    Plain,
    Fine,
}

impl Plan<'_> {
    pub fn area(self) -> Rect {
        Size::new(self.columns as f64, (self.codes.len() / self.columns) as f64).to_rect()
    }

    pub fn middle(self, cell: usize) -> Point {
        Point::new((cell % self.columns) as f64 + 0.5, (cell / self.columns) as f64 + 0.5)
    }

    /// The walls of the cells that are `wanted`. Those that run on from one another are one line.
    pub fn walls(self, wanted: impl Fn(usize) -> bool) -> BezPath {
        let holds = |&cell: &usize, code| self.codes.get(cell) == Some(&code) && wanted(cell);
        let beside = |cell: usize, across: isize, down: isize| {
            let column = (cell % self.columns).checked_add_signed(across)?;
            let row = (cell / self.columns).checked_add_signed(down)?;
            (column < self.columns).then_some(row * self.columns + column)
        };
        let run = |(first, (code, across)): (usize, (u8, isize))| {
            let goes_on =
                |cell, way: isize| beside(cell, way * across, way).filter(|it| holds(it, code));
            let start = (holds(&first, code) && goes_on(first, -1).is_none()).then_some(first);
            let last = std::iter::successors(start, |&cell| goes_on(cell, 1)).last()?;
            let half = Vec2::new(across as f64, 1.0) / 2.0;
            Some((self.middle(first) - half, self.middle(last) + half))
        };
        let ways = |cell| [(cell, (FALLING, 1)), (cell, (RISING, -1))];
        lines((0..self.codes.len()).flat_map(ways).filter_map(run))
    }

    /// One wall, turned so many turns clockwise of where it rests.
    pub fn swung(self, cell: usize, turns: f64, length: f64) -> (Point, Point) {
        let rest = if self.codes[cell] == FALLING { 0.125 } else { -0.125 };
        let half = heading(rest + turns) * length * std::f64::consts::FRAC_1_SQRT_2;
        (self.middle(cell) - half, self.middle(cell) + half)
    }

    pub fn stand(self, scene: &mut Scene, walls: &BezPath, detail: Detail) {
        let lit =
            |colour: Colour| colour.toward(FLOOR[0], if detail == Detail::Dim { 0.4 } else { 0.0 });
        let stops = [(0.0, lit(WALL[0]).into()), (1.0, lit(WALL[1]).into())];
        let corner = Point::new(self.area().x1, self.area().y1);
        stand(scene, walls, Paint::linear(Point::ZERO, corner, stops), lit(WALL_SIDE), detail);
    }

    /// Lets a lamp warm the floor, and the tops of the `wanted` walls that are near it.
    pub fn light(self, scene: &mut Scene, lamp: Point, reach: f64, wanted: impl Fn(usize) -> bool) {
        scene.glow(lamp, reach, LAMP.at(0.38));
        let near =
            self.walls(|cell| self.middle(cell).distance(lamp) < reach + 0.5 && wanted(cell));
        let stops = [(0.0, FLAME.at(0.95)), (0.45, LAMP.at(0.5)), (1.0, LAMP.at(0.0))];
        scene.stroke(near, THICKNESS, Paint::radial(lamp, reach, stops));
    }
}

pub fn stand(
    scene: &mut Scene,
    walls: &BezPath,
    top: impl Into<Paint>,
    side: Colour,
    detail: Detail,
) {
    let mut layer = |offset: (f64, f64), width: f64, paint: Paint| {
        scene.placed(Affine::translate(offset), |scene| {
            scene.stroke(walls, width * THICKNESS, paint)
        });
    };
    if detail == Detail::Fine {
        layer((0.03, 1.6 * HEIGHT), 1.25, SHADOW.at(0.4).into());
    }
    layer((0.0, HEIGHT), 1.0, side.into());
    layer((0.0, 0.0), 1.0, top.into());
    if detail == Detail::Fine {
        layer((0.0, -0.2 * THICKNESS), 0.26, Colour::WHITE.at(0.38).into());
    }
}
