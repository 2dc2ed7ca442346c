//! Folders in the browser's `localStorage`: a file is the key `typein/FOLDER/NAME`, in base64.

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

pub struct BrowserFolder(pub String);

impl BrowserFolder {
    fn key_of(&self, name: &str) -> String {
        format!("typein/{}/{name}", self.0)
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
        let mut files: Vec<_> =
            (0..).map_while(|index| key(index).ok()?).filter_map(describe).collect();
        files.sort_unstable();
        Ok(files)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let stored = get_item(&self.key_of(name)).ok().flatten().ok_or(FileError::NotFound)?;
        BASE64_STANDARD.decode(stored).map_err(|_| FileError::Other("it is damaged".to_owned()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        set_item(&self.key_of(name), &BASE64_STANDARD.encode(bytes)).map_err(refused)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        if !self.has(name) {
            return Err(FileError::NotFound);
        }
        remove_item(&self.key_of(name)).map_err(refused)
    }

    fn address(&self) -> Option<String> {
        Some(self.0.clone())
    }

    fn describe(&self, name: &str) -> String {
        format!("{name} in this browser")
    }
}
