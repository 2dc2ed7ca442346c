//! The two machines from outside.

use typein_core::{Case, Colour};

use crate::Model;

const PAPER: Colour = Colour::hex(0xd7d7d7);

const SPECTRUM: Case = Case {
    title: "ZX Spectrum",
    body: Colour::hex(0x121214),
    keys: Colour::hex(0x74848f),
    stripes: &[
        Colour::hex(0xe03c31),
        Colour::hex(0xf5c518),
        Colour::hex(0x3aa655),
        Colour::hex(0x2b9fd9),
    ],
    display: [PAPER, PAPER, Colour::BLACK],
    is_handheld: false,
};

const TS2068: Case = Case {
    title: "Timex Sinclair 2068",
    body: Colour::hex(0x989ca6),
    keys: Colour::hex(0xf2f2f0),
    stripes: &[],
    ..SPECTRUM
};

impl Model {
    pub const fn case(self) -> &'static Case {
        match self {
            Self::Spectrum => &SPECTRUM,
            Self::Ts2068 => &TS2068,
        }
    }
}
