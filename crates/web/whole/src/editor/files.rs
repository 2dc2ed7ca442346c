//! Files that were dropped on the page, or chosen.

use typein_catalogue::{Opened, Wanted};
use typein_link::Link;
use typein_listing::{Diagnostic, SourceFile, code, limits};
use wasm_bindgen::prelude::wasm_bindgen;

use super::drafts::Drafts;
use super::work::Work;
use crate::{Outcome, program};

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<SourceFile>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A larger file is refused, so no more of it need be read.
    #[wasm_bindgen(js_name = mostBytes)]
    pub fn most_bytes() -> usize {
        limits::FILE_BYTES
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push(SourceFile::new(name, bytes));
    }

    /// The programs to choose from, if it is not plain which one is meant.
    pub fn choices(&self, program: Option<String>) -> Vec<String> {
        let wanted = Wanted { machine: None, program };
        let boot = |opened: Opened| opened.boot(&Default::default(), &mut Vec::new());
        let booted = typein_catalogue::open(&self.0, &wanted, &mut Vec::new()).and_then(boot);
        match (booted, self.0.first()) {
            (Err(Diagnostic { code: code::WHICH_PROGRAM, .. }), Some(first)) => {
                typein_catalogue::choices(first, &wanted)
            }
            _ => Vec::new(),
        }
    }

    /// As in a link, but with every byte: what the command would run.
    pub fn pack(&self, machine: &str) -> Outcome<String> {
        let wanted = Wanted { machine: Some(program::platform(machine)?), program: None };
        let opened = typein_catalogue::open(&self.0, &wanted, &mut Vec::new());
        Link::whole(&opened.map_err(program::explain)?).to_fragment().map_err(|it| it.to_string())
    }

    /// If a draft has just these files, it is that draft.
    pub fn open(&self, program: Option<String>) -> Outcome<Work> {
        let opened = Work::of(self.0.clone(), &Wanted { machine: None, program });
        let new = opened.or_else(|error| self.as_text().ok_or(error))?;
        let Some((id, stored)) = Drafts::own().find_same(&new.draft) else { return Ok(new) };
        let mut same = new;
        (same.draft.name, same.draft.namesakes) = (stored.name.clone(), stored.namesakes);
        (same.id, same.stored) = (id, Some(stored));
        Ok(same)
    }
}

impl Files {
    /// A text that no machine takes can still be mended in the editor.
    fn as_text(&self) -> Option<Work> {
        let [only] = &self.0[..] else { return None };
        let is_listing =
            |text: &&str| !text.trim().is_empty() && text.len() <= limits::LISTING_BYTES;
        let mut work = Work::new();
        work.set_text(only.text().filter(is_listing)?.to_owned());
        work.set_name(only.stem().to_owned());
        Some(work)
    }
}
