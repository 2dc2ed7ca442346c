//! The calculator's `rand`: L'Ecuyer's combination of two multiplicative generators.

use super::Real;

/// Each generator's multiplier and modulus.
const FIRST: (i64, i64) = (40_014, 2_147_483_563);
const SECOND: (i64, i64) = (40_692, 2_147_483_399);
/// What stands in for a result of exactly 1.
const ALMOST_ONE: (i128, i32) = (99_999_999_999_889, -14);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Generator(i64, i64);

impl Default for Generator {
    fn default() -> Self {
        Self(12_345, 67_890)
    }
}

impl Generator {
    /// The state after `seed→rand`.
    pub fn seeded(seed: Real) -> Self {
        let (coefficient, power) = seed.abs().truncated().parts();
        if coefficient == 0 {
            return Self::default();
        }
        let reduced =
            |modulus| (0..power).fold(coefficient % modulus, |rest, _| rest * 10 % modulus);
        Self(reduced(FIRST.1) * FIRST.0 % FIRST.1, reduced(SECOND.1))
    }

    /// A number between 0 and 1, and neither of them.
    pub fn fraction(&mut self) -> Real {
        self.0 = self.0 * FIRST.0 % FIRST.1;
        self.1 = self.1 * SECOND.0 % SECOND.1;
        let range = FIRST.1 - 1;
        let fraction = match (self.0 - self.1).rem_euclid(range) {
            0 => Real::new(ALMOST_ONE.0, ALMOST_ONE.1),
            drawn => Real::whole(drawn).over(Real::whole(range)),
        };
        fraction.unwrap_or_default()
    }

    /// A whole number from `low` to `high`.
    pub fn between(&mut self, low: i64, high: i64) -> Real {
        let offset = Real::whole(high - low + 1).times(self.fraction());
        Real::whole(low + offset.ok().and_then(|offset| offset.floor().exact()).unwrap_or(0))
    }
}
