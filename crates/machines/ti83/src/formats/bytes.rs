//! The words, reals and sized blocks that files are made of.

use super::kind;
use crate::number::Real;

const NEGATIVE: u8 = 0x80;
const EXPONENT_BIAS: i32 = 0x80;
const DIGIT_PAIRS: u32 = 7;
/// The exponent in a file is that of the first digit.
const FURTHER_DIGITS: i32 = 2 * DIGIT_PAIRS as i32 - 1;

/// Each read gives `None` if the bytes run out or make no sense.
#[derive(Clone, Copy)]
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Option<usize> {
        self.array().map(u16::from_le_bytes).map(usize::from)
    }

    /// Bytes with their count before them.
    pub fn sized(&mut self) -> Option<&'a [u8]> {
        let count = self.word()?;
        self.bytes(count)
    }

    /// A number in any of its forms. An exact one becomes a decimal, as on a monochrome model.
    pub fn real(&mut self) -> Option<Real> {
        let [flags, body @ ..] = self.array::<9>()?;
        match kind::without_flags(flags) {
            kind::RADICAL | kind::COMPLEX_RADICAL => radical(body),
            kind::PI | kind::PI_FRACTION | kind::COMPLEX_PI | kind::COMPLEX_PI_FRACTION => {
                decimal(flags, body)?.times(Real::PI).ok()
            }
            _ => decimal(flags, body),
        }
    }
}

fn digits(pairs: &[u8]) -> impl Iterator<Item = u8> {
    pairs.iter().flat_map(|pair| [pair >> 4, pair & 0xF])
}

fn whole(mut digits: impl Iterator<Item = u8>) -> Option<i128> {
    digits.try_fold(0, |sum, digit| (digit < 10).then(|| sum * 10 + i128::from(digit)))
}

fn decimal(flags: u8, [exponent, pairs @ ..]: [u8; 8]) -> Option<Real> {
    let size = whole(digits(&pairs))?;
    let coefficient = if flags & NEGATIVE == 0 { size } else { -size };
    Real::new(coefficient, i32::from(exponent) - EXPONENT_BIAS - FURTHER_DIGITS).ok()
}

/// (±a√b ± c√d) / e: one digit with a bit for each sign, then three each for e, c, a, d and b.
fn radical(body: [u8; 8]) -> Option<Real> {
    let mut digits = digits(&body);
    let signs = digits.next()?;
    let mut field = || whole(digits.by_ref().take(3)).map(|field| field as f64);
    let [e, c, a, d, b] = [field()?, field()?, field()?, field()?, field()?];
    let signed = |bit: u8, term: f64| if signs & bit == 0 { term } else { -term };
    Real::from_f64((signed(1, a * b.sqrt()) + signed(2, c * d.sqrt())) / e).ok()
}

/// `kind` is the type byte of a real, or of half of a complex number.
pub fn write_real(out: &mut Vec<u8>, real: Real, kind: u8) {
    let sign = if real.is_negative() { NEGATIVE } else { 0 };
    out.extend([kind | sign, (real.exponent() + EXPONENT_BIAS) as u8]);
    let digits = real.full_parts().0.unsigned_abs();
    let pairs = (0..DIGIT_PAIRS).rev().map(|place| (digits / 100_u64.pow(place) % 100) as u8);
    out.extend(pairs.map(|pair| ((pair / 10) << 4) | (pair % 10)));
}

/// A count too large for its word is caught when the whole file is written.
pub fn write_word(out: &mut Vec<u8>, word: usize) {
    out.extend((word as u16).to_le_bytes());
}

pub fn write_sized(out: &mut Vec<u8>, bytes: &[u8]) {
    write_word(out, bytes.len());
    out.extend(bytes);
}
