//! Buttons that name their keys, and the hints that are left over.

use typein_core::scene::ui::{self, Button};
use typein_core::scene::{Controls, Point, Rect, Scene, Style, Vec2};
use typein_core::{Colour, Key, Spot};

#[derive(Clone)]
pub struct Tool {
    pub label: String,
    /// The key that does the same, as the hints name it; empty if it is not worth showing.
    pub key: &'static str,
    pub spot: Spot,
    pub kind: Button,
}

impl Tool {
    pub fn new(label: impl Into<String>, key: &'static str, spot: Spot) -> Self {
        Self { label: label.into(), key, spot, kind: Button::Plain }
    }

    /// One that taps a key.
    pub fn tapping(label: impl Into<String>, name: &'static str, key: Key) -> Self {
        Self::new(label, name, Spot::Key(key))
    }

    pub fn arrows() -> [Self; 4] {
        let arrows = [("←", Key::Left), ("↑", Key::Up), ("↓", Key::Down), ("→", Key::Right)];
        arrows.map(|(label, key)| Self::tapping(label, "", key))
    }

    pub fn main_if(self, is_main: bool) -> Self {
        Self { kind: if is_main { Button::Main } else { self.kind }, ..self }
    }

    /// A button keeps its place while it has no use, so that no other takes it.
    pub fn live_if(self, is_live: bool) -> Self {
        Self { kind: if is_live { self.kind } else { Button::Idle }, ..self }
    }

    pub fn draw(&self, scene: &mut Scene, area: Rect) {
        let label_width = Style::bold(ui::BODY, Colour::WHITE).width(&self.label);
        let width = |key: &&str| ui::keycap_width(key) + ui::GAP + label_width;
        let key = key_in_use(self.key, scene.viewport.controls)
            .filter(|key| !key.is_empty() && width(key) + ui::MARGIN <= area.width());
        let Some(key) = key else {
            return ui::button(scene, area, &self.label, self.kind, self.spot);
        };
        let ink = ui::button_face(scene, area, self.kind);
        let start = area.center() - Vec2::new(width(&key) / 2.0, 0.0);
        let along = |x: f64| Point::new(start.x + x, start.y);
        ui::keycap(scene, along(ui::keycap_width(key) / 2.0), key);
        scene.text(&self.label, along(ui::keycap_width(key) + ui::GAP), Style::bold(ui::BODY, ink));
        if self.kind != Button::Idle {
            scene.target(area, self.spot, &self.label).radius = Some(ui::RADIUS);
        }
    }
}

/// The height of so many rows of buttons.
pub fn height(rows: usize) -> f64 {
    rows as f64 * (ui::TARGET + ui::GAP) - ui::GAP
}

/// Fills an area from its top, with so many buttons to a row.
pub fn draw(scene: &mut Scene, area: Rect, across: usize, tools: &[Tool]) {
    for (row, tools) in tools.chunks(across).enumerate() {
        let top = area.y0 + height(row) + ui::GAP;
        let places = ui::columns(Rect::new(area.x0, top, area.x1, top + ui::TARGET), tools.len());
        tools.iter().zip(places).for_each(|(tool, place)| tool.draw(scene, place));
    }
}

/// Those of a picture's hints that no button shows, for the controls in use.
pub fn hints(
    scene: &mut Scene,
    area: Rect,
    hints: &[(&'static str, impl AsRef<str>)],
    tools: &[Tool],
) {
    let controls = scene.viewport.controls;
    let unshown = hints.iter().filter(|(key, _)| tools.iter().all(|tool| tool.key != *key));
    let spoken = unshown.filter_map(|(key, action)| {
        Some((key_in_use(key, controls)?.to_owned(), action.as_ref().to_owned()))
    });
    ui::hints(scene, area, &spoken.collect::<Vec<_>>());
}

/// What stands for a key on the controls in use, if anything does.
fn key_in_use(key: &'static str, controls: Controls) -> Option<&'static str> {
    match (controls, key) {
        (Controls::Keys, _) => Some(key),
        (Controls::Gamepad, "Enter") => Some("A"),
        (Controls::Gamepad, "Esc" | "Del") => Some("B"),
        (Controls::Gamepad, _) if key.starts_with(['←', '↑', '→', '↓']) => Some(key),
        _ => None,
    }
}
