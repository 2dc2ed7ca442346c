//! The real command, driven through a pseudo-terminal.

#![cfg(unix)]

mod keeping;
mod looks;
mod machines;
mod network;
mod playing;
mod pty;
mod recording;
mod restoring;
