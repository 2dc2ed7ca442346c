//! A GIF or WAV file that is written as the run goes on.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use typein_capture::{GifRecorder, WavRecorder};
use typein_core::{Cartridge, Speaker, View};
use typein_runtime::store::Replacement;

use crate::failure::{Failure, Outcome};

/// A GIF loops, so a final score or report is left up for this long.
const ENDING_SECONDS: f64 = 2.0;

enum Recorder {
    Gif(Box<GifRecorder<BufWriter<File>>>),
    Wav(Box<WavRecorder<BufWriter<File>>>),
}

pub struct Recording {
    path: PathBuf,
    /// It takes the place of any older file only once it is whole.
    file: Replacement,
    /// A failure does not stop the game; it is told at the end.
    recorder: io::Result<Recorder>,
}

impl Recording {
    pub fn gif(path: &Path) -> Outcome<Self> {
        Self::new(path, |file| Ok(Recorder::Gif(Box::new(GifRecorder::new(file)))))
    }

    pub fn wav(path: &Path, has_music: bool) -> Outcome<Self> {
        Self::new(path, |file| {
            let wav = WavRecorder::new(file)?;
            Ok(Recorder::Wav(Box::new(if has_music { wav } else { wav.without_music() })))
        })
    }

    fn new(
        path: &Path,
        start: impl FnOnce(BufWriter<File>) -> io::Result<Recorder>,
    ) -> Outcome<Self> {
        let failure = |cause| Failure::in_file(path, cause);
        let file = Replacement::begin(path).map_err(failure)?;
        let recorder =
            file.file().try_clone().map(BufWriter::new).and_then(start).map_err(failure)?;
        Ok(Self { path: path.to_owned(), file, recorder: Ok(recorder) })
    }

    pub fn listens(&self) -> bool {
        matches!(self.recorder, Ok(Recorder::Wav(_)))
    }

    /// Takes the tick that has just ended at `seconds`.
    pub fn add(&mut self, seconds: f64, cartridge: &dyn Cartridge, sound: &Speaker) {
        let outcome = match &mut self.recorder {
            Ok(Recorder::Gif(gif)) if gif.is_due(seconds) => {
                gif.record(seconds, &cartridge.draw(&View::default()))
            }
            Ok(Recorder::Wav(wav)) => wav.record(seconds, sound),
            _ => Ok(()),
        };
        if let Err(cause) = outcome {
            self.recorder = Err(cause);
        }
    }

    pub fn finish(self, seconds: f64, cartridge: &dyn Cartridge) -> Outcome<()> {
        let end = seconds + if cartridge.status().has_ended() { ENDING_SECONDS } else { 0.0 };
        let written = self.recorder.and_then(|recorder| match recorder {
            Recorder::Gif(mut gif) => gif
                .record(seconds, &cartridge.draw(&View::default()))
                .and_then(|()| gif.finish(end))
                .map(drop),
            Recorder::Wav(wav) => wav.finish(),
        });
        written
            .and_then(|()| crate::storage::commit(self.file, &self.path))
            .map_err(|cause| Failure::in_file(&self.path, cause))
    }
}
