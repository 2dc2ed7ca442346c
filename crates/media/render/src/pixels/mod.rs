//! A picture as pixels, in a buffer of any size: rows of `0x00RRGGBB` from the top.
//!
//! The stage is enlarged by the largest whole number that fits, so every edge stays sharp.

mod canvas;
mod layers;
mod layout;
mod resample;
mod shapes;
#[cfg(test)]
mod tests;
mod text;

use typein_core::Picture;

use canvas::Canvas;
pub(crate) use layout::Placement;
pub use layout::Size;

pub fn render(picture: &Picture, size: Size) -> Vec<u32> {
    let mut pixels = vec![picture.background.to_hex(); size.pixel_count()];
    let mut canvas = Canvas::new(&mut pixels, size);
    match Placement::of_stage(picture, size) {
        Some(stage) => layers::paint(&mut canvas, picture, stage),
        None => layers::paint_shrunk(&mut canvas, picture, size.area()),
    }
    pixels
}
