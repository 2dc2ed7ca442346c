//! A match for tests of its looks and sound: two computers play it, and it is stopped at moments.

use typein_core::scene::{Scene, Viewport};
use typein_core::{Cartridge, KeyLabels, Player, Seat, Speaker, View};

use super::{Match, Sport};
use crate::{Level, Role, Setup};

pub const PERSON_AND_COMPUTER: [Role; 2] = [Role::Human, Role::Computer(Level::Normal)];
pub const TWO_PEOPLE: [Role; 2] = [Role::Human; 2];
const MOST_MATCHES: u64 = 40;

type Hire = fn(&Setup, Seat, Level) -> Box<dyn Player>;

#[derive(Clone)]
pub struct Bout<S> {
    pub game: Box<dyn Cartridge>,
    players: [Box<dyn Player>; 2],
    /// What the viewer has chosen, and whose keys are at this screen.
    view: View,
    setup: Setup,
    makers: (fn(&Setup) -> S, Hire),
}

impl<S: Sport> Bout<S> {
    /// The setup's roles are only what is shown: computers play both seats.
    pub fn new(sport: fn(&Setup) -> S, computer: Hire, setup: Setup) -> Self {
        let keys = [(Seat::One, ["W", "S", "A", "D"]), (Seat::Two, ["↑", "↓", "←", "→"])];
        let keys = keys.map(|(seat, keys)| {
            let [up, down, left, right] = keys.map(String::from);
            (setup.roles[seat.index()] == Role::Human).then_some(KeyLabels {
                up,
                down,
                left,
                right,
            })
        });
        Self {
            game: Match::start(sport(&setup), &setup),
            players: Seat::BOTH.map(|seat| computer(&setup, seat, Level::Rival8)),
            view: View { keys, between_ticks: 0.5, ..View::default() },
            setup,
            makers: (sport, computer),
        }
    }

    fn rematch(self) -> Self {
        let seed = self.setup.seed.unwrap_or(0) + 1;
        assert!(seed < MOST_MATCHES, "the moment never came");
        let setup = Setup { seed: Some(seed), ..self.setup };
        Self { view: self.view, ..Self::new(self.makers.0, self.makers.1, setup) }
    }

    pub fn sport(&self) -> &S {
        Match::sport_in(&*self.game).unwrap()
    }

    pub fn tick(&mut self, speaker: &mut Speaker) {
        for player in &mut self.players {
            player.play(&*self.game).into_iter().for_each(|input| self.game.input(input));
        }
        self.game.advance(1, speaker);
    }

    pub fn wait(mut self, ticks: u32) -> Self {
        (0..ticks).for_each(|_| self.tick(&mut Speaker::off()));
        self
    }

    /// Plays match after match, if need be.
    pub fn until(mut self, has_come: impl Fn(&S) -> bool) -> Self {
        while !has_come(self.sport()) {
            self = if self.game.status().has_ended() { self.rematch() } else { self.wait(1) };
        }
        self
    }

    /// Stops some ticks short of a moment.
    pub fn before(self, ticks: u32, has_come: impl Fn(&S) -> bool) -> Self {
        let Self { game, setup, makers, view, .. } = self.until(has_come);
        let played = game.tick_rate().ticks(game.seconds()) as u32;
        Self { view, ..Self::new(makers.0, makers.1, setup) }.wait(played - ticks)
    }

    pub fn viewed(mut self, change: impl FnOnce(&mut View)) -> Self {
        change(&mut self.view);
        self
    }

    pub fn scene(&self, viewport: Viewport) -> Scene {
        self.game.scene(&View { viewport, ..self.view.clone() }).unwrap()
    }

    pub fn frames(mut self, viewport: Viewport, ticks: u32) -> Vec<Scene> {
        let frame = |_| {
            self.tick(&mut Speaker::off());
            self.scene(viewport)
        };
        (0..ticks).map(frame).collect()
    }
}
