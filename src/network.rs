//! `typein play --host` and `typein join`.

use clap::Args;
use typein_cabinet::Start;
use typein_core::{Fault, Status};
use typein_games::{Game, Role, Setup};
use typein_net::{
    Entrant, Invitation, MatchPage, NetError, Session as NetSession, Venue, headless,
};
use typein_runtime::RunStatus;

use crate::capture::Capture;
use crate::failure::{Failure, Outcome};
use crate::options::RunOptions;
use crate::output;
use crate::session::{self, Session};

#[derive(Args)]
pub struct JoinArgs {
    /// ADDRESS:PORT/CODE, as the host was shown it
    invitation: String,
    /// Who plays your seat: human, easy, normal or hard; in Battleship also original
    #[arg(long, value_name = "WHO")]
    players: Option<String>,
    /// In Battleship, draws your random fleet. Keep it from the other player
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    run: RunOptions,
}

impl From<NetError> for Failure {
    fn from(error: NetError) -> Self {
        Self::new(error)
    }
}

pub fn host(
    place: &str,
    game: Game,
    mut setup: Setup,
    players: Option<&str>,
    options: &RunOptions,
) -> Outcome {
    let entrant = entrant(players, &game.roles(), setup.seed, options)?;
    if !options.headless {
        setup.seed.get_or_insert_with(session::entropy);
    }
    let Venue { link, invitations } = Venue::open(place)?;
    // Also where there is a window, since nothing can be copied from that.
    let commands: Vec<_> = invitations.iter().map(Invitation::command).collect();
    let commands = commands.join("\nor, on another of this computer's networks,\n  ");
    output::tell(&format!("waiting for the other player to run\n  {commands}"));
    play(NetSession::host(link, game, &setup, entrant)?, invitations, options)
}

pub fn join(args: &JoinArgs) -> Outcome {
    let invitation: Invitation = args.invitation.parse()?;
    // The host has yet to name the game, and Battleship has every kind of player.
    let entrant =
        entrant(args.players.as_deref(), &Game::Battleship.roles(), args.seed, &args.run)?;
    play(NetSession::join(invitation.accept()?, entrant), vec![invitation], &args.run)
}

fn entrant(
    players: Option<&str>,
    roles: &[Role],
    fleet_seed: Option<u64>,
    options: &RunOptions,
) -> Outcome<Entrant> {
    let name = players.unwrap_or("human");
    let role = name.trim().parse().ok().filter(|role| roles.contains(role)).ok_or_else(|| {
        let names: Vec<_> = roles.iter().map(Role::to_string).collect();
        Failure::new(format!(
            "--players {name}: over a network, name only your own seat: one of {}",
            names.join(", ")
        ))
    })?;
    if !options.peek.is_empty() {
        return Err(Failure::new("--peek: this game has no memory to read"));
    }
    Ok(Entrant { role, fleet_seed, cues: options.cues()?, is_headless: options.headless })
}

fn play(network: NetSession, invitations: Vec<Invitation>, options: &RunOptions) -> Outcome {
    if options.headless {
        play_headless(network, options)
    } else {
        play_in_cabinet(MatchPage::new(network, invitations), options)
    }
}

fn play_in_cabinet(page: MatchPage, options: &RunOptions) -> Outcome {
    let failure = page.failure();
    let ending = Session::new(Start::Page(Box::new(page))).run(options)?;
    match (failure.get(), &ending.played) {
        (None, _) => Ok(ending.exit_code()),
        (Some(error), None) => Err(Failure::new(error)),
        (Some(error), Some(_)) => Ok(RunStatus::of(&cut_short(error)).exit_code().into()),
    }
}

fn play_headless(mut network: NetSession, options: &RunOptions) -> Outcome {
    let mut capture = Capture::new(options, true)?;
    let outcome =
        headless::run(&mut network, &mut capture, &mut |news| output::tell(&news.to_string()));
    let Some(round) = network.leave() else {
        return Err(outcome.err().unwrap_or(NetError::Left).into());
    };
    let played = round.into_played();
    let status = match outcome {
        Ok(()) => played.rig.cartridge.status(),
        Err(error) => cut_short(&error),
    };
    session::print_report(&played, &status, options)?;
    capture.finish(&played, || session::last_picture(&played))?;
    Ok(RunStatus::of(&status).exit_code().into())
}

/// Says why a match that had begun could not go on, and gives that as its status.
fn cut_short(error: &NetError) -> Status {
    let message = error.to_string();
    output::tell(&message);
    Status::Error(Fault { code: error.code().to_owned(), line: None, message })
}
