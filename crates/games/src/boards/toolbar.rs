//! Buttons that name their keys, and the hints that are left over.

use typein_core::scene::ui::{self, Button};
use typein_core::scene::{Controls, Point, Rect, Scene, Style, Vec2};
use typein_core::{Colour, Hint, Key, Spot};

#[derive(Clone)]
pub struct Tool {
    pub label: String,
    /// The key that does the same, if it is worth showing.
    pub key: Option<Key>,
    pub spot: Spot,
    pub kind: Button,
}

impl Tool {
    pub fn new(label: impl Into<String>, spot: Spot) -> Self {
        Self { label: label.into(), key: None, spot, kind: Button::Plain }
    }

    /// One that taps a key, and says which.
    pub fn tapping(label: impl Into<String>, key: Key) -> Self {
        Self::new(label, Spot::Key(key)).keyed(key)
    }

    pub fn arrows() -> [Self; 4] {
        [Key::Left, Key::Up, Key::Down, Key::Right]
            .map(|key| Self::new(key.label(), Spot::Key(key)))
    }

    pub fn keyed(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn main(self) -> Self {
        Self { kind: Button::Main, ..self }
    }

    /// A button keeps its place while it has no use, so that no other takes it.
    pub fn live_if(self, is_live: bool) -> Self {
        Self { kind: if is_live { self.kind } else { Button::Idle }, ..self }
    }

    /// Its key, as the controls in use have it, if there is room for that too.
    fn keycap(&self, controls: Controls, room: f64) -> Option<String> {
        let cap = in_use(&Hint::new(self.key?, ""), controls)?;
        (self.width_with(&cap) + ui::GAP <= room).then_some(cap)
    }

    fn width_with(&self, keycap: &str) -> f64 {
        ui::keycap_width(keycap) + ui::GAP + Style::bold(ui::BODY, Colour::WHITE).width(&self.label)
    }

    pub fn draw(&self, scene: &mut Scene, area: Rect) {
        let Some(cap) = self.keycap(scene.viewport.controls, area.width()) else {
            return ui::button(scene, area, &self.label, self.kind, self.spot);
        };
        let ink = ui::button_face(scene, area, self.kind);
        let start: Point = area.center() - Vec2::new(self.width_with(&cap) / 2.0, 0.0);
        let cap_width = ui::keycap_width(&cap);
        ui::keycap(scene, start + (cap_width / 2.0, 0.0), &cap);
        scene.text(&self.label, start + (cap_width + ui::GAP, 0.0), Style::bold(ui::BODY, ink));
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

/// Those hints whose keys are on none of the `tools`, for the controls in use.
pub fn hints(scene: &mut Scene, area: Rect, hints: &[Hint], tools: &[Tool]) {
    let is_on_a_button = |hint: &Hint| {
        let says_it =
            |tool: &Tool| tool.key == hint.key() || tool.label.eq_ignore_ascii_case(&hint.action);
        hint.key().is_some() && tools.iter().any(|tool| tool.key.is_some() && says_it(tool))
    };
    let spoken =
        |hint: &Hint| Some(Hint::new(in_use(hint, scene.viewport.controls)?, &hint.action));
    let rest: Vec<_> =
        hints.iter().filter(|hint| !is_on_a_button(hint)).filter_map(spoken).collect();
    ui::hints(scene, area, &rest);
}

/// What stands for a hint's keys on the controls in use, if anything does.
fn in_use(hint: &Hint, controls: Controls) -> Option<String> {
    match (controls, hint.key(), hint.label()) {
        (Controls::Keys, _, label) => Some(label),
        (Controls::Gamepad, Some(Key::Enter), _) => Some("A".to_owned()),
        (Controls::Gamepad, Some(Key::Escape), _) => Some("B".to_owned()),
        (Controls::Gamepad, _, label) if label.starts_with(['←', '↑', '→', '↓']) => {
            Some(label)
        }
        _ => None,
    }
}
