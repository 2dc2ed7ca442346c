//! Hosting, joining and playing a match with another computer.

mod host;
mod join;
mod lobby;
mod match_page;

pub use match_page::NetworkPage;
use typein_games::{GAMES, Game, titles};
use typein_net::Connector;

use crate::{Entry, Flow, Section};

/// The arcade menu's ways to such a match.
pub fn entries(connector: &'static dyn Connector) -> [Entry; 2] {
    let host = format!("Invite someone at another computer to {}.", titles(&games()));
    let join = "Take the seat that someone has invited you to.";
    [
        Entry::new(Section::Games, "Host a network game", &host, move |_| {
            Flow::open(host::HostPage::new(connector))
        }),
        Entry::new(Section::Games, "Join a network game", join, move |_| {
            Flow::open(join::JoinPage::new(connector))
        }),
    ]
}

fn games() -> Vec<Game> {
    GAMES.iter().copied().filter(|game| game.network().is_some()).collect()
}
