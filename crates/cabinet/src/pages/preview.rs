//! A game or a program that plays by itself in the arcade's menu.

use std::time::Duration;

use typein_core::{Picture, View};
use typein_games::Game;
use typein_runtime::{Budget, Pacer, Rig, Runnable, Speed};

pub const FRAME: Duration = Duration::from_millis(50);
/// It starts this far in, so that there is something to see at once.
const HEAD_START_SECONDS: f64 = 4.0;

pub struct Preview {
    rig: Rig,
    pacer: Pacer,
}

impl Preview {
    pub fn new(mut rig: Rig) -> Self {
        let rate = rig.cartridge.tick_rate();
        rig.run(Budget::ticks(rate.ticks(HEAD_START_SECONDS)), &mut ());
        Self { rig, pacer: Pacer::new(rate) }
    }

    pub fn of_game(game: Game, seed: u64) -> Self {
        Self::new(game.rig(&game.demonstration(seed)))
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.rig.run(Budget::ticks(self.pacer.ticks_due(elapsed, Speed::ORIGINAL)), &mut ());
    }

    pub fn is_finished_game(&self) -> bool {
        self.rig.cartridge.as_machine().is_none() && self.rig.cartridge.status().has_ended()
    }

    pub fn draw(&self, view: &View) -> Picture {
        self.rig.cartridge.draw(&View {
            columns: View::MIN_COLUMNS,
            rows: View::MIN_ROWS,
            ..view.clone()
        })
    }
}
