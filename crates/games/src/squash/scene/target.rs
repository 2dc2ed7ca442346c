//! The lit panel on the front wall, and what becomes of it.

use typein_core::scene::{BezPath, Circle, Scene, polygon};
use typein_core::{Colour, theme};

use super::Artist;
use super::camera::WIDTH;
use crate::art::dying;
use crate::art::particles::Burst;
use crate::paddles::Dated;
use crate::squash::mode::Target;
use crate::squash::rules::Event;

const RED: Colour = Colour::hex(0xe0213c);
/// It spans every height at which a stroke meets the wall.
const HEIGHTS: (f64, f64) = (0.14, 0.92);
const VERDICT_SECONDS: f64 = 0.7;

impl Artist<'_> {
    pub(super) fn targets(&self, scene: &mut Scene) {
        let column = self.camera.column(0.0);
        let middle = |target: Target| {
            self.camera.air(f64::from(target.column) + 0.5, 0.0, HEIGHTS.0.midpoint(HEIGHTS.1))
        };
        for Dated { what, age, seed } in self.past.within(VERDICT_SECONDS) {
            let Event::Shot { target, is_true } = what else { continue };
            let colour = if is_true { theme::GOOD } else { theme::NIGHT };
            scene.fill(self.panel(target), colour.at(dying(age, VERDICT_SECONDS)));
            if is_true && self.stage.is_lively() {
                let (centre, reach, life) = (middle(target), 7.0 * column, VERDICT_SECONDS);
                let burst =
                    Burst { centre, age, seed, count: 28, toward: 0.0, fan: 1.0, reach, life };
                burst.sparks(scene, 0.2 * column, theme::GOOD);
            }
        }
        let Some(target) = self.game.target else { return };
        let panel = self.panel(target);
        scene.glow(middle(target), 6.0 * column, theme::ACCENT.at(0.6));
        scene.fill(&panel, theme::ACCENT);
        scene.clipped(&panel, |scene| {
            for ring in [1.0, 1.9] {
                scene.stroke(Circle::new(middle(target), ring * column), 0.4 * column, RED);
            }
            scene.disc(middle(target), 0.4 * column, RED);
        });
        scene.stroke(&panel, 0.2 * column, RED);
    }

    fn panel(&self, target: Target) -> BezPath {
        let [left, right] = [-Target::REACH, Target::REACH + 1]
            .map(|edge| f64::from(target.column + edge).clamp(0.0, WIDTH));
        let (low, high) = HEIGHTS;
        let corners = [(left, low), (right, low), (right, high), (left, high)];
        polygon(corners.map(|(column, height)| self.camera.air(column, 0.0, height)))
    }
}
