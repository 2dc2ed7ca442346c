//! Gives the first two gamepads that are used a seat each, and reports what they hold.

use std::thread;

use gilrs::{Axis, Button, EventType, Gilrs};
use typein_core::{Event, Key, Pad, Seat};
use winit::event_loop::EventLoopProxy;

use crate::Message;

/// A stick counts as pushed beyond the first, until it is back within the second. The gap keeps
/// a stick that rests near the edge from chattering.
const PUSHED: f32 = 0.45;
const LET_GO: f32 = 0.3;
const FIRE: [Button; 3] = [Button::South, Button::West, Button::North];

/// Listens on a thread of its own, so that an idle window need not poll.
pub fn watch(window: EventLoopProxy<Message>) {
    thread::spawn(move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        let mut seats = Seats::default();
        loop {
            let Some(change) = gilrs.next_event_blocking(None) else { continue };
            for event in seats.apply(change.id.into(), change.event) {
                if window.send_event(Message::Gamepad(event)).is_err() {
                    return;
                }
            }
        }
    });
}

#[derive(Default)]
struct Seats([Option<Gamepad>; 2]);

#[derive(Clone, Default)]
struct Gamepad {
    id: usize,
    buttons: Vec<Button>,
    /// Each -1, 0 or 1; y is upward.
    stick_x: i8,
    stick_y: i8,
}

impl Seats {
    fn apply(&mut self, id: usize, change: EventType) -> Vec<Event> {
        let own = self.0.iter().position(|seated| seated.as_ref().is_some_and(|it| it.id == id));
        let Some(index) = own.or_else(|| self.0.iter().position(Option::is_none)) else {
            return Vec::new();
        };
        let seat = Seat::BOTH[index];
        match change {
            EventType::Disconnected if own.is_some() => {
                self.0[index] = None;
                // Whoever held it can no longer play, so the game pauses.
                vec![Event::Pad(seat, Pad::default()), Event::FocusLost]
            }
            EventType::ButtonPressed(Button::Start | Button::Select, _) => vec![Event::Menu],
            EventType::ButtonPressed(Button::East, _) => Event::tap(Key::Escape).into(),
            _ => {
                let mut gamepad =
                    self.0[index].clone().unwrap_or(Gamepad { id, ..Gamepad::default() });
                let before = gamepad.pad();
                gamepad.apply(change);
                let after = gamepad.pad();
                if own.is_some() || after != before {
                    self.0[index] = Some(gamepad);
                }
                Vec::from_iter((after != before).then_some(Event::Pad(seat, after)))
            }
        }
    }
}

impl Gamepad {
    fn apply(&mut self, change: EventType) {
        match change {
            EventType::ButtonPressed(button, _) if !self.buttons.contains(&button) => {
                self.buttons.push(button)
            }
            EventType::ButtonReleased(button, _) => self.buttons.retain(|held| *held != button),
            EventType::AxisChanged(Axis::LeftStickX, at, _) => {
                self.stick_x = lean(self.stick_x, at)
            }
            EventType::AxisChanged(Axis::LeftStickY, at, _) => {
                self.stick_y = lean(self.stick_y, at)
            }
            _ => {}
        }
    }

    fn pad(&self) -> Pad {
        let holds = |button| self.buttons.contains(&button);
        Pad {
            up: holds(Button::DPadUp) || self.stick_y > 0,
            down: holds(Button::DPadDown) || self.stick_y < 0,
            left: holds(Button::DPadLeft) || self.stick_x < 0,
            right: holds(Button::DPadRight) || self.stick_x > 0,
            fire: FIRE.into_iter().any(holds),
        }
    }
}

fn lean(before: i8, position: f32) -> i8 {
    let side = position.signum() as i8;
    let threshold = if side == before { LET_GO } else { PUSHED };
    if position.abs() > threshold { side } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code() -> gilrs::ev::Code {
        Button::South.to_nec().unwrap()
    }

    fn press(button: Button) -> EventType {
        EventType::ButtonPressed(button, code())
    }

    fn stick(axis: Axis, position: f32) -> EventType {
        EventType::AxisChanged(axis, position, code())
    }

    fn holds(seat: Seat, dx: i32, dy: i32) -> [Event; 1] {
        [Event::Pad(seat, Pad::toward(dx, dy))]
    }

    #[test]
    fn seats_go_to_the_first_two_that_are_used() {
        let mut seats = Seats::default();
        assert_eq!(seats.apply(0, EventType::Connected), []);
        assert_eq!(seats.apply(0, stick(Axis::LeftStickX, 0.1)), []);
        assert_eq!(seats.apply(5, press(Button::DPadUp)), holds(Seat::One, 0, -1));
        assert_eq!(seats.apply(3, stick(Axis::LeftStickY, -1.0)), holds(Seat::Two, 0, 1));
        assert_eq!(seats.apply(0, press(Button::South)), []);
        assert_eq!(seats.apply(5, press(Button::DPadLeft)), holds(Seat::One, -1, -1));
    }

    #[test]
    fn unplugging_lets_go_pauses_and_frees_the_seat() {
        let mut seats = Seats::default();
        seats.apply(0, press(Button::DPadUp));
        seats.apply(1, press(Button::DPadUp));
        let expected = [Event::Pad(Seat::One, Pad::default()), Event::FocusLost];
        assert_eq!(seats.apply(0, EventType::Disconnected), expected);
        assert_eq!(seats.apply(9, EventType::Disconnected), []);
        assert_eq!(seats.apply(2, press(Button::DPadRight)), holds(Seat::One, 1, 0));
    }

    #[test]
    fn a_stick_near_the_threshold_does_not_chatter() {
        let mut seats = Seats::default();
        let changes =
            [0.4, 0.5, 0.4, 0.5, 0.2, -0.9].map(|at| seats.apply(0, stick(Axis::LeftStickX, at)));
        assert_eq!(changes.concat(), [1, 0, -1].map(|dx| holds(Seat::One, dx, 0)).concat());
    }

    #[test]
    fn fire_lasts_while_any_fire_button_is_down() {
        let mut seats = Seats::default();
        let fire = Event::Pad(Seat::One, Pad { fire: true, ..Pad::default() });
        assert_eq!(seats.apply(0, press(Button::South)), [fire]);
        assert_eq!(seats.apply(0, press(Button::West)), []);
        assert_eq!(seats.apply(0, EventType::ButtonReleased(Button::South, code())), []);
        assert_eq!(
            seats.apply(0, EventType::ButtonReleased(Button::West, code())),
            holds(Seat::One, 0, 0)
        );
    }

    #[test]
    fn start_opens_the_menu_and_the_right_button_goes_back() {
        assert_eq!(Seats::default().apply(0, press(Button::Start)), [Event::Menu]);
        assert_eq!(Seats::default().apply(0, press(Button::East)), Event::tap(Key::Escape));
    }
}
