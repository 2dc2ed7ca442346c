//! The listings that come with typein.

use typein_core::Speaker;

use super::*;

const SQUASH: &str = include_str!("../../../../../examples/spectrum/squash.bas");
const SNAKE: &str = include_str!("../../../../../examples/spectrum/snake.bas");
const NOCTURNE: &str = include_str!("../../../../../examples/spectrum/nocturne.bas");

fn run_for(rig: &mut Rig, keys: &str, seconds: f64) -> Status {
    rig.queue(&keys.parse().unwrap());
    headless::run(rig, seconds, &mut ())
}

#[test]
fn both_squash_paddles_move_at_once() {
    assert!(Model::Ts2068.recognise(&text_file(SQUASH)).is_some());
    let mut rig = start(Model::Ts2068, SQUASH);
    run_for(&mut rig, "wait 1; press enter; hold 1 0", 6.0);
    let paddle = |rig: &Rig, row: usize| rig.cartridge.facts().screen.unwrap()[row].find('_');
    // Each is rubbed out for part of every step.
    while paddle(&rig, 18).is_none() || paddle(&rig, 19).is_none() {
        rig.tick(&mut Speaker::off());
    }
    assert_eq!((paddle(&rig, 18), paddle(&rig, 19)), (Some(0), Some(31)));
}

#[test]
fn the_squash_ball_rises_as_fast_as_on_the_original() {
    let mut rig = start(Model::Ts2068, SQUASH);
    run_for(&mut rig, "wait 1; press enter", 2.0);
    let ball_row = |rig: &Rig| {
        let variables = rig.cartridge.as_machine().unwrap().variables();
        variables.iter().find(|it| it.name == "x").unwrap().value.parse::<u8>().unwrap()
    };
    let mut time_at = |row| {
        while ball_row(&rig) != row {
            rig.tick(&mut Speaker::off());
        }
        rig.cartridge.seconds()
    };
    let (first, last) = (time_at(13), time_at(3));
    // The 48K ROM takes 2.06 seconds over these ten steps.
    assert!((2.0..2.12).contains(&(last - first)), "{}", last - first);
}

#[test]
fn the_snake_turns_and_dies_at_the_wall() {
    let mut rig = start(Model::Spectrum, SNAKE);
    run_for(&mut rig, "wait 1; press enter; wait 2.5; press up", 6.0);
    assert!(rows(&rig).iter().any(|row| row.contains("GAME  OVER")), "{:?}", rows(&rig));
}

#[test]
fn the_nocturne_is_drawn_to_its_end() {
    let mut rig = start(Model::Spectrum, NOCTURNE);
    assert_eq!(play(&mut rig, ""), Status::Waiting);
    assert_eq!(rows(&rig).last().unwrap().trim(), "NOCTURNE");
}
