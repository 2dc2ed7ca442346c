//! The numbers in Pong's rules, for each rule set and pace.
//!
//! Lengths are in thousandths of a unit, speeds in thousandths of a unit a tick.

use crate::tuning::tuning;
use crate::{Pace, Rules, Setup};

tuning! {
    pub(super) struct Tuning of i32 {
        winning_score: 1..=98,
        /// The wait for the first serve, long enough to find one's keys.
        countdown_ticks: 1..=540,
        serve_ticks: 1..=540,
        /// The wall at each end of every side.
        corner_wall: 0..=40_000,
        paddle_length: 4_000..=80_000,
        /// A paddle sets off slowly and gathers speed, so that a tap can place it.
        paddle_start_speed: 100..=16_000,
        paddle_acceleration: 0..=16_000,
        paddle_speed: 100..=16_000,
        ball_size: 1_000..=16_000,
        serve_speed: 250..=8_000,
        speed_per_hit: 0..=8_000,
        top_speed: 250..=8_000,
        /// No ball leaves a paddle or a serve more squarely than this.
        least_degrees: 1..=20,
        most_serve_degrees: 20..=80,
        most_degrees: 20..=80,
        /// The turn that the very end of a paddle gives.
        deflection_degrees: 0..=80,
        /// The hit of a rally that makes the ball a demon.
        demon_hits: 1..=99,
        /// A wall bounce later than this after a hit or serve is a let.
        let_ticks: 1..=36_000,
        pick_up_size: 8_000..=48_000,
        pick_up_ticks: 1..=36_000,
        big_ball_ticks: 1..=5_940,
        big_paddle_ticks: 1..=5_940,
        big_paddle_length: 4_000..=80_000,
        /// How many kinds of pick-up there are.
        pick_up_kinds: 0..=5,
        /// A shrunken paddle, beside the usual.
        shrunk_percent: 25..=100,
        shrink_ticks: 1..=5_940,
        shield_ticks: 1..=5_940,
        /// There are none if this is 0.
        bumper_size: 0..=24_000,
        /// A handicap's paddle and ball, beside the usual.
        long_percent: 100..=300,
        slow_percent: 25..=100,
    }
}

pub(super) const WINNING_SCORE: i32 = 11;
/// It just fits the narrowest mouth.
pub(super) const LONGEST_PADDLE: i32 = 80_000;

const NORMAL: Tuning = Tuning {
    winning_score: WINNING_SCORE,
    countdown_ticks: 180,
    serve_ticks: 90,
    corner_wall: 32_000,
    paddle_length: 28_000,
    paddle_start_speed: 1_000,
    paddle_acceleration: 125,
    paddle_speed: 3_000,
    ball_size: 4_000,
    serve_speed: 1_250,
    speed_per_hit: 125,
    top_speed: 3_500,
    least_degrees: 5,
    most_serve_degrees: 25,
    most_degrees: 45,
    deflection_degrees: 30,
    demon_hits: 6,
    let_ticks: 360,
    pick_up_size: 24_000,
    pick_up_ticks: 240,
    big_ball_ticks: 1_200,
    big_paddle_ticks: 600,
    big_paddle_length: 42_000,
    pick_up_kinds: 3,
    shrunk_percent: 65,
    shrink_ticks: 600,
    shield_ticks: 900,
    bumper_size: 0,
    long_percent: 150,
    slow_percent: 65,
};

const GENTLE: Tuning = Tuning {
    paddle_length: 36_000,
    big_paddle_length: 54_000,
    paddle_speed: 2_000,
    serve_speed: 800,
    speed_per_hit: 50,
    top_speed: 1_750,
    let_ticks: 560,
    ..NORMAL
};

const FAST: Tuning = Tuning {
    paddle_acceleration: 250,
    paddle_speed: 4_000,
    serve_speed: 1_750,
    speed_per_hit: 150,
    top_speed: 4_250,
    let_ticks: 260,
    ..NORMAL
};

impl Tuning {
    pub fn of(setup: &Setup) -> Self {
        let paced = match setup.pace {
            Pace::Gentle => GENTLE,
            Pace::Normal => NORMAL,
            Pace::Fast => FAST,
        };
        let ruled = match setup.rules {
            Rules::Remastered => paced.furnished(setup),
            // With no wall to bounce off, there are no lets either.
            Rules::Original => Self { corner_wall: 0, speed_per_hit: 0, ..paced },
        };
        let winning_score = setup.get("to").unwrap_or(WINNING_SCORE);
        Self { winning_score, ..ruled }.overridden(&setup.parameters)
    }
}
