//! `--screenshot` and `--record`.

use std::path::{Path, PathBuf};

use typein_cabinet::{Played, Replay};
use typein_core::{Picture, Speaker};
use typein_runtime::Rig;
use typein_runtime::headless::Observer;

use crate::failure::{Failure, Outcome};
use crate::options::RunOptions;
use crate::recording::Recording;

#[derive(Default)]
pub struct Capture {
    screenshot: Option<PathBuf>,
    replays: Vec<PathBuf>,
    recordings: Vec<Recording>,
    /// The time played. It runs on through a rewind or a rematch, as a rig's does not.
    seconds: f64,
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
        Ok(capture)
    }

    pub fn needs_journal(&self) -> bool {
        !self.replays.is_empty()
    }

    /// Writes the files; `picture` is drawn only if it is wanted.
    pub fn finish(self, played: &Played, picture: impl FnOnce() -> Picture) -> Outcome<()> {
        if let Some(path) = &self.screenshot {
            write(path, &typein_capture::png(&picture()))?;
        }
        for (path, (game, setup)) in self.replays.iter().zip(played.origin.iter().cycle()) {
            write(path, &Replay::of(*game, setup, &played.rig).to_bytes())?;
        }
        let finish = |recording: Recording| recording.finish(self.seconds, &*played.rig.cartridge);
        // One that fails must not cost the others.
        let mut outcomes: Vec<_> = self.recordings.into_iter().map(finish).collect();
        let unwritten = self.replays.first().filter(|_| played.origin.is_none());
        outcomes.extend(
            unwritten.map(|path| Err(Failure::in_file(path, "this kind of game has no replay"))),
        );
        outcomes.into_iter().collect()
    }
}

impl Observer for Capture {
    fn needs_every_tick(&self) -> bool {
        !self.recordings.is_empty()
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
