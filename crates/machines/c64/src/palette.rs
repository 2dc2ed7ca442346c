//! The sixteen colours.

use typein_core::Colour;

/// By colour number, as a PAL set shows them.
pub const PALETTE: [Colour; 16] = [
    Colour::hex(0x000000),
    Colour::hex(0xffffff),
    Colour::hex(0x96282e),
    Colour::hex(0x5bd6ce),
    Colour::hex(0x9f2dad),
    Colour::hex(0x41b936),
    Colour::hex(0x2724c4),
    Colour::hex(0xeff347),
    Colour::hex(0x9f4815),
    Colour::hex(0x5e3500),
    Colour::hex(0xda5f66),
    Colour::hex(0x474747),
    Colour::hex(0x787878),
    Colour::hex(0x91ff84),
    Colour::hex(0x8c89ff),
    Colour::hex(0xaeaeae),
];

/// The background at power-on.
pub const BLUE: u8 = 6;
/// The border and the text at power-on.
pub const LIGHT_BLUE: u8 = 14;
