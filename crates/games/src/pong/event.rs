//! What the rules tell of a tick, for sound and for ornament.

use typein_core::Seat;

use super::ball::Ball;
use super::court::{Side, Vector};
use super::power::PickUp;
use super::rules::News;

/// A goal is seen and heard to hold for this long before it bursts.
pub(super) const GOAL_HOLD_SECONDS: f64 = 0.2;

/// Each `place` is that of the ball's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Serve,
    Wall { side: Side, place: Vector },
    Bump { bumper: Vector, place: Vector },
    Hit { side: Side, place: Vector, hits: i32, demon: Demon },
    RallyEnds { news: News, last: Moment },
    PickUpAppears,
    PickUpTaken { pick_up: PickUp, seat: Option<Seat> },
    PowerEnds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Demon {
    Asleep,
    Wakes,
    Awake,
}

/// How things stand on the court. The rules clear it at a goal, but the picture holds on to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moment {
    pub ball: Ball,
    pub ball_size: i32,
    /// Their middles, in the order of [`Side::ALL`].
    pub paddles: [i32; 4],
    pub possessor: Option<Seat>,
    pub is_demon: bool,
}
