//! Which PC key is which key of a machine.

use typein_core::scene::Scene;
use typein_core::{Event, Hint, Key, Picture, View};

use crate::settings::{ACTIONS, Group};
use crate::widgets::{List, Menu, Row};
use crate::{Context, Flow, Page};

const COLUMNS: i32 = 76;
const KEY_COLUMNS: usize = 22;

pub struct KeyHelp {
    machine_keys: &'static [(&'static str, &'static str)],
    menu: Menu,
}

impl KeyHelp {
    pub fn new(machine_keys: &'static [(&'static str, &'static str)]) -> Self {
        Self { machine_keys, menu: Menu::default() }
    }

    fn rows(&self, context: &Context) -> Vec<Row<()>> {
        let row = |key: &str, meaning: &str| {
            if context.abilities.pixels {
                Row::new(key, ()).detailed(meaning)
            } else {
                Row::new(format!("{key:KEY_COLUMNS$} {meaning}"), ())
            }
        };
        let own = ACTIONS
            .iter()
            .filter(|binding| matches!(binding.group, Group::Machines | Group::Everywhere));
        let mut rows = vec![Row::heading("THE MACHINE")];
        rows.extend(self.machine_keys.iter().map(|(key, meaning)| row(key, meaning)));
        rows.push(Row::heading("TYPEIN"));
        rows.extend(
            own.map(|binding| row(&context.settings.keys.label(binding.action), &binding.label)),
        );
        rows
    }

    fn list(&self, context: &Context) -> List<'_, ()> {
        let hints = vec![Hint::new("↑↓", "scroll"), Hint::new(Key::Escape, "back")];
        let (rows, note) = (self.rows(context), String::new());
        List { heading: "Keys", menu: &self.menu, rows, columns: COLUMNS, note, hints }
    }
}

impl Page for KeyHelp {
    fn title(&self) -> String {
        "Keys".to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        self.menu.handle(event, &self.rows(context)).map_or(Flow::Stay, |_| Flow::Back)
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        self.list(context).draw(view)
    }

    fn scene(&self, view: &View, context: &Context) -> Option<Scene> {
        Some(self.list(context).scene(view))
    }
}
