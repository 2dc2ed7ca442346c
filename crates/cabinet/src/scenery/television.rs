//! The look of a television's tube, laid over a machine's exact pixels.

use typein_core::Colour;
use typein_core::scene::{BezPath, Paint, Rect, Scene, Shape};

/// With fewer of the display's pixels to a line than this, the gaps would shimmer.
const LEAST_LINE_PIXELS: f64 = 2.0;
const GAP_SHARE: f64 = 0.4;

/// `display` is the part of the tube that shows the machine's `lines`.
pub fn paint(scene: &mut Scene, tube: Rect, display: Rect, lines: usize) {
    let pitch = display.height() / lines as f64;
    if pitch * scene.viewport.scale >= LEAST_LINE_PIXELS {
        let first = tube.y0 + (display.y0 - tube.y0) % pitch - pitch * GAP_SHARE;
        let tops = (0..).map(|line| first + f64::from(line) * pitch).take_while(|&y| y < tube.y1);
        let gap = |y: f64| Rect { y0: y, y1: y + pitch * GAP_SHARE, ..tube }.path_elements(0.0);
        scene.fill(tops.flat_map(gap).collect::<BezPath>(), Colour::BLACK.at(0.26));
    }
    let reach = tube.size().to_vec2().hypot() / 2.0;
    let shade = [(0.5, Colour::BLACK.at(0.0)), (1.0, Colour::BLACK.at(0.5))];
    scene.fill(tube, Paint::radial(tube.center(), reach, shade));

    let glass = tube.to_rounded_rect(tube.size().min_side() / 14.0).to_path(0.1).reverse_subpaths();
    scene.fill(tube.path_elements(0.0).chain(glass).collect::<BezPath>(), Colour::BLACK);
}
