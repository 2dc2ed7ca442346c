//! Runs a rig flat out, with nobody at the keys but its script.

use std::ops::ControlFlow;

use typein_core::{Cartridge, Speaker, Status, Stop};

use crate::{Rig, TAP_DOWN_SECONDS, TAP_UP_SECONDS};

pub const DEFAULT_SECONDS: f64 = 600.0;

/// Looks on while a run goes by.
pub trait Observer {
    /// Whether [`Observer::tick`] must be called after every tick, which slows a run down.
    fn needs_every_tick(&self) -> bool {
        true
    }

    /// Whether [`Observer::tick`] should be given sound.
    fn listens(&self) -> bool {
        false
    }

    fn tick(&mut self, _rig: &mut Rig, _sound: &Speaker) {}

    /// Called before each statement of a machine that is stepping. Breaking ends the run.
    fn statement(&mut self, _cartridge: &dyn Cartridge) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Observer for () {
    fn needs_every_tick(&self) -> bool {
        false
    }
}

impl<T: Observer + ?Sized> Observer for &mut T {
    fn needs_every_tick(&self) -> bool {
        (**self).needs_every_tick()
    }

    fn listens(&self) -> bool {
        (**self).listens()
    }

    fn tick(&mut self, rig: &mut Rig, sound: &Speaker) {
        (**self).tick(rig, sound);
    }

    fn statement(&mut self, cartridge: &dyn Cartridge) -> ControlFlow<()> {
        (**self).statement(cartridge)
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    fn needs_every_tick(&self) -> bool {
        self.0.needs_every_tick() || self.1.needs_every_tick()
    }

    fn listens(&self) -> bool {
        self.0.listens() || self.1.listens()
    }

    fn tick(&mut self, rig: &mut Rig, sound: &Speaker) {
        self.0.tick(rig, sound);
        self.1.tick(rig, sound);
    }

    fn statement(&mut self, cartridge: &dyn Cartridge) -> ControlFlow<()> {
        self.0.statement(cartridge)?;
        self.1.statement(cartridge)
    }
}

/// Runs until the cartridge ends, or waits for input that the script does not have, or has had
/// `seconds` of its own time. Returns how it stands then.
pub fn run(rig: &mut Rig, seconds: f64, observer: &mut dyn Observer) -> Status {
    let rate = rig.cartridge.tick_rate();
    let last_tick = rig.ticks.saturating_add(rate.ticks(seconds));
    // A key that the script's last step put down must have time to be noticed.
    let grace = rate.ticks(TAP_DOWN_SECONDS + TAP_UP_SECONDS);
    let mut settled_at = 0;
    let mut speaker = if observer.listens() { Speaker::on() } else { Speaker::off() };
    let stride = if observer.needs_every_tick() { 1 } else { u32::MAX };
    while rig.ticks < last_tick {
        if !rig.script_is_done() {
            settled_at = rig.ticks + grace;
        }
        let stop = rig.coast((last_tick - rig.ticks).min(stride.into()) as u32, &mut speaker);
        if stop == Some(Stop::Statement) {
            if observer.statement(&*rig.cartridge).is_break() {
                break;
            }
            continue;
        }
        observer.tick(rig, &speaker.take());
        match stop {
            Some(Stop::Ended) if !rig.at_prompt => break,
            // The store has a question, and nobody is here to answer it.
            Some(Stop::File(_)) => return Status::Waiting,
            Some(Stop::Leave | Stop::Again) => return Status::Finished,
            _ if rig.ticks >= settled_at && is_idle(rig) => break,
            _ => {}
        }
    }
    match rig.cartridge.status() {
        Status::Waiting if !rig.script_is_done() => Status::Running,
        status => status,
    }
}

fn is_idle(rig: &Rig) -> bool {
    rig.script_is_done() && !rig.cartridge.is_typing() && rig.cartridge.status() != Status::Running
}
