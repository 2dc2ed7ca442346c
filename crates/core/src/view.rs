//! What a cartridge may know about the viewer when it draws. None of it affects play.

use crate::scene::Viewport;

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The room, in character cells. A picture fills it, and grows with it.
    pub columns: i32,
    pub rows: i32,
    /// The room for a scene.
    pub viewport: Viewport,
    /// How much of the next tick has gone by, from 0 to 1, so that motion is smooth.
    pub between_ticks: f64,
    /// Wall time in seconds, for menus that ease. A cartridge has its own time.
    pub clock: f64,
    /// No shake and no particles.
    pub less_motion: bool,
    pub reduced_flashing: bool,
    pub colour_blind: bool,
    /// Each seat's keys; `None` for a seat that nobody at this keyboard plays.
    pub keys: [Option<KeyLabels>; 2],
}

impl View {
    /// The least room that a cartridge is given: an 80x24 terminal less the cabinet's footer.
    pub const MIN_COLUMNS: i32 = 80;
    pub const MIN_ROWS: i32 = 23;

    pub fn new(columns: i32, rows: i32) -> Self {
        Self {
            columns,
            rows,
            viewport: Viewport::default(),
            between_ticks: 0.0,
            clock: 0.0,
            less_motion: false,
            reduced_flashing: false,
            colour_blind: false,
            keys: [None, None],
        }
    }

    pub fn of_viewport(viewport: Viewport) -> Self {
        Self { viewport, ..Self::default() }
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(Self::MIN_COLUMNS, Self::MIN_ROWS)
    }
}

/// What is printed on a seat's keys: `W`, `←`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyLabels {
    pub up: String,
    pub down: String,
    pub left: String,
    pub right: String,
}

/// The arcade's own colours, for all that does not copy an original's look.
pub mod theme {
    use crate::Colour;

    pub const NIGHT: Colour = Colour::hex(0x0e1020);
    pub const PANEL: Colour = Colour::hex(0x1c2040);
    pub const LINE: Colour = Colour::hex(0x4a5490);
    pub const DIM: Colour = Colour::hex(0x98a0c8);
    pub const TEXT: Colour = Colour::hex(0xeef0ff);
    pub const ACCENT: Colour = Colour::hex(0xffd23f);
    pub const GOOD: Colour = Colour::hex(0x4ade80);
    pub const BAD: Colour = Colour::hex(0xff5c6c);
    /// Orange and blue, which the common kinds of colour blindness leave distinct.
    pub const SEATS: [Colour; 2] = [Colour::hex(0xff8c1a), Colour::hex(0x3ba7ff)];
}
