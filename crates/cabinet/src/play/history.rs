//! What rewinding needs: a snapshot a second, and the inputs since.

use std::collections::VecDeque;

use typein_core::{Cartridge, Player, Speaker};
use typein_runtime::{Rig, rerun_tick};

/// With a second or more between them, they span over a minute.
const SNAPSHOTS: usize = 64;

struct Snapshot {
    tick: u64,
    /// How many inputs of the rig's journal it has had.
    inputs: usize,
    cartridge: Box<dyn Cartridge>,
    players: Vec<Box<dyn Player>>,
}

#[derive(Default)]
pub struct History {
    snapshots: VecDeque<Snapshot>,
    file_changes: u64,
}

impl History {
    /// Forgets the past, after a change that the journal cannot repeat.
    pub fn clear(&mut self) {
        self.snapshots.clear();
    }

    /// Takes a snapshot if one is due. A file that was written cannot be unwritten, so it ends
    /// the past.
    pub fn note(&mut self, rig: &mut Rig) {
        if std::mem::replace(&mut self.file_changes, rig.file_changes) != rig.file_changes {
            self.clear();
        }
        let second = rig.cartridge.tick_rate().ticks(1.0);
        if rig.is_within_tick()
            || self.snapshots.back().is_some_and(|last| rig.ticks < last.tick + second)
        {
            return;
        }
        let journal = rig.journal.get_or_insert_default();
        let (cartridge, players) = (rig.cartridge.clone(), rig.players.clone());
        self.snapshots.push_back(Snapshot {
            tick: rig.ticks,
            inputs: journal.len(),
            cartridge,
            players,
        });
        if self.snapshots.len() > SNAPSHOTS {
            self.snapshots.pop_front();
        }
        // A game's whole journal is its replay; a machine has none.
        if rig.cartridge.as_machine().is_some() {
            let spent = journal.drain(..self.snapshots[0].inputs).len();
            self.snapshots.iter_mut().for_each(|snapshot| snapshot.inputs -= spent);
        }
    }

    /// Goes back by up to `ticks`, and says whether it got all the way.
    pub fn rewind(&mut self, rig: &mut Rig, ticks: u64) -> bool {
        let (Some(oldest), Some(journal)) = (self.snapshots.front(), &mut rig.journal) else {
            return false;
        };
        let reached = rig.ticks >= oldest.tick + ticks;
        let target = if reached { rig.ticks - ticks } else { oldest.tick };
        self.snapshots.retain(|snapshot| snapshot.tick <= target);
        let Some(start) = self.snapshots.back() else { return false };

        let (mut cartridge, mut players) = (start.cartridge.clone(), start.players.clone());
        if let Some(machine) = cartridge.as_machine_mut() {
            machine.set_stepping(false);
        }
        let mut rest = &journal[start.inputs..];
        for tick in start.tick..target {
            // Their moves are in the journal; they only watch, to remember what they did.
            players.iter_mut().for_each(|player| drop(player.play(&*cartridge)));
            rerun_tick(&mut *cartridge, tick, &mut rest, &mut Speaker::off());
        }
        journal.truncate(journal.len() - rest.len());
        rig.players = players;
        rig.restore(cartridge, target);
        reached
    }
}

#[cfg(test)]
mod tests {
    use typein_core::digest;
    use typein_games::{Game, Level, Role, Setup};

    use super::*;
    use crate::{Bindings, match_rig};

    /// Plays on, and returns the digest before each tick.
    fn play(rig: &mut Rig, history: &mut History, ticks: u64) -> Vec<u64> {
        let tick = |_| {
            history.note(rig);
            let before = digest(&*rig.cartridge);
            rig.tick(&mut Speaker::off());
            before
        };
        (0..ticks).map(tick).collect()
    }

    fn rig(game: Game) -> Rig {
        let setup = Setup {
            roles: [Role::Computer(Level::Normal); 2],
            skip_menus: true,
            ..Setup::default()
        };
        match_rig(game, &setup, &Bindings::default())
    }

    #[test]
    fn a_minute_can_be_rewound_and_is_played_again_alike() {
        for game in [Game::Squash, Game::Pong] {
            let (mut rig, mut history) = (rig(game), History::default());
            let first = play(&mut rig, &mut history, 5017);
            assert!(history.rewind(&mut rig, 3600));
            assert_eq!(play(&mut rig, &mut history, 3600), first[1417..], "{game}");
            assert!(!history.rewind(&mut rig, 5000));
        }
    }

    #[test]
    fn rewinding_stops_at_the_last_file_written() {
        let (mut rig, mut history) = (rig(Game::Pong), History::default());
        play(&mut rig, &mut history, 200);
        rig.file_changes += 1;
        play(&mut rig, &mut history, 100);
        assert!(!history.rewind(&mut rig, 150));
        assert_eq!(rig.ticks, 200);
    }
}
