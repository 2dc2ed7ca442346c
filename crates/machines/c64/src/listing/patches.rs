//! `#raw` and `#length`: bytes of a file at fixed offsets, over lines that may have been edited.

use typein_listing::{Diagnostic, code};

use super::write::split;
use crate::basic::token::{PEEK, POKE, Region, Regions, SYS, USR, WAIT};

/// What transfer programs and disk tools fill a last block with.
const FILLERS: [u8; 3] = [0x00, 0x1a, 0xff];

#[derive(Debug, Default)]
pub struct Patches {
    /// Bytes to put at an offset of the file.
    pub rows: Vec<(usize, Vec<u8>)>,
    pub length: Option<usize>,
}

impl Patches {
    /// The file, with a warning if bytes had to move, or an error if they cannot.
    pub fn apply(&self, plain: Vec<u8>) -> (Vec<u8>, Option<Diagnostic>) {
        let mut file = plain.clone();
        for (offset, bytes) in &self.rows {
            file.resize(file.len().max(offset + bytes.len()), 0);
            file[*offset..][..bytes.len()].copy_from_slice(bytes);
        }
        file.resize(self.length.unwrap_or(file.len()), 0);

        // Links may say anything, since LOAD mends them. The last byte ends the program.
        let (lines, end) = (split(&plain), plain.len());
        let has_end = self.length.is_some() || file[end - 1] == 0;
        let is_untouched = self.rows.is_empty() && self.length.is_none();
        if is_untouched || lines.is_empty() || has_end && split(&file) == lines {
            return (file, None);
        }
        let Some((start, tail)) = self.tail() else {
            let message = "the #raw or #length rows would overwrite or cut off some of the lines";
            let help = "they fit only lines of the old lengths: delete them, or undo the edit";
            return (file, Some(Diagnostic::error(code::LOSS, message).help(help)));
        };
        let overrun =
            format!("the program runs {} bytes into the #raw bytes", end.saturating_sub(start));
        let is_filler = tail.iter().all(|byte| FILLERS.contains(byte));
        let problem = if is_filler || !lines.iter().any(|(_, text)| uses_memory(text)) {
            Diagnostic::warning(code::LAYOUT, format!("{overrun}, so they were moved to its end"))
        } else {
            Diagnostic::error(code::LOSS, format!("{overrun}, which its SYS, USR or PEEK may need"))
                .help("shorten it again; or, if they are only left over, delete the #raw rows")
        };
        ([plain, tail].concat(), Some(problem))
    }

    /// If the rows are one piece, which is then what followed the program: its offset and bytes.
    fn tail(&self) -> Option<(usize, Vec<u8>)> {
        let is_one_piece =
            self.rows.windows(2).all(|pair| pair[0].0 + pair[0].1.len() == pair[1].0);
        let start = self.rows.first().filter(|_| is_one_piece && self.length.is_none())?.0;
        Some((start, self.rows.iter().flat_map(|(_, bytes)| bytes).copied().collect()))
    }
}

fn uses_memory(line: &[u8]) -> bool {
    let mut regions = Regions::default();
    line.iter().any(|&byte| {
        regions.pass(byte) == Region::Code && matches!(byte, SYS | USR | PEEK | POKE | WAIT)
    })
}
