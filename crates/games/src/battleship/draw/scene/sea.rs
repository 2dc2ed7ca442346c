//! The water: the open sea behind everything, and the lit patch that each board is.

use typein_core::Colour;
use typein_core::scene::motion::{arch, ease_out, heading, scatter, wave};
use typein_core::scene::{Affine, BezPath, Circle, Paint, Point, Rect, Scene, Shape, Size, Vec2};

use super::layout::Grid;
use super::palette::{DEEPS, FOAM, NIGHT_SEA, RIPPLE, SHALLOWS};
use crate::boards::{discs, lines};

/// From the middle of a mesh of the net of light to its corners, in squares.
const MESH_RADIUS: f64 = 0.78;
/// The swells that bend the net: each its turns to a square, its turns a second, and its push.
const SWELLS: [(Vec2, f64, Vec2); 4] = [
    (Vec2::new(0.05, 0.17), 0.07, Vec2::new(0.30, 0.05)),
    (Vec2::new(0.19, -0.06), 0.09, Vec2::new(0.04, 0.26)),
    (Vec2::new(0.43, 0.37), -0.15, Vec2::new(0.12, -0.10)),
    (Vec2::new(-0.31, 0.59), 0.19, Vec2::new(0.11, 0.11)),
];
const CREST_SECONDS: f64 = 4.5;
/// The open sea has the same net of light, with a square of this many logical pixels.
const OPEN_SEA_PITCH: f64 = 96.0;
const CREST_REACH: f64 = 0.24;

/// All that stands still: for the backdrop.
pub fn still_water(scene: &mut Scene, grids: &[Grid]) {
    let area = scene.area();
    scene.fill(area, Paint::down(area, NIGHT_SEA[0], NIGHT_SEA[1]));
    scene.placed(Affine::scale(OPEN_SEA_PITCH), |scene| {
        scene.fill(net_of_light(area.size() / OPEN_SEA_PITCH, 0.0), SHALLOWS.at(0.05));
    });
    for grid in grids {
        scene.halo(grid.outline(), 0.06 * grid.area.width(), SHALLOWS.at(0.16));
        scene.placed(grid.units(), |scene| board(scene, *grid));
        scene.stroke(grid.outline(), 1.5, RIPPLE.at(0.45));
    }
}

fn board(scene: &mut Scene, grid: Grid) {
    let size = grid.size();
    let outline = Rect::new(0.0, 0.0, size, size)
        .to_rounded_rect(grid.outline().radii().top_left / grid.pitch());
    let light = Point::new(0.3 * size, 0.1 * size);
    scene.fill(
        outline,
        Paint::radial(light, 1.15 * size, [(0.0, SHALLOWS.into()), (1.0, DEEPS.into())]),
    );
    let inner = || (1..grid.board.size()).map(f64::from);
    let ends = |at: f64| [((at, 0.0), (at, size)), ((0.0, at), (size, at))];
    let rules = inner().flat_map(ends).map(|(from, to)| (from.into(), to.into()));
    scene.stroke(lines(rules), 1.0 / grid.pitch(), FOAM.at(0.2));
    let crossings = inner().flat_map(|x| inner().map(move |y| (Point::new(x, y), 0.028)));
    scene.fill(discs(crossings), FOAM.at(0.4));
}

/// The moving light on a board. In its units, and to be clipped to it.
pub fn surface(scene: &mut Scene, size: f64, time: f64) {
    scene.fill(net_of_light(Size::new(size, size), time), RIPPLE.at(0.075));
    scene.fill(crests(size, time), FOAM.at(0.3));
}

/// A honeycomb of rounded holes, bent by the swell: what is left between them is the light.
fn net_of_light(size: Size, time: f64) -> BezPath {
    let bent = |point: Point| {
        let push = |&(turns, pace, push): &(Vec2, f64, Vec2)| {
            push * wave(turns.dot(point.to_vec2()) + pace * time)
        };
        SWELLS.iter().map(push).fold(point, |point, push| point + push)
    };
    // Anticlockwise, so that they cut holes in the clockwise square.
    let spokes: [Vec2; 6] =
        std::array::from_fn(|index| heading(-(index as f64) / 6.0) * MESH_RADIUS);
    let pitch = Vec2::new(1.5 * MESH_RADIUS, 3f64.sqrt() * MESH_RADIUS);
    let mut net = size.to_rect().to_path(0.0);
    for column in 0..=(size.width / pitch.x) as i32 + 1 {
        for row in -(column % 2)..=(size.height / pitch.y) as i32 + 1 {
            let down = f64::from(row) + f64::from(column % 2) / 2.0;
            let centre = Point::new(f64::from(column) * pitch.x, down * pitch.y);
            let middle = bent(centre);
            let corners = spokes.map(|spoke| bent(centre + spoke).lerp(middle, 0.035));
            net.move_to(corners[5].midpoint(corners[0]));
            for (index, &corner) in corners.iter().enumerate() {
                net.quad_to(corner, corner.midpoint(corners[(index + 1) % 6]));
            }
            net.close_path();
        }
    }
    net
}

/// Each grows, drifts and dies, and comes up elsewhere.
fn crests(size: f64, time: f64) -> BezPath {
    let mut path = BezPath::new();
    for crest in 0..(size * size / 3.0) as u64 {
        let lives = time / CREST_SECONDS + scatter(crest, 0);
        let (life, share) = (lives as u64, lives.fract());
        let born =
            Point::new(scatter(crest, 2 * life + 1) * size, scatter(crest, 2 * life + 2) * size);
        let middle = born + Vec2::new(share, 0.2 * share) * CREST_REACH;
        let at = |x: f64, y: f64| middle + Vec2::new(x, y) * CREST_REACH * arch(share);
        path.move_to(at(-1.0, 0.0));
        path.quad_to(at(-0.35, 0.08), at(0.0, -0.24));
        path.quad_to(at(0.35, 0.08), at(1.0, 0.0));
        path.quad_to(at(0.35, 0.2), at(0.0, -0.06));
        path.quad_to(at(-0.35, 0.2), at(-1.0, 0.0));
    }
    path
}

/// A ring that spreads on the water and fades, from share 0 to 1 of its life.
pub fn ring(scene: &mut Scene, centre: Point, radius: f64, share: f64, colour: Colour) {
    if share > 0.0 && share < 1.0 {
        let spread = radius * ease_out(share);
        let circle = Circle::new(centre, spread);
        scene.stroke(circle, 0.09 * (1.0 - share), colour.at(0.85 * (1.0 - share)));
    }
}
