//! BEEP: from a duration and a pitch to the beeper's delay and count of cycles.

use super::Interpreter;
use crate::devices::beeper;
use crate::number::Number;
use crate::report::Report;
use crate::schedule::Step;

/// The octave from middle C up, in hundredths of a hertz.
const SEMITONES: [u16; 12] =
    [26163, 27718, 29366, 31113, 32963, 34923, 36999, 39200, 41530, 44000, 46616, 49388];
/// A fraction of a semitone is reckoned along a straight line with this slope.
const SEMITONE_SLOPE: Number = Number::float(0x7c, 0x6c98_1ff5);
const PITCHES: std::ops::RangeInclusive<i16> = -60..=127;
const LONGEST_SECONDS: u8 = 10;

/// These two turn a frequency into the beeper's delay: 437500 / hertz - 30.125.
const DELAY_PER_SECOND: Number = Number::float(0x93, 0x559f_8000);
const DELAY_OVERHEAD: Number = Number::float(0x85, 0x7100_0000);

impl Interpreter<'_> {
    pub fn beep(&mut self) -> Step {
        let (seconds, pitch) = self.pop_pair();
        let hertz = self.frequency(pitch)?;
        let mut calculator = self.calculator();
        if calculator.byte(seconds)? > LONGEST_SECONDS {
            return Err(Report::IntegerOutOfRange.into());
        }
        let cycles = calculator.multiply(seconds, hertz)?;
        let period = calculator.divide(DELAY_PER_SECOND, hertz)?;
        let delay = calculator.subtract(period, DELAY_OVERHEAD)?;
        let (delay, cycles) = (calculator.word(delay)?, calculator.word(cycles)?);
        beeper::start(self.schedule, delay, cycles.into())
    }

    fn frequency(&mut self, pitch: Number) -> Result<Number, Report> {
        let mut calculator = self.calculator();
        let whole = calculator.int(pitch)?;
        let fraction = calculator.subtract(pitch, whole)?;
        let rise = calculator.multiply(fraction, SEMITONE_SLOPE)?;
        let factor = calculator.add(rise, Number::ONE)?;
        let semitone = Some(calculator.signed_byte(whole)?).filter(|it| PITCHES.contains(it));
        let semitone = semitone.ok_or(Report::IntegerOutOfRange)?;
        let hundredths = SEMITONES[semitone.rem_euclid(12) as usize];
        let note = calculator.divide(hundredths.into(), Number::small(100))?;
        let hertz = calculator.multiply(factor, note)?;
        Ok(hertz.with_exponent(hertz.exponent().wrapping_add_signed(semitone.div_euclid(12) as i8)))
    }
}
