//! Who gets the seat, and what the others are told.

use std::time::Duration;

use typein_core::Random;
use typein_games::{Level, Role, battleship, pong, squash};
use typein_net::{Code, EDITION, Entrant, Link, NetError, News, Refusal, Session};

use crate::network::{CALM, Network, STORM, address};
use crate::table::*;

const THIRD: u16 = 3;

/// What a guest is told, which must be within ten seconds.
fn complaint(network: &Network, link: Link, mut others: impl FnMut()) -> NetError {
    let (mut guest, started) = (Session::join(link, Entrant::default()), network.now());
    loop {
        assert!(network.now() - started < Duration::from_secs(10), "nothing was said");
        network.pass(TICK);
        others();
        if let Err(error) = step(&mut guest) {
            return error;
        }
    }
}

#[test]
fn a_wrong_code_or_version_is_refused_and_the_seat_stays_free() {
    for (code, edition, error, refusal) in [
        (Code::random().unwrap(), EDITION, NetError::WrongCode, Refusal::WrongCode),
        (code(), "0.0.1", NetError::OtherVersion(EDITION.into()), Refusal::OtherVersion),
    ] {
        let mut table = Table::new(battleship::GAME, 0, CALM);
        let (network, host) = (&table.network, &mut table.sessions[0]);
        let stranger = knock(network, THIRD, code, edition);
        assert_eq!(complaint(network, stranger, || step(host).unwrap()), error);
        assert_eq!([host.take_news(), host.take_news()], [Some(News::TurnedAway(refusal)), None]);
        table.run_until(Table::is_over);
    }
}

#[test]
fn a_host_that_is_not_there_is_reported() {
    let network = Network::new(0, CALM);
    let error = complaint(&network, knock(&network, GUEST, code(), EDITION), || ());
    assert_eq!(error, NetError::NoAnswer(address(HOST).to_string()));
}

#[test]
fn a_damaged_knock_is_not_taken_for_a_wrong_code() {
    for seed in 0..200 {
        let mut table = Table::new(battleship::GAME, seed, STORM);
        table.run_until(|table| table.sessions.iter().all(|session| session.round().is_some()));
    }
}

#[test]
fn a_level_that_the_game_lacks_is_refused() {
    let mut table = Table::new(pong::GAME, 0, CALM);
    let original = Entrant { role: Role::Computer(Level::Original), ..Entrant::default() };
    table.sessions[1] = Session::join(knock(&table.network, GUEST, code(), EDITION), original);
    let error = (0..60).find_map(|_| table.try_step().err()).unwrap();
    assert_eq!(error.to_string(), "pong has no original player");
}

#[test]
fn the_code_never_travels() {
    let mut table = Table::new(pong::GAME, 0, CALM);
    table.run_until(Table::is_over);
    assert!(table.network.has_carried("pong"), "the search can find what does travel");
    assert!(!CODE.split('-').any(|group| table.network.has_carried(group)));
}

#[test]
fn a_third_player_is_told_that_the_seat_is_taken_and_the_match_goes_on() {
    let mut table = Table::new(pong::GAME, 0, CALM);
    table.run(60);
    let network = table.network.clone();
    let error = complaint(&network, knock(&network, THIRD, code(), EDITION), || table.run(1));
    assert_eq!(error, NetError::SeatTaken);
    table.run_until(Table::is_over);
    table.assert_agreed_on_a_winner();
}

#[test]
fn stray_and_recorded_datagrams_change_nothing() {
    let play = |strays_a_tick: usize| {
        let mut table = Table::new(squash::GAME, 5, CALM);
        let (mut stranger, mut random) = (table.network.socket(THIRD), Random::new(0, 0));
        table.run(10);
        for _ in 0..150 {
            let recorded = [table.network.sent_from(HOST), table.network.sent_from(GUEST)].concat();
            table.run(1);
            for _ in 0..strays_a_tick {
                let mut bytes = random.pick(&recorded).unwrap().clone();
                if random.coin() {
                    bytes.resize_with(random.below(2000), || 0xff);
                }
                stranger.send(&bytes, address(if random.coin() { HOST } else { GUEST }));
            }
        }
        table.run_until(Table::is_over);
        table.facts()
    };
    assert_eq!(play(10), play(0));
}

#[test]
fn a_recording_does_not_keep_a_vanished_player_alive() {
    let mut table = Table::new(battleship::GAME, 0, CALM);
    table.run(60);
    let (network, host) = (&table.network, &mut table.sessions[0]);
    let mut impostor = network.socket(GUEST);
    for bytes in network.sent_from(GUEST).iter().cycle().take(540) {
        impostor.send(bytes, address(HOST));
        network.pass(TICK);
        step(host).unwrap();
    }
    assert_eq!(host.outage(), Some(NetError::Vanished));
}
