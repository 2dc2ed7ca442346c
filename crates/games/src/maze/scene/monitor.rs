//! A real C64's screen, pixel for pixel, in a monitor's case.

use typein_c64::TextScreen;
use typein_core::scene::{Paint, Rect, Scene, Trigger, ui};
use typein_core::{Colour, View};

use super::palette::SHADOW;
use super::stage::Stage;
use crate::boards::toolbar::Tool;
use crate::maze::exhibit::Exhibit;

const CASE: [Colour; 2] = [Colour::hex(0xd8cdb4), Colour::hex(0xa69a80)];
/// The case and the C64's own border, as shares of the picture's width.
const CASE_SHARE: f64 = 0.012;
const BORDER_SHARE: f64 = 0.012;

/// All but the panel's text, which is to go in the stage's place for it.
pub fn scene(view: &View, exhibit: &Exhibit, tools: &[Tool], text_share: f64) -> (Scene, Stage) {
    let stage = Stage::new(view.viewport, tools.len(), text_share);
    let mut scene = super::blank(view);
    let (case, width) = (stage.picture, stage.picture.width());
    let tube = case.inset(-CASE_SHARE * width);
    scene.halo(case.to_rounded_rect(ui::RADIUS), ui::MARGIN, SHADOW.at(0.4));
    scene.fill(case.to_rounded_rect(ui::RADIUS), Paint::down(case, CASE[0], CASE[1]));
    scene.fill(tube.to_rounded_rect(ui::GAP), exhibit.screen.border);
    scene.stroke(tube.to_rounded_rect(ui::GAP), 2.0, SHADOW.at(0.8));
    scene.end_backdrop();
    let display = scene.screen(tube.inset(-BORDER_SHARE * width), &exhibit.screen);
    take_pointer(&mut scene, display);
    stage.furnish(&mut scene, &exhibit.panel, tools, &exhibit.hints);
    (scene, stage)
}

fn take_pointer(scene: &mut Scene, display: Rect) {
    let cells = Trigger::Grid { columns: TextScreen::COLUMNS as u8, rows: TextScreen::ROWS as u8 };
    scene.trigger(display, cells, "The C64's screen");
}
