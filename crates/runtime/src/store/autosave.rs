//! A copy of work that is not yet saved, for after a hang-up, a kill or a reload.
//!
//! Each running typein keeps one file, named `CARTRIDGE-MILLISECONDS-NUMBER.unsaved`. After its
//! first line come the cartridge's name and a title, each ended by a zero byte, and then the work.

use std::time::Duration;

use typein_core::{FileError, fingerprint};

use super::bin::now;
use super::{Lock, Store};

const SIGNATURE: &[u8] = b"typein unsaved work 1\n";
const EXTENSION: &str = ".unsaved";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Its [`Cartridge::name`](typein_core::Cartridge::name).
    pub cartridge: String,
    pub title: String,
    /// Its [`Cartridge::unsaved_work`](typein_core::Cartridge::unsaved_work).
    pub work: Vec<u8>,
}

impl Draft {
    fn to_bytes(&self) -> Vec<u8> {
        let label = format!("{}\0{}\0", self.cartridge, self.title.replace('\0', ""));
        [SIGNATURE, label.as_bytes(), &self.work].concat()
    }

    pub(super) fn from_bytes(file: &[u8]) -> Option<Self> {
        let mut fields = file.strip_prefix(SIGNATURE)?.splitn(3, |&byte| byte == 0);
        let mut text = || str::from_utf8(fields.next()?).ok().map(str::to_owned);
        Some(Self { cartridge: text()?, title: text()?, work: fields.next()?.to_vec() })
    }
}

/// A draft that no running typein has in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftDraft {
    pub draft: Draft,
    /// Since the work was begun.
    pub age: Duration,
    name: String,
}

pub struct Autosave {
    store: Store,
    /// Tells this typein's files from those of another that starts in the same instant.
    number: u64,
    /// The file in hand, and what tells other copies so.
    file: Option<(String, Lock)>,
    kept: Option<Draft>,
}

impl Autosave {
    pub fn new(store: Store, entropy: u64) -> Self {
        Self { store, number: entropy, file: None, kept: None }
    }

    /// Brings the copy up to date.
    pub fn keep(&mut self, draft: Draft) -> Result<(), FileError> {
        let (name, _) = self.file.get_or_insert_with(|| {
            self.number = self.number.wrapping_add(1);
            let name =
                format!("{}-{}-{:x}{EXTENSION}", draft.cartridge, now().as_millis(), self.number);
            let claim = self.store.disk.claim(&name).unwrap_or_default();
            (name, claim)
        });
        // A browser has no claims, so another tab may have taken the file.
        if self.kept.as_ref() == Some(&draft) && self.store.disk.size(name).is_some() {
            return Ok(());
        }
        let bytes = draft.to_bytes();
        self.store.disk.write(name, &bytes)?;
        self.store.written.insert(name.clone(), fingerprint(&bytes));
        self.kept = Some(draft);
        Ok(())
    }

    /// Nothing is unsaved any more. The copy goes to the bin, since the work may have been wiped or
    /// left by mistake.
    pub fn drop_copy(&mut self) {
        if let (Some(_), Some((name, _))) = (self.kept.take(), &self.file) {
            // One that stays is only offered again.
            let _ = self.store.remove(name);
        }
    }

    /// Leaves any copy for the next start.
    pub fn let_go(&mut self) {
        (self.file, self.kept) = (None, None);
    }

    /// Newest first. One that cannot be read, perhaps from a newer typein, is left alone.
    pub fn left(&self) -> Vec<LeftDraft> {
        let read = |(name, _): (String, u64)| {
            let begun = name.strip_suffix(EXTENSION)?.rsplit('-').nth(1)?.parse().ok()?;
            let is_own = self.file.as_ref().is_some_and(|(own, _)| *own == name);
            let _claim = self.store.disk.claim(&name).filter(|_| !is_own)?;
            let draft = Draft::from_bytes(&self.store.read(&name).ok()?)?;
            Some(LeftDraft { draft, age: now().saturating_sub(Duration::from_millis(begun)), name })
        };
        let mut left: Vec<_> = self.store.list().into_iter().flatten().filter_map(read).collect();
        left.sort_by_key(|left| left.age);
        left
    }

    /// Takes a draft in hand, so that its file lasts until the work is saved or given up.
    pub fn take_up(&mut self, left: LeftDraft) {
        self.file = self.store.disk.claim(&left.name).map(|claim| (left.name, claim));
        self.kept = self.file.is_some().then_some(left.draft);
    }

    /// Moves a draft to the bin.
    pub fn discard(&mut self, left: &LeftDraft) -> Result<(), FileError> {
        self.store.remove(&left.name)
    }
}
