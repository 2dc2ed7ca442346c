//! Paints a picture's layers on the canvas, at full size or in miniature.

use typein_core::{Form, Layer, Picture, Rect, Shape, Text, TextSize, font};

use super::Cell;
use super::canvas::{Canvas, in_quarters};
use super::screen::{self, Placement};
use super::shapes::{self, mostly_inked, nearest_cells, nearest_halves, nearest_quarters};

const GLYPH_SIZE: i32 = 8;

/// Maps a picture's area onto that of its miniature.
#[derive(Clone, Copy)]
struct Scale {
    from: Rect,
    to: Rect,
}

impl Scale {
    fn apply(self, area: Rect) -> Rect {
        let across = |x: i32| x * self.to.width / self.from.width;
        let down = |y: i32| y * self.to.height / self.from.height;
        let (x, y) = (self.to.x + across(area.x), self.to.y + down(area.y));
        let width = across(area.width).max(area.width.min(1));
        Rect::new(x, y, width, down(area.height).max(area.height.min(1)))
    }

    /// What stands for a layer in a miniature. Characters cannot shrink, so text and lines go.
    fn shrink(self, layer: &Layer) -> Option<Layer> {
        let place = |area| nearest_halves(self.apply(area));
        match *layer {
            Layer::Fill(area, colour) => Some(Layer::Fill(place(area), colour)),
            Layer::Shade(area) => Some(Layer::Shade(place(area))),
            Layer::Shape(Shape { form: Form::Frame, .. } | Shape { characters: Some(""), .. }) => {
                None
            }
            Layer::Shape(Shape { characters: Some(_), area, colour, .. }) => {
                let centre = Rect::new(area.x + area.width / 2, area.y + area.height / 2, 1, 1);
                Some(Shape::block(place(centre), colour).into())
            }
            Layer::Shape(ref shape) => Some(Shape { area: place(shape.area), ..*shape }.into()),
            _ => None,
        }
    }
}

pub struct Painter<'a> {
    canvas: &'a mut Canvas,
    expects_graphics: bool,
    screens: Vec<Placement>,
    /// The cells of the latest screen, until a panel is laid over it. Text that is meant for its
    /// border gives way when graphics widen the screen.
    bare_screen: Rect,
}

impl<'a> Painter<'a> {
    pub fn new(canvas: &'a mut Canvas, expects_graphics: bool) -> Self {
        Self { canvas, expects_graphics, screens: Vec::new(), bare_screen: Rect::default() }
    }

    /// Where the machines' screens went.
    pub fn into_screens(self) -> Vec<Placement> {
        self.screens
    }

    pub fn paint(&mut self, picture: &Picture) {
        picture.layers.iter().for_each(|layer| self.layer(layer));
    }

    fn layer(&mut self, layer: &Layer) {
        match layer {
            Layer::Fill(area, _) | Layer::Shade(area) if area.is_empty() => {}
            Layer::Fill(area, colour) => {
                if self.touches_bare_screen(nearest_cells(*area)) {
                    self.bare_screen = Rect::default();
                }
                self.canvas.fill(nearest_quarters(*area), *colour);
            }
            Layer::Shade(area) => self.canvas.shade(nearest_cells(*area)),
            Layer::Shape(shape) => shapes::draw(self.canvas, shape),
            Layer::Text(text) if text.size == TextSize::Banner => self.banner(text, text.area()),
            Layer::Text(text) => self.text(text),
            Layer::Screen(area, screen) => {
                let cells = nearest_cells(*area);
                let placement = screen::draw(self.canvas, cells, screen, self.expects_graphics);
                self.bare_screen = placement.as_ref().map(Placement::cells).unwrap_or_default();
                self.screens.extend(placement);
            }
            Layer::Miniature(area, picture) => {
                let (room, outer_clip) = (nearest_cells(*area), self.canvas.clip);
                self.canvas.clip = room.clipped(outer_clip);
                self.miniature(picture, room);
                self.canvas.clip = outer_clip;
            }
        }
    }

    /// A picture that has a screen is known by it, so that gets all the room.
    fn miniature(&mut self, picture: &Picture, room: Rect) {
        if let Some(Layer::Screen(_, screen)) =
            picture.layers.iter().find(|layer| matches!(layer, Layer::Screen(..)))
        {
            screen::draw(self.canvas, room, screen, false);
            return;
        }
        self.canvas.fill(in_quarters(room), picture.background);
        let to = Rect::cells(room.x, room.y, room.width, room.height);
        let scale = Scale { from: picture.area(), to };
        for layer in picture.layers.iter().filter(|_| picture.columns > 0 && picture.rows > 0) {
            match layer {
                Layer::Text(text) if text.size == TextSize::Banner => {
                    self.banner(text, scale.apply(text.area()));
                }
                _ => scale.shrink(layer).iter().for_each(|layer| self.layer(layer)),
            }
        }
    }

    fn touches_bare_screen(&self, cells: Rect) -> bool {
        !cells.clipped(self.bare_screen).is_empty()
    }

    fn text(&mut self, text: &Text) {
        let (first, row) = (text.first_column(1), text.row);
        let cells = Rect::new(first, row, text.text.chars().count() as i32, 1);
        if text.paper.is_none() && self.touches_bare_screen(cells) {
            return;
        }
        let bold = text.size == TextSize::Wide;
        let reverse = !self.canvas.options.colour;
        for (column, character) in (first..self.canvas.clip.right()).zip(text.text.chars()) {
            match text.paper {
                Some(paper) => {
                    let cell = Cell { bold, reverse, ..Cell::new(character, text.ink, paper) };
                    self.canvas.put(column, row, cell);
                }
                None if character == ' ' => {}
                None => self.canvas.write(column, row, character, text.ink, bold),
            }
        }
    }

    fn banner(&mut self, text: &Text, area: Rect) {
        let glyphs: Vec<[u8; 8]> =
            text.text.chars().map(|character| font::glyph(character).unwrap_or_default()).collect();
        if glyphs.is_empty() {
            return;
        }
        let area = nearest_quarters(area);
        if let Some(paper) = text.paper {
            self.canvas.fill(area, paper);
        }
        let is_ink = |x: i32, y: i32| {
            glyphs[(x / GLYPH_SIZE) as usize][y as usize] << (x % GLYPH_SIZE) & 0x80 != 0
        };
        let size = (glyphs.len() as i32 * GLYPH_SIZE, GLYPH_SIZE);
        self.canvas.object(area, text.ink, |x, y| mostly_inked(size, area, x, y, is_ink));
    }
}
