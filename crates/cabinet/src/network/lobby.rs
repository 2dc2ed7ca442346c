//! What each side sees until they have met.

use typein_core::scene::Scene;
use typein_core::text::wrap;
use typein_core::{Colour, Hint, Key, Picture, Seat, Text, View, theme};
use typein_net::Invitation;

use crate::scenery;
use crate::widgets::{headed, origin};

const MOST_OTHER_NETWORKS: usize = 4;

fn words(seat: Seat, invitations: &[Invitation]) -> (&'static str, Vec<(String, Colour)>) {
    match seat {
        Seat::One => ("Waiting for the other player", host_words(invitations)),
        Seat::Two => {
            let calling = |invitation: &Invitation| {
                (format!("Calling {} ...", invitation.address), theme::TEXT)
            };
            ("Joining", invitations.iter().map(calling).collect())
        }
    }
}

pub fn scene(view: &View, seat: Seat, invitations: &[Invitation]) -> Scene {
    let (heading, paragraphs) = words(seat, invitations);
    scenery::message(view, heading, &paragraphs, &[Hint::new(Key::Escape, "cancel")])
}

pub fn draw(view: &View, seat: Seat, invitations: &[Invitation]) -> Picture {
    let (heading, paragraphs) = words(seat, invitations);
    let mut picture = headed(view, heading);
    let lines = paragraphs.into_iter().flat_map(|(words, ink)| {
        wrap(&words, view.columns).into_iter().chain([String::new()]).map(move |line| (line, ink))
    });
    for (row, (line, ink)) in (origin(view).1 + 5..).zip(lines) {
        picture.add(Text::new(view.columns / 2, row, line, ink).centred());
    }
    picture.hint(Key::Escape, "cancel");
    picture
}

fn host_words(invitations: &[Invitation]) -> Vec<(String, Colour)> {
    let Some((first, others)) = invitations.split_first() else { return Vec::new() };
    let mut words = vec![
        ("The other player runs this, or gives it to Join in the menu:".to_owned(), theme::TEXT),
        (first.command(), theme::ACCENT),
        ("Whoever has it can take the seat.".to_owned(), theme::DIM),
    ];
    if !others.is_empty() {
        let addresses: Vec<_> =
            others.iter().take(MOST_OTHER_NETWORKS).map(|other| &*other.address).collect();
        let note = "On another of this computer's networks, the address before the / is:";
        words.push((format!("{note}\n{}", addresses.join("\n")), theme::DIM));
    }
    words
}
