//! The court and what moves on it.

use typein_core::{CELL_HEIGHT, CELL_WIDTH, Colour, Form, Rect, Seat, Shape, Text};

use super::{BORDER, COURT, Canvas, INK};
use crate::Rules;
use crate::paddles::TEXTURES;
use crate::squash::court::{Ball, Paddle, paddle_row};
use crate::squash::mode::Target;

/// How far toward the court's colour the paddle that does not count is faded, in percent.
const WAITING_FADE: u8 = 55;

const TARGET: Colour = Colour::hex(0xd70000);

/// The characters that the original prints.
enum Glyph {
    FullStop,
    Underscore,
}

impl Canvas<'_> {
    pub(super) fn court(&mut self) {
        let court = Rect { height: self.floor.height + CELL_HEIGHT, ..self.floor };
        // The walls are the border's colour, so they show only where there is no colour.
        let wall = CELL_WIDTH;
        let top = Rect::new(court.x - wall, court.y - wall, court.width + 2 * wall, wall);
        let left = Rect::new(top.x, court.y, wall, court.height);
        for area in [top, left, Rect { x: court.right(), ..left }] {
            self.picture.add(Shape::block(area, BORDER));
        }
        self.picture.fill(court, COURT);
    }

    pub(super) fn target(&mut self) {
        let Some(target) = self.game.target else { return };
        let first = self.square_at(target.column - Target::REACH, 0);
        let panel = Rect { width: (2 * Target::REACH + 1) * self.square, ..first };
        self.picture.add(Shape::block(panel.clipped(self.floor), TARGET));
    }

    pub(super) fn paddle(&mut self, seat: Seat) {
        let Paddle { column, last_column, ticks_since_step, .. } = self.game.paddles[seat.index()];
        if self.game.rules == Rules::Original {
            return self.glyph(column, paddle_row(seat), Glyph::Underscore);
        }
        // It slides into place, but is there before its next step is due.
        let slide_ticks = self.game.tuning.paddle_ticks;
        let to_go = (slide_ticks - 1).saturating_sub(ticks_since_step).max(0);
        let lag = (last_column - column) * self.square * to_go / slide_ticks;
        let centre = self.square_at(column, paddle_row(seat));
        let thickness = self.thickness();
        let reach = self.game.reach(seat);
        let width = (2 * reach + 1) * self.square;
        let area = Rect::new(
            centre.x - reach * self.square + lag,
            centre.bottom() - thickness,
            width,
            thickness,
        );
        let colour = if seat == self.game.striker { INK } else { INK.mixed(COURT, WAITING_FADE) };
        self.picture
            .add(Shape::block(area.clipped(self.floor), colour).textured(TEXTURES[seat.index()]));
    }

    /// Names a paddle's row in the border on both sides, and points at the striker's.
    pub(super) fn name_tags(&mut self, seat: Seat) {
        let row = self.text_row(paddle_row(seat));
        let (left, right) = (self.floor.x / CELL_WIDTH - 1, self.floor.right() / CELL_WIDTH + 1);
        let name = format!(" P{} ", seat.number());
        for tag in
            [Text::new(left, row, &name, INK).right_aligned(), Text::new(right, row, &name, INK)]
        {
            let striking = seat == self.game.striker;
            self.picture.add(if striking { Text { ink: COURT, ..tag }.on(INK) } else { tag });
        }
    }

    pub(super) fn ball(&mut self, ball: Ball, ticks_since_step: i32) {
        if self.game.rules == Rules::Original {
            return self.glyph(ball.column, ball.row, Glyph::FullStop);
        }
        // Its next square is certain, so it can glide there and arrive on the tick.
        let next = ball.stepped();
        let glide = self.square * ticks_since_step / self.game.ball_ticks();
        let square = self.square_at(ball.column, ball.row).moved(next.dx * glide, next.dy * glide);
        let side = self.thickness();
        let area =
            Rect::new(square.x + (self.square - side) / 2, square.bottom() - 2 * side, side, side);
        self.picture.add(Shape::new(Form::Disc, area, INK));
    }

    fn glyph(&mut self, column: i32, row: i32, glyph: Glyph) {
        let square = self.square_at(column, row);
        let dot = self.square / 8;
        let shape = match glyph {
            Glyph::FullStop => {
                let area = Rect::new(square.x + 3 * dot, square.y + 5 * dot, 2 * dot, 2 * dot);
                Shape::block(area, INK).or_characters(".")
            }
            Glyph::Underscore => {
                let area = Rect { y: square.bottom() - dot, height: dot, ..square };
                Shape::block(area, INK).or_characters("_")
            }
        };
        self.picture.add(shape);
    }

    /// Of the ball and the paddles: up to half a square, in whole half blocks.
    fn thickness(&self) -> i32 {
        self.square / 2 / CELL_WIDTH * CELL_WIDTH
    }
}
