//! A machine's screen, filling the display.

use typein_core::scene::{Controls, Rect, Scene, ui};
use typein_core::{Hint, Screen, View, theme};

use super::{HINT_BAR, television};

/// The least border, as a share of the room.
const BORDER: f64 = 0.02;

pub fn machine(view: &View, screen: &Screen, hints: &[Hint], is_television: bool) -> Scene {
    let mut scene = Scene::new(view.viewport, screen.border);
    let mut room = scene.area();
    if view.viewport.controls == Controls::Keys && view.viewport.is_roomy() {
        room.y1 -= HINT_BAR - ui::GAP;
        let bar = Rect { y0: room.y1, ..scene.area() };
        scene.fill(bar, theme::NIGHT);
        ui::hints(&mut scene, bar, hints);
    }
    scene.end_backdrop();
    let display = scene.screen_within(room, room.size().min_side() * BORDER, screen);
    if is_television {
        television::paint(&mut scene, room, display, screen.height);
    }
    scene
}
