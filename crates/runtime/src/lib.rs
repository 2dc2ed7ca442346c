//! Runs a cartridge: a [`Rig`] joins it to its computer players, key script and files, and
//! [`headless::run`] plays that flat out. The cabinet adds menus and wall time to the same rig.

pub mod headless;
mod journal;
mod keyboard;
mod report;
mod rig;
mod script;
pub mod store;
mod typist;

pub use journal::{Journal, rerun_tick};
pub use keyboard::{Button, Control, Keyboard, PadKeys};
pub use report::{ErrorReport, Report, RunStatus, Span};
pub use rig::Rig;
pub use script::{Script, ScriptError};
#[cfg(not(target_arch = "wasm32"))]
pub use store::Folder;
pub use store::{Disk, MemoryDisk, Overlay, Store};
pub use typist::{TAP_DOWN_SECONDS, TAP_UP_SECONDS};
