//! RND: multiply, add, and turn the mantissa's bytes round.

use super::{BIAS, Computed, Float, cost};
use crate::Clock;

const MULTIPLIER: Float = Float::packed(0x98_3544_7a00);
const INCREMENT: Float = Float::packed(0x68_28b1_4600);
const SHUFFLE: u32 = 113;

/// The generator's state, which is also the last number that it gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rnd(pub Float);

impl Rnd {
    pub const POWER_ON: Self = Self(Float::packed(0x80_4fc7_5258));

    /// The state after `X=RND(-seed)`. Zero leaves it as at power-on.
    pub fn seeded(seed: u32) -> Self {
        let clock = &mut Clock::default();
        let seed = Float::normalised(true, BIAS + 32, u64::from(seed) << 8, clock);
        if seed.is_zero() { Self::POWER_ON } else { Self::scrambled(seed, clock) }
    }

    /// The state after RND of a negative number: its digits back to front, so that the low bits of
    /// a product come to the top, and its exponent as the rounding byte.
    pub fn scrambled(number: Float, clock: &mut Clock) -> Self {
        Self::from_digits(number.digits().swap_bytes(), number.exponent(), clock)
    }

    /// The state after RND(0), which takes its digits from the timers.
    pub fn from_digits(digits: u32, rounding_byte: u32, clock: &mut Clock) -> Self {
        clock.charge(SHUFFLE + cost::STORE);
        let mantissa = u64::from(digits) << 8 | u64::from(rounding_byte);
        // A number below one cannot overflow in rounding.
        Self(Float::normalised(false, BIAS, mantissa, clock).rounded().unwrap_or(Float::ONE))
    }

    /// RND(1). Only a state that was POKEd can overflow.
    pub fn draw(&mut self, clock: &mut Clock) -> Computed {
        clock.charge(cost::LOAD + 2 * cost::LOAD_LEFT);
        let next = INCREMENT.plus(MULTIPLIER.times(self.0, clock)?, clock)?;
        *self = Self::scrambled(next, clock);
        Ok(self.0)
    }

    /// The byte that POKE or CHR$ makes of `whole.tenths+RND(1)`, such as `77.5+RND(1)`.
    pub fn byte_from(&mut self, whole: u8, tenths: u8) -> u8 {
        let clock = &mut Clock::default();
        let digits = Float::from_integer(i32::from(whole) * 10 + i32::from(tenths));
        let sum = digits
            .over(Float::from_integer(10), clock)
            .and_then(Float::rounded)
            .and_then(|base| base.plus(self.draw(clock)?, clock));
        sum.and_then(|sum| sum.to_byte(clock)).unwrap_or(u8::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_states_are_the_machines() {
        let mut rnd = Rnd::POWER_ON;
        for bytes in [[126, 62, 4, 126, 78], [124, 64, 24, 200, 105], [128, 83, 231, 4, 137]] {
            assert_eq!(rnd.draw(&mut Clock::default()).unwrap().to_bytes(), bytes);
        }
    }

    #[test]
    fn the_power_on_maze_has_475_backslashes() {
        let mut rnd = Rnd::POWER_ON;
        assert_eq!((0..1000).filter(|_| rnd.byte_from(77, 5) == 77).count(), 475);
    }

    #[test]
    fn seeding_gives_the_machines_next_number() {
        // After RND(-1) the machine prints .328780872.
        let clock = &mut Clock::default();
        let next = Rnd::seeded(1).draw(clock).unwrap();
        let scaled = next.times(Float::from_integer(100_000_000), clock).unwrap();
        assert_eq!(scaled.floor(clock), 32_878_087);
    }
}
