use proptest::prelude::*;
use typein_core::{Fact, Input, Key, Layer, Speaker, Spot, Status, Stop, View, digest};

use super::game::Maze;
use super::grid::{Edge, FALLING, Grid, RISING, Side};
use super::survey::Survey;
use super::*;

/// What screen memory holds on a real machine, as `\`, `/` and blanks.
const POKED: &str = include_str!("../../tests/maze/poke-77-stable.txt");
const PRINTED: &str = include_str!("../../tests/maze/ten-print-1000-scrolls.txt");

fn maze(mode: MazeMode, seed: Option<u64>) -> Maze {
    Maze::new(&Setup { seed, ..Setup::default() }.with("mode", mode))
}

fn run(maze: &mut Maze, ticks: u32) -> Option<Stop> {
    maze.advance(ticks, &mut Speaker::off()).stop
}

fn press(maze: &mut Maze, keys: impl IntoIterator<Item = Key>) {
    keys.into_iter().for_each(|key| maze.input(Input::Type(key)));
}

fn memory(maze: &Maze, start: u16) -> Vec<u8> {
    (start..start + 1000).map(|address| maze.peek(address).unwrap()).collect()
}

fn codes(recording: &str) -> Vec<u8> {
    let code = |mark| match mark {
        b'\\' => FALLING,
        b'/' => RISING,
        blank => blank,
    };
    let mut codes: Vec<u8> = recording.lines().flat_map(str::bytes).map(code).collect();
    codes.resize(1000, b' ');
    codes
}

fn counts(maze: &Maze) -> Vec<i64> {
    let number = |(_, fact)| if let Fact::Number(number) = fact { number } else { -1 };
    maze.facts().state.into_iter().map(number).collect()
}

/// The words beside the screen.
fn words(maze: &Maze) -> String {
    let text = |layer| if let Layer::Text(text) = layer { Some(text.text) } else { None };
    maze.draw(&View::default()).layers.into_iter().filter_map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_still_maze_is_the_real_machines_and_takes_as_long() {
    let mut maze = maze(MazeMode::Still, None);
    assert_eq!(run(&mut maze, 6000), Some(Stop::Ended));
    assert!((14.85..14.95).contains(&maze.seconds()), "{}", maze.seconds());
    assert_eq!(maze.status(), Status::Finished);
    assert_eq!(memory(&maze, 1024), codes(POKED));
    assert_eq!(memory(&maze, 55296), [14; 1000]);
    assert_eq!(counts(&maze), [65, 82, 274, 0, 0]);
    assert!(words(&maze).contains("cannot be crossed"));
    assert_eq!(run(&mut maze, 60), None);
}

#[test]
fn the_one_liner_scrolls_two_rows_away_and_never_ends() {
    let mut maze = maze(MazeMode::Scroll, None);
    let scrolled =
        (0..2000).any(|_| run(&mut maze, 1).is_none() && memory(&maze, 1024) == codes(PRINTED));
    assert!(scrolled);
    assert_eq!((run(&mut maze, 6000), maze.status()), (None, Status::Running));
    press(&mut maze, [Key::Enter]);
    assert_eq!(counts(&maze)[0], 65);
}

#[test]
fn the_one_liner_keeps_pace_with_the_machine() {
    let printed = |mode| {
        let mut maze = start(&Setup::default().with("mode", mode));
        maze.advance(maze.tick_rate().ticks(12.0) as u32, &mut Speaker::off());
        (1024..2024).filter(|&address| maze.peek(address) != Some(b' ')).count()
    };
    // The lesson's first step runs that line on a whole C64.
    let (acted, real) = (printed(MazeMode::Scroll), printed(MazeMode::Lesson));
    assert!(acted.abs_diff(real) * 50 < real, "{acted} against {real}");
}

#[test]
fn the_first_200_seeds_cross_as_on_the_real_machine() {
    let crossing = |fact: usize| -> Vec<u64> {
        (1..=200).filter(|&seed| counts(&maze(MazeMode::Walk, Some(seed)))[fact] > 0).collect()
    };
    assert_eq!(crossing(3), [48, 52, 70, 92]);
    assert_eq!(crossing(4).len(), 95);
}

#[test]
fn the_walker_crosses_seed_48_from_row_8_and_leaves_a_trail() {
    let mut maze = maze(MazeMode::Walk, Some(48));
    assert_eq!(maze.status(), Status::Waiting);
    press(&mut maze, [Key::Up, Key::Up, Key::Up, Key::Up, Key::Enter]);
    run(&mut maze, 30);
    assert_eq!(maze.status(), Status::Running);
    assert_ne!(maze.peek(55296 + 8 * 40), Some(14));
    run(&mut maze, 3 * 292);
    assert_eq!(maze.status(), Status::Waiting);
    assert!(words(&maze).contains("292 Steps In at the left, row 8. Out at the right"));
    press(&mut maze, [Key::Delete]);
    assert_eq!(memory(&maze, 55296), [14; 1000]);
}

#[test]
fn without_a_crossing_the_best_path_is_the_longest() {
    let mut maze = maze(MazeMode::Walk, None);
    press(&mut maze, [Key::Char('b'), Key::Enter]);
    let route = maze.walk.unwrap().walker.unwrap().route;
    let ends = [route.steps[0], route.exit.unwrap()];
    assert_eq!(route.steps.len(), 274);
    assert!(ends.contains(&Edge { column: 27, row: 0, side: Side::Top }));
}

#[test]
fn colouring_leaves_no_triangle_out_and_carries_over_to_the_next_seed() {
    let mut maze = maze(MazeMode::Walk, Some(47));
    press(&mut maze, [Key::Char('c'), Key::Char('n')]);
    assert!(words(&maze).contains("crossed from left to right"));
    assert!(maze.walk.unwrap().triangles.iter().all(Option::is_some));
}

#[test]
fn the_cursor_reaches_every_opening_and_the_screen_follows_it() {
    let mut maze = maze(MazeMode::Walk, None);
    let mut seen = std::collections::HashSet::new();
    while seen.insert(maze.walk.as_ref().unwrap().cursor) {
        press(&mut maze, [Key::Tab]);
    }
    assert_eq!(seen.len(), 130);
    press(&mut maze, [[Key::Down; 50], [Key::Right; 50]].concat());
    let Some(Layer::Screen(_, screen)) = maze.draw(&View::default()).layers.pop() else { panic!() };
    assert_eq!(screen.text.unwrap().focus, (39, 24));
}

fn any_grid() -> impl Strategy<Value = Grid> {
    (1..12u8, 1..12u8).prop_flat_map(|(columns, rows)| {
        prop::collection::vec(FALLING..=RISING, usize::from(columns * rows))
            .prop_map(move |diagonals| Grid { columns, rows, diagonals })
    })
}

fn any_input() -> impl Strategy<Value = Input> {
    let named = [Key::Enter, Key::Tab, Key::Delete, Key::Up, Key::Down, Key::Left, Key::Right];
    let keys: Vec<Key> = named.into_iter().chain("bcn ".chars().map(Key::Char)).collect();
    prop_oneof![
        4 => prop::sample::select(keys).prop_map(Input::Type),
        1 => (0..50u8, 0..30u8).prop_map(|(column, row)| Input::Click(Spot::Cell { column, row })),
    ]
}

proptest! {
    #[test]
    fn every_triangle_lies_on_one_route_and_crossings_go_one_way(grid in any_grid()) {
        let survey = Survey::of(&grid);
        let routes = survey.paths.iter().chain(&survey.loops);
        let mut triangles: Vec<_> = routes.flat_map(|r| &r.steps).map(|&s| grid.triangle(s)).collect();
        triangles.sort_unstable();
        prop_assert!(triangles.into_iter().eq(0..2 * grid.diagonals.len()));
        prop_assert_eq!(survey.paths.len(), usize::from(grid.columns + grid.rows));
        prop_assert_eq!(survey.crossings(Side::Left).count() * survey.crossings(Side::Top).count(), 0);
    }

    #[test]
    fn ticks_at_once_equal_single_ticks(moves in prop::collection::vec((any_input(), 0..20u32), 0..8)) {
        let mut at_once = maze(MazeMode::Scroll, Some(3));
        let mut singly = at_once.clone();
        for (input, ticks) in moves {
            at_once.input(input.clone());
            singly.input(input);
            let taken = at_once.advance(ticks, &mut Speaker::on()).ticks;
            (0..taken).for_each(|_| _ = run(&mut singly, 1));
        }
        prop_assert_eq!(digest(&at_once), digest(&singly));
        prop_assert_eq!(at_once.draw(&View::default()), singly.draw(&View::default()));
    }
}
