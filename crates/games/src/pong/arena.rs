//! The choice of court and of pick-ups, and the bumpers that one court has.

use super::ball::Ball;
use super::court::{UNIT, Vector};
use super::power::PickUp;
use super::tuning::Tuning;
use crate::paddles::terms::remastered;
use crate::setup::choice;
use crate::{GameOption, Setup, Values};

choice! { Arena { #[default] Classic, Open, Bumpers } }
choice! { PickUps { #[default] Classic, More, None } }

pub(super) const ARENA: GameOption = GameOption {
    name: "arena",
    label: Some("Arena"),
    help: Some("Pong's court [default: classic]"),
    values: Values::OneOf {
        choices: &[("classic", ""), ("open", ""), ("bumpers", "")],
        default: "classic",
    },
};

pub(super) const PICK_UPS: GameOption = GameOption {
    name: "pickups",
    label: Some("Pick-ups"),
    help: Some("Pong's pick-ups: the classic three [default], two more, or none"),
    values: Values::OneOf {
        choices: &[("classic", ""), ("more", ""), ("none", "")],
        default: "classic",
    },
};

/// They stand clear of every serve.
const BUMPERS: [Vector; 4] = [[56, 48], [136, 48], [56, 112], [136, 112]];

impl Tuning {
    pub(super) fn furnished(mut self, setup: &Setup) -> Self {
        match remastered(setup, ARENA.name) {
            Arena::Classic => {}
            Arena::Open => self.corner_wall = 12 * UNIT,
            Arena::Bumpers => self.bumper_size = 16 * UNIT,
        }
        match remastered(setup, PICK_UPS.name) {
            PickUps::Classic => {}
            PickUps::More => self.pick_up_kinds = PickUp::ALL.len() as i32,
            PickUps::None => self.pick_up_kinds = 0,
        }
        self
    }

    /// Their centres.
    pub(super) fn bumpers(&self) -> impl Iterator<Item = Vector> + use<> {
        let count = if self.bumper_size > 0 { BUMPERS.len() } else { 0 };
        BUMPERS.into_iter().take(count).map(|centre| centre.map(|part| part * UNIT))
    }
}

impl Ball {
    /// Comes off a bumper, if it is closing on one whose centre is within `reach`. Says if it did.
    pub(super) fn bump(&mut self, centre: Vector, reach: i32) -> bool {
        let dot = |one: [i64; 2], other: [i64; 2]| one[0] * other[0] + one[1] * other[1];
        let outward = [0, 1].map(|axis| i64::from(self.position[axis] - centre[axis]));
        let (closing, square) = (dot(self.velocity.map(i64::from), outward), dot(outward, outward));
        let is_met = closing < 0 && square <= i64::from(reach).pow(2);
        if is_met {
            for (velocity, outward) in self.velocity.iter_mut().zip(outward) {
                *velocity -= (2 * closing * outward / square) as i32;
            }
        }
        is_met
    }
}
