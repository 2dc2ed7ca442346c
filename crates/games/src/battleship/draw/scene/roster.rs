//! The ships that are being hunted, all to one scale. Those that are sunk are struck out.

use typein_core::scene::motion::{ease_out, progress};
use typein_core::scene::{Affine, Line, Point, Scene, Shape, Style, ui};

use super::board::BoardView;
use super::palette::{FLAME, MIST, NIGHT_SEA};
use super::ships::{self, Light};
use super::{Frame, layout};
use crate::art::at;
use crate::battleship::rules::Ship;

const DEEPEST_ROW: f64 = 64.0;
/// A lower row has no room for a ship's name.
const LEAST_NAMED_ROW: f64 = 48.0;
/// Between ships that lie in one line, in squares.
const SPACING: f64 = 0.5;
const STRIKING_SECONDS: f64 = 0.45;

struct Place {
    ship: Ship,
    units: Affine,
    name: Option<Point>,
}

fn length(ship: Ship) -> f64 {
    ship.length().into()
}

/// In one line on an upright display, and else one under another.
fn places(frame: &Frame) -> Vec<Place> {
    let (area, ships) = (frame.layout.roster, frame.layout.main.board.ships());
    if frame.view.viewport.is_upright() {
        let total = ships.iter().map(|&ship| length(ship) + SPACING).sum::<f64>();
        let scale = (area.width() / total).min(0.65 * area.height());
        let mut end = area.center().x - total * scale / 2.0;
        let place = |&ship: &Ship| {
            let room = (length(ship) + SPACING) * scale;
            end += room;
            Place {
                ship,
                units: at(Point::new(end - room / 2.0, area.center().y), scale),
                name: None,
            }
        };
        return ships.iter().map(place).collect();
    }
    let rows = ships.iter().zip(layout::rows(area, ships.len(), DEEPEST_ROW));
    let places = rows.map(|(&ship, mut row)| {
        let name = (row.height() >= LEAST_NAMED_ROW).then(|| row.origin() + (0.0, ui::GAP));
        row.y0 += name.map_or(0.0, |_| ui::MARGIN);
        let scale = (row.width() / length(ships[0])).min(row.height() + ui::GAP / 2.0);
        let middle = Point::new(row.x0 + length(ship) * scale / 2.0, row.center().y);
        Place { ship, units: at(middle, scale), name }
    });
    places.collect()
}

/// For the backdrop.
pub fn ships(scene: &mut Scene, frame: &Frame) {
    for Place { ship, units, name } in places(frame) {
        scene.placed(units, |scene| ships::draw(scene, ship, Light::PLAIN));
        if let Some(at) = name {
            scene.text(&ship.title(), at, Style::plain(ui::SMALL, MIST));
        }
    }
}

pub fn sinkings(scene: &mut Scene, frame: &Frame, board: &BoardView) {
    for Place { ship, units, .. } in places(frame) {
        let Some(age) = board.since_sinking(ship) else { continue };
        let struck = ease_out(progress(age, STRIKING_SECONDS));
        let (from, to) =
            (Point::new(-length(ship) / 2.0, 0.15), Point::new(length(ship) / 2.0, -0.15));
        scene.placed(units, |scene| {
            let cover = Line::new(from, to).bounding_box().inflate(0.05, 0.32);
            scene.fill(
                cover.to_rounded_rect(0.2),
                NIGHT_SEA[0].toward(NIGHT_SEA[1], 0.3).at(0.75 * struck),
            );
            scene.stroke(Line::new(from, from.lerp(to, struck)), 0.1, FLAME);
        });
    }
}
