//! Each player's card: a face that reacts, a score that pops, and a bar that fills toward the win.

use typein_core::scene::motion::{arch, ease_out, lerp, progress};
use typein_core::scene::ui::{self, BODY, GAP, HEADING, MARGIN, RADIUS, SMALL};
use typein_core::scene::{Circle, Paint, Point, Rect, Scene, Style, Vec2};
use typein_core::{Colour, Seat, theme};

use super::Stage;
use super::layout::{FLAT_CARD, TALL_CARD};
use crate::Role;
use crate::art::face::Feeling;
use crate::art::{at, dying, joined};

const POP_SECONDS: f64 = 0.45;
/// How long a face shows what it made of a point.
const REACTION_SECONDS: f64 = 1.4;

/// What a card shows, as far as only the sport knows it.
pub(crate) struct Card {
    /// While there is no point to react to.
    pub feeling: Feeling,
    /// The seconds since the player last won a point, and since the last setback.
    pub since_gain: f64,
    pub since_loss: f64,
    /// Whether the ball is this player's.
    pub is_lit: bool,
    pub badge: Option<String>,
    pub keys: Vec<String>,
}

/// Where the parts of a card lie.
struct Parts {
    face: (Point, f64),
    /// With their sizes.
    name: (Point, f64),
    score: (Point, f64),
    bar: Rect,
    badge: Point,
    reminder: Option<Rect>,
}

impl Parts {
    fn tall(card: Rect) -> Self {
        let row = |down: f64| Point::new(card.center().x, card.y0 + down);
        Self {
            face: (row(88.0), 50.0),
            name: (row(166.0), HEADING),
            score: (row(240.0), 0.58 * card.width()),
            bar: Rect::from_center_size(row(302.0), (card.width() - 2.5 * MARGIN, GAP)),
            badge: row(TALL_CARD),
            reminder: Some(Rect::from_center_size(row(336.0), (card.width() - MARGIN, 0.0))),
        }
    }

    /// The faces are on the outside, and the scores side by side.
    fn flat(card: Rect, seat: Seat) -> Self {
        let outward = if seat == Seat::One { -card.width() } else { card.width() };
        let place =
            |out: f64, down: f64| Point::new(card.center().x + out * outward, card.y0 + down);
        Self {
            face: (place(0.25, 43.0), (card.width() / 6.0).min(27.0)),
            name: (place(0.0, 104.0), BODY),
            score: (place(-0.2, 41.0), (card.width() / 3.0).min(58.0)),
            bar: Rect::from_center_size(place(0.0, 81.0), (card.width() - 3.0 * GAP, GAP / 2.0)),
            badge: place(0.0, 104.0),
            reminder: None,
        }
    }
}

impl Stage<'_> {
    /// `ball` is where the faces look.
    pub fn card(&self, scene: &mut Scene, seat: Seat, card: &Card, ball: Point) {
        let (area, colour) = (self.layout.cards[seat.index()], self.colour(seat));
        let is_tall = area.height() > TALL_CARD.midpoint(FLAT_CARD);
        let parts = if is_tall { Parts::tall(area) } else { Parts::flat(area, seat) };
        if card.is_lit {
            scene.stroke(area.to_rounded_rect(RADIUS + GAP), GAP, colour.at(0.2));
            scene.stroke(area.to_rounded_rect(RADIUS + GAP), 2.5, colour);
        }
        if self.roles[seat.index()] == Role::Nobody {
            roundel(scene, parts.face, colour);
        } else {
            self.reacting_face(scene, seat, card, parts.face, ball);
        }
        self.popping_score(scene, seat, card.since_gain, parts.score);
        self.bar(scene, seat, parts.bar);
        if let Some(row) = parts.reminder {
            self.reminder(scene, seat, &card.keys, row);
        }

        let match_point = self.is_at_match_point(seat).then_some(("Match point", theme::ACCENT));
        let badge = card.badge.as_deref().map(|words| (words, pale(colour))).or(match_point);
        if let Some((words, paper)) = badge {
            ui::pill(scene, parts.badge, words, paper, theme::NIGHT);
        }
        if is_tall || badge.is_none() {
            let (name, (centre, size)) = (self.name(seat), parts.name);
            let style = Style::bold(size, theme::TEXT).centred();
            let size = style.fitting(&name, area.width() - 1.5 * MARGIN).size.max(SMALL);
            scene.text(&name, centre, Style { size, ..style });
        }
    }

    /// The player's keys, or where there are none to show, a rival's flaw or the score that wins.
    fn reminder(&self, scene: &mut Scene, seat: Seat, keys: &[String], row: Rect) {
        let pitch = |key: &String| ui::keycap_width(key) + GAP / 2.0;
        let width: f64 = keys.iter().map(pitch).sum();
        if keys.is_empty() || width > row.width() {
            let rival = match self.roles[seat.index()] {
                Role::Computer(level) => level.rival(),
                _ => None,
            };
            let words = rival.map(|it| it.style).or(self.run.map(|run| run.title));
            let words = words.map_or_else(|| self.stake(), str::to_owned);
            scene.text(&words, row.center(), Style::plain(SMALL, theme::DIM).centred());
            return;
        }
        let mut left = row.center().x - width / 2.0;
        for key in keys {
            ui::keycap(scene, Point::new(left + pitch(key) / 2.0, row.center().y), key);
            left += pitch(key);
        }
    }

    /// What the cards lie on, for the backdrop.
    pub fn card_plates(&self, scene: &mut Scene) {
        for (card, colour) in self.layout.cards.into_iter().zip(self.colours) {
            let plate = card.to_rounded_rect(RADIUS + GAP);
            scene.halo(plate, MARGIN, Colour::BLACK.at(0.35));
            let (top, bottom) =
                (theme::NIGHT.toward(colour, 0.2), theme::NIGHT.toward(colour, 0.03));
            scene.fill(plate, Paint::down(card, top, bottom));
            scene.stroke(plate, 1.0, Paint::down(card, colour.at(0.5), colour.at(0.12)));
        }
        self.pad_plates(scene);
    }

    fn reacting_face(
        &self,
        scene: &mut Scene,
        seat: Seat,
        card: &Card,
        (centre, radius): (Point, f64),
        ball: Point,
    ) {
        let Card { since_gain, since_loss, .. } = *card;
        let feeling = match card.feeling {
            _ if since_gain < REACTION_SECONDS.min(since_loss) => Feeling::Overjoyed,
            _ if since_loss < REACTION_SECONDS => Feeling::Downcast,
            Feeling::Calm if self.is_at_match_point(seat.other()) => Feeling::Worried,
            feeling => feeling,
        };
        let hop = arch(progress(since_gain, POP_SECONDS));
        let slump = arch(progress(since_loss, REACTION_SECONDS));
        let drop = if self.is_lively() { radius * (0.12 * slump - 0.3 * hop) } else { 0.0 };
        self.face(scene, seat, feeling, (centre + Vec2::new(0.0, drop), radius), ball);
    }

    fn popping_score(&self, scene: &mut Scene, seat: Seat, age: f64, (centre, size): (Point, f64)) {
        let (colour, pop) = (self.colour(seat), dying(age, POP_SECONDS));
        if self.is_lively() {
            let ring =
                Circle::new(centre, size * lerp(0.5, 0.85, ease_out(progress(age, POP_SECONDS))));
            scene.stroke(ring, size * pop / 8.0, colour.at(0.5));
        }
        let swell = if self.is_lively() { 1.0 + 0.35 * pop } else { 1.0 };
        scene.placed(at(centre, swell), |scene| {
            let points = match self.run {
                Some(run) if self.roles[seat.index()] == Role::Nobody => run.tries_left,
                Some(_) => self.score.of(Seat::One),
                None => self.score.of(seat),
            };
            let points = points.to_string();
            let style = Style::bold(size, pale(colour).toward(Colour::WHITE, pop)).centred();
            scene.text(&points, Point::ZERO, style);
        });
    }

    /// A notch for each point that the win takes, or for each try.
    fn bar(&self, scene: &mut Scene, seat: Seat, bar: Rect) {
        let points = (self.score.of(seat).min(self.winning_score), self.winning_score);
        let (lit, notches) = self.run.map_or(points, |run| (run.tries_left, run.tries));
        let notch = |point: i32| {
            let edge = |at: f64| lerp(bar.x0, bar.x1, at / f64::from(notches));
            Rect { x0: edge(f64::from(point) + 0.14), x1: edge(f64::from(point) + 0.86), ..bar }
        };
        let colour = self.colour(seat);
        scene.fill(joined((lit..notches).map(notch)), colour.at(0.22));
        scene.fill(joined((0..lit).map(notch)), pale(colour));
    }
}

/// Stands for the wall, on the card of an empty seat.
fn roundel(scene: &mut Scene, (centre, radius): (Point, f64), colour: Colour) {
    for ring in [0.85, 0.52] {
        scene.stroke(Circle::new(centre, ring * radius), 0.16 * radius, colour);
    }
    scene.disc(centre, 0.24 * radius, theme::ACCENT);
}

/// A seat's colour, made light enough for text on a dark ground, or to bear dark text.
pub(super) fn pale(colour: Colour) -> Colour {
    colour.toward(Colour::WHITE, 0.2)
}
