//! The maze by lamplight, for a display of pixels.
//!
//! `field` is the screenful that scrolls, stands still or is walked, and `monitor` shows a real
//! C64. The puzzle and the lesson put their own scenes together from the same parts. A maze is drawn
//! in cells, from its top left corner.

pub mod field;
#[cfg(test)]
mod looks;
pub mod monitor;
pub mod palette;
pub mod sidebar;
pub mod stage;
pub mod trail;
pub mod walker;
pub mod walls;

use typein_core::scene::{Affine, Paint, Point, Rect, Scene, ui};
use typein_core::{Colour, View};

use self::palette::{DUSK, FLOOR, SHADOW, WALL};
use super::grid::{Edge, Side};

/// What the scene makes a show of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Another maze, or another view of it, has come up.
    Screen,
    /// Something is going on, so the lamp goes on flickering.
    Stirred,
    Flipped(usize),
    Arrived,
}

/// The blue that every screen of the maze begins with.
pub fn blank(view: &View) -> Scene {
    let mut scene = Scene::new(view.viewport, DUSK[1]);
    let area = scene.area();
    scene.fill(area, Paint::down(area, DUSK[0], DUSK[1]));
    scene
}

/// The sunken tray in which a maze stands.
pub fn floor(scene: &mut Scene, area: Rect) {
    let tray = area.to_rounded_rect(ui::RADIUS);
    scene.halo(tray, ui::MARGIN, SHADOW.at(0.3));
    let stops = [(0.0, FLOOR[0].into()), (1.0, FLOOR[1].into())];
    scene.fill(tray, Paint::radial(area.center(), area.size().to_vec2().hypot() / 2.0, stops));
    scene.stroke(tray, 1.5, WALL[0].at(0.35));
}

/// Puts so many cells, with a margin of cells round them, in the middle of a room.
pub fn fit(room: Rect, cells: Rect, margin: f64, largest_pitch: f64) -> Affine {
    let whole = cells.inset(margin);
    let pitch = (room.width() / whole.width()).min(room.height() / whole.height());
    centre_on(room, cells.center(), pitch.min(largest_pitch))
}

pub fn centre_on(room: Rect, focus: Point, pitch: f64) -> Affine {
    Affine::translate(room.center().to_vec2() - focus.to_vec2() * pitch).pre_scale(pitch)
}

impl Edge {
    pub fn cell_area(self) -> Rect {
        Rect::from_origin_size((f64::from(self.column), f64::from(self.row)), (1.0, 1.0))
    }

    /// So many cells beyond its middle.
    pub fn outside(self, distance: f64) -> Point {
        let reach = 0.5 + distance;
        self.cell_area().center()
            + match self.side {
                Side::Left => (-reach, 0.0),
                Side::Top => (0.0, -reach),
                Side::Right => (reach, 0.0),
                Side::Bottom => (0.0, reach),
            }
    }
}

/// Marks the cell that the keys or the mouse are on.
pub fn cursor(scene: &mut Scene, cell: Rect, width: f64, colour: Colour) {
    let frame = cell.to_rounded_rect(0.2);
    scene.fill(frame, colour.at(0.1));
    scene.stroke(frame, 2.0 * width, SHADOW.at(0.6));
    scene.stroke(frame, width, colour);
}
