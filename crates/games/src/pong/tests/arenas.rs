//! The other courts, and the pick-ups that the original did not have.

use typein_core::Seat;

use super::*;
use crate::pong::power::{PickUp, Power};

fn with(option: &str, value: &str) -> Pong {
    Pong::new(&Setup::default().with(option, value))
}

fn collected_by_player_one(pick_up: PickUp) -> Pong {
    let mut game = with("pickups", "more");
    (game.power, game.possessor) = (Power::OnCourt(pick_up), Some(Seat::One));
    rest_ball_at(&mut game, [96, 80]);
    wait(&mut game, 1);
    game
}

#[test]
fn the_open_arena_has_a_mouth_where_the_classic_has_a_wall() {
    for (arena, points) in [("classic", [0, 0]), ("open", [0, 1])] {
        let mut game = with("arena", arena);
        strike(&mut game, Side::Left, 20.0, 10.0);
        assert_eq!(game.score.points, points);
    }
}

#[test]
fn a_bumper_turns_the_ball_as_a_mirror_would() {
    let after = |arena, row: i32| {
        let mut game = with("arena", arena);
        let position = [80 * UNIT, row];
        game.phase = Phase::Rally(Ball { position, velocity: [-1_000, 0], speed: 1_000 });
        wait(&mut game, 25);
        game.ball().unwrap().velocity
    };
    assert_eq!(after("classic", 48_000), [-1_000, 0]);
    assert_eq!(after("bumpers", 48_000), [1_000, 0]);
    assert_eq!(after("bumpers", 41_000), [0, -1_000]);
}

#[test]
fn each_choice_has_its_own_kinds_of_pick_up() {
    for (choice, kinds) in [("none", 0), ("classic", 3), ("more", 5)] {
        let (mut game, mut seen) = (with("pickups", choice), std::collections::HashSet::new());
        for _ in 0..60 {
            game.power = Power::Coming { ticks_left: 1 };
            hover(&mut game, 1);
            if let Power::OnCourt(pick_up) = game.power {
                seen.insert(pick_up);
            }
        }
        assert_eq!(seen, PickUp::ALL.into_iter().take(kinds).collect());
    }
}

#[test]
fn shrinking_shortens_the_other_players_paddles_for_ten_seconds() {
    let mut game = collected_by_player_one(PickUp::Shrink);
    hover(&mut game, 599);
    assert_eq!(Side::ALL.map(|side| game.paddle_length(side) / UNIT), [28, 28, 18, 18]);
    hover(&mut game, 1);
    assert_eq!(game.paddle_length(Side::Top), 28 * UNIT);
}

#[test]
fn a_shield_stops_one_goal_against_its_collector() {
    let mut game = collected_by_player_one(PickUp::Shield);
    for (side, points) in [(Side::Right, [1, 0]), (Side::Bottom, [1, 0]), (Side::Left, [1, 1])] {
        concede(&mut game, side);
        assert_eq!(game.score.points, points);
    }
}
