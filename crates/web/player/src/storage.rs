//! Folders in the browser's `localStorage`: a file is the key `typein/FOLDER/NAME`, in base64.

use std::cell::Cell;
use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use typein_core::FileError;
use typein_runtime::Disk;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = localStorage)]
extern "C" {
    #[wasm_bindgen(catch)]
    fn key(index: u32) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = removeItem)]
    fn remove_item(key: &str) -> Result<(), JsValue>;
}

const PREFIX: &str = "typein/";

thread_local! {
    static CHANGES: Cell<u32> = const { Cell::new(0) };
}

/// How often this page has changed its storage. The browser tells it only of other pages' changes.
pub fn changes() -> u32 {
    CHANGES.get()
}

fn keys() -> impl Iterator<Item = String> {
    (0..).map_while(|index| key(index).ok()?)
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BrowserFolder(pub String);

impl BrowserFolder {
    /// That of the editor's programs, which are named by numbers.
    pub const DRAFTS: &str = "drafts";

    /// Those that hold anything.
    pub fn all() -> BTreeSet<Self> {
        let folder = |key: String| Some(key.strip_prefix(PREFIX)?.split_once('/')?.0.to_owned());
        keys().filter_map(folder).map(Self).collect()
    }

    fn key_of(&self, name: &str) -> String {
        format!("{PREFIX}{}/{name}", self.0)
    }
}

fn refused(_: JsValue) -> FileError {
    FileError::Other("this browser's storage is full or switched off".to_owned())
}

/// Storage that is switched off reads as empty, so that only keeping something fails.
impl Disk for BrowserFolder {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        let prefix = self.key_of("");
        let describe = |key: String| {
            let name = key.strip_prefix(&prefix)?;
            Some((name.to_owned(), self.read(name).map_or(0, |bytes| bytes.len() as u64)))
        };
        let mut files: Vec<_> = keys().filter_map(describe).collect();
        files.sort_unstable();
        Ok(files)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let stored = get_item(&self.key_of(name)).ok().flatten().ok_or(FileError::NotFound)?;
        BASE64_STANDARD.decode(stored).map_err(|_| FileError::Other("it is damaged".to_owned()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        CHANGES.set(changes().wrapping_add(1));
        set_item(&self.key_of(name), &BASE64_STANDARD.encode(bytes)).map_err(refused)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        if !self.has(name) {
            return Err(FileError::NotFound);
        }
        CHANGES.set(changes().wrapping_add(1));
        remove_item(&self.key_of(name)).map_err(refused)
    }

    fn address(&self) -> Option<String> {
        Some(self.0.clone())
    }

    fn describe(&self, name: &str) -> String {
        if self.0 == Self::DRAFTS {
            "a program of the editor".to_owned()
        } else {
            format!("{name} in this browser")
        }
    }

    fn title(&self, bytes: &[u8]) -> Option<String> {
        #[derive(serde::Deserialize)]
        struct Named {
            name: String,
        }
        let draft =
            serde_json::from_slice::<Named>(bytes).ok().filter(|_| self.0 == Self::DRAFTS)?;
        Some(format!("Editor: {}", draft.name))
    }
}
