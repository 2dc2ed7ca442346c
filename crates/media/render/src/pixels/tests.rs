use proptest::prelude::*;
use typein_core::{
    Colour, Form, Layer, Rect, Screen, ScreenText, Shape, Text, TextSize, Texture, View, font,
    theme,
};

use super::*;

const RED: Colour = Colour::hex(0xff0000);
const BLUE: Colour = Colour::hex(0x0000ff);

fn stage(columns: i32, rows: i32, layers: impl IntoIterator<Item = Layer>) -> Picture {
    let layers = layers.into_iter().collect();
    Picture { layers, ..Picture::new(&View::new(columns, rows), Colour::BLACK) }
}

/// White paper on a blue border, with one red pixel.
fn screen(width: usize, height: usize, red_at: usize) -> Screen {
    let pixels = (0..width * height).map(|index| u8::from(index == red_at)).collect();
    let text = ScreenText { columns: width / 8, rows: height / 8, cells: vec![], focus: (0, 0) };
    let palette = vec![Colour::WHITE, RED];
    Screen { width, height, pixels, palette, border: BLUE, margin: None, text: Some(text) }
}

fn places(picture: &Picture, size: Size, colour: Colour) -> Vec<(usize, usize)> {
    let width = usize::from(size.width);
    let pixels = render(picture, size).into_iter().enumerate();
    pixels
        .filter(|(_, pixel)| *pixel == colour.to_hex())
        .map(|(at, _)| (at % width, at / width))
        .collect()
}

#[test]
fn the_stage_is_enlarged_by_a_whole_number_and_centred() {
    let picture = stage(2, 1, [Shape::block(Rect::new(1, 0, 1, 1), RED).into()]);
    assert_eq!(places(&picture, Size::new(46, 40), RED), [(9, 4), (10, 4), (9, 5), (10, 5)]);
}

#[test]
fn a_banner_is_the_glyph_in_blocks_centred_in_its_cells() {
    let picture = stage(8, 4, [Text::new(0, 0, "R", RED).sized(TextSize::Banner).into()]);
    let glyph = font::glyph('R').unwrap();
    let all = (0..64).flat_map(|y| (4..64).map(move |x| (x, y)));
    let inked: Vec<_> = all.filter(|(x, y)| glyph[y / 8] & (0x80 >> ((x - 4) / 8)) != 0).collect();
    assert_eq!(places(&picture, Size::new(64, 64), RED), inked);
}

#[test]
fn a_screen_takes_its_own_scale_and_keeps_a_border() {
    let picture = Picture::of_screen(&View::new(80, 24), screen(256, 192, 0));
    let size = Size::new(1280, 768);
    let red = places(&picture, size, RED);
    assert_eq!((red[0], red.len()), ((256, 96), 9));
    assert_eq!(places(&picture, size, BLUE).len(), 1280 * 768 - 768 * 576);
}

#[test]
fn a_miniature_averages_what_it_shrinks() {
    let lines = (0..8).map(|x| Shape::block(Rect::new(2 * x, 0, 1, 16), Colour::WHITE).into());
    let miniature = Layer::Miniature(Rect::new(0, 0, 8, 8), Box::new(stage(2, 1, lines)));
    let grey = places(&stage(1, 1, [miniature]), Size::new(8, 16), Colour::hex(0x7f7f7f));
    assert_eq!(grey.len(), 64);
}

#[test]
fn textures_tell_shapes_of_one_colour_apart() {
    let [solid, striped, dotted] =
        [Texture::Solid, Texture::Striped, Texture::Dotted].map(|texture| {
            let block = Shape::block(Rect::cells(0, 0, 1, 1), RED).textured(texture);
            render(&stage(1, 1, [block.into()]), Size::new(8, 16))
        });
    assert!(solid != striped && striped != dotted && dotted != solid);
}

fn any_layer() -> impl Strategy<Value = Layer> {
    let area = (-20..70, -20..50, 0..80, 0..60).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h));
    (0..9, area, 0..2usize).prop_map(|(kind, area, choice)| {
        let colour = theme::SEATS[choice];
        let shape = |form| Shape::new(form, area, colour).textured(Texture::Striped).into();
        match kind {
            0 => Layer::Fill(area, colour),
            1 => Layer::Shade(area),
            2 => shape(Form::Disc),
            3 => shape(Form::Frame),
            4 => shape(Form::Art(&["#.#", "", ".#"])),
            5 => Text::new(area.x / 8, area.y / 16, "g┼\u{1}", colour).on(BLUE).centred().into(),
            6 => Layer::Miniature(area, Box::new(stage(9, 2, [shape(Form::Disc)]))),
            7 => Layer::Screen(area, Box::new(screen(16, 16, choice))),
            _ => Layer::Screen(
                Rect::cells(0, 0, 8, 3),
                Box::new(screen(16, 16, area.width as usize)),
            ),
        }
    })
}

proptest! {
    #[test]
    fn any_layers_fill_a_buffer_of_any_size(
        layers in prop::collection::vec(any_layer(), 0..8),
        (width, height) in (0..220u16, 0..170u16),
    ) {
        let size = Size::new(width, height);
        prop_assert_eq!(render(&stage(8, 3, layers), size).len(), size.pixel_count());
    }
}
