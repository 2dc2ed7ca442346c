//! Input from the Windows console, which reports key releases without being asked.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEventKind};
use typein_core::{Key, KeyAction, KeyEvent};

use crate::report::Report;

/// The console gives only the character typed, so a key's place is found as on a US keyboard.
const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";
const UNSHIFTED: &str = "`1234567890-=[]\\;',./";

pub fn is_hang_up(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

pub struct Console {
    announced: bool,
    /// The console reports a repeat as another press.
    held: HashSet<Key>,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other("this console does not understand escape sequences"));
        }
        crossterm::execute!(io::stdout(), event::EnableMouseCapture)?;
        Ok(Self { announced: false, held: HashSet::new() })
    }

    /// Sleeps until something happens, or for `limit` at most.
    pub fn wait(&mut self, limit: Option<Duration>) -> io::Result<Vec<Report>> {
        if !std::mem::replace(&mut self.announced, true) {
            return Ok(vec![Report::KeyReleases]);
        }
        let mut reports = Vec::new();
        let mut ready = limit.map_or(Ok(true), event::poll)?;
        while ready {
            reports.extend(self.report(event::read()?));
            ready = event::poll(Duration::ZERO)?;
        }
        Ok(reports)
    }

    /// Windows has no job control, so Ctrl-Z only pauses the game.
    pub fn suspend(&mut self) -> io::Result<bool> {
        Ok(true)
    }

    fn report(&mut self, event: Event) -> Option<Report> {
        match event {
            Event::Key(event) => self.key(event).map(Report::Key),
            Event::Mouse(mouse) => {
                let click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
                Some(Report::Pointer { column: mouse.column.into(), row: mouse.row.into(), click })
            }
            Event::Resize(..) => Some(Report::Resized),
            Event::FocusLost => {
                self.held.clear();
                Some(Report::FocusLost)
            }
            _ => None,
        }
    }

    fn key(&mut self, event: event::KeyEvent) -> Option<KeyEvent> {
        let key = named(event.code)?;
        let unshifted = SHIFTED.chars().zip(UNSHIFTED.chars()).find(|&(c, _)| Key::Char(c) == key);
        let place = unshifted.map_or(key.lowercase(), |(_, plain)| Key::Char(plain));
        let action = if event.kind == KeyEventKind::Release {
            self.held.remove(&place);
            KeyAction::Release
        } else if self.held.insert(place) {
            KeyAction::Press
        } else {
            KeyAction::Repeat
        };
        let [ctrl, alt, shift] = [KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT]
            .map(|modifier| event.modifiers.contains(modifier));
        // AltGr arrives as Ctrl and Alt together, and only picks the character.
        Some(KeyEvent { key, place, action, ctrl: ctrl && !alt, alt: alt && !ctrl, shift })
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // A failure means that the console is gone.
        let _ = crossterm::execute!(io::stdout(), event::DisableMouseCapture);
    }
}

fn named(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::F(number @ 1..=12) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Backspace | KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}
