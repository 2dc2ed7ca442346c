//! The files of a draft that came as a tape, a disk, a zip, a group or several files.
//!
//! They stay as they came, and edits lie beside them as text. So a half-typed line is kept too,
//! and what nobody edits stays the same to the byte.

use serde::{Deserialize, Serialize};
use typein_catalogue::{Entry, Opened, Project, Wanted, unpack, with_member};
use typein_link::Link;
use typein_listing::{EntryKind, Platform, SourceFile};

use crate::Outcome;
use crate::program::{self, explain};

/// Which entry: its file, and its name there.
pub type Place = (usize, String);

pub fn place_of(entry: &Entry) -> Place {
    (entry.file, entry.name.clone())
}

pub fn entry_at(project: &Project, place: Option<&Place>) -> Option<Entry> {
    let is_meant =
        |entry: &Entry| entry.kind == EntryKind::Program && Some(&place_of(entry)) == place;
    project.entries().into_iter().find(is_meant)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    /// As a link's fragment.
    pub packed: String,
    pub edits: Vec<(Place, String)>,
    /// The program in the editor. Machine code has none.
    pub shown: Option<Place>,
    /// What Run starts, if not that.
    pub start: Option<Place>,
}

impl Bundle {
    pub fn new(project: &Project, shown: Option<&Entry>) -> Outcome<Self> {
        Ok(Self { packed: pack(project)?, shown: shown.map(place_of), ..Self::default() })
    }

    /// Without the edits. Another model of the same machine may be asked for.
    pub fn original(&self, machine: Option<&'static dyn Platform>) -> Outcome<Project> {
        let link = Link::from_fragment(&self.packed).map_err(|cause| cause.to_string())?;
        let Opened { platform, files, .. } = program::open(link)?;
        let machine = machine.filter(|machine| machine.family() == platform.family());
        Ok(Project { files, machine: machine.unwrap_or(platform) })
    }

    pub fn edited(&self, machine: &'static dyn Platform) -> Outcome<Project> {
        let mut project = self.original(Some(machine))?;
        for (place, text) in &self.edits {
            let lost = || format!("{} is no longer among the files", place.1);
            let entry = entry_at(&project, Some(place)).ok_or_else(lost)?;
            project.replace(&entry, text, &mut Vec::new()).map_err(explain)?;
        }
        Ok(project)
    }

    /// Ready to run.
    pub fn open(&self, machine: &'static dyn Platform) -> Outcome<Opened> {
        let project = self.edited(machine)?;
        let entry = entry_at(&project, self.start.as_ref().or(self.shown.as_ref()));
        // Left to itself, a tape loads whatever comes before its first program too.
        let wanted = Wanted { machine: Some(project.machine), program: None };
        let usual = Project::new(project.files.clone(), &wanted).ok().and_then(|(_, usual)| usual);
        let named = entry.filter(|entry| Some(entry) != usual.as_ref());
        project.open(named.as_ref(), &mut Vec::new()).map_err(explain)
    }

    pub fn edit_at(&self, place: &Place) -> Option<&String> {
        self.edits.iter().find(|(edited, _)| edited == place).map(|(_, text)| text)
    }

    /// A tape or a disk, by the name that a machine was given it under.
    pub fn image(&self, name: &str) -> Option<Vec<u8>> {
        let files = self.original(None).ok()?.files;
        let mut members =
            files.iter().flat_map(|it| unpack(it, &mut Vec::new()).unwrap_or_default());
        Some(members.find(|member| member.name() == name)?.bytes().to_vec())
    }

    /// Takes an image that a machine has changed from `before`. Returns whether that has undone an
    /// edit, by replacing or scratching its program.
    pub fn put_image(&mut self, name: &str, before: &[u8], after: &[u8]) -> Outcome<bool> {
        let original = self.original(None)?;
        let holding = |bytes: &[u8]| {
            let mut project = original.clone();
            let holds = |file: &&mut SourceFile| {
                name.strip_prefix(file.name())
                    .is_some_and(|it| it.is_empty() || it.starts_with('/'))
            };
            let file = project.files.iter_mut().find(holds).ok_or("it is no longer there")?;
            *file = with_member(file, &SourceFile::new(name, bytes)).map_err(explain)?;
            Outcome::Ok(project)
        };
        let (before, after) = (holding(before)?, holding(after)?);
        let text = |project: &Project, place| project.text(&entry_at(project, Some(place))?).ok();
        let edits = std::mem::take(&mut self.edits);
        let untouched =
            edits.iter().filter(|(place, _)| text(&before, place) == text(&after, place));
        (self.edits, self.packed) = (untouched.cloned().collect(), pack(&after)?);
        Ok(self.edits.len() < edits.len())
    }
}

fn pack(project: &Project) -> Outcome<String> {
    let link = Link::whole(&program::chosen(project.machine, project.files.clone(), None));
    link.to_fragment().map_err(|_| "these files are too large to keep in a browser".to_owned())
}
