//! The two machines, and the figures in which they differ.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    /// The 48K ZX Spectrum, issue 3.
    Spectrum,
    Ts2068,
}

impl Model {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Spectrum => "spectrum",
            Self::Ts2068 => "ts2068",
        }
    }

    pub(crate) fn is_timex(self) -> bool {
        self == Self::Ts2068
    }

    pub(crate) fn cycles_per_second(self) -> u32 {
        match self {
            Self::Spectrum => 3_500_000,
            Self::Ts2068 => 3_528_000,
        }
    }

    pub(crate) fn cycles_per_frame(self) -> u32 {
        match self {
            Self::Spectrum => 69_888,
            Self::Ts2068 => 58_688,
        }
    }

    /// Where the channel records start; the program follows them.
    pub(crate) fn channels(self) -> u16 {
        match self {
            Self::Spectrum => 23_734,
            Self::Ts2068 => 26_688,
        }
    }

    pub(crate) fn program(self) -> u16 {
        match self {
            Self::Spectrum => 23_755,
            Self::Ts2068 => 26_710,
        }
    }
}
