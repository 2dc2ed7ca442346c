//! The user's programs, a file each, named by a number.

use serde::{Deserialize, Serialize};
use typein_runtime::Disk;

use super::work::{Origin, Work};
use crate::{Outcome, json};

const VERSION: u32 = 1;
/// Holds the name of the draft that was last worked on.
const LATEST: &str = "latest";

/// The stored form, in JSON.
#[derive(Serialize, Deserialize)]
struct Draft {
    version: u32,
    name: String,
    machine: String,
    text: String,
    /// The files as a link's fragment, and their text as it was listed.
    origin: Option<(String, String)>,
}

pub struct Drafts<D>(pub D);

impl<D: Disk> Drafts<D> {
    /// The numbers in use, the newest first.
    pub fn numbers(&self) -> Vec<u32> {
        let files = self.0.list().unwrap_or_default();
        let mut numbers: Vec<u32> =
            files.iter().filter_map(|(name, _)| name.parse().ok()).collect();
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    }

    pub fn load(&self, id: &str) -> Outcome<Work> {
        let unreadable =
            |cause: &dyn std::fmt::Display| format!("that program cannot be read: {cause}");
        let stored = self.0.read(id).map_err(|cause| unreadable(&cause))?;
        let Draft { version, name, machine, text, origin } =
            serde_json::from_slice(&stored).map_err(|cause| unreadable(&cause))?;
        if version > VERSION {
            return Err(unreadable(&"a newer typein wrote it"));
        }
        let origin = origin.map(|(packed, listed)| Origin { packed, listed });
        Ok(Work { id: id.to_owned(), name, machine, text, origin, stored, guess: "" })
    }

    pub fn latest(&self) -> Option<Work> {
        let marked = self.0.read(LATEST).ok().and_then(|id| String::from_utf8(id).ok());
        let mut ids = marked.into_iter().chain(self.numbers().into_iter().map(|id| id.to_string()));
        ids.find_map(|id| self.load(&id).ok())
    }

    /// What is not yet a draft becomes a new one, and so does one that another tab has changed.
    pub fn keep(&mut self, work: &mut Work) -> Outcome {
        let Work { name, machine, text, origin, .. } = work.clone();
        let origin = origin.map(|Origin { packed, listed }| (packed, listed));
        let bytes = json(&Draft { version: VERSION, name, machine, text, origin }).into_bytes();
        let id = if self.holds(work) {
            work.id.clone()
        } else {
            self.numbers().first().map_or(1, |newest| u64::from(*newest) + 1).to_string()
        };
        self.0
            .write(&id, &bytes)
            .map_err(|cause| format!("this program is not being kept: {cause}"))?;
        (work.id, work.stored) = (id, bytes);
        self.mark_latest(work);
        Ok(())
    }

    pub fn mark_latest(&mut self, work: &Work) {
        if self.holds(work) {
            // Without the mark, the newest draft opens instead.
            self.0.write(LATEST, work.id.as_bytes()).ok();
        }
    }

    pub fn discard(&mut self, work: &Work) -> Outcome {
        if self.holds(work) {
            self.0.delete(&work.id).map_err(|cause| cause.to_string())
        } else {
            Ok(())
        }
    }

    fn holds(&self, work: &Work) -> bool {
        self.0.read(&work.id).is_ok_and(|stored| stored == work.stored)
    }
}

#[cfg(test)]
mod tests {
    use typein_runtime::MemoryDisk;

    use super::*;

    const VERSION_1: &[u8] = include_bytes!("../../tests/draft-1.json");

    fn holding(first: &[u8]) -> Drafts<MemoryDisk> {
        Drafts(MemoryDisk::holding([("1", first)]))
    }

    #[test]
    fn a_draft_of_version_1_opens() {
        let work = holding(VERSION_1).latest().unwrap();
        assert_eq!((&*work.name, &*work.machine, &*work.text), ("maze", "c64", "10 PRINT 1\n"));
        assert!(crate::program::unpack(&work.origin.unwrap().packed).is_ok());
    }

    #[test]
    fn two_tabs_never_write_over_each_other() {
        let mut drafts = holding(VERSION_1);
        let mut tabs = [drafts.load("1").unwrap(), drafts.load("1").unwrap()];
        for (tab, text) in [(0, "a"), (1, "b"), (0, "c"), (1, "d")] {
            tabs[tab].text = text.to_owned();
            drafts.keep(&mut tabs[tab]).unwrap();
        }
        assert_eq!(drafts.numbers(), [2, 1]);
        assert_eq!(["1", "2"].map(|id| drafts.load(id).unwrap().text), ["c", "d"]);
    }

    #[test]
    fn a_draft_that_cannot_be_read_is_left_alone() {
        let mut drafts = holding(&VERSION_1[..20]);
        assert!(drafts.load("1").unwrap_err().contains("cannot be read"));
        drafts.keep(&mut Work::new()).unwrap();
        assert_eq!(drafts.0.read("1").unwrap(), VERSION_1[..20]);
    }
}
