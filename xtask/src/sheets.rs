//! Contact sheets of every screen, and strips of frames through each hit and big moment.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::shell::{root, run};

/// The tests that check the screens also write them, when they are given a folder.
pub fn write() -> Result<()> {
    let folder = root().join("target/sheets");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["test", "--workspace", "--no-fail-fast", "--quiet", "looks::"]);
    let checked = run(cargo.env("TYPEIN_SHEETS", &folder).current_dir(root()));
    println!("The sheets are in {}", folder.display());
    checked
}
