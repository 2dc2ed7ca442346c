//! Runs a game, a replay or a program: headless, or in the cabinet in a host.

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use typein_cabinet::{
    Area, Bindings, Cabinet, PaddleKeys, Playback, Played, Services, Start, match_rig,
};
use typein_core::{Picture, Status, View};
use typein_runtime::headless::{self, Observer};
use typein_runtime::{Report, Rig, RunStatus};

use crate::capture::Capture;
use crate::failure::{Failure, Outcome};
use crate::options::{HostOptions, RunOptions};
use crate::storage::Storage;
use crate::{hosts, output};

/// What to run, and what goes with it.
pub struct Session<'a> {
    pub start: Start,
    pub storage: Storage,
    /// Sees each tick and statement, beside any recording.
    pub observer: Box<dyn Observer + 'a>,
    /// Told on standard error when headless, else in the cabinet.
    pub notices: Vec<String>,
}

/// How a session ended.
pub struct Ending {
    /// `None` if the user left without starting anything.
    pub played: Option<Played>,
    pub status: Status,
}

impl Ending {
    pub fn exit_code(&self) -> ExitCode {
        RunStatus::of(&self.status).exit_code().into()
    }
}

impl Session<'_> {
    pub fn new(start: Start) -> Self {
        Self { start, storage: Storage::default(), observer: Box::new(()), notices: Vec::new() }
    }

    /// When headless, also prints the report or the screen.
    pub fn run(self, options: &RunOptions) -> Outcome<Ending> {
        let mut capture =
            Capture::new(options, !matches!(self.start, Start::Program(_) | Start::Replay(..)))?;
        let ending = if options.headless {
            self.run_headless(options, &mut capture)
        } else {
            self.run_hosted(&options.host, &mut capture)
        }?;
        if let Some(played) = &ending.played {
            if options.headless {
                print_report(played, &ending.status, options)?;
            }
            capture.finish(played, || last_picture(played))?;
        }
        Ok(ending)
    }

    fn run_hosted(self, options: &HostOptions, capture: &mut dyn Observer) -> Outcome<Ending> {
        let Self { start, storage, mut observer, notices } = self;
        let services = Services {
            storage: Box::new(move |area| storage.store(area)),
            sound: hosts::sound(options),
            observer: Box::new((capture, &mut *observer)),
            entropy: entropy(),
        };
        let mut cabinet = Cabinet::new(services, typein_net::entries(), start);
        notices.into_iter().for_each(|notice| cabinet.notify(notice));
        hosts::run(&mut cabinet, options)?;
        let played = cabinet.finish();
        // The screen is gone, and with it any word of where a program's changes went.
        played.iter().flat_map(|played| played.rig.store.notices()).for_each(|it| output::tell(it));
        let status =
            played.as_ref().map_or(Status::Finished, |played| played.rig.cartridge.status());
        Ok(Ending { played, status })
    }

    fn run_headless(mut self, options: &RunOptions, capture: &mut Capture) -> Outcome<Ending> {
        let mut default_seconds = headless::DEFAULT_SECONDS;
        let (mut rig, cues, origin) = match self.start {
            Start::Match(game, setup, cues) => {
                let mut rig = match_rig(game, &setup, &Bindings::default());
                rig.store = self.storage.headless_store(Area::Saves);
                rig.journal = capture.needs_journal().then(Vec::new);
                (rig, cues, Some((game, setup)))
            }
            Start::Program(program) => {
                let mut rig = Rig::new(program.cartridge);
                rig.store = self.storage.headless_store(program.files);
                rig.at_prompt = program.at_prompt;
                if let Some(machine) = rig.cartridge.as_machine_mut() {
                    machine.set_stepping(program.traced);
                }
                (rig, program.cues, None)
            }
            Start::Replay(replay, cues) => {
                default_seconds = f64::INFINITY;
                (Rig::new(Box::new(Playback::new(replay))), cues, None)
            }
            Start::Menu | Start::Title(..) | Start::Page(_) => {
                return Err(Failure::new("a menu cannot run headless"));
            }
        };
        if !options.peek.is_empty() && rig.cartridge.peek(0).is_none() {
            return Err(Failure::new(format!(
                "--peek: {} has no memory to read",
                rig.cartridge.name()
            )));
        }
        self.notices.iter().for_each(|notice| output::tell(notice));
        rig.queue(&cues.script);
        let seconds = cues.seconds.unwrap_or(default_seconds);
        let status = headless::run(&mut rig, seconds, &mut (capture, &mut *self.observer));
        let notices = rig.cartridge.as_machine().map_or(&[][..], |machine| machine.notices());
        notices.iter().chain(rig.store.notices()).for_each(|notice| output::tell(notice));
        Ok(Ending { played: Some(Played { rig, origin }), status })
    }
}

pub fn open_arcade(options: &HostOptions) -> Outcome {
    Session::new(Start::Menu).run_hosted(options, &mut ())?;
    Ok(ExitCode::SUCCESS)
}

pub fn last_picture(played: &Played) -> Picture {
    let view = match &played.origin {
        Some((game, setup)) => {
            PaddleKeys::of_people(*game, setup).label(&View::default(), &Bindings::default())
        }
        None => View::default(),
    };
    played.rig.cartridge.draw(&view)
}

pub fn print_report(played: &Played, status: &Status, options: &RunOptions) -> Outcome<()> {
    let cartridge = &*played.rig.cartridge;
    let mut report = Report::new(cartridge, status.clone(), &options.peek);
    if cartridge.facts().screen.is_none() {
        report.screen = typein_render::cells::text(&last_picture(played));
    }
    let lines = if options.json {
        vec![serde_json::to_string(&report).map_err(Failure::new)?]
    } else {
        let memory = report.memory.iter().map(|(span, bytes)| format!("{span} {bytes}"));
        report.screen.into_iter().chain(memory).collect()
    };
    output::print(&lines.into_iter().map(|line| line + "\n").collect::<String>())
}

/// A different number each time, for a seed that nobody gave.
pub fn entropy() -> u64 {
    RandomState::new().hash_one(0)
}
