//! Changing keys, beside a display of those that arrive: a keyboard may drop some when several
//! are held, and a terminal may keep some for itself.

use typein_core::scene::Scene;
use typein_core::text::wrap;
use typein_core::{Event, Hint, Key, KeyAction, KeyEvent, Picture, Text, View, theme};

use crate::settings::{ACTIONS, Group};
use crate::widgets::{List, Menu, Pick, Row, headed, origin};
use crate::{Bindings, Context, Flow, Page};

const MENU_COLUMNS: i32 = 44;
const SIDE_COLUMNS: i32 = 27;
const RECENT_KEYS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Bind(usize),
    Defaults,
}

#[derive(Default)]
pub struct Rebind {
    menu: Menu,
    /// The action that the next key is for.
    asking: Option<usize>,
    /// The keys that are down, or without releases the latest ones.
    arriving: Vec<Key>,
}

impl Rebind {
    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let mut rows = Vec::new();
        for group in Group::all() {
            rows.push(Row::heading(group.name().to_uppercase()));
            for (index, binding) in
                ACTIONS.iter().enumerate().filter(|(_, binding)| binding.group == group)
            {
                let key = context.settings.keys.label(binding.action);
                let key = if self.asking == Some(index) { "press a key".to_owned() } else { key };
                rows.push(Row::new(&binding.label, Choice::Bind(index)).showing(key));
            }
        }
        rows.extend([Row::heading(""), Row::new("Restore the default keys", Choice::Defaults)]);
        rows
    }

    fn hints(&self) -> Vec<Hint> {
        let choosing = [Hint::new("↑↓", "choose"), Hint::new(Key::Enter, "change")];
        let choosing = choosing.into_iter().filter(|_| self.asking.is_none());
        choosing.chain([Hint::new(Key::Escape, "back")]).collect()
    }

    fn note(&mut self, key: &KeyEvent) {
        self.arriving.retain(|&arrived| arrived != key.place);
        if key.action != KeyAction::Release {
            self.arriving.push(key.place);
        }
        self.arriving.drain(..self.arriving.len().saturating_sub(RECENT_KEYS));
    }
}

fn advice(context: &Context) -> &'static str {
    if context.abilities.key_releases {
        "Hold both players' keys at once. If one is missing above, this keyboard drops it: choose another."
    } else {
        "This terminal reports no key releases, so these are the latest presses, and paddles steer by taps."
    }
}

fn bind(index: usize, key: Key, context: &mut Context) {
    let rival = context.settings.keys.clash(index, key).map(|rival| &ACTIONS[rival]);
    let outcome = context.settings.keys.rebind(index, key);
    if let Some(rival) = rival {
        let (name, group) = (&rival.label, rival.group.name());
        context.confirm(match outcome {
            Ok(()) => format!(
                "{name} ({group}) had that key, and is now {}.",
                context.settings.keys.label(rival.action)
            ),
            Err(_) => format!("{name} ({group}) has that key. Change it first."),
        });
    }
    context.save_settings();
}

impl Page for Rebind {
    fn title(&self) -> String {
        "Keys".to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        if let Event::Key(key) = event {
            self.note(key);
            if key.action == KeyAction::Press
                && let Some(index) = self.asking.take()
            {
                if key.place != Key::Escape {
                    bind(index, key.place, context);
                }
                return Flow::Stay;
            }
        }
        if self.asking.is_some() {
            self.asking.take_if(|_| matches!(event, Event::Click(_)));
            return Flow::Stay;
        }
        match self.menu.handle(event, &self.rows(context)) {
            Some(Pick::Choose(Choice::Bind(index))) => self.asking = Some(index),
            Some(Pick::Choose(Choice::Defaults)) => {
                context.settings.keys = Bindings::default();
                context.save_settings();
            }
            Some(Pick::Cancel) => return Flow::Back,
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        let mut picture = headed(view, "KEYS");
        let left = origin(view).0 + 2;
        self.menu.draw(&mut picture, &self.rows(context), (left, 2), (MENU_COLUMNS, view.rows - 3));

        let left = left + MENU_COLUMNS + 5;
        picture.add(Text::new(left, 2, "ARRIVING NOW", theme::DIM));
        for (row, &key) in (4..).zip(&self.arriving) {
            picture.add(
                Text::new(left, row, format!(" {} ", key.label()), theme::NIGHT).on(theme::GOOD),
            );
        }
        for (row, line) in (5 + RECENT_KEYS as i32..).zip(wrap(advice(context), SIDE_COLUMNS)) {
            picture.add(Text::new(left, row, line, theme::DIM));
        }
        Picture { hints: self.hints(), ..picture }
    }

    fn scene(&self, view: &View, context: &Context) -> Option<Scene> {
        let held: Vec<_> = self.arriving.iter().map(|key| key.label()).collect();
        let note = format!("Arriving now: {}\n{}", held.join("  "), advice(context));
        let (rows, hints) = (self.rows(context), self.hints());
        Some(List { heading: "Keys", menu: &self.menu, rows, columns: 0, note, hints }.scene(view))
    }

    fn takes_every_key(&self) -> bool {
        true
    }
}
