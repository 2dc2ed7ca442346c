//! The ROM's published tables of entry points.

use super::entry::*;
use crate::kernal::at::*;

pub const JUMP_TABLE: u16 = 0xff81;

/// Where each entry of the KERNAL's jump table leads: to a routine, or through a vector in RAM.
#[rustfmt::skip]
pub const JUMPS: [u16; 39] = [
    CINT, IOINIT, RAMTAS, RESTOR, VECTOR, SETMSG, SECOND, TKSA, MEMTOP, MEMBOT, SCNKEY, SETTMO,
    ACPTR, CIOUT, UNTLK, UNLSN, LISTEN, TALK, READST, SETLFS, SETNAM, OPEN_VECTOR, CLOSE_VECTOR,
    INPUT_FROM_VECTOR, OUTPUT_TO_VECTOR, RELEASE_VECTOR, INPUT_VECTOR, OUTPUT_VECTOR, LOAD, SAVE,
    SETTIM, RDTIM, STOP_VECTOR, GET_VECTOR, FORGET_VECTOR, UDTIM, SCRORG, PLOT, IOBASE,
];

/// By token, from END to NEW.
pub const STATEMENTS: [u16; 35] = [
    0xa831, 0xa742, 0xad1e, 0xa8f8, 0xaba5, 0xabbf, 0xb081, 0xac06, 0xa9a5, 0xa8a0, 0xa871, 0xa928,
    0xa81d, 0xa883, 0xa8d2, 0xa93b, 0xa82f, 0xa94b, 0xb82d, 0xe168, 0xe156, 0xe165, 0xb3b3, 0xb824,
    0xaa80, 0xaaa0, 0xa857, 0xa69c, 0xa65e, 0xaa86, 0xe12a, 0xe1be, 0xe1c7, 0xab7b, 0xa642,
];

/// By token, from SGN to MID$.
pub const FUNCTIONS: [u16; 23] = [
    0xbc39, 0xbccc, 0xbc58, 784, 0xb37d, 0xb39e, 0xbf71, 0xe097, 0xb9ea, 0xbfed, 0xe264, 0xe26b,
    0xe2b4, 0xe30e, 0xb80d, 0xb77c, 0xb465, 0xb7ad, 0xb78b, 0xb6ec, 0xb700, 0xb72c, 0xb737,
];

/// Where an entry of the jump table leads, if this is one.
pub fn jump(address: u16) -> Option<u16> {
    let offset = usize::from(address.checked_sub(JUMP_TABLE)?);
    JUMPS.get(offset / 3).copied().filter(|_| offset % 3 == 0)
}

/// The token whose routine starts at `address`, in a table that starts with `first`.
pub fn token_of(table: &[u16], first: u8, address: u16) -> Option<u8> {
    table.iter().position(|&entry| entry == address).map(|index| first + index as u8)
}
