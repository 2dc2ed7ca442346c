//! Character cells, enlarged: the original rules, and whatever else has no scene. A finger gets
//! controls of its own beside them.

use typein_core::scene::{Circle, Gesture, Point, Rect, Scene, Steering, Vec2, motion, ui};
use typein_core::text::capitalised;
use typein_core::{Colour, Hint, Key, Picture, Seat, Spot, View, theme};
use typein_render::Stage;

use super::chevron;

const STICK: f64 = 136.0;
/// How far from a stick's centre a finger must be to lean it.
const DEAD_ZONE: f64 = 14.0;
const NARROWEST_BUTTON: f64 = 104.0;
/// Of a stage of 80 by 24 cells.
const STAGE_SHAPE: f64 = 0.6;

/// `draw` gives the picture for so many columns and rows. `steered` are the seats with paddles.
pub fn enlarged(view: &View, steered: &[Seat], draw: impl FnOnce(i32, i32) -> Picture) -> Scene {
    let mut scene = Scene::new(view.viewport, theme::NIGHT);
    let whole = scene.area();
    let room = match (view.viewport.is_touched(), view.viewport.is_upright()) {
        (false, _) => whole,
        (true, true) => {
            let top = view.viewport.menu_corner().y1 + ui::GAP;
            Rect { y0: top, y1: top + whole.width() * STAGE_SHAPE, ..whole }
        }
        (true, false) => whole.inflate(-STICK - ui::MARGIN, 0.0),
    };
    let stage = Stage::within(&scene, room);
    let picture = draw(stage.cells.0, stage.cells.1);
    if room == whole {
        scene.background = picture.background;
    }
    stage.show(&mut scene, &picture);
    if room != whole {
        // Cells are too small to aim at.
        scene.targets.clear();
        add_controls(&mut scene, room, steered, &picture.hints);
    }
    scene
}

fn add_controls(scene: &mut Scene, stage: Rect, steered: &[Seat], hints: &[Hint]) {
    let whole = scene.area().inflate(-ui::GAP, -ui::GAP);
    let stick_at = |x: f64| Rect::from_origin_size((x, whole.y1 - STICK), (STICK, STICK));
    let sticks = [stick_at(whole.x0), stick_at(whole.x1 - STICK)];
    for (&seat, area) in steered.iter().zip(sticks) {
        stick(scene, area, theme::SEATS[seat.index()]);
        let stride = Vec2::new(DEAD_ZONE, DEAD_ZONE);
        scene.steering.push(Steering { area, seat, handle: area.center(), stride });
    }
    if steered.is_empty() {
        arrows(scene, sticks[0]);
    }

    let room = if scene.viewport.is_upright() {
        Rect { y0: stage.y1 + ui::GAP, y1: sticks[0].y0 - ui::GAP, ..whole }
    } else {
        let bottom = if steered.len() > 1 { sticks[1].y0 - ui::GAP } else { whole.y1 };
        Rect::new(sticks[1].x0, scene.viewport.menu_corner().y1 + ui::GAP, whole.x1, bottom)
    };
    let across = ((room.width() / NARROWEST_BUTTON) as usize).max(1);
    let tops = (0..).map(|row| room.y0 + f64::from(row) * (ui::TARGET + ui::GAP));
    let rows = tops.map(|y0| Rect { y0, y1: y0 + ui::TARGET, ..room });
    let places = rows.take_while(|row| row.y1 <= room.y1).flat_map(|row| ui::columns(row, across));
    let keys = hints.iter().filter_map(|hint| Some((hint.key()?, capitalised(&hint.action))));
    // Whatever the arrows are on, Enter takes.
    let lacks_enter = steered.is_empty() && hints.iter().all(|hint| hint.key() != Some(Key::Enter));
    let enter = lacks_enter.then(|| (Key::Enter, Key::Enter.label()));
    for (place, (key, action)) in places.zip(enter.into_iter().chain(keys)) {
        let style = typein_core::scene::Style::bold(ui::SMALL, theme::TEXT).centred();
        ui::button_face(scene, place, ui::Button::Plain);
        scene.text(&style.ellipsis(&action, place.width() - ui::GAP), place.center(), style);
        hold(scene, place, key, &action);
    }
}

fn stick(scene: &mut Scene, area: Rect, colour: Colour) {
    let (centre, radius) = (area.center(), area.width() / 2.0);
    scene.disc(centre, radius, theme::PANEL);
    scene.stroke(Circle::new(centre, radius), 2.0, colour.at(0.6));
    for quarter in 0..4 {
        let turns = f64::from(quarter) / 4.0;
        let place = centre + motion::heading(turns) * radius * 0.68;
        let turned = typein_core::scene::Affine::rotate(turns * std::f64::consts::TAU);
        scene.placed(turned.then_translate(place.to_vec2()), |scene| {
            chevron(scene, Point::ZERO, 1.0, theme::TEXT);
        });
    }
}

fn arrows(scene: &mut Scene, area: Rect) {
    stick(scene, area, theme::LINE);
    for (quarter, key) in (0..).zip([Key::Right, Key::Down, Key::Left, Key::Up]) {
        let centre = area.center() + motion::heading(f64::from(quarter) / 4.0) * STICK / 3.0;
        hold(
            scene,
            Rect::from_center_size(centre, (STICK / 3.0, STICK / 3.0)),
            key,
            &key.to_string(),
        );
    }
}

fn hold(scene: &mut Scene, area: Rect, key: Key, label: &str) {
    let target = scene.target(area, Spot::Key(key), label);
    (target.gesture, target.radius) = (Gesture::Hold, Some(ui::RADIUS));
}
