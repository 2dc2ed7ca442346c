//! A rig run against the wall clock, forward or backward.

use std::time::Duration;

use typein_core::{Event, KeyAction, Picture, Status, Stop, Text, theme};
use typein_runtime::Rig;
use web_time::Instant;

use super::history::History;
use crate::{Action, Context, Cues, Pacer, Speed};

/// The longest that one update runs before keys are read and the picture is drawn again.
const LONGEST_BURST: Duration = Duration::from_millis(25);
const TICKS_PER_CLOCK_READING: u64 = 16;
/// Once it has waited this long for a key its animations are over, and only a cursor blinks.
const SETTLING_TIME: Duration = Duration::from_millis(1000);
const SETTLED_FRAME: Duration = Duration::from_millis(90);
const REWIND_SPEED: Speed = Speed::Times(3.0);
/// Without key releases, one press rewinds until the key has begun to repeat.
const REWIND_PER_TAP: Duration = Duration::from_millis(650);

/// What a page does around each tick.
pub trait Driver {
    fn before_tick(&mut self, rig: &mut Rig);

    /// Whether to stop before the statement that is about to run.
    fn stops_at_statement(&mut self, _rig: &Rig) -> bool {
        false
    }

    /// Clears whatever was held at the moment that a rewind has returned to.
    fn after_rewind(&mut self, rig: &mut Rig);
}

pub enum Halt {
    Stop(Stop),
    /// `--seconds` has run out, or the observer has seen enough.
    TimeUp,
}

pub struct Session {
    pub rig: Rig,
    pub speed: Speed,
    pub history: History,
    pub was_rewound: bool,
    pacer: Pacer,
    ticks_left: Option<u64>,
    waited: Duration,
    /// How much longer it runs backward.
    rewinding: Option<Duration>,
}

impl Session {
    pub fn new(mut rig: Rig, cues: &Cues) -> Self {
        let rate = rig.cartridge.tick_rate();
        let mut history = History::default();
        history.note(&mut rig);
        rig.queue(&cues.script);
        let ticks_left = cues.seconds.map(|seconds| rate.ticks(seconds));
        Self {
            rig,
            speed: Speed::ORIGINAL,
            history,
            was_rewound: false,
            pacer: Pacer::new(rate),
            ticks_left,
            waited: Duration::ZERO,
            rewinding: None,
        }
    }

    /// A run of fixed length is being recorded or tested, and goes on when nobody is looking.
    pub fn is_timed(&self) -> bool {
        self.ticks_left.is_some()
    }

    pub fn pause(&mut self) {
        self.pacer.rest();
        self.rewinding = self.rewinding.map(|_| Duration::ZERO);
    }

    /// Acts on the rewind key, if this is it.
    pub fn take_rewind_key(&mut self, event: &Event, context: &Context) -> bool {
        let Event::Key(key) = event else { return false };
        if key.place != context.settings.keys.key(Action::Rewind) {
            return false;
        }
        self.rewinding = match key.action {
            KeyAction::Release => self.rewinding.map(|_| Duration::ZERO),
            _ if context.abilities.key_releases => Some(Duration::MAX),
            _ => Some(REWIND_PER_TAP),
        };
        true
    }

    pub fn run(
        &mut self,
        elapsed: Duration,
        driver: &mut dyn Driver,
        context: &mut Context,
    ) -> Option<Halt> {
        if let Some(left) = self.rewinding {
            self.run_backward(elapsed, left, driver, context);
            return None;
        }
        let started = Instant::now();
        let speed = self.current_speed();
        let mut due = self.pacer.ticks_due(elapsed, speed);
        let mut speaker = context.speaker();
        let mut halt = None;
        for steps in 1.. {
            if self.ticks_left == Some(0) {
                halt = Some(Halt::TimeUp);
            }
            let is_late =
                || steps % TICKS_PER_CLOCK_READING == 0 && started.elapsed() > LONGEST_BURST;
            if due == 0 || halt.is_some() || speed != self.current_speed() || is_late() {
                break;
            }
            let before = self.rig.ticks;
            if !self.rig.is_within_tick() {
                driver.before_tick(&mut self.rig);
            }
            let stop = self.rig.tick(&mut speaker);
            if self.rig.ticks > before {
                due -= 1;
                self.ticks_left = self.ticks_left.map(|ticks| ticks - 1);
                let sound = speaker.take();
                context.observe(&mut self.rig, &sound);
                // At other speeds it would only pile up or stutter.
                if speed == Speed::ORIGINAL {
                    context.play(sound);
                }
            }
            halt = match stop {
                Some(Stop::Statement)
                    if context.services.observer.statement(&*self.rig.cartridge).is_break() =>
                {
                    Some(Halt::TimeUp)
                }
                Some(Stop::Statement) if !driver.stops_at_statement(&self.rig) => None,
                stop => stop.map(Halt::Stop),
            };
        }
        context.play(speaker);
        self.waited = if self.is_waiting() { self.waited + elapsed } else { Duration::ZERO };
        self.history.note(&mut self.rig);
        halt
    }

    fn run_backward(
        &mut self,
        elapsed: Duration,
        left: Duration,
        driver: &mut dyn Driver,
        context: &mut Context,
    ) {
        if left.is_zero() {
            self.rewinding = None;
            driver.after_rewind(&mut self.rig);
            return;
        }
        self.rewinding = Some(left.saturating_sub(elapsed));
        let ticks = self.pacer.ticks_due(elapsed, REWIND_SPEED);
        self.was_rewound = true;
        if ticks > 0 && !self.history.rewind(&mut self.rig, ticks) {
            context.confirm("This is as far back as it goes.");
        }
    }

    fn is_waiting(&self) -> bool {
        let cartridge = &self.rig.cartridge;
        cartridge.status() != Status::Running && !cartridge.is_typing() && self.rig.script_is_done()
    }

    /// Turbo would only make a prompt's cursor flicker and its keys repeat.
    fn current_speed(&self) -> Speed {
        if self.speed != Speed::ORIGINAL && self.is_waiting() {
            Speed::ORIGINAL
        } else {
            self.speed
        }
    }

    pub fn next_update(&self) -> Duration {
        match self.rewinding {
            Some(_) => self.pacer.until_next(REWIND_SPEED),
            None if self.waited >= SETTLING_TIME => SETTLED_FRAME,
            None => self.pacer.until_next(self.current_speed()),
        }
    }

    pub fn mark_rewinding(&self, picture: &mut Picture) {
        if self.rewinding.is_some() {
            picture.add(Text::new(1, 0, " ◀◀ REWIND ", theme::NIGHT).on(theme::ACCENT));
        }
    }
}
