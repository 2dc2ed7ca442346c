//! Which PC key is which key of a machine.

use typein_core::{Event, Picture, View};

use crate::settings::{ACTIONS, Group};
use crate::widgets::{Menu, Row, headed, origin};
use crate::{Context, Flow, Page};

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
        let row = |key: &str, meaning: &str| Row::new(format!("{key:KEY_COLUMNS$} {meaning}"), ());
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
}

impl Page for KeyHelp {
    fn title(&self) -> String {
        "Keys".to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        self.menu.handle(event, &self.rows(context)).map_or(Flow::Stay, |_| Flow::Back)
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        let mut picture = headed(view, "KEYS");
        self.menu.draw(
            &mut picture,
            &self.rows(context),
            (origin(view).0 + 1, 2),
            (76, view.rows - 3),
        );
        picture.hint("↑↓", "scroll");
        picture.hint("Esc", "back");
        picture
    }
}
