//! A game's rules in prose, and where it comes from.

use typein_core::scene::Scene;
use typein_core::{Event, Hint, Key, Picture, View};
use typein_games::Game;

use crate::widgets::{List, Menu};
use crate::{Context, Flow, Page};

pub struct RulesPage {
    game: Game,
    menu: Menu,
}

impl RulesPage {
    pub fn new(game: Game) -> Self {
        Self { game, menu: Menu::default() }
    }

    fn list(&self) -> List<'_, ()> {
        let about = self.game.about();
        let note = format!("{}\n\n{}", about.instructions.join(" "), about.origin);
        let hints = vec![Hint::new(Key::Escape, "back")];
        List { heading: about.title, menu: &self.menu, rows: Vec::new(), columns: 0, note, hints }
    }
}

impl Page for RulesPage {
    fn title(&self) -> String {
        self.game.about().title.to_owned()
    }

    fn handle(&mut self, event: &Event, _context: &mut Context) -> Flow {
        match crate::widgets::pressed(event) {
            Some(Key::Escape | Key::Enter) => Flow::Back,
            _ => Flow::Stay,
        }
    }

    fn draw(&self, view: &View, _context: &Context) -> Picture {
        self.list().draw(view)
    }

    fn scene(&self, view: &View, _context: &Context) -> Option<Scene> {
        Some(self.list().scene(view))
    }
}
