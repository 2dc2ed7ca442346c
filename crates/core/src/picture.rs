//! What a cartridge draws: layers on a stage of character cells, back to front.
//!
//! Each layer says enough for a display of pixels and for one of characters, so that nothing
//! that draws needs to know which it will be.

use crate::{CELL_HEIGHT, CELL_WIDTH, Hint, Keys, Rect, Screen, Spot, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.0, self.1, self.2])
    }

    /// From 0 to 255, as the eye sees it.
    pub fn lightness(self) -> i32 {
        (30 * i32::from(self.0) + 59 * i32::from(self.1) + 11 * i32::from(self.2)) / 100
    }

    /// This colour, moved `percent` of the way to `other`.
    pub fn mixed(self, other: Self, percent: u8) -> Self {
        let mix = |from: u8, to: u8| {
            let (from, to) = (i32::from(from), i32::from(to));
            (from + (to - from) * i32::from(percent.min(100)) / 100) as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub columns: i32,
    pub rows: i32,
    /// Behind all layers, and around the picture where the display is larger.
    pub background: Colour,
    pub layers: Vec<Layer>,
    /// What the pointer can be on; the last that contains it wins.
    pub spots: Vec<(Rect, Spot)>,
    /// The keys that matter now. The cabinet shows them in its footer.
    pub hints: Vec<Hint>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layer {
    /// A backdrop that hides what is under it. Without colour it is blank.
    Fill(Rect, Colour),
    /// Darkens what is under it, to set off a dialog.
    Shade(Rect),
    /// An object. It stays visible without colour.
    Shape(Shape),
    Text(Text),
    /// A machine's display, centred in the area at the largest size that fits, on its border.
    Screen(Rect, Box<Screen>),
    /// Another picture, shrunk to fit the area.
    Miniature(Rect, Box<Picture>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub area: Rect,
    pub form: Form,
    pub colour: Colour,
    pub texture: Texture,
    /// What a display of characters shows in place of blocks, repeated across each row of the
    /// area. Empty for fine detail that such a display should leave out.
    pub characters: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Block,
    Disc,
    /// A thin line through the middle of the area's outermost cells: a box, or a rule if the area
    /// is one cell high or wide.
    Frame,
    /// Stretched over the area.
    Art(Art),
}

/// A small drawing, as rows of `#` for ink and `.` for none.
pub type Art = &'static [&'static str];

/// Tells shapes apart where colour cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Solid,
    Striped,
    Dotted,
}

impl Shape {
    pub fn new(form: Form, area: Rect, colour: Colour) -> Self {
        Self { area, form, colour, texture: Texture::Solid, characters: None }
    }

    pub fn block(area: Rect, colour: Colour) -> Self {
        Self::new(Form::Block, area, colour)
    }

    pub fn textured(self, texture: Texture) -> Self {
        Self { texture, ..self }
    }

    pub fn or_characters(self, characters: &'static str) -> Self {
        Self { characters: Some(characters), ..self }
    }
}

/// One line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub column: i32,
    pub row: i32,
    pub text: String,
    pub ink: Colour,
    /// `None` lets the backdrop show. Without colour, text that has paper is shown in reverse.
    pub paper: Option<Colour>,
    pub align: Align,
    pub size: TextSize,
}

/// Where a text lies relative to its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    /// It ends just before the column.
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextSize {
    /// One cell a character.
    Normal,
    /// Two cells a character, so square. A display of characters sets it in bold instead, one
    /// cell each, with the same alignment.
    Wide,
    /// Eight columns by four rows a character, built of blocks.
    Banner,
}

impl TextSize {
    /// The cells that one character takes, as (columns, rows).
    pub const fn cells(self) -> (i32, i32) {
        match self {
            Self::Normal => (1, 1),
            Self::Wide => (2, 1),
            Self::Banner => (8, 4),
        }
    }
}

impl Text {
    pub fn new(column: i32, row: i32, text: impl Into<String>, ink: Colour) -> Self {
        let text = text.into();
        Self { column, row, text, ink, paper: None, align: Align::Left, size: TextSize::Normal }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Centre, ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub fn on(self, paper: Colour) -> Self {
        Self { paper: Some(paper), ..self }
    }

    pub fn sized(self, size: TextSize) -> Self {
        Self { size, ..self }
    }

    /// Its first column when each character takes `pitch` columns.
    pub fn first_column(&self, pitch: i32) -> i32 {
        let width = self.text.chars().count() as i32 * pitch;
        match self.align {
            Align::Left => self.column,
            Align::Centre => self.column - width / 2,
            Align::Right => self.column - width,
        }
    }

    pub fn area(&self) -> Rect {
        let (pitch, rows) = self.size.cells();
        Rect::cells(
            self.first_column(pitch),
            self.row,
            self.text.chars().count() as i32 * pitch,
            rows,
        )
    }
}

impl From<Shape> for Layer {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape)
    }
}

impl From<Text> for Layer {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl Picture {
    /// An empty picture that fills the view.
    pub fn new(view: &View, background: Colour) -> Self {
        let (layers, spots, hints) = Default::default();
        Self { columns: view.columns, rows: view.rows, background, layers, spots, hints }
    }

    /// A machine's display and nothing else.
    pub fn of_screen(view: &View, screen: Screen) -> Self {
        let mut picture = Self::new(view, screen.border);
        picture.add(Layer::Screen(picture.area(), Box::new(screen)));
        picture
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.columns * CELL_WIDTH, self.rows * CELL_HEIGHT)
    }

    /// The machine's display in it, if there is one.
    pub fn screen(&self) -> Option<&Screen> {
        self.layers.iter().find_map(|layer| match layer {
            Layer::Screen(_, screen) => Some(&**screen),
            _ => None,
        })
    }

    pub fn add(&mut self, layer: impl Into<Layer>) {
        self.layers.push(layer.into());
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.add(Layer::Fill(area, colour));
    }

    pub fn spot(&mut self, area: Rect, spot: Spot) {
        self.spots.push((area, spot));
    }

    pub fn hint(&mut self, keys: impl Into<Keys>, action: impl Into<String>) {
        self.hints.push(Hint::new(keys, action));
    }

    /// The marked spot at a stage pixel. Cells of a [`Screen`] are found by whoever laid it out.
    pub fn spot_at(&self, x: i32, y: i32) -> Option<Spot> {
        self.spots.iter().rev().find(|(area, _)| area.contains(x, y)).map(|(_, spot)| *spot)
    }
}
