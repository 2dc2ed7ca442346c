//! The dark hall round the court, with steps that climb away on each side.

use typein_core::Colour;
use typein_core::scene::{Circle, Paint, Rect, Scene, Shape, polygon, polyline};

use super::HALL;
use super::camera::{Camera, DEPTH, WIDTH};
use super::court::LAMPLIGHT;
use crate::art::joined;

const CARPET: Colour = Colour::hex(0x4a2f6e);
const STEPS: u8 = 9;
/// In columns.
const TREAD: f64 = 2.6;
/// The rows from which and to which the steps run, well past both ends of the court.
const ENDS: [f64; 2] = [-12.0, 1.15 * DEPTH];
const LAMP_ROWS: [f64; 4] = [-4.0, 5.0, 13.0, 21.0];

pub fn draw(scene: &mut Scene, camera: &Camera) {
    let area = scene.area();
    let rail = camera.air(0.0, 0.0, 1.0).y;
    scene.clipped(Rect { y0: rail, ..area }, |scene| {
        for step in 0..STEPS {
            let gloom = f64::from(step + 2) / f64::from(STEPS + 3);
            for (wall, outward) in [(0.0, -TREAD), (WIDTH, TREAD)] {
                let [near, far] = [step, step + 1].map(|edge| wall + outward * f64::from(edge));
                let [inner, outer] =
                    [near, far].map(|column| ENDS.map(|row| camera.floor(column, row)));
                let tread = polygon([inner[0], inner[1], outer[1], outer[0]]);
                let (down, lit) = (tread.bounding_box(), CARPET.toward(HALL, gloom));
                scene.fill(tread, Paint::down(down, lit, lit.at(0.0)));
                scene.stroke(
                    polyline(outer),
                    1.5,
                    Paint::down(down, CARPET.at(1.0 - gloom), CARPET.at(0.0)),
                );
                let lamps = LAMP_ROWS
                    .map(|row| Circle::new(camera.floor(far, row), camera.column(row) / 14.0));
                scene.fill(joined(lamps), LAMPLIGHT.at(0.6 * (1.0 - gloom)));
            }
        }
    });
}
