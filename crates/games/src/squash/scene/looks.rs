//! Squash on every display: see `typein_looks` for how to write the pictures out.

use typein_core::Colour;
use typein_looks::{Sheet, displays, strip};

use crate::paddles::bout::{Bout, PERSON_AND_COMPUTER, TWO_PEOPLE};
use crate::paddles::checks;
use crate::squash::rules::Squash;
use crate::{Level, Role, Setup};

fn bout(roles: [Role; 2]) -> Bout<Squash> {
    Bout::new(Squash::new, crate::squash::computer, Setup { roles, ..Setup::default() })
}

fn run(mode: &str, role: Role) -> Bout<Squash> {
    let setup = Setup { roles: [role, Role::Human], ..Setup::default() };
    let setup = setup.with("mode", mode).with("handicap1", "long");
    Bout::new(Squash::new, crate::squash::computer, crate::squash::GAME.seated(setup))
}

fn rally(hits: i32) -> impl Fn(&Squash) -> bool {
    move |game| game.score.hits == hits && game.score.points[0] > 3
}

fn is_won(game: &Squash) -> bool {
    game.score.winner.is_some()
}

fn screens() -> Vec<(&'static str, Bout<Squash>)> {
    let (alone, two) = (|| bout(PERSON_AND_COMPUTER), || bout(TWO_PEOPLE));
    let watched = bout([Level::Easy, Level::Hard].map(Role::Computer));
    let calm = two().viewed(|view| (view.less_motion, view.colour_blind) = (true, true));
    vec![
        ("countdown", two().wait(75)),
        ("hit", alone().until(rally(3)).wait(7)),
        ("long-rally", two().until(rally(16)).wait(42)),
        ("point", alone().until(rally(7)).until(|game| game.ball().is_none()).wait(25)),
        ("match-point", two().until(|game| game.score.is_match_point(21)).wait(30)),
        ("won", alone().until(is_won).wait(150)),
        ("watched", watched.until(rally(8)).wait(70)),
        ("less-motion", calm.until(rally(9)).wait(6)),
        ("survival", run("survival", Role::Human).until(|game| game.tries_used == 1).wait(25)),
        ("targets", run("targets", Role::Human).until(|game| game.score.points[0] == 3).wait(9)),
        ("together", run("together", Role::Human).until(|game| game.score.hits == 5).wait(20)),
        ("run-over", run("survival", Role::Computer(Level::Rival5)).until(is_won).wait(150)),
        ("first-point", alone().until(|game| game.score.points != [0, 0]).wait(40)),
    ]
}

#[test]
fn every_screen_can_be_read() {
    let mut sheet = Sheet::new("squash");
    for (name, bout) in screens() {
        sheet.add(name, |viewport| bout.scene(viewport));
    }
    sheet.finish();
}

#[test]
fn every_rival_can_be_read() {
    let mut sheet = Sheet::new("rivals");
    for pair in Level::RIVALS.chunks(2) {
        let bout = bout([pair[0], pair[1]].map(Role::Computer)).wait(200);
        sheet.add(&pair[0].to_string(), |viewport| bout.scene(viewport));
    }
    sheet.finish();
}

#[test]
fn no_moment_flashes() {
    let (start, monitor) = (|| bout(PERSON_AND_COMPUTER), displays()[0].0);
    strip("squash-hit", &start().before(5, rally(3)).frames(monitor, 24));
    strip("squash-rally", &start().until(rally(14)).frames(monitor, 120));
    let lost = start().until(rally(7)).before(14, |game| game.ball().is_none());
    strip("squash-point", &lost.frames(monitor, 84));
    strip("squash-win", &start().before(10, is_won).frames(monitor, 132));
}

checks::shared_tests!();

#[test]
fn the_ball_glides_between_ticks() {
    checks::glides(bout(TWO_PEOPLE).until(rally(1)), 300, Colour::WHITE.at(0.9));
}
