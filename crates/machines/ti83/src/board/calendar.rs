//! The TI-84 Plus's clock. It starts where a reset calculator's does, and runs on machine time.

use crate::basic::engine::cost::SECOND;

const FIRST_YEAR: i64 = 1997;
pub const SECONDS_IN_DAY: i64 = 86_400;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Calendar {
    /// The seconds since the first day that it showed at `set_at`.
    seconds: i64,
    /// In machine time; `None` while it is stopped.
    set_at: Option<u64>,
    /// 1 for month/day/year, 2 for day/month/year, 3 for year/month/day.
    pub date_format: i64,
    /// 12 or 24.
    pub time_format: i64,
}

impl Default for Calendar {
    fn default() -> Self {
        Self { seconds: 0, set_at: Some(0), date_format: 1, time_format: 12 }
    }
}

impl Calendar {
    /// Seconds since the start of 1997.
    pub fn now(&self, clock: u64) -> i64 {
        self.seconds
            + self.set_at.map_or(0, |set_at| (clock.saturating_sub(set_at) / SECOND) as i64)
    }

    pub fn is_running(&self) -> bool {
        self.set_at.is_some()
    }

    pub fn set(&mut self, seconds: i64, clock: u64, running: bool) {
        (self.seconds, self.set_at) = (seconds, running.then_some(clock));
    }

    /// Year, month and day.
    pub fn date(&self, clock: u64) -> [i64; 3] {
        let today = self.now(clock).div_euclid(SECONDS_IN_DAY);
        let has_begun = |year, month| days_before(year, month) <= today;
        let year = (FIRST_YEAR + today / 366..)
            .find(|&year| !has_begun(year + 1, 1))
            .unwrap_or(FIRST_YEAR);
        let month = (1..=12).rfind(|&month| has_begun(year, month)).unwrap_or(1);
        [year, month, today - days_before(year, month) + 1]
    }

    /// Hour, minute and second.
    pub fn time(&self, clock: u64) -> [i64; 3] {
        let [_, time @ ..] = split_seconds(self.now(clock));
        time
    }
}

/// Days, hours, minutes and seconds.
pub fn split_seconds(seconds: i64) -> [i64; 4] {
    [seconds / SECONDS_IN_DAY, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]
}

/// Days since the start of 1997, if there is such a date.
pub fn day_number(year: i64, month: i64, day: i64) -> Option<i64> {
    let length = || days_before(year + month / 12, month % 12 + 1) - days_before(year, month);
    ((1..=12).contains(&month) && (1..=length()).contains(&day))
        .then(|| days_before(year, month) + day - 1)
}

/// From 1 for Sunday.
pub fn weekday(day_number: i64) -> i64 {
    const FIRST_DAY_AFTER_SUNDAY: i64 = 3;
    (day_number + FIRST_DAY_AFTER_SUNDAY).rem_euclid(7) + 1
}

fn days_before(year: i64, month: i64) -> i64 {
    // With years that begin in March, the leap day comes last and the months follow a pattern.
    let count = |year: i64, month: i64| {
        let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        365 * year + leap_days + (153 * month + 2) / 5
    };
    count(year, month) - count(FIRST_YEAR, 1)
}
