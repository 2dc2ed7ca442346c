//! A game or a program that plays by itself in the arcade's menu.

use std::time::Duration;

use typein_core::{Picture, Speaker, View};
use typein_games::{Game, Level, MazeMode, Role, Setup};
use typein_runtime::Rig;

use crate::{Bindings, Pacer, Speed, match_rig};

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
        for _ in 0..rate.ticks(HEAD_START_SECONDS) {
            rig.tick(&mut Speaker::off());
        }
        Self { rig, pacer: Pacer::new(rate) }
    }

    pub fn of_game(game: Game, seed: u64) -> Self {
        let roles = [Role::Computer(Level::Normal); 2];
        let setup = Setup {
            seed: Some(seed),
            roles,
            mode: MazeMode::Scroll,
            skip_menus: true,
            ..Setup::default()
        };
        Self::new(match_rig(game, &setup, &Bindings::default()))
    }

    pub fn update(&mut self, elapsed: Duration) {
        for _ in 0..self.pacer.ticks_due(elapsed, Speed::ORIGINAL) {
            self.rig.tick(&mut Speaker::off());
        }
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
