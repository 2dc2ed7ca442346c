//! The numbers in Squash's rules, for each rule set and pace.

use crate::tuning::tuning;
use crate::{Pace, Rules, Setup};

tuning! {
    pub(super) struct Tuning of i32 {
        winning_score: 1..=99,
        /// The wait for the first serve, long enough to find one's keys.
        countdown_ticks: 1..=540,
        serve_ticks: 1..=540,
        /// Between the steps of a moving paddle.
        paddle_ticks: 1..=60,
        /// Between its first step and its second. Longer, so that a tap can move it one column.
        paddle_start_ticks: 1..=60,
        /// Between the steps of a ball that has just been served.
        ball_ticks: 1..=60,
        fastest_ball_ticks: 1..=60,
        /// The hits after which the ball takes a tick less for each step.
        hits_per_speed_up: 1..=99,
        /// The same in the modes without an opponent, whose rallies are meant to be long.
        hits_per_run_speed_up: 1..=99,
        /// What a handicap adds to each end of a paddle, in columns, and to each step of the ball.
        long_columns: 0..=4,
        slow_ticks: 0..=60,
        balls: 1..=99,
        targets: 1..=99,
    }
}

pub(super) const WINNING_SCORE: i32 = 21;

const NORMAL: Tuning = Tuning {
    winning_score: WINNING_SCORE,
    countdown_ticks: 180,
    serve_ticks: 60,
    paddle_ticks: 3,
    paddle_start_ticks: 7,
    ball_ticks: 4,
    fastest_ball_ticks: 2,
    hits_per_speed_up: 3,
    hits_per_run_speed_up: 8,
    long_columns: 1,
    slow_ticks: 2,
    balls: 3,
    targets: 20,
};

const GENTLE: Tuning = Tuning {
    paddle_ticks: 5,
    paddle_start_ticks: 9,
    ball_ticks: 8,
    fastest_ball_ticks: 5,
    hits_per_speed_up: 4,
    ..NORMAL
};

const FAST: Tuning = Tuning { paddle_ticks: 2, paddle_start_ticks: 6, ball_ticks: 3, ..NORMAL };

impl Tuning {
    pub fn of(setup: &Setup) -> Self {
        let paced = match (setup.rules, setup.pace) {
            (Rules::Remastered, Pace::Gentle) => GENTLE,
            (Rules::Remastered, Pace::Normal) => NORMAL,
            (Rules::Remastered, Pace::Fast) => FAST,
            (Rules::Original, Pace::Gentle) => Self::even(16),
            (Rules::Original, Pace::Normal) => Self::even(13),
            (Rules::Original, Pace::Fast) => Self::even(8),
        };
        let winning_score = setup.get("to").unwrap_or(WINNING_SCORE);
        Self { winning_score, ..paced }.overridden(&setup.parameters)
    }

    /// The original moves the paddles and the ball once each time round its loop.
    fn even(ticks: i32) -> Self {
        Self {
            paddle_ticks: ticks,
            paddle_start_ticks: ticks,
            ball_ticks: ticks,
            fastest_ball_ticks: ticks,
            ..NORMAL
        }
    }
}
