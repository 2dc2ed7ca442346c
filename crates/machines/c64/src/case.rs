//! The machine from outside.

use typein_core::{Case, Colour};

pub const CASE: Case = Case {
    title: "Commodore 64",
    body: Colour::hex(0xb3a187),
    keys: Colour::hex(0x47362c),
    stripes: &[],
    display: [Colour::hex(0x8e8dff), Colour::hex(0x2523c2), Colour::hex(0x8e8dff)],
    is_handheld: false,
};
