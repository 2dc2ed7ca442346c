//! The C64's blues, and a lamp's gold. Nothing is told by colour alone.

use typein_core::Colour;

/// The top of the display and its foot.
pub const DUSK: [Colour; 2] = [Colour::hex(0x1f1a8c), Colour::hex(0x0b0836)];
/// Under the middle of a maze, and under its corners.
pub const FLOOR: [Colour; 2] = [Colour::hex(0x1c1782), Colour::hex(0x0d0a48)];
pub const SHADOW: Colour = Colour::hex(0x05031f);
/// The tops of the walls, at a maze's top left and at its bottom right.
pub const WALL: [Colour; 2] = [Colour::hex(0xa79dff), Colour::hex(0x6685ff)];
pub const WALL_SIDE: Colour = Colour::hex(0x3a33b4);
/// A diagonal that the player has flipped: its top and its side.
pub const GATE: [Colour; 2] = [Colour::hex(0xff9d4d), Colour::hex(0xb04a1e)];

pub const LAMP: Colour = Colour::hex(0xffd45e);
pub const HALO: Colour = Colour::hex(0xd07cff);
pub const FLAME: Colour = Colour::hex(0xfff7d6);
pub const STAR: Colour = Colour::hex(0x6ff5b0);
pub const PETALS: [Colour; 3] =
    [Colour::hex(0xff8fc6), Colour::hex(0xffffff), Colour::hex(0xffc2e0)];
/// Quiet text.
pub const HAZE: Colour = Colour::hex(0xbdbcf5);
/// The two greys of loops, when every route is coloured.
pub const LOOPS: [Colour; 2] = [Colour::hex(0x383a68), Colour::hex(0x4c4e7c)];
