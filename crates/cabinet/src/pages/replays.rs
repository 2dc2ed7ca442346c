//! The replays that were kept.

use typein_core::scene::Scene;
use typein_core::{Event, Hint, Key, Picture, View};
use typein_runtime::{Replay, Scripting};

use crate::play::ReplayPage;
use crate::widgets::{List, Menu, Pick, Row};
use crate::{Area, Context, Flow, Page};

const COLUMNS: i32 = 44;

pub struct ReplayList {
    rows: Vec<Row<String>>,
    menu: Menu,
}

impl ReplayList {
    pub fn new(context: &mut Context) -> Self {
        let files = context.store(Area::Replays).list().unwrap_or_else(|cause| {
            context.confirm(format!("Could not list the replays: {cause}"));
            Vec::new()
        });
        let names = files
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| name.ends_with(Replay::EXTENSION));
        Self {
            rows: names.map(|name| Row::new(&name, name.clone())).collect(),
            menu: Menu::default(),
        }
    }

    fn list(&self) -> List<'_, String> {
        let mut hints = vec![Hint::new(Key::Enter, "watch"), Hint::new(Key::Escape, "back")];
        let mut note = String::new();
        if self.rows.is_empty() {
            hints.remove(0);
            note += "None yet. During or after a match, pause and choose \"Keep a replay\".";
        }
        let rows = self.rows.clone();
        List { heading: "Replays", menu: &self.menu, rows, columns: COLUMNS, note, hints }
    }
}

fn open(name: &str, context: &mut Context) -> Flow {
    let disk = context.store(Area::Replays);
    let bytes = disk.read(name).map_err(|cause| cause.to_string());
    match bytes.and_then(|bytes| typein_games::playback(&bytes).map_err(|cause| cause.to_string()))
    {
        Ok(playback) => Flow::open(ReplayPage::new(playback, Scripting::default())),
        Err(cause) => {
            context.confirm(format!("{}: {cause}", disk.describe(name)));
            Flow::Stay
        }
    }
}

impl Page for ReplayList {
    fn title(&self) -> String {
        "Replays".to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        match self.menu.handle(event, &self.rows) {
            Some(Pick::Choose(name)) => open(&name, context),
            Some(_) => Flow::Back,
            None => Flow::Stay,
        }
    }

    fn draw(&self, view: &View, _context: &Context) -> Picture {
        self.list().draw(view)
    }

    fn scene(&self, view: &View, _context: &Context) -> Option<Scene> {
        Some(self.list().scene(view))
    }
}
