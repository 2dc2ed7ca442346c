use typein_core::{Speaker, digest};
use typein_games::{Game, Setup, battleship, pong, squash};
use typein_runtime::{History, Rig};

use crate::user::User;

/// Plays on, and returns the digest before each tick.
fn play(rig: &mut Rig, history: &mut History, ticks: u64) -> Vec<u64> {
    let tick = |_| {
        history.note(rig);
        let before = digest(&*rig.cartridge);
        rig.tick(&mut Speaker::off());
        before
    };
    (0..ticks).map(tick).collect()
}

fn rig(game: Game) -> Rig {
    game.rig(&game.demonstration(0))
}

#[test]
fn a_minute_can_be_rewound_and_is_played_again_alike() {
    for game in [squash::GAME, pong::GAME] {
        let (mut rig, mut history) = (rig(game), History::default());
        let first = play(&mut rig, &mut history, 5017);
        assert!(history.rewind(&mut rig, 3600));
        assert_eq!(play(&mut rig, &mut history, 3600), first[1417..], "{game}");
        assert!(!history.rewind(&mut rig, 5000));
    }
}

#[test]
fn rewinding_stops_at_the_last_file_written() {
    let (mut rig, mut history) = (rig(pong::GAME), History::default());
    play(&mut rig, &mut history, 200);
    rig.file_changes += 1;
    play(&mut rig, &mut history, 100);
    assert!(!history.rewind(&mut rig, 150));
    assert_eq!(rig.ticks, 200);
}

#[test]
fn rewinding_never_lifts_the_cover_between_two_people() {
    let setup = Setup { skip_menus: true, ..Setup::default() };
    let mut user = User::playing(battleship::GAME, setup).with_releases();
    // After each fleet is placed, and after each side's first shot.
    for keys in ["r s", "r s", "a 1", "a 1"] {
        let (earlier, last) = keys.split_at(1);
        user.wait(1.5).press(earlier).wait(1.5).press(last.trim()).wait(4.0).sees("look away");
        user.press("page-up");
        for _ in 0..60 {
            user.wait(0.05).sees("look away");
        }
        user.release("page-up").wait(1.0).sees("look away").press("enter");
    }
}
