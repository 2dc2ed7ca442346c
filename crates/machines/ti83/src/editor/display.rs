//! What the liquid crystal display shows.

use typein_core::{Colour, Screen, ScreenCell, ScreenText};

use super::keys::point_at;
use super::{Activity, Editor, EntryLine, Shell};
use crate::basic::engine::Engine;
use crate::basic::graph::{self, Point, Switch, Viewport};
use crate::board::font::{CELL_HEIGHT, CELL_WIDTH, Font};
use crate::board::home::{COLUMNS, ROWS};
use crate::board::{Bitmap, HEIGHT, Ink, Mark, Pixel, Showing, WIDTH};
use crate::token;

const GLASS: Colour = Colour::hex(0xb9c6a4);
const CRYSTAL: Colour = Colour::hex(0x1b241c);

const BLINK_TICKS: u64 = 25;
const INDICATOR_TICKS: u64 = 4;
/// The patterns that crawl down the top right corner.
const BUSY: u8 = 0b1111_0000;
const WAITING: u8 = 0b1010_1010;

/// A screenful of large characters, each perhaps reversed.
#[derive(Clone, Debug)]
pub struct TextScreen {
    cells: [[(char, bool); COLUMNS]; ROWS],
    /// Its row and column.
    pub cursor: Option<(usize, usize)>,
}

impl Default for TextScreen {
    fn default() -> Self {
        Self { cells: [[(' ', false); COLUMNS]; ROWS], cursor: None }
    }
}

impl TextScreen {
    pub fn plain(text: &str) -> Vec<(char, bool)> {
        text.chars().map(|character| (character, false)).collect()
    }

    /// Wraps lines under a title, if there is one. The cursor is a line and a cell of it, and the
    /// lines scroll when it has more than `rows_above` rows above it.
    pub fn scrolled(
        title: &str,
        lines: Vec<Vec<(char, bool)>>,
        (line, cell): (usize, usize),
        rows_above: usize,
    ) -> Self {
        let (mut rows, mut cursor_row) = (Vec::new(), 0);
        for (index, mut cells) in lines.into_iter().enumerate() {
            if index == line {
                cursor_row = rows.len() + cell / COLUMNS;
                cells.resize(cells.len().max(cell + 1), (' ', false));
            }
            rows.extend(cells.chunks(COLUMNS).map(<[_]>::to_vec));
        }
        let top = usize::from(!title.is_empty());
        let room = ROWS - top;
        let first = cursor_row
            .saturating_sub(rows_above.min(room - 1))
            .min(rows.len().saturating_sub(room));
        let mut page =
            Self { cursor: Some((top + cursor_row - first, cell % COLUMNS)), ..Self::default() };
        page.write(0, 0, title, false);
        for (cells, row) in page.cells[top..].iter_mut().zip(&rows[first..]) {
            cells[..row.len()].copy_from_slice(row);
        }
        page
    }

    /// Fills the last row with a label and what is being typed, or else the value that is there.
    pub fn write_entry(&mut self, label: &str, entry: Option<&EntryLine>, value: &str) {
        let start = label.chars().count();
        self.write(ROWS - 1, 0, label, false);
        let Some(entry) = entry else { return self.write(ROWS - 1, start, value, false) };
        let hidden = (start + entry.offset()).saturating_sub(COLUMNS - 1);
        self.cursor = Some((ROWS - 1, start + entry.offset() - hidden));
        let text: String = token::shown(entry.tokens()).chars().skip(hidden).collect();
        self.write(ROWS - 1, start, &text, false);
    }

    /// What does not fit in the row is left out.
    pub fn write(&mut self, row: usize, column: usize, text: &str, is_reversed: bool) {
        for (cell, character) in self.cells[row][column..].iter_mut().zip(text.chars()) {
            *cell = (character, is_reversed);
        }
    }

    pub fn text(&self) -> Vec<String> {
        self.cells.iter().map(|row| row.iter().map(|(character, _)| character).collect()).collect()
    }
}

/// The display at one moment.
pub struct Lcd<'a> {
    pub engine: &'a Engine,
    pub shell: &'a Shell,
    /// They make the cursor blink and the run indicator crawl.
    pub ticks: u64,
}

impl Lcd<'_> {
    /// The menu or the like that is open, or else the home screen.
    pub fn page(&self) -> TextScreen {
        self.cover().unwrap_or_else(|| self.home_page(0))
    }

    fn cover(&self) -> Option<TextScreen> {
        match &self.shell.activity {
            Activity::Picking(picker, _) => Some(picker.page()),
            Activity::Choosing(menu) | Activity::Failed(menu, _) => Some(menu.page()),
            Activity::Table(table, _) => Some(table.page()),
            Activity::Editing(editor) => editor.page(self.engine),
            _ => None,
        }
    }

    fn home_page(&self, top: usize) -> TextScreen {
        let mut page = TextScreen::default();
        for (row, cells) in (top..).zip(self.engine.board.home.rows()) {
            page.cells[row] = cells.map(|character| (character, false));
        }
        if let Activity::Answering(_, editor) | Activity::Ready(editor) = &self.shell.activity {
            page.cursor = editor.cursor().map(|(row, column)| (top + row, column));
        }
        page
    }

    /// The graph screen, drawn first if it is out of date.
    fn current_graph(&self) -> Bitmap {
        let mut engine = self.engine.clone();
        engine.begin_work();
        // An error would be met if it were shown; until then, what could be drawn stands.
        engine.update_graph().ok();
        engine.graph.bitmap
    }

    pub fn graph_art(&self) -> Vec<String> {
        self.current_graph().art(graph::ROWS as usize, graph::COLUMNS as usize)
    }

    pub fn screen(&self, is_steady: bool) -> Screen {
        let (cover, is_split) = (self.cover(), self.engine.graph.setup.is_split);
        let (mut bitmap, first_text_row) = match cover {
            None if is_split => (self.with_marks(self.current_graph()), ROWS / 2),
            None if self.engine.board.showing == Showing::Graph => {
                (self.with_marks(self.engine.graph.bitmap.clone()), ROWS)
            }
            _ => (Bitmap::default(), 0),
        };
        let mut page =
            cover.unwrap_or_else(|| self.home_page(ROWS - self.engine.board.home.rows().len()));
        if let Some((row, column)) =
            page.cursor.filter(|_| is_steady || (self.ticks / BLINK_TICKS).is_multiple_of(2))
        {
            page.cells[row][column].1 ^= true;
        }
        let cell = |index: usize| {
            let (row, column) = (index / COLUMNS, index % COLUMNS);
            let (character, reverse) = page.cells[row][column];
            if row >= first_text_row {
                draw_cell(
                    &mut bitmap,
                    Pixel { row: row as i32 * CELL_HEIGHT, column: column as i32 * CELL_WIDTH },
                    character,
                    reverse,
                );
            }
            ScreenCell {
                character: (row >= first_text_row).then(|| widely_known(character)),
                ink: CRYSTAL,
                paper: GLASS,
                reverse,
            }
        };
        let cells = (0..ROWS * COLUMNS).map(cell).collect();
        let text = (first_text_row < ROWS).then_some(ScreenText {
            columns: COLUMNS,
            rows: ROWS,
            cells,
            focus: (0, 0),
        });
        self.draw_indicator(&mut bitmap, is_steady);
        let pixels = (0..WIDTH * HEIGHT).map(|at| {
            bitmap.get(Pixel { row: (at / WIDTH) as i32, column: (at % WIDTH) as i32 }).into()
        });
        Screen {
            width: WIDTH,
            height: HEIGHT,
            pixels: pixels.collect(),
            palette: vec![GLASS, CRYSTAL],
            border: GLASS,
            margin: None,
            text,
        }
    }

    /// Adds what is shown with the graph and is no part of it: labels and the cursor.
    fn with_marks(&self, mut bitmap: Bitmap) -> Bitmap {
        let (setup, font) = (&self.engine.graph.setup, Font::small());
        let last_text_row = setup.rows() - font.ink_height;
        if setup.is(Switch::Labels) && !setup.is(Switch::NoAxes) {
            font.write(&mut bitmap, Pixel { row: 7, column: 1 }, "y");
            font.write(
                &mut bitmap,
                Pixel { row: last_text_row - 7, column: graph::COLUMNS - 5 },
                "x",
            );
        }
        let write = |bitmap: &mut Bitmap, row, column, text: &str| {
            font.write(bitmap, Pixel { row, column }, text)
        };
        let (cursor, point) = match &self.shell.activity {
            Activity::Pointing(pixel) => (Some(*pixel), point_at(self.engine, *pixel).ok()),
            Activity::Editing(Editor::Trace(tracer)) => {
                let footer = tracer.footer(self.engine);
                write(&mut bitmap, 0, 0, &tracer.heading(self.engine));
                write(&mut bitmap, last_text_row - font.ink_height, 0, &tracer.remark(self.engine));
                write(&mut bitmap, last_text_row, 0, footer.as_deref().unwrap_or_default());
                let point = tracer.point.map(|(x, y)| Point { x: x.to_f64(), y: y.to_f64() });
                let pixel = Viewport::new(setup)
                    .ok()
                    .zip(point)
                    .map(|(viewport, point)| viewport.pixel(point));
                (
                    pixel.filter(|pixel| pixel.row < setup.rows()),
                    tracer.point.filter(|_| footer.is_none()),
                )
            }
            _ => return bitmap,
        };
        match (cursor, &self.shell.activity) {
            (Some(pixel), Activity::Pointing(_)) => {
                Mark::Cross.around(pixel).for_each(|part| bitmap.paint(part, Ink::Change))
            }
            // An upright cross would be lost on an axis.
            (Some(pixel), _) => (-2..=2)
                .flat_map(|by| [pixel.moved(by, by), pixel.moved(by, -by)])
                .for_each(|part| bitmap.paint(part, Ink::On)),
            (None, _) => {}
        }
        if let Some((x, y)) = point.filter(|_| !setup.is(Switch::NoCoordinates)) {
            for (column, name, value) in [(0, "X", x), (graph::COLUMNS / 2 + 1, "Y", y)] {
                write(
                    &mut bitmap,
                    last_text_row,
                    column,
                    &format!("{name}={}", self.engine.coordinate(value)),
                );
            }
        }
        bitmap
    }

    fn draw_indicator(&self, bitmap: &mut Bitmap, is_steady: bool) {
        let pattern = match self.shell.activity {
            Activity::Running => BUSY,
            Activity::Paused(_)
            | Activity::Choosing(_)
            | Activity::Pointing(_)
            | Activity::Table(_, true) => WAITING,
            _ => return,
        };
        let turned = pattern.rotate_right(if is_steady {
            0
        } else {
            (self.ticks / INDICATOR_TICKS % 8) as u32
        });
        for row in (0..8).filter(|row| turned & 0x80 >> row != 0) {
            bitmap.paint(Pixel { row, column: WIDTH as i32 - 1 }, Ink::On);
        }
    }
}

fn draw_cell(bitmap: &mut Bitmap, corner: Pixel, character: char, is_reversed: bool) {
    Font::large().draw(bitmap, corner, character);
    for at in (0..CELL_WIDTH * CELL_HEIGHT).filter(|_| is_reversed) {
        bitmap.paint(corner.moved(at / CELL_WIDTH, at % CELL_WIDTH), Ink::Change);
    }
}

/// Terminal fonts seldom have the mathematical alphabets, and draw `﹢` two cells wide.
fn widely_known(character: char) -> char {
    match character {
        '𝑖' => 'i',
        '𝑒' => 'e',
        '𝑛' => 'n',
        '𝗡' => 'N',
        '﹢' => '+',
        other => other,
    }
}
