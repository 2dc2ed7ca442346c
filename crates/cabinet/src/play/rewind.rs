//! The rewind key.

use std::time::Duration;

use typein_core::{Event, KeyAction, Picture, Text, theme};
use typein_runtime::Realtime;

use crate::{Action, Context};

/// Without key releases, one press rewinds until the key has begun to repeat.
const TIME_PER_TAP: Duration = Duration::from_millis(650);
/// Three seconds of play.
const TIME_PER_JUMP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Rewind {
    /// How much longer it runs backward.
    left: Option<Duration>,
}

impl Rewind {
    pub fn is_on(&self) -> bool {
        self.left.is_some()
    }

    /// Acts on the rewind key, if this is it.
    pub fn take_key(&mut self, event: &Event, context: &Context) -> bool {
        let Event::Key(key) = event else { return false };
        if key.place != context.settings.keys.key(Action::Rewind) {
            return false;
        }
        match key.action {
            KeyAction::Release => self.let_go(),
            _ if context.abilities.key_releases => self.left = Some(Duration::MAX),
            _ => self.left = Some(TIME_PER_TAP),
        }
        true
    }

    /// For a player who has no key to hold.
    pub fn jump(&mut self) {
        self.left = Some(TIME_PER_JUMP);
    }

    pub fn let_go(&mut self) {
        self.left = self.left.map(|_| Duration::ZERO);
    }

    /// Says whether it has just ended. The keys of the moment that it came to are then still down.
    pub fn update(&mut self, run: &mut Realtime, elapsed: Duration, context: &mut Context) -> bool {
        self.left =
            self.left.filter(|left| !left.is_zero()).map(|left| left.saturating_sub(elapsed));
        if self.is_on() && !run.backward(elapsed) {
            context.confirm("This is as far back as it goes.");
        }
        !self.is_on()
    }

    /// What [`Rewind::draw`] says, for a scene.
    pub fn status(&self, context: &Context) -> Option<String> {
        (self.is_on() && context.abilities.pixels).then(|| "◀◀ Rewind".to_owned())
    }

    pub fn draw(&self, picture: &mut Picture) {
        if self.is_on() {
            picture.add(Text::new(1, 0, " ◀◀ REWIND ", theme::NIGHT).on(theme::ACCENT));
        }
    }
}
