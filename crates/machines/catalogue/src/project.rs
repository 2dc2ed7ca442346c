//! A program together with the files that it came in, any program of which can be edited.

use typein_listing::{Diagnostic, EntryKind, Platform, SourceFile, code};

use crate::members::{is_companion, path_within};
use crate::{Opened, Wanted, archive, detect_member, open, unpack};

#[derive(Clone)]
pub struct Project {
    /// As they came: a zip stays a zip.
    pub files: Vec<SourceFile>,
    pub machine: &'static dyn Platform,
}

/// A file of a project, or something in one of its tapes, disks, groups or zips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in [`Project::files`].
    pub file: usize,
    /// No other in that file has it. In a zip it is `PATH`, or `PATH/PROGRAM`.
    pub name: String,
    pub kind: EntryKind,
    pub bytes: usize,
}

/// Where an entry lies.
struct Place {
    entry: Entry,
    /// The project's file, or the member of it if that is a zip.
    holder: SourceFile,
    /// Which program of the holder, unless it has no other entry.
    program: Option<String>,
}

impl Project {
    /// With the entry that would start: none if that is not in BASIC, or has yet to be chosen.
    pub fn new(
        files: Vec<SourceFile>,
        wanted: &Wanted,
    ) -> Result<(Self, Option<Entry>), Diagnostic> {
        let opened = match open(&files, wanted, &mut Vec::new()) {
            Err(error) if error.code == code::WHICH_PROGRAM => {
                let program = crate::choices(&files[0], wanted).into_iter().next();
                let any = open(&files, &Wanted { program, ..wanted.clone() }, &mut Vec::new())?;
                return Ok((Self { machine: any.platform, files }, None));
            }
            opened => opened?,
        };
        let project = Self { machine: opened.platform, files };
        let main = opened.main();
        let name = opened.program.clone().or_else(|| opened.platform.usual_program(main));
        let is_first = |place: &Place| {
            // The programs of a zip may have been joined into one group.
            let is_named =
                |own: &String| name.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(own));
            match &place.program {
                Some(own) => (place.holder == *main || !is_member(main, &project)) && is_named(own),
                None if is_member(main, &project) => place.holder == *main,
                None => project.machine.usual_program(&place.holder).iter().any(is_named),
            }
        };
        let mut programs = project.places(0).into_iter();
        let first = programs.find(|it| it.entry.kind == EntryKind::Program && is_first(it));
        Ok((project, first.map(|place| place.entry)))
    }

    pub fn entries(&self) -> Vec<Entry> {
        (0..self.files.len()).flat_map(|file| self.places(file)).map(|place| place.entry).collect()
    }

    /// A listing as it was written, and any other program as `list` gives it.
    pub fn text(&self, entry: &Entry) -> Result<String, Diagnostic> {
        self.text_at(&self.place(entry)?)
    }

    /// The entry's file keeps its format, and all else in it stays as it is. After an error, or with
    /// the text that the entry has, nothing has changed.
    pub fn replace(
        &mut self,
        entry: &Entry,
        text: &str,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let place = self.place(entry)?;
        if self.text_at(&place)? == text {
            return Ok(());
        }
        let Place { holder, program, .. } = place;
        let mut bytes = text.as_bytes().to_vec();
        if holder.text().is_none() {
            let listing = SourceFile::new(format!("{}.bas", entry.name), bytes);
            bytes = self.machine.replace(&holder, program.as_deref(), &listing, notes)?;
        }
        let file = &mut self.files[entry.file];
        *file = archive::with_member(file, &SourceFile::new(holder.name(), bytes))?;
        Ok(())
    }

    /// Ready to start at that entry. With none, it is the whole project, which is what to convert.
    pub fn open(
        &self,
        entry: Option<&Entry>,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Opened, Diagnostic> {
        let (mut files, mut program) = (self.files.clone(), None);
        if let Some(entry) = entry {
            let place = self.place(entry)?;
            let is_zipped = archive::is_zip(&files[entry.file]);
            program = if is_zipped { Some(entry.name.clone()) } else { place.program };
            files[..=entry.file].rotate_right(1);
        }
        open(&files, &Wanted { machine: Some(self.machine), program }, notes)
    }

    fn text_at(&self, place: &Place) -> Result<String, Diagnostic> {
        match place.holder.text() {
            Some(text) => Ok(text.to_owned()),
            None => self.machine.list(&place.holder, place.program.as_deref(), &mut Vec::new()),
        }
    }

    fn place(&self, entry: &Entry) -> Result<Place, Diagnostic> {
        let found = self.places(entry.file).into_iter().find(|it| it.entry.name == entry.name);
        let message = || format!("there is no program called {}", entry.name);
        found.ok_or_else(|| Diagnostic::error(code::WHICH_PROGRAM, message()))
    }

    fn places(&self, index: usize) -> Vec<Place> {
        let Some(file) = self.files.get(index) else { return Vec::new() };
        let is_zip = archive::is_zip(file);
        let mut places = Vec::new();
        for holder in unpack(file, &mut Vec::new()).unwrap_or_default() {
            let path = if is_zip { path_within(file, &holder) } else { file.file_name() };
            let mut add = |name, kind, bytes, program| {
                let entry = Entry { file: index, name, kind, bytes };
                places.push(Place { entry, holder: holder.clone(), program });
            };
            let (size, machine) = (holder.bytes().len(), Some(self.machine));
            if holder.text().is_some() {
                let is_listing = index == 0 && !is_zip
                    || holder.extension() == "bas"
                    || detect_member(&holder, machine).is_some_and(|found| !found.is_document);
                let kind = if is_listing { EntryKind::Program } else { EntryKind::Data };
                add(path.to_owned(), kind, size, None);
                continue;
            }
            let is_own = !is_zip || is_companion(&holder, self.machine);
            match &*if is_own { self.machine.entries(&holder) } else { Vec::new() } {
                [] => add(path.to_owned(), EntryKind::Data, size, None),
                [only] if is_zip => add(path.to_owned(), only.kind, only.bytes, None),
                [only] => add(only.name.clone(), only.kind, only.bytes, None),
                several => several.iter().for_each(|inner| {
                    let name = &inner.name;
                    let full = if is_zip { format!("{path}/{name}") } else { name.clone() };
                    add(full, inner.kind, inner.bytes, Some(name.clone()));
                }),
            }
        }
        places
    }
}

/// Whether it is the project's first file or lies in it, rather than having been made of it.
fn is_member(file: &SourceFile, project: &Project) -> bool {
    let first = &project.files[0];
    file == first || file.name() != first.name()
}

/// The files in these zips that a machine has no use for, such as notes and pictures.
pub fn strays(given: &[SourceFile], machine: &'static dyn Platform) -> Vec<String> {
    let zips = given.iter().filter(|file| archive::is_zip(file));
    let strays_in = |zip: &SourceFile| {
        let mut members = unpack(zip, &mut Vec::new()).unwrap_or_default();
        members.retain(|member| !is_companion(member, machine));
        members.iter().map(|member| path_within(zip, member).to_owned()).collect::<Vec<_>>()
    };
    zips.flat_map(strays_in).collect()
}
