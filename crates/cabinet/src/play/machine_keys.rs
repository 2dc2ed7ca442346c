//! A PC keyboard as a machine's keyboard and joystick.

use std::collections::BTreeSet;

use typein_core::{Input, Key, KeyAction, KeyEvent, Pad, Seat};
use typein_runtime::{Button, Control, Observer, Rig, TAP_DOWN_SECONDS};

use crate::{Action, Context};

/// How long a key counts as held where no release is reported: one pass of a slow game loop.
const MOMENT_SECONDS: f64 = 0.25;
/// Presses closer together than this are auto-repeat; others are separate taps.
const REPEAT_SECONDS: f64 = 0.11;
/// How long a key is up between two taps, for a keyboard scan to see it.
const GAP_SECONDS: f64 = 0.04;
/// After a command is entered, what is typed within this time waits for the prompt to come back.
const TYPE_AHEAD_SECONDS: f64 = 2.0;

/// What the keys that are bound to the joystick do while a program runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrows {
    #[default]
    Both,
    Keys,
    Joystick(Seat),
}

impl Arrows {
    pub const ALL: [Self; 4] =
        [Self::Both, Self::Keys, Self::Joystick(Seat::One), Self::Joystick(Seat::Two)];

    pub fn name(self) -> &'static str {
        match self {
            Self::Both => "keys and joystick",
            Self::Keys => "keys only",
            Self::Joystick(Seat::One) => "joystick only",
            Self::Joystick(Seat::Two) => "other joystick",
        }
    }
}

/// A control that is down from one tick until another.
#[derive(Clone, Copy, Debug)]
struct Hold {
    place: Key,
    control: Control,
    from: u64,
    until: u64,
}

#[derive(Debug, Default)]
pub struct MachineKeys {
    pub arrows: Arrows,
    /// Each press puts a key down or lets it up.
    pub latching: bool,
    holds: Vec<Hold>,
    /// What this has put down in the rig; a key script may hold more.
    down: Vec<Control>,
    /// Any of these may be down in a snapshot.
    ever_down: BTreeSet<Key>,
    /// When a line was last entered, and how often the machine had polled its keys by then.
    entered: Option<(u64, usize)>,
}

impl MachineKeys {
    pub fn handle(&mut self, event: &KeyEvent, rig: &mut Rig, context: &Context) {
        let (now, rate) = (rig.ticks, rig.cartridge.tick_rate());
        if event.action == KeyAction::Release {
            for hold in
                self.holds.iter_mut().filter(|hold| hold.place == event.place && !self.latching)
            {
                hold.until = now.max(hold.from + rate.ticks(TAP_DOWN_SECONDS));
            }
            return;
        }
        let has_releases = context.abilities.key_releases;
        let machine = rig.cartridge.as_machine();
        let is_editing = machine.is_some_and(|machine| machine.is_editing());
        let types = is_editing
            || self.types_ahead(event.key, rig)
            || !has_releases && !self.latching && machine.is_some_and(|m| m.reads_keystrokes());
        let is_chord = event.key.is_modifier() || event.ctrl || event.alt;
        if types && !is_chord && event.key != Key::Escape {
            if has_releases {
                // A quick Shift is held on for the keyboard scan, but not over the next letter.
                self.holds.retain(|hold| hold.until == u64::MAX || !hold.place.is_modifier());
                self.apply(rig);
            }
            if event.key == Key::Enter && (is_editing || rig.cartridge.is_typing()) {
                self.entered = rig.cartridge.as_machine().map(|it| (now, it.polls().count()));
            }
            return rig.send(Input::Type(event.key));
        }
        if event.action == KeyAction::Repeat {
            return;
        }
        let moment = rate.ticks(if is_editing { TAP_DOWN_SECONDS } else { MOMENT_SECONDS });
        let latches = self.latching && !is_editing;
        let mut from = now;
        if let Some(&earlier) = self.holds.iter().find(|hold| hold.place == event.place) {
            self.holds.retain(|hold| hold.place != event.place);
            if latches {
                return;
            }
            let is_repeat = earlier.until.saturating_sub(moment) + rate.ticks(REPEAT_SECONDS) > now
                && !has_releases;
            from = if is_repeat { earlier.from } else { now + rate.ticks(GAP_SECONDS) };
        }
        let until = if has_releases || latches { u64::MAX } else { from.max(now) + moment };
        let controls = self.controls(event, context);
        self.holds.extend(controls.into_iter().map(|control| Hold {
            place: event.place,
            control,
            from,
            until,
        }));
    }

    /// Whether the key is text that has got ahead of a command. Held, such keys would overlap.
    fn types_ahead(&self, key: Key, rig: &Rig) -> bool {
        let (Some((tick, polls)), Some(machine)) = (self.entered, rig.cartridge.as_machine())
        else {
            return false;
        };
        let is_recent = rig.ticks.abs_diff(tick) < machine.tick_rate().ticks(TYPE_AHEAD_SECONDS);
        let is_text = match key {
            // These may as well be meant for a game that has just started.
            Key::SPACE | Key::Enter | Key::Delete => machine.is_typing(),
            Key::Char(_) => machine.is_typing() || is_recent,
            _ => false,
        };
        is_text && machine.polls().count() == polls
    }

    /// Taps a key, as a click on a drawn keypad does.
    pub fn tap(&mut self, key: Key, rig: &Rig) {
        let until = rig.ticks + rig.cartridge.tick_rate().ticks(TAP_DOWN_SECONDS);
        self.holds.push(Hold { place: key, control: Control::Key(key), from: rig.ticks, until });
    }

    fn controls(&self, event: &KeyEvent, context: &Context) -> Vec<Control> {
        let keys = &context.settings.keys;
        let button = Button::ALL
            .into_iter()
            .find(|&button| keys.key(Action::Joystick(button)) == event.place);
        let key = Control::Key(event.key);
        match (button, self.arrows) {
            // As keys, an arrow and space together are the Spectrum's BREAK.
            (Some(button), Arrows::Both) if self.fires_while_steering(button) => {
                vec![Control::Pad(Seat::One, button)]
            }
            (Some(button), Arrows::Both) => vec![key, Control::Pad(Seat::One, button)],
            (Some(button), Arrows::Joystick(seat)) => vec![Control::Pad(seat, button)],
            _ => {
                // A terminal tells of these only as part of another key.
                let modifiers = [(event.ctrl, Key::Ctrl), (event.alt, Key::Alt)].into_iter();
                modifiers
                    .filter(|(held, _)| *held)
                    .map(|(_, key)| Control::Key(key))
                    .chain([key])
                    .collect()
            }
        }
    }

    fn fires_while_steering(&self, pressed: Button) -> bool {
        self.holds.iter().any(|hold| match hold.control {
            Control::Pad(_, held) => (held == Button::Fire) != (pressed == Button::Fire),
            Control::Key(_) => false,
        })
    }

    /// Brings the rig's keys up to date for the coming tick.
    fn apply(&mut self, rig: &mut Rig) {
        self.holds.retain(|hold| hold.until > rig.ticks);
        if self.holds.is_empty() && self.down.is_empty() {
            return;
        }
        let wanted: Vec<_> = self
            .holds
            .iter()
            .filter(|hold| hold.from <= rig.ticks)
            .map(|hold| hold.control)
            .collect();
        for &control in self.down.iter().filter(|control| !wanted.contains(control)) {
            rig.set(control, false);
        }
        for &control in &wanted {
            rig.set(control, true);
            if let Control::Key(key) = control {
                self.ever_down.insert(key);
            }
        }
        self.down = wanted;
    }

    pub fn let_go(&mut self) {
        self.holds.clear();
    }

    /// Lets up every key of a machine that has been put back to an earlier moment.
    pub fn clear_machine(&mut self, rig: &mut Rig) {
        self.let_go();
        rig.release_all();
        self.ever_down.iter().for_each(|&key| rig.send(Input::KeyUp(key)));
        Seat::BOTH.into_iter().for_each(|seat| rig.send(Input::Pad(seat, Pad::default())));
    }
}

impl Observer for MachineKeys {
    fn before_tick(&mut self, rig: &mut Rig) {
        self.apply(rig);
    }
}
