//! Two players, from their greetings through as many rounds as they both want.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use typein_cabinet::Cues;
use typein_core::{Speaker, TickRate};
use typein_games::{Game, Role, Setup};
use typein_runtime::headless::DEFAULT_SECONDS;

use crate::round::Pacing;
use crate::{
    Arrival, Greeting, Link, Message, NetError, News, PATIENCE, Progress, Refusal, Round, Terms,
};

/// Who takes the local seat, and how.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub role: Role,
    /// Draws the local fleet in Battleship. `None` takes one that nobody can guess.
    pub fleet_seed: Option<u64>,
    pub cues: Cues,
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
    terms: Option<(Game, Setup)>,
    round: Option<Round>,
    ours: Parting,
    theirs: Parting,
    they_left: bool,
    /// A refused guest knocks several times, and is news once.
    turned_away: Vec<Refusal>,
    news: VecDeque<News>,
}

impl Session {
    pub fn host(
        mut link: Link,
        game: Game,
        setup: &Setup,
        entrant: Entrant,
    ) -> Result<Self, NetError> {
        let terms = Terms::new(game, setup);
        link.send(Message::Offer(terms.clone()));
        Ok(Self { terms: Some(terms.read()?), ..Self::join(link, entrant) })
    }

    pub fn join(mut link: Link, entrant: Entrant) -> Self {
        link.send(Message::Greeting(greeting(&entrant)));
        Self {
            link,
            entrant,
            terms: None,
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

    /// Says goodbye, and gives back the last round.
    pub fn leave(self) -> Option<Round> {
        self.round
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
    pub fn poll(&mut self, now: Instant) -> Result<(), NetError> {
        for arrival in self.link.poll(now)? {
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
        self.exchange(now)?;
        match self.absence(NetError::Left) {
            Some(error) if self.they_left => Err(error),
            _ => Ok(()),
        }
    }

    /// Plays one tick, if the match can go on.
    pub fn tick(&mut self, now: Instant, speaker: &mut Speaker) -> Result<Progress, NetError> {
        let Some(round) = &mut self.round else { return Ok(Progress::Waiting) };
        let progress = round.tick(speaker)?;
        self.exchange(now)?;
        Ok(progress)
    }

    /// What to tell the player, if the other side is needed and has been silent for too long.
    /// Nothing is lost: should it be heard again, the match goes on.
    pub fn outage(&self, now: Instant) -> Option<NetError> {
        self.absence(NetError::Vanished).filter(|_| self.silence(now) >= PATIENCE)
    }

    pub fn silence(&self, now: Instant) -> Duration {
        self.link.silence(now).unwrap_or_default()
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

    fn exchange(&mut self, now: Instant) -> Result<(), NetError> {
        let Some(round) = &mut self.round else { return Ok(()) };
        round.exchange(&mut self.link, now)?;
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
            (Message::Offer(terms), None) if self.terms.is_none() => {
                self.terms = Some(terms.read()?)
            }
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
        let (game, mut setup) = self.terms.clone().ok_or(NetError::Nonsense)?;
        let (seat, ours) = (self.link.seat(), greeting(&self.entrant));
        setup.roles[seat.index()] = self.entrant.role;
        setup.roles[seat.other().index()] = theirs.role.parse().map_err(|_| NetError::Nonsense)?;
        if let Some(role) = setup.roles.iter().find(|role| !game.roles().contains(role)) {
            return Err(NetError::NoSuchPlayer { game: game.to_string(), role: role.to_string() });
        }
        if !game.has_paddles() {
            setup.seed = self.entrant.fleet_seed.or(Some(u64::from_le_bytes(crate::secret()?)));
        }
        let flat_out = ours.is_headless && theirs.is_headless;
        let asked = ours.most_ticks.into_iter().chain(theirs.most_ticks).min();
        let most_ticks = asked.or(flat_out.then(|| TickRate::SIXTY.ticks(DEFAULT_SECONDS)));
        let mut round = Round::new(game, setup, seat, Pacing { flat_out, most_ticks })?;
        round.rig.queue(&self.entrant.cues.script);
        self.round = Some(round);
        self.news.push_back(News::Started(game, seat));
        Ok(())
    }

    fn start_rematch_if_agreed(&mut self) -> Result<(), NetError> {
        let is_agreed = self.ours.wants_rematch && self.theirs.wants_rematch;
        if is_agreed && let Some(last) = &self.round {
            let seed = Some(last.setup.seed.unwrap_or(0).wrapping_add(1));
            let setup = Setup { seed, round: last.setup.round + 1, ..last.setup.clone() };
            self.round = Some(Round::new(last.game, setup, last.seat, last.pacing)?);
            (self.ours, self.theirs) = Default::default();
        }
        Ok(())
    }
}

fn greeting(entrant: &Entrant) -> Greeting {
    Greeting {
        role: entrant.role.to_string(),
        is_headless: entrant.is_headless,
        most_ticks: entrant.cues.seconds.map(|seconds| TickRate::SIXTY.ticks(seconds)),
    }
}
