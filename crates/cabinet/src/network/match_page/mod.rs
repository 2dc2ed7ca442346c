//! A session in the cabinet, from the wait for the other player to the last rematch.
//!
//! It never pauses and opens no other page, since the other side plays on regardless.

mod controls;

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use typein_core::scene::Scene;
use typein_core::text::sentence;
use typein_core::{Event, Key, Picture, Seat, Stop, TickRate, View};
use typein_games::Role;
use typein_net::{Invitation, NetError, PATIENCE, Round, Session};
use typein_runtime::{Budget, Halt, Pacer, Speed};

use super::lobby;
use crate::play::PaddleKeys;
use crate::widgets::{Dialog, Overlay, Row, pressed};
use crate::{Action, Context, Flow, Page};

/// How often the link is looked at while no game is running.
const IDLE_POLL: Duration = Duration::from_millis(50);
/// A longer silence is mentioned in the footer.
const HICCUP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Stay,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Leaving,
    Outage,
    /// The session has failed, and the dialog says why.
    Failure,
}

pub struct NetworkPage {
    session: Session,
    invitations: Vec<Invitation>,
    /// `None` until the game is known.
    keys: Option<PaddleKeys>,
    /// The round that the keys last steered.
    round_number: u32,
    pacer: Pacer,
    dialog: Option<(Topic, Dialog<Choice>)>,
    silence: Duration,
    /// When a match of fixed length ran out.
    time_up: Option<Instant>,
    /// A form lies under this page, to go back to if no match comes of it.
    has_form: bool,
    failure: Rc<OnceCell<NetError>>,
}

impl NetworkPage {
    /// `invitations` are those that a host gives out, or the one that a guest has.
    pub fn new(session: Session, invitations: Vec<Invitation>) -> Self {
        Self {
            session,
            invitations,
            keys: None,
            round_number: 0,
            pacer: Pacer::new(TickRate::SIXTY),
            dialog: None,
            silence: Duration::ZERO,
            time_up: None,
            has_form: false,
            failure: Rc::default(),
        }
    }

    /// Where the page will note what stopped the session, to be read after it has closed.
    pub fn failure(&self) -> Rc<OnceCell<NetError>> {
        Rc::clone(&self.failure)
    }

    pub(super) fn over_form(self) -> Flow {
        Flow::open(Self { has_form: true, ..self })
    }

    fn topic(&self) -> Option<Topic> {
        self.dialog.as_ref().map(|(topic, _)| *topic)
    }

    fn show(&mut self, topic: Topic, title: &str, text: &str) {
        let stay = Row::new("No, play on", Choice::Stay).with_shortcut('n');
        let rows = match topic {
            Topic::Leaving => vec![stay, Row::new("Yes, leave", Choice::Leave).with_shortcut('y')],
            // It appears unbidden, so an Enter that was meant for the game must not leave.
            Topic::Outage => vec![Row::new("Wait", Choice::Stay), Row::new("Leave", Choice::Leave)],
            Topic::Failure => vec![Row::new("Leave", Choice::Leave)],
        };
        self.keys.iter_mut().for_each(PaddleKeys::let_go);
        self.dialog = Some((topic, Dialog::new(title, text, rows)));
    }

    fn fail(&mut self, error: NetError) {
        let title = if self.session.round().is_some() { "MATCH STOPPED" } else { "NOT CONNECTED" };
        self.show(Topic::Failure, title, &sentence(&error));
        self.failure.get_or_init(|| error);
    }

    fn ask_for_rematch(&mut self, context: &mut Context) {
        if self.session.they_left() {
            context.confirm(sentence(NetError::Left));
        } else if let Err(error) = self.session.ask_for_rematch() {
            self.fail(error);
        }
    }

    fn run(&mut self, elapsed: Duration, context: &mut Context) -> Result<Flow, NetError> {
        self.session.poll()?;
        while let Some(news) = self.session.take_news() {
            context.confirm(news.to_string());
        }
        self.watch_for_outage();
        match self.play(elapsed, context)? {
            Halt::Stop(Stop::Leave) => return Ok(Flow::Leave),
            Halt::Stop(Stop::Again) => self.ask_for_rematch(context),
            _ => {}
        }
        Ok(if self.is_time_to_exit() { Flow::Exit } else { Flow::Stay })
    }

    fn watch_for_outage(&mut self) {
        self.silence = self.session.silence();
        match (self.session.outage(), self.topic()) {
            (Some(outage), None) => {
                let text = format!("{} If they come back, the match goes on.", sentence(outage));
                self.show(Topic::Outage, "WAITING", &text);
            }
            (None, Some(Topic::Outage)) => self.dialog = None,
            _ => {}
        }
    }

    /// A match of fixed length ends the command, once the other side has all that it needs.
    fn is_time_to_exit(&mut self) -> bool {
        let is_timed = self.session.entrant().scripting.seconds.is_some();
        if !is_timed || !self.session.round().is_some_and(Round::is_over) {
            return false;
        }
        let now = self.session.clock().now();
        let waited = now - *self.time_up.get_or_insert(now);
        self.session.owes_nothing() || waited >= PATIENCE
    }

    fn play(&mut self, elapsed: Duration, context: &mut Context) -> Result<Halt, NetError> {
        let budget = Budget::ticks(self.pacer.ticks_due(elapsed, Speed::ORIGINAL));
        let Some(Round { game, seat, setup, rig, .. }) = self.session.round_mut() else {
            return Ok(Halt::Stalled);
        };
        let is_steered = game.has_paddles() && setup.roles[seat.index()] == Role::Human;
        let keys = self.keys.get_or_insert_with(|| {
            PaddleKeys::new(*game, Vec::from_iter(is_steered.then_some(*seat)))
        });
        if std::mem::replace(&mut self.round_number, setup.round) != setup.round {
            keys.resend(rig);
        }
        context.observe(keys, true, |observer| self.session.run(budget, observer))
    }

    fn draw_match(&self, round: &Round, view: &View, context: &Context) -> Picture {
        let bindings = &context.settings.keys;
        let view = self.keys.as_ref().map_or(view.clone(), |keys| keys.label(view, bindings));
        let mut picture = round.rig.cartridge.draw(&view);
        if round.game.has_paddles() {
            // The game's own hints name keys that only work at one keyboard.
            picture.hints.clear();
            if round.is_settled() && !self.session.they_left() {
                picture.hint(bindings.key(Action::Again), "rematch");
            }
            picture.hint(bindings.key(Action::Quit), "leave");
        }
        picture
    }
}

impl Page for NetworkPage {
    fn title(&self) -> String {
        self.session.round().map_or("Network game", |round| round.game.about().title).to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        if self.dialog.is_some() {
            return self.handle_in_dialog(event);
        }
        if self.session.round().is_some() {
            self.handle_in_match(event, context);
        } else if pressed(event) == Some(Key::Escape) {
            return self.leave();
        }
        Flow::Stay
    }

    fn update(&mut self, elapsed: Duration, context: &mut Context) -> Flow {
        if self.topic() == Some(Topic::Failure) {
            return Flow::Stay;
        }
        self.run(elapsed, context).unwrap_or_else(|error| {
            self.fail(error);
            Flow::Stay
        })
    }

    fn next_update(&self) -> Option<Duration> {
        let wait =
            self.session.round().map_or(IDLE_POLL, |_| self.pacer.until_next(Speed::ORIGINAL));
        (self.topic() != Some(Topic::Failure)).then_some(wait)
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        match self.session.round() {
            Some(round) => self.draw_match(round, view, context),
            None => lobby::draw(view, self.session.link().seat(), &self.invitations),
        }
    }

    fn scene(&self, view: &View, context: &Context) -> Option<Scene> {
        let Some(round) = self.session.round() else {
            return Some(lobby::scene(view, self.session.link().seat(), &self.invitations));
        };
        let view = self
            .keys
            .as_ref()
            .map_or(view.clone(), |keys| keys.label(view, &context.settings.keys));
        round.rig.cartridge.scene(&View { between_ticks: self.pacer.tick_fraction(), ..view })
    }

    fn dialog(&self) -> Option<&dyn Overlay> {
        Some(&self.dialog.as_ref()?.1)
    }

    fn has_menu(&self) -> bool {
        self.session.round().is_some()
    }

    fn steered_seats(&self) -> &[Seat] {
        self.keys.as_ref().filter(|_| self.takes_pads()).map_or(&[], PaddleKeys::seats)
    }

    fn status(&self, context: &Context) -> Option<String> {
        let round = self.session.round().filter(|_| self.topic() != Some(Topic::Failure))?;
        let ping =
            self.session.link().round_trip().map(|time| format!(", ping {} ms", time.as_millis()));
        let seat = format!("Player {}{}", round.seat.number(), ping.unwrap_or_default());
        let is_steered = self.keys.as_ref().is_some_and(|keys| !keys.seats().is_empty());
        Some(if self.session.they_left() {
            sentence(NetError::Left)
        } else if self.silence >= HICCUP {
            format!("No answer for {} s", self.silence.as_secs())
        } else if self.session.awaits_rematch() {
            "Waiting for them to accept a rematch".to_owned()
        } else if let Some(mode) =
            PaddleKeys::mode(context).filter(|_| is_steered && !round.is_settled())
        {
            format!("{mode}. {seat}")
        } else {
            seat
        })
    }

    fn takes_pads(&self) -> bool {
        self.dialog.is_none() && self.session.round().is_some_and(|round| round.game.has_paddles())
    }

    fn close(self: Box<Self>, context: &mut Context) {
        if let Some(rig) = self.session.leave() {
            context.remember(rig);
        }
    }
}
