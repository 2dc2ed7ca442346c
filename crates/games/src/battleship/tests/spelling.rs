//! Rows 1 and 10 of the classic board, which begin with the same key.

use super::*;

fn classic(setup: Setup) -> Setup {
    setup.with("board", Board::Classic)
}

fn fired(table: &Table, seat: Seat) -> Vec<String> {
    table.battle().chart(seat).shots().iter().map(|shot| shot.square.to_string()).collect()
}

fn after_script(setup: &Setup, keys: &str) -> Table {
    let mut table = Table::new(setup);
    let script = format!("type \"{}\"", keys.replace('\n', "\"; wait 1.4; press enter; type \""));
    table.rig.queue(&script.parse().unwrap());
    typein_runtime::headless::run(&mut table.rig, 60.0, &mut ());
    table
}

#[test]
fn a_person_can_type_b10_in_their_own_time_and_b1_goes_off_by_itself() {
    let mut table = Table::new(&Setup { skip_menus: false, ..classic(usual()) });
    table.keys("nrsb1").shows("B1… or type 0 for B10.").wait(45);
    table.hurry("0");
    table.keys("c1").wait(200);
    table.keys("d1\n").lacks("already").keys("e1f2");
    assert_eq!(fired(&table, Seat::One), ["B10", "C1", "D1", "E1", "F2"]);
}

#[test]
fn a_ship_is_placed_in_row_10_or_refused_there() {
    let mut table = Table::new(&classic(usual()));
    table.keys("1aa10").keys("2dh10").shows("would run off the board from H10");
    assert_eq!(table.own_fleet(), "A10-E10 - - - -");
}

#[test]
fn a_key_script_reaches_both_rows_in_either_look_and_between_two_people() {
    let table = after_script(&classic(usual()), "rsb10c1d0e1");
    assert_eq!(fired(&table, Seat::One), ["B10", "C1", "D10", "E1"]);
    assert_eq!(table.shots(), [4, 4]);
    let table = after_script(&classic(original()), "rsb1\nb10\n");
    assert_eq!(fired(&table, Seat::One), ["B1", "B10"]);
    let two_people = Setup { roles: [Role::Human; 2], ..classic(usual()) };
    let table = after_script(&two_people, "rs\nrs\na1\nb10\nc1");
    assert_eq!([fired(&table, Seat::One), fired(&table, Seat::Two)].concat(), ["A1", "C1", "B10"]);
}

#[test]
fn in_a_replay_from_before_rows_waited_a_1_fires_at_once() {
    let mut parameters = super::super::GAME.parameters(&usual());
    parameters.remove("digit_ticks");
    let mut table = Table::new(&Setup { parameters, ..classic(usual()) });
    table.keys("rs").hurry("b10");
    assert_eq!(fired(&table, Seat::One), ["B1"]);
}
