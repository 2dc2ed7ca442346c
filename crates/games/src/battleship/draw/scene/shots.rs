//! A shot from the gun to the water: the shell's arc, and then a splash or a blast.

use typein_core::scene::motion::{arch, ease_out, heading, progress, scatter};
use typein_core::scene::{Ellipse, Paint, ParamCurve, Point, QuadBez, Scene, Vec2, polygon};
use typein_core::{Colour, View};

use super::palette::{ABYSS, BLAZE, EMBER, FLAME, FOAM, RIPPLE, SMOKE};
use super::sea::ring;
use crate::battleship::game::FLIGHT_SECONDS;
use crate::boards::{discs, lines};

const SPLASH_SECONDS: f64 = 0.75;
const RIPPLE_SECONDS: f64 = 1.4;
const BLAST_SECONDS: f64 = 0.7;
const MUZZLE_SECONDS: f64 = 0.22;
/// The share of the arc that the trail covers, and the points along each of its sides.
const TRAIL: f64 = 0.5;
const TRAIL_POINTS: u8 = 12;

/// In logical pixels, `age` seconds after it was fired. `calibre` is its radius.
pub fn shell(scene: &mut Scene, from: Point, to: Point, calibre: f64, age: f64) {
    let flash = 1.0 - progress(age, MUZZLE_SECONDS);
    scene.glow(from, 9.0 * calibre * flash, BLAZE.at(0.9 * flash));
    let flown = age / FLIGHT_SECONDS;
    let (head, tail) = (flown.min(1.0), (flown - TRAIL).max(0.0));
    if tail >= head {
        return;
    }
    // It rises toward the top of the display, and bows out sideways if it flies that way too.
    let span = to - from;
    let apex = from.midpoint(to) + Vec2::new(0.45 * span.y.abs(), -0.5 * span.x.abs());
    let arc = QuadBez::new(from, Point::new(apex.x, apex.y.max(-0.5 * from.y.min(to.y))), to);
    let flank = |index: u8, side: f64| {
        let share = f64::from(index) / f64::from(TRAIL_POINTS);
        let along = tail + (head - tail) * share;
        let across = (arc.eval(along + 0.01) - arc.eval(along)).normalize().turn_90();
        arc.eval(along) + across * side * calibre * share
    };
    let (out, back) = (0..=TRAIL_POINTS, (0..=TRAIL_POINTS).rev());
    let trail =
        polygon(out.map(|index| flank(index, 1.0)).chain(back.map(|index| flank(index, -1.0))));
    let stops = [(0.0, FLAME.at(0.0)), (0.6, FLAME.at(0.7)), (1.0, BLAZE.at(1.0))];
    scene.fill(trail, Paint::linear(arc.eval(tail), arc.eval(head), stops));
    if flown < 1.0 {
        scene.disc(from.lerp(to, flown), calibre, ABYSS.at(0.4));
        scene.glow(arc.eval(head), 6.0 * calibre, FLAME.at(0.8));
        scene.disc(arc.eval(head), calibre * (1.0 + 0.6 * arch(flown)), FOAM);
    }
}

/// In a board's units, `age` seconds after the shell fell.
pub fn splash(scene: &mut Scene, at: Point, age: f64, view: &View) {
    for (radius, delay) in [(1.25, 0.0), (0.9, 0.18), (0.6, 0.36)] {
        ring(scene, at, radius, (age - delay) / RIPPLE_SECONDS, FOAM);
    }
    let share = age / SPLASH_SECONDS;
    if !(0.0..1.0).contains(&share) {
        return;
    }
    scene.disc(at, 0.5 * ease_out(share), FOAM.at(0.8 * (1.0 - share)));
    if view.less_motion {
        return;
    }
    let height = arch(share * (1.4 - 0.4 * share));
    for (colour, size) in [(RIPPLE, 1.0), (FOAM, 0.8)] {
        for (lean, length) in [(-0.07, 0.55), (0.07, 0.62), (-0.025, 0.95), (0.02, 1.2)] {
            let reach = heading(lean * (1.0 + share) - 0.25) * length * height * size / 2.0;
            let jet = Ellipse::new(
                at + reach,
                (reach.hypot(), 0.1 * size * (1.0 - 0.5 * share)),
                reach.angle(),
            );
            scene.fill(jet, colour.at(3.0 * (1.0 - share)));
        }
    }
    let drop = |index: u64| {
        let outward = heading(scatter(index, 0)) * (0.3 + 0.6 * scatter(index, 1)) * share;
        let upward = Vec2::new(0.0, -(0.3 + scatter(index, 2)) * arch(share));
        (at + outward + upward, 0.06 * (1.0 - share * share))
    };
    scene.fill(discs((0..22).map(drop)), FOAM);
}

/// In a board's units. A `size` of 1 is an ordinary hit.
pub fn blast(scene: &mut Scene, at: Point, size: f64, age: f64, view: &View) {
    let share = age / BLAST_SECONDS;
    if !(0.0..1.0).contains(&share) {
        return;
    }
    let (spread, left) = (ease_out(share) * size, 1.0 - share);
    let seed = (at.x * 16.0 + at.y) as u64;
    if !view.reduced_flashing {
        scene.glow(at, 1.6 * size, FLAME.at(0.75 * left * left));
    }
    ring(scene, at, 1.5 * size, share, BLAZE);
    // The fireball cools from its edge inward, so each hotter layer is gone sooner.
    for (colour, reach, life) in
        [(SMOKE, 1.0, 1.0), (EMBER, 0.9, 0.8), (FLAME, 0.7, 0.62), (BLAZE, 0.45, 0.45)]
    {
        let swell = arch(progress(share, life).sqrt());
        let billow = |index: u64| {
            let outward =
                heading((index as f64 + scatter(seed, index)) / 7.0) * 0.5 * spread * reach;
            let radius = (0.22 + 0.2 * scatter(index, seed)) * size * reach * swell;
            (at + outward - Vec2::new(0.0, 0.3 * share), radius)
        };
        scene.fill(discs((0..7).map(billow).chain([(at, 0.5 * size * reach * swell)])), colour);
    }
    if !view.less_motion {
        let spark = |index: u64| {
            let flight = heading(scatter(seed, index + 9)) * (0.8 + 1.1 * scatter(index + 9, seed));
            let head = at + flight * spread + Vec2::new(0.0, 0.35 * share * share);
            (head - flight * 0.2 * left * spread, head)
        };
        scene.stroke(lines((0..18).map(spark)), 0.05 * left, BLAZE);
    }
}

/// A rocket of the victor's, in logical pixels, from share 0 to 1 of its life.
pub fn firework(scene: &mut Scene, at: Point, radius: f64, share: f64, colour: Colour) {
    const RAYS: u64 = 28;
    let left = 1.0 - share;
    scene.glow(at, radius, colour.at(0.3 * left * left));
    let ray = |index: u64| {
        let reach = if index.is_multiple_of(2) { 1.0 } else { 0.62 };
        let flight = heading(index as f64 / RAYS as f64) * radius * reach * ease_out(share);
        let head = at + flight + Vec2::new(0.0, 0.3 * radius * share * share);
        (head - flight * 0.4 * left, head)
    };
    scene.stroke(lines((0..RAYS).map(ray)), 0.04 * radius * left, colour.toward(FOAM, 0.6 * left));
}
