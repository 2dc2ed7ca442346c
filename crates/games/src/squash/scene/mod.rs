//! Squash for a display of pixels: a maple court, seen from high above its glass back wall.

mod ball;
mod camera;
mod court;
mod gallery;
#[cfg(test)]
mod looks;
mod racket;
mod rally;
mod stands;
mod target;

use typein_core::scene::Scene;
use typein_core::{Colour, Seat, theme};

use super::court::paddle_row;
use super::mode::Mode;
use super::rules::{Event, Phase, Squash};
use crate::art::face::Feeling;
use crate::paddles::stage::{Banner, Card, Proportions, Stage};
use crate::paddles::{Past, Sport, Viewing, seconds};
use camera::{Camera, WIDTH};

const PROPORTIONS: Proportions = Proportions { flattest: 0.84, tallest: 1.3 };
const HALL: Colour = Colour::hex(0x120d1c);
/// Orange would be lost on the wood. Some eyes take pink for blue, and have cream in its place.
const SEATS: [Colour; 2] = [Colour::hex(0xff4f8b), Colour::hex(0x3d9bff)];
const COLOUR_BLIND_SEATS: [Colour; 2] = [Colour::hex(0xfff2b8), SEATS[1]];
/// The rows on which things are announced.
const NEWS_ROW: f64 = 6.0;
const TERMS_ROW: f64 = 12.4;
/// A rally of this length is worth a mention, and at the next the hall is as loud as it gets.
const NOTABLE_HITS: i32 = 6;
const THRILLING_HITS: f64 = 20.0;
/// A striker looks worried when the ball is falling this many columns away.
const FAR_COLUMNS: i32 = 9;
const PLEASED_SECONDS: f64 = 0.5;

pub(super) fn scene(game: &Squash, viewing: &Viewing, past: &Past<Event>) -> Scene {
    let colours = if viewing.view.colour_blind { COLOUR_BLIND_SEATS } else { SEATS };
    let mut stage =
        Stage::new(viewing, (&game.score, game.tuning.winning_score), PROPORTIONS, colours);
    stage.run = game.run();
    if let Some(result) = stage.result(past.age_of(|_| true)) {
        return result;
    }
    let camera = Camera::new(stage.layout.court);
    let mut scene = Scene::new(viewing.view.viewport, HALL);
    Artist { game, past, stage, camera, between_ticks: viewing.between_ticks }.draw(&mut scene);
    scene
}

struct Artist<'a> {
    game: &'a Squash,
    past: &'a Past<Event>,
    stage: Stage<'a>,
    camera: Camera,
    between_ticks: f64,
}

impl Artist<'_> {
    fn draw(&self, scene: &mut Scene) {
        stands::draw(scene, &self.camera);
        court::draw(scene, &self.camera);
        self.stage.card_plates(scene);
        scene.end_backdrop();

        self.gallery(scene);
        self.wall_marks(scene);
        self.targets(scene);
        self.rally_count(scene);
        self.spotlight(scene);
        self.rackets(scene);
        self.impacts(scene);
        let ball = self.ball(scene);
        for seat in Seat::BOTH {
            self.stage.card(scene, seat, &self.card_of(seat), ball);
        }
        if self.game.score.winner.is_none() {
            self.controls(scene);
            self.news(scene);
        }
    }

    fn card_of(&self, seat: Seat) -> Card {
        let since_miss_by =
            |who| self.past.age_of(|it| matches!(it, Event::Miss { seat, .. } if seat == who));
        let is_striker = seat == self.game.striker && self.game.score.winner.is_none();
        let is_here = self.stage.people().any(|person| person == seat);
        let shows_turn = is_striker && !self.game.is_alone && !self.stage.is_at_match_point(seat);
        let (since_gain, since_loss) = match self.game.mode {
            Mode::Match => (since_miss_by(seat.other()), since_miss_by(seat)),
            _ if !self.game.seats().any(|it| it == seat) => (f64::INFINITY, f64::INFINITY),
            _ => (self.since_run_point(), self.past.age_of(|it| matches!(it, Event::Miss { .. }))),
        };
        Card {
            feeling: self.feeling(seat),
            since_gain,
            since_loss,
            is_lit: is_striker,
            badge: shows_turn.then(|| if is_here { "Your ball" } else { "To play" }.to_owned()),
            keys: self.stage.buttons(seat).map_or(Vec::new(), |keys| vec![keys.left, keys.right]),
        }
    }

    fn since_run_point(&self) -> f64 {
        self.past.age_of(|event| match event {
            Event::Hit { hits, .. } if self.game.mode == Mode::Together => {
                hits == self.game.score.longest_rally
            }
            Event::Hit { .. } => self.game.mode == Mode::Survival,
            Event::Shot { is_true, .. } => is_true,
            _ => false,
        })
    }

    fn feeling(&self, seat: Seat) -> Feeling {
        let Some(ball) = self.game.ball() else { return Feeling::Calm };
        let is_far = (ball.column - self.game.paddles[seat.index()].column).abs() > FAR_COLUMNS;
        match seat == self.game.striker {
            true if ball.row > paddle_row(seat) || (ball.dy > 0 && is_far) => Feeling::Worried,
            true => Feeling::Keen,
            false if self.since_hit_by(seat) < PLEASED_SECONDS => Feeling::Pleased,
            false => Feeling::Calm,
        }
    }

    fn since_hit_by(&self, who: Seat) -> f64 {
        self.past.age_of(|event| matches!(event, Event::Hit { seat, .. } if seat == who))
    }

    fn news(&self, scene: &mut Scene) {
        let Phase::Serve { ticks_left, .. } = self.game.phase else { return };
        let left = seconds(f64::from(ticks_left) - self.between_ticks);
        let centre = self.camera.floor(WIDTH / 2.0, NEWS_ROW);
        let miss = self.past.latest(|event| match event {
            Event::Miss { seat, hits, .. } => Some((seat, hits)),
            _ => None,
        });
        let Some(miss) = miss else {
            self.stage.countdown(scene, centre, left);
            return self.stage.terms(scene, self.camera.floor(WIDTH / 2.0, TERMS_ROW));
        };
        let (loser, hits) = miss.what;
        let (winner, name) = (loser.other(), self.stage.name(loser.other()));
        let (title, colour) = match hits {
            _ if self.stage.is_at_match_point(winner) => ("MATCH POINT".to_owned(), theme::ACCENT),
            NOTABLE_HITS.. => (format!("{hits}-HIT RALLY"), self.stage.colour(winner)),
            _ if self.stage.run.is_some() => ("MISSED".to_owned(), theme::TEXT),
            _ => ("POINT".to_owned(), self.stage.colour(winner)),
        };
        let detail = self.stage.run.map_or(format!("+1 to {name}"), |run| run.remainder());
        let banner = Banner { title, detail, colour, age: miss.age, left };
        self.stage.banner(scene, centre, &banner);
    }
}
