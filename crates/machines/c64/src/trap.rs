//! The reasons for which an operation cannot complete.

use std::fmt;

use crate::MathError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trap {
    Error(Error),
    Missing(Missing),
    /// It needs time to pass, a key or a file, and is to be tried again.
    Again,
}

pub type Result<T = (), E = Trap> = std::result::Result<T, E>;

/// BASIC's errors, by the machine's numbers. The first nine are also the KERNAL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error(pub u8);

pub const MESSAGES: [&str; 30] = [
    "TOO MANY FILES",
    "FILE OPEN",
    "FILE NOT OPEN",
    "FILE NOT FOUND",
    "DEVICE NOT PRESENT",
    "NOT INPUT FILE",
    "NOT OUTPUT FILE",
    "MISSING FILE NAME",
    "ILLEGAL DEVICE NUMBER",
    "NEXT WITHOUT FOR",
    "SYNTAX",
    "RETURN WITHOUT GOSUB",
    "OUT OF DATA",
    "ILLEGAL QUANTITY",
    "OVERFLOW",
    "OUT OF MEMORY",
    "UNDEF'D STATEMENT",
    "BAD SUBSCRIPT",
    "REDIM'D ARRAY",
    "DIVISION BY ZERO",
    "ILLEGAL DIRECT",
    "TYPE MISMATCH",
    "STRING TOO LONG",
    "FILE DATA",
    "FORMULA TOO COMPLEX",
    "CAN'T CONTINUE",
    "UNDEF'D FUNCTION",
    "VERIFY",
    "LOAD",
    "BREAK",
];

impl Error {
    pub const TOO_MANY_FILES: Self = Self(1);
    pub const FILE_OPEN: Self = Self(2);
    pub const FILE_NOT_OPEN: Self = Self(3);
    pub const FILE_NOT_FOUND: Self = Self(4);
    pub const DEVICE_NOT_PRESENT: Self = Self(5);
    pub const NOT_INPUT_FILE: Self = Self(6);
    pub const NOT_OUTPUT_FILE: Self = Self(7);
    pub const MISSING_FILE_NAME: Self = Self(8);
    pub const ILLEGAL_DEVICE: Self = Self(9);
    pub const NEXT_WITHOUT_FOR: Self = Self(10);
    pub const SYNTAX: Self = Self(11);
    pub const RETURN_WITHOUT_GOSUB: Self = Self(12);
    pub const OUT_OF_DATA: Self = Self(13);
    pub const ILLEGAL_QUANTITY: Self = Self(14);
    pub const OVERFLOW: Self = Self(15);
    pub const OUT_OF_MEMORY: Self = Self(16);
    pub const UNDEFINED_STATEMENT: Self = Self(17);
    pub const BAD_SUBSCRIPT: Self = Self(18);
    pub const REDIMENSIONED_ARRAY: Self = Self(19);
    pub const DIVISION_BY_ZERO: Self = Self(20);
    pub const ILLEGAL_DIRECT: Self = Self(21);
    pub const TYPE_MISMATCH: Self = Self(22);
    pub const STRING_TOO_LONG: Self = Self(23);
    pub const FILE_DATA: Self = Self(24);
    pub const FORMULA_TOO_COMPLEX: Self = Self(25);
    pub const CANT_CONTINUE: Self = Self(26);
    pub const UNDEFINED_FUNCTION: Self = Self(27);
    pub const VERIFY: Self = Self(28);
    pub const BREAK: Self = Self(30);

    /// Machine code can raise any number; one without a message counts as a syntax error.
    pub fn index(self) -> usize {
        let known = if (1..=Self::BREAK.0).contains(&self.0) { self } else { Self::SYNTAX };
        usize::from(known.0) - 1
    }

    pub fn message(self) -> &'static str {
        MESSAGES[self.index()]
    }
}

/// Something that a program needs and typein lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Missing {
    RomRoutine(u16),
    RomByte(u16),
    /// A place at which a program has changed how BASIC works, in a way that we cannot follow.
    Hook(u16),
    /// The RAM beneath a ROM has taken its place, with no copy of it or with one changed here.
    SwitchedOutRom,
    ChangedRom(u16),
    /// Machine code has returned by an address that only the machine's own interpreter would have.
    InterpreterStack,
    /// An opcode that is unstable.
    Opcode(u8),
    DriveMemory,
    /// Blocks can be written only to a disk image.
    BlocksInFolder,
    /// Nothing is lacking: the machine itself would not get past this.
    Crash(Crash),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Crash {
    Jam {
        opcode: u8,
        address: u16,
    },
    EndlessInterrupt,
    StrayReturn,
    /// Two flaws of the ROM, each of which jumps to a wrong address.
    SignAfterString,
    LineNumber,
}

impl From<Crash> for Trap {
    fn from(crash: Crash) -> Self {
        Self::Missing(Missing::Crash(crash))
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndlessInterrupt => {
                out.write_str("the video chip interrupts, and no routine acknowledges it")
            }
            Self::StrayReturn => {
                out.write_str("machine code returns from an interrupt that there was not")
            }
            Self::SignAfterString => {
                out.write_str("a minus sign or NOT follows a string and its plus")
            }
            Self::LineNumber => {
                out.write_str("a line number starts with 35072 to 35327, and goes on")
            }
            Self::Jam { opcode, address } => {
                write!(out, "the opcode ${opcode:02X} at {address} halts the processor")
            }
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RomRoutine(address) => write!(out, "the ROM routine at {address} (${address:X})"),
            Self::RomByte(address) => write!(out, "the ROM byte at {address} (${address:X})"),
            Self::Hook(address) => write!(out, "a BASIC extension hooked in at {address}"),
            Self::SwitchedOutRom => out.write_str("BASIC with its ROM switched out"),
            Self::ChangedRom(address) => {
                write!(out, "a copy of the ROM with its code changed at {address} (${address:X})")
            }
            Self::InterpreterStack => out.write_str("a return into the middle of the ROM's BASIC"),
            Self::Opcode(code) => write!(out, "the undocumented opcode ${code:02X}"),
            Self::Crash(crash) => crash.fmt(out),
            Self::DriveMemory => out.write_str("the drive's own memory and processor"),
            Self::BlocksInFolder => {
                out.write_str("writing blocks to a drive that is no disk image")
            }
        }
    }
}

impl From<Error> for Trap {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Missing> for Trap {
    fn from(missing: Missing) -> Self {
        Self::Missing(missing)
    }
}

impl From<MathError> for Error {
    fn from(error: MathError) -> Self {
        match error {
            MathError::Overflow => Self::OVERFLOW,
            MathError::DivisionByZero => Self::DIVISION_BY_ZERO,
            MathError::IllegalQuantity => Self::ILLEGAL_QUANTITY,
        }
    }
}

impl From<MathError> for Trap {
    fn from(error: MathError) -> Self {
        Self::Error(error.into())
    }
}
