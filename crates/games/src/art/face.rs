//! The players' faces. Player 1's head is round and player 2's is square; a computer is a robot.
//!
//! They are drawn about the middle of a head whose radius is 50.

use typein_core::scene::{
    Affine, BezPath, Circle, Ellipse, Paint, Point, Rect, Scene, Shape, Vec2,
};
use typein_core::{Colour, Seat, theme};

use super::{at, joined, mirrored, outline};
use crate::{Level, Role};

const RADIUS: f64 = 50.0;
const INK: Colour = Colour::hex(0x1d1030);
const TONGUE: Colour = Colour::hex(0xff7d8f);
const WATER: Colour = Colour::hex(0xc9f1ff);
const STEEL: Colour = Colour::hex(0xaab4d4);
const LINE_WIDTH: f64 = 4.5;
/// The right eye, and how far its pupil can look to one side.
const EYE: Point = Point::new(18.0, 3.0);
const GLANCE: f64 = 4.5;

const HAIR: &str = "M-40-30 Q-46-52-28-58 L-24-48 Q-20-66 0-68 L-1-54 Q12-68 28-60 L21-50 \
                    Q40-54 40-30 Q0-46-40-30Z";
const HEADBAND: &str = "M-39-33 Q0-46 39-33 L46-21 Q0-34-46-21Z";
const CAP: &str = "M-47-24 Q-48-58 0-58 Q48-58 47-24 Q0-32-47-24Z";
const PEAK: &str = "M-62-21 Q-56-33-30-34 Q10-38 47-31 L47-22 Q0-30-62-21Z";
const DROP: &str = "M0-9 Q7 1 6 4 A6 6 0 0 1-6 4 Q-7 1 0-9Z";
const CROWN: &str = "M-30 0 L-38-34 L-17-17 L0-42 L17-17 L38-34 L30 0 Q0 7-30 0Z";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feeling {
    Calm,
    Keen,
    Pleased,
    Overjoyed,
    Worried,
    Downcast,
}

impl Feeling {
    /// The right brow, from its inner end.
    fn brow(self) -> &'static str {
        match self {
            Self::Calm | Self::Pleased | Self::Overjoyed => "M10-15 Q19-20 28-15",
            Self::Keen => "M7-8 L29-17",
            Self::Worried | Self::Downcast => "M8-18 Q18-12 30-11",
        }
    }

    /// A mouth whose outline is closed is open.
    fn mouth(self) -> &'static str {
        match self {
            Self::Calm => "M-13 26 Q0 35 13 26",
            Self::Keen => "M-11 29 Q3 31 14 24",
            Self::Pleased => "M-16 23 Q0 26 16 23 Q12 37 0 37 Q-12 37-16 23Z",
            Self::Overjoyed => "M-21 17 Q0 21 21 17 Q18 40 0 40 Q-18 40-21 17Z",
            Self::Worried => "M-14 30 Q-9 24-5 29 T5 29 T14 28",
            Self::Downcast => "M-14 34 Q0 21 14 34",
        }
    }

    /// The right eye, if it is shut.
    fn shut_eye(self) -> Option<&'static str> {
        match self {
            Self::Overjoyed => Some("M9 6 Q18-9 27 6"),
            Self::Downcast => Some("M9 4 Q18 12 27 6"),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Face {
    pub seat: Seat,
    pub role: Role,
    pub colour: Colour,
    pub feeling: Feeling,
    /// Where it looks, at most 1 long.
    pub gaze: Vec2,
    pub is_blinking: bool,
    pub is_crowned: bool,
}

impl Face {
    pub fn draw(&self, scene: &mut Scene, centre: Point, radius: f64) {
        scene.placed(at(centre, radius / RADIUS), |scene| {
            match self.role {
                Role::Human | Role::Nobody => self.person(scene),
                Role::Computer(level) => self.robot(scene, level),
            }
            match self.feeling {
                Feeling::Worried => drop(scene, Point::new(42.0, -10.0)),
                Feeling::Downcast => drop(scene, Point::new(27.0, 20.0)),
                _ => {}
            }
            if self.is_crowned {
                crown(scene);
            }
        });
    }

    fn person(&self, scene: &mut Scene) {
        let dark = self.colour.toward(INK, 0.6);
        self.head(scene, self.colour);
        let (hair, trim) = if self.seat == Seat::One { (HAIR, HEADBAND) } else { (CAP, PEAK) };
        scene.fill(outline(hair), dark);
        scene.stroke(outline(hair), 2.0, self.colour.toward(INK, 0.2));
        scene.fill(outline(trim), theme::TEXT);
        let cheek = Ellipse::new((33.0, 20.0), (8.0, 5.0), 0.0).to_path(0.1);
        scene.fill(mirrored(cheek), Colour::WHITE.at(0.22));
        self.features(scene, INK, |scene, eye| {
            scene.fill(Ellipse::new(eye, (10.5, 12.0), 0.0), Colour::WHITE);
            let pupil = eye + self.gaze * GLANCE;
            scene.disc(pupil, 6.5, INK);
            scene.disc(pupil - Vec2::new(2.0, 2.5), 2.0, Colour::WHITE);
        });
    }

    /// The better it plays, the more aerials it has. A rival has a hat instead.
    fn robot(&self, scene: &mut Scene, level: Level) {
        let light = self.colour.toward(Colour::WHITE, 0.55);
        let aerials: &[f64] = match level {
            Level::Original | Level::Easy => &[0.0],
            Level::Normal => &[-0.45, 0.45],
            Level::Hard => &[-0.55, 0.0, 0.55],
            _ => &[],
        };
        for &lean in aerials.iter().filter(|_| !self.is_crowned) {
            scene.placed(Affine::rotate(lean), |scene| {
                scene.stroke(outline("M0-40 V-62"), LINE_WIDTH, STEEL);
                scene.disc(Point::new(0.0, -64.0), 6.0, light);
            });
        }
        scene.fill(Rect::new(-57.0, -12.0, 57.0, 16.0).to_rounded_rect(6.0), STEEL);
        self.head(scene, self.colour);
        let corner = if self.seat == Seat::One { 36.0 } else { 14.0 };
        let screen = Rect::new(-39.0, -28.0, 39.0, 41.0);
        let glass = Paint::down(screen, INK.toward(self.colour, 0.2), theme::NIGHT);
        scene.fill(screen.to_rounded_rect(corner), glass);
        scene.placed(Affine::scale(0.88), |scene| {
            self.features(scene, light, |scene, eye| {
                let lamp = Rect::from_center_size(eye + self.gaze * GLANCE, (13.0, 18.0));
                scene.fill(lamp.to_rounded_rect(5.0), light);
            });
        });
        if let Some(rival) = level.rival().filter(|_| !self.is_crowned) {
            super::hats::draw(scene, rival);
        }
    }

    fn head(&self, scene: &mut Scene, colour: Colour) {
        let shape = match self.seat {
            Seat::One => joined([Circle::new(Point::ZERO, RADIUS)]),
            Seat::Two => joined([Rect::new(-47.0, -45.0, 47.0, 48.0).to_rounded_rect(20.0)]),
        };
        let shades = [colour.toward(Colour::WHITE, 0.35), colour, colour.toward(INK, 0.35)];
        let stops = [(0.0, shades[0].into()), (0.55, shades[1].into()), (1.0, shades[2].into())];
        scene.fill(shape, Paint::radial(Point::new(-14.0, -18.0), 1.6 * RADIUS, stops));
    }

    fn features(&self, scene: &mut Scene, ink: Colour, open_eye: impl Fn(&mut Scene, Point)) {
        // The whole face turns a little with the eyes.
        scene.placed(Affine::translate(self.gaze * GLANCE / 2.0), |scene| {
            let blink = self.is_blinking.then_some("M9 5 H27");
            match self.feeling.shut_eye().or(blink) {
                Some(lid) => scene.stroke(mirrored(outline(lid)), LINE_WIDTH, ink),
                None => {
                    [-EYE.x, EYE.x].into_iter().for_each(|x| open_eye(scene, (x, EYE.y).into()))
                }
            }
            scene.stroke(mirrored(outline(self.feeling.brow())), LINE_WIDTH, ink);
            mouth(scene, self.feeling.mouth(), ink);
        });
    }
}

fn mouth(scene: &mut Scene, svg: &str, ink: Colour) {
    let lips: BezPath = outline(svg);
    if !svg.ends_with('Z') {
        return scene.stroke(lips, LINE_WIDTH, ink);
    }
    let Rect { x1, y1, .. } = lips.bounding_box();
    scene.fill(lips, ink);
    if ink == INK {
        scene.fill(Ellipse::new((0.0, y1 - 5.0), (x1 / 2.0, 4.0), 0.0), TONGUE);
    }
}

fn drop(scene: &mut Scene, centre: Point) {
    scene.fill(at(centre, 1.0) * outline(DROP), WATER);
}

fn crown(scene: &mut Scene) {
    scene.placed(Affine::rotate(0.14).pre_translate(Vec2::new(0.0, -44.0)), |scene| {
        let crown = outline(CROWN);
        let gold = Paint::down(crown.bounding_box(), Colour::hex(0xfff3a6), Colour::hex(0xf5a300));
        scene.stroke(&crown, LINE_WIDTH, Colour::hex(0x8a4b00));
        scene.fill(&crown, gold);
        let jewels = [-18.0, 0.0, 18.0].map(|x| Circle::new((x, -7.0), 3.5));
        scene.fill(joined(jewels), theme::BAD);
    });
}
