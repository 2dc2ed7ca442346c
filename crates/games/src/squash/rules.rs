//! The rules of Squash: serves, hits, misses and whose turn it is.

use typein_core::music::{Heat, Mood, Music};
use typein_core::scene::Scene;
use typein_core::{Pad, Picture, Random, Seat, Speaker};

use super::court::{Ball, LAST_COLUMN, Paddle, REACH, SCORE_ROW, paddle_row};
use super::mode::{Mode, Target};
use super::tuning::Tuning;
use super::{sounds, theme};
use crate::paddles::terms::Handicap;
use crate::paddles::{Past, Run, Score, Sport, Viewing};
use crate::{Game, Role, Rules, Setup};

const SERVE_ROW: i32 = 17;
const START_COLUMNS: [i32; 2] = [10, 21];
/// The lengths of rally at which the music gains voices.
const HEAT_HITS: [i32; 3] = [2, 6, 12];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Serve(Ball),
    /// The ball has come up against a wall.
    Wall(Ball),
    /// It leaves the wall, a step later. That is when the original beeps.
    Turn,
    Hit {
        seat: Seat,
        ball: Ball,
        hits: i32,
    },
    /// A return has reached the front wall, on the target or off it.
    Shot {
        target: Target,
        is_true: bool,
    },
    Miss {
        seat: Seat,
        ball: Ball,
        hits: i32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// `missed` is the ball that ended the last rally; there is none before the first.
    Serve {
        ticks_left: i32,
        missed: Option<Ball>,
    },
    Rally {
        ball: Ball,
        ticks_since_step: i32,
    },
}

#[derive(Clone, Debug, Hash)]
pub(super) struct Squash {
    pub rules: Rules,
    pub tuning: Tuning,
    pub mode: Mode,
    /// Whether player 1 takes every turn.
    pub is_alone: bool,
    pub handicaps: [Handicap; 2],
    pub tries_used: i32,
    pub target: Option<Target>,
    pub score: Score,
    pub paddles: [Paddle; 2],
    pub striker: Seat,
    pub phase: Phase,
    /// Serves and hits so far.
    pub strokes: u32,
    random: Random,
}

impl Squash {
    pub fn new(setup: &Setup) -> Self {
        let tuning = Tuning::of(setup);
        Self {
            rules: setup.rules,
            tuning,
            mode: Mode::of(setup),
            is_alone: Mode::of(setup).is_for_one() && setup.roles[1] == Role::Nobody,
            handicaps: Handicap::of(setup),
            tries_used: 0,
            target: None,
            score: Score::default(),
            paddles: START_COLUMNS.map(Paddle::at),
            striker: Seat::One,
            phase: Phase::Serve { ticks_left: tuning.countdown_ticks, missed: None },
            strokes: 0,
            random: Random::new(setup.seed.unwrap_or(0), 0),
        }
    }

    pub fn ball(&self) -> Option<Ball> {
        match self.phase {
            Phase::Rally { ball, .. } => Some(ball),
            Phase::Serve { .. } => None,
        }
    }

    /// The ticks between the ball's steps, at this stage of the rally.
    pub fn ball_ticks(&self) -> i32 {
        let Tuning { ball_ticks, fastest_ball_ticks, hits_per_speed_up, .. } = self.tuning;
        let speed_ups = match self.mode {
            Mode::Match => self.score.hits / hits_per_speed_up,
            // A new ball is no slower than the one that was lost.
            Mode::Survival => self.score.of(Seat::One) / self.tuning.hits_per_run_speed_up,
            Mode::Targets | Mode::Together => self.score.hits / self.tuning.hits_per_run_speed_up,
        };
        let is_slow = self.handicaps[self.striker.index()].has_slow_ball();
        (ball_ticks - speed_ups).max(fastest_ball_ticks.min(ball_ticks))
            + if is_slow { self.tuning.slow_ticks } else { 0 }
    }

    /// The columns on either side of a paddle's centre that also return the ball.
    pub fn reach(&self, seat: Seat) -> i32 {
        let is_long = self.handicaps[seat.index()].has_long_paddle();
        REACH + if is_long { self.tuning.long_columns } else { 0 }
    }

    /// Those with a paddle on court.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::BOTH.into_iter().take(if self.is_alone { 1 } else { 2 })
    }

    /// Who strikes after the striker.
    pub fn next_striker(&self) -> Seat {
        if self.is_alone { self.striker } else { self.striker.other() }
    }

    /// Whether the next point or try could be the last.
    pub fn is_tense(&self) -> bool {
        let is_match_point = self.score.is_match_point(self.tuning.winning_score);
        self.run().map_or(is_match_point, |run| run.tries_left == 1)
    }

    fn serve(&mut self, events: &mut Vec<Event>) {
        if self.rules == Rules::Original {
            self.score.award(self.striker, 1, self.tuning.winning_score);
        }
        if self.score.winner.is_none() {
            let column = self.random.within(1..=LAST_COLUMN - 1);
            let dx = if self.random.coin() { 1 } else { -1 };
            let ball = Ball { column, row: SERVE_ROW, dx, dy: -1 };
            self.phase = Phase::Rally { ball, ticks_since_step: 0 };
            self.strokes += 1;
            events.push(Event::Serve(ball));
        }
    }

    fn step_ball(&mut self, before: Ball, events: &mut Vec<Event>) {
        let mut ball = before.stepped();
        if before.is_against_wall() {
            events.push(Event::Turn);
        }
        let offset = ball.column - self.paddles[self.striker.index()].column;
        if ball.falls_on(paddle_row(self.striker)) && offset.abs() <= self.reach(self.striker) {
            ball.dy = -1;
            if offset != 0 {
                ball.dx = offset.signum();
            }
            self.strokes += 1;
            self.score.count_hit();
            events.push(Event::Hit { seat: self.striker, ball, hits: self.score.hits });
            self.striker = self.next_striker();
            match self.mode {
                Mode::Survival => self.score.points[0] += 1,
                Mode::Together => self.score.points[0] = self.score.longest_rally,
                Mode::Match | Mode::Targets => {}
            }
        }
        self.phase = Phase::Rally { ball, ticks_since_step: 0 };
        if ball.is_against_wall() {
            events.push(Event::Wall(ball));
        }
        if ball.row == 0 && self.mode == Mode::Targets {
            self.change_target(ball, events);
        }
        if ball.row == SCORE_ROW {
            events.push(Event::Miss { seat: self.striker, ball, hits: self.score.hits });
            self.miss(ball);
        }
    }

    /// Judges a ball at the front wall, and lights the target for its return.
    fn change_target(&mut self, ball: Ball, events: &mut Vec<Event>) {
        if let Some(target) = self.target.take() {
            let is_true = target.covers(ball.column);
            self.score.points[0] += i32::from(is_true);
            events.push(Event::Shot { target, is_true });
            self.use_try();
        }
        if self.score.winner.is_none() {
            self.target = Target::for_return_of(ball, self.striker, &mut self.random);
        }
    }

    fn use_try(&mut self) {
        self.tries_used += 1;
        if self.run().is_some_and(|run| run.tries_left == 0) {
            self.score.winner = Some(Seat::One);
        }
    }

    fn miss(&mut self, ball: Ball) {
        self.striker = self.next_striker();
        self.target = None;
        self.score.hits = 0;
        self.phase = Phase::Serve { ticks_left: self.tuning.serve_ticks, missed: Some(ball) };
        if self.mode != Mode::Match {
            self.use_try();
        } else if self.rules == Rules::Remastered {
            // The original gives the same point, but at the launch that follows.
            self.score.award(self.striker, 1, self.tuning.winning_score);
        }
    }
}

impl Sport for Squash {
    const GAME: Game = super::GAME;

    type Event = Event;

    fn tick(&mut self, pads: [Pad; 2], events: &mut Vec<Event>) {
        for (paddle, pad) in self.paddles.iter_mut().zip(pads) {
            paddle.steer(pad.dx(), &self.tuning);
        }
        let ball_ticks = self.ball_ticks();
        match &mut self.phase {
            Phase::Serve { ticks_left: 1, .. } => self.serve(events),
            Phase::Serve { ticks_left, .. } => *ticks_left -= 1,
            Phase::Rally { ball, ticks_since_step } => {
                *ticks_since_step += 1;
                if *ticks_since_step >= ball_ticks {
                    let ball = *ball;
                    self.step_ball(ball, events);
                }
            }
        }
    }

    fn sound(&self, event: Event, speaker: &mut Speaker) {
        match self.rules {
            Rules::Original => sounds::original(event, speaker),
            Rules::Remastered => sounds::remastered(event, speaker),
        }
    }

    fn music(&self) -> Option<Music> {
        let heat = Heat::of(self.score.hits, HEAT_HITS);
        let mood = Mood { heat, is_tense: self.is_tense() };
        (self.rules == Rules::Remastered).then_some(match self.score.winner {
            Some(_) => Music::Fanfare(&theme::FANFARE),
            None => Music::Theme(&theme::THEME, mood),
        })
    }

    fn score(&self) -> &Score {
        &self.score
    }

    fn run(&self) -> Option<Run> {
        self.mode.run(&self.tuning, self.tries_used)
    }

    fn can_move(&self, seat: Seat, direction: Pad) -> bool {
        let next = self.paddles[seat.index()].column + direction.dx();
        direction.dx() != 0 && (0..=LAST_COLUMN).contains(&next)
    }

    fn skip_countdown(&mut self) {
        if let Phase::Serve { ticks_left, missed: None } = &mut self.phase {
            *ticks_left = 1;
        }
    }

    fn quits_unasked(&self) -> bool {
        self.rules == Rules::Original
    }

    fn paddle_positions(&self) -> Vec<i64> {
        self.paddles.map(|paddle| paddle.column.into()).into()
    }

    fn ball_position(&self) -> Option<[i64; 2]> {
        self.ball().map(|ball| [ball.column.into(), ball.row.into()])
    }

    fn draw(&self, viewing: &Viewing) -> Picture {
        super::draw::picture(self, viewing)
    }

    fn scene(&self, viewing: &Viewing, past: &Past<Event>) -> Option<Scene> {
        (self.rules == Rules::Remastered).then(|| super::scene::scene(self, viewing, past))
    }
}
