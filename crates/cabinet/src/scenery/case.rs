//! A machine seen from outside, for its card: a keyboard under a television, or a thing to hold.

use typein_core::scene::{Affine, BezPath, Paint, Point, Rect, Scene, Shape, Style, Vec2, polygon};
use typein_core::{Case, Colour};

/// It is drawn in a box of this size, and scaled to fit.
const BOX: Rect = Rect::new(0.0, 0.0, 200.0, 100.0);
const PAPER: Colour = Colour::hex(0xece7d6);
const TELEVISION: Colour = Colour::hex(0x23263a);

pub fn case(scene: &mut Scene, room: Rect, case: &Case) {
    scene.placed(within(room), |scene| {
        scene.glow(BOX.center(), BOX.height() / 2.0, case.display[0].at(0.35));
        if case.is_handheld { handheld(scene, case) } else { computer(scene, case) }
    });
}

fn computer(scene: &mut Scene, case: &Case) {
    let set = Rect::new(58.0, 6.0, 142.0, 68.0);
    slab(scene, set, 7.0, TELEVISION);
    display(scene, set.inflate(-4.5, -4.5), case);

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

fn handheld(scene: &mut Scene, case: &Case) {
    slab(scene, Rect::new(73.0, 5.0, 127.0, 97.0), 9.0, case.body);
    display(scene, Rect::new(79.0, 12.0, 121.0, 41.0), case);
    for (row, &colour) in case.stripes.iter().enumerate() {
        let top = 45.0 + 5.0 * row as f64;
        keys(scene, Rect::new(79.0, top, 122.0, top + 4.0), (5, 1), colour);
    }
    keys(
        scene,
        Rect::new(79.0, 46.0 + 5.0 * case.stripes.len() as f64, 122.0, 92.0),
        (5, 6),
        case.keys,
    );
}

fn slab(scene: &mut Scene, area: Rect, radius: f64, colour: Colour) {
    let shape = area.to_rounded_rect(radius);
    scene.halo(shape + Vec2::new(0.0, 1.5), 3.0, Colour::BLACK.at(0.4));
    scene.fill(shape, Paint::down(area, colour.toward(Colour::WHITE, 0.12), colour));
    scene.stroke(shape, 0.7, Colour::WHITE.at(0.25));
}

/// Too small to read, so only its colours and a few strokes for words.
fn display(scene: &mut Scene, area: Rect, case: &Case) {
    let [border, paper, ink] = case.display;
    let inside = area.inflate(-area.width() / 14.0, -area.height() / 10.0);
    scene.fill(area.to_rounded_rect(3.0), border);
    scene.fill(inside, paper);
    let line = inside.height() / 7.0;
    for (row, share) in [0.7, 0.45, 0.08].into_iter().enumerate() {
        let corner = inside.origin() + Vec2::new(line / 2.0, line * (0.5 + 1.5 * row as f64));
        let words = Rect::from_origin_size(corner, (inside.width() * share, line * 0.8));
        scene.fill(words, ink);
    }
}

fn keys(scene: &mut Scene, area: Rect, (columns, rows): (u8, u8), colour: Colour) {
    let pitch = Vec2::new(area.width() / f64::from(columns), area.height() / f64::from(rows));
    let key = |(column, row): (u8, u8)| {
        let corner =
            area.origin() + Vec2::new(pitch.x * f64::from(column), pitch.y * f64::from(row));
        Rect::from_origin_size(corner, (pitch * 0.8).to_size()).to_rounded_rect(1.2).to_path(0.1)
    };
    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    scene.fill(places.flat_map(key).collect::<BezPath>(), colour);
}

/// A listing on a printer's paper.
pub fn printout(scene: &mut Scene, room: Rect) {
    const LINES: [&str; 4] =
        ["10 PRINT \"HELLO\"", "20 FOR I=1 TO 9", "30 POKE 1024,I", "40 NEXT : GOTO 10"];
    let placement = within(room) * Affine::rotate_about(-0.05, BOX.center());
    scene.placed(placement, |scene| {
        let sheet = Rect::new(36.0, 16.0, 164.0, 92.0);
        slab(scene, sheet, 2.0, PAPER);
        for (row, line) in (0..).zip(LINES) {
            let y = sheet.y0 + 14.0 + 16.0 * f64::from(row);
            scene.fill(
                Style::machine(7.2, TELEVISION).outline(line, Point::new(sheet.x0 + 13.0, y)),
                TELEVISION,
            );
            for x in [sheet.x0 + 5.5, sheet.x1 - 5.5] {
                scene.disc(Point::new(x, y), 2.0, TELEVISION.at(0.6));
            }
        }
    });
}

fn within(room: Rect) -> Affine {
    let scale = (room.width() / BOX.width()).min(room.height() / BOX.height());
    Affine::scale(scale).then_translate(room.center().to_vec2() - BOX.center().to_vec2() * scale)
}
