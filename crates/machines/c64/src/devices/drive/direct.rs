//! Commands that go below the level of files: to records, to blocks and to the drive's memory.

use std::sync::Arc;

use super::{Attempt, Channel, Channels, DosStatus, END_OF_FILE, Failure, Volume, name};
use crate::formats::d64::{BLOCK, Block, Disk};
use crate::trap::Missing;

/// In the drive's memory: the two halves of the number of free blocks.
const FREE_LOW: u16 = 0x02fa;
const FREE_HIGH: u16 = 0x02fc;
/// The drive's greeting, by which programs tell its model.
const MODEL: u16 = 0xe5b7;
/// How often a read is tried. Programs change it to keep the head from knocking.
const RETRIES: u16 = 0x006a;

/// A block's worth of the drive's memory, on a channel that was opened as `#`.
#[derive(Clone, Debug, Hash)]
pub struct Buffer {
    bytes: Box<[u8; BLOCK]>,
    pointer: u8,
    last: u8,
    /// What the drive held when the channel was opened, which is read if it is a folder.
    disk: Arc<Disk>,
}

impl Buffer {
    pub fn new(disk: Arc<Disk>) -> Self {
        Self { bytes: Box::new([0; _]), pointer: 1, last: u8::MAX, disk }
    }

    pub fn read(&mut self) -> (u8, u8) {
        let read = (
            self.bytes[usize::from(self.pointer)],
            if self.pointer == self.last { END_OF_FILE } else { 0 },
        );
        self.pointer = self.pointer.wrapping_add(1);
        read
    }

    pub fn write(&mut self, byte: u8) {
        self.bytes[usize::from(self.pointer)] = byte;
        self.pointer = self.pointer.wrapping_add(1);
    }
}

/// What the command channel gives next.
pub(super) enum Answer {
    DosStatus(DosStatus),
    Bytes(Vec<u8>),
}

pub(super) fn is_direct(command: &[u8]) -> bool {
    matches!(command, [b'P' | b'U' | b'B' | b'M' | b'&', ..])
}

pub(super) fn run(volume: &mut Volume, channels: &mut Channels, command: &[u8]) -> Attempt<Answer> {
    let status = match *command {
        [b'P', channel, ref rest @ ..] => {
            let byte = |index: usize| rest.get(index).copied().unwrap_or(0);
            match &mut channels[usize::from(channel % 16)] {
                Some(Channel::Records(file)) => {
                    file.seek(u16::from_le_bytes([byte(0), byte(1)]), byte(2))
                }
                Some(_) => DosStatus::FILE_TYPE_MISMATCH,
                None => DosStatus::NO_CHANNEL,
            }
        }
        [b'U', b'I' | b'J' | b'9' | b':' | b';', ..] => DosStatus::POWER_ON,
        // A later drive's command, which this one ignores.
        [b'U', b'0', ..] => DosStatus::OK,
        [b'U', action @ (b'1' | b'A' | b'2' | b'B'), ref rest @ ..] => {
            block_command(volume, channels, if action % 2 == 1 { b'1' } else { b'2' }, rest)?
        }
        [b'B', ..] => {
            let verb = command.split(|&byte| byte == b'-').nth(1).unwrap_or_default();
            let rest = if command.contains(&b':') {
                Some(name::without_drive(command))
            } else {
                command.get(3..)
            };
            block_command(
                volume,
                channels,
                verb.first().copied().unwrap_or(0),
                rest.unwrap_or_default(),
            )?
        }
        [b'M', b'-', b'R', low, high, ref count @ ..] => {
            let addresses = (u16::from_le_bytes([low, high])..=u16::MAX)
                .take(count.first().map_or(1, |&count| count.max(1).into()));
            return read_memory(volume, addresses).map(Answer::Bytes);
        }
        [b'M', b'-', b'W', low, high, 1, ..] if u16::from_le_bytes([low, high]) == RETRIES => {
            DosStatus::OK
        }
        [b'U' | b'M' | b'&', _, ..] => return Err(Failure::Trap(Missing::DriveMemory.into())),
        _ => DosStatus::UNKNOWN_COMMAND,
    };
    Ok(Answer::DosStatus(status))
}

fn read_memory(volume: &mut Volume, addresses: impl Iterator<Item = u16>) -> Attempt<Vec<u8>> {
    let entries = volume.entries()?;
    let [low, high] = volume.free_blocks(&entries).to_le_bytes();
    let model = DosStatus::POWER_ON.message().as_bytes();
    let byte = |address: u16| match address {
        FREE_LOW => Some(low),
        FREE_HIGH => Some(high),
        // The same for a second drive, which there is not.
        _ if address == FREE_LOW + 1 => Some(0),
        _ => model[..model.len() - 1].get(usize::from(address.wrapping_sub(MODEL))).copied(),
    };
    addresses.map(byte).collect::<Option<_>>().ok_or(Failure::Trap(Missing::DriveMemory.into()))
}

/// `action` is the letter after `B-`, or the digit of U1 or U2.
fn block_command(
    volume: &mut Volume,
    channels: &mut Channels,
    action: u8,
    arguments: &[u8],
) -> Attempt<DosStatus> {
    let numbers: Vec<u8> = (arguments.split(|byte| !byte.is_ascii_digit()))
        .filter(|digits| !digits.is_empty())
        .map(|digits| {
            digits.iter().fold(0u8, |sum, digit| sum.wrapping_mul(10).wrapping_add(digit - b'0'))
        })
        .collect();
    let channel = numbers.first().and_then(|&channel| channels[usize::from(channel % 16)].as_mut());
    match (action, &numbers[..], channel) {
        (b'E', ..) => Err(Failure::Trap(Missing::DriveMemory.into())),
        (b'A' | b'F', &[_, track, sector], _) => claim(volume, [track, sector], action == b'A'),
        (b'P', &[_, pointer], Some(Channel::Buffer(buffer))) => {
            buffer.pointer = pointer;
            Ok(DosStatus::OK)
        }
        (b'R' | b'1' | b'W' | b'2', &[_, _, track, sector], Some(Channel::Buffer(buffer))) => {
            transfer(volume, buffer, action, [track, sector])
        }
        (b'P', [_, _], _) | (b'R' | b'1' | b'W' | b'2', [_, _, _, _], _) => {
            Ok(DosStatus::NO_CHANNEL)
        }
        _ => Ok(DosStatus::BAD_COMMAND),
    }
}

/// U1 and U2 move a whole block. B-R and B-W keep a count of its bytes in the first.
fn transfer(
    volume: &mut Volume,
    buffer: &mut Buffer,
    action: u8,
    block: Block,
) -> Attempt<DosStatus> {
    let Some(bytes) = volume.image().unwrap_or(&buffer.disk).block(block) else {
        return Ok(DosStatus::BAD_BLOCK.at(block));
    };
    match action {
        b'1' => (*buffer.bytes, buffer.pointer, buffer.last) = (bytes, 0, u8::MAX),
        b'R' => (*buffer.bytes, buffer.pointer, buffer.last) = (bytes, 1, bytes[0]),
        _ => {
            if action == b'W' {
                buffer.bytes[0] = buffer.pointer.wrapping_sub(1).max(1);
            }
            volume.image_to_change()?.set_block(block, &buffer.bytes);
            // Until the block is stored this is run again, and needs the pointer as it was.
            volume.store_image()?;
            if action == b'W' {
                buffer.pointer = 1;
            }
        }
    }
    Ok(DosStatus::OK)
}

/// B-A or B-F. For a block that is taken, the status names the next that is free.
fn claim(volume: &mut Volume, block: Block, takes: bool) -> Attempt<DosStatus> {
    if volume.image().is_some_and(|disk| disk.block(block).is_none()) {
        return Ok(DosStatus::BAD_BLOCK.at(block));
    }
    if let Some(free) = volume
        .image()
        .map(|disk| disk.next_free(block))
        .filter(|&free| takes && free != Some(block))
    {
        return Ok(DosStatus::NO_BLOCK.at(free.unwrap_or_default()));
    }
    volume.image_to_change()?.mark(block, !takes);
    Ok(DosStatus::OK)
}
