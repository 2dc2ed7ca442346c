//! What the drive answers on its command channel.

use crate::formats::d64::Block;

/// An error number, and the figures that go in the place of the track and the sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DosStatus(u8, Block);

impl Default for DosStatus {
    fn default() -> Self {
        Self::POWER_ON
    }
}

impl DosStatus {
    pub const OK: Self = Self(0, [0; 2]);
    pub const SCRATCHED: Self = Self(1, [0; 2]);
    pub const WRITE_PROTECTED: Self = Self(26, [0; 2]);
    pub const BAD_COMMAND: Self = Self(30, [0; 2]);
    pub const UNKNOWN_COMMAND: Self = Self(31, [0; 2]);
    pub const BAD_NAME: Self = Self(33, [0; 2]);
    pub const NO_NAME: Self = Self(34, [0; 2]);
    pub const NO_RECORD: Self = Self(50, [0; 2]);
    pub const RECORD_OVERFLOW: Self = Self(51, [0; 2]);
    pub const FILE_TOO_LARGE: Self = Self(52, [0; 2]);
    pub const FILE_NOT_OPEN: Self = Self(61, [0; 2]);
    pub const FILE_NOT_FOUND: Self = Self(62, [0; 2]);
    pub const FILE_EXISTS: Self = Self(63, [0; 2]);
    pub const FILE_TYPE_MISMATCH: Self = Self(64, [0; 2]);
    pub const NO_BLOCK: Self = Self(65, [0; 2]);
    pub const BAD_BLOCK: Self = Self(66, [0; 2]);
    pub const NO_CHANNEL: Self = Self(70, [0; 2]);
    pub const DISK_FULL: Self = Self(72, [0; 2]);
    pub const POWER_ON: Self = Self(73, [0; 2]);
    pub const NOT_READY: Self = Self(74, [0; 2]);

    pub fn at(self, block: Block) -> Self {
        Self(self.0, block)
    }

    pub fn message(self) -> &'static str {
        match self.at([0; 2]) {
            Self::OK => " OK",
            Self::SCRATCHED => " FILES SCRATCHED",
            Self::WRITE_PROTECTED => "WRITE PROTECT ON",
            Self::NO_RECORD => " RECORD NOT PRESENT",
            Self::RECORD_OVERFLOW => "OVERFLOW IN RECORD",
            Self::FILE_TOO_LARGE => "FILE TOO LARGE",
            Self::NO_BLOCK => "NO BLOCK",
            Self::NO_CHANNEL => "NO CHANNEL",
            Self::FILE_NOT_OPEN => "FILE NOT OPEN",
            Self::FILE_NOT_FOUND => " FILE NOT FOUND",
            Self::FILE_EXISTS => "FILE EXISTS",
            Self::FILE_TYPE_MISMATCH => "FILE TYPE MISMATCH",
            Self::BAD_BLOCK => "ILLEGAL TRACK OR SECTOR",
            Self::DISK_FULL => "DISK FULL",
            Self::POWER_ON => "CBM DOS V2.6 1541",
            Self::NOT_READY => "DRIVE NOT READY",
            _ => "SYNTAX ERROR",
        }
    }

    pub fn text(self) -> Vec<u8> {
        format!("{:02},{},{:02},{:02}\r", self.0, self.message(), self.1[0], self.1[1]).into_bytes()
    }
}
