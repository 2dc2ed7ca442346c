//! Operators and rounding on both forms of number, each charging its time.

use std::cmp::Ordering;

use super::float::Float;
use super::{EXPONENT_OF_32_BITS, EXPONENT_OF_ONE, Number};
use crate::report::Report;
use crate::{Model, cost};

pub type Computed = Result<Number, Report>;

/// The exponent of the numbers from 65536 up to 131072, the first that are too large to be small.
const EXPONENT_OF_65536: u8 = 0x91;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Unequal,
    Greater,
    Less,
    Equal,
}

impl Comparison {
    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
            Self::Unequal => order.is_ne(),
            Self::Greater => order.is_gt(),
            Self::Less => order.is_lt(),
            Self::Equal => order.is_eq(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Or,
    And,
    Compare(Comparison),
}

pub struct Calculator<'a> {
    pub clock: &'a mut u64,
    pub model: Model,
}

impl Calculator<'_> {
    #[inline]
    pub fn charge(&mut self, cycles: u64) {
        *self.clock += cycles;
    }

    /// A copy for a rare call to take, so that this one can stay in registers.
    #[inline(always)]
    fn for_call(&mut self) -> Calculator<'_> {
        Calculator { clock: self.clock, model: self.model }
    }

    #[inline(always)]
    pub fn apply(&mut self, operator: Operator, x: Number, y: Number) -> Computed {
        match operator {
            Operator::Add => self.add_in_place(x, y),
            Operator::Subtract => self.subtract_in_place(x, y),
            Operator::Multiply => self.multiply_in_place(x, y),
            Operator::Divide => self.divide_in_place(x, y),
            Operator::Power => self.for_call().power(x, y),
            Operator::Or => Ok(if y.is_zero() { x } else { Number::ONE }),
            Operator::And => Ok(if y.is_zero() { Number::ZERO } else { x }),
            Operator::Compare(comparison) => self.compare(comparison, x, y).map(Number::from),
        }
    }

    pub fn as_float(&mut self, x: Number) -> Number {
        self.unpack(x).pack()
    }

    #[inline(always)]
    pub(super) fn unpack(&mut self, x: Number) -> Float {
        if x.is_small() { Float::of_small(x, self.clock) } else { Float::of(x) }
    }

    pub fn add(&mut self, x: Number, y: Number) -> Computed {
        self.add_in_place(x, y)
    }

    pub fn subtract(&mut self, x: Number, y: Number) -> Computed {
        self.subtract_in_place(x, y)
    }

    pub fn multiply(&mut self, x: Number, y: Number) -> Computed {
        self.multiply_in_place(x, y)
    }

    pub fn divide(&mut self, x: Number, y: Number) -> Computed {
        self.divide_in_place(x, y)
    }

    /// This and the next three are the same without a call, for the loops that speed depends on.
    #[inline(always)]
    pub fn add_in_place(&mut self, x: Number, y: Number) -> Computed {
        if x.is_small() && y.is_small() {
            let sum = x.value() + y.value();
            if (-0x1_0000..0x1_0000).contains(&sum) {
                self.charge(cost::ADD_INTEGERS);
                return Ok(Number::small(sum));
            }
        }
        let (x, y) = (self.unpack(x), self.unpack(y));
        x.add_mostly_positive(y, self.clock).map(Float::pack)
    }

    #[inline(always)]
    pub fn subtract_in_place(&mut self, x: Number, y: Number) -> Computed {
        self.charge(cost::NEGATE);
        if x.is_small() && y.is_small() {
            return self.add_in_place(x, y.negated());
        }
        let (x, y) = (self.unpack(x), self.unpack(y));
        x.add(y.negated(), self.clock).map(Float::pack)
    }

    #[inline(always)]
    pub fn multiply_in_place(&mut self, x: Number, y: Number) -> Computed {
        if x.is_small() && y.is_small() {
            self.charge(cost::MULTIPLY_INTEGERS);
            if let Some(product) = x.magnitude().checked_mul(y.magnitude()) {
                return Ok(Number::signed(product, x.is_negative() != y.is_negative()));
            }
        }
        let (x, y) = (self.unpack(x), self.unpack(y));
        x.multiply(y, self.clock).map(Float::pack)
    }

    #[inline(always)]
    fn divide_in_place(&mut self, x: Number, y: Number) -> Computed {
        let (x, y) = (self.unpack(x), self.unpack(y));
        // The 48K never works out the 34th bit, so half of all quotients are not rounded up.
        x.divide(y, self.model.is_timex(), self.clock).map(Float::pack)
    }

    /// By subtraction, as the original does: `1/2=.5` is false, and a comparison can overflow.
    #[inline(always)]
    fn compare(&mut self, comparison: Comparison, x: Number, y: Number) -> Result<bool, Report> {
        if let (Some(x), Some(y)) = (x.as_natural(), y.as_natural()) {
            self.charge(cost::NEGATE + cost::ADD_INTEGERS);
            return Ok(comparison.holds(x.cmp(&y)));
        }
        let is_reversed = matches!(comparison, Comparison::AtLeast | Comparison::Less);
        let (x, y) = if is_reversed { (y, x) } else { (x, y) };
        let difference = self.subtract_in_place(x, y)?;
        Ok(match comparison {
            Comparison::Greater | Comparison::Less => difference.is_positive(),
            Comparison::AtMost | Comparison::AtLeast => !difference.is_positive(),
            Comparison::Equal => difference.is_zero(),
            Comparison::Unequal => !difference.is_zero(),
        })
    }

    /// Towards zero. The result is a small integer if it can be one.
    pub fn truncate(&mut self, x: Number) -> Number {
        let fraction_bits = u32::from(EXPONENT_OF_32_BITS.saturating_sub(x.exponent()));
        match x.exponent() {
            0 => x,
            1..EXPONENT_OF_ONE => {
                self.charge(cost::TRUNCATE_FRACTION);
                Number::ZERO
            }
            EXPONENT_OF_ONE..EXPONENT_OF_65536 => {
                self.charge(cost::TRUNCATE + cost::TRUNCATE_BIT * u64::from(fraction_bits % 8));
                Number::signed((x.mantissa() >> fraction_bits) as u16, x.is_negative())
            }
            EXPONENT_OF_65536 if x.is_negative() && x.mantissa() >> fraction_bits == 0x1_0000 => {
                Number::small(-0x1_0000)
            }
            _ => Float::of(x).without_low_bits(fraction_bits).pack(),
        }
    }

    pub fn int(&mut self, x: Number) -> Computed {
        self.charge(cost::INT);
        let whole = self.truncate(x);
        if !x.is_negative() {
            return Ok(whole);
        }
        self.charge(cost::INT_NEGATIVE);
        if self.subtract(x, whole)?.is_zero() {
            return Ok(whole);
        }
        self.charge(cost::INT_LOWERED);
        self.subtract(whole, Number::ONE)
    }

    /// To the nearest whole number, which is a small integer if it can be one.
    #[inline(always)]
    pub fn nearest(&mut self, x: Number) -> Computed {
        self.charge(cost::TO_INTEGER);
        if x.is_small() { Ok(x) } else { self.for_call().nearest_to_float(x) }
    }

    fn nearest_to_float(&mut self, x: Number) -> Computed {
        self.charge(cost::ROUND);
        let raised = self.add(x, Number::HALF)?;
        self.int(raised)
    }

    /// An address, a line number or a subscript.
    #[inline(always)]
    pub fn word(&mut self, x: Number) -> Result<u16, Report> {
        if let Some(word) = x.as_natural() {
            self.charge(cost::TO_INTEGER);
            return Ok(word);
        }
        let whole = self.nearest(x)?;
        if whole.is_small() && !whole.is_negative() {
            Ok(whole.magnitude())
        } else {
            Err(Report::IntegerOutOfRange)
        }
    }

    pub fn byte(&mut self, x: Number) -> Result<u8, Report> {
        u8::try_from(self.word(x)?).map_err(|_| Report::IntegerOutOfRange)
    }

    /// From -255 to 255.
    #[inline]
    pub fn signed_byte(&mut self, x: Number) -> Result<i16, Report> {
        if let Some(byte @ ..=0xff) = x.as_natural() {
            self.charge(cost::TO_INTEGER);
            return Ok(byte as i16);
        }
        let whole = self.nearest(x)?;
        let size = u8::try_from(whole.magnitude()).ok().filter(|_| whole.is_small());
        let size = i16::from(size.ok_or(Report::IntegerOutOfRange)?);
        Ok(if whole.is_negative() { -size } else { size })
    }
}
