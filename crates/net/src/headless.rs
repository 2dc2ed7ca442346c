//! Plays one round with nobody at the keys: flat out if the other side is headless too, and
//! otherwise in real time.

use std::thread::sleep;
use std::time::{Duration, Instant};

use typein_cabinet::{Pacer, Speed};
use typein_core::{Speaker, Status, Stop, TickRate};
use typein_runtime::headless::{DEFAULT_SECONDS, Observer};

use crate::{NetError, News, PATIENCE, Progress, Round, Session};

/// It looks for the other side's next packet this often, and less eagerly the longer that takes.
const SHORTEST_NAP: Duration = Duration::from_micros(200);
const LONGEST_NAP: Duration = Duration::from_millis(5);

/// Runs until the round is over, or waits for a key that the script does not have.
pub fn run(
    session: &mut Session,
    observer: &mut dyn Observer,
    tell: &mut dyn FnMut(News),
) -> Result<(), NetError> {
    let mut runner = Runner {
        speaker: if observer.listens() { Speaker::on() } else { Speaker::off() },
        session,
        observer,
        tell,
        pacer: Pacer::new(TickRate::SIXTY),
        last_step: Instant::now(),
        has_quit: false,
    };
    runner.meet()?;
    while !runner.has_quit && !runner.session.round().is_some_and(is_done) {
        runner.step()?;
    }
    // The other side may still lack the last inputs, or the fleet.
    let deadline = Instant::now() + PATIENCE;
    while !runner.session.owes_nothing() && Instant::now() < deadline {
        runner.poll(Instant::now())?;
        sleep(SHORTEST_NAP);
    }
    Ok(())
}

fn is_done(round: &Round) -> bool {
    let (rig, game) = (&round.rig, &round.rig.cartridge);
    let is_stuck = rig.script_is_done() && !game.is_typing() && game.status() == Status::Waiting;
    round.is_over() || is_stuck
}

struct Runner<'a> {
    session: &'a mut Session,
    observer: &'a mut dyn Observer,
    tell: &'a mut dyn FnMut(News),
    speaker: Speaker,
    pacer: Pacer,
    last_step: Instant,
    /// The script has chosen to leave the game.
    has_quit: bool,
}

impl Runner<'_> {
    /// Waits for the other side for as long as the match may last, but never too briefly to join.
    fn meet(&mut self) -> Result<(), NetError> {
        let seconds = self.session.entrant().cues.seconds.unwrap_or(DEFAULT_SECONDS);
        let (started, seconds) = (Instant::now(), (seconds as u64).max(PATIENCE.as_secs()));
        loop {
            let now = Instant::now();
            self.poll(now)?;
            if self.session.round().is_some() {
                return Ok(());
            }
            if self.session.link().silence(now).is_none() && (now - started).as_secs() > seconds {
                return Err(NetError::NobodyCame(seconds));
            }
            sleep(LONGEST_NAP);
        }
    }

    fn poll(&mut self, now: Instant) -> Result<(), NetError> {
        self.session.poll(now)?;
        while let Some(news) = self.session.take_news() {
            if matches!(news, News::Started(..) | News::TurnedAway(_)) {
                (self.tell)(news);
            }
        }
        self.session.outage(now).map_or(Ok(()), Err)
    }

    fn step(&mut self) -> Result<(), NetError> {
        let now = Instant::now();
        self.poll(now)?;
        let elapsed = now - std::mem::replace(&mut self.last_step, now);
        if self.session.round().is_some_and(|round| round.pacing.flat_out) {
            if !self.tick(now)? {
                sleep((self.session.silence(now) / 4).clamp(SHORTEST_NAP, LONGEST_NAP));
            }
        } else {
            for _ in 0..self.pacer.ticks_due(elapsed, Speed::ORIGINAL) {
                self.tick(now)?;
            }
            sleep(self.pacer.until_next(Speed::ORIGINAL));
        }
        Ok(())
    }

    /// Says whether a tick was played.
    fn tick(&mut self, now: Instant) -> Result<bool, NetError> {
        let Progress::Played(stop) = self.session.tick(now, &mut self.speaker)? else {
            return Ok(false);
        };
        self.has_quit |= stop == Some(Stop::Leave);
        if let Some(round) = self.session.round_mut() {
            self.observer.tick(&mut round.rig, &self.speaker.take());
        }
        Ok(true)
    }
}
