//! Blocks, discs, frames and small drawings.

use typein_core::{Art, CELL_HEIGHT, CELL_WIDTH, Colour, Form, Rect, Shape, Texture};

use super::canvas::Brush;

/// As thick as a stroke of the font.
const LINE: i32 = 2;
/// How far the marks of a texture stand out from its colour, in percent.
const TEXTURE_CONTRAST: u8 = 55;

pub fn paint(brush: &mut Brush, shape: &Shape) {
    let Shape { area, form, colour, texture, .. } = *shape;
    if brush.visible(area).is_none() {
        return;
    }
    let mark = colour.mixed(contrasting(colour), TEXTURE_CONTRAST);
    let ink = |x, y| if is_marked(texture, x, y) { mark } else { colour };
    match form {
        Form::Block if texture == Texture::Solid => brush.fill(area, colour),
        Form::Block => brush.plot(area, |x, y| Some(ink(x, y))),
        Form::Disc => brush.plot(area, |x, y| in_disc(area, x, y).then(|| ink(x, y))),
        Form::Art(art) => brush.plot(area, |x, y| in_art(art, area, x, y).then(|| ink(x, y))),
        Form::Frame => {
            for side in frame_sides(area) {
                let side = side.clipped(area);
                if texture == Texture::Solid {
                    brush.fill(side, colour);
                } else {
                    brush.plot(side, |x, y| Some(ink(x, y)));
                }
            }
        }
    }
}

fn contrasting(Colour(red, green, blue): Colour) -> Colour {
    if red.max(green).max(blue) < 0x60 { Colour::WHITE } else { Colour::BLACK }
}

fn is_marked(texture: Texture, x: i32, y: i32) -> bool {
    match texture {
        Texture::Solid => false,
        Texture::Striped => (x + y) % 8 < 3,
        Texture::Dotted => (x + 1) % 4 >= 2 && (y + 1) % 4 >= 2,
    }
}

fn in_disc(area: Rect, x: i32, y: i32) -> bool {
    // From the centre to the middle of the pixel, as a share of the radius.
    let reach = |at: i32, length: i32| f64::from(2 * at + 1 - length) / f64::from(length);
    reach(x, area.width).powi(2) + reach(y, area.height).powi(2) <= 1.0
}

fn in_art(art: Art, area: Rect, x: i32, y: i32) -> bool {
    let sample =
        |at: i32, length: i32, count| (2 * at + 1) as usize * count / (2 * length) as usize;
    art.get(sample(y, area.height, art.len()))
        .is_some_and(|row| row.as_bytes().get(sample(x, area.width, row.len())) == Some(&b'#'))
}

fn frame_sides(area: Rect) -> Vec<Rect> {
    let inset_x = (area.width.min(CELL_WIDTH) - LINE) / 2;
    let inset_y = (area.height.min(CELL_HEIGHT) - LINE) / 2;
    let (x, y) = (area.x + inset_x, area.y + inset_y);
    let (width, height) = (area.width - 2 * inset_x, area.height - 2 * inset_y);
    if area.height <= CELL_HEIGHT {
        vec![Rect::new(area.x, y, area.width, LINE)]
    } else if area.width <= CELL_WIDTH {
        vec![Rect::new(x, area.y, LINE, area.height)]
    } else {
        let (top, left) = (Rect::new(x, y, width, LINE), Rect::new(x, y, LINE, height));
        vec![top, top.moved(0, height - LINE), left, left.moved(width - LINE, 0)]
    }
}
