//! What makes a computer player human: it reacts late, misjudges and tires.

use typein_core::{Input, Pad, Random, Seat};

use super::TICKS_PER_SECOND;
use crate::rivals::Flaw;
use crate::{Level, Setup};

/// Up the ladder.
const REACTION_TICKS: [i32; 8] = [40, 28, 25, 22, 19, 16, 13, 10];
const STAMINA_SECONDS: f64 = 25.0;
const SHORT_STAMINA_SECONDS: f64 = 9.0;
/// What a flaw does to the error on a stroke that finds it, and on any other.
const FOUND_OUT: f64 = 1.5;
const AT_EASE: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// The usual wait between a stroke and the first move in answer.
    pub reaction_ticks: i32,
    /// The deviation of its aim when fresh and at serve speed, as a share of a paddle's reach.
    pub error: f64,
    /// The length of rally at which the error has doubled. It grows with the square of the time,
    /// which is what ends every rally, however slow the ball.
    pub stamina_seconds: f64,
    pub flaw: Option<Flaw>,
    /// If it can attend to only one paddle at a time, how long it takes to turn to the other.
    pub changeover_ticks: Option<i32>,
}

impl Skill {
    /// `errors` are a game's for each rung, as the ladder's benchmark bears them out.
    pub fn of(level: Level, errors: [f64; 8]) -> Self {
        let rival = level.plays_like();
        let tires = rival.flaw == Flaw::Tiring;
        Self {
            reaction_ticks: REACTION_TICKS[rival.rung - 1],
            error: errors[rival.rung - 1],
            stamina_seconds: if tires { SHORT_STAMINA_SECONDS } else { STAMINA_SECONDS },
            flaw: Some(rival.flaw),
            changeover_ticks: None,
        }
    }
}

/// A model of someone at the keys, against which the ladder is measured.
#[derive(Clone, Copy, Debug)]
pub enum Person {
    Child,
    Adult,
}

impl From<Person> for Skill {
    fn from(person: Person) -> Self {
        let (reaction_ticks, error, changeover_ticks) = match person {
            Person::Child => (30, 1.5, 18),
            Person::Adult => (15, 0.75, 9),
        };
        Self {
            reaction_ticks,
            error,
            stamina_seconds: STAMINA_SECONDS,
            flaw: None,
            changeover_ticks: Some(changeover_ticks),
        }
    }
}

/// A ball that is on its way, as a flaw sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stroke {
    /// Where it will arrive, from 0 at the left or the top to 1, and where the paddle is.
    pub place: f64,
    pub paddle: f64,
    pub is_rebound: bool,
    pub hits: i32,
    pub lead: i32,
}

impl Stroke {
    fn finds(self, flaw: Flaw) -> Option<bool> {
        Some(match flaw {
            Flaw::Dozing | Flaw::Tiring => return None,
            Flaw::FarBalls => (self.place - self.paddle).abs() > 0.25,
            Flaw::RightSide => self.place > 0.5,
            Flaw::Rebounds => self.is_rebound,
            Flaw::ColdStart => self.hits < 2,
            Flaw::Complacency => self.lead > 2,
            Flaw::Corners => (self.place - 0.5).abs() > 0.33,
        })
    }
}

/// One computer player's hold on the rally.
#[derive(Clone, Debug)]
pub(crate) struct Attention {
    pub seat: Seat,
    pub skill: Skill,
    random: Random,
    /// The game's count of strokes when it last looked.
    strokes: u32,
    reacting_ticks: i32,
    rally_ticks: i32,
    /// How far it misjudges this stroke, in deviations.
    misjudgement: f64,
    /// What its flaw makes of this stroke, once it has sized it up.
    trouble: Option<f64>,
    held: Pad,
}

impl Attention {
    pub fn new(setup: &Setup, seat: Seat, skill: Skill) -> Self {
        Self {
            seat,
            skill,
            random: Random::new(setup.seed.unwrap_or(0), seat.number().into()),
            strokes: 0,
            reacting_ticks: 0,
            rally_ticks: 0,
            misjudgement: 0.0,
            trouble: None,
            held: Pad::default(),
        }
    }

    /// Watches one tick of a rally, and says whether it has taken in the latest stroke.
    pub fn follows(&mut self, strokes: u32) -> bool {
        self.rally_ticks += 1;
        if std::mem::replace(&mut self.strokes, strokes) != strokes {
            let spread = self.skill.reaction_ticks / 4;
            self.reacting_ticks = self.skill.reaction_ticks + self.random.within(-spread..=spread);
            self.misjudgement = self.random.normal();
            self.trouble = None;
        }
        self.reacting_ticks = (self.reacting_ticks - 1).max(0);
        self.reacting_ticks == 0
    }

    /// Recovers between rallies.
    pub fn rest(&mut self) {
        self.rally_ticks = 0;
    }

    /// How far its aim is off, in reaches, for a ball that is `haste` times as fast as a serve.
    pub fn error(&mut self, haste: f64, stroke: impl FnOnce() -> Stroke) -> f64 {
        let flaw = self.skill.flaw;
        let trouble = *self.trouble.get_or_insert_with(|| {
            let is_found = flaw.and_then(|flaw| stroke().finds(flaw));
            is_found.map_or(1.0, |is_found| if is_found { FOUND_OUT } else { AT_EASE })
        });
        let seconds = f64::from(self.rally_ticks) / f64::from(TICKS_PER_SECOND);
        let spent = seconds / self.skill.stamina_seconds;
        self.misjudgement * self.skill.error * trouble * haste.sqrt() * (1.0 + spent * spent)
    }

    /// The input that changes what it holds to `pad`, if that is a change.
    pub fn hold(&mut self, pad: Pad) -> Option<Input> {
        (std::mem::replace(&mut self.held, pad) != pad).then_some(Input::Pad(self.seat, pad))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stroke_that_finds_a_rivals_flaw_doubles_its_error() {
        let plain = Stroke { place: 0.4, paddle: 0.4, hits: 4, ..Stroke::default() };
        for (level, telling) in [
            (Level::Rival2, Stroke { paddle: 0.9, ..plain }),
            (Level::Rival3, Stroke { place: 0.6, ..plain }),
            (Level::Rival4, Stroke { is_rebound: true, ..plain }),
            (Level::Rival6, Stroke { hits: 0, ..plain }),
            (Level::Rival7, Stroke { lead: 3, ..plain }),
            (Level::Rival8, Stroke { place: 0.05, ..plain }),
        ] {
            let error = |stroke| {
                let skill = Skill::of(level, [1.0; 8]);
                let mut attention = Attention::new(&Setup::default(), Seat::One, skill);
                attention.follows(1);
                attention.error(1.0, || stroke).abs()
            };
            assert!(error(telling) > 2.0 * error(plain), "{level}");
        }
    }
}
