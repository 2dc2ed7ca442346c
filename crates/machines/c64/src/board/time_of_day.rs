//! A CIA's time-of-day clock and its alarm. It counts the mains, and is worked out when asked.

use crate::CYCLES_PER_SECOND;

const MAINS_HERTZ: u64 = 50;
const TENTHS_PER_HOUR: u64 = 36_000;
const TENTHS_PER_DAY: u64 = 24 * TENTHS_PER_HOUR;
const TENTHS: usize = 0;
const HOURS: usize = 3;
const PM: u8 = 0x80;

/// Tenths, seconds, minutes and hours in decimal digits.
type Digits = [u8; 4];
/// The bits that each of those has.
const MASKS: Digits = [0x0f, 0x7f, 0x7f, 0x9f];

#[derive(Clone, Debug, Hash)]
pub struct TimeOfDay {
    /// Tenths since midnight, and the time from which they have been running.
    start: u64,
    running_since: Option<u64>,
    /// Six until a program says that the mains are not 60 Hz.
    beats_per_tenth: u64,
    /// Reading the hours freezes what the clock shows until the tenths are read.
    frozen: Option<Digits>,
    alarm: Digits,
    alarm_at: u64,
}

impl Default for TimeOfDay {
    /// Stopped at one in the morning, with an alarm for an hour that never comes.
    fn default() -> Self {
        let (running_since, frozen, alarm) = Default::default();
        let (start, alarm_at) = (TENTHS_PER_HOUR, u64::MAX);
        Self { start, running_since, beats_per_tenth: 6, frozen, alarm, alarm_at }
    }
}

fn to_digits(tenths: u64) -> Digits {
    let hours = tenths / TENTHS_PER_HOUR % 24;
    let parts = [tenths % 10, tenths / 10 % 60, tenths / 600 % 60, (hours + 11) % 12 + 1];
    let mut digits = parts.map(|part| (part / 10 * 16 + part % 10) as u8);
    digits[HOURS] |= if hours >= 12 { PM } else { 0 };
    digits
}

fn to_tenths(digits: Digits) -> u64 {
    let [tenths, seconds, minutes, hours] =
        digits.map(|part| u64::from(part >> 4 & 7) * 10 + u64::from(part & 15));
    let hours = hours % 12 + if digits[HOURS] & PM == 0 { 0 } else { 12 };
    tenths + seconds * 10 + minutes * 600 + hours * TENTHS_PER_HOUR
}

impl TimeOfDay {
    fn tenths(&self, now: u64) -> u64 {
        let cycles = self.running_since.map_or(0, |since| now.saturating_sub(since));
        self.start + cycles * MAINS_HERTZ / u64::from(CYCLES_PER_SECOND) / self.beats_per_tenth
    }

    pub fn digits(&self, now: u64) -> Digits {
        self.frozen.unwrap_or_else(|| to_digits(self.tenths(now)))
    }

    pub fn freeze(&mut self, now: u64) {
        self.frozen = Some(self.digits(now));
    }

    pub fn thaw(&mut self) {
        self.frozen = None;
    }

    /// Setting the hours stops the clock, and setting the tenths starts it.
    pub fn set(&mut self, part: usize, value: u8, now: u64) {
        let mut digits = to_digits(self.tenths(now));
        // Quirk: the chip takes a twelve as the hour's turning, and swaps morning and afternoon.
        let turn = if part == HOURS && value & 0x1f == 0x12 { PM } else { 0 };
        digits[part] = value & MASKS[part] ^ turn;
        let runs = part == TENTHS || part != HOURS && self.running_since.is_some();
        (self.start, self.running_since) = (to_tenths(digits), runs.then_some(now));
        self.schedule(now);
    }

    pub fn set_alarm(&mut self, part: usize, value: u8, now: u64) {
        self.alarm[part] = value & MASKS[part];
        self.schedule(now);
    }

    pub fn expect_fifty_hertz(&mut self, is_fifty: bool, now: u64) {
        let beats = if is_fifty { 5 } else { 6 };
        if beats != self.beats_per_tenth {
            (self.start, self.running_since) =
                (self.tenths(now), self.running_since.and(Some(now)));
            self.beats_per_tenth = beats;
            self.schedule(now);
        }
    }

    #[inline]
    pub fn alarm_at(&self) -> u64 {
        self.alarm_at
    }

    /// Whether the clock has reached the alarm since this was last asked.
    #[inline]
    pub fn rings(&mut self, now: u64) -> bool {
        let is_due = now >= self.alarm_at;
        if is_due {
            self.schedule(now);
        }
        is_due
    }

    #[cold]
    fn schedule(&mut self, now: u64) {
        let (alarm, next) = (to_tenths(self.alarm), self.tenths(now) + 1);
        let due = next + (alarm + TENTHS_PER_DAY - next % TENTHS_PER_DAY) % TENTHS_PER_DAY;
        let cycles = (due - self.start) * self.beats_per_tenth * u64::from(CYCLES_PER_SECOND);
        let since = self.running_since.filter(|_| to_digits(alarm) == self.alarm);
        self.alarm_at = since.map_or(u64::MAX, |since| since + cycles.div_ceil(MAINS_HERTZ));
    }
}
