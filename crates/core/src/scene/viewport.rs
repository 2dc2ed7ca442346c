//! The room that a scene is laid out for.

use super::{Rect, Size, ui};

/// A large display is zoomed until its longer or its shorter side is no more than this, so that
/// one scale of type and spacing serves a phone and a wall.
const LARGEST_WIDE: Size = Size::new(1280.0, 720.0);
const LARGEST_UPRIGHT: Size = Size::new(600.0, 900.0);
/// A tiny one is zoomed out until its sides are this long.
const LEAST_SHORT_SIDE: f64 = 320.0;
const LEAST_LONG_SIDE: f64 = 520.0;
const LEAST_ROOMY: Size = Size::new(860.0, 540.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// In logical pixels.
    pub size: Size,
    /// The display's own pixels to a logical one.
    pub scale: f64,
    pub controls: Controls,
}

/// What the player last used, so that instructions can speak of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controls {
    #[default]
    Keys,
    Gamepad,
    Touch,
}

impl Viewport {
    /// For a display of so many pixels, of which `density` make one as the system counts them.
    pub fn of_display(width: u16, height: u16, density: f64) -> Self {
        let pixels = Size::new(width.max(1).into(), height.max(1).into());
        let largest = if height > width { LARGEST_UPRIGHT } else { LARGEST_WIDE };
        let zoom = (pixels.width / largest.width).min(pixels.height / largest.height);
        let most = (pixels.min_side() / LEAST_SHORT_SIDE).min(pixels.max_side() / LEAST_LONG_SIDE);
        let scale = zoom.max(density).min(most);
        Self { size: pixels / scale, scale, controls: Controls::default() }
    }

    pub fn with(self, controls: Controls) -> Self {
        Self { controls, ..self }
    }

    /// The display's (width, height) in its own pixels.
    pub fn pixels(self) -> (u16, u16) {
        let size = (self.size * self.scale).round();
        (size.width as u16, size.height as u16)
    }

    pub fn area(self) -> Rect {
        self.size.to_rect()
    }

    pub fn is_upright(self) -> bool {
        self.size.height > self.size.width
    }

    /// Whether it has a desktop's room, and not a phone's.
    pub fn is_roomy(self) -> bool {
        self.size.width >= LEAST_ROOMY.width && self.size.height >= LEAST_ROOMY.height
    }

    pub fn is_touched(self) -> bool {
        self.controls == Controls::Touch
    }

    /// Where the cabinet puts its menu button, over whatever is there.
    pub fn menu_corner(self) -> Rect {
        let origin = (self.size.width - ui::TARGET - ui::GAP, ui::GAP);
        Rect::from_origin_size(origin, (ui::TARGET, ui::TARGET))
    }
}

impl Default for Viewport {
    fn default() -> Self {
        Self::of_display(1280, 800, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_keeps_its_own_pixels_and_a_monitor_is_zoomed() {
        let size = |width, height, density| Viewport::of_display(width, height, density).size;
        assert_eq!(size(1170, 2532, 3.0), Size::new(390.0, 844.0));
        assert_eq!(size(3840, 2160, 1.0), Size::new(1280.0, 720.0));
        assert_eq!(size(1024, 768, 1.0), Size::new(1024.0, 768.0));
        assert_eq!(size(320, 160, 1.0), Size::new(640.0, 320.0));
        assert_eq!(Viewport::of_display(1367, 769, 1.25).pixels(), (1367, 769));
    }
}
