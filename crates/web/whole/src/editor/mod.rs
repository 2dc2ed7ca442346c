//! The editor's side: the program being worked on, the user's drafts and the examples.

mod analysis;
mod drafts;
mod files;
mod work;

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;
use typein_catalogue::{EXAMPLES, Example, PLATFORMS};
use typein_web_player::BrowserFolder;
use wasm_bindgen::prelude::wasm_bindgen;

use self::drafts::Drafts;
use self::work::Work;
use crate::{Outcome, json, program};

const EXAMPLE_PREFIX: &str = "example/";

/// A choice in one of the page's lists.
#[derive(Serialize)]
struct Item<'a> {
    id: String,
    label: String,
    group: &'a str,
}

fn own_drafts() -> Drafts<BrowserFolder> {
    Drafts(BrowserFolder("drafts".to_owned()))
}

fn id_of(example: &Example) -> String {
    format!("{EXAMPLE_PREFIX}{}", example.files[0].0)
}

fn example(id: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| id_of(example) == id)
}

#[wasm_bindgen]
pub fn drafts() -> String {
    let drafts = own_drafts();
    let mut times_named = HashMap::new();
    let item = |number: u32| {
        let id = number.to_string();
        let name = drafts.load(&id).map_or_else(|_| "(unreadable)".to_owned(), |work| work.name);
        let times = times_named.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1);
        let label = if *times == 1 { name } else { format!("{name} ({times})") };
        Item { id, label, group: "Your programs" }
    };
    json(&drafts.numbers().into_iter().map(item).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn examples() -> String {
    let item = |example: &Example| {
        let group = program::platform(example.machine).map_or("", |platform| platform.title());
        Item { id: id_of(example), label: example.title.to_owned(), group }
    };
    json(&EXAMPLES.iter().map(item).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn machines() -> String {
    let items = PLATFORMS.iter().map(|platform| Item {
        id: platform.name().to_owned(),
        label: platform.title().to_owned(),
        group: "Machines",
    });
    json(&items.collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn palette(machine: &str) -> Outcome<String> {
    let symbols = program::platform(machine)?.symbols().into_iter();
    Ok(json(&symbols.map(|it| json!({ "text": it.text, "glyph": it.glyph })).collect::<Vec<_>>()))
}

/// The text of the program in a link.
#[wasm_bindgen(js_name = sourceOf)]
pub fn source_of(fragment: &str) -> Outcome<String> {
    Ok(Work::from_link(fragment)?.text)
}

#[wasm_bindgen]
impl Work {
    /// A draft or an example, by its [`Item::id`].
    pub fn load(id: &str) -> Outcome<Self> {
        let Some(example) = example(id) else { return own_drafts().load(id) };
        let opened = example.open().map_err(|error| program::explain(&error))?;
        Ok(Self { id: id.to_owned(), ..Self::of(&opened)? })
    }

    /// The draft that was last worked on. A newcomer gets the first example.
    pub fn latest() -> Self {
        let example = || Self::load(&id_of(EXAMPLES.first()?)).ok();
        own_drafts().latest().or_else(example).unwrap_or_default()
    }

    /// What it is and how to play it, while it is an example.
    #[wasm_bindgen(getter)]
    pub fn about(&self) -> Option<String> {
        example(&self.id).map(|example| example.about.to_owned())
    }

    pub fn keep(&mut self) -> Outcome {
        own_drafts().keep(self)
    }

    #[wasm_bindgen(js_name = markLatest)]
    pub fn mark_latest(&self) {
        own_drafts().mark_latest(self);
    }

    pub fn discard(&self) -> Outcome {
        own_drafts().discard(self)
    }
}
