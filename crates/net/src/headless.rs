//! Plays one round with nobody at the keys: flat out if the other side is headless too, and
//! otherwise in real time.

use std::time::Duration;

use typein_core::{Status, Stop, TickRate};
use typein_runtime::headless::DEFAULT_SECONDS;
use typein_runtime::{Budget, Halt, Observer, Pacer, Speed};

use crate::{NetError, News, PATIENCE, Round, Session};

/// It looks for the other side's next packet this often, and less eagerly the longer that takes.
const SHORTEST_NAP: Duration = Duration::from_micros(200);
const LONGEST_NAP: Duration = Duration::from_millis(5);

type Tell<'a> = &'a mut dyn FnMut(News);

/// Runs until the round is over, or waits for a key that the script does not have.
pub fn run(session: &mut Session, observer: &mut dyn Observer, tell: Tell) -> Result<(), NetError> {
    meet(session, observer, tell)?;
    let (mut pacer, mut paced) = (Pacer::new(TickRate::SIXTY), session.clock().now());
    while let Some(round) = session.round().filter(|round| !is_done(round)) {
        let (flat_out, now) = (round.pacing.flat_out, session.clock().now());
        let due = pacer.ticks_due(now - std::mem::replace(&mut paced, now), Speed::ORIGINAL);
        poll(session, tell)?;
        let nap = match session.run(Budget::ticks(if flat_out { 1 } else { due }), observer)? {
            Halt::Stop(Stop::Leave) | Halt::Interrupted => break,
            _ if !flat_out => pacer.until_next(Speed::ORIGINAL),
            Halt::Stalled => (session.silence() / 4).clamp(SHORTEST_NAP, LONGEST_NAP),
            _ => continue,
        };
        session.clock().sleep(nap);
    }
    // The other side may still lack the last inputs, or the secret.
    let deadline = session.clock().now() + PATIENCE;
    while !session.owes_nothing() && session.clock().now() < deadline {
        poll(session, tell)?;
        session.clock().sleep(SHORTEST_NAP);
    }
    Ok(())
}

fn is_done(round: &Round) -> bool {
    round.is_over() || round.rig.is_waiting() && round.rig.cartridge.status() == Status::Waiting
}

/// Waits for the other side for as long as the match may last, but never too briefly to join.
fn meet(session: &mut Session, observer: &dyn Observer, tell: Tell) -> Result<(), NetError> {
    let seconds = session.entrant().scripting.seconds.unwrap_or(DEFAULT_SECONDS);
    let (started, seconds) = (session.clock().now(), (seconds as u64).max(PATIENCE.as_secs()));
    loop {
        poll(session, tell)?;
        let waited = (session.clock().now() - started).as_secs();
        if session.round().is_some() {
            return Ok(());
        } else if observer.has_seen_enough()
            || session.link().silence().is_none() && waited > seconds
        {
            return Err(NetError::NobodyCame(waited.min(seconds)));
        }
        session.clock().sleep(LONGEST_NAP);
    }
}

fn poll(session: &mut Session, tell: Tell) -> Result<(), NetError> {
    session.poll()?;
    while let Some(news) = session.take_news() {
        if matches!(news, News::Started(..) | News::TurnedAway(_)) {
            tell(news);
        }
    }
    session.outage().map_or(Ok(()), Err)
}
