//! The program in the editor.

use typein_catalogue::{Opened, PLATFORMS};
use typein_link::Link;
use typein_listing::{Platform, SourceFile};
use wasm_bindgen::prelude::wasm_bindgen;

use super::analysis;
use crate::{Outcome, json, program};

const UNTITLED: &str = "untitled";

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    /// Its place in the library; empty for a program from a link or a file, until it is kept.
    #[wasm_bindgen(readonly)]
    pub id: String,
    pub name: String,
    /// Empty to have it detected.
    pub machine: String,
    pub text: String,
    pub(super) origin: Option<Origin>,
    /// Its draft as last read or written, to tell whether another tab has changed that since.
    pub(super) stored: Vec<u8>,
    /// What detection last found.
    pub(super) guess: &'static str,
}

/// The files that a program came in, where they hold more than its text: machine code, a loading
/// screen, other programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// As a link's fragment.
    pub packed: String,
    /// The text as it was listed. While that is unchanged, the files themselves are run.
    pub listed: String,
}

impl Default for Work {
    fn default() -> Self {
        let (id, machine, text, origin, stored, guess) = Default::default();
        Self { id, name: UNTITLED.to_owned(), machine, text, origin, stored, guess }
    }
}

#[wasm_bindgen]
impl Work {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(fragment: &str) -> Outcome<Self> {
        Self::of(&program::from_address(fragment)?)
    }

    /// The name of the machine that it would run on.
    #[wasm_bindgen(getter)]
    pub fn detected(&mut self) -> String {
        self.detect().name().to_owned()
    }

    #[wasm_bindgen(getter, js_name = machineTitle)]
    pub fn machine_title(&self) -> String {
        self.platform().title().to_owned()
    }

    /// What to colour in a text, as JSON.
    pub fn marks(&mut self, text: &str) -> String {
        let platform = if self.guess.is_empty() { self.detect() } else { self.platform() };
        json(&analysis::marks(platform, &self.file(text)))
    }

    /// What is wrong or doubtful in a text, as JSON.
    pub fn check(&mut self, text: &str) -> String {
        json(&analysis::problems(self.detect(), &self.file(text)))
    }

    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(&self, extension: &str) -> String {
        let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(UNTITLED);
        // Part of a path would be taken for a folder, and lost.
        format!("{}.{extension}", name.replace(['/', '\\'], "-"))
    }

    /// The extensions that it can be downloaded with.
    pub fn formats(&mut self) -> Vec<String> {
        ["bas"].iter().chain(self.detect().writes()).map(|format| (*format).to_owned()).collect()
    }

    pub fn convert(&mut self, extension: &str) -> Outcome<Vec<u8>> {
        if extension == "bas" {
            return Ok(self.text.clone().into_bytes());
        }
        let mut opened = self.opened()?;
        opened.files.truncate(1);
        opened.convert(extension, &mut Vec::new()).map_err(|error| program::explain(&error))
    }

    /// For the player, which takes any length.
    pub fn pack(&mut self) -> Outcome<String> {
        Link::whole(&self.opened()?).to_fragment().map_err(|cause| cause.to_string())
    }

    pub fn link(&mut self, base: &str) -> Outcome<String> {
        Link::shared(&self.opened()?).url(base).map_err(|cause| cause.to_string())
    }
}

impl Work {
    pub(super) fn of(opened: &Opened) -> Outcome<Self> {
        let is_plain = opened.files.len() == 1 && opened.main().text().is_some();
        // Machine code has no listing, but may run all the same.
        let text = program::source(opened)
            .or_else(|error| program::launch(opened, None).map(|_| String::new()).or(Err(error)))?;
        let packed = (!is_plain).then(|| Link::whole(opened).to_fragment()).transpose();
        let packed = packed.map_err(|cause| cause.to_string())?;
        Ok(Self {
            name: opened.program.as_deref().unwrap_or(opened.main().stem()).to_owned(),
            machine: opened.platform.name().to_owned(),
            origin: packed.map(|packed| Origin { packed, listed: text.clone() }),
            text,
            ..Self::default()
        })
    }

    fn file(&self, text: &str) -> SourceFile {
        SourceFile::new(self.file_name("bas"), text)
    }

    fn platform(&self) -> &'static dyn Platform {
        let named = |name| typein_catalogue::platform(name);
        named(&self.machine).or(named(self.guess)).unwrap_or(PLATFORMS[0])
    }

    /// A text that suits no machine, as it may while a line is half typed, keeps the last guess.
    fn detect(&mut self) -> &'static dyn Platform {
        let found =
            self.machine.is_empty().then(|| typein_catalogue::detect(&self.file(&self.text), None));
        self.guess =
            found.and_then(Result::ok).map_or(self.platform(), |found| found.platform).name();
        self.platform()
    }

    fn opened(&mut self) -> Outcome<Opened> {
        let (platform, listing) = (self.detect(), self.file(&self.text));
        let mut files = Vec::new();
        if let Some(origin) = &self.origin {
            let original = program::unpack(&origin.packed)?;
            if original.platform.name() == platform.name() {
                if origin.listed == self.text {
                    return Ok(original);
                }
                // A tape, a disk or a group stays, for the rest of what it holds.
                let is_replaced = platform.entries(original.main()).len() < 2;
                files.extend(original.files.into_iter().skip(usize::from(is_replaced)));
            }
        }
        if self.text.trim().is_empty() {
            return Err("there is no program yet".to_owned());
        }
        files.insert(0, listing);
        Ok(program::chosen(platform, files, None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Work {
        Work { text: text.to_owned(), ..Work::new() }
    }

    #[test]
    fn a_link_brings_back_the_text_as_it_was_typed() {
        let text = "ClrHome\n2->A\nOutput(1,1,  A²)\n";
        let link = typed(text).link("https://example.org/").unwrap();
        let opened = Work::from_link(link.split_once('#').unwrap().1).unwrap();
        assert_eq!((&*opened.text, &*opened.machine, opened.origin), (text, "ti83", None));
    }

    #[test]
    fn a_file_runs_as_it_came_until_its_listing_is_edited() {
        let prg = typed("10 POKE 53280,1").convert("prg").unwrap();
        let file = SourceFile::new("game.prg", [prg, vec![0x60]].concat());
        let mut work = Work::of(&program::chosen(PLATFORMS[0], vec![file.clone()], None)).unwrap();
        assert_eq!(work.opened().unwrap().files, [file]);
        work.text += "20 END";
        assert_eq!(work.opened().unwrap().files, [SourceFile::new("game.bas", &*work.text)]);
    }
}
