//! What a program may need and typein does not have, and what would crash the original.

/// It displays as the thing, which is also the code of the fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Lack {
    #[error("ROM call {0}")]
    RomCall(u16),
    #[error("ROM byte {0}")]
    RomByte(u16),
    #[error("PEEK {0}")]
    Scratch(u16),
    #[error("ROM message {0}")]
    RomMessage(u16),
    #[error("interrupt vector {0}")]
    Vector(u16),
    #[error("calculator operation {0}")]
    Operation(u8),
    #[error("OUT 255")]
    DisplayMode,
    #[error("OUT 244")]
    MemoryBank,
    #[error("PLAY")]
    Play,
    #[error("SPECTRUM")]
    Spectrum128,
    #[error("{0}")]
    Crash(Crash),
}

/// What the original does not survive. It would hang, reset or run wild, in ways that depend on its ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Crash {
    #[error("clearing a lower screen of {0} lines (DF SZ)")]
    LowerScreen(u8),
    #[error("closing the unopened stream {0}")]
    ClosedStream(u8),
    #[error("waiting with interrupts off")]
    InterruptsOff,
    #[error("returning from USR with HL' changed")]
    AlternateHl,
    #[error("a report with ERR SP at {0}")]
    ErrorStack(u16),
}

impl Lack {
    pub fn reason(self) -> &'static str {
        match self {
            Self::RomCall(_) | Self::RomMessage(_) => {
                "typein has no ROM, and no routine of its own for that address"
            }
            Self::RomByte(_) | Self::Vector(_) => "typein has no ROM to read it from",
            Self::Crash(_) => "that would crash the machine",
            Self::Scratch(_) => "typein does not keep what the ROM leaves there in passing",
            Self::Operation(_) => "typein has no routine of its own for it",
            Self::DisplayMode => "typein has only the normal display mode",
            Self::MemoryBank => "typein has only the home bank of memory",
            Self::Play | Self::Spectrum128 => "that needs a 128K Spectrum, and typein has the 48K",
        }
    }
}
