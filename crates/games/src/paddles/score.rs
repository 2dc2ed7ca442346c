//! Points, rallies and the winner.

use typein_core::Seat;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Score {
    pub points: [i32; 2],
    pub winner: Option<Seat>,
    /// Paddle hits in the rally that is being played.
    pub hits: i32,
    pub longest_rally: i32,
}

impl Score {
    pub fn of(&self, seat: Seat) -> i32 {
        self.points[seat.index()]
    }

    pub fn lead(&self, seat: Seat) -> i32 {
        self.of(seat) - self.of(seat.other())
    }

    pub fn count_hit(&mut self) {
        self.hits += 1;
        self.longest_rally = self.longest_rally.max(self.hits);
    }

    /// The first to reach `target` wins, by whatever margin.
    pub fn award(&mut self, seat: Seat, points: i32, target: i32) {
        self.points[seat.index()] += points;
        if self.of(seat) >= target {
            self.winner = Some(seat);
        }
    }

    /// Takes a point from a seat, and says whether it had one to lose.
    pub fn deduct(&mut self, seat: Seat) -> bool {
        let had_one = self.of(seat) > 0;
        self.points[seat.index()] -= i32::from(had_one);
        had_one
    }

    /// Whether one more point could end the match.
    pub fn is_match_point(&self, target: i32) -> bool {
        self.points.contains(&(target - 1))
    }
}

/// A game with no opponent, which lasts for so many tries. The score is player 1's, who is named
/// the winner when it is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub title: &'static str,
    pub aim: &'static str,
    /// What a point is, and what a try is.
    pub point: &'static str,
    pub attempt: &'static str,
    pub tries: i32,
    pub tries_left: i32,
}

impl Run {
    /// Such as `2 balls left`.
    pub fn remainder(&self) -> String {
        format!("{} left", counted(self.tries_left, self.attempt))
    }

    /// Such as `14 returns`.
    pub fn total(&self, score: &Score) -> String {
        counted(score.of(Seat::One), self.point)
    }
}

fn counted(number: i32, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
