//! The screenful of diagonals that scrolls, stands still or is walked, and a close-up of it.

use typein_c64::TextScreen;
use typein_core::scene::{BezPath, Point, Rect, Scene, Trigger, Vec2, ui};
use typein_core::{Colour, Key, Spot, View};

use super::palette::{FLAME, FLOOR, LAMP, LOOPS, WALL};
use super::stage::Stage;
use super::trail::{self, STUB, Trail};
use super::walker::{self, Figure, Gait};
use super::walls::{Detail, Plan};
use super::{Event, sidebar};
use crate::boards::toolbar::Tool;
use crate::boards::{self, Moment};
use crate::maze::game::Maze;
use crate::maze::program::Listing;
use crate::maze::screen::colour::{DARK_GREY, GREY};
use crate::maze::survey::Survey;
use crate::maze::walk::Walk;
use crate::maze::{draw, paint};

const TEXT_SHARE: f64 = 0.22;
/// Cells round the maze, for the walker to stand in.
const MARGIN: f64 = 1.0;
const CLOSE_UP_PITCH: f64 = 46.0;
const COVER_CELLS: f64 = 11.0;
/// The close-up takes what room the text leaves, if that is enough.
const TEXT_HEIGHT: [f64; 2] = [214.0, 300.0];
const LEAST_CLOSE_UP: f64 = 96.0;
/// The least that a finger is offered of a board.
const LEAST_PATCH: f64 = 32.0;
/// The screen scrolls by two rows, so the backdrop is painted again no oftener than that.
const SETTLING_CELLS: usize = 2 * TextScreen::COLUMNS;

struct Field<'a> {
    maze: &'a Maze,
    view: &'a View,
    moment: Moment<'a, Event>,
    plan: Plan<'a>,
    /// The routes that have been coloured, but for the latest walker's.
    trails: Vec<(Trail, Colour)>,
    /// The latest walker's, and how far along it that has come.
    latest: Option<(Trail, f64)>,
}

pub fn scene(maze: &Maze, view: &View) -> Scene {
    if maze.is_demonstration {
        return cover(maze, view);
    }
    let (field, tools, panel) = (Field::new(maze, view), tools(maze), draw::panel(maze, view));
    let stage = Stage::new(view.viewport, tools.len(), TEXT_SHARE);
    let mut scene = super::blank(view);
    let cells = field.overview(&mut scene, stage.picture);

    let mut text = stage.text;
    let close_up =
        Rect { y0: text.y0 + TEXT_HEIGHT[usize::from(view.viewport.is_roomy())], ..text };
    let close_up = Rect {
        y1: if view.viewport.is_upright() { text.y1 } else { stage.picture.y1 },
        ..close_up
    };
    if close_up.height() >= LEAST_CLOSE_UP {
        let lens = close_up.to_rounded_rect(ui::RADIUS);
        scene.fill(lens, FLOOR[0].toward(FLOOR[1], 0.5));
        scene.clipped(lens, |scene| field.close_up(scene, close_up, CLOSE_UP_PITCH));
        scene.stroke(lens, 1.5, WALL[0].at(0.5));
        text.y1 = close_up.y0;
    }
    sidebar::draw(&mut scene, &panel.rows, text, 0);
    stage.furnish(&mut scene, &panel, &tools, &draw::hints(maze));
    take_pointer(&mut scene, cells);
    boards::bring_on(&mut scene, field.moment.age(Event::Screen));
    scene
}

/// Nothing but a close-up, for the arcade's menu.
fn cover(maze: &Maze, view: &View) -> Scene {
    let mut scene = Scene::new(view.viewport, FLOOR[1]);
    let area = scene.area();
    Field::new(maze, view).close_up(&mut scene, area, area.size().max_side() / COVER_CELLS);
    scene
}

/// The same six places whatever the maze is doing.
fn tools(maze: &Maze) -> [Tool; 6] {
    let walk = maze.walk.as_ref();
    let is_poking =
        walk.is_none() && maze.program.listing == Listing::Poke && !maze.program.is_finished();
    let go = match walk {
        Some(walk) if walk.is_walking() => Tool::tapping("Hurry", Key::Enter),
        None if is_poking => Tool::tapping("Hurry", Key::SPACE),
        _ => Tool::tapping("Walk", Key::Enter),
    };
    [
        Tool::tapping("Colour all", Key::Char('c')),
        Tool::tapping("Wipe", Key::Delete).live_if(walk.is_some()),
        Tool::tapping("Next maze", Key::Char('n')),
        Tool::tapping("Next opening", Key::Tab).live_if(walk.is_some()),
        Tool::tapping("Best path", Key::Char('b')),
        go.main(),
    ]
}

/// A mouse can pick any cell. A finger picks a patch of them, and one on the border its opening.
fn take_pointer(scene: &mut Scene, cells: Rect) {
    let (columns, rows) = (TextScreen::COLUMNS as u8, TextScreen::ROWS as u8);
    if !scene.viewport.is_touched() {
        scene.trigger(cells, Trigger::Grid { columns, rows }, "The maze");
        return;
    }
    let (across, down) =
        ((cells.width() / LEAST_PATCH) as u8, (cells.height() / LEAST_PATCH) as u8);
    let size = Vec2::new(cells.width() / f64::from(across), cells.height() / f64::from(down));
    let cell = |patch: u8, patches: u8, count: u8| {
        (u32::from(patch) * u32::from(count - 1) / u32::from(patches.max(2) - 1)) as u8
    };
    for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
        let corner = cells.origin() + Vec2::new(size.x * f64::from(x), size.y * f64::from(y));
        let (column, row) = (cell(x, across, columns), cell(y, down, rows));
        let label = format!("Column {column}, row {row}");
        scene.target(
            Rect::from_origin_size(corner, size.to_size()),
            Spot::Cell { column, row },
            label,
        );
    }
}

fn coloured_trails(walk: &Walk, view: &View) -> Vec<(Trail, Colour)> {
    let latest = walk.walker.iter().flat_map(|walker| &walker.route.steps);
    let latest: Vec<_> = latest.map(|&step| walk.grid.triangle(step)).collect();
    let Survey { paths, loops } = Survey::of(&walk.grid);
    let coloured = loops.iter().chain(&paths).filter_map(|route| {
        let triangle = walk.grid.triangle(route.steps[0]);
        let number = walk.triangles[triangle].filter(|_| !latest.contains(&triangle))?;
        Some((Trail::of(route), luminous(number, view)))
    });
    coloured.collect()
}

/// The C64's darker colours would be lost on the floor, and its greys would outshine the paths.
fn luminous(number: u8, view: &View) -> Colour {
    match number {
        DARK_GREY => LOOPS[0],
        GREY => LOOPS[1],
        _ => paint::colour(number, view).toward(Colour::WHITE, 0.2),
    }
}

impl<'a> Field<'a> {
    fn new(maze: &'a Maze, view: &'a View) -> Self {
        let walk = maze.walk.as_ref();
        let latest = walk.and_then(|walk| walk.walker.as_ref()).map(|walker| {
            let trail = Trail::of(&walker.route);
            let distance =
                trail.length() * walker.share_done(maze.ticks, maze.ticks_per_step(), view);
            (trail, distance)
        });
        Self {
            maze,
            view,
            moment: maze.timeline.0.at(maze.ticks, view),
            plan: Plan { codes: maze.program.screen.codes(), columns: TextScreen::COLUMNS },
            trails: walk.map(|walk| coloured_trails(walk, view)).unwrap_or_default(),
            latest,
        }
    }

    /// The whole maze. It ends the backdrop, and gives the area that its cells cover.
    fn overview(&self, scene: &mut Scene, room: Rect) -> Rect {
        let units = super::fit(room, self.plan.area(), MARGIN, f64::INFINITY);
        let settled = self
            .maze
            .program
            .next_cell()
            .map_or(TextScreen::CELLS, |next| next - next % SETTLING_CELLS);
        super::floor(scene, room);
        scene.placed(units, |scene| {
            self.ground(
                scene,
                self.plan.area().inset(MARGIN),
                |cell| cell < settled,
                Detail::Plain,
            );
            scene.end_backdrop();
            self.plan.stand(scene, &self.plan.walls(|cell| cell >= settled), Detail::Plain);
            self.life(scene, 1.7, None);
        });
        units.transform_rect_bbox(self.plan.area())
    }

    /// It reaches a little beyond its room.
    fn close_up(&self, scene: &mut Scene, room: Rect, pitch: f64) {
        let reach = room.size() / (2.0 * pitch);
        let range = self.plan.area().inset(1.5 * MARGIN).inflate(-reach.width, -reach.height);
        let Point { x, y } = self.focus();
        let focus = Point::new(x.min(range.x1).max(range.x0), y.min(range.y1).max(range.y0));
        let units = super::centre_on(room, focus, pitch);
        let window = units.inverse().transform_rect_bbox(room).inset(1.0);
        scene.placed(units, |scene| {
            self.ground(
                scene,
                window,
                |cell| window.contains(self.plan.middle(cell)),
                Detail::Fine,
            );
            self.life(scene, 1.0, Some(window));
        });
    }

    /// What the close-up is centred on. It keeps to the gist of a route, and not to each corner.
    fn focus(&self) -> Point {
        match (&self.maze.walk, self.walking()) {
            (_, Some((trail, distance))) => {
                const SAMPLES: i8 = 8;
                let near = (-SAMPLES..=SAMPLES)
                    .map(|offset| trail.at(distance + f64::from(offset)).to_vec2());
                (near.fold(Vec2::ZERO, |sum, it| sum + it) / f64::from(2 * SAMPLES + 1)).to_point()
            }
            (Some(_), None) => self.figure(1.0).map_or(Point::ZERO, |figure| figure.at),
            (None, _) => {
                // The head of a program at work is too quick to follow along its row.
                let row =
                    self.maze.program.next_cell().map_or(self.plan.area().center().y, |next| {
                        (next as f64 / TextScreen::COLUMNS as f64 - 1.0).max(1.5)
                    });
                Point::new(self.plan.area().center().x, row)
            }
        }
    }

    fn walking(&self) -> Option<(&Trail, f64)> {
        self.latest
            .as_ref()
            .map(|(trail, distance)| (trail, *distance))
            .filter(|(trail, distance)| *distance < trail.length())
    }

    /// The walls and the finished trails.
    fn ground(
        &self,
        scene: &mut Scene,
        window: Rect,
        wanted: impl Fn(usize) -> bool,
        detail: Detail,
    ) {
        let walls = self.plan.walls(wanted);
        let is_stained_glass = self.maze.walk.as_ref().is_some_and(|walk| walk.all_coloured);
        if !is_stained_glass {
            let is_night = self.maze.walk.is_some() && detail == Detail::Plain;
            self.plan.stand(scene, &walls, if is_night { Detail::Dim } else { detail });
        }
        let mut by_colour: Vec<(Colour, BezPath)> = Vec::new();
        for (trail, colour) in &self.trails {
            match by_colour.iter_mut().find(|(known, _)| known == colour) {
                Some((_, path)) => path.extend(trail.within(window)),
                None => by_colour.push((*colour, trail.within(window))),
            }
        }
        for (colour, path) in by_colour {
            scene.stroke(path, if is_stained_glass { 0.44 } else { 0.15 }, colour);
        }
    }

    /// All that moves, with the walker so many cells high. A close-up needs only its `window` of it.
    fn life(&self, scene: &mut Scene, height: f64, window: Option<Rect>) {
        let (Some(walk), Some(figure)) = (&self.maze.walk, self.figure(height)) else {
            return self.print_head(scene);
        };
        let since_arrival = self.moment.age(Event::Arrived);
        if !walk.all_coloured {
            self.plan.light(scene, figure.at, 2.4 * height, |_| true);
        }
        if let (Some((trail, distance)), Some(walker)) = (&self.latest, &walk.walker) {
            let path = match window {
                Some(window) if walker.has_arrived() => trail.within(window),
                Some(_) => trail.between(distance - 120.0, *distance),
                None => trail.between(0.0, *distance),
            };
            trail::shine(scene, &path, 0.15, luminous(walk.trail_colour(), self.view));
            if walker.has_arrived() && walker.route.crossing_from().is_some() && window.is_none() {
                trail.bloom(scene, since_arrival, 0.4, 5);
            }
            if walker.has_arrived() && !self.view.less_motion {
                walker::burst(scene, trail.at(*distance), 2.0 * height, since_arrival);
            }
        }
        if figure.gait != Gait::Standing && window.is_none() {
            super::cursor(scene, walk.cursor.cell_area(), 0.08, Colour::WHITE);
        }
        figure.draw(scene, self.moment.ambient);
    }

    /// On its way, just arrived, or waiting at the cursor for the next walk.
    fn figure(&self, height: f64) -> Option<Figure> {
        let walk = self.maze.walk.as_ref()?;
        let is_undisturbed =
            self.moment.events().next().is_some_and(|(_, event)| event == Event::Arrived);
        let (at, gaze, gait) = match (&self.latest, self.walking()) {
            (_, Some((trail, distance))) => {
                (trail.at(distance), trail.drift(distance), Gait::Running)
            }
            (Some((trail, end)), None) if is_undisturbed => {
                (trail.at(*end), Vec2::ZERO, Gait::Cheering)
            }
            _ if walk.is_at_opening() => (
                walk.cursor.outside(STUB),
                walk.cursor.outside(0.0) - walk.cursor.outside(1.0),
                Gait::Standing,
            ),
            _ => (
                walk.cursor.outside(0.0).midpoint(walk.grid.way_out(walk.cursor).outside(0.0)),
                Vec2::ZERO,
                Gait::Standing,
            ),
        };
        Some(Figure { at, gaze, gait, height })
    }

    /// The newest diagonals are still hot from the program.
    fn print_head(&self, scene: &mut Scene) {
        const HOT_CELLS: usize = 24;
        let Some(next) = self.maze.program.next_cell() else { return };
        for (age, cell) in (0..next).rev().take(HOT_CELLS).enumerate() {
            let heat = 1.0 - age as f64 / HOT_CELLS as f64;
            scene.stroke(
                boards::lines([self.plan.swung(cell, 0.0, 1.0)]),
                0.24,
                LAMP.toward(FLAME, heat).at(heat),
            );
        }
        scene.glow(self.plan.middle(next), 2.2, LAMP.at(0.55));
    }
}
