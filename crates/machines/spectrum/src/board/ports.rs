//! What IN and OUT reach: the ULA, a Kempston joystick, and the TS2068's sound chip and sticks.

use typein_core::Pad;

use crate::board::Board;
use crate::board::video::INK_BITS;
use crate::lack::Lack;

pub const SPEAKER: u8 = 0x10;
pub const TAPE_OUT: u8 = 0x08;
const KEY_BITS: u8 = 0x1f;
/// On an issue 3 the tape input, bit 6, follows the speaker; bits 5 and 7 are always set.
const UNUSED_BITS: u8 = 0xa0;
const TAPE_IN: u8 = 0x40;
/// What is read where nothing answers.
const IDLE_BUS: u8 = 0xff;

const KEMPSTON: u8 = 0x1f;
const TIMEX_ULA: u8 = 0xfe;
const TIMEX_PAGING: u8 = 0xf4;
const TIMEX_AY_SELECT: u8 = 0xf5;
const TIMEX_AY_DATA: u8 = 0xf6;
const TIMEX_DISPLAY: u8 = 0xff;
/// The bits of that port that choose another display mode.
const TIMEX_DISPLAY_MODES: u8 = 0x07;

fn bits(switches: impl IntoIterator<Item = bool>) -> u8 {
    (0..).zip(switches).map(|(bit, is_on)| u8::from(is_on) << bit).sum()
}

fn timex_directions(pad: Pad) -> u8 {
    bits([pad.up, pad.down, pad.left, pad.right])
}

impl Board {
    pub fn read_port(&mut self, port: u16) -> u8 {
        let [low, high] = port.to_le_bytes();
        let pad = self.keyboard.pads[0];
        match low {
            KEMPSTON => bits([pad.right, pad.left, pad.down, pad.up, pad.fire]),
            TIMEX_ULA if self.model.is_timex() => self.read_keys(high),
            TIMEX_AY_DATA if self.model.is_timex() => {
                self.ay.read().unwrap_or(self.read_sticks(high))
            }
            TIMEX_PAGING | TIMEX_DISPLAY if self.model.is_timex() => 0,
            _ if low % 2 == 0 && !self.model.is_timex() => {
                let tape = if self.ula & SPEAKER == 0 { 0 } else { TAPE_IN };
                self.read_keys(high) | UNUSED_BITS | tape
            }
            _ => IDLE_BUS,
        }
    }

    fn read_keys(&mut self, selection: u8) -> u8 {
        self.keyboard.note_poll();
        !self.keyboard.matrix.half_rows(selection) & KEY_BITS
    }

    /// The low two bits of `selection` pick the sticks; a switch that is closed clears its bit.
    fn read_sticks(&self, selection: u8) -> u8 {
        let selected = (0..).zip(self.keyboard.pads).filter(|(bit, _)| selection >> bit & 1 != 0);
        !selected
            .fold(0, |closed, (_, pad)| closed | timex_directions(pad) | u8::from(pad.fire) << 7)
    }

    /// `STICK (1,player)` is the direction, and `STICK (2,player)` the button.
    pub fn stick(&self, wanted: u8, player: u8) -> Option<u8> {
        let pad = *self.keyboard.pads.get(usize::from(player.checked_sub(1)?))?;
        match wanted {
            1 => Some(timex_directions(pad)),
            2 => Some(pad.fire.into()),
            _ => None,
        }
    }

    pub fn write_port(&mut self, port: u16, value: u8) -> Result<(), Lack> {
        match (port as u8, self.model.is_timex()) {
            (TIMEX_ULA, true) => self.write_ula(value),
            (TIMEX_AY_SELECT, true) => self.ay.select(value),
            (TIMEX_AY_DATA, true) => self.ay.write(value),
            (TIMEX_DISPLAY, true) if value & TIMEX_DISPLAY_MODES != 0 => {
                return Err(Lack::DisplayMode);
            }
            (TIMEX_PAGING, true) if value != 0 => {
                return Err(Lack::MemoryBank);
            }
            (low, false) if low % 2 == 0 => self.write_ula(value),
            _ => {}
        }
        Ok(())
    }

    pub fn write_ula(&mut self, value: u8) {
        if (self.ula ^ value) & SPEAKER != 0 {
            self.mixer.move_speaker(self.clock, value & SPEAKER != 0);
        }
        if (self.ula ^ value) & INK_BITS != 0 {
            let two_frames = 2 * self.frame_length;
            self.border.forget_before(self.frame_start().saturating_sub(two_frames));
            self.border.change(self.clock, self.ula & INK_BITS, value & INK_BITS);
        }
        self.ula = value;
    }
}
