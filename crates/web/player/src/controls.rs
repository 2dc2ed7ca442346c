//! What a picture offers to choose or to press, for buttons that are large enough for a finger.

use serde::Serialize;
use typein_core::{CELL_HEIGHT, CELL_WIDTH, Picture, Rect, Spot};

use crate::keys;

/// What a menu draws before a value that turns.
const PREVIOUS: char = '‹';

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Controls {
    choices: Vec<Choice>,
    shortcuts: Vec<Shortcut>,
}

/// A row of the menu that is showing.
#[derive(Debug, PartialEq, Eq, Serialize)]
struct Choice {
    label: String,
    item: u16,
    /// The item that turns its value back.
    previous: Option<u16>,
}

/// A hint that names a single key.
#[derive(Debug, PartialEq, Eq, Serialize)]
struct Shortcut {
    label: String,
    /// As a `KeyboardEvent` names it.
    key: String,
}

impl Controls {
    /// `lines` gives the picture's text, which is only needed if it has a menu.
    pub fn of(picture: &Picture, lines: impl FnOnce() -> Vec<String>) -> Self {
        let items: Vec<_> = picture.spots.iter().filter_map(as_item).collect();
        let lines = if items.is_empty() { Vec::new() } else { lines() };
        let mut choices: Vec<Choice> = Vec::new();
        for (area, item) in items {
            let label = label(&text_in(area, &lines));
            match choices.last_mut() {
                Some(row) if label.starts_with(PREVIOUS) => row.previous = Some(item),
                _ => choices.push(Choice { label, item, previous: None }),
            }
        }
        Self { choices, shortcuts: picture.hints.iter().filter_map(shortcut).collect() }
    }
}

fn as_item(&(area, spot): &(Rect, Spot)) -> Option<(Rect, u16)> {
    let Spot::Item(item) = spot else { return None };
    Some((area, item))
}

fn text_in(area: Rect, lines: &[String]) -> String {
    let line = lines.get((area.y / CELL_HEIGHT) as usize).map_or("", String::as_str);
    let [first, count] = [area.x, area.width].map(|pixels| (pixels / CELL_WIDTH) as usize);
    line.chars().skip(first).take(count).collect()
}

/// A row without its pointer, and without what it says of keys.
fn label(row: &str) -> String {
    let row = row.trim_matches([' ', '▶', '[', ']']);
    match row.split_once(PREVIOUS) {
        Some((name, value)) if !name.is_empty() => {
            format!("{}:{value}", name.split(", keys").next().unwrap_or(name).trim_end())
        }
        _ => row.split("  ").next().unwrap_or(row).to_owned(),
    }
}

fn shortcut((key, action): &(String, String)) -> Option<Shortcut> {
    // These three have buttons that are always there.
    let is_constant = key == "Enter" || key == "Esc" || action.contains("menu");
    let key = keys::named_by_hint(key).filter(|_| !is_constant)?;
    Some(Shortcut { label: action.clone(), key })
}

#[cfg(test)]
mod tests {
    use typein_cabinet::widgets::{Menu, Row};
    use typein_core::{Colour, View};

    use super::*;

    fn controls(draw: impl Fn(&mut Picture)) -> Controls {
        let mut picture = Picture::new(&View::default(), Colour::BLACK);
        draw(&mut picture);
        Controls::of(&picture, || typein_render::cells::text(&picture))
    }

    #[test]
    fn each_row_of_a_menu_is_a_choice() {
        let rows = [
            Row::heading("GAMES"),
            Row::new("New match", ()).with_shortcut('n'),
            Row::new("One, keys W S", ()).turning("easy"),
        ];
        let found = controls(|picture| Menu::default().draw(picture, &rows, (5, 5), (30, 3)));
        let choices = found.choices.iter().map(|it| (&*it.label, it.item, it.previous.is_some()));
        assert_eq!(
            choices.collect::<Vec<_>>(),
            [("New match", 1, false), ("One: easy ›", 2, true)]
        );
    }

    #[test]
    fn only_a_hint_of_one_key_is_a_shortcut() {
        let hints = ["←→", "↑", "A-H 1-8", "Enter", "E", "Space", "PgUp", "Tab"];
        let found = controls(|picture| hints.iter().for_each(|&key| picture.hint(key, "do it")));
        let keys: Vec<_> = found.shortcuts.iter().map(|shortcut| &shortcut.key).collect();
        assert_eq!(keys, ["e", " ", "PageUp", "Tab"]);
    }
}
