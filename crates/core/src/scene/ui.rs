//! The one scale of type and spacing, and the one set of buttons.

use super::{Paint, Point, Rect, Scene, Style, Vec2};
use crate::{Colour, Hint, Spot, theme};

/// The least that is readable on a phone.
pub const SMALL: f64 = 14.0;
pub const BODY: f64 = 17.0;
pub const HEADING: f64 = 24.0;
pub const TITLE: f64 = 40.0;
pub const DISPLAY: f64 = 72.0;

/// Distances are multiples of this.
pub const GAP: f64 = 8.0;
pub const MARGIN: f64 = 2.0 * GAP;
pub const RADIUS: f64 = 14.0;
/// The least that a finger can be sure to hit.
pub const TARGET: f64 = 44.0;
pub const KEYCAP: f64 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The one that the screen is for, or the one that the keys are on.
    Main,
    Plain,
    /// It cannot be pressed now.
    Idle,
}

/// A card that sets text off from what is behind it.
pub fn panel(scene: &mut Scene, area: Rect) {
    let card = area.to_rounded_rect(RADIUS + GAP);
    scene.halo(card + Vec2::new(0.0, GAP / 2.0), MARGIN, Colour::BLACK.at(0.3));
    scene.fill(card, theme::PANEL);
    scene.stroke(card, 1.0, Colour::WHITE.at(0.12));
}

pub fn button(scene: &mut Scene, area: Rect, label: &str, kind: Button, spot: Spot) {
    let style = Style::bold(BODY, button_face(scene, area, kind)).centred();
    let size = style.fitting(label, area.width() - MARGIN).size.max(SMALL);
    scene.text(label, area.center(), Style { size, ..style });
    if kind != Button::Idle {
        scene.target(area, spot, label).radius = Some(RADIUS);
    }
}

/// A button with nothing on it. Returns the ink for what is to be.
pub fn button_face(scene: &mut Scene, area: Rect, kind: Button) -> Colour {
    let face = area.to_rounded_rect(RADIUS);
    match kind {
        Button::Main => {
            scene.halo(face, GAP, theme::ACCENT.at(0.22));
            let warm = theme::ACCENT.toward(theme::SEATS[0], 0.35);
            scene.fill(face, Paint::down(area, theme::ACCENT.toward(Colour::WHITE, 0.15), warm));
            theme::NIGHT
        }
        Button::Plain => {
            scene.fill(face, theme::PANEL.toward(theme::LINE, 0.3).at(0.9));
            scene.stroke(face, 1.0, Colour::WHITE.at(0.14));
            theme::TEXT
        }
        Button::Idle => {
            scene.fill(face, theme::NIGHT.at(0.75));
            scene.stroke(face, 1.0, Colour::WHITE.at(0.08));
            theme::DIM
        }
    }
}

pub fn keycap_width(key: &str) -> f64 {
    (Style::bold(SMALL, theme::TEXT).width(key) + 1.5 * GAP).max(KEYCAP)
}

/// A key of the keyboard, or a gamepad's button.
pub fn keycap(scene: &mut Scene, centre: Point, key: &str) {
    let cap = Rect::from_center_size(centre, (keycap_width(key), KEYCAP)).to_rounded_rect(6.0);
    scene.fill(cap + Vec2::new(0.0, 2.5), theme::NIGHT);
    scene.fill(cap, theme::PANEL.toward(theme::LINE, 0.6));
    scene.stroke(cap, 1.0, Colour::WHITE.at(0.25));
    scene.text(key, centre, Style::bold(SMALL, theme::TEXT).centred());
}

/// A centred row of hints. Those that do not fit are left out, the last one last.
pub fn hints(scene: &mut Scene, area: Rect, hints: &[impl Clone + Into<Hint>]) {
    let style = Style::plain(SMALL, theme::TEXT.toward(theme::DIM, 0.4));
    let width = |hint: &Hint| keycap_width(&hint.label()) + GAP + style.width(&hint.action);
    let total = |shown: &[_]| shown.iter().map(|it| width(it) + MARGIN).sum::<f64>() - MARGIN;
    let mut shown: Vec<Hint> = hints.iter().cloned().map(Into::into).collect();
    while total(&shown) > area.width() && !shown.is_empty() {
        shown.remove(shown.len().saturating_sub(2));
    }
    let Point { mut x, y } = area.center() - Vec2::new(total(&shown) / 2.0, 0.0);
    for hint in shown {
        let cap = keycap_width(&hint.label());
        keycap(scene, Point::new(x + cap / 2.0, y), &hint.label());
        scene.text(&hint.action, Point::new(x + cap + GAP, y), style);
        x += width(&hint) + MARGIN;
    }
}

/// A few words on a lozenge. Returns what it covers.
pub fn pill(scene: &mut Scene, centre: Point, text: &str, paper: Colour, ink: Colour) -> Rect {
    let style = Style::bold(SMALL, ink).centred();
    let area = Rect::from_center_size(centre, (style.width(text) + 3.0 * GAP, 2.0 * SMALL));
    scene.fill(area.to_rounded_rect(SMALL), paper);
    scene.text(text, centre, style);
    area
}

/// Splits an area into equal parts, side by side and a gap apart.
pub fn columns(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = (area.width() + GAP) / count as f64;
    let first = area.with_size((pitch - GAP, area.height()));
    (0..count).map(move |index| first + Vec2::new(pitch * index as f64, 0.0))
}
