//! Shapes in block characters.

use typein_core::{Art, CELL_HEIGHT, CELL_WIDTH, Form, Rect, Shape, Texture};

use super::canvas::{Canvas, in_quarters, points, share};
use super::lines;

const QUARTER_WIDTH: i32 = CELL_WIDTH / 2;
const QUARTER_HEIGHT: i32 = CELL_HEIGHT / 2;

/// The run of units nearest to a span. Its length does not depend on its position, so that a
/// moving shape keeps its size, and nothing is too small to be seen.
fn snap(start: i32, length: i32, unit: i32) -> (i32, i32) {
    let units = ((length + unit / 2) / unit).max(1);
    ((2 * start + length - units * unit + unit).div_euclid(2 * unit), units)
}

fn snapped(area: Rect, unit_width: i32, unit_height: i32) -> Rect {
    let (x, width) = snap(area.x, area.width, unit_width);
    let (y, height) = snap(area.y, area.height, unit_height);
    Rect::new(x, y, width, height)
}

pub fn nearest_cells(area: Rect) -> Rect {
    snapped(area, CELL_WIDTH, CELL_HEIGHT)
}

pub fn nearest_quarters(area: Rect) -> Rect {
    snapped(area, QUARTER_WIDTH, QUARTER_HEIGHT)
}

/// Unlike the others, this is still in stage pixels.
pub fn nearest_halves(area: Rect) -> Rect {
    const HALF: i32 = CELL_WIDTH;
    if area.is_empty() {
        return area;
    }
    let Rect { x, y, width, height } = snapped(area, HALF, HALF);
    Rect::new(x * HALF, y * HALF, width * HALF, height * HALF)
}

pub fn draw(canvas: &mut Canvas, shape: &Shape) {
    if shape.area.is_empty() {
        return;
    }
    match (shape.characters, shape.form, shape.texture) {
        (Some(characters), ..) => draw_characters(canvas, shape, characters),
        (None, Form::Frame, texture) => {
            lines::frame(canvas, nearest_cells(shape.area), shape.colour, texture);
        }
        (None, Form::Block | Form::Disc, _) if canvas.options.ascii => draw_ascii(canvas, shape),
        (None, _, Texture::Solid) => draw_solid(canvas, shape),
        (None, _, Texture::Striped) => draw_textured(canvas, shape, ['▘', '▗', '▚']),
        (None, _, Texture::Dotted) => draw_textured(canvas, shape, ['░'; 3]),
    }
}

/// Whole cells only, as ASCII's likenesses of half blocks are too faint for a ball or a paddle.
fn draw_ascii(canvas: &mut Canvas, shape: &Shape) {
    let cells = nearest_cells(shape.area);
    let character = match (shape.texture, shape.form) {
        (Texture::Solid, Form::Disc) => 'O',
        (Texture::Solid, _) => '#',
        (Texture::Striped, _) => '=',
        (Texture::Dotted, _) => ':',
    };
    if character == '#' {
        canvas.object(in_quarters(cells), shape.colour, |_, _| true);
    }
    for (column, row) in canvas.visible(cells) {
        if covers(shape.form, cells, column - cells.x, row - cells.y) {
            canvas.write(column, row, character, shape.colour, false);
        }
    }
}

fn draw_characters(canvas: &mut Canvas, shape: &Shape, characters: &str) {
    let cells = nearest_cells(shape.area);
    let count = characters.chars().count().max(1);
    for (column, row) in canvas.visible(cells) {
        let character = characters.chars().nth((column - cells.x) as usize % count);
        if let Some(character) = character.filter(|&character| character != ' ') {
            canvas.write(column, row, character, shape.colour, false);
        }
    }
}

fn draw_solid(canvas: &mut Canvas, shape: &Shape) {
    let area = nearest_quarters(shape.area);
    canvas.object(area, shape.colour, |x, y| covers(shape.form, area, x, y));
}

/// Takes the characters for a cell's upper half, its lower half and the whole of it.
fn draw_textured(canvas: &mut Canvas, shape: &Shape, [upper, lower, whole]: [char; 3]) {
    let halves = snapped(shape.area, CELL_WIDTH, QUARTER_HEIGHT);
    let cells = Rect { y: halves.y.div_euclid(2), height: halves.height / 2 + 1, ..halves };
    let inked =
        |x, y| halves.contains(x, y) && covers(shape.form, halves, x - halves.x, y - halves.y);
    for (column, row) in canvas.visible(cells) {
        let character = match (inked(column, row * 2), inked(column, row * 2 + 1)) {
            (true, true) => whole,
            (true, false) => upper,
            (false, true) => lower,
            (false, false) => continue,
        };
        canvas.write(column, row, character, shape.colour, false);
    }
}

/// Whether a form that is stretched over `area` inks its unit at (x, y).
fn covers(form: Form, area: Rect, x: i32, y: i32) -> bool {
    match form {
        Form::Block | Form::Frame => true,
        Form::Disc => {
            let from_centre =
                |at: i32, length: i32| f64::from(2 * at + 1) / f64::from(length) - 1.0;
            let (dx, dy) = (from_centre(x, area.width), from_centre(y, area.height));
            dx * dx + dy * dy <= 1.0
        }
        Form::Art(art) => art_covers(art, area, x, y),
    }
}

fn art_covers(art: Art, area: Rect, x: i32, y: i32) -> bool {
    let size = (art.first().map_or(0, |row| row.len()) as i32, art.len() as i32);
    mostly_inked(size, area, x, y, |x, y| {
        art.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) == Some(&b'#')
    })
}

/// Whether at least half is ink of what lies under unit (x, y), when a drawing of the given size
/// is stretched over `area`.
pub fn mostly_inked(
    (width, height): (i32, i32),
    area: Rect,
    x: i32,
    y: i32,
    is_ink: impl Fn(i32, i32) -> bool,
) -> bool {
    let ((x, width), (y, height)) = (share(width, x, area.width), share(height, y, area.height));
    let inked = points(Rect::new(x, y, width, height)).filter(|&(x, y)| is_ink(x, y)).count();
    inked as i32 * 2 >= width * height
}
