//! Characters, messages and numbers, on the current channel.

use super::{Served, pop_saved_word};
use crate::basic::Interpreter;
use crate::board::font;
use crate::devices::console::{Console, Position};
use crate::lack::Lack;
use crate::number::Slice;
use crate::rom::address::*;
use crate::rom::image;
use crate::schedule::Step;
use crate::sysvar::{AFTER_SPACE, CHARS, CURCHL, MEMBOT, TVDATA};
use crate::token::{self, ENTER, control};
use crate::{cost, report};

const LONGEST_MESSAGE: usize = 1024;
/// As what a leading zero is printed as: nothing.
const NO_FILLER: u8 = 0xff;

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    let cpu = basic.board.cpu;
    let (a, b, c, de, hl) = (cpu.a(), cpu.b(), cpu.c(), cpu.de, cpu.hl);
    match routine {
        PRINT | PRINT_A | PRINT_SAVING_REGISTERS => basic.console().print(&[a])?,
        PRINT_OUT => basic.console().print_at_once(&[a])?,
        PRINT_FLASHING => basic.console().put_flashing(a)?,
        PRINT_ENTER | PRINT_ENTER_IF_RUNNING => basic.console().print(&[ENTER])?,
        PRINT_CONTROL => basic.console().print(&[a, c, b])?,
        PRINT_COLOUR => {
            let value = basic.pop_byte()?;
            basic.console().print(&[a, value])?;
        }
        PRINT_KEYWORD => basic.console().print(&[a.wrapping_add(token::RND)])?,
        PRINT_MESSAGE => print_message(basic, de, a)?,
        PRINT_STRING => {
            let text = Slice { address: de, length: basic.board.cpu.bc };
            basic.board.cpu.de = text.address.wrapping_add(text.length);
            basic.board.cpu.bc = u16::MAX;
            basic.console().print_slice(text)?;
        }
        PRINT_NUMBER => basic.print_number()?,
        PRINT_DIGIT => basic.console().print(&[a.wrapping_add(b'0')])?,
        PRINT_QUOTIENT => {
            let ([d, mut filler], unit) = (de.to_be_bytes(), basic.board.cpu.bc.wrapping_neg());
            let digit = leading_digit(basic, hl / unit.max(1), &mut filler);
            basic.board.cpu.hl = hl % unit.max(1);
            basic.board.cpu.de = u16::from_be_bytes([d, filler]);
            basic.console().print(digit.as_slice())?;
        }
        PRINT_LINE_NUMBER if b.cast_signed() < 0 => basic.console().print(b"0")?,
        PRINT_LINE_NUMBER => print_four_digits(basic, basic.board.cpu.bc, NO_FILLER)?,
        PRINT_STORED_LINE_NUMBER => {
            basic.board.cpu.hl = hl.wrapping_add(1);
            print_four_digits(basic, basic.board.word(hl).swap_bytes(), b' ')?;
        }
        PRINT_FOUR_DIGITS | PRINT_FOUR_DIGITS_SPACED => {
            basic.board.cpu.hl = pop_saved_word(basic);
            basic.board.cpu.de = pop_saved_word(basic);
            let filler = if routine == PRINT_FOUR_DIGITS { de as u8 } else { b' ' };
            print_four_digits(basic, hl, filler)?;
        }
        LIST_AUTOMATICALLY => basic.list_automatically(),

        PRINT_LEFT | PRINT_NEW_LINE => {
            basic.console().store_position(b, c, hl);
            basic.console().print_at_once(&[if routine == PRINT_LEFT {
                control::LEFT
            } else {
                ENTER
            }])?;
        }
        PRINT_AT => basic.console().print_at(b, c)?,
        FETCH_POSITION => position_to_registers(basic),
        STORE_POSITION => basic.console().store_position(b, c, hl),
        PRINT_AND_STORE => {
            basic.console().store_position(b, c, hl);
            basic.console().print_at_once(&[a])?;
            position_to_registers(basic);
        }
        PUT_ANY => put_where_registers_say(basic, |console| console.print_at_once(&[a]))?,
        PUT_CHARACTER | PUT_SHAPE => {
            let in_font = basic.board.word(CHARS).wrapping_add(8 * u16::from(a));
            let address = if routine == PUT_SHAPE { de } else { in_font };
            image::read_slice(basic.board, address, 8)?;
            let shape = basic.board.chunk(address);
            put_where_registers_say(basic, |console| console.put_shape_at_once(shape))?;
            if routine == PUT_CHARACTER {
                basic.board.set_flag(AFTER_SPACE, a == b' ');
            }
        }
        MAKE_BLOCK_GRAPHIC => {
            basic.board.charge(cost::PRINT_BLOCK);
            basic.board.write(MEMBOT, &font::block(b));
        }
        REDIRECT_CHANNEL | REDIRECT_CHANNEL_AFTER_CONTROL => {
            if routine == REDIRECT_CHANNEL_AFTER_CONTROL {
                basic.board.set(TVDATA, a);
            }
            basic.board.set_word(basic.board.word(CURCHL), de);
        }
        _ => return Ok(None),
    }
    Ok(Some(()))
}

pub fn position_to_registers(basic: &mut Interpreter) {
    let Position { line, column } = basic.console().position();
    basic.board.cpu.bc = u16::from_be_bytes([line, column]);
    basic.board.cpu.hl = basic.console().position_address();
}

/// BC and HL hold the position and move on, while the channel's own stays where it is.
fn put_where_registers_say(
    basic: &mut Interpreter,
    put: impl FnOnce(&mut Console) -> Result<(), report::Report>,
) -> Step {
    let (Position { line, column }, address) =
        (basic.console().position(), basic.console().position_address());
    let cpu = basic.board.cpu;
    basic.console().store_position(cpu.b(), cpu.c(), cpu.hl);
    put(&mut basic.console())?;
    position_to_registers(basic);
    basic.console().store_position(line, column, address);
    Ok(())
}

/// Each message of a table ends with bit 7 set, and so does a byte before the first.
fn print_message(basic: &mut Interpreter, table: u16, index: u8) -> Step {
    let mut messages = basic.board.bytes_from(table).split_inclusive(|&code| code >= 0x80);
    let passed: usize = messages.by_ref().take(usize::from(index) + 1).map(<[u8]>::len).sum();
    let message = messages.next().unwrap_or_default();
    image::read_slice(basic.board, table, (passed + message.len()) as u16)
        .or(Err(Lack::RomMessage(table)))?;
    let text: Vec<u8> = message.iter().take(LONGEST_MESSAGE).map(|code| code & 0x7f).collect();
    basic.console().print(&text)
}

/// The thousands are one character however many they are.
fn print_four_digits(basic: &mut Interpreter, number: u16, mut filler: u8) -> Step {
    let leading = [number / 1000, number / 100 % 10, number / 10 % 10];
    let mut text: Vec<u8> =
        leading.into_iter().filter_map(|it| leading_digit(basic, it, &mut filler)).collect();
    text.push(b'0' + (number % 10) as u8);
    basic.console().print(&text)
}

/// `filler` is what a zero is printed as, and becomes `0` after any other digit.
fn leading_digit(basic: &mut Interpreter, digit: u16, filler: &mut u8) -> Option<u8> {
    basic.board.charge(cost::ROM_CALL + cost::DIGIT_COUNTED * u64::from(digit));
    if digit as u8 == 0 {
        return filler.is_ascii().then_some(*filler);
    }
    *filler = b'0';
    Some(b'0'.wrapping_add(digit as u8))
}
