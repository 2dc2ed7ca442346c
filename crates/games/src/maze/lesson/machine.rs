//! The C64 that runs a lesson's listings.

use typein_c64::C64;
use typein_core::{Cartridge, FileError, FileReply, Input, Key, Speaker, Status, Stop};

/// Long enough for a keyboard scan to see a key.
pub const TAP_TICKS: u32 = 4;
/// A program that is running may never settle.
const MOST_SETTLING_TICKS: u32 = 500;

pub fn at_prompt() -> Box<dyn Cartridge> {
    running("").expect("an empty listing has no mistakes")
}

/// A machine just switched on that is about to run the listing, or why none can.
pub fn running(listing: &str) -> Result<Box<dyn Cartridge>, String> {
    Ok(Box::new(C64::of_listing(listing).map_err(|refusal| refusal.message.to_string())?))
}

/// Stops a machine that is about to run, and has it list its program for editing.
pub fn list(machine: &mut dyn Cartridge) {
    let silence = &mut Speaker::off();
    machine.input(Input::KeyDown(Key::Break));
    (0..TAP_TICKS).for_each(|_| tick(machine, silence));
    machine.input(Input::KeyUp(Key::Break));
    "PRINT CHR$(147):LIST\n".chars().for_each(|key| machine.input(Input::Type(Key::typing(key))));
    settle(machine);
}

/// Lets it act on all that has been typed.
pub fn settle(machine: &mut dyn Cartridge) {
    for _ in 0..MOST_SETTLING_TICKS {
        if !is_busy(machine) {
            break;
        }
        tick(machine, &mut Speaker::off());
    }
}

pub fn is_busy(machine: &dyn Cartridge) -> bool {
    machine.is_typing() || machine.status() == Status::Running
}

/// The program that it holds now.
pub fn listing(machine: &dyn Cartridge) -> String {
    let lines = machine.as_machine().map(|machine| machine.lines()).unwrap_or_default();
    lines.into_iter().map(|(_, line)| line + "\n").collect()
}

/// Runs one whole tick, whatever stops come within it.
pub fn tick(machine: &mut dyn Cartridge, speaker: &mut Speaker) {
    loop {
        let advance = machine.advance(1, speaker);
        if let Some(Stop::File(_)) = advance.stop {
            let refusal = FileError::Other("the lesson's machine has no disk".into());
            machine.input(Input::File(FileReply::Failed(refusal)));
        }
        if advance.ticks > 0 {
            return;
        }
    }
}
