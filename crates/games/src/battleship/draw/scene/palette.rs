//! The scene's colours. Nothing is told by colour alone.

use typein_core::Colour;

/// The open sea round the boards, at the top of the display and at its foot.
pub const NIGHT_SEA: [Colour; 2] = [Colour::hex(0x0a2238), Colour::hex(0x040e1c)];
/// A board's water, where the light falls and where it is deepest.
pub const SHALLOWS: Colour = Colour::hex(0x1379ab);
pub const DEEPS: Colour = Colour::hex(0x083a6b);
pub const ABYSS: Colour = Colour::hex(0x031a33);
pub const RIPPLE: Colour = Colour::hex(0x8fe3ff);
pub const FOAM: Colour = Colour::hex(0xeaf8ff);
/// Quiet text.
pub const MIST: Colour = Colour::hex(0xa9c6de);

/// A flame from its edge to its heart.
pub const EMBER: Colour = Colour::hex(0xf0421c);
pub const FLAME: Colour = Colour::hex(0xff9a1f);
pub const BLAZE: Colour = Colour::hex(0xffefa8);
pub const SOOT: Colour = Colour::hex(0x14161d);
pub const SMOKE: Colour = Colour::hex(0x2b2d36);

/// The likeliest squares of a heat map; unlike any hit, to any eye.
pub const HEAT: Colour = Colour::hex(0x9333c9);
