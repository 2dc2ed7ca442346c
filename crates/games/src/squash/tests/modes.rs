//! The modes without an opponent, and the handicaps.

use super::*;
use crate::squash::GAME;

fn with(option: &str, value: &str) -> Squash {
    Squash::new(&GAME.seated(Setup::default().with(option, value)))
}

fn hit(game: &mut Squash) {
    let (column, row) = (game.paddles[game.striker.index()].column, paddle_row(game.striker));
    step(game, [column - 1, row - 1, 1, 1]);
}

#[test]
fn survival_counts_every_return_of_three_balls_and_never_slows() {
    let mut game = with("mode", "survival");
    for _ in 0..3 {
        assert_eq!(game.score.winner, None);
        (0..8).for_each(|_| hit(&mut game));
        miss(&mut game);
        assert_eq!(game.striker, Seat::One);
        assert!(game.ball_ticks() < game.tuning.ball_ticks);
    }
    assert_eq!((game.score.points, game.score.winner), ([24, 0], Some(Seat::One)));
    assert!(text_of(&game).concat().contains("24 RETURNS"));
}

#[test]
fn together_takes_turns_and_keeps_the_longest_of_three_rallies() {
    let mut game = with("mode", "together");
    for hits in [3, 25, 4] {
        assert_eq!(game.score.winner, None);
        for _ in 0..hits {
            let striker = game.striker;
            hit(&mut game);
            assert_eq!(game.striker, striker.other());
        }
        miss(&mut game);
    }
    assert_eq!((game.score.points, game.score.winner), ([25, 0], Some(Seat::One)));
}

/// Meets every ball with the end of the paddle that sends it toward the target, or away from it.
fn targets_hit(seed: u64, aim: i32) -> i32 {
    let setup = Setup { seed: Some(seed), ..Setup::default() }.with("mode", "targets");
    let mut game = Squash::new(&GAME.seated(setup));
    while game.score.winner.is_none() {
        let landing = game.ball().and_then(|ball| ball.falling_on(paddle_row(Seat::One)));
        if let Some((landing, target)) = landing.zip(game.target) {
            game.paddles[0] = Paddle::at((landing.column - aim * target.dx).clamp(0, 31));
        }
        run(&mut game, 1, [STILL; 2]);
    }
    assert_eq!(game.tries_used, 20);
    game.score.points[0]
}

#[test]
fn the_right_end_of_the_paddle_hits_all_twenty_targets() {
    for seed in 0..10 {
        assert_eq!(targets_hit(seed, 1), 20);
        assert!(targets_hit(seed, -1) < 10);
    }
}

#[test]
fn a_target_is_drawn_and_a_lost_ball_costs_its_shot() {
    let mut game = with("mode", "targets");
    step(&mut game, [14, 1, 1, -1]);
    let Some(target) = game.target else { panic!("no target is lit") };
    let red =
        |layer: &Layer| matches!(layer, Layer::Shape(it) if it.colour == Colour::hex(0xd70000));
    assert!(picture_of(&game, &View::default(), 0).layers.iter().any(red), "{target:?}");
    miss(&mut game);
    assert_eq!((game.target, game.tries_used, game.score.points), (None, 1, [0, 0]));
    assert!(text_of(&game).concat().contains("19 shots left"));
}

#[test]
fn a_handicap_helps_only_its_own_player() {
    let mut game = with("handicap1", "both");
    assert_eq!(game.ball_ticks(), 6);
    step(&mut game, [7, 17, 1, 1]);
    assert_eq!((game.score.hits, game.ball_ticks()), (1, 4));
    step(&mut game, [18, 18, 1, 1]);
    assert_eq!(game.score.hits, 1);
}

#[test]
fn the_original_has_no_modes_or_handicaps() {
    for (option, value) in [("mode", "survival"), ("handicap2", "long")] {
        let setup = Setup { rules: Rules::Original, ..Setup::default() }.with(option, value);
        let game = Squash::new(&GAME.seated(setup.clone()));
        assert_eq!((game.run().is_none(), game.is_alone, game.reach(Seat::Two)), (true, false, 1));
        assert!(GAME.complete(setup, true).unwrap_err().contains("--rules original"));
    }
}
