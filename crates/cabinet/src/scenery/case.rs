//! A machine seen from outside, for its card: a keyboard under a television, or a thing to hold.

use typein_core::scene::{Affine, BezPath, Paint, Point, Rect, Scene, Shape, Vec2, polygon};
use typein_core::{Case, Colour, Screen};

/// It is drawn in a box of this size, and scaled to fit.
const BOX: Rect = Rect::new(0.0, 0.0, 200.0, 100.0);
const TELEVISION: Colour = Colour::hex(0x23263a);

pub fn paint(scene: &mut Scene, room: Rect, case: &Case, screen: &Screen) {
    let scale = (room.width() / BOX.width()).min(room.height() / BOX.height());
    let corner = room.center() - BOX.center().to_vec2() * scale;
    scene.placed(Affine::scale(scale).then_translate(corner.to_vec2()), |scene| {
        scene.glow(BOX.center(), BOX.height() / 2.0, screen.border.at(0.35));
        if case.is_handheld { handheld(scene, case, screen) } else { computer(scene, case, screen) }
    });
}

fn computer(scene: &mut Scene, case: &Case, screen: &Screen) {
    let set = Rect::new(58.0, 6.0, 142.0, 68.0);
    slab(scene, set, 7.0, TELEVISION);
    display(scene, set.inflate(-4.5, -4.5), screen);

    let body = Rect::new(30.0, 58.0, 170.0, 96.0);
    slab(scene, body, 5.0, case.body);
    keys(scene, Rect::new(38.0, 67.0, 146.0, 92.0), (12, 4), case.keys);
    scene.clipped(body.to_rounded_rect(5.0), |scene| {
        for (index, &colour) in case.stripes.iter().enumerate() {
            let foot = Point::new(149.0 + 4.0 * index as f64, body.y1);
            let corners = [(0.0, 0.0), (4.0, 0.0), (22.0, -38.0), (18.0, -38.0)];
            scene.fill(polygon(corners.map(|corner| foot + Vec2::from(corner))), colour);
        }
    });
}

fn handheld(scene: &mut Scene, case: &Case, screen: &Screen) {
    slab(scene, Rect::new(73.0, 5.0, 127.0, 97.0), 9.0, case.body);
    display(scene, Rect::new(79.0, 12.0, 121.0, 41.0), screen);
    for (row, &colour) in case.stripes.iter().enumerate() {
        let top = 45.0 + 5.0 * row as f64;
        keys(scene, Rect::new(79.0, top, 122.0, top + 4.0), (5, 1), colour);
    }
    keys(scene, Rect::new(79.0, 46.0 + 5.0 * case.stripes.len() as f64, 122.0, 92.0), (5, 6), case.keys);
}

fn slab(scene: &mut Scene, area: Rect, radius: f64, colour: Colour) {
    let shape = area.to_rounded_rect(radius);
    scene.halo(shape + Vec2::new(0.0, 1.5), 3.0, Colour::BLACK.at(0.4));
    scene.fill(shape, Paint::down(area, colour.toward(Colour::WHITE, 0.12), colour));
    scene.stroke(shape, 0.7, Colour::WHITE.at(0.25));
}

/// Too small to read, so only its colours and a few strokes for words.
fn display(scene: &mut Scene, area: Rect, screen: &Screen) {
    let colour = |index: Option<&u8>| index.and_then(|&it| screen.palette.get(usize::from(it)));
    let middle = screen.pixels.get(screen.pixels.len() / 2);
    let other = screen.pixels.iter().find(|&pixel| Some(pixel) != middle);
    let paper = *colour(middle).unwrap_or(&screen.border);
    let inside = area.inflate(-area.width() / 14.0, -area.height() / 10.0);
    scene.fill(area.to_rounded_rect(3.0), screen.border);
    scene.fill(inside, paper);
    let line = inside.height() / 7.0;
    for (row, share) in [0.7, 0.45, 0.08].into_iter().enumerate() {
        let corner = inside.origin() + Vec2::new(line / 2.0, line * (0.5 + 1.5 * row as f64));
        let words = Rect::from_origin_size(corner, (inside.width() * share, line * 0.8));
        scene.fill(words, *colour(other).unwrap_or(&Colour::BLACK));
    }
}

fn keys(scene: &mut Scene, area: Rect, (columns, rows): (u8, u8), colour: Colour) {
    let pitch = Vec2::new(area.width() / f64::from(columns), area.height() / f64::from(rows));
    let key = |(column, row): (u8, u8)| {
        let corner = area.origin() + Vec2::new(pitch.x * f64::from(column), pitch.y * f64::from(row));
        Rect::from_origin_size(corner, (pitch * 0.8).to_size()).to_rounded_rect(1.2).to_path(0.1)
    };
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    scene.fill(places.flat_map(key).collect::<BezPath>(), colour);
}
