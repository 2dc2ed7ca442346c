//! The fragment of the page's address: the game that it asks for, and the one for a lesson's step.

use std::str::FromStr;

use typein_cabinet::{Cues, Start};
use typein_core::{Cartridge, Fact};
use typein_games::{Game, Setup};

use crate::Outcome;

/// Reads `play=GAME&OPTION=VALUE…`. Links are stored data, so these names stay.
pub fn game(fragment: &str, default_setup: impl Fn(Game) -> Setup) -> Outcome<Start> {
    let mut pairs = fragment.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    let Some(("play", name)) = pairs.next() else {
        return Err("this link is damaged: it names no game and no program".to_owned());
    };
    let game: Game = parse("game", name)?;
    let mut setup = default_setup(game);
    for (option, value) in pairs {
        match option {
            "mode" => setup.mode = parse(option, value)?,
            "step" => setup.step = Some(parse(option, value)?),
            "seed" => setup.seed = Some(parse(option, value)?),
            "rules" => setup.rules = parse(option, value)?,
            "speed" => setup.pace = parse(option, value)?,
            "board" => setup.board = parse(option, value)?,
            // Other sites add their own.
            _ => {}
        }
    }
    Ok(if setup.step.is_some() {
        Start::Match(game, setup, Cues::default())
    } else {
        Start::Title(game, setup)
    })
}

pub fn of_lesson(cartridge: &dyn Cartridge) -> Option<String> {
    let facts = (cartridge.name().parse() == Ok(Game::Maze)).then(|| cartridge.facts())?;
    facts.state.into_iter().find_map(|fact| match fact {
        ("step", Fact::Number(step)) => Some(format!("#play=maze&mode=lesson&step={step}")),
        _ => None,
    })
}

fn parse<T: FromStr>(what: &str, value: &str) -> Outcome<T> {
    value.parse().map_err(|_| format!("this link is damaged: there is no {what} \"{value:.20}\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(fragment: &str) -> Outcome<Start> {
        super::game(fragment, Game::default_setup)
    }

    #[test]
    fn a_step_of_the_lesson_opens_at_once() {
        let start = game("play=maze&mode=lesson&step=3&from=mail");
        assert!(matches!(start, Ok(Start::Match(Game::Maze, setup, _)) if setup.step == Some(3)));
    }

    #[test]
    fn what_is_wrong_with_a_link_is_named() {
        assert!(game("play=chess").err().unwrap().contains("no game \"chess\""));
        assert!(game("play=maze&step=x").err().unwrap().contains("no step \"x\""));
        assert!(game("pro").err().unwrap().contains("damaged"));
    }
}
