//! Runs a cartridge: a [`Rig`] joins it to its computer players, key script and files, and
//! [`headless::run`] plays that flat out. The cabinet adds menus and wall time to the same rig.

mod disk;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
pub mod headless;
mod journal;
mod keyboard;
#[cfg(not(target_arch = "wasm32"))]
mod replacement;
mod report;
mod rig;
mod script;
mod typist;

pub use disk::{Disk, Lock, MemoryDisk, Overlay, is_plain_name};
#[cfg(not(target_arch = "wasm32"))]
pub use folder::Folder;
pub use journal::{Journal, rerun_tick};
pub use keyboard::{Button, Control, Keyboard, PadKeys};
#[cfg(not(target_arch = "wasm32"))]
pub use replacement::{begin_replacement, write_whole};
pub use report::{ErrorReport, Report, RunStatus, Span};
pub use rig::Rig;
pub use script::{Script, ScriptError};
pub use typist::{TAP_DOWN_SECONDS, TAP_UP_SECONDS};
