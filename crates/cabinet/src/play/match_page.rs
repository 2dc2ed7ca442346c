//! One of the four games, being played.

use std::time::Duration;

use typein_core::{
    Cartridge, Event, Input, Key, KeyAction, KeyEvent, Pad, Picture, Seat, Spot, Stop, View,
};
use typein_games::{Game, Setup};
use typein_runtime::Rig;

use super::session::{Driver, Halt, Session};
use crate::pages::SettingsPage;
use crate::scores::{self, Record};
use crate::widgets::{Dialog, Pick, Row};
use crate::{Action, Area, Context, Cues, Flow, PaddleKeys, Page, Played, Replay, match_rig};

/// The keys that Squash and Pong know these actions by, whatever the player has bound them to.
const GAME_KEYS: [(Action, char); 2] = [(Action::Again, 'r'), (Action::Quit, 'q')];

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Resume,
    Restart,
    Title,
    KeepReplay,
    Settings,
    Arcade,
    Leave,
    Exit,
}

struct Steering {
    keys: PaddleKeys,
    sent: [Pad; 2],
}

impl Driver for Steering {
    fn before_tick(&mut self, rig: &mut Rig) {
        for seat in Seat::BOTH {
            let pad = self.keys.pad(seat, &*rig.cartridge);
            if self.keys.seats().contains(&seat)
                && std::mem::replace(&mut self.sent[seat.index()], pad) != pad
            {
                rig.send(Input::Pad(seat, pad));
            }
        }
    }

    fn after_rewind(&mut self, rig: &mut Rig) {
        for &seat in self.keys.seats() {
            rig.send(Input::Pad(seat, self.sent[seat.index()]));
        }
    }
}

pub struct MatchPage {
    game: Game,
    setup: Setup,
    session: Session,
    steering: Steering,
    dialog: Option<Dialog<Choice>>,
    /// The dialog is itself the question whether to leave.
    is_asking_to_leave: bool,
}

impl MatchPage {
    pub fn new(game: Game, mut setup: Setup, cues: Cues, context: &mut Context) -> Self {
        if game != Game::Maze && setup.seed.is_none() {
            setup.seed = Some(context.fresh_seed());
        }
        let mut rig = match_rig(game, &setup, &context.settings.keys);
        rig.store = context.store(Area::Saves);
        let steering =
            Steering { keys: PaddleKeys::of_people(game, &setup), sent: Default::default() };
        Self {
            game,
            setup,
            session: Session::new(rig, &cues),
            steering,
            dialog: None,
            is_asking_to_leave: false,
        }
    }

    fn is_over(&self) -> bool {
        self.session.rig.cartridge.status().has_ended()
    }

    fn ask(&mut self, dialog: Dialog<Choice>) {
        self.steering.keys.let_go();
        self.session.pause();
        (self.dialog, self.is_asking_to_leave) = (Some(dialog), false);
    }

    fn pause(&mut self, context: &Context) {
        let mut rows = vec![
            Row::new("Resume", Choice::Resume),
            Row::new(
                if self.game == Game::Maze { "Start again" } else { "New match" },
                Choice::Restart,
            )
            .with_shortcut('n'),
            Row::new("Title and options", Choice::Title).with_shortcut('t'),
            Row::new("Keep a replay", Choice::KeepReplay).with_shortcut('k'),
            Row::new("Settings", Choice::Settings).with_shortcut('s'),
            Row::new("Back to the menu", Choice::Arcade).with_shortcut('m'),
        ];
        rows.extend(
            context.can_exit.then(|| Row::new("Quit typein", Choice::Exit).with_shortcut('x')),
        );
        self.ask(Dialog::new("PAUSED", self.warning().unwrap_or_default(), rows));
    }

    /// What would be lost by leaving.
    fn warning(&self) -> Option<&'static str> {
        let is_lesson = self.game == Game::Maze;
        let warning =
            if is_lesson { "Your edits are not kept." } else { "This game is not saved." };
        self.session.rig.cartridge.has_unsaved_work().then_some(warning)
    }

    fn ask_to_leave(&mut self, question: &str, yes: &str, way_out: Choice) {
        let rows = vec![
            Row::new("No, play on", Choice::Resume).with_shortcut('n'),
            Row::new(yes, way_out).with_shortcut('y'),
        ];
        self.ask(Dialog::new("PAUSED", question, rows));
        self.is_asking_to_leave = true;
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Flow {
        let leaves =
            matches!(choice, Choice::Restart | Choice::Title | Choice::Arcade | Choice::Exit);
        if let Some(warning) = self.warning().filter(|_| leaves && !self.is_asking_to_leave) {
            self.ask_to_leave(&format!("{warning} Leave?"), "Yes, leave", choice);
            return Flow::Stay;
        }
        match choice {
            Choice::Resume => self.dialog = None,
            Choice::Restart => return self.rematch(context),
            Choice::Title => return Flow::Back,
            Choice::KeepReplay => {
                let replay = Replay::of(self.game, &self.setup, &self.session.rig);
                context.keep(
                    Area::Replays,
                    self.game.into(),
                    Replay::EXTENSION,
                    &replay.to_bytes(),
                );
            }
            Choice::Settings => return Flow::open(SettingsPage::default()),
            Choice::Arcade => return Flow::Home,
            Choice::Leave => return Flow::Leave,
            Choice::Exit => return Flow::Exit,
        }
        Flow::Stay
    }

    fn rematch(&self, context: &mut Context) -> Flow {
        let seed = Some(self.setup.seed.map_or(1, |seed| seed.wrapping_add(1)));
        let setup = Setup { seed, round: self.setup.round + 1, ..self.setup.clone() };
        Flow::Replace(Box::new(Self::new(self.game, setup, Cues::default(), context)))
    }

    fn is_pause_press(&self, key: &KeyEvent, context: &Context) -> bool {
        if key.action != KeyAction::Press {
            return false;
        }
        let takes_text = self.session.rig.cartridge.takes_text();
        // In Battleship, Escape is the original's Del.
        let escape_is_ours = self.game != Game::Battleship && !takes_text;
        match context.settings.keys.action(key.place, &[Action::Pause, Action::Menu]) {
            Some(action) => action == Action::Menu || !takes_text,
            None => key.key == Key::Escape && escape_is_ours,
        }
    }

    /// The keystroke that the game should see.
    fn keystroke(&self, key: &KeyEvent, context: &Context) -> Option<Key> {
        if self.session.rig.cartridge.takes_text() {
            return Some(key.key)
                .filter(|typed| key.action != KeyAction::Release && !typed.is_modifier());
        }
        let typed = game_keystroke(key)?;
        if !self.game.has_paddles() {
            return Some(typed);
        }
        match GAME_KEYS.iter().find(|(action, _)| context.settings.keys.key(*action) == key.place) {
            Some((_, own)) => Some(Key::Char(*own)),
            None => GAME_KEYS.iter().all(|(_, own)| typed != Key::Char(*own)).then_some(typed),
        }
    }

    fn record_result(&self, context: &mut Context) {
        let record = Record::of_match(self.game, &self.setup, &self.session.rig.cartridge.facts());
        if let Some(record) = record.filter(|_| !self.session.was_rewound)
            && let Err(cause) = scores::add(&mut context.store(Area::Scores), record)
        {
            context.notify(format!("{cause}. This result is not kept."));
        }
    }
}

/// What a key event types in a game. Only the arrows repeat.
pub fn game_keystroke(key: &KeyEvent) -> Option<Key> {
    let is_arrow = matches!(key.key, Key::Up | Key::Down | Key::Left | Key::Right);
    let counts = key.action == KeyAction::Press || key.action == KeyAction::Repeat && is_arrow;
    // On AZERTY the digits need Shift, and Battleship promises that they do not.
    let is_unshifted_digit = matches!(key.place, Key::Char('0'..='9')) && !key.shift;
    let typed = if is_unshifted_digit { key.place } else { key.key.lowercase() };
    (counts && !key.key.is_modifier()).then_some(typed)
}

impl Page for MatchPage {
    fn title(&self) -> String {
        self.game.about().title.to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        let is_pause_key = matches!(event, Event::Key(key) if self.is_pause_press(key, context));
        if let Some(dialog) = &mut self.dialog {
            return match dialog.handle(event) {
                Some(Pick::Choose(choice)) => self.choose(choice, context),
                Some(Pick::Cancel) => self.choose(Choice::Resume, context),
                _ if is_pause_key => self.choose(Choice::Resume, context),
                _ => Flow::Stay,
            };
        }
        if self.session.take_rewind_key(event, context) {
            return Flow::Stay;
        }
        if let (Event::Pad(_, Pad { fire: true, .. }), true) = (event, self.is_over()) {
            return self.rematch(context);
        }
        match event {
            _ if is_pause_key => self.pause(context),
            _ if self.steering.keys.handle(event, context) => {}
            Event::FocusLost
                if self.game.has_paddles() && !self.is_over() && !self.session.is_timed() =>
            {
                self.pause(context)
            }
            Event::Key(key) => {
                if let Some(key) = self.keystroke(key, context) {
                    self.session.rig.send(Input::Type(key));
                }
            }
            Event::Hover(spot) => self.session.rig.send(Input::Hover(*spot)),
            Event::Click(Spot::Key(key)) => self.session.rig.send(Input::Type(*key)),
            Event::Click(spot) => self.session.rig.send(Input::Click(*spot)),
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, elapsed: Duration, context: &mut Context) -> Flow {
        if self.dialog.is_some() {
            return Flow::Stay;
        }
        match self.session.run(elapsed, &mut self.steering, context) {
            Some(Halt::TimeUp) => return Flow::Exit,
            Some(Halt::Stop(Stop::Leave)) => return Flow::Leave,
            Some(Halt::Stop(Stop::Again)) => return self.rematch(context),
            Some(Halt::Stop(Stop::Pause)) if self.game.has_paddles() => {
                self.ask_to_leave("Quit this game?", "Yes, quit", Choice::Leave)
            }
            Some(Halt::Stop(Stop::Pause)) => self.pause(context),
            Some(Halt::Stop(Stop::Ended)) => self.record_result(context),
            _ => {}
        }
        Flow::Stay
    }

    fn next_update(&self) -> Option<Duration> {
        self.dialog.is_none().then(|| self.session.next_update())
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        let keys = &context.settings.keys;
        let mut picture = self.session.rig.cartridge.draw(&self.steering.keys.label(view, keys));
        if self.game.has_paddles() {
            for (key, _) in &mut picture.hints {
                if let Some((action, _)) =
                    GAME_KEYS.iter().find(|(_, own)| key.to_lowercase() == own.to_string())
                {
                    *key = keys.label(*action);
                }
            }
            picture.hint(keys.label(Action::Rewind), "rewind");
        }
        let pause_key =
            if self.session.rig.cartridge.takes_text() { Action::Menu } else { Action::Pause };
        picture.hint(
            keys.label(pause_key),
            if self.is_over() { "menu, replay" } else { "pause, menu" },
        );
        self.session.mark_rewinding(&mut picture);
        if let Some(dialog) = &self.dialog {
            dialog.draw(&mut picture);
        }
        picture
    }

    fn status(&self, context: &Context) -> Option<String> {
        let is_steered =
            self.game.has_paddles() && !self.steering.keys.seats().is_empty() && !self.is_over();
        is_steered.then(|| PaddleKeys::mode(context).to_owned())
    }

    fn takes_pads(&self) -> bool {
        self.game.has_paddles() && self.dialog.is_none()
    }

    fn cartridge(&self) -> Option<&dyn Cartridge> {
        Some(&*self.session.rig.cartridge)
    }

    fn close(self: Box<Self>, context: &mut Context) {
        context.remember(Played { rig: self.session.rig, origin: Some((self.game, self.setup)) });
    }
}
