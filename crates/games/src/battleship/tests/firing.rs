//! Taking turns, answers and the end.

use super::*;
use crate::Pace;

#[test]
fn the_human_starts_in_either_seat() {
    let roles = [Role::Computer(Level::Easy), Role::Human];
    let mut table = Table::in_battle(&Setup { roles, ..usual() });
    assert_eq!(table.shots(), [0, 0]);
    assert_eq!(table.keys("h8").shots(), [1, 1]);
}

#[test]
fn a_turn_is_one_shot_whether_it_hits_or_not() {
    let mut table = Table::in_battle(&usual());
    assert_eq!(table.keys("a1").shows("A1: HIT!").shots(), [1, 1]);
    assert_eq!(table.keys("H8").shows("H8: miss").shots(), [2, 2]);
    table.send(Input::Move(Seat::Two, "H1".to_owned()));
    assert_eq!(table.fact("shots"), Fact::Numbers(vec![2, 2]));
}

#[test]
fn a_repeated_square_is_refused_and_costs_no_turn() {
    let mut table = Table::in_battle(&usual());
    assert_eq!(table.keys("e5e5").shows("E5 has been fired at already.").shots(), [1, 1]);
    assert_eq!(table.keys("e6").shots(), [2, 2]);
}

#[test]
fn keys_that_name_no_square_are_refused() {
    let mut table = Table::in_battle(&usual());
    table.keys("4").shows("The column letter comes first.");
    table.keys("i").shows("The columns are A to H.");
    table.keys("b9").shows("The rows are 1 to 8.");
    assert_eq!(table.shots(), [0, 0]);
    table.keys("c8").shows("C8: miss");
}

#[test]
fn zero_is_row_ten_of_the_classic_board() {
    let mut table = Table::new(&usual().with("board", Board::Classic));
    table.keys("rsj").shows("Which row?").keys("0").shows("at J10:");
}

#[test]
fn the_cursor_and_the_pointer_fire_too() {
    let mut table = Table::in_battle(&usual());
    table.press(Key::Right).press(Key::Down).keys("\n").shows("E5: miss");
    table.click("B2").shows("B2: HIT!");
    table.send(Input::Hover(Spot::Cell { column: 7, row: 0 })).keys(" ").shows("H1: miss");
}

#[test]
fn shots_called_before_the_computer_has_fired_are_not_lost() {
    let mut table = Table::in_battle(&usual());
    table.hurry("h8g8\nf8");
    assert!(table.rig.cartridge.is_typing());
    table.wait(4);
    assert_eq!(table.shots(), [3, 2]);
}

#[test]
fn the_mark_is_drawn_before_the_message() {
    let mut table = Table::in_battle(&usual());
    table.hurry("h8");
    assert_eq!(table.lacks("miss").square_text(1, "H8"), "[O]");
    table.wait(10);
    table.shows("H8: miss");
}

#[test]
fn a_ship_is_sunk_only_when_every_square_of_it_is_hit() {
    let mut table = Table::in_battle(&usual());
    // These make lines of two and of three hits, but across ships that lie side by side.
    for name in ["a1", "a2", "a3", "b1", "b2"] {
        table.keys(name).shows(&format!("{}: HIT!", name.to_uppercase()));
    }
    assert_eq!(table.battle().chart(Seat::One).sinkings().count(), 0);
    table.keys("b3").shows("B3: destroyer SUNK!");
    assert_eq!(table.square_text(1, "A3"), table.square_text(1, "A2"), "its squares are not told");
}

#[test]
fn sinking_the_last_ship_ends_the_game_at_once() {
    let mut table = Table::in_battle(&usual());
    assert_eq!(table.fact("winner"), Fact::Nothing);
    table.keys(&FLEET_SQUARES.concat()).shows("You win in 9 shots!");
    table.wait(100);
    assert_eq!((table.shots(), table.fact("winner")), ([9, 8], Fact::Number(1)));
    assert!(matches!(table.fact("score"), Fact::Numbers(score) if score[0] == 3 && score[1] < 3));
    assert_eq!(table.rig.cartridge.status(), Status::Finished);
    assert_eq!(table.keys("rq").stops, [Stop::Ended, Stop::Again, Stop::Leave]);
}

#[test]
fn a_key_just_after_the_last_shot_does_not_start_a_rematch() {
    let mut table = Table::in_battle(&usual());
    table.keys(&FLEET_SQUARES[..8].concat()).hurry("b3");
    table.wait(10);
    assert_eq!(table.keys("\n").stops, [Stop::Ended]);
}

#[test]
fn del_or_escape_offers_quit_cancel_and_save_at_either_prompt() {
    let mut table = Table::in_battle(&usual());
    table.press(Key::Delete).shows("1 Quit").shows("2 Cancel").shows("3 Save");
    table.keys("\nb").press(Key::Escape).shows("1 Quit").keys("c").shows("Your shot");
    assert_eq!(table.stops, []);
    assert_eq!(table.option("q").stops, [Stop::Leave]);
}

#[test]
fn the_computer_holds_its_fire_while_the_menu_is_open() {
    let mut table = Table::in_battle(&usual());
    table.hurry("h8");
    table.press(Key::Delete).wait(200);
    assert_eq!(table.shots(), [1, 0]);
    assert_eq!(table.press(Key::Escape).shots(), [1, 1]);
}

#[test]
fn each_answer_has_its_own_sound() {
    let mut table = Table::in_battle(&usual());
    let sounds = ["h8", "a3", "b3"].map(|name| {
        table.speaker.take();
        table.hurry(name);
        table.wait(1);
        let tones = table.speaker.take().tones;
        table.settle();
        tones
    });
    assert!(sounds.iter().all(|tones| !tones.is_empty()));
    assert!(sounds[0] != sounds[1] && sounds[1] != sounds[2]);
}

#[test]
fn parameters_outrank_the_pace_but_are_kept_within_reason() {
    let reply = |setup: &Setup| crate::battleship::GAME.parameters(setup)["reply_ticks"];
    let gentle = Setup { pace: Pace::Gentle, ..usual() };
    assert!(reply(&gentle) > reply(&usual()));
    let with = |ticks| Setup { parameters: [("reply_ticks".into(), ticks)].into(), ..usual() };
    assert_eq!([-5, 7, i64::MAX].map(|ticks| reply(&with(ticks))), [1, 7, 600]);

    let mut table = Table::in_battle(&with(7));
    table.hurry("h8");
    table.wait(7);
    assert_eq!(table.shots(), [1, 0]);
    table.wait(1);
    assert_eq!(table.shots(), [1, 1]);
}
