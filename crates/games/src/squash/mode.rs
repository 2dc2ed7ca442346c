//! The ways to play against the wall instead of each other.

use typein_core::Random;

use super::court::{Ball, paddle_row};
use super::tuning::Tuning;
use crate::paddles::{Run, terms};
use crate::setup::choice;
use crate::{GameOption, Setup, Values};

choice! { Mode { #[default] Match, Survival, Targets, Together } }

pub(super) const MODE: GameOption = GameOption {
    name: "mode",
    label: Some("Mode"),
    help: Some("Squash: match [default], survival or targets alone, or together"),
    values: Values::OneOf {
        choices: &[("match", ""), ("survival", ""), ("targets", ""), ("together", "")],
        default: "match",
    },
};

impl Mode {
    pub fn of(setup: &Setup) -> Self {
        terms::remastered(setup, MODE.name)
    }

    pub fn is_for_one(self) -> bool {
        matches!(self, Self::Survival | Self::Targets)
    }

    pub(super) fn run(self, tuning: &Tuning, tries_used: i32) -> Option<Run> {
        let (title, aim, point, attempt, tries) = match self {
            Self::Match => return None,
            Self::Survival => ("Survival", "Keep it in play", "return", "ball", tuning.balls),
            Self::Targets => ("Targets", "Hit the lit panel", "target", "shot", tuning.targets),
            Self::Together => ("Together", "One long rally", "hit", "ball", tuning.balls),
        };
        Some(Run { title, aim, point, attempt, tries, tries_left: tries - tries_used })
    }
}

pub(super) fn heeds(setup: &Setup, option: &str) -> bool {
    match option {
        "to" => Mode::of(setup) == Mode::Match,
        "handicap2" if Mode::of(setup).is_for_one() => false,
        _ => terms::heeds(setup, option),
    }
}

/// A lit panel on the front wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub column: i32,
    /// The way to send the ball to it: -1 or 1.
    pub dx: i32,
}

impl Target {
    /// The columns on either side of its middle that also count.
    pub const REACH: i32 = 2;

    /// One of the two places to which a falling ball can be returned, so it can always be hit.
    pub fn for_return_of(
        ball: Ball,
        striker: typein_core::Seat,
        random: &mut Random,
    ) -> Option<Self> {
        let met = ball.falling_on(paddle_row(striker))?;
        let dx = if random.coin() { 1 } else { -1 };
        let front = Ball { dx, dy: -1, ..met }.flight().find(|ball| ball.row == 0)?;
        Some(Self { column: front.column, dx })
    }

    pub fn covers(self, column: i32) -> bool {
        (column - self.column).abs() <= Self::REACH
    }
}
