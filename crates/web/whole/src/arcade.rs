//! The arcade with its machines, and the ways to start one of them.

use typein_cabinet::{Area, Start, machine_entries};
use typein_catalogue::Program;
use typein_web_player::{Arcade, FILES_OF_LINKS, Outcome};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::program;

#[wasm_bindgen(js_name = newArcade)]
pub fn new_arcade(entropy: u32, keeps_files: bool) -> Arcade {
    Arcade::new(entropy, keeps_files, machine_entries().collect())
}

/// Runs a program that is packed as in a link.
#[wasm_bindgen]
pub fn run(arcade: &mut Arcade, packed: &str, is_own: bool) -> Outcome {
    let opened = program::unpack(packed)?;
    let launched = program::launch(&opened, Some(arcade.fresh_seed()))?;
    let files = if is_own { Area::Programs } else { FILES_OF_LINKS };
    arcade.start(Start::Program(Program {
        title: opened.main().stem().to_owned(),
        files,
        ..launched
    }));
    Ok(())
}

/// Takes a machine's name as `--machine` does.
#[wasm_bindgen(js_name = switchOn)]
pub fn switch_on(arcade: &mut Arcade, machine: &str) -> Outcome {
    arcade.go_to(program::platform(machine)?.title(), true);
    Ok(())
}
