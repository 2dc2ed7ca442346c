//! What is put into words: on the players' cards, between rallies, and in passing during one.

use typein_core::scene::motion::{lerp, progress};
use typein_core::scene::{Point, Scene, ui};
use typein_core::{Colour, Seat, theme};

use super::{Artist, COURT, DARK};
use crate::art::face::Feeling;
use crate::paddles::stage::{Banner, Card};
use crate::paddles::{Dated, seconds, seconds_left};
use crate::pong::draw::goal_title;
use crate::pong::event::{Demon, Event, GOAL_HOLD_SECONDS};
use crate::pong::power::{PickUp, Power};
use crate::pong::rules::{DEMON_POINTS, News, Phase};

/// Shares of the way down the court, for announcements and for a caption during play.
const NEWS_ROW: f64 = 0.25;
const CAPTION_ROW: f64 = 0.73;
const CAPTION_SECONDS: f64 = 1.8;
const FADING_SECONDS: f64 = 0.2;
const PLEASED_SECONDS: f64 = 0.5;

impl Artist<'_> {
    pub(super) fn card_of(&self, seat: Seat) -> Card {
        let since_goal_against = |who| {
            self.past.age_of(|event| matches!(event, Event::RallyEnds { news: News::Goal { side, .. }, .. } if side.owner() == who))
        };
        let since_robbed = self.past.age_of(|event| {
            event == Event::PickUpTaken { pick_up: PickUp::OneUp, seat: Some(seat.other()) }
        });
        let badge = match self.game.power {
            Power::BigPaddles { seat: owner, ticks_left } if owner == seat => {
                Some(format!("Big: {} s", seconds_left(ticks_left)))
            }
            Power::SmallPaddles { seat: owner, ticks_left } if owner == seat => {
                Some(format!("Tiny: {} s", seconds_left(ticks_left)))
            }
            Power::Shield { seat: owner, ticks_left } if owner == seat => {
                Some(format!("Shield: {} s", seconds_left(ticks_left)))
            }
            _ => self.game.is_demon().then(|| format!("Goals ×{DEMON_POINTS}")),
        };
        Card {
            feeling: self.feeling(seat),
            since_gain: since_goal_against(seat.other()),
            since_loss: since_goal_against(seat).min(since_robbed),
            is_lit: self.game.possessor == Some(seat),
            badge,
            keys: self
                .stage
                .buttons(seat)
                .map_or(Vec::new(), |it| vec![it.up, it.left, it.down, it.right]),
        }
    }

    fn feeling(&self, seat: Seat) -> Feeling {
        let next_side = self.game.ball().and_then(|ball| ball.next_contact(0));
        let is_threatened = next_side.is_some_and(|(side, _)| side.owner() == seat);
        let since_hit = self
            .past
            .age_of(|event| matches!(event, Event::Hit { side, .. } if side.owner() == seat));
        match is_threatened {
            _ if since_hit < PLEASED_SECONDS => Feeling::Pleased,
            true if self.game.is_demon() => Feeling::Worried,
            true => Feeling::Keen,
            false => Feeling::Calm,
        }
    }

    fn row(&self, share: f64) -> Point {
        self.to_screen * Point::new(COURT.center().x, lerp(COURT.y0, COURT.y1, share))
    }

    pub(super) fn news(&self, scene: &mut Scene) {
        let Phase::Serve { ticks_left } = self.game.phase else { return };
        let (centre, left) =
            (self.row(NEWS_ROW), seconds(f64::from(ticks_left) - self.between_ticks));
        let Some(ending) = self.last_ending() else {
            self.stage.countdown(scene, centre, left);
            return self.stage.terms(scene, self.row(CAPTION_ROW));
        };
        let (title, detail, colour) = match ending.what.0 {
            News::Goal { side, points, own, .. } => {
                let scorer = side.owner().other();
                let stake =
                    if self.stage.is_at_match_point(scorer) { " · match point" } else { "" };
                let gain = format!("+{points} to {}{stake}", self.stage.name(scorer));
                (goal_title(points, own), gain, self.stage.colour(scorer))
            }
            _ => ("LET", "Only walls for too long".to_owned(), theme::TEXT),
        };
        let age = ending.age - GOAL_HOLD_SECONDS;
        self.stage.banner(
            scene,
            centre,
            &Banner { title: title.to_owned(), detail, colour, age, left },
        );
    }

    /// One short line about something that has just changed. The ball is drawn over it.
    pub(super) fn caption(&self, scene: &mut Scene) {
        let news = self.past.latest(|event| self.words_for(event));
        let Some(Dated { what: (words, colour), age, .. }) = news else { return };
        if self.game.ball().is_some() {
            scene.faded(progress(age.min(CAPTION_SECONDS - age), FADING_SECONDS), |scene| {
                ui::pill(scene, self.row(CAPTION_ROW), &words, DARK, colour);
            });
        }
    }

    fn words_for(&self, event: Event) -> Option<(String, Colour)> {
        let (pick_up, seat) = match event {
            Event::Hit { demon: Demon::Wakes, .. } => {
                return Some((format!("DEMON: a goal is worth {DEMON_POINTS}"), self.fire()[2]));
            }
            Event::PickUpTaken { pick_up, seat } => (pick_up, seat),
            _ => return None,
        };
        let words = match pick_up {
            PickUp::BigBall => "Big ball".to_owned(),
            PickUp::BigPaddles => format!("Big paddles for {}", self.stage.name(seat?)),
            PickUp::Shrink => format!("Tiny paddles for {}", self.stage.name(seat?.other())),
            PickUp::Shield => format!("A shield for {}", self.stage.name(seat?)),
            PickUp::OneUp => {
                let had_none =
                    matches!(self.game.news, Some(News::OneUp { took_point: false, .. }));
                let loss = if had_none { "has no point to lose" } else { "loses a point" };
                format!("1UP: {} {loss}", self.stage.name(seat?.other()))
            }
        };
        Some((words, pick_up.colour()))
    }
}
