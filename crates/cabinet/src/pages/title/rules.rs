//! A game's rules in prose, and where it comes from.

use typein_core::scene::Scene;
use typein_core::text::wrap;
use typein_core::{Colour, Event, Hint, Key, Picture, Text, View, theme};
use typein_games::Game;

use crate::widgets::{headed, origin, pressed};
use crate::{Context, Flow, Page, scenery};

pub struct RulesPage(pub Game);

impl RulesPage {
    fn paragraphs(&self) -> Vec<(String, Colour)> {
        let rules = self.0.about().instructions.join(" ");
        let sentences: Vec<_> = rules.split_inclusive(". ").collect();
        let pairs =
            sentences.chunks(2).map(|pair| (pair.concat().trim_end().to_owned(), theme::TEXT));
        pairs.chain([(self.0.about().origin.to_owned(), theme::DIM)]).collect()
    }
}

fn hints() -> Vec<Hint> {
    vec![Hint::new(Key::Escape, "back")]
}

impl Page for RulesPage {
    fn title(&self) -> String {
        self.0.about().title.to_owned()
    }

    fn handle(&mut self, event: &Event, _context: &mut Context) -> Flow {
        if matches!(pressed(event), Some(Key::Escape | Key::Enter)) {
            Flow::Back
        } else {
            Flow::Stay
        }
    }

    fn draw(&self, view: &View, _context: &Context) -> Picture {
        let mut picture = headed(view, &self.title());
        let (left, mut row) = (origin(view).0 + 4, origin(view).1 + 3);
        for (paragraph, ink) in self.paragraphs() {
            for line in wrap(&paragraph, View::MIN_COLUMNS - 8).into_iter().chain([String::new()]) {
                picture.add(Text::new(left, row, line, ink));
                row += 1;
            }
        }
        Picture { hints: hints(), ..picture }
    }

    fn scene(&self, view: &View, _context: &Context) -> Option<Scene> {
        Some(scenery::message(view, &self.title(), &self.paragraphs(), &hints()))
    }
}
