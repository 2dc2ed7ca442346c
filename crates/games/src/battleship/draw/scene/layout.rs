//! Where things go. Every phase shares one layout, so that a button never jumps.

use typein_core::scene::ui::{self, GAP, MARGIN, TARGET};
use typein_core::scene::{Affine, Point, Rect, RoundedRect, Vec2, Viewport};

use crate::Board;
use crate::battleship::rules::{Berth, Square};

/// The room beside a board for its numbers, and above it for its letters.
pub const GUTTER: f64 = 24.0;
/// Below the cabinet's menu button.
const HEAD: f64 = TARGET + 2.0 * GAP;
const NARROW_ASIDE: f64 = 200.0;
const FIRE_HEIGHT: f64 = 56.0;
/// Two lines of small text.
const PROMPT_HEIGHT: f64 = 40.0;

/// One board's place.
#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub board: Board,
    /// Whether there is room round it for its letters and numbers.
    pub has_coordinates: bool,
}

impl Grid {
    fn new(left: f64, top: f64, side: f64, board: Board) -> Self {
        Self {
            area: Rect::from_origin_size((left, top), (side, side)),
            board,
            has_coordinates: true,
        }
    }

    /// The squares along a side.
    pub fn size(self) -> f64 {
        self.board.size().into()
    }

    pub fn pitch(self) -> f64 {
        self.area.width() / self.size()
    }

    pub fn outline(self) -> RoundedRect {
        self.area.to_rounded_rect((self.pitch() / 4.0).min(ui::RADIUS))
    }

    /// From the units in which a board is drawn: squares, from its top left corner.
    pub fn units(self) -> Affine {
        Affine::translate(self.area.origin().to_vec2()).pre_scale(self.pitch())
    }

    pub fn square(self, square: Square) -> Rect {
        Rect::from_center_size(self.units() * middle(square), (self.pitch(), self.pitch()))
    }
}

/// In a board's units.
pub fn middle(square: Square) -> Point {
    Point::new(f64::from(square.column) + 0.5, f64::from(square.row) + 0.5)
}

pub fn amidships(berth: Berth) -> Point {
    middle(berth.start).midpoint(middle(berth.end()))
}

pub struct Layout {
    /// The board that is played on: the viewer's own while placing, and then the other.
    pub main: Grid,
    /// The viewer's own board in battle.
    pub own: Grid,
    /// Where the main board's title starts, if there is room for it.
    pub main_title: Option<Point>,
    pub aside_title: Point,
    /// The own board and the news together, which the dock and the review take in their turn.
    pub aside: Rect,
    pub news: Rect,
    /// The other side's ships, and at the end the buttons: well away from those of the battle.
    pub roster: Rect,
    pub prompt: Rect,
    /// Two lesser buttons, and the main one.
    pub buttons: [Rect; 3],
    pub hints: Option<Rect>,
}

impl Layout {
    pub fn new(viewport: Viewport, board: Board) -> Self {
        if viewport.is_upright() {
            Self::upright(viewport, board)
        } else {
            Self::wide(viewport, board)
        }
    }

    /// From the bottom: buttons under the thumb, the prompt, the main board, its roster, the rest.
    fn upright(viewport: Viewport, board: Board) -> Self {
        const LEAST_ASIDE: f64 = 96.0;
        let (width, height) = (viewport.size.width, viewport.size.height);
        let band = |top: f64, height: f64| Rect::new(MARGIN, top, width - MARGIN, top + height);
        let bar = band(height - FIRE_HEIGHT - GAP * 1.5, FIRE_HEIGHT);
        let prompt = band(bar.y0 - PROMPT_HEIGHT - GAP / 2.0, PROMPT_HEIGHT);
        let spare = prompt.y0 - HEAD - TARGET - GUTTER - 2.0 * GAP;
        let side = (width - GUTTER - 2.0 * GAP).min(spare - LEAST_ASIDE);
        let left = (width - side + GUTTER) / 2.0 - GAP / 2.0;
        let main = Grid::new(left, prompt.y0 - GAP / 2.0 - side, side, board);
        let roster = band(main.area.y0 - GUTTER - TARGET, TARGET);
        let aside = band(HEAD, roster.y0 - HEAD - GAP);
        let own_side = aside.height().min(0.56 * aside.width());
        let own = Grid::new(MARGIN, aside.center().y - own_side / 2.0, own_side, board);
        let lesser = bar.with_size((0.23 * bar.width(), FIRE_HEIGHT));
        let second = lesser.with_origin((lesser.x1 + GAP, bar.y0));
        Self {
            main,
            own: Grid { has_coordinates: false, ..own },
            main_title: None,
            aside_title: Point::new(MARGIN, HEAD / 2.0 + GAP / 2.0),
            aside,
            news: Rect { x0: own.area.x1 + MARGIN, x1: aside.x1, ..own.area },
            roster,
            prompt,
            buttons: [lesser, second, Rect { x0: second.x1 + GAP, ..bar }],
            hints: None,
        }
    }

    /// Three columns: the own board over the news, the main board, and the roster over the buttons.
    fn wide(viewport: Viewport, board: Board) -> Self {
        let (width, height) = (viewport.size.width, viewport.size.height);
        let is_roomy = viewport.is_roomy();
        let (gap, above, below) = if is_roomy {
            (3.0 * GAP, HEAD + GUTTER, 2.0 * PROMPT_HEIGHT)
        } else {
            (1.5 * GAP, GUTTER + 2.0, GAP)
        };
        let own_gutter = if is_roomy { GUTTER } else { 0.0 };
        let column = (0.18 * width).clamp(156.0, 216.0);
        let boards = width - column - 4.0 * gap - GUTTER - own_gutter;
        let side = (height - above - below).min(0.66 * boards);
        let aside_width = (boards - side).min(side * if is_roomy { 0.72 } else { 0.6 });
        let left = gap + own_gutter + (boards - side - aside_width) / 2.0;
        let top = above + (height - above - below - side) / 2.0;

        let main = Grid::new(left + aside_width + gap + GUTTER, top, side, board);
        let aside = Rect::new(left, top, left + aside_width, main.area.y1);
        let own =
            Grid::new(left, top, aside_width.min(side * if is_roomy { 0.64 } else { 0.56 }), board);
        let foot = |row: f64| {
            let top = main.area.y1 + row * (PROMPT_HEIGHT - GAP / 2.0) + GAP / 2.0;
            Rect::new(MARGIN, top, width - MARGIN, top + PROMPT_HEIGHT)
        };
        let prompt =
            if is_roomy { foot(0.0) } else { Rect { y0: aside.y1 - 1.5 * PROMPT_HEIGHT, ..aside } };
        let aside = Rect { y1: aside.y1.min(prompt.y0), ..aside };

        let right =
            Rect::new(main.area.x1 + gap, top.max(HEAD), main.area.x1 + gap + column, main.area.y1);
        let fire = Rect { y0: right.y1 - FIRE_HEIGHT, ..right };
        let over =
            |button: Rect| Rect { y0: button.y0 - GAP - TARGET, y1: button.y0 - GAP, ..button };
        // In a narrow column the longest prompts take a line more than they are given.
        let overflow = if aside_width < NARROW_ASIDE { PROMPT_HEIGHT / 2.0 } else { 0.0 };
        let title_y = top - own_gutter - MARGIN + 2.0;
        Self {
            main,
            own: Grid { has_coordinates: is_roomy && own.pitch() >= GUTTER, ..own },
            main_title: is_roomy.then_some(Point::new(main.area.x0, title_y)),
            aside_title: Point::new(left, title_y),
            aside,
            news: Rect { y0: own.area.y1 + GAP, y1: aside.y1 - overflow, ..aside },
            roster: Rect { y1: over(over(fire)).y0 - GAP, ..right },
            prompt,
            buttons: [over(over(fire)), over(fire), fire],
            hints: is_roomy.then(|| foot(1.0)),
        }
    }
}

/// Splits an area from its top into equal rows, a gap apart and no deeper than `most`.
pub fn rows(area: Rect, count: usize, most: f64) -> impl Iterator<Item = Rect> {
    let pitch = ((area.height() + GAP) / count as f64).min(most + GAP);
    let first = area.with_size((area.width(), pitch - GAP));
    (0..count).map(move |index| first + Vec2::new(0.0, pitch * index as f64))
}
