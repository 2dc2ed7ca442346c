//! The one save slot. It is read before it is written or deleted, so that a game replaces nothing
//! unasked but its own last save, even if another copy of typein is running.

use typein_core::{Expected, FileError, FileReply, FileRequest, Seat, digest};

use super::{Captain, Dialog, Game, LONG_AGO, Sound};
use crate::battleship::rules::Battle;
use crate::battleship::save::{FILE_NAME, Save};

/// What the game has asked the cabinet to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileAccess {
    Load,
    LookBeforeWriting,
    Write { replace: bool },
    LookBeforeDeleting,
    Delete,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Slot {
    access: Option<FileAccess>,
    /// The file as this game last wrote or read it.
    own_bytes: Option<Vec<u8>>,
    /// The digest of the battle when it was last saved or loaded.
    settled: Option<u64>,
}

impl Slot {
    pub fn is_busy(&self) -> bool {
        self.access.is_some()
    }

    pub fn send(&mut self, access: FileAccess) {
        self.access = Some(access);
    }

    pub fn is_up_to_date(&self, battle: &Battle) -> bool {
        self.settled == Some(digest(battle))
    }

    /// Notes that the battle, as it stands, needs no saving.
    fn settle(&mut self, battle: &Battle) {
        self.settled = Some(digest(battle));
    }

    fn is_own(&self, bytes: &[u8]) -> bool {
        self.own_bytes.as_deref() == Some(bytes)
    }
}

impl Game {
    pub(super) fn can_save(&self) -> bool {
        self.is_human(self.viewer) && !self.is_linked()
    }

    /// A finished game takes its own save with it, and no other.
    pub(super) fn discard_save(&mut self) {
        if self.slot.own_bytes.is_some() {
            self.slot.send(FileAccess::LookBeforeDeleting);
        }
    }

    pub(super) fn file_request(&self) -> Option<FileRequest> {
        let access = self.slot.access?;
        let name = FILE_NAME.to_owned();
        Some(match access {
            FileAccess::Write { replace } => {
                let expects = if replace { Expected::Anything } else { Expected::Nothing };
                FileRequest::Write { name, bytes: self.saved(), expects }
            }
            FileAccess::Delete => {
                FileRequest::Delete { name, expects: Expected::of(self.slot.own_bytes.as_ref()?) }
            }
            _ => FileRequest::Read { name },
        })
    }

    pub(super) fn take_file_reply(&mut self, reply: FileReply) {
        use FileError::{Exists, NotFound};
        use FileReply::{Bytes, Done, Failed};

        let Some(access) = self.slot.access.take() else { return };
        match (access, reply) {
            (FileAccess::Load, Bytes(bytes)) => {
                if let Err(cause) = self.load(bytes) {
                    self.alert(format!(
                        "Cannot load {FILE_NAME}:\n{cause}.\nThe file is untouched."
                    ));
                }
            }
            (FileAccess::Load, Failed(NotFound)) => {
                self.alert("There is no saved game.".to_owned())
            }
            (FileAccess::Load, Failed(cause)) => {
                self.alert(format!("Cannot read {FILE_NAME}:\n{cause}."));
            }
            (FileAccess::LookBeforeWriting, reply) => {
                let replace = matches!(reply, Bytes(bytes) if self.slot.is_own(&bytes));
                self.slot.send(FileAccess::Write { replace });
            }
            (FileAccess::Write { replace: false }, Failed(Exists)) => self.open(Dialog::Replace),
            (FileAccess::Write { .. }, Failed(cause)) => {
                self.alert(format!("Cannot write {FILE_NAME}:\n{cause}.\nThe game goes on."));
            }
            (FileAccess::Write { .. }, Done) => {
                self.slot.own_bytes = Some(self.saved());
                self.slot.settle(&self.battle);
                self.tell("Game saved.");
            }
            (FileAccess::LookBeforeDeleting, Bytes(bytes)) if self.slot.is_own(&bytes) => {
                self.slot.send(FileAccess::Delete);
            }
            _ => {}
        }
    }

    pub(super) fn saved(&self) -> Vec<u8> {
        let Self { seed, rules, captains, hinted, .. } = *self;
        Save { seed, rules, captains, battle: self.battle.clone(), hinted }.to_bytes()
    }

    fn load(&mut self, bytes: Vec<u8>) -> Result<(), String> {
        self.restore(&bytes)?;
        self.slot.own_bytes = Some(bytes);
        self.slot.settle(&self.battle);
        self.tell("Game loaded.");
        Ok(())
    }

    pub(super) fn restore(&mut self, bytes: &[u8]) -> Result<(), String> {
        let save = Save::from_bytes(bytes).map_err(|cause| cause.to_string())?;
        let is_human = |seat: &Seat| save.captains[seat.index()] == Captain::Human;
        let unmanned = |seat: &Seat| !is_human(seat) && !self.has_computer[seat.index()];
        if let Some(seat) = Seat::BOTH.into_iter().find(unmanned) {
            let number = seat.number();
            return Err(format!("it needs the computer as player {number}"));
        }
        self.viewer = Seat::BOTH.into_iter().find(is_human).unwrap_or(Seat::One);
        // Going back to an earlier save of this battle does not take a hint back.
        self.hinted = save.hinted || (self.hinted && self.seed == save.seed);
        self.wants_hint = false;
        self.seed = save.seed;
        self.rules = save.rules;
        self.captains = save.captains;
        self.battle = save.battle;
        self.cursors = Default::default();
        self.called.clear();
        self.timeline = Default::default();
        self.since_shot = LONG_AGO;
        self.take_command();
        if self.is_shared() {
            self.hand_over(self.next_viewer().unwrap_or(self.viewer));
        }
        Ok(())
    }

    pub(super) fn alert(&mut self, text: String) {
        self.open(Dialog::Alert(text));
        self.sound(Sound::Refused);
    }
}
