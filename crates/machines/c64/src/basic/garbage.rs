//! The garbage collector, which looks at every variable once for each string that it moves.

use super::op::Type;
use super::strings::DESCRIPTOR_SIZE;
use super::variables::{self, IN_LAST_PAGE, MOVE_BYTE, Storage};
use super::{Text, at};
use crate::board::Ram;

const PASS: u32 = 300;
const ARRAY: u32 = 70;
/// A simple variable that is no string, and what a string costs more for being one.
const OTHER_VARIABLE: u32 = 58;
const SIMPLE_STRING: u32 = 18;
const DESCRIPTOR: u32 = 49;
/// A string is compared with the lowest that is in place and, if it lies below, with the highest
/// so far. Each comparison takes longer if it comes down to the low bytes.
const AGAINST_TOP: (u32, u32) = (23, 5);
const AGAINST_BEST: (u32, u32) = (4, 7);
const BEST_YET: u32 = 25;

/// The address of every string's descriptor, and what it costs to pass them and all between.
fn descriptors(ram: &Ram) -> (Vec<u16>, u32) {
    let temporaries = (at::TEMPORARIES..ram[at::NEXT_TEMPORARY]).step_by(DESCRIPTOR_SIZE.into());
    let (mut found, mut cycles): (Vec<u16>, _) = (temporaries.map(u16::from).collect(), PASS);
    let near_end = |at: u16, end: u16| if at >> 8 == end >> 8 { IN_LAST_PAGE } else { 0 };
    for at in variables::variables(ram) {
        let is_string = Type::of(ram.bytes(at)) == Type::String;
        found.extend(is_string.then(|| at.saturating_add(2)));
        cycles += if is_string { SIMPLE_STRING } else { OTHER_VARIABLE };
        cycles += near_end(at, ram.word(at::ARRAYS));
    }
    for array in variables::arrays(ram) {
        cycles += ARRAY;
        if Type::of(array.name) == Type::String {
            found.extend(array.elements().inspect(|&at| cycles += near_end(at, array.end)));
        }
    }
    cycles += DESCRIPTOR * found.len() as u32;
    (found, cycles)
}

fn comparison((always, in_one_page): (u32, u32), one: u16, other: u16) -> u32 {
    always + if one >> 8 == other >> 8 { in_one_page } else { 0 }
}

impl Storage<'_> {
    /// Packs the strings against the top of memory, highest first.
    pub fn collect_garbage(&mut self) {
        let (descriptors, pass) = descriptors(self.ram);
        let strings = descriptors.into_iter().map(|at| (at, Text::at(self.ram, at)));
        let mut strings: Vec<_> = strings.filter(|(_, text)| text.length > 0).collect();
        let mut top = self.ram.word(at::MEMORY_END);
        loop {
            let (mut best, mut highest, mut cycles) = (None, self.ram.word(at::FREE), pass);
            for (index, &(_, Text { address, .. })) in strings.iter().enumerate() {
                cycles += comparison(AGAINST_TOP, address, top);
                if address < top {
                    cycles += comparison(AGAINST_BEST, address, highest);
                    if address >= highest {
                        (best, highest, cycles) = (Some(index), address, cycles + BEST_YET);
                    }
                }
            }
            self.clock.charge(cycles);
            let Some((descriptor, text)) = best.map(|index| &mut strings[index]) else { break };
            top = top.saturating_sub(text.length.into());
            self.clock.charge(MOVE_BYTE * u32::from(text.length));
            self.ram.copy(text.address, top, text.length.into());
            text.address = top;
            self.ram.set_bytes(*descriptor, text.descriptor());
        }
        self.ram.set_word(at::STRINGS, top);
    }
}
