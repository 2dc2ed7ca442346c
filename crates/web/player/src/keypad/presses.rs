//! Holds each press until the program has seen it.
//!
//! A BASIC game may look at its keys only five times a second, and a finger's tap is over in half
//! that time. So a tap lasts for one pass of the program's loop, and the next waits its turn.

use typein_core::{Event, KeyAction, KeyEvent, Pad, Polls, Seat};

/// Seconds. A program that has not looked for so long is doing something else.
const PATIENCE: f64 = 1.0;
/// A machine's own scan of its keys needs as long.
const SHORTEST_PRESS: f64 = 0.08;
/// Between two presses of one key.
const SHORTEST_GAP: f64 = 0.06;
/// Beyond these, steering would lag too far behind the finger.
const MOST_WAITING: usize = 4;

/// What is being pressed. Each stick and the keyboard take their turns apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Cap(usize),
    /// A bit of a seat's pad.
    Stick(Seat, u8),
}

impl Source {
    fn seat(self) -> Option<Seat> {
        if let Self::Stick(seat, _) = self { Some(seat) } else { None }
    }
}

struct Press {
    source: Source,
    keys: Vec<KeyEvent>,
    moves_joystick: bool,
    /// The time and the count of polls at which it went down.
    since: Option<(f64, usize)>,
    is_lifted: bool,
}

#[derive(Default)]
pub struct Presses {
    /// The oldest first.
    presses: Vec<Press>,
    released: Vec<(Source, f64)>,
    joysticks: [u8; 2],
    now: f64,
    polls: Polls,
    polled_at: Option<f64>,
}

impl Presses {
    pub fn press(&mut self, source: Source, keys: Vec<KeyEvent>, moves_joystick: bool) {
        let waits = |press: &Press| press.since.is_none() && press.source.seat() == source.seat();
        if self.presses.iter().filter(|press| waits(press)).count() >= MOST_WAITING
            && let Some(oldest) = self.presses.iter().position(waits)
        {
            self.presses.remove(oldest);
        }
        self.presses.push(Press { source, keys, moves_joystick, since: None, is_lifted: false });
    }

    pub fn lift(&mut self, source: Source) {
        let held = self.presses.iter_mut().filter(|press| press.source == source);
        held.for_each(|press| press.is_lifted = true);
    }

    pub fn repeat(&self, source: Source) -> Option<Event> {
        let held = self.presses.iter().find(|press| press.source == source && !press.is_lifted)?;
        Some(Event::Key(KeyEvent { action: KeyAction::Repeat, ..*held.keys.last()? }))
    }

    pub fn pass_time(&mut self, seconds: f64, polls: Polls) {
        self.now += seconds;
        if polls.count() > self.polls.count() {
            self.polled_at = Some(self.now);
        }
        self.polls = polls;
    }

    /// Returns what is to go up and down now.
    pub fn settle(&mut self, is_editing: bool) -> Vec<Event> {
        let is_polled = !is_editing && self.polled_at.is_some_and(|at| self.now < at + PATIENCE);
        let mut events = Vec::new();
        self.released.retain(|(_, at)| is_polled && self.now < at + SHORTEST_GAP);
        let mut index = 0;
        while index < self.presses.len() {
            if self.presses[index].since.is_none() && !self.must_wait(index) {
                self.presses[index].since = Some((self.now, self.polls.count()));
                events.extend(self.presses[index].keys.iter().copied().map(Event::Key));
            }
            if self.is_over(&self.presses[index], is_polled) {
                let press = self.presses.remove(index);
                self.released.extend(is_polled.then_some((press.source, self.now)));
                events.extend(releases(&press));
            } else {
                index += 1;
            }
        }
        events.extend(self.move_joysticks());
        events
    }

    /// Returns what is to go up.
    pub fn let_go(&mut self) -> Vec<Event> {
        let down = self.presses.drain(..).filter(|press| press.since.is_some());
        let keys: Vec<_> = down.flat_map(|press| releases(&press)).collect();
        [keys, self.move_joysticks()].concat()
    }

    fn must_wait(&self, index: usize) -> bool {
        let Press { source, keys, .. } = &self.presses[index];
        // A program that asks for one key gets none while two are down.
        let is_in_the_way = |earlier: &Press| {
            let share_the_keys = earlier.source.seat() == source.seat() && !keys.is_empty();
            earlier.is_lifted && (share_the_keys || earlier.source == *source)
        };
        self.presses[..index].iter().any(is_in_the_way)
            || self.released.iter().any(|(released, _)| released == source)
    }

    fn is_over(&self, press: &Press, is_polled: bool) -> bool {
        let Some((time, count)) = press.since.filter(|_| press.is_lifted) else { return false };
        let is_seen = self.polls.count().abs_diff(count) >= self.polls.per_pass();
        let least = match (is_polled, is_seen) {
            (true, false) => PATIENCE,
            (false, _) if !press.moves_joystick => 0.0,
            _ => SHORTEST_PRESS,
        };
        self.now - time >= least
    }

    fn move_joysticks(&mut self) -> Vec<Event> {
        let mut held = [0; 2];
        for press in self.presses.iter().filter(|it| it.moves_joystick && it.since.is_some()) {
            if let Source::Stick(seat, bit) = press.source {
                held[seat.index()] |= 1 << bit;
            }
        }
        let before = std::mem::replace(&mut self.joysticks, held);
        let moved =
            Seat::BOTH.into_iter().filter(|seat| held[seat.index()] != before[seat.index()]);
        moved.map(|seat| Event::Pad(seat, Pad::from_bits(held[seat.index()]))).collect()
    }
}

fn releases(press: &Press) -> Vec<Event> {
    let release = |key: &KeyEvent| Event::Key(KeyEvent { action: KeyAction::Release, ..*key });
    press.keys.iter().rev().map(release).collect()
}

#[cfg(test)]
mod tests {
    use typein_core::Key;

    use super::*;

    /// What a loop of twelve frames, which tests a key in two of its lines, sees at the second.
    fn seen(taps: &[(usize, char)]) -> String {
        let (mut presses, mut polls) = (Presses::default(), Polls::default());
        let (mut down, mut seen) = (Vec::new(), String::new());
        for frame in 0..200 {
            for &(start, key) in taps {
                let source = Source::Cap(key as usize);
                if frame == start {
                    presses.press(
                        source,
                        vec![KeyEvent::new(Key::Char(key), KeyAction::Press)],
                        false,
                    );
                } else if frame == start + 3 {
                    presses.lift(source);
                }
            }
            for event in presses.settle(false) {
                let Event::Key(KeyEvent { key, action, .. }) = event else { panic!("{event:?}") };
                down.retain(|held| *held != key);
                down.extend((action == KeyAction::Press).then_some(key));
            }
            if let line @ (2 | 5) = frame % 12 {
                polls.note(line as u16);
                if let (5, [Key::Char(key)]) = (line, &down[..]) {
                    seen.push(*key);
                }
            }
            presses.pass_time(1.0 / 60.0, polls);
        }
        seen
    }

    #[test]
    fn each_tap_is_seen_once_wherever_the_loop_is() {
        for start in 48..60 {
            let taps = [(start, 'a'), (start + 6, 'a'), (start + 12, 'b'), (start + 90, 'c')];
            assert_eq!(seen(&taps), "aabc", "from frame {start}");
        }
    }
}
