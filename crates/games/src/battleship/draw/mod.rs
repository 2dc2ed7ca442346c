//! The game's three looks: a scene at sea, a table with two grids in characters, and the
//! calculator's display. What they show and say is worked out in `waters`, `words` and `hints`.

mod calculator;
mod hints;
mod scene;
mod table;
mod waters;
mod words;

use typein_core::{Picture, View};

pub use self::calculator::lcd_spot;
pub use self::scene::scene;
use super::game::Game;
use crate::Rules;

pub fn picture(game: &Game, view: &View) -> Picture {
    let mut picture = match game.rules {
        Rules::Remastered => table::picture(game, view),
        Rules::Original => Picture::of_screen(view, calculator::screen(game)),
    };
    picture.hints = hints::of(game);
    picture
}
