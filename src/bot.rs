//! `typein bot`: a computer player over standard input and output.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::process::ExitCode;

use clap::Args;
use typein_games::{GAMES, Game, Level, Setup};

use crate::failure::{Failure, Outcome};
use crate::game_options::{GameOptions, one_of};
use crate::{launch, output};

/// No answer comes near this many bytes.
const LONGEST_LINE: u64 = 200;

#[derive(Args)]
pub struct BotArgs {
    #[arg(value_parser = one_of::<Game>(games().map(Game::name)))]
    game: Game,
    #[command(flatten)]
    options: GameOptions<true>,
    #[arg(long, value_parser = one_of::<Level>(levels()), default_value_t = Level::Hard)]
    level: Level,
    /// Makes its shots repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn games() -> impl Iterator<Item = Game> {
    GAMES.iter().copied().filter(|game| game.about().bot.is_some())
}

fn levels() -> impl Iterator<Item = &'static Level> {
    games().filter_map(|game| game.about().seats).flat_map(|seats| seats.levels)
}

pub fn run(args: &BotArgs) -> Outcome {
    let (game, seed) = (args.game, Some(args.seed.unwrap_or_else(launch::entropy)));
    let mut setup = Setup { seed, ..game.default_setup() };
    args.options.apply(game, &mut setup)?;
    let mut bot = game.about().bot.expect("only games with a bot are parsed")(&setup, args.level);
    let (mut answers, mut shots) = (io::stdin().lock(), io::stdout().lock());
    let is_person = answers.is_terminal();
    if is_person {
        output::tell(&bot.instructions());
    }
    loop {
        match writeln!(shots, "{}", bot.next_move()).and_then(|()| shots.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written.map_err(|error| Failure::new(format!("cannot fire: {error}")))?,
        }
        let Some(line) = next_line(&mut answers)? else { break };
        match bot.hear(&line) {
            Ok(Some(remark)) if is_person => output::tell(&remark),
            Ok(_) => {}
            // A person can answer again, but a program would only go further astray.
            Err(mistake) if is_person => output::tell(&mistake),
            Err(mistake) => return Err(Failure::new(mistake)),
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The next line that is not blank.
fn next_line(input: &mut impl BufRead) -> Outcome<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        let read = input.take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Failure::new(format!("cannot read an answer: {error}")))? == 0 {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            return Ok(Some(line.to_owned()));
        }
    }
}
