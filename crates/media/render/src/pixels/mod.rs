//! A picture as pixels, in a buffer of any size: rows of `0x00RRGGBB` from the top.
//!
//! The stage is enlarged by the largest whole number that fits, so every edge stays sharp.

mod canvas;
mod damage;
mod layers;
mod layout;
mod resample;
mod shapes;
#[cfg(test)]
mod tests;
mod text;

use typein_core::{Layer, Picture, Rect, Spot};

use canvas::Canvas;
pub use layout::Size;
use layout::{Placement, ScreenPlacement};

/// A picture painted into a buffer of its own.
pub fn render(picture: &Picture, size: Size) -> Vec<u32> {
    let mut pixels = vec![0; size.pixel_count()];
    repaint(picture, None, &mut pixels, size);
    pixels
}

/// Brings a buffer that shows `before` (or anything, if that is `None`) up to date, and returns
/// the areas that it painted. Moving a ball costs only the ball.
pub fn repaint(
    picture: &Picture,
    before: Option<&Picture>,
    pixels: &mut [u32],
    size: Size,
) -> Vec<Rect> {
    let Some(stage) = Placement::of_stage(picture, size) else {
        let mut canvas = Canvas::new(pixels, size, size.area());
        canvas.fill(size.area(), picture.background);
        layers::paint_shrunk(&mut canvas, picture, size.area());
        return vec![size.area()];
    };
    let changed = before.and_then(|before| damage::between(before, picture, stage));
    let areas = changed.unwrap_or_else(|| vec![size.area()]);
    for area in &areas {
        layers::paint(&mut Canvas::new(pixels, size, *area), picture, stage);
    }
    areas
}

/// What a pointer at a pixel of the buffer is on: a marked spot, or else a cell of a screen.
pub fn spot_at(picture: &Picture, size: Size, x: i32, y: i32) -> Option<Spot> {
    let stage = Placement::of_stage(picture, size)?;
    let (stage_x, stage_y) = stage.source_point(x, y);
    picture.spot_at(stage_x, stage_y).or_else(|| {
        for layer in picture.layers.iter().rev() {
            match layer {
                Layer::Screen(area, screen) if area.contains(stage_x, stage_y) => {
                    return ScreenPlacement::new(screen, stage.place(*area)).cell_at(x, y);
                }
                Layer::Fill(area, _) | Layer::Shade(area) if area.contains(stage_x, stage_y) => {
                    return None;
                }
                _ => {}
            }
        }
        None
    })
}
