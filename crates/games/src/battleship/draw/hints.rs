//! The keys that matter in each phase.

use crate::Board;
use crate::battleship::game::{Game, Phase};

const CHOOSE: (&str, &str) = ("↑↓", "choose");
const SELECT: (&str, &str) = ("Enter", "select");
const AIM: (&str, &str) = ("←↑↓→", "aim");
const OPTIONS: (&str, &str) = ("Del", "options");

pub fn of(game: &Game) -> Vec<(&'static str, &'static str)> {
    let squares = match game.battle().board() {
        Board::Small => "A-H 1-8",
        Board::Classic => "A-J 1-10",
    };
    let hint = ("?", if game.shows_hint() { "hint off" } else { "hint" });
    let hints: &[_] = match game.phase {
        _ if game.dialog.is_some() => &[CHOOSE, SELECT, ("Esc", "cancel")],
        Phase::Opening | Phase::Heading(_) => &[CHOOSE, SELECT, ("Esc", "back")],
        Phase::Ships => &[CHOOSE, SELECT, ("R", "random"), OPTIONS],
        Phase::Berth(..) => &[(squares, "place"), ("←↑↓→", "move"), ("Space", "turn"), OPTIONS],
        Phase::Firing if game.offers_hint() => &[(squares, "fire"), AIM, hint, OPTIONS],
        Phase::Firing if game.is_aiming() => &[(squares, "fire"), AIM, OPTIONS],
        Phase::Firing => &[OPTIONS],
        Phase::Report | Phase::HandOver => &[("Enter", "go on"), OPTIONS],
        Phase::Over => &[("R", "rematch"), ("V", "review"), ("Q", "quit")],
        Phase::Review => &[("←→", "shot"), ("↑↓", "other side"), ("Esc", "back")],
    };
    hints.to_vec()
}
