//! Paints a picture's layers, back to front.

use typein_core::{Layer, Picture, Rect, Screen};

use super::canvas::{Brush, Canvas};
use super::layout::{Placement, Size, centred};
use super::{render, resample, shapes, text};

pub fn paint(canvas: &mut Canvas, picture: &Picture, stage: Placement) {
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
    let Placement { scale, area, .. } = Placement::of_screen(screen, room);
    let spare = |room: i32, side: i32| {
        if screen.margin.is_some() { (room - side).max(0) / scale / 2 + 1 } else { 0 }
    };
    let (across, down) = (spare(room.width, area.width), spare(room.height, area.height));
    let [dx, dy] = [across * scale, down * scale];
    let area = Rect::new(area.x - dx, area.y - dy, area.width + 2 * dx, area.height + 2 * dy);
    let Some(part) = canvas.visible(area.clipped(room)) else { return };

    let source = screen.with_border(across as usize, down as usize);
    let (left, top) = ((part.x - area.x) as usize, (part.y - area.y) as usize);
    let (scale, mut enlarged) = (scale as usize, vec![0; area.width as usize]);
    for (y, row) in (top..).zip(canvas.rows(part)) {
        if y == top || y % scale == 0 {
            let source = &source[y / scale * (enlarged.len() / scale)..];
            enlarged.chunks_exact_mut(scale).zip(source).for_each(|(run, pixel)| run.fill(*pixel));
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
