//! The game's tunable numbers. None of them changes who wins.

use crate::tuning::tuning;
use crate::{Pace, Setup};

tuning! {
    /// Waits. The first three are counted from a shot.
    pub struct Timing of u32 {
        /// Until its answer is put into words.
        report_ticks: 1..=600,
        /// Until the computer fires back.
        reply_ticks: 1..=600,
        /// Until it is taken out of sight: by the calculator's one grid, or for a hand-over.
        glimpse_ticks: 1..=600,
        /// From the digit 1 until it is taken for row 1, and no longer for the start of 10.
        digit_ticks: 0..=600,
    }
}

const NORMAL: Timing =
    Timing { report_ticks: 8, reply_ticks: 45, glimpse_ticks: 90, digit_ticks: 60 };

impl Timing {
    pub fn of(setup: &Setup) -> Self {
        let paced = match setup.pace {
            Pace::Gentle => {
                Self { reply_ticks: 80, glimpse_ticks: 150, digit_ticks: 100, ..NORMAL }
            }
            Pace::Normal => NORMAL,
            Pace::Fast => Self { reply_ticks: 20, glimpse_ticks: 50, ..NORMAL },
        };
        // A replay names every number of its day. In one without this, a 1 did not wait.
        let digit_ticks = if setup.parameters.is_empty() { paced.digit_ticks } else { 0 };
        Self { digit_ticks, ..paced }.overridden(&setup.parameters)
    }
}
