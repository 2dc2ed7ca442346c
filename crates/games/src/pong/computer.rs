//! The computer at Pong: it works out which mouth the ball will reach, and misjudges where.

use typein_core::{Cartridge, Input, Pad, Player, Seat};

use super::ball::Ball;
use super::court::{SIZE, Side};
use super::rules::Pong;
use crate::paddles::{Attention, Match, Skill, Stroke};
use crate::rivals::Flaw;
use crate::{Level, Setup};

/// Up the ladder. Each makes up for how much its flaw costs it.
const ERRORS: [f64; 8] = [1.92, 1.32, 0.98, 1.06, 0.53, 0.71, 0.86, 0.59];
/// A paddle's reach, as a share of its length.
const REACH: f64 = 16.0 / 28.0;
/// The rung from which an idle paddle leans toward the ball.
const SHADOWING_RUNG: usize = 7;

#[derive(Clone)]
pub(super) struct Computer {
    attention: Attention,
    /// The wall bounces that it can see beyond.
    foresight: u32,
    /// Whether an idle paddle leans toward the ball, ready for a rebound close by. If not, it
    /// goes back to the middle.
    shadows: bool,
    /// The paddle that it is taking somewhere.
    errand: Option<(Side, i32)>,
    /// The paddle that a player with one hand's attention has turned to, and how long ago.
    hand: (Side, i32),
}

impl Computer {
    pub fn new(setup: &Setup, seat: Seat, skill: Skill) -> Self {
        Self {
            attention: Attention::new(setup, seat, skill),
            foresight: u32::from(!matches!(skill.flaw, Some(Flaw::Dozing | Flaw::Rebounds))),
            shadows: false,
            errand: None,
            hand: (Side::of(seat)[0], 0),
        }
    }

    pub fn of_level(setup: &Setup, seat: Seat, level: Level) -> Self {
        let shadows = level.plays_like().rung >= SHADOWING_RUNG;
        Self { shadows, ..Self::new(setup, seat, Skill::of(level, ERRORS)) }
    }

    fn choose_errand(&mut self, game: &Pong) -> Option<(Side, i32)> {
        let Some(ball) = game.ball() else {
            self.attention.rest();
            return None;
        };
        if !self.attention.follows(game.strokes) {
            return self.errand;
        }
        let (side, place) = arrival(game, ball, self.foresight)?;
        let haste = f64::from(ball.speed) / f64::from(game.tuning.serve_speed);
        // In step with the paddle, so that a longer one helps a child more than it does this.
        let reach = REACH * f64::from(game.tuning.paddle_length);
        let stroke = || {
            let (start, end) = side.mouth(&game.tuning).into_inner();
            let share = |along: i32| f64::from(along - start) / f64::from(end - start);
            Stroke {
                place: share(place),
                paddle: share(game.paddle(side).centre),
                is_rebound: game.ticks_on_course < game.ticks_since_stroke,
                hits: game.score.hits,
                lead: game.score.lead(side.owner()),
            }
        };
        let error = (self.attention.error(haste, stroke) * reach) as i32;
        Some((side, place.saturating_add(error).clamp(0, SIZE[side.axis()])))
    }

    fn turn_to_errand(&mut self) {
        self.hand = match self.errand {
            Some((side, _)) if side != self.hand.0 && side.owner() == self.attention.seat => {
                (side, 0)
            }
            _ => (self.hand.0, self.hand.1.saturating_add(1)),
        };
    }

    /// The way to push one of its paddles: the sign is what counts.
    fn push(&self, game: &Pong, side: Side) -> i32 {
        let is_elsewhere = |changeover| self.hand.0 != side || self.hand.1 < changeover;
        if self.attention.skill.changeover_ticks.is_some_and(is_elsewhere) {
            return 0;
        }
        let errand = self.errand.filter(|&(needed, _)| needed == side);
        let shadowed = game.ball().filter(|_| self.shadows);
        let idle = shadowed.map_or(side.middle(), |ball| ball.along(side).midpoint(side.middle()));
        let distance = errand.map_or(idle, |(_, place)| place) - game.paddle(side).centre;
        if distance.abs() * 2 > game.tuning.paddle_speed { distance } else { 0 }
    }
}

/// The mouth that the ball will reach within so many wall bounces, and the place along it.
pub(super) fn arrival(game: &Pong, mut ball: Ball, bounces: u32) -> Option<(Side, i32)> {
    for _ in 0..=bounces {
        let (side, time) = ball.next_contact(game.ball_size())?;
        ball.fly(time);
        if side.mouth(&game.tuning).contains(&ball.along(side)) {
            return Some((side, ball.along(side)));
        }
        ball.mirror(side);
    }
    None
}

impl Player for Computer {
    fn play(&mut self, cartridge: &dyn Cartridge) -> Option<Input> {
        let game = Match::<Pong>::sport_in(cartridge)?;
        self.errand = self.choose_errand(game);
        self.turn_to_errand();
        let [dy, dx] = Side::of(self.attention.seat).map(|side| self.push(game, side));
        self.attention.hold(Pad::toward(dx, dy))
    }
}
