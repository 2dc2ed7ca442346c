//! Screenshots.

use png::{ColorType, Encoder, EncodingError, Filter};
use typein_render::pixels::Size;

use crate::camera::Image;
use crate::{Camera, Shot};

pub fn png(camera: &Camera, shot: &Shot) -> Vec<u8> {
    let Image { pixels, size } = camera.develop(shot);
    encode(&pixels, size).expect("a picture of at least one pixel encodes into memory")
}

fn encode(pixels: &[u32], size: Size) -> Result<Vec<u8>, EncodingError> {
    let mut rgb = Vec::with_capacity(pixels.len() * 3);
    pixels.iter().for_each(|pixel| rgb.extend_from_slice(&pixel.to_be_bytes()[1..]));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.width.into(), size.height.into());
    encoder.set_color(ColorType::Rgb);
    // Enlarged pixels repeat the row above.
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use typein_core::{Colour, Picture, Rect, Screen, View};

    use super::*;

    const ORANGE: Colour = Colour::hex(0xff8c1a);

    fn png(picture: &Picture) -> Vec<u8> {
        let camera = Camera::new(typein_raster::paint);
        super::png(&camera, &camera.frame(|_| picture.clone(), |_| None))
    }

    /// The image's size, and the places of its first and last orange pixels.
    fn measure(file: &[u8]) -> [(usize, usize); 3] {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgb).unwrap();
        let width = frame.width as usize;
        let is_orange = |pixel: &[u8]| pixel == [ORANGE.0, ORANGE.1, ORANGE.2];
        let place = |at: Option<usize>| at.map(|at| (at % width, at / width)).unwrap();
        let (first, last) = (rgb.chunks(3).position(is_orange), rgb.chunks(3).rposition(is_orange));
        [(width, frame.height as usize), place(first), place(last)]
    }

    #[test]
    fn a_stage_comes_out_doubled() {
        let mut picture = Picture::new(&View::new(10, 3), Colour::BLACK);
        picture.fill(Rect::new(4, 5, 2, 2), ORANGE);
        assert_eq!(measure(&png(&picture)), [(160, 96), (8, 10), (11, 13)]);
    }

    #[test]
    fn a_bare_screen_comes_out_on_an_even_border() {
        let (width, height, border) = (320, 200, Colour::BLACK);
        let pixels = vec![0; width * height];
        let screen = Screen {
            width,
            height,
            pixels,
            palette: vec![ORANGE],
            border,
            margin: None,
            text: None,
        };
        let file = png(&Picture::of_screen(&View::default(), screen));
        assert_eq!(measure(&file), [(768, 528), (64, 64), (703, 463)]);
    }
}
