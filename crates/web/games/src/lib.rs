//! The site's first download: the arcade with its games, and only the names of the machines.
//!
//! Nothing here calls the machines or the workbench, so the linker leaves them out. When a visitor
//! comes to one of these names, the page fetches `typein-web` and goes on there at the same entry.

use std::cell::Cell;

use typein_cabinet::{Context, Entry, Flow, Section};
use typein_web_player::{Arcade, lasting_store};
use wasm_bindgen::prelude::wasm_bindgen;

const MACHINES: [&str; 5] =
    ["Commodore 64", "ZX Spectrum", "Timex Sinclair 2068", "TI-83", "Example listings"];

thread_local! {
    /// The entry that the visitor has tried to open.
    static CHOSEN: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// The entry that the visitor is waiting for.
#[wasm_bindgen(getter_with_clone)]
pub struct Awaited {
    pub label: String,
    /// Whether it is to be opened, and not only shown.
    #[wasm_bindgen(js_name = isChosen)]
    pub is_chosen: bool,
}

#[wasm_bindgen(js_name = newArcade)]
pub fn new_arcade(entropy: u32) -> Arcade {
    Arcade::new(entropy, lasting_store, MACHINES.map(stand_in).into())
}

#[wasm_bindgen]
pub fn awaited(arcade: &Arcade) -> Option<Awaited> {
    let label = MACHINES.into_iter().find(|&label| arcade.selection() == Some(label));
    // Moving on takes the choice back.
    CHOSEN.set(CHOSEN.get().filter(|&chosen| Some(chosen) == label));
    Some(Awaited { label: label?.to_owned(), is_chosen: CHOSEN.get().is_some() })
}

fn stand_in(label: &'static str) -> Entry {
    let open = move |context: &mut Context| {
        CHOSEN.set(Some(label));
        context.confirm(format!("{label}: loading…"));
        Flow::Stay
    };
    Entry::new(Section::Machines, label, "Loading…", open)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_ins_are_named_as_the_machines_are() {
        let entries: Vec<_> = typein_cabinet::machine_entries().collect();
        assert_eq!(entries.iter().map(Entry::label).collect::<Vec<_>>(), MACHINES);
    }
}
