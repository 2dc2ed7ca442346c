//! Files that were dropped on the page, or chosen.

use typein_catalogue::{Opened, Wanted};
use typein_listing::{Diagnostic, SourceFile, code, limits};
use wasm_bindgen::prelude::wasm_bindgen;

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
        match (self.opened(&wanted).and_then(boot), self.0.first()) {
            (Err(Diagnostic { code: code::WHICH_PROGRAM, .. }), Some(first)) => {
                typein_catalogue::choices(first, &wanted)
            }
            _ => Vec::new(),
        }
    }

    pub fn open(&self, program: Option<String>, machine: Option<String>) -> Outcome<Work> {
        let machine = machine.as_deref().map(program::platform).transpose()?;
        Work::of(
            &self.opened(&Wanted { machine, program }).map_err(|error| program::explain(&error))?,
        )
    }
}

impl Files {
    fn opened(&self, wanted: &Wanted) -> Result<Opened, Diagnostic> {
        typein_catalogue::open(&self.0, wanted, &mut Vec::new())
    }
}
