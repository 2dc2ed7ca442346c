//! Decimal mode as the NMOS chip has it: most flags come from the sum before it is corrected.

use super::opcodes::Mnemonic;
use super::{CARRY, NEGATIVE, OVERFLOW, ZERO};

/// ADC, SBC or ARR. Gives A and the flags.
#[cold]
#[inline(never)]
pub fn operate(mnemonic: Mnemonic, a: u8, value: u8, flags: u8) -> (u8, u8) {
    let [a, value, carry] = [a, value, flags & CARRY].map(i16::from);
    let (result, [negative, overflow, zero, carry]) = match mnemonic {
        Mnemonic::Adc => add(a, value, carry),
        Mnemonic::Sbc => subtract(a, value, 1 - carry),
        _ => rotate(a & value, carry),
    };
    let changed = [(NEGATIVE, negative), (OVERFLOW, overflow), (ZERO, zero), (CARRY, carry)];
    let set = |flags: u8, (flag, on): (u8, bool)| if on { flags | flag } else { flags & !flag };
    (result as u8, changed.into_iter().fold(flags, set))
}

fn is_negative(value: i16) -> bool {
    value & 0x80 != 0
}

/// Z is that of the binary sum. N and V are taken between the two digits' corrections.
fn add(a: i16, value: i16, carry: i16) -> (i16, [bool; 4]) {
    let units = (a & 15) + (value & 15) + carry;
    let sum = (a & 0xf0) + (value & 0xf0) + if units > 9 { (units + 6) & 15 | 16 } else { units };
    let (overflow, zero) = (is_negative((a ^ sum) & (value ^ sum)), (a + value + carry) as u8 == 0);
    (if sum >= 0xa0 { sum + 0x60 } else { sum }, [is_negative(sum), overflow, zero, sum >= 0xa0])
}

/// Every flag is that of the binary difference.
fn subtract(a: i16, value: i16, borrow: i16) -> (i16, [bool; 4]) {
    let (binary, units) = (a - value - borrow, (a & 15) - (value & 15) - borrow);
    let rest =
        (a & 0xf0) - (value & 0xf0) + if units < 0 { ((units - 6) & 15) - 16 } else { units };
    let overflow = is_negative((a ^ value) & (a ^ binary));
    let flags = [is_negative(binary), overflow, binary as u8 == 0, binary >= 0];
    (if rest < 0 { rest - 0x60 } else { rest }, flags)
}

/// Each digit is corrected as if it had been added to itself.
fn rotate(value: i16, carry: i16) -> (i16, [bool; 4]) {
    let rotated = value >> 1 | carry << 7;
    let units = if value & 15 >= 5 { (rotated + 6) & 15 } else { rotated & 15 };
    let tens = if value >= 0x50 { rotated + 0x60 } else { rotated } & 0xf0;
    (tens | units, [carry == 1, (value ^ rotated) & 0x40 != 0, rotated == 0, value >= 0x50])
}
