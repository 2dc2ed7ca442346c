//! Pong on every display: see `typein_looks` for how to write the pictures out.

use typein_core::Colour;
use typein_looks::{Sheet, displays, strip};

use crate::paddles::bout::{Bout, PERSON_AND_COMPUTER, TWO_PEOPLE};
use crate::paddles::checks;
use crate::pong::power::{PickUp, Power};
use crate::pong::rules::{News, Pong};
use crate::{Level, Role, Setup};

fn bout(roles: [Role; 2]) -> Bout<Pong> {
    Bout::new(Pong::new, crate::pong::computer, Setup { roles, ..Setup::default() })
}

fn furnished(arena: &str) -> Bout<Pong> {
    let setup = Setup { roles: [Role::Human, Role::Computer(Level::Rival6)], ..Setup::default() };
    Bout::new(Pong::new, crate::pong::computer, setup.with("arena", arena).with("pickups", "more"))
}

fn rally(hits: i32) -> impl Fn(&Pong) -> bool {
    move |game| game.score.hits == hits && game.score.points != [0, 0]
}

fn offers(pick_up: PickUp) -> impl Fn(&Pong) -> bool {
    move |game| game.power == Power::OnCourt(pick_up) && game.ball().is_some()
}

fn is_dead(game: &Pong) -> bool {
    game.ball().is_none()
}

fn is_won(game: &Pong) -> bool {
    game.score.winner.is_some()
}

fn screens() -> Vec<(&'static str, Bout<Pong>)> {
    let (alone, two) = (|| bout(PERSON_AND_COMPUTER), || bout(TWO_PEOPLE));
    let watched = bout([Level::Easy, Level::Hard].map(Role::Computer));
    let calm = two().viewed(|view| (view.less_motion, view.colour_blind) = (true, true));
    vec![
        ("countdown", two().wait(75)),
        ("hit", alone().until(rally(3)).wait(11)),
        ("demon", alone().until(rally(6)).wait(34)),
        ("goal", two().until(rally(2)).until(is_dead).wait(30)),
        ("match-point", two().until(|game| game.score.is_match_point(11)).wait(70)),
        ("won", two().until(is_won).wait(150)),
        ("watched", watched.until(rally(9)).wait(20)),
        ("less-motion", calm.until(rally(8)).wait(22)),
        ("big-ball", alone().until(offers(PickUp::BigBall)).wait(16)),
        (
            "big-paddles",
            two().until(|game| matches!(game.power, Power::BigPaddles { .. })).wait(20),
        ),
        ("bumpers", furnished("bumpers").until(offers(PickUp::Shrink)).wait(16)),
        (
            "shield",
            furnished("open").until(|game| matches!(game.power, Power::Shield { .. })).wait(20),
        ),
        ("one-up", alone().until(offers(PickUp::OneUp)).wait(16)),
        (
            "one-up-taken",
            alone().until(|game| matches!(game.news, Some(News::OneUp { .. }))).wait(20),
        ),
    ]
}

#[test]
fn every_screen_can_be_read() {
    let mut sheet = Sheet::new("pong");
    for (name, bout) in screens() {
        sheet.add(name, |viewport| bout.scene(viewport));
    }
    sheet.finish();
}

#[test]
fn no_moment_flashes() {
    let (start, monitor) = (|| bout(PERSON_AND_COMPUTER), displays()[0].0);
    strip("pong-hit", &start().before(5, rally(3)).frames(monitor, 36));
    strip("pong-demon", &start().before(6, rally(6)).frames(monitor, 120));
    strip("pong-goal", &start().until(rally(6)).before(8, is_dead).frames(monitor, 84));
    strip("pong-win", &start().before(10, is_won).frames(monitor, 132));
}

checks::shared_tests!();

#[test]
fn the_ball_glides_between_ticks() {
    let start = bout(TWO_PEOPLE).until(rally(1));
    checks::glides(start, 200, Colour::WHITE.into());
}
