//! A picture of character cells within a scene, for what has no scene of its own.

use typein_core::scene::{Bitmap, Rect, Scene, Size, Trigger};
use typein_core::{CELL_HEIGHT, CELL_WIDTH, Layer, Picture, View};

use crate::pixels::{self, Placement};

/// With the cabinet's footer.
const LEAST_CELLS: (i32, i32) = (View::MIN_COLUMNS, View::MIN_ROWS + 1);
/// A whole scale is given up if it would leave the stage less than this share of what it could be.
const LEAST_WHOLE_SHARE: f64 = 0.66;

/// How a stage fills some room in a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// The (columns, rows) to draw a picture for.
    pub cells: (i32, i32),
    /// In stage pixels. It may be a little more than the cells cover.
    size: pixels::Size,
    /// The display's pixels to each of those.
    zoom: f64,
    room: Rect,
}

impl Stage {
    /// At the largest whole scale, with as many cells as then fit; but where that would be small,
    /// as on a phone, with the fewest cells at whatever scale fills the room.
    pub fn within(scene: &Scene, room: Rect) -> Self {
        let least = pixels::Size::of_cells(LEAST_CELLS.0, LEAST_CELLS.1, 1);
        let pixels = (room.size() * scene.viewport.scale).round();
        let fit =
            (pixels.width / f64::from(least.width)).min(pixels.height / f64::from(least.height));
        if fit.floor() < fit * LEAST_WHOLE_SHARE || scene.viewport.is_upright() {
            return Self { cells: LEAST_CELLS, size: least, zoom: fit, room };
        }
        let zoom = fit.floor();
        let size = pixels::Size::new((pixels.width / zoom) as u16, (pixels.height / zoom) as u16);
        let cells = (i32::from(size.width) / CELL_WIDTH, i32::from(size.height) / CELL_HEIGHT);
        Self { cells, size, zoom, room }
    }

    /// Shows the picture, and makes its spots and the cells of its screens into targets.
    pub fn show(self, scene: &mut Scene, picture: &Picture) {
        let Self { size: size @ pixels::Size { width, height }, zoom, room, .. } = self;
        let scale = scene.viewport.scale;
        let covered = Size::new(width.into(), height.into()) * zoom;
        let corner = (room.center().to_vec2() * scale - covered.to_vec2() / 2.0).round();
        let in_scene = |part: typein_core::Rect| {
            let [x0, y0, x1, y1] = [part.x, part.y, part.right(), part.bottom()].map(f64::from);
            (Rect::new(x0, y0, x1, y1).scale_from_origin(zoom) + corner)
                .scale_from_origin(1.0 / scale)
        };
        let bitmap =
            Bitmap { width, height, pixels: pixels::render(picture, size), is_smooth: false };
        let is_whole = zoom.fract() == 0.0;
        scene.bitmap(in_scene(size.area()), if is_whole { bitmap } else { bitmap.softened(zoom) });

        let Some(stage) = Placement::of_stage(picture, size) else { return };
        for layer in &picture.layers {
            if let Layer::Screen(area, screen) = layer
                && let Some(text) = &screen.text
            {
                let display = Placement::of_screen(screen, stage.place(*area)).area;
                let grid = Trigger::Grid { columns: text.columns as u8, rows: text.rows as u8 };
                scene.trigger(in_scene(display), grid, "");
            }
        }
        for (area, spot) in &picture.spots {
            scene.target(in_scene(stage.place(*area)), *spot, "");
        }
    }
}

#[cfg(test)]
mod tests {
    use typein_core::scene::{Point, Viewport};
    use typein_core::{Colour, Screen, ScreenText, Spot};

    use super::*;

    fn empty(width: u16, height: u16) -> Scene {
        Scene::new(Viewport::of_display(width, height, 1.0), Colour::BLACK)
    }

    #[test]
    fn a_larger_display_gets_more_cells_until_the_next_scale_fits() {
        let sizes = [(1280, 800), (1600, 900), (1920, 1200), (700, 420), (390, 844)];
        let stages = sizes.map(|(width, height)| {
            let scene = empty(width, height);
            Stage::within(&scene, scene.area()).cells
        });
        assert_eq!(stages, [(80, 25), (100, 28), (80, 25), (87, 26), (80, 24)]);
    }

    #[test]
    fn the_pointer_finds_spots_and_then_the_cells_of_a_screen() {
        let text = Some(ScreenText { columns: 40, rows: 25, cells: vec![], focus: (0, 0) });
        let (pixels, palette, border) = (vec![0; 320 * 200], vec![Colour::WHITE], Colour::BLACK);
        let screen =
            Screen { width: 320, height: 200, pixels, palette, border, margin: None, text };
        let mut picture = Picture::of_screen(&View::new(80, 25), screen);
        picture.spot(typein_core::Rect::cells(0, 0, 1, 1), Spot::Item(7));
        let mut scene = empty(1280, 800);
        Stage::within(&scene, scene.area()).show(&mut scene, &picture);
        let at = |x, y| scene.target_at(Point::new(x, y))?.spot_at(Point::new(x, y));
        assert_eq!(at(15.0, 31.0), Some(Spot::Item(7)));
        assert_eq!(at(16.0, 31.0), Some(Spot::Cell { column: 0, row: 0 }));
        assert_eq!(at(1279.0, 799.0), Some(Spot::Cell { column: 39, row: 24 }));
    }
}
