//! A buffer that ignores what is painted outside it.

use typein_core::{Colour, Rect};

use super::layout::{Placement, Size};

pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: usize,
    clip: Rect,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut [u32], size: Size) -> Self {
        Self { pixels, width: size.width.into(), clip: size.area() }
    }

    /// The part of an area that may be painted, if there is any.
    pub fn visible(&self, area: Rect) -> Option<Rect> {
        Some(area.clipped(self.clip)).filter(|part| !part.is_empty())
    }

    /// The visible pixels of an area, row by row.
    pub fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let Rect { x, y, width, height } = self.visible(area).unwrap_or_default();
        let rows = self.pixels.chunks_exact_mut(self.width.max(1));
        rows.skip(y as usize)
            .take(height as usize)
            .map(move |row| &mut row[x as usize..][..width as usize])
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.rows(area).for_each(|row| row.fill(colour.to_hex()));
    }
}

/// Paints a canvas in stage pixels.
pub struct Brush<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    stage: Placement,
    shown: Rect,
}

impl<'a, 'b> Brush<'a, 'b> {
    pub fn new(canvas: &'a mut Canvas<'b>, stage: Placement) -> Self {
        Self { shown: stage.source_area(canvas.clip), canvas, stage }
    }

    /// The part of an area that is worth working out, if there is any.
    pub fn visible(&self, area: Rect) -> Option<Rect> {
        Some(area.clipped(self.shown)).filter(|part| !part.is_empty())
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.canvas.fill(self.stage.place(area), colour);
    }

    /// Paints an area with whatever colour each (x, y) is given, a run of like pixels at a time.
    pub fn plot(&mut self, area: Rect, colour_at: impl Fn(i32, i32) -> Option<Colour>) {
        let Some(part) = self.visible(area) else { return };
        for y in part.y..part.bottom() {
            let (mut start, mut run) = (part.x, None);
            for x in part.x..=part.right() {
                let colour =
                    if x < part.right() { colour_at(x - area.x, y - area.y) } else { None };
                if colour != run {
                    if let Some(run) = run {
                        self.fill(Rect::new(start, y, x - start, 1), run);
                    }
                    (start, run) = (x, colour);
                }
            }
        }
    }
}
