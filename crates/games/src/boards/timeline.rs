//! What has lately happened in a game, from which its scene works out all that moves.

use std::collections::VecDeque;

use typein_core::scene::motion::progress;
use typein_core::{TickRate, View};

/// No effect lasts longer.
const MEMORY_TICKS: u64 = 8 * 60;
const MOST_EVENTS: usize = 512;
/// With nothing happening, waves and flames go on for so long and then slow to a stop, so that a
/// game that is left alone costs nothing.
const WAKEFUL_SECONDS: f64 = 20.0;
const SLOWING_SECONDS: f64 = 4.0;

/// Keep it [`Unhashed`](typein_core::Unhashed). It costs nothing in a tick without an event.
#[derive(Clone, Debug)]
pub struct Timeline<E> {
    /// Oldest first, each with its tick.
    events: VecDeque<(u64, E)>,
    /// [`Moment::ambient`] at the latest event.
    ambient: f64,
}

/// A timeline as seen from one frame.
pub struct Moment<'a, E> {
    timeline: &'a Timeline<E>,
    seconds: f64,
    /// A clock in seconds for what moves by itself. It stands at 0 for less motion.
    pub ambient: f64,
}

impl<E> Default for Timeline<E> {
    fn default() -> Self {
        Self { events: VecDeque::new(), ambient: 0.0 }
    }
}

impl<E: Copy> Timeline<E> {
    pub fn note(&mut self, tick: u64, event: E) {
        self.ambient = self.ambient_at(seconds(tick));
        let is_stale = |(then, _): &(u64, E)| then + MEMORY_TICKS < tick;
        while self.events.len() >= MOST_EVENTS || self.events.front().is_some_and(is_stale) {
            self.events.pop_front();
        }
        self.events.push_back((tick, event));
    }

    pub fn at(&self, tick: u64, view: &View) -> Moment<'_, E> {
        let seconds = seconds(tick) + view.between_ticks * seconds(1);
        let ambient = if view.less_motion { 0.0 } else { self.ambient_at(seconds) };
        Moment { timeline: self, seconds, ambient }
    }

    fn ambient_at(&self, now: f64) -> f64 {
        let idle = now - self.events.back().map_or(0.0, |&(tick, _)| seconds(tick));
        let slowed = progress(idle - WAKEFUL_SECONDS, SLOWING_SECONDS);
        self.ambient + idle.min(WAKEFUL_SECONDS) + SLOWING_SECONDS * slowed * (1.0 - slowed / 2.0)
    }
}

impl<E: Copy + PartialEq> Moment<'_, E> {
    /// Newest first, each with its age in seconds.
    pub fn events(&self) -> impl Iterator<Item = (f64, E)> {
        self.timeline
            .events
            .iter()
            .rev()
            .map(|&(tick, event)| (self.seconds - seconds(tick), event))
    }

    /// The age of the newest event from which `pick` takes something, and what it takes.
    pub fn latest<T>(&self, pick: impl Fn(E) -> Option<T>) -> Option<(f64, T)> {
        self.events().find_map(|(age, event)| Some((age, pick(event)?)))
    }

    /// Infinite for what is forgotten, or never happened.
    pub fn age(&self, event: E) -> f64 {
        self.latest(|other| (other == event).then_some(())).map_or(f64::INFINITY, |(age, ())| age)
    }
}

fn seconds(ticks: u64) -> f64 {
    TickRate::SIXTY.seconds(ticks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ambient_clock_comes_to_rest_and_goes_on_from_there() {
        let (mut timeline, view) = (Timeline::default(), View::default());
        let clock = [600, 3000, 6000].map(|tick| timeline.at(tick, &view).ambient);
        assert_eq!(clock, [10.0, 22.0, 22.0]);
        timeline.note(6000, 'a');
        let moment = timeline.at(6060, &view);
        assert_eq!([moment.ambient, moment.age('a'), moment.age('b')], [23.0, 1.0, f64::INFINITY]);
    }
}
