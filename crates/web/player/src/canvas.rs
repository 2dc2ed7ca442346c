//! The pixels of the page's canvas.

use typein_core::{Layer, Picture, Rect, Spot};
use typein_render::cells;
use typein_render::pixels::{self, Size};

use crate::controls::Controls;

/// Whole-number scaling is kept when it wastes no more than this share of the room.
const LARGEST_WASTE: f64 = 0.2;
const LONGEST_SIDE: f64 = 4096.0;

/// The (width, height) to give a canvas that covers so many device pixels.
///
/// Where a whole scale would leave the text small, as on a phone, the canvas is drawn at the next
/// scale up and the browser shrinks it.
pub fn buffer_size(width: f64, height: f64) -> Vec<u16> {
    let (width, height) = (width.max(1.0), height.max(1.0));
    let stage = Size::of_cells(80, 25, 1);
    let fit = (width / f64::from(stage.width)).min(height / f64::from(stage.height));
    let is_near_whole = fit >= 2.0 && fit.fract() / fit <= LARGEST_WASTE;
    let factor = if is_near_whole { 1.0 } else { fit.ceil().max(2.0) / fit };
    [width, height].map(|side| (side * factor).round().min(LONGEST_SIDE) as u16).to_vec()
}

#[derive(Default)]
pub struct Canvas {
    shown: Option<(Picture, Size)>,
    pixels: Vec<u32>,
    rgba: Vec<[u8; 4]>,
}

impl Canvas {
    /// Returns the areas that have changed.
    pub fn show(&mut self, picture: Picture, size: Size) -> Vec<Rect> {
        let before =
            self.shown.take().filter(|(_, shown)| *shown == size).map(|(before, _)| before);
        self.pixels.resize(size.pixel_count(), 0);
        self.rgba.resize(size.pixel_count(), [0; 4]);
        let areas = pixels::repaint(&picture, before.as_ref(), &mut self.pixels, size);
        for area in &areas {
            for y in area.y..area.bottom() {
                let start = y as usize * usize::from(size.width) + area.x as usize;
                let row = start..start + area.width as usize;
                for (rgba, pixel) in self.rgba[row.clone()].iter_mut().zip(&self.pixels[row]) {
                    *rgba = (pixel << 8 | 0xff).to_be_bytes();
                }
            }
        }
        self.shown = Some((picture, size));
        areas
    }

    pub fn rgba(&self) -> &[u8] {
        self.rgba.as_flattened()
    }

    pub fn spot_at(&self, x: i32, y: i32) -> Option<Spot> {
        let (picture, size) = self.shown.as_ref()?;
        pixels::spot_at(picture, *size, x, y)
    }

    pub fn lines(&self) -> Vec<String> {
        self.shown.as_ref().map(|(picture, _)| reading(picture)).unwrap_or_default()
    }

    pub fn controls(&self) -> Controls {
        let of = |(picture, _): &(Picture, Size)| Controls::of(picture, || self.lines());
        self.shown.as_ref().map(of).unwrap_or_default()
    }
}

/// What a terminal would show, less what would be read out in the middle of other lines: a preview,
/// and the hints in the border beside a machine's screen, which follow it instead.
fn reading(picture: &Picture) -> Vec<String> {
    let has_no_footer =
        matches!(picture.layers.first(), Some(Layer::Screen(area, _)) if *area == picture.area());
    let mut plain = picture.clone();
    plain.layers.retain(|layer| match layer {
        Layer::Miniature(..) => false,
        Layer::Text(text) => !has_no_footer || text.column < picture.columns / 2,
        _ => true,
    });
    let mut lines = cells::text(&plain);
    if has_no_footer {
        lines.extend(picture.hints.iter().map(|(key, action)| format!("{key} {action}")));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_display_gets_a_stage_of_about_80_by_25() {
        assert_eq!(buffer_size(1920.0, 950.0), [1920, 950]);
        assert_eq!(buffer_size(1170.0, 1170.0), [1280, 1280]);
        assert_eq!(buffer_size(1200.0, 600.0), [1600, 800]);
        assert_eq!(buffer_size(0.0, 0.0), [1280, 1280]);
    }
}
