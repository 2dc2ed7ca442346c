//! What the user has chosen once and for all.

mod bindings;
mod file;

use typein_core::Volumes;

pub(crate) use bindings::{ACTIONS, Group};
pub use bindings::{Action, Bindings};
pub(crate) use file::SettingsFile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// From 0 to 100.
    pub volume: u8,
    /// From 0 to 100, as shares of `volume`.
    pub music_volume: u8,
    pub effects_volume: u8,
    pub colour_blind: bool,
    pub reduced_flashing: bool,
    /// No shake, particles or gliding.
    pub less_motion: bool,
    /// A machine's screen looks as on a television.
    pub television: bool,
    pub keys: Bindings,
}

impl Settings {
    pub(crate) fn volumes(&self) -> Volumes {
        let percents = [self.volume, self.music_volume, self.effects_volume];
        let [overall, music, effects] = percents.map(|percent| f32::from(percent) / 100.0);
        Volumes { overall, music, effects }
    }

    /// These settings, with what has changed from `before` to `now`. The keys go as one, since a
    /// mixture could give a key two jobs.
    fn with_changes(self, before: &Self, now: &Self) -> Self {
        fn latest<T: Clone + PartialEq>(own: T, before: &T, now: &T) -> T {
            if before == now { own } else { now.clone() }
        }
        Self {
            volume: latest(self.volume, &before.volume, &now.volume),
            music_volume: latest(self.music_volume, &before.music_volume, &now.music_volume),
            effects_volume: latest(
                self.effects_volume,
                &before.effects_volume,
                &now.effects_volume,
            ),
            colour_blind: latest(self.colour_blind, &before.colour_blind, &now.colour_blind),
            reduced_flashing: latest(
                self.reduced_flashing,
                &before.reduced_flashing,
                &now.reduced_flashing,
            ),
            less_motion: latest(self.less_motion, &before.less_motion, &now.less_motion),
            television: latest(self.television, &before.television, &now.television),
            keys: latest(self.keys, &before.keys, &now.keys),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            music_volume: 100,
            effects_volume: 100,
            colour_blind: false,
            reduced_flashing: false,
            less_motion: false,
            television: false,
            keys: Bindings::default(),
        }
    }
}
