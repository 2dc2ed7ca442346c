//! Chooses the size of a capture, and what fills it.

use std::borrow::Cow;

use typein_core::{CELL_HEIGHT, CELL_WIDTH, Layer, Picture, Screen, View};
use typein_render::pixels::Size;

/// A machine's screen is enlarged until, with its border, it is at least this wide.
const LEAST_WIDTH: usize = 640;

#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub size: Size,
}

impl Framing {
    /// Fits a bare screen with its border, or any other picture with its stage at `scale`.
    pub fn around(picture: &Picture, scale: i32) -> Self {
        let stage = || Size::of_cells(picture.columns.max(1), picture.rows.max(1), scale);
        Self { size: bare_screen(picture).map_or_else(stage, bordered_size) }
    }

    /// The picture to render at this size.
    pub fn compose<'a>(&self, picture: &'a Picture) -> Cow<'a, Picture> {
        let Some(screen) = bare_screen(picture) else { return Cow::Borrowed(picture) };
        let area = self.size.area();
        let view = View::new(area.width / CELL_WIDTH, area.height / CELL_HEIGHT);
        Cow::Owned(Picture::of_screen(&view, screen.clone()))
    }
}

fn bare_screen(picture: &Picture) -> Option<&Screen> {
    match picture.layers.as_slice() {
        [Layer::Screen(_, screen)] => Some(screen),
        _ => None,
    }
}

/// The border is about a sixth of the height, in whole characters: 32 pixels on the C64 and the
/// Spectrum.
fn bordered_size(screen: &Screen) -> Size {
    let borders = 2 * (screen.height / 6 / 8).max(1) * 8;
    let (width, height) = (screen.width + borders, screen.height + borders);
    let scale = LEAST_WIDTH.div_ceil(width);
    Size::new((width * scale) as u16, (height * scale) as u16)
}
