//! The reports with which a command ends.

/// In the order of their codes, 0 to R.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Report {
    Ok,
    NextWithoutFor,
    VariableNotFound,
    SubscriptWrong,
    OutOfMemory,
    OutOfScreen,
    NumberTooBig,
    ReturnWithoutGoSub,
    /// 8, End of file, needs a Microdrive.
    Stop = 9,
    InvalidArgument,
    IntegerOutOfRange,
    Nonsense,
    BreakContinueRepeats,
    OutOfData,
    InvalidFileName,
    NoRoomForLine,
    StopInInput,
    ForWithoutNext,
    InvalidDevice,
    InvalidColour,
    BreakIntoProgram,
    RamtopNoGood,
    StatementLost,
    InvalidStream,
    FnWithoutDef,
    ParameterError,
    TapeLoadingError,
}

pub const MESSAGES: [&str; 28] = [
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript wrong",
    "Out of memory",
    "Out of screen",
    "Number too big",
    "RETURN without GOSUB",
    "End of file",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Nonsense in BASIC",
    "BREAK - CONT repeats",
    "Out of DATA",
    "Invalid file name",
    "No room for line",
    "STOP in INPUT",
    "FOR without NEXT",
    "Invalid I/O device",
    "Invalid colour",
    "BREAK into program",
    "RAMTOP no good",
    "Statement lost",
    "Invalid stream",
    "FN without DEF",
    "Parameter error",
    "Tape loading error",
];

/// The character and the words of a report's number. A POKE can give any number at all.
pub fn describe(number: u8) -> (u8, &'static str) {
    let code = number.wrapping_add(if number < 10 { b'0' } else { b'A' - 10 });
    (code, MESSAGES.get(usize::from(number)).copied().unwrap_or_default())
}
