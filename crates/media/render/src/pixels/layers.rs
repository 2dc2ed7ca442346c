//! Paints a picture's layers, back to front.

use typein_core::{Colour, Layer, Picture, Rect, Screen};

use super::canvas::{Brush, Canvas};
use super::layout::{Placement, ScreenPlacement, Size, centred};
use super::{render, resample, shapes, text};

pub fn paint(canvas: &mut Canvas, picture: &Picture, stage: Placement) {
    canvas.fill(canvas.clip(), picture.background);
    for layer in &picture.layers {
        match layer {
            Layer::Fill(area, colour) => canvas.fill(stage.place_bleeding(*area), *colour),
            Layer::Shade(area) => shade(canvas, stage.place_bleeding(*area)),
            Layer::Shape(shape) => shapes::paint(&mut Brush::new(canvas, stage), shape),
            Layer::Text(line) => text::paint(&mut Brush::new(canvas, stage), line),
            Layer::Screen(area, screen) => {
                canvas.fill(stage.place_bleeding(*area), screen.border);
                paint_screen(canvas, screen, stage.place(*area));
            }
            Layer::Miniature(area, picture) => {
                canvas.fill(stage.place(*area), picture.background);
                paint_shrunk(canvas, picture, stage.place(*area));
            }
        }
    }
}

/// Leaves three eighths of the light.
fn shade(canvas: &mut Canvas, area: Rect) {
    for row in canvas.rows(area) {
        for pixel in row {
            *pixel = (*pixel >> 2 & 0x3f3f3f) + (*pixel >> 3 & 0x1f1f1f);
        }
    }
}

fn paint_screen(canvas: &mut Canvas, screen: &Screen, room: Rect) {
    let placement = ScreenPlacement::new(screen, room).pixels;
    let Some(part) = canvas.visible(placement.area.clipped(room)) else { return };
    let mut palette = [Colour::BLACK.to_hex(); 256];
    palette.iter_mut().zip(&screen.palette).for_each(|(slot, colour)| *slot = colour.to_hex());

    let scale = placement.scale as usize;
    let (left, top) = ((part.x - placement.area.x) as usize, (part.y - placement.area.y) as usize);
    let mut enlarged = vec![0; screen.width * scale];
    for (y, row) in (top..).zip(canvas.rows(part)) {
        if y == top || y % scale == 0 {
            let source = screen.pixels.iter().skip(y / scale * screen.width);
            for (run, index) in enlarged.chunks_exact_mut(scale).zip(source) {
                run.fill(palette[usize::from(*index)]);
            }
        }
        row.copy_from_slice(&enlarged[left..][..row.len()]);
    }
}

/// Paints a picture as large as fits the room, at whatever scale that takes.
pub fn paint_shrunk(canvas: &mut Canvas, picture: &Picture, room: Rect) {
    let size = Size::of_cells(picture.columns, picture.rows, 1);
    if size.pixel_count() == 0 || size.area() != picture.area() {
        return;
    }
    let Rect { width, height, .. } = size.area();
    let fitted_width = room.width.min(room.height * width / height);
    let fitted_height = room.height.min(room.width * height / width);
    let area = centred(fitted_width, fitted_height, room);
    if canvas.visible(area).is_some() {
        resample::paint(canvas, area, &render(picture, size), size);
    }
}
