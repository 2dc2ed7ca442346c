//! The court, which is the Spectrum's grid of characters, and how a ball and a paddle move on it.

use typein_core::Seat;

use super::tuning::Tuning;

pub(super) const LAST_COLUMN: i32 = 31;
/// The row of the scores. A ball that reaches it has been missed.
pub(super) const SCORE_ROW: i32 = 21;
/// The columns on either side of a paddle's centre that also return the ball.
pub(super) const REACH: i32 = 1;

pub(super) fn paddle_row(seat: Seat) -> i32 {
    match seat {
        Seat::One => 18,
        Seat::Two => 19,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ball {
    pub column: i32,
    pub row: i32,
    /// -1 or 1, as is `dy`.
    pub dx: i32,
    pub dy: i32,
}

impl Ball {
    /// One step on, having turned round at any wall in its way.
    pub fn stepped(self) -> Self {
        let within = (0..=LAST_COLUMN).contains(&(self.column + self.dx));
        let dx = if within { self.dx } else { -self.dx };
        let dy = if self.row + self.dy < 0 { 1 } else { self.dy };
        Self { column: self.column + dx, row: self.row + dy, dx, dy }
    }

    /// Whether its next step turns it round.
    pub fn is_against_wall(self) -> bool {
        let next = self.stepped();
        (next.dx, next.dy) != (self.dx, self.dy)
    }

    /// Each of its next steps, if no paddle is in its way.
    pub fn flight(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.stepped()), |ball| Some(ball.stepped()))
            .take_while(|ball| ball.row < SCORE_ROW)
    }

    /// As it will be when it falls on `row`, unless it has already passed.
    pub fn falling_on(self, row: i32) -> Option<Self> {
        self.flight().find(|ball| ball.falls_on(row))
    }

    pub fn falls_on(self, row: i32) -> bool {
        self.dy > 0 && self.row == row
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Paddle {
    pub column: i32,
    /// Where its last step began, and how long ago.
    pub last_column: i32,
    pub ticks_since_step: i32,
    /// The way that it has moved without a break; 0 at rest.
    heading: i32,
    ticks_until_step: i32,
}

impl Paddle {
    pub fn at(column: i32) -> Self {
        Self { column, last_column: column, ticks_since_step: 0, heading: 0, ticks_until_step: 0 }
    }

    pub fn steer(&mut self, dx: i32, tuning: &Tuning) {
        self.ticks_since_step = self.ticks_since_step.saturating_add(1);
        self.ticks_until_step = (self.ticks_until_step - 1).max(0);
        if dx != self.heading {
            self.heading = 0;
        }
        let is_starting = self.heading == 0;
        // A fresh press need not sit out the longer wait that follows a first step.
        let may_restart = is_starting && self.ticks_since_step >= tuning.paddle_ticks;
        if dx != 0 && (self.ticks_until_step == 0 || may_restart) {
            let wait = if is_starting { tuning.paddle_start_ticks } else { tuning.paddle_ticks };
            *self = Self {
                column: (self.column + dx).clamp(0, LAST_COLUMN),
                last_column: self.column,
                ticks_since_step: 0,
                heading: dx,
                ticks_until_step: wait,
            };
        }
    }
}
