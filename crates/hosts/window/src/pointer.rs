//! Follows the mouse, or a finger, from spot to spot.

use typein_core::{Event, Spot};
use winit::dpi::PhysicalPosition;
use winit::window::CursorIcon;

use crate::display::Display;

#[derive(Default)]
pub struct Pointer {
    position: PhysicalPosition<i32>,
    spot: Option<Spot>,
    hidden: bool,
}

impl Pointer {
    pub fn move_to(&mut self, position: PhysicalPosition<f64>, display: &Display) -> Option<Event> {
        self.position = position.cast();
        self.set_hidden(false, display);
        let spot = display.spot_at(self.position.x, self.position.y);
        if std::mem::replace(&mut self.spot, spot) == spot {
            return None;
        }
        let is_button = matches!(spot, Some(Spot::Item(_) | Spot::Key(_)));
        display.window.set_cursor(if is_button {
            CursorIcon::Pointer
        } else {
            CursorIcon::Default
        });
        spot.map(Event::Hover)
    }

    /// The picture may have changed under a pointer that has not moved, so the spot is found anew.
    pub fn click(&self, display: &Display) -> Option<Event> {
        display.spot_at(self.position.x, self.position.y).map(Event::Click)
    }

    /// It keeps out of the way while the keys are in use.
    pub fn set_hidden(&mut self, hidden: bool, display: &Display) {
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            display.window.set_cursor_visible(!hidden);
        }
    }
}
