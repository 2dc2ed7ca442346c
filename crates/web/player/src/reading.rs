//! What is showing, for a screen reader.

use serde::Serialize;
use typein_cabinet::Cabinet;
use typein_core::Layer;
use typein_core::scene::{Rect, Scene};
use typein_render::cells;

const CELLS: (i32, i32) = (80, 25);

/// What a terminal would show, less what would be read out in the middle of other lines: a preview,
/// and the hints in the border beside a machine's screen, which follow it instead.
pub fn lines(cabinet: &Cabinet) -> Vec<String> {
    let mut picture = cabinet.picture(CELLS.0, CELLS.1);
    let has_no_footer =
        matches!(picture.layers.first(), Some(Layer::Screen(area, _)) if *area == picture.area());
    picture.layers.retain(|layer| match layer {
        Layer::Miniature(..) => false,
        Layer::Text(text) => !has_no_footer || text.column < CELLS.0 / 2,
        _ => true,
    });
    let mut lines = cells::text(&picture);
    if has_no_footer {
        lines.extend(picture.hints.iter().map(|hint| format!("{} {}", hint.label(), hint.action)));
    }
    lines
}

#[derive(Default, Serialize)]
pub struct Outline {
    /// Each with its name.
    buttons: Vec<(String, Place)>,
    /// Where a finger steers, with the player's number.
    pads: Vec<(u8, Place)>,
    /// The size of the smallest text, as a share of the canvas's width.
    smallest: Option<f64>,
}

/// Left, top, width and height, as shares of the canvas's.
type Place = [f64; 4];

impl Outline {
    pub fn of(scene: &Scene) -> Self {
        let (width, height) = scene.viewport.size.into();
        let place =
            |it: Rect| [it.x0 / width, it.y0 / height, it.width() / width, it.height() / height];
        let named = scene.targets.iter().filter(|target| !target.label.is_empty());
        Self {
            buttons: named.map(|target| (target.label.clone(), place(target.area))).collect(),
            pads: scene.steering.iter().map(|it| (it.seat.number(), place(it.area))).collect(),
            smallest: scene.labels.iter().map(|label| label.size / width).reduce(f64::min),
        }
    }
}
