//! A host and a guest, played tick by tick.

use std::time::Duration;

use typein_core::Facts;
use typein_games::{Game, Level, Role, Setup};
use typein_net::{Code, EDITION, Entrant, Link, NetError, Round, Session};
use typein_runtime::Budget;

use crate::network::{Network, Weather, address};

pub const HOST: u16 = 1;
pub const GUEST: u16 = 2;
pub const TICK: Duration = Duration::from_micros(16_667);
pub const CODE: &str = "01abc-defgh-jkmnp-qrstv";

pub fn code() -> Code {
    CODE.parse().unwrap()
}

pub fn computer(seed: u64) -> Entrant {
    Entrant { role: Role::Computer(Level::Easy), secret_seed: Some(seed), ..Entrant::default() }
}

/// A match of a few seconds, with hits, misses and pick-ups in it.
pub fn short(seed: u64) -> Setup {
    let parameters = [
        ("winning_score", 2),
        ("countdown_ticks", 20),
        ("serve_ticks", 20),
        ("ball_ticks", 2),
        ("serve_speed", 2_000),
        ("pick_up_ticks", 20),
    ];
    let parameters = parameters.map(|(name, value)| (name.to_owned(), value)).into();
    Setup { seed: Some(seed), parameters, ..Setup::default() }
}

pub fn host(network: &Network, game: Game, seed: u64) -> Session {
    let link = Link::listen(network.socket(HOST), code(), EDITION);
    Session::host(link, game, &short(seed), computer(seed))
}

pub fn knock(network: &Network, port: u16, code: Code, edition: &'static str) -> Link {
    Link::knock(network.socket(port), address(HOST), code, edition).unwrap()
}

pub fn step(session: &mut Session) -> Result<(), NetError> {
    session.poll()?;
    session.run(Budget::ticks(1), &mut ()).map(drop)
}

pub struct Table {
    pub network: Network,
    pub sessions: [Session; 2],
}

impl Table {
    pub fn new(game: Game, seed: u64, weather: Weather) -> Self {
        let network = Network::new(seed, weather);
        let guest = Session::join(knock(&network, GUEST, code(), EDITION), computer(!seed));
        Self { sessions: [host(&network, game, seed), guest], network }
    }

    pub fn try_step(&mut self) -> Result<(), NetError> {
        self.network.pass(TICK);
        self.sessions.iter_mut().try_for_each(step)
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.try_step().unwrap());
    }

    pub fn is_over(&self) -> bool {
        self.sessions
            .iter()
            .all(|session| session.round().is_some_and(Round::is_over) && session.owes_nothing())
    }

    /// Runs faster than real time. That suits rollback only in calm weather, since ggrs resends
    /// by the real clock.
    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..100_000 {
            if is_done(self) {
                return;
            }
            self.run(1);
        }
        panic!("the match is stuck");
    }

    pub fn facts(self) -> [Facts; 2] {
        self.sessions.map(|session| session.leave().unwrap().cartridge.facts())
    }

    #[track_caller]
    pub fn assert_agreed_on_a_winner(self) {
        let [host, guest] = self.facts();
        assert_eq!(host, guest);
        assert!(matches!(host.get("winner"), Some(typein_core::Fact::Number(_))));
    }
}
