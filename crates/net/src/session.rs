//! Two players, from their greetings through as many rounds as they both want.

use std::collections::VecDeque;
use std::time::Duration;

use typein_core::{Speaker, TickRate};
use typein_games::{Game, Network, Role, Setup};
use typein_runtime::headless::DEFAULT_SECONDS;
use typein_runtime::{Budget, GameSpec, Halt, Observer, Rig, Runnable, Scripting};

use crate::round::Pacing;
use crate::{Arrival, Clock, Greeting, Link, Message, NetError, News, PATIENCE, Refusal, Round};

/// Who takes the local seat, and how.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub role: Role,
    /// Draws the local secret in a match by moves. `None` takes one that nobody can guess.
    pub secret_seed: Option<u64>,
    pub scripting: Scripting,
    pub is_headless: bool,
}

/// What one side has said about the end of the current round.
#[derive(Clone, Copy, Default)]
struct Parting {
    /// With its final digest, if the game has one.
    settled: Option<Option<u64>>,
    wants_rematch: bool,
}

pub struct Session {
    link: Link,
    entrant: Entrant,
    offer: Option<GameSpec>,
    round: Option<Round>,
    /// Rounds that a rematch has followed, until the observer has seen them closed.
    finished: Vec<Rig>,
    ours: Parting,
    theirs: Parting,
    they_left: bool,
    /// A refused guest knocks several times, and is news once.
    turned_away: Vec<Refusal>,
    news: VecDeque<News>,
}

impl Session {
    pub fn host(mut link: Link, game: Game, setup: &Setup, entrant: Entrant) -> Self {
        // Where the seed draws a secret, each side keeps its own.
        let seed = setup.seed.filter(|_| matches!(game.network(), Some(Network::Rollback)));
        // Both sides have the same rules, so only changed parameters take up room in the datagram.
        let offer = GameSpec { seed, parameters: setup.parameters.clone(), ..game.origin(setup) };
        link.send(Message::Offer(offer.clone()));
        Self { offer: Some(offer), ..Self::join(link, entrant) }
    }

    pub fn join(mut link: Link, entrant: Entrant) -> Self {
        link.send(Message::Greeting(greeting(&entrant)));
        Self {
            link,
            entrant,
            offer: None,
            finished: Vec::new(),
            round: None,
            ours: Parting::default(),
            theirs: Parting::default(),
            they_left: false,
            turned_away: Vec::new(),
            news: VecDeque::new(),
        }
    }

    /// `None` until both sides have met.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    pub fn round_mut(&mut self) -> Option<&mut Round> {
        self.round.as_mut()
    }

    /// Says goodbye, and gives back the last round's rig.
    pub fn leave(self) -> Option<Rig> {
        self.round.map(Round::into_rig)
    }

    pub fn clock(&self) -> &dyn Clock {
        self.link.clock()
    }

    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn entrant(&self) -> &Entrant {
        &self.entrant
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    /// Takes in what has come, and answers it. An error is the end of the session.
    pub fn poll(&mut self) -> Result<(), NetError> {
        for arrival in self.link.poll()? {
            match (arrival, &mut self.round) {
                (Arrival::Message(message), _) => self.receive(message)?,
                (Arrival::Rollback(number, message), Some(round)) => {
                    round.receive_rollback(number, message)
                }
                (Arrival::TurnedAway(reason), None) if !self.turned_away.contains(&reason) => {
                    self.turned_away.push(reason);
                    self.news.push_back(News::TurnedAway(reason));
                }
                (Arrival::Goodbye, round) if !self.they_left => {
                    self.they_left = true;
                    if round.as_ref().is_some_and(Round::is_settled) {
                        self.news.push_back(News::LeftAfterMatch);
                    }
                }
                _ => {}
            }
        }
        self.exchange()?;
        match self.absence(NetError::Left) {
            Some(error) if self.they_left => Err(error),
            _ => Ok(()),
        }
    }

    /// Plays on, as far as the budget and the other side allow.
    pub fn run(&mut self, budget: Budget, observer: &mut dyn Observer) -> Result<Halt, NetError> {
        self.finished.drain(..).for_each(|rig| observer.close(&rig));
        if self.round.is_none() {
            return Ok(Halt::Stalled);
        }
        let mut in_step = InStep { session: self, failure: None };
        let halt = in_step.run(budget, observer).halt;
        in_step.failure.map_or(Ok(halt), Err)
    }

    /// What to tell the player, if the other side is needed and has been silent for too long.
    /// Nothing is lost: should it be heard again, the match goes on.
    pub fn outage(&self) -> Option<NetError> {
        self.absence(NetError::Vanished).filter(|_| self.silence() >= PATIENCE)
    }

    pub fn silence(&self) -> Duration {
        self.link.silence().unwrap_or_default()
    }

    pub fn they_left(&self) -> bool {
        self.they_left
    }

    /// Whether leaving now would keep nothing from the other side.
    pub fn owes_nothing(&self) -> bool {
        let awaits_their_result = self.ours.settled.is_some() && self.theirs.settled.is_none();
        self.they_left || (self.link.is_delivered() && !awaits_their_result)
    }

    /// The next round starts once both sides have asked for it.
    pub fn ask_for_rematch(&mut self) -> Result<(), NetError> {
        if self.ours.settled.is_some() && !self.ours.wants_rematch {
            self.ours.wants_rematch = true;
            self.link.send(Message::Rematch);
        }
        self.start_rematch_if_agreed()
    }

    pub fn awaits_rematch(&self) -> bool {
        self.ours.wants_rematch
    }

    /// The error that the other side's going would be, unless it is no longer needed.
    fn absence(&self, cause: NetError) -> Option<NetError> {
        match &self.round {
            Some(round) => (!round.is_settled()).then(|| round.abandoned(cause)),
            None => Some(cause),
        }
    }

    fn exchange(&mut self) -> Result<(), NetError> {
        let Some(round) = &mut self.round else { return Ok(()) };
        round.exchange(&mut self.link)?;
        if round.is_settled() && self.ours.settled.is_none() {
            self.ours.settled = Some(round.final_digest());
            self.link.send(Message::Settled(round.final_digest()));
        }
        match (self.ours.settled, self.theirs.settled) {
            (Some(ours), Some(theirs)) if ours != theirs => {
                Err(NetError::OutOfStep(round.rig.ticks as i32))
            }
            _ => Ok(()),
        }
    }

    fn receive(&mut self, message: Message) -> Result<(), NetError> {
        match (message, &mut self.round) {
            (Message::Offer(offer), None) if self.offer.is_none() => self.offer = Some(offer),
            (Message::Greeting(theirs), None) => self.start_first_round(&theirs)?,
            (Message::Settled(digest), Some(_)) => self.theirs.settled = Some(digest),
            (Message::Rematch, Some(_)) if !self.theirs.wants_rematch => {
                self.theirs.wants_rematch = true;
                if !self.ours.wants_rematch {
                    self.news.push_back(News::WantsRematch);
                }
                self.start_rematch_if_agreed()?;
            }
            (message, Some(round)) => round.receive(message)?,
            (_, None) => return Err(NetError::Nonsense),
        }
        Ok(())
    }

    fn start_first_round(&mut self, theirs: &Greeting) -> Result<(), NetError> {
        let offered = self.offer.as_ref().and_then(|offer| Game::of_origin(offer).ok());
        let (game, mut setup) = offered.ok_or(NetError::Nonsense)?;
        setup.skip_menus = true;
        let (seat, ours) = (self.link.seat(), greeting(&self.entrant));
        setup.roles[seat.index()] = self.entrant.role;
        setup.roles[seat.other().index()] = theirs.role.parse().map_err(|_| NetError::Nonsense)?;
        if let Some(role) = setup.roles.iter().find(|role| !game.roles().contains(role)) {
            return Err(NetError::NoSuchPlayer { game: game.to_string(), role: role.to_string() });
        }
        if matches!(game.network(), Some(Network::Moves(_))) {
            setup.seed = self.entrant.secret_seed.or(Some(u64::from_le_bytes(crate::secret()?)));
        }
        let flat_out = ours.is_headless && theirs.is_headless;
        let asked = ours.most_ticks.into_iter().chain(theirs.most_ticks).min();
        let most_ticks = asked.or(flat_out.then(|| TickRate::SIXTY.ticks(DEFAULT_SECONDS)));
        let mut round = Round::new(game, setup, seat, Pacing { flat_out, most_ticks })?;
        round.rig.queue(&self.entrant.scripting.script);
        self.round = Some(round);
        self.news.push_back(News::Started(game, seat));
        Ok(())
    }

    fn start_rematch_if_agreed(&mut self) -> Result<(), NetError> {
        let is_agreed = self.ours.wants_rematch && self.theirs.wants_rematch;
        if is_agreed && let Some(last) = &mut self.round {
            let next = Round::new(last.game, last.setup.next_round(), last.seat, last.pacing)?;
            self.finished.push(std::mem::replace(last, next).into_rig());
            (self.ours, self.theirs) = Default::default();
        }
        Ok(())
    }
}

/// A session that has a round, as the runtime's loop advances it.
struct InStep<'a> {
    session: &'a mut Session,
    failure: Option<NetError>,
}

impl InStep<'_> {
    fn round(&mut self) -> &mut Round {
        self.session.round.as_mut().expect("a session never loses its round")
    }
}

impl Runnable for InStep<'_> {
    fn rig(&mut self) -> &mut Rig {
        &mut self.round().rig
    }

    fn step(&mut self, _most_ticks: u32, speaker: &mut Speaker) -> Option<Halt> {
        let stepped = self.round().tick(speaker);
        stepped.and_then(|halt| self.session.exchange().map(|()| halt)).unwrap_or_else(|error| {
            self.failure = Some(error);
            Some(Halt::Stalled)
        })
    }
}

fn greeting(entrant: &Entrant) -> Greeting {
    Greeting {
        role: entrant.role.to_string(),
        is_headless: entrant.is_headless,
        most_ticks: entrant.scripting.seconds.map(|seconds| TickRate::SIXTY.ticks(seconds)),
    }
}
