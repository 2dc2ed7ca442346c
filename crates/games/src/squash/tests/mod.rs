//! A test for each rule of Squash.

mod modes;

use proptest::prelude::*;
use strum::VariantArray;
use typein_core::{Colour, Layer, Pad, Seat, Tone, View};

use super::court::{Ball, Paddle, paddle_row};
use super::rules::{Phase, Squash};
use crate::paddles::testing::{LEFT, RIGHT, STILL, Tapper, pads, picture_of, run, text_of};
use crate::paddles::{Score, Sport};
use crate::{Pace, Rules, Setup};

fn game(rules: Rules) -> Squash {
    Squash::new(&Setup { rules, ..Setup::default() })
}

/// Puts a ball in play and lets it take one step.
fn step(game: &mut Squash, [column, row, dx, dy]: [i32; 4]) -> Vec<Tone> {
    game.phase = Phase::Rally { ball: Ball { column, row, dx, dy }, ticks_since_step: 0 };
    run(game, game.ball_ticks(), [STILL; 2])
}

fn stepped(ball: [i32; 4]) -> [i32; 4] {
    let mut game = game(Rules::Remastered);
    step(&mut game, ball);
    let Ball { column, row, dx, dy } = game.ball().unwrap();
    [column, row, dx, dy]
}

fn miss(game: &mut Squash) -> Vec<Tone> {
    step(game, [4, 20, 1, 1])
}

fn serve(game: &mut Squash) -> i32 {
    let mut ticks = 0;
    while game.ball().is_none() && game.score.winner.is_none() {
        run(game, 1, [STILL; 2]);
        ticks += 1;
    }
    ticks
}

/// The ticks on which player 1's paddle moves while it is pushed right.
fn paddle_steps(game: &mut Squash, ticks: i32) -> Vec<i32> {
    let moves = |_: &i32| {
        let before = game.paddles[0].column;
        run(game, 1, [RIGHT, STILL]);
        game.paddles[0].column != before
    };
    (0..ticks).filter(moves).collect()
}

#[test]
fn a_match_starts_level_with_player_one_to_strike() {
    let game = game(Rules::Remastered);
    assert_eq!((game.score.points, game.striker), ([0, 0], Seat::One));
    assert_eq!(game.paddle_positions(), [10, 21]);
}

#[test]
fn both_paddles_move_at_once_from_wall_to_wall() {
    let mut game = game(Rules::Remastered);
    run(&mut game, 1, [RIGHT, LEFT]);
    assert_eq!(game.paddle_positions(), [11, 20]);
    run(&mut game, 150, [RIGHT, LEFT]);
    assert_eq!(game.paddle_positions(), [31, 0]);
    assert_eq!(Seat::BOTH.map(|seat| game.can_move(seat, RIGHT)), [false, true]);
}

#[test]
fn opposite_keys_cancel() {
    let mut game = game(Rules::Remastered);
    run(&mut game, 30, [Pad { left: true, right: true, ..STILL }; 2]);
    assert_eq!(game.paddle_positions(), [10, 21]);
}

#[test]
fn a_paddle_lingers_after_its_first_step_and_then_steps_every_third_tick() {
    assert_eq!(paddle_steps(&mut game(Rules::Remastered), 17), [0, 7, 10, 13, 16]);
}

#[test]
fn drumming_on_a_key_is_no_faster_than_the_paddle() {
    let mut game = game(Rules::Original);
    for _ in 0..13 {
        run(&mut game, 1, [RIGHT, STILL]);
        run(&mut game, 1, [STILL; 2]);
    }
    assert_eq!(game.paddles[0].column, 12);
}

#[test]
fn paddles_stay_where_they_are_between_rallies() {
    let mut game = game(Rules::Remastered);
    game.paddles = [25, 30].map(Paddle::at);
    miss(&mut game);
    serve(&mut game);
    assert_eq!(game.paddle_positions(), [25, 30]);
}

#[test]
fn the_ball_moves_diagonally_and_turns_before_it_would_leave() {
    assert_eq!(stepped([5, 5, 1, -1]), [6, 4, 1, -1]);
    assert_eq!(stepped([1, 1, -1, -1]), [0, 0, -1, -1]);
    assert_eq!(stepped([5, 0, 1, -1]), [6, 1, 1, 1]);
    assert_eq!(stepped([0, 5, -1, 1]), [1, 6, 1, 1]);
    assert_eq!(stepped([31, 5, 1, -1]), [30, 4, -1, -1]);
    assert_eq!(stepped([31, 0, 1, -1]), [30, 1, -1, 1]);
}

#[test]
fn a_centre_hit_keeps_the_sideways_direction() {
    assert_eq!(stepped([9, 17, 1, 1]), [10, 18, 1, -1]);
    assert_eq!(stepped([11, 17, -1, 1]), [10, 18, -1, -1]);
}

#[test]
fn a_glancing_hit_goes_away_from_the_centre() {
    assert_eq!(stepped([8, 17, 1, 1]), [9, 18, -1, -1]);
    assert_eq!(stepped([10, 17, -1, 1]), [9, 18, -1, -1]);
    assert_eq!(stepped([12, 17, -1, 1]), [11, 18, 1, -1]);
}

#[test]
fn two_columns_off_centre_is_out_of_reach() {
    assert_eq!(stepped([7, 17, 1, 1]), [8, 18, 1, 1]);
    assert_eq!(stepped([11, 17, 1, 1]), [12, 18, 1, 1]);
}

#[test]
fn the_ball_passes_through_the_waiting_paddle_and_while_it_rises() {
    assert_eq!(stepped([20, 18, 1, 1]), [21, 19, 1, 1]);
    assert_eq!(stepped([8, 19, 1, -1]), [9, 18, 1, -1]);
}

#[test]
fn a_hit_passes_the_turn_and_player_two_strikes_a_row_lower() {
    let mut game = game(Rules::Remastered);
    step(&mut game, [9, 17, 1, 1]);
    assert_eq!(game.striker, Seat::Two);
    step(&mut game, [20, 17, 1, 1]);
    assert_eq!(game.striker, Seat::Two);
    step(&mut game, [20, 18, 1, 1]);
    assert_eq!((game.striker, game.score.longest_rally), (Seat::One, 2));
}

#[test]
fn paddles_move_before_the_ball() {
    let mut game = game(Rules::Remastered);
    let ball = Ball { column: 11, row: 17, dx: 1, dy: 1 };
    game.phase = Phase::Rally { ball, ticks_since_step: 3 };
    run(&mut game, 1, [RIGHT, STILL]);
    assert_eq!(game.score.hits, 1);
}

#[test]
fn a_miss_on_row_21_gives_the_other_player_a_point_and_the_turn() {
    let mut game = game(Rules::Remastered);
    step(&mut game, [4, 19, 1, 1]);
    assert_eq!(game.score.points, [0, 0]);
    miss(&mut game);
    assert_eq!((game.score.points, game.striker), ([0, 1], Seat::Two));
    assert_eq!(serve(&mut game), 60);
    assert_eq!(game.score.points, [0, 1]);
}

#[test]
fn serves_rise_from_row_17_on_any_inner_column_to_either_side() {
    let mut game = game(Rules::Remastered);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..1000 {
        miss(&mut game);
        game.score = Score::default();
        serve(&mut game);
        let ball = game.ball().unwrap();
        assert_eq!((ball.row, ball.dy), (17, -1));
        seen.insert((ball.column, ball.dx));
    }
    assert!(seen.into_iter().eq((1..=30).flat_map(|column| [(column, -1), (column, 1)])));
}

#[test]
fn the_first_to_21_wins_without_leading_by_two() {
    let mut game = game(Rules::Remastered);
    game.score.points = [20, 19];
    miss(&mut game);
    assert_eq!(game.score.winner, None);
    miss(&mut game);
    assert_eq!((game.score.points, game.score.winner), ([21, 20], Some(Seat::One)));
}

#[test]
fn the_ball_gains_a_tick_after_every_third_hit_of_a_rally() {
    let mut game = game(Rules::Remastered);
    let mut paces = Vec::new();
    for _ in 0..10 {
        paces.push(game.ball_ticks());
        game.striker = Seat::One;
        step(&mut game, [9, 17, 1, 1]);
    }
    assert_eq!(paces, [4, 4, 4, 3, 3, 3, 2, 2, 2, 2]);
    miss(&mut game);
    assert_eq!(game.ball_ticks(), 4);
}

#[test]
fn the_original_steps_everything_every_13_ticks() {
    let mut game = game(Rules::Original);
    assert_eq!(paddle_steps(&mut game, 30), [0, 13, 26]);
    game.score.hits = 40;
    serve(&mut game);
    run(&mut game, 25, [STILL; 2]);
    assert_eq!(game.ball().unwrap().row, 16);
    run(&mut game, 1, [STILL; 2]);
    assert_eq!(game.ball().unwrap().row, 15);
}

#[test]
fn each_pace_is_faster_than_the_last() {
    for &rules in Rules::VARIANTS {
        let at = |&pace| Squash::new(&Setup { rules, pace, ..Setup::default() }).ball_ticks();
        assert!(Pace::VARIANTS.iter().map(at).is_sorted_by(|slower, faster| slower > faster));
    }
}

#[test]
fn the_original_scores_for_the_server_at_every_launch() {
    let mut game = game(Rules::Original);
    serve(&mut game);
    assert_eq!(game.score.points, [1, 0]);
    miss(&mut game);
    assert_eq!(game.score.points, [1, 0]);
    serve(&mut game);
    assert_eq!(game.score.points, [1, 1]);
}

#[test]
fn walls_hits_and_misses_have_the_original_beeps() {
    let mut game = game(Rules::Original);
    assert_eq!(step(&mut game, [5, 5, 1, 1]), []);
    assert_eq!(step(&mut game, [5, 0, 1, -1]), [Tone::beep(1480.0, 0.01)]);
    assert_eq!(step(&mut game, [9, 17, 1, 1]), [Tone::beep(4699.0, 0.01)]);
    assert_eq!(miss(&mut game), [Tone::beep(262.0, 0.3)]);
}

#[test]
fn the_last_row_shows_the_scores_and_the_turn() {
    let mut game = game(Rules::Remastered);
    game.score.points = [7, 11];
    miss(&mut game);
    let lines = text_of(&game);
    let words: Vec<_> = lines[22].split_whitespace().collect();
    assert_eq!(words[1..8], ["P1:", "7", "PLAYER", "2'S", "TURN", "P2:", "12"]);
    assert!(lines.concat().contains("PLAYER 1 MISSED"));
}

#[test]
fn the_court_is_yellow_in_a_white_border() {
    let picture = picture_of(&game(Rules::Remastered), &View::default(), 0);
    assert_eq!(picture.background, Colour::hex(0xd7d7d7));
    let court = Layer::Fill(typein_core::Rect::cells(8, 1, 64, 22), Colour::hex(0xd7d700));
    assert!(picture.layers.contains(&court));
}

#[test]
fn a_paddle_is_drawn_three_wide_and_clipped_by_the_wall() {
    let mut game = game(Rules::Remastered);
    let drawn = |game: &Squash| text_of(game)[19].matches('▄').count();
    assert_eq!(drawn(&game), 6);
    game.paddles[0] = Paddle::at(0);
    assert_eq!(drawn(&game), 4);
}

#[test]
fn the_original_prints_a_full_stop_and_single_underscores() {
    let mut game = game(Rules::Original);
    step(&mut game, [4, 4, 1, 1]);
    let lines = text_of(&game);
    let count = |row: usize, glyph| lines[row + 1].matches(glyph).count();
    // One of the Spectrum's square characters is two columns wide.
    assert_eq!([count(5, '.'), count(18, '_'), count(19, '_')], [1, 2, 2]);
}

#[test]
fn game_over_flashes_on_white_unless_flashing_is_reduced() {
    let mut game = game(Rules::Remastered);
    game.score.points = [0, 20];
    miss(&mut game);
    assert!(text_of(&game).concat().contains("GAME OVER"));
    let at = |view: &View, ticks| picture_of(&game, view, ticks);
    let (usual, calm) = (View::default(), View { reduced_flashing: true, ..View::default() });
    assert!(!at(&usual, 0).layers.iter().any(|layer| matches!(layer, Layer::Fill(..))));
    assert_ne!(at(&usual, 0), at(&usual, 20));
    assert_eq!(at(&calm, 0), at(&calm, 20));
}

#[test]
fn taps_alone_return_nine_serves_in_ten() {
    let mut game = game(Rules::Remastered);
    let mut tapper = Tapper::new();
    let returned = (0..200).filter(|_| {
        (game.striker, game.score) = (Seat::Two, Score::default());
        miss(&mut game);
        serve(&mut game);
        tapper.look_away();
        let target = game.ball().unwrap().falling_on(paddle_row(Seat::One)).unwrap().column;
        while game.striker == Seat::One {
            let way = tapper.way(target - game.paddles[0].column, 1, 1.0 / 3.0);
            run(&mut game, 1, [Pad::toward(way, 0), STILL]);
        }
        game.score.hits == 1
    });
    let returned = returned.count();
    assert!(returned >= 180, "{returned} of 200");
}

proptest! {
    #[test]
    fn nothing_leaves_the_court_or_skips_a_square(seed: u64, holds in pads()) {
        let mut game = Squash::new(&Setup { seed: Some(seed), pace: Pace::Fast, ..Setup::default() });
        for (pads, ticks) in holds {
            for _ in 0..ticks {
                let before = game.ball();
                run(&mut game, 1, pads);
                prop_assert!(game.paddles.iter().all(|paddle| (0..=31).contains(&paddle.column)));
                let (Some(before), Some(ball)) = (before, game.ball()) else { continue };
                prop_assert!((0..=31).contains(&ball.column) && (0..=20).contains(&ball.row));
                let moved = [ball.column - before.column, ball.row - before.row].map(i32::abs);
                prop_assert!(moved == [0, 0] || moved == [1, 1]);
            }
        }
    }
}
