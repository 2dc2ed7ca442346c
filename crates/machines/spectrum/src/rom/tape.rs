//! Blocks that machine code loads and saves.

use super::{Served, pop_saved_word};
use crate::basic::Interpreter;
use crate::basic::decode::TapeVerb;
use crate::board::layout::Matrix;
use crate::devices::tape::{Deck, save_described, signal};
use crate::formats::{DATA_FLAG, RawHeader};
use crate::report::Report;
use crate::rom::address::*;
use crate::schedule::{Step, Task};
use crate::sysvar::{BORDCR, T_ADDR};

/// In the order of the numbers that T ADDR holds for them.
const VERBS: [TapeVerb; 4] = [TapeVerb::Save, TapeVerb::Load, TapeVerb::Verify, TapeVerb::Merge];

/// The two entries at the sync pulse land within an instruction, and so take this for the port:
/// magenta, with the speaker on.
const STRAY_COLOUR: u8 = 0x3b;
/// T-states before the first look at the signal, and from one look to the next.
const EDGE_DELAY: u64 = 358;
const EDGE_SAMPLE: u64 = 59;

pub fn serve(basic: &mut Interpreter, deck: &mut Deck, routine: u16) -> Served {
    let hl = basic.board.cpu.hl;
    match routine {
        SAVE_BYTES | SAVE_BYTES_DIRECTLY => deck.save_bytes(basic)?,
        SIGNAL_SYNC | SIGNAL_SYNC_LATE => {
            basic.board.cpu.bc = STRAY_COLOUR.into();
            let [flag, _] = basic.board.cpu.af_alt.to_be_bytes();
            basic.board.cpu.hl = u16::from_be_bytes([flag, 0]);
            basic.schedule.start(Task::Signal { byte: flag, bits_left: 8 })?;
        }
        SIGNAL_BIT | SIGNAL_HALF_BIT | SIGNAL_NEXT_BIT => signal::finish_byte_of_signal(basic)?,
        // A stands for the row of keys that has just been read, with SPACE in its lowest bit.
        SIGNAL_NEXT_BYTE if basic.board.cpu.a().is_multiple_of(2) => {
            basic.board.cpu.set_flags(false, false)
        }
        SIGNAL_NEXT_BYTE => signal::send_signal(basic)?,
        LOAD_BYTES => drop(deck.load_bytes(basic)?),
        LOAD_BYTES_RETURNING_TO_HL | LOAD_BYTES_PREPARED | LOAD_BYTES_LISTENING => {
            if routine == LOAD_BYTES_RETURNING_TO_HL {
                basic.return_by(hl);
            }
            basic.board.cpu.af = basic.board.cpu.af_alt;
            deck.load_bytes(basic)?;
        }
        LOAD_BLOCK | LOAD_DATA_BLOCK => {
            if routine == LOAD_DATA_BLOCK {
                basic.board.cpu.set_a(DATA_FLAG);
            }
            if !deck.load_bytes(basic)? {
                return Err(Report::TapeLoadingError.into());
            }
        }
        // Blocks are read whole and no signal comes, so the count runs out unless SPACE is down.
        AWAIT_TWO_EDGES | AWAIT_EDGE | AWAIT_EDGE_AT_ONCE => {
            basic.board.keyboard.note_poll();
            let is_stopped = basic.board.keyboard.matrix.has(Matrix::SPACE);
            let count = basic.board.cpu.b();
            let samples = if is_stopped { 1 } else { 256 - u16::from(count) };
            basic.board.charge(
                EDGE_DELAY * u64::from(routine != AWAIT_EDGE_AT_ONCE)
                    + EDGE_SAMPLE * u64::from(samples),
            );
            basic.board.cpu.bc = basic.board.cpu.bc.wrapping_add((samples & 0xff) << 8);
            basic.board.cpu.set_flags(false, basic.board.cpu.b() == 0);
        }
        AFTER_TAPE => {
            basic.board.write_ula(basic.board.byte(BORDCR) >> 3 & 7);
            basic.board.cpu.iff1 = true;
        }
        SAVE_DESCRIBED => save_described(basic, &header_bytes(basic), hl, true)?,
        SAVE_DESCRIBED_AT_ONCE => {
            let address = pop_saved_word(basic);
            save_described(basic, &header_bytes(basic), address, false)?;
        }
        TRANSFER_DESCRIBED | LOAD_DESCRIBED => {
            transfer_described(basic, deck, header_bytes(basic), hl)?
        }
        TRANSFER_CODE_AT_BC => {
            let address = basic.board.cpu.bc;
            transfer_described(basic, deck, header_bytes(basic).of_code_at(address), address)?;
        }
        _ => return Ok(None),
    }
    Ok(Some(()))
}

/// The header that IX points at.
fn header_bytes(basic: &Interpreter) -> RawHeader {
    RawHeader(basic.board.bytes_from(basic.board.cpu.ix).first_chunk().copied().unwrap_or_default())
}

fn transfer_described(
    basic: &mut Interpreter,
    deck: &mut Deck,
    header_bytes: RawHeader,
    address: u16,
) -> Step {
    basic.board.cpu.set_flags(true, false);
    match VERBS.get(usize::from(basic.board.byte(T_ADDR))).unwrap_or(&TapeVerb::Load) {
        TapeVerb::Save => save_described(basic, &header_bytes, address, true),
        &verb => deck.load_described(basic, verb, &header_bytes, address),
    }
}
