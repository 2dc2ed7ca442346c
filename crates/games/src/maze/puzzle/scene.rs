//! The puzzle's scene: the maze, with the score and the buttons beside it or round it.

use typein_core::scene::motion::{heading, overshoot, progress};
use typein_core::scene::ui::{self, GAP, MARGIN, TARGET};
use typein_core::scene::{Paint, Point, Rect, Scene, Style, Viewport, polygon};
use typein_core::{Key, View, theme};

use super::courtyard::Courtyard;
use super::{Puzzle, draw, levels};
use crate::art::joined;
use crate::art::particles::{CONFETTI_SECONDS, confetti};
use crate::boards::toolbar::{self, Tool};
use crate::boards::{Moment, bring_on, star};
use crate::maze::panel::{Panel, Row};
use crate::maze::scene::palette::{FLAME, GATE, HAZE, LAMP, PETALS, STAR};
use crate::maze::scene::stage::{HEAD, HINTS_HEIGHT};
use crate::maze::scene::{self, Event, sidebar};

/// Of the column beside the maze: on a phone, and with more room.
const COLUMN_WIDTHS: [f64; 2] = [156.0, 272.0];
/// What the score and its remark take of that column.
const SCORE_HEIGHT: f64 = 180.0;
const LARGEST_MEDAL: f64 = 72.0;
const MEDAL_SECONDS: f64 = 0.4;
const NEXT_WIDTH: f64 = 124.0;

pub fn scene(puzzle: &Puzzle, view: &View) -> Scene {
    let moment = puzzle.timeline.0.at(puzzle.ticks, view);
    let mut scene = scene::blank(view);
    let (room, words) = layout(view.viewport);
    Courtyard::new(puzzle, view, &moment, room).draw(&mut scene);

    let mut panel = Panel::default();
    draw::describe_score(&mut panel, puzzle);
    let tools = tools(puzzle);
    if view.viewport.is_upright() {
        round_maze(&mut scene, puzzle, &panel, words, &tools);
    } else {
        beside_maze(&mut scene, puzzle, &moment, &panel, words, &tools);
    }
    if view.viewport.is_roomy() {
        let area = Rect { y0: room.y1, y1: scene.area().y1, ..room };
        let shown = [&tools[..], &[next_level()]].concat();
        toolbar::hints(&mut scene, area, &draw::hints(puzzle), &shown);
    }
    let since_arrival = moment.age(Event::Arrived);
    if puzzle.is_at_par() && since_arrival < CONFETTI_SECONDS && !view.less_motion {
        confetti(&mut scene, since_arrival, [LAMP, STAR, PETALS[0], PETALS[1]]);
    }
    if puzzle.is_choosing_level {
        levels::chooser(&mut scene, puzzle);
    }
    bring_on(&mut scene, moment.age(Event::Screen));
    scene
}

/// The room for the maze, and that for the words and buttons.
fn layout(viewport: Viewport) -> (Rect, Rect) {
    let area = viewport.area();
    if viewport.is_upright() {
        let top = area.y1 - 2.0 * (TARGET + GAP) - GAP / 2.0;
        let words = Rect::new(1.5 * GAP, top, area.x1 - 1.5 * GAP, area.y1 - GAP);
        return (
            Rect::new(GAP / 2.0, HEAD - GAP / 2.0, area.x1 - GAP / 2.0, top - GAP / 2.0),
            words,
        );
    }
    let is_roomy = viewport.is_roomy();
    let (margin, foot) =
        if is_roomy { (3.0 * GAP, HINTS_HEIGHT + GAP) } else { (GAP / 2.0, GAP / 2.0) };
    let right = area.x1 - margin.max(GAP);
    let words = Rect::new(
        right - COLUMN_WIDTHS[usize::from(is_roomy)],
        HEAD,
        right,
        area.y1 - foot.max(GAP),
    );
    (Rect::new(margin, margin, words.x0 - margin.max(GAP), area.y1 - foot), words)
}

fn tools(puzzle: &Puzzle) -> [Tool; 4] {
    [
        Tool::tapping("Undo", Key::Char('u')).live_if(!puzzle.history.is_empty()),
        Tool::tapping("Hint", Key::Char('h')).live_if(!puzzle.is_solved()),
        Tool::tapping("Restart", Key::Char('r')),
        Tool::new("Levels", levels::CHOOSER),
    ]
}

/// It comes up where there were only words.
fn next_level() -> Tool {
    Tool::tapping("Next level", Key::Enter).main()
}

fn title(puzzle: &Puzzle) -> Row {
    Row::Heading(format!("Level {}", puzzle.level.number))
}

fn beside_maze(
    scene: &mut Scene,
    puzzle: &Puzzle,
    moment: &Moment<Event>,
    panel: &Panel,
    mut column: Rect,
    tools: &[Tool],
) {
    let corner = scene.viewport.menu_corner();
    sidebar::heading(scene, &title(puzzle), Rect { x0: column.x0, x1: corner.x0, ..corner });
    column.y1 -= toolbar::height(2);
    toolbar::draw(scene, Rect { y0: column.y1, ..column }, 2, tools);
    column.y1 -= GAP;
    if puzzle.is_solved() {
        next_level().draw(scene, Rect { y0: column.y1 - TARGET, ..column });
        column.y1 -= TARGET;
    }
    if scene.viewport.is_roomy() {
        column.y0 += levels::progress(scene, puzzle, column) + MARGIN;
    }
    sidebar::draw(scene, &panel.rows, column, 0);
    if scene.viewport.is_roomy() {
        medal(scene, puzzle, moment, Rect { y0: column.y0 + SCORE_HEIGHT, ..column });
    }
}

/// Once the walker is out: a gold star at par, and else a green one.
fn medal(scene: &mut Scene, puzzle: &Puzzle, moment: &Moment<Event>, room: Rect) {
    const RAYS: u8 = 12;
    if !puzzle.walker.as_ref().is_some_and(|walker| walker.has_arrived()) {
        return;
    }
    let grown = overshoot(progress(moment.age(Event::Arrived), MEDAL_SECONDS));
    let (at, radius) = (room.center(), grown * (0.36 * room.height()).clamp(0.0, LARGEST_MEDAL));
    let (light, dark) = if puzzle.is_at_par() { (LAMP, GATE[0]) } else { (STAR, theme::GOOD) };
    let ray = |index: u8| {
        let turns = f64::from(index) / f64::from(RAYS) + 0.02 * moment.ambient;
        polygon([at, at + heading(turns) * 1.7 * radius, at + heading(turns + 0.04) * 1.7 * radius])
    };
    let stops = [(0.0, light.at(0.55)), (1.0, light.at(0.0))];
    scene.fill(joined((0..RAYS).map(ray)), Paint::radial(at, 1.7 * radius, stops));
    let face = Paint::down(Rect::from_center_size(at, (radius, 2.0 * radius)), light, dark);
    scene.stroke(star(at, 0.9 * radius), 0.2 * radius, face.clone());
    scene.fill(star(at, 0.9 * radius), face);
    scene.fill(star(at, 0.55 * radius), FLAME.at(0.7));
}

/// The figures go in the heading's line, and the last thing that is said under the maze.
fn round_maze(scene: &mut Scene, puzzle: &Puzzle, panel: &Panel, area: Rect, tools: &[Tool]) {
    let corner = scene.viewport.menu_corner();
    let middle = area.x0 + 0.36 * area.width();
    sidebar::heading(scene, &title(puzzle), Rect { x0: area.x0, x1: middle, ..corner });
    let figure = |row: &Row| {
        if let Row::Figure(label, value) = row { Some(format!("{label} {value}")) } else { None }
    };
    let mut figures: Vec<_> = panel.rows.iter().filter_map(figure).collect();
    let style = Style::bold(ui::SMALL, HAZE).right_aligned();
    while style.width(&figures.join(" · ")) > corner.x0 - GAP - middle {
        figures.pop();
    }
    scene.text(&figures.join(" · "), Point::new(corner.x0 - GAP, corner.center().y), style);

    toolbar::draw(scene, Rect { y0: area.y1 - TARGET, ..area }, tools.len(), tools);
    let mut line = area.with_size((area.width(), TARGET + GAP / 2.0));
    if puzzle.is_solved() {
        next_level().draw(scene, Rect { x0: line.x1 - NEXT_WIDTH, y1: line.y0 + TARGET, ..line });
        line.x1 -= NEXT_WIDTH + GAP;
    }
    if let Some(remark) =
        panel.rows.iter().rfind(|row| matches!(row, Row::Paragraph(_, ink) if *ink != theme::DIM))
    {
        sidebar::draw(scene, std::slice::from_ref(remark), line, 0);
    }
}
