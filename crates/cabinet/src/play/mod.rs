//! A game or a program being played, in wall time.

mod debugger;
mod history;
mod machine_keys;
mod match_page;
mod pacer;
mod paddle_keys;
mod program;
mod program_page;
mod session;

pub use debugger::Breakpoint;
pub(crate) use match_page::MatchPage;
pub use match_page::game_keystroke;
pub use pacer::{Pacer, Speed};
pub use paddle_keys::PaddleKeys;
pub use program::{Program, Reload};
pub(crate) use program_page::ProgramPage;
pub(crate) use session::{Driver, Halt, Session};
use typein_core::Seat;
use typein_games::{Game, Role, Setup};
use typein_runtime::{Rig, Script};

use crate::Bindings;

/// What the command line adds to a run.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    pub script: Script,
    /// Quit after this much of the cartridge's time.
    pub seconds: Option<f64>,
}

/// A game or a program as it was left.
pub struct Played {
    pub rig: Rig,
    /// How it was started, if it is a game.
    pub origin: Option<(Game, Setup)>,
}

/// A match with its computer players and its keys, and a disk in memory.
pub fn match_rig(game: Game, setup: &Setup, keys: &Bindings) -> Rig {
    let mut rig = Rig::new(game.start(setup));
    rig.players = game.computers(setup);
    rig.keyboard.pad_keys = keys.pad_keys(game);
    rig.keyboard.locked_seats =
        Seat::BOTH.into_iter().filter(|seat| setup.roles[seat.index()] != Role::Human).collect();
    rig
}
