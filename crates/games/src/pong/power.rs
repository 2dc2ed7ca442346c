//! Power-ups: the wait for one, the pick-up on court, and its effect.

use typein_core::{Random, Seat};

use super::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PickUp {
    BigBall,
    BigPaddles,
    OneUp,
    Shrink,
    Shield,
}

impl PickUp {
    /// The original's come first.
    pub const ALL: [Self; 5] =
        [Self::BigBall, Self::BigPaddles, Self::OneUp, Self::Shrink, Self::Shield];
}

/// There is only ever one power-up, on court or in effect. Its timers count ticks of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Power {
    Coming {
        ticks_left: i32,
    },
    OnCourt(PickUp),
    BigBall {
        ticks_left: i32,
    },
    BigPaddles {
        seat: Seat,
        ticks_left: i32,
    },
    SmallPaddles {
        seat: Seat,
        ticks_left: i32,
    },
    /// It turns back one goal.
    Shield {
        seat: Seat,
        ticks_left: i32,
    },
}

impl Power {
    pub fn coming(tuning: &Tuning) -> Self {
        Self::Coming { ticks_left: tuning.pick_up_ticks }
    }

    pub fn is_in_effect(self) -> bool {
        !matches!(self, Self::Coming { .. } | Self::OnCourt(_))
    }

    pub fn tick(&mut self, tuning: &Tuning, random: &mut Random) {
        match self {
            Self::OnCourt(_) => {}
            Self::Coming { .. } if tuning.pick_up_kinds == 0 => {}
            Self::Coming { ticks_left: 1 } => {
                *self = Self::OnCourt(PickUp::ALL[random.below(tuning.pick_up_kinds as usize)]);
            }
            Self::BigBall { ticks_left: 1 }
            | Self::BigPaddles { ticks_left: 1, .. }
            | Self::SmallPaddles { ticks_left: 1, .. }
            | Self::Shield { ticks_left: 1, .. } => {
                *self = Self::coming(tuning);
            }
            Self::Coming { ticks_left }
            | Self::BigBall { ticks_left }
            | Self::BigPaddles { ticks_left, .. }
            | Self::SmallPaddles { ticks_left, .. }
            | Self::Shield { ticks_left, .. } => *ticks_left -= 1,
        }
    }
}
