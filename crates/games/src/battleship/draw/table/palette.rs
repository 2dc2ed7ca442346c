//! The table's colours. Nothing is told by colour alone.

use typein_core::{Colour, View, theme};

use crate::battleship::draw::waters::{Condition, Waters};
use crate::battleship::rules::Square;

pub const WATER: Colour = Colour::hex(0x0c2d52);
pub const SWELL: Colour = Colour::hex(0x10396a);
pub const GRID: Colour = Colour::hex(0x2c6199);
pub const FOAM: Colour = Colour::hex(0xcfe8ff);
pub const HULL: Colour = Colour::hex(0x8794a6);
pub const DECK: Colour = Colour::hex(0xb9c3d1);
pub const GUN: Colour = Colour::hex(0x3b4554);
/// The likeliest squares of a heat map; unlike any hit, to any eye.
pub const HEAT: Colour = Colour::hex(0x8a4fd8);
pub const WRECK: Colour = Colour::hex(0x565a68);

/// The colours that depend on the viewer's eyes.
#[derive(Clone, Copy)]
pub struct Palette {
    pub hit: Colour,
    pub good: Colour,
}

impl Palette {
    pub fn of(view: &View) -> Self {
        if view.colour_blind {
            Self { hit: Colour::hex(0xd96a00), good: theme::SEATS[1] }
        } else {
            Self { hit: Colour::hex(0xe8373f), good: theme::GOOD }
        }
    }

    pub fn ship(self, condition: Condition) -> Colour {
        match condition {
            Condition::Afloat => HULL,
            Condition::Sunk => WRECK,
            Condition::InHand { fits: true } => self.good,
            Condition::InHand { fits: false } => self.hit,
        }
    }
}

/// The water of a square, which is `plain` unless it has a reason to stand out.
pub fn tinted(waters: &Waters, square: Square, plain: Colour) -> Colour {
    let warmth = waters.heat.as_ref().map_or(0.0, |heat| heat.share_of_best(square));
    // Squared, since the differences that matter are near the top.
    let plain = plain.mixed(HEAT, (warmth * warmth * 100.0) as u8);
    if waters.column == Some(square.column) { plain.mixed(theme::ACCENT, 22) } else { plain }
}
