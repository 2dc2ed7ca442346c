//! A machine that is ready to run, and how it is to be run.

use typein_core::Cartridge;
use typein_runtime::debugger::VariablesIn;
use typein_runtime::{Rig, Scripting, Speed};

use crate::Area;

/// Polled now and then: gives the program afresh if its source has changed, or why it cannot.
pub type Reload = Box<dyn FnMut() -> Option<Result<Box<dyn Cartridge>, String>>>;

pub struct Program {
    pub title: String,
    pub rig: Rig,
    pub speed: Speed,
    pub scripting: Scripting,
    /// Which folder its file requests reach.
    pub files: Area,
    pub reload: Option<Reload>,
    /// It draws on every machine's code, so only [`Program::new`] names it: a web page that makes
    /// no program then downloads none of that.
    pub variables_in: VariablesIn,
}

impl Program {
    pub fn new(title: impl Into<String>, cartridge: Box<dyn Cartridge>) -> Self {
        Self {
            title: title.into(),
            rig: Rig::new(cartridge),
            speed: Speed::ORIGINAL,
            scripting: Scripting::default(),
            files: Area::Programs,
            reload: None,
            variables_in: typein_catalogue::variables_in,
        }
    }
}
