//! How a machine looks from outside, for its card in the arcade.

use crate::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// As people call it: `Commodore 64`.
    pub title: &'static str,
    pub body: Colour,
    pub keys: Colour,
    /// Across a corner of a computer, or the top rows of a handheld's keys.
    pub stripes: &'static [Colour],
    /// Its display when it is switched on: the border, the paper and the ink.
    pub display: [Colour; 3],
    pub is_handheld: bool,
}
