//! Warships against the last of a sunset: the picture behind the opening and the hand-over.

use typein_core::Colour;
use typein_core::scene::motion::{scatter, wave};
use typein_core::scene::{
    Affine, BezPath, Ellipse, Paint, Point, Rect, Scene, Shape, Vec2, polygon, polyline,
};

use super::palette::{ABYSS, BLAZE, FLAME, FOAM, NIGHT_SEA};
use crate::boards::{discs, lines};

/// From the top of the display down to the horizon.
const SKY: [(f32, Colour); 5] = [
    (0.0, Colour::hex(0x060c26)),
    (0.45, Colour::hex(0x1b2559)),
    (0.72, Colour::hex(0x6a3570)),
    (0.9, Colour::hex(0xe0604a)),
    (1.0, Colour::hex(0xffb35c)),
];
const FAR_WATER: Colour = Colour::hex(0x51386c);
const SILHOUETTE: Colour = Colour::hex(0x090f22);
/// As shares of the display's height and width.
const HORIZON: f64 = 0.72;
const SUN: f64 = 0.7;
const SWELLS: u8 = 5;

/// A warship's side, in hundredths of its length from its middle and up from its waterline.
const HULL: [(f64, f64); 6] =
    [(-48.0, -3.0), (-50.0, 4.0), (12.0, 4.2), (36.0, 5.0), (52.0, 7.0), (45.0, -3.0)];
/// Each as its left, right and top.
const UPPERWORKS: [(f64, f64, f64); 14] = [
    (-38.0, -31.0, 7.2),
    (-29.0, -22.0, 9.6),
    (-21.0, 14.0, 8.4),
    (-19.0, -14.0, 13.0),
    (-11.0, -6.5, 17.0),
    (-11.6, -5.9, 12.0),
    (-3.5, 1.0, 18.0),
    (3.0, 13.0, 12.5),
    (4.0, 11.5, 16.0),
    (5.0, 9.5, 20.5),
    (5.8, 8.4, 24.0),
    (15.0, 22.0, 10.2),
    (24.5, 31.5, 8.0),
    (-46.0, -43.0, 5.4),
];
/// Guns, and then masts and yards, each from one point to another.
const GUNS: [[(f64, f64); 2]; 4] = [
    [(-37.0, 6.0), (-46.0, 8.4)],
    [(-28.0, 8.4), (-37.0, 11.4)],
    [(21.0, 9.0), (31.5, 13.0)],
    [(30.5, 6.8), (41.0, 10.2)],
];
const SPARS: [[(f64, f64); 2]; 7] = [
    [(7.0, 24.0), (7.0, 33.0)],
    [(4.0, 28.0), (10.0, 28.0)],
    [(-16.5, 13.0), (-16.5, 26.0)],
    [(-19.0, 22.0), (-14.0, 22.0)],
    [(7.0, 32.0), (-16.5, 25.5)],
    [(51.0, 7.0), (51.0, 10.0)],
    [(-49.0, 4.0), (-49.6, 9.0)],
];

/// It ends the backdrop.
pub fn draw(scene: &mut Scene, time: f64) {
    let area = scene.area();
    let water = Rect { y0: HORIZON * area.height(), ..area };
    let sun = Point::new(SUN * area.width(), water.y0);
    sky(scene, Rect { y1: water.y0, ..area }, sun);
    scene.fill(water, Paint::down(water, FAR_WATER, NIGHT_SEA[1]));
    let length = (0.52 * area.width()).max(0.8 * area.size().min_side()).min(0.95 * area.height());
    for (across, size) in [(0.9, -0.26), (0.08, 0.14)] {
        let at = Point::new(across * area.width(), water.y0 + 1.0);
        warship(scene, at, size * length, 0.0, SILHOUETTE.toward(FAR_WATER, 0.55));
    }
    scene.end_backdrop();

    for swell in 0..SWELLS {
        let nearness = f64::from(swell + 1) / f64::from(SWELLS);
        if swell == 2 {
            let at = Point::new(
                0.46 * area.width(),
                water.y0 + water.height() * (0.27 + 0.012 * wave(0.17 * time)),
            );
            warship(scene, at, length, 0.008 * wave(0.13 * time), SILHOUETTE);
        }
        self::swell(scene, water, nearness, time);
        if swell == 1 {
            glitter(scene, sun, water, time);
        }
    }
}

fn sky(scene: &mut Scene, sky: Rect, sun: Point) {
    let stops = SKY.map(|(at, colour)| (at, colour.into()));
    scene.fill(sky, Paint::linear(sky.origin(), Point::new(sky.x0, sky.y1), stops));
    let scattered = |index: u64, top: f64, depth: f64| {
        Point::new(
            scatter(index, 0) * sky.width(),
            (top + depth * scatter(index, 1)) * sky.height(),
        )
    };
    let stars = (0..90).map(|star| (scattered(star, 0.0, 0.6), 0.4 + 0.8 * scatter(star, 2)));
    scene.fill(discs(stars), FOAM.at(0.45));
    let radius = 0.13 * sky.size().min_side();
    scene.glow(sun, 3.2 * radius, FLAME.at(0.6));
    scene.disc(
        sun - Vec2::new(0.0, 0.3 * radius),
        radius,
        Paint::down(Rect::from_center_size(sun, (radius, 2.6 * radius)), BLAZE, FLAME),
    );
    for cloud in 100..112 {
        let size = Vec2::new(radius * (0.8 + 1.4 * scatter(cloud, 2)), radius * 0.05);
        scene.fill(Ellipse::new(scattered(cloud, 0.7, 0.24), size, 0.0), FAR_WATER.at(0.5));
    }
}

/// A negative length faces left. `pitch` is in radians.
fn warship(scene: &mut Scene, at: Point, length: f64, pitch: f64, colour: Colour) {
    let placed = Affine::translate(at.to_vec2()).pre_rotate(pitch);
    scene.placed(placed.pre_scale_non_uniform(length / 100.0, -length.abs() / 100.0), |scene| {
        let block = |(left, right, top)| {
            Rect::new(left, 3.0, right, top).to_rounded_rect(0.6).into_path(0.05)
        };
        let segment = |[from, to]: [(f64, f64); 2]| (from.into(), to.into());
        scene.fill(UPPERWORKS.into_iter().flat_map(block).collect::<BezPath>(), colour);
        scene.fill(polygon(HULL), colour);
        scene.stroke(lines(GUNS.map(segment)), 0.8, colour);
        scene.stroke(lines(SPARS.map(segment)), 0.3, colour);
        let porthole = |index: i8| (Point::new(4.5 * f64::from(index), 2.4), 0.26);
        let window = |index: i8| (Point::new(6.0 + 1.4 * f64::from(index), 14.4), 0.36);
        scene.fill(discs((-9..9).map(porthole).chain((0..4).map(window))), BLAZE.at(0.8));
    });
}

/// The sun's road on the water.
fn glitter(scene: &mut Scene, sun: Point, water: Rect, time: f64) {
    let glint = |index: u64| {
        let depth = scatter(index, 0);
        let aside = (scatter(index, 1) - 0.5) * (0.6 + 1.2 * depth) * water.height();
        let at = sun + Vec2::new(aside, 2.0 + 0.3 * depth * water.height());
        let half =
            Vec2::new(0.07 * water.height() * (1.0 + wave(0.3 * time + scatter(index, 2))), 0.0);
        (at - half, at + half)
    };
    scene.stroke(lines((0..46).map(glint)), 1.5, FLAME.toward(BLAZE, 0.4).at(0.55));
}

/// One band of the sea, from 0 at the horizon to 1 at the viewer's feet.
fn swell(scene: &mut Scene, water: Rect, nearness: f64, time: f64) {
    const POINTS: u8 = 64;
    let level = water.y0 + 0.72 * water.height() * nearness * nearness;
    let point = |index: u8| {
        let x = water.width() * f64::from(index) / f64::from(POINTS);
        let turns = x / (water.height() * (0.5 + 1.6 * nearness)) + 3.7 * nearness;
        let height = wave(turns + 0.11 * time) + 0.45 * wave(2.3 * turns - 0.16 * time);
        Point::new(x, level + 0.045 * water.height() * nearness * height)
    };
    let crest = || (0..=POINTS).map(point);
    // The next band hides the rest, so there is no need to paint down to the display's foot.
    let foot = (level + 0.45 * water.height()).min(water.y1);
    let band = polygon(crest().chain([Point::new(water.x1, foot), Point::new(water.x0, foot)]));
    scene.fill(band, FAR_WATER.toward(ABYSS, 0.15 + 0.85 * nearness));
    scene.stroke(polyline(crest()), 1.2, FLAME.at(0.3 - 0.2 * nearness));
}
