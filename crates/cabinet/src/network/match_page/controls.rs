//! What the keys, the pointer and a gamepad do in a network match.

use typein_core::{Event, Key, KeyAction, KeyEvent, Pad};
use typein_net::{NetError, Round};

use super::{Choice, NetworkPage, Topic};
use crate::play::{action_of_game_key, game_input, game_keystroke};
use crate::widgets::{Pick, pressed};
use crate::{Action, Context, Flow};

/// The actions that the page takes for itself. A game of keystrokes has its own Quit and Rematch.
const PADDLE_ACTIONS: &[Action] = &[Action::Pause, Action::Menu, Action::Quit, Action::Again];
const KEYSTROKE_ACTIONS: &[Action] = &[Action::Pause, Action::Menu];

impl NetworkPage {
    pub(super) fn handle_in_dialog(&mut self, event: &Event) -> Flow {
        let Some((topic, dialog)) = &mut self.dialog else { return Flow::Stay };
        match (dialog.handle(event), *topic) {
            (Some(Pick::Choose(Choice::Stay) | Pick::Cancel), Topic::Leaving) => {
                self.dialog = None;
                Flow::Stay
            }
            (Some(Pick::Choose(Choice::Leave)), Topic::Outage) => {
                self.failure.get_or_init(|| NetError::Vanished);
                self.leave()
            }
            (Some(Pick::Choose(Choice::Leave)), _) | (Some(Pick::Cancel), Topic::Failure) => {
                self.leave()
            }
            _ => Flow::Stay,
        }
    }

    pub(super) fn handle_in_match(&mut self, event: &Event, context: &mut Context) {
        let Some(round) = self.session.round_mut() else { return };
        match action(event, round, context) {
            Some(Action::Again) => self.ask_for_rematch(context),
            Some(_) if round.is_settled() => self.show(Topic::Leaving, "LEAVE?", ""),
            Some(_) => self.show(Topic::Leaving, "LEAVE?", "A network game cannot be paused."),
            None if round.game.has_paddles() => self.steer(event, context),
            None => {
                if let Some(input) = game_input(event, game_keystroke) {
                    round.rig.send(input);
                }
            }
        }
    }

    fn steer(&mut self, event: &Event, context: &mut Context) {
        let Some(keys) = &mut self.keys else { return };
        if *event == Event::FocusLost {
            keys.let_go();
        } else {
            keys.handle(event, context);
        }
    }

    pub(super) fn leave(&self) -> Flow {
        if self.has_form && self.session.round().is_none() { Flow::Back } else { Flow::Leave }
    }
}

/// The key that an event presses, not counting repeats.
fn fresh_key(event: &Event) -> Option<&KeyEvent> {
    match event {
        Event::Key(key) if key.action == KeyAction::Press => Some(key),
        _ => None,
    }
}

/// What an event asks of the page, if it is not meant for the game.
fn action(event: &Event, round: &Round, context: &Context) -> Option<Action> {
    if let Event::Pad(_, Pad { fire: true, .. }) = event {
        return round.is_settled().then_some(Action::Again);
    }
    // A scene's buttons name the games' own keys, whatever the player has bound.
    if let (Event::Click(_), true) = (event, round.game.has_paddles()) {
        return pressed(event).and_then(action_of_game_key);
    }
    let (key, bindings) = (fresh_key(event)?, &context.settings.keys);
    if key.key == Key::Escape && !round.game.about().takes_escape {
        return Some(Action::Menu);
    }
    bindings.action(
        key.place,
        if round.game.has_paddles() { PADDLE_ACTIONS } else { KEYSTROKE_ACTIONS },
    )
}
