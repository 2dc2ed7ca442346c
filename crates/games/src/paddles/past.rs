//! What has lately happened in a match. Ornament is worked out from this and the time.

use std::collections::VecDeque;

use super::{Sport, seconds};

/// Far more than are still in motion. A wall keeps its marks for this many.
const MOST_EVENTS: usize = 96;

#[derive(Clone)]
pub(super) struct Recent<S: Sport> {
    /// Where the rules put the events of the tick that they are playing.
    pub fresh: Vec<S::Event>,
    /// With their ticks, the newest first.
    dated: VecDeque<(u64, S::Event)>,
}

impl<S: Sport> Recent<S> {
    pub fn new() -> Self {
        Self { fresh: Vec::new(), dated: VecDeque::new() }
    }

    /// Keeps the fresh events as those of `tick`, and shows each to `each`.
    pub fn date_fresh(&mut self, tick: u64, mut each: impl FnMut(S::Event)) {
        for event in self.fresh.drain(..) {
            self.dated.truncate(MOST_EVENTS - 1);
            self.dated.push_front((tick, event));
            each(event);
        }
    }

    pub fn last_tick(&self) -> u64 {
        self.dated.front().map_or(0, |(tick, _)| *tick)
    }

    /// As they are seen `now`, in seconds.
    pub fn seen_at(&self, now: f64) -> Past<S::Event> {
        let dated = |&(tick, what): &(u64, S::Event)| Dated {
            what,
            age: now - seconds(tick as f64),
            seed: tick,
        };
        Past(self.dated.iter().map(dated).collect())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Dated<T> {
    pub what: T,
    /// In seconds.
    pub age: f64,
    /// Makes its sparks unlike those of any other.
    pub seed: u64,
}

pub(crate) struct Past<E>(Vec<Dated<E>>);

impl<E: Copy> Past<E> {
    /// The newest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Dated<E>> {
        self.0.iter().copied()
    }

    /// The oldest first, which is the order to draw them in.
    pub fn within(&self, seconds: f64) -> impl Iterator<Item = Dated<E>> {
        self.all().rev().filter(move |event| event.age < seconds)
    }

    /// The newest that `pick` makes something of.
    pub fn latest<T>(&self, pick: impl Fn(E) -> Option<T>) -> Option<Dated<T>> {
        self.all()
            .find_map(|Dated { what, age, seed }| Some(Dated { what: pick(what)?, age, seed }))
    }

    /// Infinite if there has been none.
    pub fn age_of(&self, is_wanted: impl Fn(E) -> bool) -> f64 {
        self.all().find(|event| is_wanted(event.what)).map_or(f64::INFINITY, |event| event.age)
    }
}
