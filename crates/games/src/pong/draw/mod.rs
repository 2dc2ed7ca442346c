//! Pong's picture: the court, a panel for each player, and a line of words above and below.

mod field;
mod gauges;
mod layout;
mod words;

use typein_core::{Colour, Picture, Seat, Text, theme};

use super::court::Side;
use super::rules::Pong;
use crate::paddles::Viewing;
use layout::Layout;
pub(super) use words::goal_title;

/// Stands in for red, which some eyes cannot tell from player 1's orange.
const COLOUR_BLIND_DEMON: Colour = Colour::hex(0xffc2f5);

pub(super) fn picture(game: &Pong, viewing: &Viewing) -> Picture {
    let picture = Picture::new(viewing.view, theme::NIGHT);
    let mut canvas = Canvas { game, viewing, layout: Layout::new(viewing.view), picture };
    canvas.court();
    for seat in Seat::BOTH {
        canvas.panel(seat);
    }
    canvas.headline();
    match game.score.winner {
        Some(winner) => canvas.result(winner),
        None => {
            canvas.play();
            canvas.status_line();
        }
    }
    canvas.picture
}

struct Canvas<'a> {
    game: &'a Pong,
    viewing: &'a Viewing<'a>,
    layout: Layout,
    picture: Picture,
}

impl<'a> Canvas<'a> {
    fn demon_colour(&self) -> Colour {
        if self.viewing.view.colour_blind { COLOUR_BLIND_DEMON } else { theme::BAD }
    }

    /// The keys that move a side's paddle up and down, or left and right.
    fn keys_of(&self, side: Side) -> Option<[&'a str; 2]> {
        let keys = self.viewing.view.keys[side.owner().index()].as_ref()?;
        Some(if side.is_vertical() { [&keys.up, &keys.down] } else { [&keys.left, &keys.right] })
    }

    fn centred(&mut self, column: i32, row: i32, words: impl Into<String>, colour: Colour) {
        self.picture.add(Text::new(column, row, words, colour).centred());
    }
}

fn colour_of(seat: Seat) -> Colour {
    theme::SEATS[seat.index()]
}
