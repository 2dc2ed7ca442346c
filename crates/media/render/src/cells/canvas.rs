//! The surface that layers are painted on: each cell is four coloured quarters, or one character.

use typein_core::{Colour, Picture, Rect};

use super::{Cell, Options, dots, fallback};

const SHADE_PERCENT: u8 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Quarter {
    colour: Colour,
    /// Counts up from 1 with each object painted, so that the topmost is known. A backdrop has 0.
    height: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    /// Top left, top right, bottom left, bottom right.
    quarters: [Quarter; 4],
    /// The last backdrop, even if objects cover it.
    ground: Colour,
    glyph: Option<Cell>,
    shaded: bool,
}

impl Slot {
    fn count(&self, colour: Colour) -> usize {
        self.quarters.iter().filter(|quarter| quarter.colour == colour).count()
    }

    fn commonest(&self, allowed: impl Fn(&Quarter) -> bool) -> Option<Colour> {
        let colours = self.quarters.iter().filter(|q| allowed(q)).map(|quarter| quarter.colour);
        colours.max_by_key(|&colour| self.count(colour))
    }

    fn pattern(&self, inked: impl Fn(&Quarter) -> bool) -> char {
        dots::quadrant(self.quarters.iter().rev().fold(0, |bits, q| bits << 1 | u8::from(inked(q))))
    }

    /// The block character nearest to the quarters, given that a cell has but two colours.
    fn as_blocks(&self, options: Options) -> Cell {
        if let [first @ Quarter { height: 0, colour }, ..] = self.quarters
            && self.quarters == [first; 4]
        {
            return Cell::new(' ', colour, colour);
        }
        let higher = |a: Quarter, b: Quarter| if a.height > b.height { a } else { b };
        let top = self.quarters.into_iter().fold(self.quarters[0], higher);
        let backdrop = self.commonest(|quarter| quarter.height == 0);
        let other = self.commonest(|quarter| quarter.colour != top.colour);
        let objects = || self.pattern(|quarter| quarter.height > 0);
        match (backdrop, other) {
            _ if options.ascii || !options.colour => {
                let cell = Cell::new(objects(), top.colour, backdrop.unwrap_or(self.ground));
                Cell { bold: options.ascii, ..cell }
            }
            (Some(paper), _) if top.height > 0 => Cell::new(objects(), top.colour, paper),
            (_, Some(paper)) => Cell::new(self.pattern(|q| q.colour != paper), top.colour, paper),
            // Paper in the ink's colour closes the gaps that some fonts leave around a block.
            (_, None) => Cell::new(objects(), top.colour, top.colour),
        }
    }
}

pub struct Canvas {
    pub options: Options,
    /// Where painting has effect, in cells.
    pub clip: Rect,
    columns: i32,
    slots: Vec<Slot>,
    objects: u32,
}

impl Canvas {
    pub fn new(picture: &Picture, options: Options) -> Self {
        let (columns, rows) = (picture.columns.max(0), picture.rows.max(0));
        let quarters = [Quarter { colour: picture.background, height: 0 }; 4];
        let blank = Slot { quarters, ground: picture.background, glyph: None, shaded: false };
        let slots = vec![blank; columns as usize * rows as usize];
        Self { options, clip: Rect::new(0, 0, columns, rows), columns, slots, objects: 0 }
    }

    fn slot(&mut self, column: i32, row: i32) -> Option<&mut Slot> {
        let inside = self.clip.contains(column, row);
        inside.then(|| &mut self.slots[(row * self.columns + column) as usize])
    }

    /// The cells of an area that can be painted, as (column, row).
    pub fn visible(&self, cells: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        points(cells.clipped(self.clip))
    }

    /// Paints a backdrop over an area measured in quarters.
    pub fn fill(&mut self, quarters: Rect, colour: Colour) {
        self.paint(quarters, Quarter { colour, height: 0 }, |_, _| true);
    }

    /// Paints those quarters of an area that `covers` accepts, counted from the area's corner.
    pub fn object(&mut self, quarters: Rect, colour: Colour, covers: impl Fn(i32, i32) -> bool) {
        self.objects += 1;
        self.paint(quarters, Quarter { colour, height: self.objects }, covers);
    }

    fn paint(&mut self, area: Rect, quarter: Quarter, covers: impl Fn(i32, i32) -> bool) {
        for (x, y) in points(area.clipped(in_quarters(self.clip))) {
            if covers(x - area.x, y - area.y)
                && let Some(slot) = self.slot(x / 2, y / 2)
            {
                slot.quarters[(y % 2 * 2 + x % 2) as usize] = quarter;
                slot.ground = if quarter.height == 0 { quarter.colour } else { slot.ground };
                slot.glyph = None;
                slot.shaded = false;
            }
        }
    }

    /// Sets a whole cell, hiding what was there.
    pub fn put(&mut self, column: i32, row: i32, cell: Cell) {
        if let Some(slot) = self.slot(column, row) {
            let quarters = [Quarter { colour: cell.paper, height: 0 }; 4];
            *slot = Slot { quarters, ground: cell.paper, glyph: Some(cell), shaded: false };
        }
    }

    /// Sets a character on whatever colour the cell has.
    pub fn write(&mut self, column: i32, row: i32, character: char, ink: Colour, bold: bool) {
        let colour = self.options.colour;
        let Some(slot) = self.slot(column, row) else { return };
        let on_object = slot.quarters.iter().all(|quarter| quarter.height > 0);
        let paper = slot.commonest(|quarter| on_object || quarter.height == 0).unwrap_or_default();
        let reverse = !colour && (on_object || slot.glyph.is_some_and(|cell| cell.reverse));
        slot.glyph = Some(Cell { bold, reverse, ..Cell::new(character, ink, paper) });
        slot.shaded = false;
    }

    pub fn character(&mut self, column: i32, row: i32) -> Option<char> {
        self.slot(column, row)?.glyph.map(|cell| cell.character)
    }

    pub fn shade(&mut self, cells: Rect) {
        let darken = |colour: &mut Colour| *colour = colour.mixed(Colour::BLACK, SHADE_PERCENT);
        for (column, row) in self.visible(cells) {
            let Some(slot) = self.slot(column, row) else { continue };
            slot.shaded = true;
            darken(&mut slot.ground);
            slot.quarters.iter_mut().for_each(|quarter| darken(&mut quarter.colour));
            if let Some(cell) = &mut slot.glyph {
                darken(&mut cell.ink);
                darken(&mut cell.paper);
            }
        }
    }

    pub fn finish(self) -> Vec<Cell> {
        let options = self.options;
        let finish = |slot: &Slot| {
            let cell = slot.glyph.unwrap_or_else(|| slot.as_blocks(options));
            let character = fallback::showable(cell.character, options);
            Cell { character, dim: slot.shaded && !options.colour, ..cell }
        };
        self.slots.iter().map(finish).collect()
    }
}

pub fn in_quarters(cells: Rect) -> Rect {
    Rect::new(cells.x * 2, cells.y * 2, cells.width * 2, cells.height * 2)
}

/// Every (x, y) of an area, row by row.
pub fn points(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

/// The `part` of `parts` equal shares of a length, as (start, length). It is never empty.
pub fn share(length: i32, part: i32, parts: i32) -> (i32, i32) {
    let start = length * part / parts;
    (start, (length * (part + 1) / parts - start).max(1))
}
