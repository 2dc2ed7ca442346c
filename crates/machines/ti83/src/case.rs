//! The calculator from outside.

use typein_core::{Case, Colour};

const GLASS: Colour = Colour::hex(0xb9c7a5);

pub const CASE: Case = Case {
    title: "TI-83",
    body: Colour::hex(0x20242b),
    keys: Colour::hex(0xa4abb5),
    stripes: &[Colour::hex(0x3b69b8), Colour::hex(0xe3b72f)],
    display: [GLASS, GLASS, Colour::hex(0x1f261c)],
    is_handheld: true,
};
