//! The computer at Squash: a rough guess as the ball rises, and a better one as it falls.

use typein_core::{Cartridge, Input, Pad, Player, Seat};

use super::court::{Ball, LAST_COLUMN, SCORE_ROW, paddle_row};
use super::rules::Squash;
use crate::paddles::{Attention, Match, Skill};
use crate::{Level, Setup};

/// How much worse the first guess is than the last.
const ROUGH_GUESS: f64 = 2.0;

#[derive(Clone)]
pub(super) struct Computer {
    attention: Attention,
    /// Whether it goes back to the middle of the court while the other player strikes.
    recovers: bool,
    target: Option<i32>,
    /// The ball as it last saw it, and where that will land. The ball steps far less often than it looks.
    foreseen: Option<(Ball, Option<i32>)>,
}

impl Computer {
    pub fn new(setup: &Setup, seat: Seat, level: Level) -> Self {
        let skill = match level {
            Level::Original | Level::Easy => {
                Skill { reaction_ticks: 36, error: 1.9, stamina_seconds: 30.0 }
            }
            Level::Normal => Skill { reaction_ticks: 22, error: 1.0, stamina_seconds: 30.0 },
            Level::Hard => Skill { reaction_ticks: 13, error: 0.58, stamina_seconds: 30.0 },
        };
        let recovers = matches!(level, Level::Normal | Level::Hard);
        Self {
            attention: Attention::new(setup, seat, skill),
            recovers,
            target: None,
            foreseen: None,
        }
    }

    /// Where it wants its paddle; `None` is where the paddle is.
    fn choose_target(&mut self, game: &Squash) -> Option<i32> {
        let Some(ball) = game.ball() else {
            self.attention.rest();
            return None;
        };
        if !self.attention.follows(game.strokes) {
            return self.target;
        }
        if game.striker != self.attention.seat {
            return self.recovers.then_some(LAST_COLUMN / 2);
        }
        let haste = f64::from(game.tuning.ball_ticks) / f64::from(game.ball_ticks());
        let doubt = if ball.dy < 0 { ROUGH_GUESS } else { 1.0 };
        let error = (self.attention.error(haste) * doubt).round() as i32;
        self.foreseen.take_if(|(seen, _)| *seen != ball);
        let foresee = || (ball, landing_column(ball, paddle_row(game.striker)));
        let landing = self.foreseen.get_or_insert_with(foresee).1?;
        Some(rebounded(landing.saturating_add(error)))
    }
}

/// Like the ball, a guess comes back off a wall: a corner is no safer than the middle.
fn rebounded(column: i32) -> i32 {
    let off_left_wall = column.abs();
    let off_right_wall = LAST_COLUMN - (LAST_COLUMN - off_left_wall).abs();
    off_right_wall.max(0)
}

/// Where the ball will fall on `row`, unless it has already passed.
pub(super) fn landing_column(ball: Ball, row: i32) -> Option<i32> {
    std::iter::successors(Some(ball.stepped()), |ball| Some(ball.stepped()))
        .take_while(|ball| ball.row < SCORE_ROW)
        .find(|ball| ball.falls_on(row))
        .map(|ball| ball.column)
}

impl Player for Computer {
    fn play(&mut self, cartridge: &dyn Cartridge) -> Option<Input> {
        let game = Match::<Squash>::sport_in(cartridge)?;
        self.target = self.choose_target(game);
        let column = game.paddles[self.attention.seat.index()].column;
        self.attention.hold(Pad::toward(self.target.map_or(0, |target| target - column), 0))
    }
}
