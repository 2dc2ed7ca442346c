//! The computer player on its own: it calls squares, and is told what they hit.

use typein_core::Random;

use super::{Answer, Chart, Shot, Square, aim};
use crate::{Bot, Level, Setup};

struct Gunner {
    level: Level,
    random: Random,
    chart: Chart,
    /// The square whose answer it waits for.
    target: Square,
}

pub fn start(setup: &Setup, level: Level) -> Box<dyn Bot> {
    let random = Random::new(setup.seed.unwrap_or(0), 0);
    let chart = Chart::new(setup.get("board").unwrap_or_default());
    let mut gunner = Gunner { level, random, chart, target: Square::default() };
    gunner.take_aim();
    Box::new(gunner)
}

impl Gunner {
    fn take_aim(&mut self) {
        self.target = aim(self.level, &self.chart, &mut self.random)
            .expect("a chart of possible answers has a fresh square while a ship is afloat");
    }
}

impl Bot for Gunner {
    fn instructions(&self) -> String {
        let ships: Vec<_> = self.chart.board().ships().iter().map(ToString::to_string).collect();
        format!("answer miss, hit or sunk NAME ({}); undo takes one back", ships.join(", "))
    }

    fn next_move(&self) -> String {
        self.target.to_string()
    }

    /// After the last ship it starts another game.
    fn hear(&mut self, line: &str) -> Result<Option<String>, String> {
        let square = self.target;
        if line.eq_ignore_ascii_case("undo") {
            let (last, earlier) = self.chart.shots().split_last().ok_or("nothing to undo")?;
            (self.target, self.chart) = (last.square, self.chart.after(earlier.len()));
            return Ok(None);
        }
        let answer: Answer =
            line.parse().map_err(|why| format!("{line:?} at {square} is not understood: {why}"))?;
        self.chart
            .record(Shot { square, answer })
            .map_err(|why| format!("\"{answer}\" at {square} is impossible: {why}"))?;
        let length = self.chart.all_sunk().then(|| self.chart.shots().len());
        if length.is_some() {
            self.chart = Chart::new(self.chart.board());
        }
        self.take_aim();
        Ok(length.map(|count| format!("all sunk in {count} shots; here is a new game")))
    }
}
