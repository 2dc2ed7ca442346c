//! What can be agreed before a match of either game: its length, and who is given a hand.

use typein_core::Seat;

use crate::setup::choice;
use crate::{Game, GameOption, Rules, Setup, Values};

choice! { Handicap { #[default] None, Long, Slow, Both } }

pub(crate) const HANDICAPS: [GameOption; 2] = [
    handicap(
        "handicap1",
        "Handicap 1",
        "Gives player 1 of Squash or Pong a long paddle, a slow ball, or both",
    ),
    handicap("handicap2", "Handicap 2", "The same for player 2"),
];

const fn handicap(name: &'static str, label: &'static str, help: &'static str) -> GameOption {
    let choices = &[("none", ""), ("long", "paddle"), ("slow", "ball"), ("both", "long, slow")];
    let values = Values::OneOf { choices, default: "none" };
    GameOption { name, label: Some(label), help: Some(help), values }
}

pub(crate) const fn winning_score(default: i32, help: &'static str) -> GameOption {
    let values = Values::UpTo { most: 98, default };
    GameOption { name: "to", label: Some("First to"), help: Some(help), values }
}

impl Handicap {
    pub fn of(setup: &Setup) -> [Self; 2] {
        Seat::BOTH.map(|seat| remastered(setup, HANDICAPS[seat.index()].name))
    }

    pub fn has_long_paddle(self) -> bool {
        matches!(self, Self::Long | Self::Both)
    }

    pub fn has_slow_ball(self) -> bool {
        matches!(self, Self::Slow | Self::Both)
    }
}

/// A choice that the original did not have, and so takes the default under its rules.
pub(crate) fn remastered<T: Default + std::str::FromStr>(setup: &Setup, option: &str) -> T {
    setup.get(option).filter(|_| setup.rules == Rules::Remastered).unwrap_or_default()
}

pub(crate) fn heeds(setup: &Setup, option: &str) -> bool {
    setup.rules == Rules::Remastered || matches!(option, "rules" | "speed" | "to")
}

/// The game's own options that are not at their defaults, with their values.
fn changed(game: Game, setup: &Setup) -> impl Iterator<Item = (&'static str, &str)> {
    game.about().options.iter().filter_map(move |option| {
        let value = setup.options.get(option.name)?.as_str();
        let is_default = match option.values {
            Values::OneOf { default, .. } => value == default,
            Values::UpTo { default, .. } => value.parse() == Ok(default),
            _ => false,
        };
        (!is_default).then_some((option.name, value))
    })
}

/// Refuses a flag that would make no difference.
pub(crate) fn settle(game: Game, setup: &Setup) -> Result<(), String> {
    let unheeded = changed(game, setup).find(|(name, _)| !(game.about().heeds)(setup, name));
    unheeded.map_or(Ok(()), |(name, value)| {
        let cause = if heeds(setup, name) { "in this mode" } else { "under --rules original" };
        Err(format!("--{name} {value} does not apply {cause}"))
    })
}

/// What keeps a match's result apart from those of the usual one.
pub(super) fn variant(game: Game, setup: &Setup) -> String {
    let heeded = changed(game, setup).filter(|(name, _)| (game.about().heeds)(setup, name));
    let mut words = Vec::from_iter(heeded.map(|(name, value)| match name {
        "to" => format!("to {value}"),
        "handicap1" | "handicap2" => "handicap".to_owned(),
        "pickups" => format!("pick-ups: {value}"),
        _ => value.to_owned(),
    }));
    words.dedup();
    words.join(", ")
}
