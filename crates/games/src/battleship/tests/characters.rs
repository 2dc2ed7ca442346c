//! What the table and the calculator show, and what they hide.

use typein_core::Layer;

use super::*;

fn computers_square(table: &Table) -> String {
    table.battle().chart(Seat::Two).shots().last().unwrap().square.to_string()
}

#[test]
fn two_grids_keep_every_shot_and_point_out_the_latest() {
    let mut table = Table::in_battle(&usual());
    let first = computers_square(table.keys("a1"));
    table.keys("h8").press(Key::Up);
    assert_eq!(["A1", "H8", "H7"].map(|name| table.square_text(1, name)), ["█X█", "›O‹", "[ ]"]);
    assert!(table.square_text(0, &first).contains(['O', 'X']));
    assert!(table.square_text(0, &computers_square(&table)).starts_with('›'));
}

#[test]
fn the_enemy_fleet_leaves_no_trace_in_the_picture_until_the_end() {
    for setup in [usual(), original()] {
        let pictures = [FLEET, "H1-H4 G1-G3 F1-F2"].map(|fleet| {
            let mut table = Table::new(&setup);
            table.rig.send(Input::Move(Seat::Two, format!("fleet {fleet}")));
            table.keys("rsd7").picture()
        });
        assert_eq!(pictures[0], pictures[1]);
    }
}

#[test]
fn both_fleets_are_shown_at_the_end() {
    for (setup, grid, dismiss, ship) in [(usual(), 1, "", '◀'), (original(), 0, "\n", '▒')] {
        let mut table = Table::in_battle(&setup);
        let mut misses = Board::Small.squares().iter().filter(|at| at.row > 2 || at.column > 3);
        while table.battle().winner().is_none() {
            assert!(!table.square_text(grid, "A2").contains(ship));
            table.keys(&misses.next().unwrap().to_string()).keys(dismiss);
        }
        assert_eq!(table.fact("winner"), Fact::Number(2));
        assert!(table.square_text(grid, "A2").contains(ship));
    }
}

#[test]
fn the_calculator_asks_for_a_column_and_a_row_and_waits_for_enter() {
    let mut table = Table::in_battle(&original());
    table.shows("WHAT COL?").keys("h").shows("WHAT ROW?").keys("8").shows("MISS");
    table.wait(200);
    assert_eq!(table.keys("a1").shows("MISS").shots(), [1, 0]);
    assert_eq!(table.keys("\n").lacks("MISS").shots(), [1, 1]);
    table.keys("a3").shows("HIT!").keys("\nb3").shows("DESTROYER SUNK!");
}

#[test]
fn on_the_calculator_marks_rub_out_ships_and_the_computers_shot_fades() {
    let mut table = Table::new(&original());
    table.send(Input::Move(Seat::One, format!("fleet {FLEET}")));
    assert_eq!(table.square_text(0, "B1"), "███");
    assert!(table.keys("b1").square_text(0, "B1").contains(['O', 'X']));
    table.hurry("\n");
    table.wait(20);
    let fired_at = computers_square(&table);
    assert!(table.shows(&format!("ENEMY {fired_at}")).square_text(0, &fired_at).starts_with('>'));
    table.settle();
    assert!(!table.lacks("ENEMY").square_text(0, &fired_at).contains(['O', 'X', '>']));
}

#[test]
fn the_calculator_is_one_96_by_64_display_that_takes_the_pointer() {
    let mut table = Table::new(&original());
    let [Layer::Screen(_, screen)] = &table.picture().layers[..] else { panic!("no screen") };
    assert_eq!((screen.width, screen.height), (96, 64));
    table.click_text("RANDOM").click_text("START").click_text("[ ]");
    assert_eq!(table.battle().chart(Seat::One).shots()[0].square, square("D4"));
}

#[test]
fn everything_fits_every_view_and_grows_with_it() {
    for board in [Board::Small, Board::Classic] {
        let mut table = Table::new(&usual().with("board", board));
        for keys in ["", "1a", "a1r", "sa1"] {
            table.keys(keys);
            for (columns, rows) in (80..240).step_by(13).zip([23, 60, 29, 24, 40].iter().cycle()) {
                let picture = table.rig.cartridge.draw(&View::new(columns, *rows));
                for layer in &picture.layers {
                    if let Layer::Text(text) = layer {
                        assert_eq!(text.area().clipped(picture.area()), text.area(), "{text:?}");
                    }
                }
            }
        }
        let square_width = |view| table.rig.cartridge.draw(&view).spots[0].0.width;
        assert!(square_width(View::new(160, 48)) > square_width(View::default()));
    }
}

#[test]
fn reduced_flashing_stills_the_impact_and_colour_blindness_changes_the_hits() {
    let mut table = Table::in_battle(&usual());
    let calm = View { reduced_flashing: true, ..View::default() };
    let both = |table: &Table| [table.picture(), table.rig.cartridge.draw(&calm)];
    table.hurry("a1");
    table.wait(10);
    let before = both(&table);
    table.wait(5);
    let after = both(&table);
    assert!(before[0] != after[0] && before[1] == after[1]);
    let colour_blind = View { colour_blind: true, ..View::default() };
    assert!(table.rig.cartridge.draw(&colour_blind) != after[0]);
}
