//! BEEP, the speaker that it and OUT move, and the TS2068's SOUND.

mod ay;
mod mixer;

pub use ay::Ay;
pub use mixer::Mixer;

use crate::computer::Computer;
use crate::cost;
use crate::number::Number;
use crate::ports::{SPEAKER, TAPE_OUT};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::BORDCR;

/// The octave from middle C up, in hundredths of a hertz.
const SEMITONES: [u16; 12] =
    [26163, 27718, 29366, 31113, 32963, 34923, 36999, 39200, 41530, 44000, 46616, 49388];
/// A fraction of a semitone is reckoned along a straight line with this slope.
const SEMITONE_SLOPE: Number = Number::float(0x7c, 0x6c98_1ff5);
const PITCHES: std::ops::RangeInclusive<i16> = -60..=127;
const LONGEST_SECONDS: u8 = 10;

/// Half a cycle takes 4 T-states for each unit of delay, and this many more. The two numbers after
/// it turn a frequency into that delay: 437500 / hertz - 30.125.
const HALF_CYCLE_OVERHEAD: u32 = 118;
const DELAY_PER_SECOND: Number = Number::float(0x93, 0x559f_8000);
const DELAY_OVERHEAD: Number = Number::float(0x85, 0x7100_0000);

#[derive(Clone, Copy, Hash)]
pub struct Beep {
    half_cycle: u32,
    halves_left: u32,
}

impl Computer {
    pub fn beep(&mut self) -> Step {
        self.charge(cost::BEEP);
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
        self.start_beep(delay, cycles.into())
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

    pub fn start_beep(&mut self, delay: u16, cycles: u32) -> Step {
        if cycles == 0 {
            return Ok(());
        }
        let half_cycle = 4 * u32::from(delay) + HALF_CYCLE_OVERHEAD;
        self.start(Task::Beep(Beep { half_cycle, halves_left: 2 * cycles }))
    }

    /// Interrupts are off meanwhile, so FRAMES stands still and keys go unnoticed.
    pub fn sound_beep(&mut self, mut beep: Beep) -> Step {
        let border = self.memory.byte(BORDCR) >> 3 & 7 | TAPE_OUT;
        self.registers.iff1 = false;
        while beep.halves_left > 0 && self.clock < self.frame_end {
            self.write_ula(if beep.halves_left.is_multiple_of(2) {
                border | SPEAKER
            } else {
                border
            });
            beep.halves_left -= 1;
            // It returns as soon as the speaker has come back for the last time.
            self.charge(if beep.halves_left > 0 { beep.half_cycle.into() } else { 0 });
        }
        if beep.halves_left > 0 {
            return self.start(Task::Beep(beep));
        }
        self.registers.iff1 = true;
        Ok(())
    }

    pub fn sound_register(&mut self, register: u8, value: u8) -> Result<(), Report> {
        if usize::from(register) > ay::REGISTERS {
            return Err(Report::Nonsense);
        }
        self.ay.select(register);
        self.ay.write(value);
        Ok(())
    }
}
