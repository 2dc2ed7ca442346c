//! Keys, pads and the pointer, on their way to the cabinet.

use typein_core::{App, Event, Key, KeyAction, KeyEvent, Pad, Seat, Spot};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Arcade, keys};

#[wasm_bindgen]
impl Arcade {
    /// Takes a `KeyboardEvent`'s fields. Returns whether the key was ours.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(
        &mut self,
        code: String,
        key: &str,
        ctrl: bool,
        alt: bool,
        shift: bool,
    ) -> bool {
        let Some(key) = keys::meaning(key) else { return false };
        let place = keys::us_place(&code).unwrap_or(key.lowercase());
        let is_held = self.held.iter().any(|(held, _)| *held == code);
        let action = if is_held { KeyAction::Repeat } else { KeyAction::Press };
        let event = KeyEvent { key, place, action, ctrl, alt, shift };
        if !is_held {
            self.held.push((code, event));
        }
        self.cabinet.handle(Event::Key(event));
        true
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: &str) {
        if let Some(index) = self.held.iter().position(|(held, _)| held == code) {
            let (_, press) = self.held.remove(index);
            self.cabinet.handle(Event::Key(KeyEvent { action: KeyAction::Release, ..press }));
        }
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        while let Some((code, _)) = self.held.last().cloned() {
            self.key_up(&code);
        }
    }

    /// Whether characters matter now, and not only which keys are down.
    #[wasm_bindgen(js_name = takesText)]
    pub fn takes_text(&self) -> bool {
        self.cabinet.cartridge().is_some_and(|it| it.takes_text() || it.as_machine().is_some())
    }

    /// The keys have gone to something else.
    #[wasm_bindgen(js_name = loseKeys)]
    pub fn lose_keys(&mut self) {
        self.release_keys();
        if !self.runs_unattended {
            self.look_away();
        }
    }

    #[wasm_bindgen(js_name = lookAway)]
    pub fn look_away(&mut self) {
        self.controls.is_away |= self.cabinet.takes_pads();
        self.cabinet.handle(Event::FocusLost);
    }

    pub fn paste(&mut self, text: String) {
        self.cabinet.handle(Event::Paste(text));
    }

    /// Seats count from 0; the bits are those of [`Pad::to_bits`].
    pub fn pad(&mut self, seat: usize, bits: u8) {
        let seat = Seat::BOTH[seat.min(1)];
        self.wake();
        if !self.controls.pad(seat, bits, &mut self.cabinet) {
            self.cabinet.handle(Event::Pad(seat, Pad::from_bits(bits)));
        }
    }

    pub fn menu(&mut self) {
        self.controls.is_away = false;
        self.cabinet.handle(Event::Menu);
    }

    /// Returns whether the pointer is on a button.
    pub fn hover(&mut self, x: i32, y: i32) -> bool {
        let spot = self.canvas.spot_at(x, y);
        if std::mem::replace(&mut self.hovered, spot) != spot
            && let Some(spot) = spot
        {
            self.cabinet.handle(Event::Hover(spot));
        }
        matches!(spot, Some(Spot::Item(_) | Spot::Key(_)))
    }

    pub fn click(&mut self, x: i32, y: i32) {
        if let Some(spot) = self.canvas.spot_at(x, y) {
            self.cabinet.handle(Event::Click(spot));
        }
    }

    /// Clicks on an item that [`Arcade::controls`] has listed.
    pub fn choose(&mut self, item: u16) {
        self.cabinet.handle(Event::Click(Spot::Item(item)));
    }
}

impl Arcade {
    pub(crate) fn tap(&mut self, key: Key) {
        Event::tap(key).into_iter().for_each(|event| self.cabinet.handle(event));
    }
}
