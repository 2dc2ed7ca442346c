//! Turns keys that go down and up into the input that a cartridge understands.

use typein_core::{Input, Key, KeyLabels, Pad, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    Fire,
}

impl Button {
    /// In the order of [`Pad::to_bits`].
    pub const ALL: [Self; 5] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Fire];

    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right", "fire"][self as usize]
    }

    pub fn opposite(self) -> Option<Self> {
        (self != Self::Fire).then(|| Self::ALL[self as usize ^ 1])
    }

    pub fn is_held(self, pad: Pad) -> bool {
        pad.to_bits() & 1 << self as u8 != 0
    }
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Key(Key),
    Pad(Seat, Button),
}

/// A key that stands for a button of a seat's pad.
pub type PadKey = (Key, Seat, Button);

/// What is printed on the first key for each of a seat's directions.
pub fn key_labels(keys: &[PadKey], seat: Seat) -> KeyLabels {
    let [up, down, left, right, _] = Button::ALL.map(|button| {
        let bound = keys.iter().find(|&&(_, owner, works)| (owner, works) == (seat, button));
        bound.map(|(key, ..)| key.label()).unwrap_or_default()
    });
    KeyLabels { up, down, left, right }
}

#[derive(Clone, Debug)]
pub struct Keyboard {
    /// A machine sees keys go down and up; a game sees a keystroke.
    has_matrix: bool,
    pub pad_keys: Vec<PadKey>,
    /// Seats that a computer or a distant player has, and that no key may move.
    pub locked_seats: Vec<Seat>,
    held: Vec<Control>,
}

impl Keyboard {
    pub(crate) fn new(has_matrix: bool) -> Self {
        Self { has_matrix, pad_keys: Vec::new(), locked_seats: Vec::new(), held: Vec::new() }
    }

    pub fn held(&self) -> &[Control] {
        &self.held
    }

    pub(crate) fn labels(&self) -> [Option<KeyLabels>; 2] {
        let is_played = |seat| !self.locked_seats.contains(&seat);
        Seat::BOTH.map(|seat| is_played(seat).then(|| key_labels(&self.pad_keys, seat)))
    }

    /// The seat and button that a control works, if any.
    pub fn button(&self, control: Control) -> Option<(Seat, Button)> {
        match control {
            Control::Pad(seat, button) => Some((seat, button)),
            Control::Key(key) => {
                let bound = self.pad_keys.iter().find(|(bound, ..)| *bound == key.lowercase());
                bound.map(|&(_, seat, button)| (seat, button))
            }
        }
    }

    pub fn pad(&self, seat: Seat) -> Pad {
        let buttons = self.held.iter().filter_map(|&control| self.button(control));
        let own = buttons.filter(|(owner, _)| *owner == seat);
        Pad::from_bits(own.fold(0, |bits, (_, button)| bits | 1 << button as u8))
    }

    pub(crate) fn set(&mut self, control: Control, down: bool) -> Option<Input> {
        if self.held.contains(&control) == down {
            return None;
        }
        if down {
            self.held.push(control);
        } else {
            self.held.retain(|&held| held != control);
        }
        match (self.button(control), control) {
            (Some((seat, _)), _) => {
                (!self.locked_seats.contains(&seat)).then(|| Input::Pad(seat, self.pad(seat)))
            }
            (None, Control::Key(key)) if self.has_matrix => {
                Some(if down { Input::KeyDown(key) } else { Input::KeyUp(key) })
            }
            (None, Control::Key(key)) if down => Some(Input::Type(key.lowercase())),
            (None, _) => None,
        }
    }
}
