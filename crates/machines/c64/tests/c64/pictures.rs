//! Listings, each with the frame that the original ROM shows after eight seconds on a cycle-level
//! simulator, in our palette and font.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use typein_core::View;
use typein_runtime::{Rig, headless};

use crate::{boot, run, text};

const MARGIN: usize = 32;
const WIDTH: usize = 320 + 2 * MARGIN;
const MOST_STRAY_PIXELS: usize = 48;

fn shown(rig: &Rig) -> Vec<u32> {
    rig.cartridge.draw(&View::default()).screen().unwrap().with_border(MARGIN, MARGIN)
}

fn recorded(path: &Path) -> Vec<u32> {
    let mut png = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect()
}

/// A pixel may come one raster line early or late, since a split jitters on the machine too.
fn stray_pixels(one: &[u32], other: &[u32]) -> usize {
    let is_near = |at: usize, pixel| {
        [at.wrapping_sub(WIDTH), at, at + WIDTH].iter().any(|&at| other.get(at) == Some(pixel))
    };
    one.iter().enumerate().filter(|&(at, pixel)| !is_near(at, pixel)).count()
}

#[test]
fn the_pictures_are_those_of_the_original() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pictures")).unwrap();
    let mut listings: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    listings.retain(|path| path.extension().is_some_and(|extension| extension == "bas"));
    assert!(!listings.is_empty());
    let differences = listings.iter().filter_map(|path| {
        let mut rig = Rig::new(boot(&[text(&fs::read_to_string(path).unwrap())]).unwrap());
        headless::run(&mut rig, 8.0, &mut ());
        let (want, got) = (recorded(&path.with_extension("png")), shown(&rig));
        let stray = stray_pixels(&want, &got).max(stray_pixels(&got, &want));
        (stray > MOST_STRAY_PIXELS).then(|| format!("{}: {stray} pixels", path.display()))
    });
    assert_eq!(differences.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_program_that_ends_shows_its_last_colours_all_over() {
    for wait in 0..20 {
        let rig = run(&format!("10 FOR I=0 TO {wait}:NEXT:POKE 53280,1:POKE 53280,0"));
        let picture = rig.cartridge.draw(&View::default());
        let screen = picture.screen().unwrap();
        assert_eq!((screen.border.to_hex(), &screen.margin), (0, &None));
    }
}
