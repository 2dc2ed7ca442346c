use typein_games::{Level, Role, Setup, squash};

use crate::user::User;

const START: [i64; 2] = [10, 21];

fn squash() -> User {
    User::playing(squash::GAME, Setup::default())
}

#[test]
fn a_tap_keeps_a_paddle_going_whatever_the_other_player_presses() {
    let mut user = squash();
    user.press("2");
    for _ in 0..50 {
        user.press("9").wait(0.05);
    }
    assert_eq!(user.finish("paddles"), [31, 0]);
}

#[test]
fn a_tap_back_stops_it_in_the_middle() {
    let mut user = squash();
    user.press("2").wait(0.4).press("1").wait(2.0);
    let paddles = user.finish("paddles");
    assert!((12..=20).contains(&paddles[0]) && paddles[1] == START[1], "{paddles:?}");
}

#[test]
fn one_tap_moves_it_off_a_wall() {
    let mut user = squash();
    user.press("1").wait(1.5).press("2").wait(0.5);
    assert!(user.finish("paddles")[0] > 2);
}

#[test]
fn with_releases_it_moves_while_the_key_is_held() {
    let mut user = squash().with_releases();
    user.sees("Hold keys").press("2 9").wait(0.3).release("2").wait(2.0);
    let paddles = user.finish("paddles");
    assert!((12..=18).contains(&paddles[0]) && paddles[1] == 0, "{paddles:?}");
}

#[test]
fn a_press_shorter_than_a_tick_is_not_lost() {
    let mut user = squash().with_releases();
    user.press("2").release("2").wait(1.0);
    assert_eq!(user.finish("paddles"), [START[0] + 1, START[1]]);
}

#[test]
fn someone_who_plays_alone_may_use_the_arrows() {
    let setup = Setup { roles: [Role::Human, Role::Computer(Level::Easy)], ..Setup::default() };
    let mut user = User::playing(squash::GAME, setup);
    user.press("left").wait(1.5);
    assert_eq!(user.finish("paddles")[0], 0);
}
