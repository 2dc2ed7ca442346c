//! A machine's exact pixels within a scene.

use super::{Bitmap, Rect, Scene, Size};
use crate::Screen;

/// A whole scale is given up if it would leave the screen less than this share of what it could be.
const LEAST_WHOLE_SHARE: f64 = 0.75;
const LEAST_ON_A_PHONE: f64 = 0.95;

impl Scene {
    /// Fills the room with a screen's border, and centres its display in that, with each pixel a
    /// whole number of the viewer's where that wastes little. Returns what the display covers.
    pub fn screen(&mut self, room: Rect, screen: &Screen) -> Rect {
        self.screen_within(room, 0.0, screen)
    }

    /// [`Scene::screen`], with at least so much border on every side.
    pub fn screen_within(&mut self, room: Rect, border: f64, screen: &Screen) -> Rect {
        let own = Size::new(screen.width as f64, screen.height as f64);
        let pixels = room.size() * self.viewport.scale;
        let inner = room.inflate(-border, -border).size() * self.viewport.scale;
        let fit = (inner.width / own.width).min(inner.height / own.height).max(f64::EPSILON);
        let least_share =
            if self.viewport.is_roomy() { LEAST_WHOLE_SHARE } else { LEAST_ON_A_PHONE };
        let is_whole = fit.floor() >= fit * least_share;
        let zoom = if is_whole { fit.floor() } else { fit };
        let size = own * zoom;
        let corner = (room.center().to_vec2() * self.viewport.scale - size.to_vec2() / 2.0).round();
        let display = Rect::from_origin_size(corner.to_point(), size);

        let spare = ((pixels - size) / (2.0 * zoom)).ceil();
        let border = if screen.margin.is_some() { spare } else { Size::ZERO };
        let (across, down) = (border.width as usize, border.height as usize);
        let mut bitmap = Bitmap {
            width: (screen.width + 2 * across) as u16,
            height: (screen.height + 2 * down) as u16,
            pixels: screen.with_border(across, down),
            is_smooth: false,
        };
        if !is_whole {
            bitmap = bitmap.softened(zoom);
        }
        let logical = |area: Rect| area.scale_from_origin(self.viewport.scale.recip());
        let (covered, display) =
            (logical(display.inflate(border.width * zoom, border.height * zoom)), logical(display));
        if screen.border != self.background {
            self.fill(room, screen.border);
        }
        self.clipped(room, |scene| scene.bitmap(covered, bitmap));
        display
    }
}

impl Bitmap {
    /// For a zoom that is no whole number. It is enlarged sharply most of the way, and blended only
    /// for the rest, so that its pixels stay crisp and all the same size.
    pub fn softened(self, zoom: f64) -> Self {
        const MOST_TIMES: usize = 3;
        let times = (zoom.ceil() as usize).clamp(1, MOST_TIMES);
        let mut pixels = Vec::with_capacity(self.pixels.len() * times * times);
        for row in self.pixels.chunks(self.width.max(1).into()) {
            let start = pixels.len();
            pixels.extend(row.iter().flat_map(|&pixel| std::iter::repeat_n(pixel, times)));
            (1..times).for_each(|_| pixels.extend_from_within(start..start + row.len() * times));
        }
        let [width, height] = [self.width, self.height].map(|side| side * times as u16);
        Self { width, height, pixels, is_smooth: true }
    }
}
