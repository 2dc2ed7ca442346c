//! How paddles and the ball move.

use proptest::prelude::*;
use strum::VariantArray;
use typein_core::Seat;

use super::*;
use crate::Pace;
use crate::paddles::Score;
use crate::paddles::testing::{Tapper, pads, setups};
use crate::pong::computer::arrival;
use crate::pong::court::{CENTRE, SIZE};

/// The angle at which the ball leaves the centred left paddle.
fn rebound(along: f64, degrees: f64) -> f64 {
    let mut game = remastered();
    strike(&mut game, Side::Left, along, degrees);
    game.ball().unwrap().degrees_off(Side::Left).round()
}

#[test]
fn each_seat_moves_its_two_paddles_independently() {
    let mut game = remastered();
    assert_eq!(game.paddle_positions(), [80, 96, 80, 96]);
    run(&mut game, 1, [Pad::toward(1, -1), Pad::toward(0, 1)]);
    assert_eq!(game.paddle_positions(), [79, 97, 81, 96]);
    run(&mut game, 1, [Pad { up: true, down: true, ..STILL }, Pad::toward(-1, 0)]);
    assert_eq!(game.paddle_positions(), [79, 97, 81, 95]);
}

#[test]
fn a_paddle_gathers_speed_up_to_three_units_a_tick() {
    let mut game = remastered();
    let mut step = |way| {
        let before = game.paddle(Side::Bottom).centre;
        run(&mut game, 1, [Pad::toward(way, 0), STILL]);
        game.paddle(Side::Bottom).centre - before
    };
    let steps: Vec<_> = (0..19).map(|_| step(1)).collect();
    assert_eq!([steps[0], steps[8], steps[16], steps[18]], [1000, 2000, 3000, 3000]);
    assert_eq!([step(-1), step(0)], [-1000, 0]);
}

#[test]
fn paddles_stay_wholly_inside_the_mouth_which_in_the_original_is_the_whole_side() {
    for (mut game, ends) in [(remastered(), [46, 46, 114, 146]), (original(), [14, 14, 146, 178])] {
        run(&mut game, 60, [Pad::toward(-1, -1), Pad::toward(1, 1)]);
        assert_eq!(game.paddle_positions(), ends);
    }
}

#[test]
fn a_serve_leaves_the_centre_for_whoever_conceded_5_to_25_degrees_off_level() {
    let mut game = remastered();
    let mut angles = Vec::new();
    for side in Side::ALL.into_iter().cycle().take(200) {
        game.score = Score::default();
        concede(&mut game, side);
        assert_eq!(serve(&mut game), 90);
        let ball = game.ball().unwrap();
        assert_eq!((ball.position, ball.speed), (CENTRE, 1250));
        assert_eq!(ball.velocity[0] < 0, side.owner() == Seat::One);
        angles.push(ball.degrees_off(Side::Left).round() as i32);
    }
    assert!(angles.iter().all(|angle| (5..=25).contains(&angle.abs())));
    assert!([-24, -6, 6, 24].iter().all(|angle| angles.contains(angle)));
}

#[test]
fn the_first_serve_goes_either_way() {
    let receiver = |seed| Pong::new(&Setup { seed: Some(seed), ..Setup::default() }).receiver;
    let to_one = (0..100).filter(|&seed| receiver(seed) == Seat::One).count();
    assert!((35..=65).contains(&to_one));
}

#[test]
fn paddles_are_centred_for_each_serve() {
    let mut game = remastered();
    run(&mut game, 9, [Pad::toward(1, 1); 2]);
    concede(&mut game, Side::Top);
    assert_eq!(game.paddle_positions(), [80, 96, 80, 96]);
}

#[test]
fn a_glide_is_called_off_at_the_end_of_the_mouth_and_by_a_goal() {
    let mut game = remastered();
    let [up, down, right] = [(0, -1), (0, 1), (1, 0)].map(|(dx, dy)| Pad::toward(dx, dy));
    run(&mut game, 60, [up, STILL]);
    assert_eq!([up, down, right].map(|way| game.can_move(Seat::One, way)), [false, true, true]);
    concede(&mut game, Side::Top);
    assert!(!game.can_move(Seat::One, right));
    wait(&mut game, 1);
    assert!(game.can_move(Seat::One, right));
}

#[test]
fn a_corner_wall_is_a_mirror_and_no_hit() {
    let mut game = remastered();
    strike(&mut game, Side::Top, 31.9, -60.0);
    let ball = game.ball().unwrap();
    assert_eq!((ball.degrees_off(Side::Top).round(), ball.speed), (-60.0, 1250));
    assert!(ball.velocity[1] > 0);
    assert_eq!((game.score.hits, game.possessor), (0, None));
    strike(&mut game, Side::Top, 32.1, -60.0);
    assert_eq!(game.score.points, [1, 0]);
}

#[test]
fn the_original_has_no_corner_walls() {
    let mut game = original();
    strike(&mut game, Side::Top, 5.0, 0.0);
    assert_eq!(game.score.points, [1, 0]);
}

#[test]
fn reach_is_half_the_paddle_and_half_the_ball() {
    for (along, hits) in [(63.9, 0), (64.0, 1), (96.0, 1), (96.1, 0)] {
        let mut game = remastered();
        strike(&mut game, Side::Right, along, 0.0);
        assert_eq!((game.score.hits, game.score.points), (hits, [1 - hits, 0]), "{along}");
    }
}

#[test]
fn in_a_corner_the_side_reached_first_decides() {
    for (position, points) in [([2_200, 2_400], [0, 1]), ([2_400, 2_200], [1, 0])] {
        let mut game = original();
        game.phase = Phase::Rally(Ball { position, velocity: [-884, -884], speed: 1250 });
        wait(&mut game, 1);
        assert_eq!(game.score.points, points);
    }
}

#[test]
fn a_hit_turns_the_ball_by_up_to_30_degrees_toward_the_end_that_it_struck() {
    assert_eq!(rebound(80.0, 10.0), 10.0);
    assert_eq!(rebound(88.0, 10.0), 25.0);
    assert_eq!(rebound(96.0, 10.0), 40.0);
    assert_eq!(rebound(64.0, 10.0), -20.0);
}

#[test]
fn the_ball_leaves_a_paddle_5_to_45_degrees_off_square() {
    assert_eq!([rebound(80.0, 2.0), rebound(80.0, -2.0)], [5.0, -5.0]);
    assert_eq!([rebound(96.0, 40.0), rebound(80.0, -70.0)], [45.0, -45.0]);
}

#[test]
fn a_square_hit_goes_either_way() {
    let mut game = remastered();
    let mut square_hit = || {
        strike(&mut game, Side::Left, 80.0, 0.0);
        game.ball().unwrap().degrees_off(Side::Left).round() as i32
    };
    let angles: std::collections::BTreeSet<_> = (0..20).map(|_| square_hit()).collect();
    assert!(angles.into_iter().eq([-5, 5]));
}

#[test]
fn one_contact_is_one_hit() {
    let mut game = remastered();
    hit(&mut game, Side::Bottom);
    let ball = Ball { position: [96 * UNIT, 159 * UNIT], ..game.ball().unwrap() };
    game.phase = Phase::Rally(ball);
    wait(&mut game, 10);
    assert_eq!(game.score.hits, 1);
}

#[test]
fn each_hit_speeds_the_ball_up_to_a_limit_but_not_in_the_original() {
    for (mut game, expected) in [(remastered(), [1375, 2000, 3500, 3500]), (original(), [1250; 4])]
    {
        let mut speed_after_hit = || {
            hit(&mut game, Side::Left);
            let [x, y] = game.ball().unwrap().velocity.map(f64::from);
            ((x * x + y * y).sqrt() / 5.0).round() as i32 * 5
        };
        let speeds: Vec<_> = (0..20).map(|_| speed_after_hit()).collect();
        assert_eq!([speeds[0], speeds[5], speeds[17], speeds[19]], expected);
    }
}

#[test]
fn each_pace_is_faster_than_the_last() {
    let at = |&pace| Pong::new(&Setup { pace, ..Setup::default() }).tuning.serve_speed;
    assert!(Pace::VARIANTS.iter().map(at).is_sorted_by(|slower, faster| slower < faster));
}

#[test]
fn taps_alone_return_nine_serves_in_ten() {
    let mut tapper = Tapper::new();
    let returns = |seed| {
        let mut game = Pong::new(&Setup { seed: Some(seed), ..Setup::default() });
        concede(&mut game, Side::Left);
        serve(&mut game);
        tapper.look_away();
        let (_, target) = arrival(&game, game.ball().unwrap(), 0)?;
        while game.score.hits == 0 && game.ball().is_some() {
            let way = tapper.way((target - game.paddle(Side::Left).centre) / UNIT, 8, 2.5);
            run(&mut game, 1, [Pad::toward(0, way), STILL]);
        }
        Some(game.score.hits)
    };
    let returned: i32 = (0..400).filter_map(returns).take(200).sum();
    assert!(returned >= 180, "{returned} of 200");
}

proptest! {
    #[test]
    fn nothing_leaves_the_court_and_the_ball_never_jumps(setup in setups(crate::pong::GAME), holds in pads()) {
        let mut game = Pong::new(&setup);
        for (pads, ticks) in holds {
            for _ in 0..ticks {
                let before = game.ball();
                run(&mut game, 1, pads);
                for side in Side::ALL {
                    let (half, mouth) = (game.paddle_length(side) / 2, side.mouth(&game.tuning));
                    let centre = game.paddle(side).centre;
                    prop_assert!(mouth.contains(&(centre - half)) && mouth.contains(&(centre + half)));
                }
                let (Some(before), Some(ball)) = (before, game.ball()) else { continue };
                for (axis, length) in SIZE.into_iter().enumerate() {
                    let (place, margin) = (ball.position[axis], game.tuning.ball_size / 2);
                    prop_assert!((margin..=length - margin).contains(&place));
                    prop_assert!((place - before.position[axis]).abs() <= ball.speed.max(before.speed));
                }
            }
        }
    }
}
