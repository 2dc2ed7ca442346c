//! The perspective, which is mild and keeps straight lines straight.
//!
//! A place on the floor is in columns from the left wall and rows from the front wall, so the
//! middle of the rules' square (0, 0) is (0.5, 0.5). A height is a share of the front wall's.

use typein_core::scene::motion::lerp;
use typein_core::scene::{Point, Rect};

use crate::squash::court::{LAST_COLUMN, SCORE_ROW};

pub const WIDTH: f64 = (LAST_COLUMN + 1) as f64;
pub const DEPTH: f64 = (SCORE_ROW + 1) as f64;
/// How large things are at the front wall, beside their size at the back.
const FAR: f64 = 0.76;
/// Seen from above, a wall's top is this much further from the middle than its foot.
const SPLAY: f64 = 0.1;
/// Down the court's room: the top of the front wall, its foot, and the back wall.
const ROWS: [f64; 3] = [0.135, 0.32, 0.965];
/// The share of the room's width that the floor takes at the back.
const FLOOR_WIDTH: f64 = 0.95;

pub struct Camera {
    pub room: Rect,
}

impl Camera {
    pub fn new(room: Rect) -> Self {
        Self { room }
    }

    /// The width of a column on some row, in pixels.
    pub fn column(&self, row: f64) -> f64 {
        self.room.width() * FLOOR_WIDTH / WIDTH * size_on(row)
    }

    pub fn floor(&self, column: f64, row: f64) -> Point {
        self.air(column, row, 0.0)
    }

    pub fn air(&self, column: f64, row: f64, height: f64) -> Point {
        let [top, foot, back] = ROWS.map(|share| lerp(self.room.y0, self.room.y1, share));
        let across = (column - WIDTH / 2.0) * self.column(row) * (1.0 + SPLAY * height);
        let floor = lerp(foot, back, (size_on(row) - FAR) / (1.0 - FAR));
        Point::new(
            self.room.center().x + across,
            floor - height * (foot - top) * size_on(row) / FAR,
        )
    }
}

fn size_on(row: f64) -> f64 {
    1.0 / lerp(1.0 / FAR, 1.0, row / DEPTH)
}
