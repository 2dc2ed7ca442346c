//! The sound chip.
//!
//! The state that a program can read back is brought up to date only when it is touched. Sound
//! comes from a second copy that replays each frame's writes, so listening changes nothing.

mod synthesiser;
mod voice;

use typein_core::{Cached, Speaker};

use self::synthesiser::Synthesiser;
use self::voice::Voice;

const VOICE_REGISTERS: u8 = 7;
const FILTER_REGISTERS: u8 = 3 * VOICE_REGISTERS;
const PADDLES: u8 = 25;
const OSCILLATOR_3: u8 = 27;
const ENVELOPE_3: u8 = 28;

#[derive(Clone, Debug, Default, Hash)]
pub struct Sid {
    chip: Chip,
    synthesiser: Cached<Option<Box<Synthesiser>>>,
}

#[derive(Clone, Debug, Default, Hash)]
struct Chip {
    voices: [Voice; 3],
    /// Cutoff low and high, resonance and routing, mode and volume.
    filter: [u8; 4],
    time: u64,
}

impl Chip {
    /// The voice that modulates and synchronises another.
    fn source(&self, voice: usize) -> &Voice {
        &self.voices[(voice + 2) % 3]
    }

    fn run_until(&mut self, time: u64) {
        let cycles = time.saturating_sub(self.time);
        self.time += cycles;
        let risen = self.voices.each_mut().map(|voice| voice.run(cycles));
        for (index, voice) in self.voices.iter_mut().enumerate() {
            if let Some(cycles_ago) = risen[(index + 2) % 3] {
                voice.synchronise(cycles_ago);
            }
        }
    }

    fn write(&mut self, register: u8, value: u8) {
        match register {
            ..FILTER_REGISTERS => {
                self.voices[usize::from(register / VOICE_REGISTERS)]
                    .write(register % VOICE_REGISTERS, value);
            }
            FILTER_REGISTERS..PADDLES => {
                self.filter[usize::from(register - FILTER_REGISTERS)] = value
            }
            _ => {}
        }
    }
}

impl Sid {
    pub fn catch_up(&mut self, now: u64) {
        self.chip.run_until(now);
    }

    pub fn peek(&self, register: u8, now: u64) -> u8 {
        let mut chip = self.chip.clone();
        chip.run_until(now);
        match register % 32 {
            PADDLES..OSCILLATOR_3 => 0xff,
            OSCILLATOR_3 => (chip.voices[2].wave(chip.source(2)) >> 4) as u8,
            ENVELOPE_3 => chip.voices[2].level(),
            _ => 0,
        }
    }

    pub fn write(&mut self, register: u8, value: u8, now: u64) {
        self.chip.run_until(now);
        self.chip.write(register % 32, value);
        if let Some(synthesiser) = &mut self.synthesiser.0 {
            synthesiser.writes.push((now, register % 32, value));
        }
    }

    #[inline]
    pub fn end_frame(&mut self, now: u64, speaker: &mut Speaker) {
        if self.synthesiser.0.is_some() || speaker.is_on() {
            self.sound(now, speaker);
        }
    }

    #[inline(never)]
    fn sound(&mut self, now: u64, speaker: &mut Speaker) {
        match (&mut self.synthesiser.0, speaker.is_on()) {
            (Some(synthesiser), true) => synthesiser.play_until(now, &mut speaker.samples),
            (synthesiser, listening) => {
                *synthesiser =
                    listening.then(|| Box::new(Synthesiser::new(self.chip.clone(), now)));
            }
        }
    }
}
