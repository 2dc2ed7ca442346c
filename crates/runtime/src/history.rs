//! What rewinding needs: a snapshot a second, and the inputs since.

use std::collections::VecDeque;

use typein_core::{Cartridge, Player, Speaker};

use crate::Rig;
use crate::journal::rerun_tick;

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
    /// The rig's file changes and its cartridge's barrier, when they were last looked at.
    barriers: (u64, u64),
}

impl History {
    /// Forgets the past, after a change that the journal cannot repeat.
    pub fn clear(&mut self) {
        self.snapshots.clear();
    }

    /// A file that was written cannot be unwritten, nor a secret shown again, so either ends the
    /// past.
    fn heed_barriers(&mut self, rig: &Rig) {
        let barriers = (rig.file_changes, rig.cartridge.rewind_barrier());
        if std::mem::replace(&mut self.barriers, barriers) != barriers {
            self.clear();
        }
    }

    /// Takes a snapshot if one is due.
    pub fn note(&mut self, rig: &mut Rig) {
        self.heed_barriers(rig);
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
        self.heed_barriers(rig);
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
