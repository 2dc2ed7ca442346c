//! Turns the keys that go down and up into events, and remembers which are held.

use typein_core::{Key, KeyAction, KeyEvent};
use winit::keyboard::{Key as Logical, ModifiersState, PhysicalKey};

use crate::keys;

#[derive(Debug, PartialEq, Eq)]
pub enum Stroke {
    Key(KeyEvent),
    Paste,
    /// Cmd+Q or Cmd+W.
    Quit,
}

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// Each with the event of its press.
    held: Vec<(PhysicalKey, KeyEvent)>,
}

impl Keyboard {
    /// `text` is what it types, which after a dead key is more than the key itself says.
    pub fn press(
        &mut self,
        physical: PhysicalKey,
        logical: &Logical,
        text: Option<&str>,
    ) -> Option<Stroke> {
        let typed =
            text.and_then(|text| text.parse().ok()).filter(|typed: &char| !typed.is_control());
        let key = typed.map(Key::Char).or_else(|| keys::meaning(logical))?;
        let place = keys::us_place(physical).unwrap_or(key.lowercase());
        if self.is_paste(key, place) {
            return Some(Stroke::Paste);
        }
        if self.modifiers.super_key() {
            let quits = matches!(shortcut_letter(key, place), Key::Char('q' | 'w'));
            return (cfg!(target_os = "macos") && quits).then_some(Stroke::Quit);
        }
        let is_held = self.held.iter().any(|(held, _)| *held == physical);
        let event =
            self.event(key, place, if is_held { KeyAction::Repeat } else { KeyAction::Press });
        if !is_held {
            self.held.push((physical, event));
        }
        Some(Stroke::Key(event))
    }

    /// The release names the key as its press did, whatever Shift has done since.
    pub fn release(&mut self, physical: PhysicalKey) -> Option<KeyEvent> {
        let index = self.held.iter().position(|(held, _)| *held == physical)?;
        let (_, KeyEvent { key, place, .. }) = self.held.remove(index);
        let twin_is_held = self.held.iter().any(|(_, press)| press.place == place);
        (!twin_is_held).then(|| self.event(key, place, KeyAction::Release))
    }

    pub fn release_all(&mut self) -> Vec<KeyEvent> {
        self.modifiers = ModifiersState::empty();
        let held: Vec<_> = self.held.iter().map(|(physical, _)| *physical).collect();
        held.into_iter().filter_map(|physical| self.release(physical)).collect()
    }

    fn is_paste(&self, key: Key, place: Key) -> bool {
        let command = (self.modifiers.control_key() && !self.modifiers.alt_key())
            || self.modifiers.super_key();
        (command && shortcut_letter(key, place) == Key::Char('v'))
            || (self.modifiers.shift_key() && key == Key::Insert)
    }

    fn event(&self, key: Key, place: Key, action: KeyAction) -> KeyEvent {
        let held = self.modifiers;
        // A Mac's Option key types characters such as # and [, which are then no chord.
        let is_option_character = cfg!(target_os = "macos")
            && matches!(key, Key::Char(typed) if typed.is_ascii_punctuation());
        let alt = held.alt_key() && !is_option_character;
        KeyEvent { key, place, action, ctrl: held.control_key(), alt, shift: held.shift_key() }
    }
}

/// A layout with no Latin letters has its shortcuts where a US keyboard does.
fn shortcut_letter(key: Key, place: Key) -> Key {
    if matches!(key, Key::Char(typed) if typed.is_ascii()) { key } else { place }.lowercase()
}

#[cfg(test)]
mod tests {
    use winit::keyboard::{KeyCode, NamedKey};

    use super::*;

    fn press(keyboard: &mut Keyboard, code: KeyCode, text: &str) -> Option<Stroke> {
        keyboard.press(code.into(), &Logical::Character(text.into()), Some(text))
    }

    fn event(key: char, place: char, action: KeyAction) -> KeyEvent {
        KeyEvent { place: Key::Char(place), ..KeyEvent::new(Key::Char(key), action) }
    }

    #[test]
    fn an_azerty_key_has_its_own_meaning_and_its_us_place() {
        let mut keyboard = Keyboard::default();
        for (code, key, place) in [(KeyCode::KeyW, 'z', 'w'), (KeyCode::Digit2, 'é', '2')] {
            let expected = Stroke::Key(event(key, place, KeyAction::Press));
            assert_eq!(press(&mut keyboard, code, &key.to_string()), Some(expected));
        }
    }

    #[test]
    fn a_release_matches_its_press_after_shift_has_gone_up() {
        let mut keyboard = Keyboard::default();
        press(&mut keyboard, KeyCode::Digit2, "@");
        let repeat = Stroke::Key(event('2', '2', KeyAction::Repeat));
        assert_eq!(press(&mut keyboard, KeyCode::Digit2, "2"), Some(repeat));
        let release = keyboard.release(KeyCode::Digit2.into());
        assert_eq!(release, Some(event('@', '2', KeyAction::Release)));
    }

    #[test]
    fn shift_is_held_until_both_its_keys_are_up() {
        let mut keyboard = Keyboard::default();
        for code in [KeyCode::ShiftLeft, KeyCode::ShiftRight] {
            keyboard.press(code.into(), &Logical::Named(NamedKey::Shift), None);
        }
        assert_eq!(keyboard.release(KeyCode::ShiftLeft.into()), None);
        assert_eq!(keyboard.release_all(), [KeyEvent::new(Key::Shift, KeyAction::Release)]);
        assert_eq!(keyboard.release(KeyCode::ShiftRight.into()), None);
    }

    #[test]
    fn a_dead_key_types_with_the_key_after_it() {
        let mut keyboard = Keyboard::default();
        assert_eq!(keyboard.press(KeyCode::Quote.into(), &Logical::Dead(Some('"')), None), None);
        let stroke =
            keyboard.press(KeyCode::Space.into(), &Logical::Named(NamedKey::Space), Some("\""));
        assert_eq!(stroke, Some(Stroke::Key(KeyEvent::new(Key::Char('"'), KeyAction::Press))));
    }

    #[test]
    fn ctrl_v_pastes_on_any_layout() {
        let mut keyboard = Keyboard { modifiers: ModifiersState::CONTROL, held: Vec::new() };
        assert_eq!(press(&mut keyboard, KeyCode::KeyV, "м"), Some(Stroke::Paste));
        assert_eq!(press(&mut keyboard, KeyCode::Period, "v"), Some(Stroke::Paste));
        assert_ne!(press(&mut keyboard, KeyCode::KeyV, "k"), Some(Stroke::Paste));
    }
}
