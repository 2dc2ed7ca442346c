//! The end of a match: the winner is crowned in a shower of confetti.

use typein_core::scene::motion::{arch, heading, lerp, overshoot, progress};
use typein_core::scene::ui::{self, BODY, Button, GAP, MARGIN, TARGET, TITLE};
use typein_core::scene::{Affine, Controls, Paint, Point, Rect, Scene, Style, Vec2, polygon};
use typein_core::{Colour, Key, Seat, Spot, theme};

use super::Stage;
use super::announce::{SLANT, plate};
use super::card::pale;
use crate::art::face::Feeling;
use crate::art::particles::{CONFETTI_SECONDS, confetti};
use crate::art::{at, joined};

/// The last point is seen to be won before the result comes up.
const WAIT_SECONDS: f64 = 0.7;
const ENTRANCE_SECONDS: f64 = 0.24;
/// The buttons come later still, so that a finger that was playing does not land on one.
const BUTTON_SECONDS: f64 = 0.6;
/// After this long nothing moves any more, and the display can rest.
pub(crate) const CELEBRATION_SECONDS: f64 = WAIT_SECONDS + CONFETTI_SECONDS;
const HOPS: f64 = 6.0;
const HOP_SECONDS: f64 = 0.5;
const RAYS: u32 = 16;

/// The room that the result is drawn for, and how far it is enlarged at most.
const ROOM: (f64, f64) = (390.0, 480.0);
const LARGEST_ZOOM: f64 = 1.5;
/// Rows, down from the middle of the display.
const FACE_ROW: f64 = -86.0;
const BOARD_ROWS: (f64, f64) = (-12.0, 140.0);
const TITLE_ROW: f64 = 28.0;
const SCORE_ROW: f64 = 78.0;
const RALLY_ROW: f64 = 117.0;
const BUTTON_ROW: f64 = 188.0;
const FACE_RADIUS: f64 = 64.0;
const BOARD_WIDTH: f64 = 430.0;
const BUTTONS_WIDTH: f64 = 400.0;

impl Stage<'_> {
    /// The scene that takes the court's place, a little after the last point of a match.
    pub fn result(&self, since_last_point: f64) -> Option<Scene> {
        let age = since_last_point - WAIT_SECONDS;
        let winner = self.score.winner.filter(|_| age > 0.0)?;
        let (area, colour) = (self.view.viewport.area(), self.colour(winner));
        let zoom = (area.width() / ROOM.0).min(area.height() / ROOM.1).min(LARGEST_ZOOM);
        let row = |down: f64| area.center() + Vec2::new(0.0, down * zoom);

        let mut scene = Scene::new(self.view.viewport, theme::NIGHT);
        scene.fade = 1.0 - progress(age, ENTRANCE_SECONDS) as f32;
        rays(&mut scene, row(FACE_ROW), colour);
        scene.end_backdrop();
        if self.is_lively() {
            confetti(&mut scene, age, [colour, pale(colour), theme::ACCENT, theme::TEXT]);
        }
        self.champion(&mut scene, winner, (row(FACE_ROW), FACE_RADIUS * zoom), age);

        let width = (BOARD_WIDTH * zoom).min(area.width() - 4.0 * MARGIN);
        let board =
            Rect::from_points(row(BOARD_ROWS.0), row(BOARD_ROWS.1)).inflate(width / 2.0, 0.0);
        plate(&mut scene, board, colour);
        let total = self.run.map(|run| run.total(self.score));
        let title = total.unwrap_or_else(|| format!("{} wins!", self.name(winner))).to_uppercase();
        let style = Style::bold(1.15 * TITLE * zoom, theme::TEXT).centred();
        scene.placed(at(row(TITLE_ROW), 1.0) * Affine::skew(-SLANT, 0.0), |scene| {
            scene.text(&title, Point::ZERO, style.fitting(&title, width - 3.0 * MARGIN));
        });
        match self.run {
            Some(run) => {
                let style = Style::bold(0.7 * TITLE * zoom, pale(colour)).centred();
                scene.text(run.title, row(SCORE_ROW), style);
            }
            None => self.final_score(&mut scene, winner, row(SCORE_ROW), zoom),
        }
        let rally = format!("Longest rally: {}", self.score.longest_rally);
        scene.text(&rally, row(RALLY_ROW), Style::plain(BODY, theme::TEXT).centred());
        if age > BUTTON_SECONDS && self.people().next().is_some() {
            let shown = progress(age - BUTTON_SECONDS, ENTRANCE_SECONDS);
            scene.faded(shown, |scene| self.what_next(scene, row(BUTTON_ROW)));
        }
        Some(scene)
    }

    fn champion(&self, scene: &mut Scene, winner: Seat, (centre, radius): (Point, f64), age: f64) {
        let age = if self.is_lively() { age } else { f64::INFINITY };
        let hops = (age / HOP_SECONDS).min(HOPS);
        let height = 0.3 * radius * arch(hops.fract()) * (1.0 - hops / HOPS);
        let radius = radius * lerp(0.3, 1.0, overshoot(progress(age, ENTRANCE_SECONDS)));
        let centre = centre - Vec2::new(0.0, height);
        self.face(scene, winner, Feeling::Overjoyed, (centre, radius), centre);
    }

    /// Each player's points, with the loser's face beside the loser's.
    fn final_score(&self, scene: &mut Scene, winner: Seat, centre: Point, zoom: f64) {
        let style = Style::bold(TITLE * zoom, theme::DIM);
        let gap = scene.text("–", centre, style.centred()).width() / 2.0 + GAP * zoom;
        for (seat, style, way) in
            [(Seat::One, style.right_aligned(), -1.0), (Seat::Two, style, 1.0)]
        {
            let (points, style) =
                (self.score.of(seat).to_string(), style.inked(pale(self.colour(seat))));
            let written = scene.text(&points, centre + Vec2::new(way * gap, 0.0), style);
            if seat != winner {
                let beside =
                    centre + Vec2::new(way * (gap + written.width() + 0.9 * style.size), 0.0);
                self.face(scene, seat, Feeling::Downcast, (beside, 0.45 * style.size), beside);
            }
        }
    }

    fn what_next(&self, scene: &mut Scene, centre: Point) {
        let width = BUTTONS_WIDTH.min(scene.area().width() - 2.0 * MARGIN);
        let row = Rect::from_center_size(centre, (width, TARGET + GAP));
        let choices = [("Play again", Button::Main, 'r'), ("Menu", Button::Plain, 'q')];
        for (area, (label, kind, key)) in ui::columns(row, choices.len()).zip(choices) {
            ui::button(scene, area, label, kind, Spot::Key(Key::Char(key)));
            let name = match self.view.viewport.controls {
                Controls::Keys => key.to_uppercase().to_string(),
                Controls::Gamepad => if kind == Button::Main { "A" } else { "Start" }.to_owned(),
                Controls::Touch => continue,
            };
            let inside = area.x0 + GAP + ui::keycap_width(&name) / 2.0;
            ui::keycap(scene, Point::new(inside, area.center().y), &name);
        }
    }
}

fn rays(scene: &mut Scene, centre: Point, colour: Colour) {
    let reach = 0.75 * scene.area().size().max_side();
    scene.glow(centre, reach, colour.at(0.6));
    let rays = (0..RAYS).map(|ray| {
        let tip = |edge: f64| centre + heading((f64::from(ray) + edge) / f64::from(RAYS)) * reach;
        polygon([centre, tip(0.0), tip(0.5)])
    });
    let light = [(0.0, pale(colour).at(0.55)), (0.35, colour.at(0.22)), (1.0, colour.at(0.0))];
    scene.fill(joined(rays), Paint::radial(centre, reach, light));
}
