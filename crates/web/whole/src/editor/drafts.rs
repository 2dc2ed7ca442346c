//! The user's programs, a file each. Its name is a number that no other ever has.

use serde::{Deserialize, Serialize};
use typein_catalogue::{Project, Wanted};
use typein_core::FileError;
use typein_link::Link;
use typein_listing::SourceFile;
use typein_runtime::Store;
use typein_web_player::BrowserFolder;
use web_time::{SystemTime, UNIX_EPOCH};

use super::bundle::Bundle;
use super::work::Work;
use crate::{Outcome, json, program};

const VERSION: u32 = 2;
/// Holds the name of the draft that was last worked on.
const LATEST: &str = "latest";
/// An edit that drops so many bytes at once leaves the old text in the bin.
const LARGE_CUT: usize = 80;

/// The stored form, in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    version: u32,
    pub name: String,
    /// Tells it from others of its name: 0 for the first, 1 for the one shown with `(2)`.
    pub namesakes: u32,
    /// Empty to have it detected.
    pub machine: String,
    /// The listing, unless it has a bundle.
    pub text: String,
    pub bundle: Option<Bundle>,
    /// If it came in a link, the folder of that link's files.
    pub link: Option<String>,
    /// Version 1 had these for a bundle: the files as a link's fragment, and `text` as first listed.
    #[serde(skip_serializing)]
    origin: Option<(String, String)>,
}

impl Draft {
    fn read(bytes: &[u8]) -> Outcome<Self> {
        let mut draft: Self = serde_json::from_slice(bytes).map_err(|cause| cause.to_string())?;
        if draft.version > VERSION {
            return Err("a newer typein wrote it".to_owned());
        }
        if let Some((packed, listed)) = draft.origin.take() {
            draft.bundle = Some(draft.bundle_of_version_1(&packed, &listed)?);
            draft.text.clear();
        }
        Ok(Self { version: 0, ..draft })
    }

    fn bundle_of_version_1(&self, packed: &str, listed: &str) -> Outcome<Bundle> {
        let opened = program::open(Link::from_fragment(packed).map_err(|it| it.to_string())?)?;
        let is_group =
            opened.platform.group_extension().is_some() && opened.main().text().is_none();
        let wanted = Wanted { machine: Some(opened.platform), program: opened.program };
        let unopened = Project { files: opened.files, machine: opened.platform };
        let (mut project, entry) =
            Project::new(unopened.files.clone(), &wanted).unwrap_or((unopened, None));
        let mut bundle = Bundle::new(&project, entry.as_ref())?;
        match bundle.shown.clone().filter(|_| !is_group) {
            _ if self.text == listed => {}
            Some(place) => bundle.edits.push((place, self.text.clone())),
            // The text stood for a whole group, or for no program, and ran in front of the files.
            None => {
                let name = format!("{}.bas", self.name.replace(['/', '\\'], "-"));
                project.files.insert(0, SourceFile::new(name, &*self.text));
                bundle = Bundle::new(&project, project.entries().first())?;
            }
        }
        Ok(bundle)
    }

    fn bytes(&self) -> Vec<u8> {
        json(&Self { version: VERSION, ..self.clone() }).into_bytes()
    }

    pub fn label(&self) -> String {
        match self.namesakes {
            0 => self.name.clone(),
            count => format!("{} ({})", self.name, count.saturating_add(1)),
        }
    }

    /// Whether it holds just what the other does, under whatever name.
    fn repeats(&self, other: &Self) -> bool {
        let files = |it: &Self| it.bundle.clone().map(|bundle| (bundle.packed, bundle.edits));
        (&self.machine, &self.text, &self.link) == (&other.machine, &other.text, &other.link)
            && files(self) == files(other)
    }
}

pub struct Drafts(pub Store);

impl Drafts {
    pub fn own() -> Self {
        Self(BrowserFolder(BrowserFolder::DRAFTS.to_owned()).store())
    }

    /// The oldest first.
    fn numbers(&self) -> Vec<u64> {
        let files = self.0.list().unwrap_or_default();
        let mut numbers: Vec<_> = files.iter().filter_map(|(name, _)| name.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    pub fn read(&self, id: &str) -> Outcome<Draft> {
        Draft::read(&self.0.read(id).map_err(|cause| cause.to_string())?)
    }

    /// The oldest first, each with its draft if that can be read.
    fn stored(&self) -> impl Iterator<Item = (String, Option<Draft>)> {
        self.numbers().into_iter().map(|id| (id.to_string(), self.read(&id.to_string()).ok()))
    }

    pub fn all(&self) -> Vec<(String, Option<Work>)> {
        let work = |id: &str, draft: Option<Draft>| Work::kept(id, draft?).ok();
        self.stored().map(|(id, draft)| (id.clone(), work(&id, draft))).collect()
    }

    /// Ids and labels, the newest first. One whose label is taken, as after an import, gets another
    /// for good.
    pub fn labels(&mut self) -> Vec<(String, String)> {
        let mut labels: Vec<(String, String)> = Vec::new();
        for (id, draft) in self.stored().collect::<Vec<_>>() {
            let label = draft.map_or("(unreadable)".to_owned(), |mut draft| {
                if labels.iter().any(|(_, taken)| *taken == draft.label()) {
                    self.number(&id, &mut draft);
                    // With no room for that, it gets the same number next time.
                    self.write(&id, &draft, false).ok();
                }
                draft.label()
            });
            labels.push((id, label));
        }
        labels.reverse();
        labels
    }

    fn number(&self, id: &str, draft: &mut Draft) {
        let others = self.stored().filter(|(other, _)| other != id);
        let taken: Vec<_> = others.filter_map(|(_, other)| Some(other?.label())).collect();
        draft.namesakes = 0;
        while taken.contains(&draft.label()) {
            draft.namesakes += 1;
        }
    }

    pub fn load(&self, id: &str) -> Outcome<Work> {
        let work = self.read(id).and_then(|draft| Work::kept(id, draft));
        work.map_err(|cause| format!("that program cannot be read: {cause}"))
    }

    pub fn latest(&self) -> Option<Work> {
        let marked = self.0.read(LATEST).ok().and_then(|id| String::from_utf8(id).ok());
        let newest = self.numbers().into_iter().rev().map(|id| id.to_string());
        marked.into_iter().chain(newest).find_map(|id| self.load(&id).ok())
    }

    pub fn find_same(&self, draft: &Draft) -> Option<(String, Draft)> {
        self.stored().find_map(|(id, other)| Some((id, other.filter(|it| it.repeats(draft))?)))
    }

    /// What is not yet a draft becomes a new one, and so does one that another tab has changed.
    pub fn keep(&mut self, work: &mut Work) -> Outcome {
        let before = work.stored.as_ref().filter(|it| self.read(&work.id).as_ref() == Ok(it));
        let id = if before.is_some() { work.id.clone() } else { self.fresh_id() };
        if before.is_none_or(|before| before.name != work.draft.name) {
            self.number(&id, &mut work.draft);
        }
        let is_cut = std::mem::take(&mut work.bytes_cut) >= LARGE_CUT;
        self.write(&id, &work.draft, is_cut)
            .map_err(|cause| format!("this program is not being kept: {cause}"))?;
        (work.id, work.stored) = (id, Some(work.draft.clone()));
        self.mark_latest(work);
        Ok(())
    }

    pub fn write(&mut self, id: &str, draft: &Draft, old_goes_to_bin: bool) -> Outcome {
        if old_goes_to_bin {
            self.0.write(id, &draft.bytes()).map_err(|cause| cause.to_string())
        } else {
            self.0.revise(id, |_| Ok(draft.bytes()))
        }
    }

    /// Takes in a file of this folder from another browser. Returns whether it was new here.
    pub fn adopt(&mut self, id: &str, bytes: &[u8]) -> Result<bool, FileError> {
        let is_here = |draft: Draft| {
            self.stored()
                .filter_map(|(_, it)| it)
                .any(|it| it.repeats(&draft) && it.name == draft.name)
        };
        if id.parse::<u64>().is_err() || Draft::read(bytes).is_ok_and(is_here) {
            return Ok(false);
        }
        let id = if self.0.read(id).is_ok() { self.fresh_id() } else { id.to_owned() };
        self.0.write(&id, bytes).map(|()| true)
    }

    /// From the clock, so that a deleted draft's id never comes to mean another in some old tab.
    fn fresh_id(&self) -> String {
        let now =
            SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        let taken = self.numbers();
        (now..).find(|id| !taken.contains(id)).unwrap_or(now).to_string()
    }

    pub fn mark_latest(&mut self, work: &Work) {
        if work.stored.is_some() {
            // Without the mark, the newest draft opens instead.
            self.0.revise(LATEST, |_| Ok(work.id.clone().into_bytes())).ok();
        }
    }

    /// It goes to the bin.
    pub fn discard(&mut self, work: &Work) -> Outcome {
        match work.stored.as_ref().map(|_| self.0.remove(&work.id)) {
            None | Some(Ok(()) | Err(FileError::NotFound)) => Ok(()),
            Some(Err(cause)) => Err(cause.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use typein_runtime::store::MemoryDisk;

    use super::*;

    const VERSION_1: &[u8] = include_bytes!("../../tests/draft-1.json");

    fn holding(first: &[u8]) -> Drafts {
        Drafts(Store::new(MemoryDisk::holding([("1", first)])))
    }

    #[test]
    fn a_draft_of_version_1_opens() {
        let work = holding(VERSION_1).latest().unwrap();
        assert_eq!([work.name(), work.machine(), work.text()], ["maze", "c64", "10 PRINT 1\n"]);
        let files = work.draft.bundle.unwrap().original(None).unwrap().files;
        assert_eq!(files[0].text(), Some("10 PRINT CHR$(205.5+RND(1)); : GOTO 10\n"));
    }

    #[test]
    fn two_tabs_never_write_over_each_other() {
        let mut drafts = holding(VERSION_1);
        let mut tabs = [drafts.load("1").unwrap(), drafts.load("1").unwrap()];
        for (tab, text) in [(0, "a"), (1, "b"), (0, "c"), (1, "d")] {
            tabs[tab].set_text(text.to_owned());
            drafts.keep(&mut tabs[tab]).unwrap();
        }
        let texts: Vec<_> =
            drafts.all().into_iter().map(|(_, work)| work.unwrap().text()).collect();
        assert_eq!(texts, ["c", "d"]);
    }

    #[test]
    fn labels_stay_with_their_programs() {
        let mut drafts =
            Drafts(Store::new(MemoryDisk::holding(["1", "2", "3"].map(|id| (id, VERSION_1)))));
        let labels =
            |drafts: &mut Drafts| drafts.labels().into_iter().map(|it| it.1).collect::<Vec<_>>();
        assert_eq!(labels(&mut drafts), ["maze (3)", "maze (2)", "maze"]);
        drafts.discard(&drafts.load("1").unwrap()).unwrap();
        assert_eq!(labels(&mut drafts), ["maze (3)", "maze (2)"]);
    }

    #[test]
    fn a_draft_that_cannot_be_read_is_left_alone() {
        let mut drafts = holding(&VERSION_1[..20]);
        assert!(drafts.load("1").unwrap_err().contains("cannot be read"));
        drafts.keep(&mut Work::new()).unwrap();
        assert_eq!(drafts.0.read("1").unwrap(), VERSION_1[..20]);
    }
}
