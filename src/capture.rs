//! `--screenshot` and `--record`.

use std::path::{Path, PathBuf};

use typein_core::Speaker;
use typein_runtime::{Observer, Replay, Rig};

use crate::failure::{Failure, Outcome};
use crate::interruption::Deferral;
use crate::options::RunOptions;
use crate::recording::Recording;

#[derive(Default)]
pub struct Capture {
    screenshot: Option<PathBuf>,
    replays: Vec<PathBuf>,
    recordings: Vec<Recording>,
    /// The time played. It runs on through a rewind or a rematch, as a rig's does not.
    seconds: f64,
    matches: u32,
    /// How the writing of each match's replays went.
    written: Vec<Outcome<PathBuf>>,
    /// Last, since dropping it may end the process.
    deferral: Option<Deferral>,
}

impl Capture {
    /// Checks all that can be checked before the run, so that none is played in vain.
    pub fn new(options: &RunOptions, is_game: bool) -> Outcome<Self> {
        let mut capture = Self { screenshot: options.screenshot.clone(), ..Self::default() };
        for path in options.screenshot.iter().chain(&options.record) {
            if path.parent().is_some_and(|folder| folder != "" && !folder.is_dir()) {
                return Err(Failure::in_file(path, "its folder does not exist"));
            }
        }
        if let Some(path) = options.screenshot.as_ref().filter(|path| extension(path) != "png") {
            return Err(Failure::in_file(path, "a screenshot's name must end in .png"));
        }
        for path in &options.record {
            match extension(path).as_str() {
                Replay::EXTENSION if is_game => capture.replays.push(path.clone()),
                Replay::EXTENSION => {
                    return Err(Failure::in_file(path, "only a game can be recorded as a replay"));
                }
                "gif" => capture.recordings.push(Recording::gif(path)?),
                "wav" => capture.recordings.push(Recording::wav(path, !options.host.no_music)?),
                _ => {
                    return Err(Failure::in_file(
                        path,
                        "a recording's name must end in .gif, .wav or .replay",
                    ));
                }
            }
        }
        capture.deferral = (options.headless && !options.record.is_empty()).then(Deferral::begin);
        Ok(capture)
    }

    /// Writes what is left to write, once the last rig has been closed. One file that fails does
    /// not cost the others.
    pub fn finish(self, rig: &Rig) -> Outcome<()> {
        let finish = |recording: Recording| recording.finish(self.seconds, &*rig.cartridge);
        let mut results: Vec<_> = self.recordings.into_iter().map(finish).collect();
        let picture = || typein_capture::png(&rig.cartridge.draw(&rig.view()));
        results.extend(self.screenshot.iter().map(|path| write(path, &picture())));
        for written in self.written {
            results.push(written.map(|path| {
                if !self.replays.contains(&path) {
                    crate::output::tell(&format!("a later match is in {}", path.display()));
                }
            }));
        }
        let unwritten = self.replays.first().filter(|_| self.matches == 0 && rig.origin.is_none());
        results.extend(
            unwritten.map(|path| Err(Failure::in_file(path, "this kind of game has no replay"))),
        );
        results.into_iter().collect()
    }
}

impl Observer for Capture {
    fn needs_every_tick(&self) -> bool {
        !self.recordings.is_empty() || self.deferral.is_some()
    }

    fn has_seen_enough(&self) -> bool {
        self.deferral.as_ref().is_some_and(Deferral::is_interrupted)
    }

    /// The first match gets the name that was given, and each later one the next free number.
    fn close(&mut self, rig: &Rig) {
        let is_wanted = !self.replays.is_empty() && rig.ticks > 0 || self.deferral.is_some();
        let Some(replay) = is_wanted.then(|| Replay::of(rig)).flatten() else { return };
        self.matches += 1;
        for named in &self.replays {
            let stem = named.file_stem().unwrap_or_default().display();
            let numbered =
                |number| named.with_file_name(format!("{stem}-{number}.{}", Replay::EXTENSION));
            let later = (2..).map(numbered).find(|path| path.symlink_metadata().is_err());
            let path = later.filter(|_| self.matches > 1).unwrap_or_else(|| named.clone());
            self.written.push(write(&path, &replay.to_bytes()).map(|()| path));
        }
    }

    fn listens(&self) -> bool {
        self.recordings.iter().any(Recording::listens)
    }

    fn tick(&mut self, rig: &mut Rig, sound: &Speaker) {
        if !self.recordings.is_empty() {
            self.seconds += rig.cartridge.tick_rate().seconds(1);
            self.recordings.iter_mut().for_each(|it| it.add(self.seconds, &*rig.cartridge, sound));
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn write(path: &Path, bytes: &[u8]) -> Outcome<()> {
    crate::storage::write(path, bytes).map_err(|cause| Failure::in_file(path, cause))
}
