//! The table of results.

use typein_core::text::wrap;
use typein_core::{Event, Picture, Text, View, theme};

use crate::scores::{self, Record};
use crate::widgets::{Menu, Row, headed, origin};
use crate::{Area, Context, Flow, Page};

const COLUMNS: i32 = 76;

pub struct ScoresPage {
    rows: Vec<Row<()>>,
    note: String,
    menu: Menu,
}

impl ScoresPage {
    pub fn new(context: &Context) -> Self {
        let (records, note) = match scores::load(&context.store(Area::Scores)) {
            Ok(records) if records.is_empty() => {
                (records, "No match has been played to its end yet.".to_owned())
            }
            Ok(records) => (records, "Between two people, the wins are player 1's.".to_owned()),
            Err(cause) => (Vec::new(), cause),
        };
        Self {
            rows: records.iter().map(|record| Row::new(describe(record), ())).collect(),
            note,
            menu: Menu::default(),
        }
    }
}

fn line(game: &str, level: &str, wins: &str, losses: &str, best: &str) -> String {
    format!("{game:20}{level:10}{wins:>5}{losses:>6}   {best}")
}

fn describe(record: &Record) -> String {
    let shots = record.fewest_shots.map(|shots| format!("won in {shots} shots"));
    let score = record.best_score.map(|[own, theirs]| format!("won {own}-{theirs}"));
    let rally = record.longest_rally.map(|hits| format!("rally of {hits}"));
    let best: Vec<_> = shots.or(score).into_iter().chain(rally).collect();
    let game = format!("{} {}", record.game, record.board);
    line(
        &game,
        &record.level,
        &record.wins.to_string(),
        &record.losses.to_string(),
        &best.join(", "),
    )
}

impl Page for ScoresPage {
    fn title(&self) -> String {
        "Scores".to_owned()
    }

    fn handle(&mut self, event: &Event, _context: &mut Context) -> Flow {
        self.menu.handle(event, &self.rows).map_or(Flow::Stay, |_| Flow::Back)
    }

    fn draw(&self, view: &View, _context: &Context) -> Picture {
        let mut picture = headed(view, "SCORES");
        let left = origin(view).0 + 1;
        picture.add(Text::new(
            left + 2,
            2,
            line("GAME", "AGAINST", "WON", "LOST", "BEST"),
            theme::DIM,
        ));
        self.menu.draw(&mut picture, &self.rows, (left, 3), (COLUMNS, view.rows - 6));
        let top = (4 + self.rows.len() as i32).min(view.rows - 2);
        for (row, line) in (top..).zip(wrap(&self.note, COLUMNS - 2)) {
            picture.add(Text::new(left + 3, row, line, theme::DIM));
        }
        picture.hint("Esc", "back");
        picture
    }
}
