//! Fits the pixels of a frame to a GIF's 256 colours.

use std::collections::HashMap;

use color_quant::NeuQuant;

/// The index of a pixel that leaves the frame before it showing.
pub const TRANSPARENT: u8 = 0;
/// Stands for such a pixel among colours, whose top byte is never set.
pub const UNCHANGED: u32 = u32::MAX;
const COLOURS: usize = 255;
/// A palette is learnt from about this many pixels.
const SAMPLES: usize = 6000;
/// Colours that agree in these bits share the search for their nearest.
const SEARCHED_BITS: u32 = 0xfcfcfc;

pub struct Indexed {
    /// Red, green and blue of each index.
    pub palette: Vec<u8>,
    pub pixels: Vec<u8>,
}

/// Exact for up to 255 colours, as on a machine. A scene's gradients get the nearest of 255.
pub fn index(pixels: &[u32]) -> Indexed {
    exact(pixels).unwrap_or_else(|| nearest(pixels))
}

fn exact(pixels: &[u32]) -> Option<Indexed> {
    let mut palette = vec![0; 3];
    let pixels = by_runs(pixels, u32::MAX, |colour| {
        let index = u8::try_from(palette.len() / 3).ok()?;
        palette.extend(&colour.to_be_bytes()[1..]);
        Some(index)
    })?;
    Some(Indexed { palette, pixels })
}

fn nearest(pixels: &[u32]) -> Indexed {
    let rgba = |colour: u32| (colour << 8 | 0xff).to_be_bytes();
    let changed = pixels.iter().copied().filter(|pixel| *pixel != UNCHANGED);
    let step = changed.clone().count() / SAMPLES + 1;
    let samples: Vec<_> = changed.step_by(step).cycle().take(SAMPLES).flat_map(rgba).collect();
    let quantiser = NeuQuant::new(1, COLOURS, &samples);
    let index = |colour| Some(quantiser.index_of(&rgba(colour)) as u8 + 1);
    Indexed {
        palette: [vec![0; 3], quantiser.color_map_rgb()].concat(),
        pixels: by_runs(pixels, SEARCHED_BITS, index).unwrap_or_default(),
    }
}

/// Asks for the index of each colour that is new in the bits of the mask.
fn by_runs(pixels: &[u32], mask: u32, mut index: impl FnMut(u32) -> Option<u8>) -> Option<Vec<u8>> {
    let mut known = HashMap::from([(UNCHANGED, TRANSPARENT)]);
    let key = |colour: u32| if colour == UNCHANGED { colour } else { colour & mask };
    let mut indexes = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| key(*a) == key(*b)) {
        let found = known.get(&key(run[0])).copied().or_else(|| index(run[0]))?;
        known.insert(key(run[0]), found);
        indexes.resize(indexes.len() + run.len(), found);
    }
    Some(indexes)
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
                .unwrap()
        };
        assert_eq!(error(&greys[..255]), 0);
        assert!((1..=7).contains(&error(&greys)), "{}", error(&greys));
    }
}
