//! The empty court: boards, walls, lines and the light on them. None of it moves.

use typein_core::Colour;
use typein_core::scene::motion::{lerp, scatter};
use typein_core::scene::{
    Affine, BezPath, Line, Paint, Point, Rect, Scene, Shape, polygon, polyline,
};

use super::HALL;
use super::camera::{Camera, DEPTH, WIDTH};
use crate::art::particles::dice;
use crate::art::{at, joined};

const MAPLE: [Colour; 2] = [Colour::hex(0xcf9140), Colour::hex(0xe6b15e)];
pub const GRAIN: Colour = Colour::hex(0x5a2c0c);
pub const LAMPLIGHT: Colour = Colour::hex(0xfff4d2);
const PLASTER: Colour = Colour::hex(0xf6efe2);
pub const PLASTER_SHADE: Colour = Colour::hex(0x9d8f96);
const PAINT: Colour = Colour::hex(0xd42a2a);
const GLASS: Colour = Colour::hex(0xa8e6ff);
/// The stripes on the Spectrum's case.
const RAINBOW: [u32; 4] = [0xe5352b, 0xffc800, 0x2fae4d, 0x18a4e0];

const BOARDS: u64 = 40;
const BOARD_ROWS: f64 = 7.0;
/// The row of the line across the floor, and the side of a service box.
const SHORT_LINE: f64 = 12.4;
const SERVICE_BOX: (f64, f64) = (7.5, 3.8);
/// Heights: of the metal strip, the service line, the line that is out, and the side walls' ends.
const TIN: f64 = 0.17;
const SERVICE_LINE: f64 = 0.46;
const OUT_LINE: f64 = 0.9;
const BACK_HEIGHT: f64 = 0.3;

pub fn draw(scene: &mut Scene, camera: &Camera) {
    let floor = floor(camera);
    scene.halo(&floor, 2.0 * camera.column(DEPTH), Colour::BLACK.at(0.5));
    scene.fill(&floor, MAPLE[0]);
    boards(scene, camera);
    scene.clipped(&floor, |scene| {
        floor_lines(scene, camera);
        lighting(scene, camera, &floor);
    });
    front_wall(scene, camera);
    [0.0, WIDTH].into_iter().for_each(|column| side_wall(scene, camera, column));
    wall_lines(scene, camera);
    back_wall(scene, camera);
}

pub fn floor(camera: &Camera) -> BezPath {
    patch(camera, Rect::new(0.0, 0.0, WIDTH, DEPTH))
}

/// A rectangle of the floor.
fn patch(camera: &Camera, Rect { x0, y0, x1, y1 }: Rect) -> BezPath {
    polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|(x, y)| camera.floor(x, y)))
}

/// Every board has its own shade, and its joints where its neighbours have none.
fn boards(scene: &mut Scene, camera: &Camera) {
    const SHADES: usize = 5;
    let (mut by_shade, mut grain) = ([const { Vec::new() }; SHADES], Vec::new());
    for run in 0..BOARDS {
        let [x0, x1] = [run, run + 1].map(|edge| WIDTH * edge as f64 / BOARDS as f64);
        for board in 0..=(DEPTH / BOARD_ROWS).ceil() as u64 {
            let start = (board as f64 - scatter(0, run)) * BOARD_ROWS;
            let [y0, y1] = [start, start + BOARD_ROWS].map(|row| row.clamp(0.0, DEPTH));
            let [shade, from, to] = dice(run + 1, board);
            by_shade[(shade * SHADES as f64) as usize % SHADES]
                .push(patch(camera, Rect { x0, y0, x1, y1 }));
            grain.push(Line::new(
                camera.floor(lerp(x0, x1, from), y0),
                camera.floor(lerp(x0, x1, to), y1),
            ));
        }
    }
    let hairline = camera.column(DEPTH) / 36.0;
    for (shade, boards) in by_shade.into_iter().map(joined).enumerate() {
        scene.fill(&boards, MAPLE[0].toward(MAPLE[1], shade as f64 / (SHADES - 1) as f64));
        scene.stroke(&boards, hairline, GRAIN.at(0.2));
    }
    scene.stroke(joined(grain), 2.0 * hairline, GRAIN.at(0.05));
}

fn floor_lines(scene: &mut Scene, camera: &Camera) {
    let (side, foot) = (SERVICE_BOX.0, SHORT_LINE + SERVICE_BOX.1);
    let lines: [&[(f64, f64)]; 4] = [
        &[(0.0, SHORT_LINE), (WIDTH, SHORT_LINE)],
        &[(WIDTH / 2.0, SHORT_LINE), (WIDTH / 2.0, DEPTH)],
        &[(0.0, foot), (side, foot), (side, SHORT_LINE)],
        &[(WIDTH, foot), (WIDTH - side, foot), (WIDTH - side, SHORT_LINE)],
    ];
    let lines = lines.map(|line| polyline(line.iter().map(|&(x, y)| camera.floor(x, y))));
    scene.stroke(joined(lines), line_width(camera), PAINT.at(0.85));
}

fn line_width(camera: &Camera) -> f64 {
    camera.column(DEPTH) / 6.0
}

/// The varnish mirrors the front wall and the lamps, and the back of the court is in shadow, so
/// that the striker's light shows.
fn lighting(scene: &mut Scene, camera: &Camera, floor: &BezPath) {
    let area = floor.bounding_box();
    let sheen = [(0.0, LAMPLIGHT.at(0.4)), (0.22, LAMPLIGHT.at(0.0))];
    let shadow = [(0.35, GRAIN.at(0.0)), (1.0, GRAIN.at(0.42))];
    for stops in [sheen, shadow] {
        scene.fill(floor, Paint::linear(area.origin(), Point::new(area.x0, area.y1), stops));
    }
    for across in [0.2, 0.5, 0.8] {
        let streak = at(camera.floor(across * WIDTH, 4.0), camera.column(0.0));
        scene.placed(streak * Affine::scale_non_uniform(4.5, 8.0), |scene| {
            scene.glow(Point::ZERO, 1.0, LAMPLIGHT.at(0.2));
        });
    }
    scene.halo(floor, 1.4 * camera.column(DEPTH), GRAIN.at(0.2));
}

fn front_wall(scene: &mut Scene, camera: &Camera) {
    let panel = |[x0, x1]: [f64; 2], lean: f64, height: f64| {
        let corners = [(x0, 0.0), (x0 + lean, height), (x1 + lean, height), (x1, 0.0)];
        polygon(corners.map(|(column, height)| camera.air(column, 0.0, height)))
    };
    let wall = panel([0.0, WIDTH], 0.0, 1.0);
    scene.fill(
        &wall,
        Paint::down(wall.bounding_box(), PLASTER, PLASTER.toward(PLASTER_SHADE, 0.35)),
    );
    scene.clipped(&wall, |scene| {
        for across in [0.2, 0.5, 0.8] {
            scene.glow(
                camera.air(across * WIDTH, 0.0, 1.0),
                7.0 * camera.column(0.0),
                Colour::WHITE.at(0.8),
            );
        }
    });
    let tin = panel([0.0, WIDTH], 0.0, TIN);
    scene.fill(&tin, Paint::down(tin.bounding_box(), Colour::hex(0xb9b3bd), Colour::hex(0x8d8596)));
    for (stripe, colour) in (0..).zip(RAINBOW) {
        let left = 0.84 * WIDTH + 0.7 * f64::from(stripe);
        scene.fill(panel([left, left + 0.7], 0.5, TIN), Colour::hex(colour));
    }
}

fn side_wall(scene: &mut Scene, camera: &Camera, column: f64) {
    let corners = [(0.0, 0.0), (0.0, 1.0), (DEPTH, BACK_HEIGHT), (DEPTH, 0.0)];
    let wall = polygon(corners.map(|(row, height)| camera.air(column, row, height)));
    let (lit, shaded) = (PLASTER.toward(PLASTER_SHADE, 0.3), PLASTER_SHADE.toward(HALL, 0.25));
    scene.fill(&wall, Paint::down(wall.bounding_box(), lit, shaded));
    let corner = Line::new(camera.floor(column, 0.0), camera.air(column, 0.0, 1.0));
    scene.stroke(corner, line_width(camera) / 3.0, PLASTER_SHADE.at(0.6));
}

fn wall_lines(scene: &mut Scene, camera: &Camera) {
    let round_the_walls = |share: f64| {
        let back = share * BACK_HEIGHT;
        let corners =
            [(0.0, DEPTH, back), (0.0, 0.0, share), (WIDTH, 0.0, share), (WIDTH, DEPTH, back)];
        polyline(corners.map(|(column, row, height)| camera.air(column, row, height)))
    };
    let across = |height| Line::new(camera.air(0.0, 0.0, height), camera.air(WIDTH, 0.0, height));
    let width = line_width(camera);
    scene.stroke(joined([TIN, SERVICE_LINE].map(across)), 0.7 * width, PAINT);
    scene.stroke(round_the_walls(OUT_LINE), 0.7 * width, PAINT);
    scene.stroke(round_the_walls(1.0), 1.3 * width, Colour::WHITE);
}

/// Low panes of glass, through which the play is seen.
fn back_wall(scene: &mut Scene, camera: &Camera) {
    const PANES: u8 = 5;
    const HEIGHT: f64 = 0.06;
    let foot = Line::new(camera.floor(0.0, DEPTH), camera.floor(WIDTH, DEPTH));
    let pane = Rect::from_points(camera.air(0.0, DEPTH, HEIGHT), foot.p1);
    scene.fill(pane, Paint::down(pane, GLASS.at(0.0), GLASS.at(0.4)));
    scene.stroke(foot, line_width(camera), GLASS);
    let posts = (0..=PANES).map(|post| {
        let column = WIDTH * f64::from(post) / f64::from(PANES);
        Line::new(camera.floor(column, DEPTH), camera.air(column, DEPTH, HEIGHT))
    });
    scene.stroke(joined(posts), line_width(camera) / 2.0, GLASS.at(0.8));
}
