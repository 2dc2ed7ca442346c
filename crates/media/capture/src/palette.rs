//! Fits the pixels of a frame to a GIF's 256 colours.

use std::collections::HashMap;

/// The index of a pixel that leaves the frame before it showing.
pub const TRANSPARENT: u8 = 0;
/// Stands for such a pixel among colours, whose top byte is never set.
pub const UNCHANGED: u32 = u32::MAX;

pub struct Indexed {
    /// Red, green and blue of each index.
    pub palette: Vec<u8>,
    pub pixels: Vec<u8>,
}

/// Exact for up to 255 colours. Beyond that, as in a smoothly shrunk preview, colours that differ
/// only in their low bits share an index.
pub fn index(pixels: &[u32]) -> Indexed {
    [0xffffff, 0xf8f8f8, 0xf0f0f0, 0xe0e0e0, 0xc0e0c0]
        .into_iter()
        .find_map(|mask| index_by(mask, pixels))
        .expect("the last mask leaves only 128 colours")
}

fn index_by(mask: u32, pixels: &[u32]) -> Option<Indexed> {
    let mut indexed = Indexed { palette: vec![0; 3], pixels: Vec::with_capacity(pixels.len()) };
    let mut known = HashMap::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        let index = match (run[0], known.get(&(run[0] & mask))) {
            (UNCHANGED, _) => TRANSPARENT,
            (_, Some(index)) => *index,
            (colour, None) => {
                let index = u8::try_from(known.len() + 1).ok()?;
                known.insert(colour & mask, index);
                indexed.palette.extend(&colour.to_be_bytes()[1..]);
                index
            }
        };
        indexed.pixels.resize(indexed.pixels.len() + run.len(), index);
    }
    Some(indexed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_colours_are_merged_with_near_ones() {
        let greys: Vec<u32> = (0..=255).map(|level| level * 0x010101).collect();
        let error = |pixels: &[u32]| {
            let Indexed { palette, pixels } = index(pixels);
            (0..=255)
                .zip(pixels)
                .map(|(level, at)| palette[3 * usize::from(at)].abs_diff(level))
                .max()
        };
        assert_eq!(error(&greys[..255]), Some(0));
        assert_eq!(error(&greys), Some(7));
    }
}
