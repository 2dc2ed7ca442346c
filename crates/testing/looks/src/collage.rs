//! Scenes side by side in a PNG file.

use std::path::Path;
use std::{env, fs};

use typein_core::scene::Scene;

const FOLDER_VARIABLE: &str = "TYPEIN_SHEETS";
const WIDEST: usize = 2400;
const GUTTER: usize = 6;

pub fn write(name: &str, scenes: &[&Scene], columns: usize) {
    let (Some(folder), Some(first)) = (env::var_os(FOLDER_VARIABLE), scenes.first()) else {
        return;
    };
    let tile_width = usize::from(first.viewport.pixels().0).min(WIDEST / columns);
    let tiles: Vec<_> =
        scenes.iter().map(|scene| crate::resized(scene, tile_width as f64)).collect();
    let pitch = (tile_width + GUTTER, usize::from(tiles[0].viewport.pixels().1) + GUTTER);
    let width = pitch.0 * columns.min(tiles.len()) - GUTTER;
    let height = pitch.1 * tiles.len().div_ceil(columns) - GUTTER;

    let mut rgb = vec![[0; 3]; width * height];
    for (index, tile) in tiles.iter().enumerate() {
        let (left, top) = (index % columns * pitch.0, index / columns * pitch.1);
        for (y, row) in (top..).zip(typein_raster::paint(tile).chunks(tile_width)) {
            for (rgb, pixel) in rgb[y * width + left..].iter_mut().zip(row) {
                rgb.copy_from_slice(&pixel.to_be_bytes()[1..]);
            }
        }
    }

    let path = Path::new(&folder).join(format!("{name}.png"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut encoder =
        png::Encoder::new(fs::File::create(path).unwrap(), width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().unwrap().write_image_data(rgb.as_flattened()).unwrap();
}
