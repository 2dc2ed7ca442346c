//! Maps wall time to a cartridge's ticks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use typein_core::TickRate;

/// After a longer stall the lost time is let go, so that a ball does not jump.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
/// Faster than real time, several ticks share one picture.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    /// A multiple of the original's.
    Times(f64),
    Max,
}

impl Speed {
    pub const ORIGINAL: Self = Self::Times(1.0);
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(times) if (0.01..=100_000.0).contains(&times) => Ok(Self::Times(times)),
            _ if text == "max" => Ok(Self::Max),
            _ => Err("expected `max`, or a multiple of the original speed from 0.01 to 100000"),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Times(times) => write!(out, "speed ×{times}"),
            Self::Max => out.write_str("turbo"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Pacer {
    rate: TickRate,
    /// The part of a tick that has gone by; `None` while it rests.
    owed: Option<f64>,
}

impl Pacer {
    pub fn new(rate: TickRate) -> Self {
        Self { rate, owed: Some(0.0) }
    }

    /// The time until the next call of [`Pacer::ticks_due`] is not the cartridge's.
    pub fn rest(&mut self) {
        self.owed = None;
    }

    pub fn ticks_due(&mut self, elapsed: Duration, speed: Speed) -> u64 {
        let Speed::Times(times) = speed else { return u64::MAX };
        let passed = elapsed.min(LONGEST_CATCH_UP).as_secs_f64() * times / self.rate.seconds(1);
        let owed = self.owed.map_or(0.0, |owed| owed + passed);
        self.owed = Some(owed.fract());
        owed as u64
    }

    /// How much of the coming tick has gone by, from 0 to 1, for drawing between two ticks.
    pub fn tick_fraction(&self) -> f64 {
        self.owed.unwrap_or(0.0)
    }

    pub fn until_next(&self, speed: Speed) -> Duration {
        let Speed::Times(times) = speed else { return Duration::ZERO };
        let wait =
            Duration::from_secs_f64((1.0 - self.tick_fraction()) * self.rate.seconds(1) / times);
        if times > 1.0 { wait.max(SHORTEST_FRAME) } else { wait.min(LONGEST_CATCH_UP / 2) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uneven_updates_add_up_to_the_tick_rate() {
        let mut pacer = Pacer::new(TickRate::SIXTY);
        let updates = [7, 23, 1, 19].repeat(200).into_iter().chain([1]);
        let ticks: u64 =
            updates.map(|ms| pacer.ticks_due(Duration::from_millis(ms), Speed::Times(4.0))).sum();
        assert_eq!(ticks, 2400);
    }

    #[test]
    fn the_time_that_is_left_over_is_a_fraction_of_the_next_tick() {
        let mut pacer = Pacer::new(TickRate::SIXTY);
        assert_eq!(pacer.ticks_due(Duration::from_millis(25), Speed::ORIGINAL), 1);
        assert!((pacer.tick_fraction() - 0.5).abs() < 1e-9);
    }

    #[test]
    fn a_rest_is_not_made_up_for() {
        let mut pacer = Pacer::new(TickRate::SIXTY);
        pacer.rest();
        assert_eq!(pacer.ticks_due(Duration::from_secs(9), Speed::ORIGINAL), 0);
    }
}
