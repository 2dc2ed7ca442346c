//! The user's files, which a program can see beside its own and never change.

use typein_core::fingerprint;

use super::consent::Gate;
use super::index::Index;
use super::{Consent, Disk, Ledger, Store};

pub(super) struct Lent {
    pub disk: Box<dyn Disk>,
    pub index: Index,
    pub may_read: Gate,
    /// Which of the program's files were written over which of these. Without it, a file of the
    /// program's always hides one of its name.
    successions: Option<Ledger>,
}

impl Lent {
    /// Whether the user has a file of this name that the program's does not carry on from.
    pub fn outranks(&self, name: &str, own: &[u8]) -> bool {
        let Some(successions) = &self.successions else { return false };
        self.disk.read(name).is_ok_and(|theirs| {
            theirs != own && !successions.lists(&*self.disk, name, succession(&theirs, own))
        })
    }

    pub fn note_written(&mut self, name: &str, own: &[u8]) {
        if let Some(successions) = &mut self.successions
            && let Ok(theirs) = self.disk.read(name)
        {
            successions.note(&*self.disk, name, Some(succession(&theirs, own)));
        }
    }
}

fn succession(theirs: &[u8], own: &[u8]) -> u64 {
    fingerprint(theirs).rotate_left(1) ^ fingerprint(own)
}

impl Store {
    /// Lets a program see files on another disk, where its own has none of the name.
    pub fn lending(self, disk: impl Disk + 'static, may_read: Consent) -> Self {
        let (disk, index, may_read) = (Box::new(disk), Index::default(), Gate::new(may_read));
        Self { lent: Some(Lent { disk, index, may_read, successions: None }), ..self }
    }

    /// A lent file is then hidden only by one that a program wrote over it as it now is, and never
    /// by what some other run left under its name.
    pub fn preferring_lent(mut self, successions: Ledger) -> Self {
        self.lent = self.lent.map(|lent| Lent { successions: Some(successions), ..lent });
        self
    }
}
