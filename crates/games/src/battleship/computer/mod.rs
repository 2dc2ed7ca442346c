//! The computer player. Its moves depend only on the seed, its level and the answers to its own
//! shots, so it has no state to save.

mod hard;
mod heat;
mod hunt;
mod original;
mod review;

use typein_core::{Cartridge, Input, Player, Random, Seat};

pub use self::heat::Heat;
pub use self::review::Verdict;
use super::game::{Captain, FLEET, Game};
use super::rules::{Chart, Fleet, Square, Squares};
use crate::{Board, Level};

/// Each seat has this many streams of the seed: one for its fleet, then one for each shot.
const STREAMS_PER_SEAT: u64 = 1000;

#[derive(Clone)]
pub struct Computer(pub Seat);

impl Player for Computer {
    fn play(&mut self, game: &dyn Cartridge) -> Option<Input> {
        let (game, seat) = (game.downcast::<Game>()?, self.0);
        // The level is the game's to say, since a loaded one brings its own.
        let Captain::Computer(level) = game.captain(seat) else { return None };
        if !game.awaits(seat) {
            return None;
        }
        let battle = game.battle();
        let stream = |n| Random::new(game.seed(), u64::from(seat.number()) * STREAMS_PER_SEAT + n);
        let notation = if battle.is_ready(seat) {
            let chart = battle.chart(seat);
            aim(level, chart, &mut stream(1 + chart.shots().len() as u64))?.to_string()
        } else {
            format!("{FLEET}{}", hide(level, battle.board(), &mut stream(0)))
        };
        Some(Input::Move(seat, notation))
    }
}

/// The fleet that a level lays out.
pub fn hide(level: Level, board: Board, random: &mut Random) -> Fleet {
    if level == Level::Hard { hard::fleet(board, random) } else { Fleet::random(board, random) }
}

/// Where a level fires next: always at a fresh square, as long as there is one.
pub fn aim(level: Level, chart: &Chart, random: &mut Random) -> Option<Square> {
    let wanted = match level {
        Level::Original => original::targets(chart),
        Level::Easy => hunt::targets(chart),
        Level::Normal => or_else(hunt::targets(chart), hunt::checkerboard(chart)),
        _ => hard::targets(chart),
    };
    let targets = or_else(wanted, chart.unfired());
    targets.iter().nth(random.below(targets.len()))
}

fn or_else(wanted: Squares, otherwise: Squares) -> Squares {
    if wanted.is_empty() { otherwise } else { wanted }
}
