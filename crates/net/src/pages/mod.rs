//! Network play in the cabinet.

mod host;
mod join;
mod lobby;
mod match_page;

pub use match_page::MatchPage;
use typein_cabinet::{Entry, Flow, Section};

/// The arcade menu's ways to a match with another computer.
pub fn entries() -> Vec<Entry> {
    let host = "Invite someone at another computer to Squash, Pong or Battleship.";
    let join = "Take the seat that someone has invited you to.";
    vec![
        Entry::new(Section::Games, "Host a network game", host, |_| {
            Flow::open(host::HostPage::new())
        }),
        Entry::new(Section::Games, "Join a network game", join, |_| {
            Flow::open(join::JoinPage::default())
        }),
    ]
}
