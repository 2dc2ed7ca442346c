//! The paragraphs beside the calculator's grid.

use super::incoming;
use crate::battleship::draw::words;
use crate::battleship::game::{Game, Phase, Review};
use crate::battleship::rules::{Answer, Shot};

pub fn of_review(game: &Game, review: &Review) -> Vec<String> {
    let verdict = review.verdict();
    let is_yours = words::is_you(game, review.seat);
    vec![
        if is_yours { "You".to_owned() } else { format!("Player {}", review.seat.number()) },
        format!("{}/{}", review.index + 1, review.verdicts.len()),
        format!("{} {}%", verdict.shot.square, verdict.chance),
        format!("Best {} {}%", verdict.best, verdict.best_chance),
        format!("Mean {}%", review.mean_quality()),
    ]
}

fn answer(shot: Shot) -> String {
    match shot.answer {
        Answer::Miss => "Miss".to_owned(),
        Answer::Hit => "Hit!".to_owned(),
        Answer::Sunk(ship) => format!("Hit! {ship} sunk!"),
    }
}

pub fn of_game(game: &Game) -> Vec<String> {
    let mut messages = Vec::new();
    let is_own_news = game.phase == Phase::Report
        || !game.is_human(game.viewer)
        || game.battle().winner() == Some(game.viewer);
    let news = incoming(game).or(game.last_shot().filter(|_| is_own_news));
    if let Some((seat, shot)) = news {
        let shooter = if seat == game.viewer { "" } else { "Enemy " };
        messages.push(format!("{shooter}{}", shot.square));
        if game.since_shot >= game.timing.report_ticks || game.phase == Phase::Over {
            messages.push(answer(shot));
        }
    }
    let is_own_turn = game.phase != Phase::Firing || game.battle().turn() == Some(game.viewer);
    messages.push(match (game.proven_winner(), game.menu()) {
        (Some(winner), _) if words::is_you(game, winner) => "You win!".to_owned(),
        (Some(winner), _) if words::is_you(game, winner.other()) => "You lose".to_owned(),
        (Some(winner), _) => format!("Player {} wins!", winner.number()),
        (_, Some(menu)) => menu.title,
        _ if game.is_spelling() => format!("What row? {}_", words::spelled(game)),
        _ if game.is_aiming() && is_own_turn => "What col?".to_owned(),
        _ if game.is_aiming() => "Wait...".to_owned(),
        _ => String::new(),
    });
    if game.menu().is_none() {
        messages.extend(game.notice.as_ref().map(|notice| notice.text.clone()));
    }
    messages
}
