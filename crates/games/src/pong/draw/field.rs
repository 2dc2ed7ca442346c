//! The court and what moves on it.

use typein_core::{Art, Colour, Form, Rect, Shape, Text, theme};

use super::{Canvas, colour_of};
use crate::paddles::TEXTURES;
use crate::pong::ball::{Ball, TICK};
use crate::pong::court::{CENTRE, SIZE, Side, UNIT};
use crate::pong::power::{PickUp, Power};
use crate::pong::rules::{News, Phase};

const FLOOR: Colour = Colour::hex(0x151932);
const HORNS: Art = &["#......#", "##....##", ".##..##.", ".##..##."];
const EYES: Art = &[
    "........", "........", ".#....#.", ".##..##.", "........", "..####..", "........", "........",
];
const CROSS: Art = &["#...#", ".#.#.", "..#..", ".#.#.", "#...#"];
/// The ball leaves this many fading copies of itself, each so many ticks behind the last.
const TRAIL_COPIES: i32 = 5;
const TRAIL_TICKS: i32 = 2;
/// How far into the court the mark of a goal is drawn, and the names of the keys.
const MARK_DEPTH: i32 = 6 * UNIT;
const KEY_DEPTH: i32 = 10 * UNIT;
const MARK_SIZE: i32 = 4 * UNIT;

impl Canvas<'_> {
    pub(super) fn court(&mut self) {
        let (game, layout) = (self.game, self.layout);
        self.picture.fill(layout.floor, FLOOR);

        for centre in game.tuning.bumpers() {
            let area = layout.square(centre, game.tuning.bumper_size);
            self.picture.add(Shape::new(Form::Disc, area, theme::LINE));
        }
        for corner in layout.corners() {
            self.wall(corner);
        }
        for side in Side::ALL {
            let (start, end) = side.mouth(&game.tuning).into_inner();
            let mouth = layout.strip(side, start, end - start);
            self.picture.fill(mouth, self.mouth_colour(side));
            if game.is_shielded(side) {
                self.picture.fill(mouth, theme::NIGHT.mixed(theme::GOOD, 60));
            }
            if start > 0 {
                self.wall(layout.strip(side, 0, start));
                self.wall(layout.strip(side, end, start));
            }
        }
        for side in Side::ALL {
            let (length, seat) = (game.paddle_length(side), side.owner());
            let area = layout.strip(side, game.paddle(side).centre - length / 2, length);
            self.picture.add(Shape::block(area, colour_of(seat)).textured(TEXTURES[seat.index()]));
        }
    }

    fn wall(&mut self, area: Rect) {
        self.picture.add(Shape::block(area, theme::LINE));
    }

    /// A faint wash of its owner's colour, lit up after a goal and dying down until the serve.
    fn mouth_colour(&self, side: Side) -> Colour {
        let game = self.game;
        let wash = theme::NIGHT.mixed(colour_of(side.owner()), 18);
        match (game.phase, game.news) {
            (Phase::Serve { ticks_left }, Some(News::Goal { side: breached, .. }))
                if breached == side =>
            {
                let brightest = if self.viewing.view.reduced_flashing { 25 } else { 70 };
                wash.mixed(theme::TEXT, (brightest * ticks_left / game.tuning.serve_ticks) as u8)
            }
            _ => wash,
        }
    }

    pub(super) fn play(&mut self) {
        match self.game.phase {
            Phase::Rally(ball) => {
                self.pick_up();
                self.trail(ball);
                self.ball(ball);
            }
            Phase::Serve { ticks_left } => {
                self.goal_mark();
                self.key_labels();
                self.serve_card(ticks_left);
            }
        }
    }

    fn pick_up(&mut self) {
        let Power::OnCourt(pick_up) = self.game.power else { return };
        let (label, colour) = match pick_up {
            PickUp::BigBall => ("BALL", theme::ACCENT),
            PickUp::BigPaddles => ("LONG", theme::GOOD),
            PickUp::OneUp => ("1UP!", theme::TEXT),
            PickUp::Shrink => ("TINY", theme::TEXT),
            PickUp::Shield => ("WALL", theme::GOOD),
        };
        let area = self.layout.square(CENTRE, self.game.tuning.pick_up_size);
        let (column, row) = self.layout.cell(CENTRE);
        self.picture.add(Shape::new(Form::Frame, area, colour));
        self.picture.add(Text::new(column, row, label, colour).centred());
    }

    fn ball_colour(&self) -> Colour {
        match self.game.possessor {
            _ if self.game.is_demon() => self.demon_colour(),
            Some(seat) => colour_of(seat).mixed(theme::TEXT, 35),
            None => theme::TEXT,
        }
    }

    /// On a display of characters only the demon has a trail, which marks it out without colour.
    fn trail(&mut self, ball: Ball) {
        let copies = TRAIL_COPIES.min(self.game.ticks_on_course / TRAIL_TICKS);
        for age in (1..=copies).rev() {
            let mut past = ball;
            past.fly(-TICK * i64::from(age * TRAIL_TICKS));
            let size = self.game.ball_size() * (2 * TRAIL_COPIES - age) / (2 * TRAIL_COPIES);
            let colour = self.ball_colour().mixed(FLOOR, (45 + 9 * age) as u8);
            let copy = Shape::new(Form::Disc, self.layout.square(past.position, size), colour);
            self.picture.add(if self.game.is_demon() { copy } else { copy.or_characters("") });
        }
    }

    fn ball(&mut self, ball: Ball) {
        let area = self.layout.square(ball.position, self.game.ball_size());
        let colour = self.ball_colour();
        self.picture.add(Shape::block(area, colour));
        if self.game.is_demon() {
            let above = Rect { y: area.y - area.height / 2, height: area.height / 2, ..area };
            self.picture.add(Shape::new(Form::Art(HORNS), above, colour).or_characters(""));
            self.picture.add(Shape::new(Form::Art(EYES), area, FLOOR).or_characters(""));
        }
    }

    /// Marks where the ball went out.
    fn goal_mark(&mut self) {
        if let Some(News::Goal { side, place, .. }) = self.game.news {
            let area = self.layout.square(side.place(place[side.axis()], MARK_DEPTH), MARK_SIZE);
            self.picture.add(Shape::new(Form::Art(CROSS), area, theme::TEXT).or_characters("X"));
        }
    }

    /// Puts each key beside the end of the mouth that it sends a paddle to.
    fn key_labels(&mut self) {
        for side in Side::ALL {
            let Some(labels) = self.keys_of(side) else { continue };
            for (label, thirds) in labels.into_iter().zip([1, 2]) {
                let place = side.place(SIZE[side.axis()] * thirds / 3, KEY_DEPTH);
                let (column, row) = self.layout.cell(place);
                let key = Text::new(column, row, format!(" {label} "), theme::NIGHT);
                self.picture.add(key.on(colour_of(side.owner())).centred());
            }
        }
    }
}
