//! Turns the mouse, its wheel and fingers into events.

use typein_core::scene::Point;
use typein_core::{Event, PointerAction, PointerEvent};
use winit::dpi::PhysicalPosition;
use winit::event::{MouseScrollDelta, Touch, TouchPhase};
use winit::window::CursorIcon;

use crate::display::Display;

/// Of a touchpad's scrolling, in the display's pixels.
const PIXELS_A_STEP: f64 = 40.0;

#[derive(Default)]
pub struct Mouse {
    at: Point,
    is_on_button: bool,
    hidden: bool,
    /// The part of a step that has been scrolled.
    scrolled: f64,
}

impl Mouse {
    pub fn move_to(&mut self, position: PhysicalPosition<f64>, display: &Display) -> Event {
        self.at = display.in_scene(position);
        self.set_hidden(false, display);
        let is_on_button = display.has_button_at(self.at);
        if std::mem::replace(&mut self.is_on_button, is_on_button) != is_on_button {
            let icon = if is_on_button { CursorIcon::Pointer } else { CursorIcon::Default };
            display.window.set_cursor(icon);
        }
        self.act(PointerAction::Move)
    }

    pub fn act(&self, action: PointerAction) -> Event {
        Event::Pointer(PointerEvent { finger: None, action, at: self.at })
    }

    pub fn scroll(&mut self, delta: MouseScrollDelta) -> Option<Event> {
        self.scrolled -= match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_STEP,
        };
        let steps = self.scrolled.trunc();
        self.scrolled -= steps;
        (steps != 0.0).then_some(Event::Scroll(steps as i32))
    }

    /// It keeps out of the way while the keys are in use.
    pub fn set_hidden(&mut self, hidden: bool, display: &Display) {
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            display.window.set_cursor_visible(!hidden);
        }
    }
}

pub fn of_finger(touch: Touch, display: &Display) -> Event {
    let action = match touch.phase {
        TouchPhase::Started => PointerAction::Press,
        TouchPhase::Moved => PointerAction::Move,
        TouchPhase::Ended => PointerAction::Release,
        TouchPhase::Cancelled => PointerAction::Cancel,
    };
    let at = display.in_scene(touch.location);
    Event::Pointer(PointerEvent { finger: Some(touch.id), action, at })
}
