//! Goals, the demon, lets, possession and the win.

use typein_core::Seat;

use super::*;

#[test]
fn a_goal_is_a_point_to_the_opponent_of_the_sides_owner_whoever_struck_last() {
    for (side, points) in Side::ALL.into_iter().zip([[0, 1], [0, 1], [1, 0], [1, 0]]) {
        for striker in [Side::Left, Side::Right] {
            let mut game = remastered();
            hit(&mut game, striker);
            concede(&mut game, side);
            assert_eq!(game.score.points, points);
        }
    }
}

#[test]
fn from_the_sixth_hit_by_any_paddles_a_goal_is_worth_two() {
    for (hits, points) in [(5, 1), (6, 2), (9, 2)] {
        let mut game = remastered();
        for side in Side::ALL.into_iter().cycle().take(hits) {
            hit(&mut game, side);
            strike(&mut game, Side::Left, 10.0, 0.0);
        }
        concede(&mut game, Side::Top);
        assert_eq!(game.score.points, [points, 0]);
    }
}

#[test]
fn a_goal_clears_the_hit_count_and_possession() {
    for mut game in [remastered(), original()] {
        game.score.hits = 6;
        hit(&mut game, Side::Left);
        concede(&mut game, Side::Top);
        assert_eq!((game.is_demon(), game.score.hits, game.possessor), (false, 0, None));
        assert_eq!(game.score.longest_rally, 7);
    }
}

#[test]
fn possession_is_nobodys_and_then_the_last_strikers() {
    let mut game = remastered();
    serve(&mut game);
    assert_eq!(game.possessor, None);
    hit(&mut game, Side::Top);
    assert_eq!(game.possessor, Some(Seat::Two));
    hit(&mut game, Side::Bottom);
    assert_eq!(game.possessor, Some(Seat::One));
}

#[test]
fn a_wall_bounce_over_360_ticks_after_a_stroke_is_a_let() {
    let mut game = remastered();
    concede(&mut game, Side::Top);
    hit(&mut game, Side::Left);
    hover(&mut game, 359);
    strike(&mut game, Side::Left, 10.0, 0.0);
    assert!(game.ball().is_some());
    strike(&mut game, Side::Left, 10.0, 0.0);
    assert_eq!((game.ball(), game.score.points), (None, [1, 0]));
    serve(&mut game);
    assert!(game.ball().unwrap().velocity[0] > 0, "the serve goes the same way again");
}

#[test]
fn the_original_has_no_lets() {
    let mut game = original();
    hover(&mut game, 400);
    strike(&mut game, Side::Left, 10.0, 0.0);
    assert_eq!(game.score.points, [0, 1]);
}

#[test]
fn the_first_to_11_or_more_wins_without_leading_by_two() {
    for (start, hits, winner) in [(9, 0, None), (10, 0, Some(Seat::One)), (10, 6, Some(Seat::One))]
    {
        let mut game = remastered();
        (game.score.points, game.score.hits) = ([start, 10], hits);
        concede(&mut game, Side::Right);
        assert_eq!(game.score.winner, winner);
    }
}

#[test]
fn each_event_has_a_sound_of_its_own() {
    let mut game = remastered();
    let mut sounds = vec![wait(&mut game, 180), strike(&mut game, Side::Left, 10.0, 0.0)];
    sounds.push(concede(&mut game, Side::Left));
    sounds.extend((0..7).map(|_| hit(&mut game, Side::Left)));
    sounds.push(concede(&mut game, Side::Left));
    for (index, sound) in sounds.iter().enumerate() {
        assert!(!sound.is_empty() && !sounds[..index].contains(sound), "event {index}");
    }
}

#[test]
fn a_handicap_lengthens_one_players_paddles_and_slows_the_ball_toward_them() {
    let mut game = Pong::new(&Setup::default().with("handicap2", "both"));
    assert_eq!(Side::ALL.map(|side| game.paddle_length(side) / UNIT), [28, 28, 42, 42]);
    let moved = [-1_000, 1_000].map(|dx| {
        let position = [90 * UNIT, 40 * UNIT];
        game.phase = Phase::Rally(Ball { position, velocity: [dx, 0], speed: 1_000 });
        wait(&mut game, 1);
        game.ball().unwrap().position[0] - position[0]
    });
    assert_eq!(moved, [-1_000, 649]);
}
