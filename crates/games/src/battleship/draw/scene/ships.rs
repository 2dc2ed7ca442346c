//! Each kind of ship from above. It is drawn in squares, about its middle, with its bow to the right.

use typein_core::Colour;
use typein_core::scene::{
    Affine, BezPath, Circle, Ellipse, Point, Rect, Scene, Shape, Vec2, polygon,
};

use super::palette::{ABYSS, FOAM};
use crate::battleship::rules::Ship;
use crate::boards::{discs, lines};

const PLATING: Colour = Colour::hex(0xcbd5de);
const STEEL: Colour = Colour::hex(0x9aa9b8);
const UPPERWORKS: Colour = Colour::hex(0xe6edf3);
const GUNMETAL: Colour = Colour::hex(0x2b3440);
const MARKING: Colour = Colour::hex(0xffd65a);
/// The water between a ship's ends and those of its berth.
const CLEARANCE: f64 = 0.07;
/// Where the shadow of something one deck high falls, on a ship that lies across.
const SHADOW: Vec2 = Vec2::new(0.025, 0.035);

struct Design {
    /// From the keel to a side.
    half_beam: f64,
    plating: Colour,
    deck: Colour,
    /// Lowest first, each with its distance forward of the middle.
    fittings: &'static [(f64, Fitting)],
}

enum Fitting {
    Planks,
    /// Astern of the middle, a turret faces aft.
    Turret {
        barrels: u8,
        radius: f64,
    },
    House {
        length: f64,
        width: f64,
    },
    Bridge {
        width: f64,
    },
    Funnel,
    Helipad,
    FlightDeck,
    /// So far to starboard.
    Aircraft(f64),
    Island,
    Hatches,
    Sail,
}

fn design(ship: Ship) -> Design {
    use Fitting::*;
    const HEAVY: Fitting = Turret { barrels: 3, radius: 0.17 };
    const TWIN: Fitting = Turret { barrels: 2, radius: 0.125 };
    let (half_beam, plating, deck, fittings): (_, _, _, &[_]) = match ship {
        Ship::Carrier => (
            0.33,
            STEEL,
            0x566270,
            &[
                (0.0, FlightDeck),
                (-1.85, Aircraft(0.2)),
                (-1.35, Aircraft(0.2)),
                (-0.85, Aircraft(0.2)),
                (1.25, Aircraft(-0.05)),
                (0.3, Island),
            ],
        ),
        Ship::Battleship => (
            0.37,
            PLATING,
            0xc79c62,
            &[
                (0.0, Planks),
                (-0.2, House { length: 1.25, width: 0.44 }),
                (-0.55, Funnel),
                (-0.2, Funnel),
                (0.2, Bridge { width: 0.4 }),
                (1.12, HEAVY),
                (0.66, HEAVY),
                (-1.15, HEAVY),
            ],
        ),
        Ship::Cruiser => (
            0.29,
            PLATING,
            0x62788d,
            &[
                (-1.1, Helipad),
                (-0.15, House { length: 1.1, width: 0.32 }),
                (-0.42, Funnel),
                (0.14, Bridge { width: 0.36 }),
                (0.66, TWIN),
            ],
        ),
        Ship::Submarine => (0.23, Colour::hex(0x8496a8), 0x39485a, &[(-0.5, Hatches), (0.4, Sail)]),
        Ship::Destroyer => (
            0.23,
            PLATING,
            0xa8553f,
            &[
                (-0.25, House { length: 0.75, width: 0.24 }),
                (-0.42, Funnel),
                (0.0, Bridge { width: 0.28 }),
                (0.38, Turret { barrels: 1, radius: 0.1 }),
            ],
        ),
    };
    Design { half_beam, plating, deck: Colour::hex(deck), fittings }
}

/// Its outline at the waterline.
pub fn hull(ship: Ship) -> BezPath {
    hull_within(ship, 0.0)
}

fn hull_within(ship: Ship, inset: f64) -> BezPath {
    let end = f64::from(ship.length()) / 2.0 - CLEARANCE - inset;
    let side = design(ship).half_beam - inset;
    // Of the bow and of the stern: its length, and how full it is at the very end.
    let ((bow, bluffness), (stern, squareness)) = match ship {
        Ship::Submarine => ((0.42, 0.8), (1.0, 0.15)),
        _ => ((0.42 * end + 0.4, 0.3), (0.5, 0.9)),
    };
    let tip = end - if ship == Ship::Submarine { 0.0 } else { 1.5 * inset };
    let mut path = BezPath::new();
    path.move_to((tip, 0.0));
    path.curve_to(
        (tip - 0.3 * bow * (0.8 - bluffness), side * bluffness),
        (end - 0.55 * bow, side),
        (end - bow, side),
    );
    path.line_to((stern - end, side));
    path.curve_to((0.3 * stern - end, side), (-end, side * squareness), (-end, 0.0));
    let port = Affine::FLIP_Y * path.reverse_subpaths();
    path.extend(port.into_iter().skip(1));
    path.close_path();
    path
}

/// How a ship is lit.
#[derive(Clone, Copy)]
pub struct Light {
    /// The turns by which it lies clockwise of across, so that its shadows fall as all others do.
    pub turns: f64,
    /// A colour that all of its own are moved toward, and the share by which.
    pub tint: (Colour, f64),
}

impl Light {
    pub const PLAIN: Self = Self { turns: 0.0, tint: (FOAM, 0.0) };

    pub fn tinted(self, colour: Colour, share: f64) -> Self {
        Self { tint: (colour, share), ..self }
    }

    pub fn shadow(self) -> Vec2 {
        (Affine::rotate(-self.turns * std::f64::consts::TAU) * SHADOW.to_point()).to_vec2()
    }
}

pub fn draw(scene: &mut Scene, ship: Ship, light: Light) {
    let design = design(ship);
    let mut yard = Shipyard { scene, light };
    if ship == Ship::Submarine {
        yard.diving_planes();
    }
    yard.raise(hull(ship), design.plating);
    yard.fill(hull_within(ship, 0.045), design.deck);
    for (forward, fitting) in design.fittings {
        yard.fit(*forward, fitting);
    }
}

struct Shipyard<'a> {
    scene: &'a mut Scene,
    light: Light,
}

fn block(x: f64, y: f64, length: f64, width: f64) -> impl Shape + Copy {
    Rect::from_center_size((x, y), (length, width)).to_rounded_rect(0.3 * length.min(width))
}

impl Shipyard<'_> {
    fn lit(&self, colour: Colour) -> Colour {
        colour.toward(self.light.tint.0, self.light.tint.1)
    }

    fn fill(&mut self, shape: impl Shape, colour: Colour) {
        self.scene.fill(shape, self.lit(colour));
    }

    fn stroke(&mut self, shape: impl Shape, width: f64, colour: Colour) {
        self.scene.stroke(shape, width, self.lit(colour));
    }

    /// Something that stands up from the deck, and so casts a shadow.
    fn raise(&mut self, shape: impl Shape, colour: Colour) {
        let path = shape.into_path(0.002);
        let shade = ABYSS.at(0.5 * (1.0 - self.light.tint.1));
        self.scene.fill(Affine::translate(self.light.shadow()) * &path, shade);
        self.fill(path, colour);
    }

    fn fit(&mut self, x: f64, fitting: &Fitting) {
        match *fitting {
            Fitting::Planks => self.planks(),
            Fitting::Turret { barrels, radius } => self.turret(x, barrels, radius),
            Fitting::House { length, width } => self.raise(block(x, 0.0, length, width), STEEL),
            Fitting::Bridge { width } => {
                self.raise(block(x, 0.0, 0.26, width), UPPERWORKS);
                self.fill(block(x + 0.07, 0.0, 0.05, 0.75 * width), GUNMETAL);
            }
            Fitting::Funnel => {
                self.raise(Ellipse::new((x, 0.0), (0.13, 0.095), 0.0), UPPERWORKS);
                self.fill(Ellipse::new((x, 0.0), (0.09, 0.058), 0.0), GUNMETAL);
            }
            Fitting::Helipad => self.helipad(x),
            Fitting::FlightDeck => self.flight_deck(),
            Fitting::Aircraft(y) => self.aircraft(Point::new(x, y)),
            Fitting::Island => {
                self.raise(block(x, 0.28, 0.8, 0.19), UPPERWORKS);
                self.fill(block(x - 0.14, 0.28, 0.24, 0.1), GUNMETAL);
                self.raise(Circle::new((x + 0.2, 0.28), 0.055), STEEL);
            }
            Fitting::Hatches => {
                let hatch = |index: i8| Point::new(x + 0.19 * f64::from(index), 0.0);
                self.fill(discs((-1..=2).map(|index| (hatch(index), 0.055))), STEEL);
            }
            Fitting::Sail => {
                self.raise(block(x + 0.06, 0.0, 0.12, 0.66), GUNMETAL);
                self.raise(Ellipse::new((x, 0.0), (0.3, 0.1), 0.0), STEEL);
                self.fill(Circle::new((x + 0.1, 0.0), 0.04), MARKING);
            }
        }
    }

    fn planks(&mut self) {
        let seam = |(y, end): (f64, f64)| (Point::new(-end, y), Point::new(end - 0.35, y));
        let seams = [(-0.22, 1.6), (-0.11, 1.78), (0.0, 1.85), (0.11, 1.78), (0.22, 1.6)];
        self.stroke(lines(seams.map(seam)), 0.012, Colour::hex(0xa37b48));
    }

    fn turret(&mut self, x: f64, barrels: u8, radius: f64) {
        let barrel = |index: u8| {
            let y = (f64::from(index) - f64::from(barrels - 1) / 2.0) * 0.075;
            (Point::new(x, y), Point::new(x + 2.4 * radius * x.signum(), y))
        };
        self.stroke(lines((0..barrels).map(barrel)), 0.042, GUNMETAL);
        self.raise(block(x, 0.0, 2.0 * radius, 1.9 * radius), PLATING);
        self.fill(Circle::new((x - 0.25 * radius * x.signum(), 0.0), 0.35 * radius), STEEL);
    }

    fn helipad(&mut self, x: f64) {
        let at = |along: f64, across: f64| Point::new(x + along, across);
        let letter = [
            (at(-0.07, -0.05), at(0.07, -0.05)),
            (at(-0.07, 0.05), at(0.07, 0.05)),
            (at(0.0, -0.05), at(0.0, 0.05)),
        ];
        self.stroke(Circle::new((x, 0.0), 0.16), 0.025, MARKING);
        self.stroke(lines(letter), 0.025, UPPERWORKS);
    }

    fn flight_deck(&mut self) {
        const STARBOARD: [(f64, f64); 5] =
            [(2.38, 0.2), (1.4, 0.27), (1.05, 0.41), (-2.1, 0.41), (-2.4, 0.27)];
        let deck =
            polygon(STARBOARD.into_iter().chain(STARBOARD.into_iter().rev().map(|(x, y)| (x, -y))));
        self.raise(&deck, Colour::hex(0x47525f));
        self.stroke(deck, 0.03, PLATING);
        let along = |from: f64, to: f64, y: f64| (Point::new(from, y), Point::new(to, y));
        let dash = |index: i8| along(0.4 * f64::from(index), 0.4 * f64::from(index) + 0.2, -0.1);
        self.stroke(lines((-5..=5).map(dash)), 0.03, UPPERWORKS);
        self.stroke(lines([along(-2.15, 1.0, -0.3), along(-0.5, 2.2, 0.1)]), 0.02, MARKING);
    }

    fn aircraft(&mut self, at: Point) {
        const WING: [(f64, f64); 6] =
            [(0.21, 0.0), (0.06, 0.035), (-0.07, 0.16), (-0.09, 0.04), (-0.17, 0.08), (-0.16, 0.0)];
        let outline = WING.into_iter().chain(WING.into_iter().rev().map(|(x, y)| (x, -y)));
        self.raise(Affine::translate(at.to_vec2()) * polygon(outline), UPPERWORKS);
    }

    fn diving_planes(&mut self) {
        self.raise(
            polygon([
                (-0.95, 0.0),
                (-1.28, 0.27),
                (-1.36, 0.27),
                (-1.3, 0.0),
                (-1.36, -0.27),
                (-1.28, -0.27),
            ]),
            GUNMETAL,
        );
    }
}
