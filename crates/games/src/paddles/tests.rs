//! Whole matches of both games, played as the cabinet plays them.

use proptest::prelude::*;
use strum::VariantArray;
use typein_core::scene::{Mark, Viewport};
use typein_core::{
    Advance, Cartridge, Fact, Input, Key, KeyLabels, Layer, Pad, Seat, Speaker, Status, Stop, View,
    digest,
};

use super::testing::{LEFT, STILL, pads, setups};
use crate::{Game, Level, Pace, Role, Rules, Setup, pong, squash};

const HOUR: u32 = 3600 * 60;

fn advance(game: &mut dyn Cartridge, ticks: u32) -> Advance {
    game.advance(ticks, &mut Speaker::off())
}

/// Plays until there is a winner, or for an hour.
fn play(game: Game, setup: &Setup, levels: [Level; 2]) -> Box<dyn Cartridge> {
    let mut cartridge = game.start(setup);
    let mut players = game.computers(&Setup { roles: levels.map(Role::Computer), ..setup.clone() });
    for _ in 0..HOUR {
        for player in &mut players {
            if let Some(input) = player.play(&*cartridge) {
                cartridge.input(input);
            }
        }
        if advance(&mut *cartridge, 1).stop.is_some() {
            break;
        }
    }
    cartridge
}

fn every_option() -> impl Iterator<Item = Setup> {
    let paces =
        |&rules| Pace::VARIANTS.iter().map(move |&pace| Setup { rules, pace, ..Setup::default() });
    Rules::VARIANTS.iter().flat_map(paces)
}

fn finished(game: Game, rules: Rules) -> Box<dyn Cartridge> {
    let mut cartridge = game.start(&Setup { rules, ..Setup::default() });
    cartridge.input(Input::Pad(Seat::One, LEFT));
    assert_eq!(advance(&mut *cartridge, HOUR).stop, Some(Stop::Ended));
    cartridge
}

fn answer(game: &mut dyn Cartridge, input: Input) -> Option<Stop> {
    game.input(input);
    advance(game, 1).stop
}

fn typed(character: char) -> Input {
    Input::Type(Key::Char(character))
}

fn assert_each_level_beats_the_one_below(game: Game) {
    const MATCHES: u64 = 8;
    for [better, worse] in [[Level::Hard, Level::Normal], [Level::Normal, Level::Easy]] {
        for options in every_option() {
            let wins = |&seed: &u64| {
                let (levels, seat) =
                    if seed % 2 == 0 { ([better, worse], 1) } else { ([worse, better], 2) };
                let setup = Setup { seed: Some(seed), ..options.clone() };
                play(game, &setup, levels).facts().get("winner") == Some(&Fact::Number(seat))
            };
            let won = (0..MATCHES).filter(wins).count() as u64;
            assert!(won * 2 > MATCHES, "{better} won {won} under {options:?}");
        }
    }
}

#[test]
fn each_squash_level_beats_the_one_below() {
    assert_each_level_beats_the_one_below(squash::GAME);
}

#[test]
fn each_pong_level_beats_the_one_below() {
    assert_each_level_beats_the_one_below(pong::GAME);
}

#[test]
fn hard_against_hard_ends_well_within_an_hour() {
    for game in [squash::GAME, pong::GAME] {
        for setup in every_option() {
            let cartridge = play(game, &setup, [Level::Hard; 2]);
            assert_eq!(cartridge.status(), Status::Finished);
            assert!(cartridge.seconds() < 2500.0, "{} s under {setup:?}", cartridge.seconds());
        }
    }
}

#[test]
fn a_shorter_match_ends_at_its_score_and_is_recorded_apart() {
    for game in [squash::GAME, pong::GAME] {
        let mut setup = game.default_setup();
        assert_eq!(game.start(&setup).standing().unwrap().variant, "");
        assert!(["0", "99", "x"].iter().all(|to| game.choose(&mut setup, "to", to).is_err()));
        game.choose(&mut setup, "to", "3").unwrap();
        let standing = play(game, &setup, [Level::Rival1; 2]).standing().unwrap();
        assert!(matches!(standing.score.iter().max(), Some(3 | 4)) && standing.winner.is_some());
        assert_eq!(standing.variant, "to 3");
    }
}

#[test]
fn the_seed_decides_the_match() {
    for game in [squash::GAME, pong::GAME] {
        let ending =
            |seed| play(game, &Setup { seed, ..Setup::default() }, [Level::Easy; 2]).seconds();
        assert_eq!(ending(Some(0)), ending(None));
        assert_ne!(ending(Some(0)), ending(Some(1)));
    }
}

#[test]
fn the_end_is_announced_once_and_the_result_stands() {
    for game in [squash::GAME, pong::GAME] {
        let mut cartridge = finished(game, Rules::Remastered);
        let facts = cartridge.facts();
        assert!(matches!(facts.get("winner"), Some(Fact::Number(1 | 2))));
        assert_eq!(advance(&mut *cartridge, 600), Advance::whole(600));
        assert_eq!((cartridge.status(), cartridge.facts()), (Status::Finished, facts));
    }
}

#[test]
fn q_asks_first_and_r_plays_again_only_after_the_end() {
    for game in [squash::GAME, pong::GAME] {
        let mut playing = game.start(&Setup::default());
        assert_eq!(answer(&mut *playing, typed('r')), None);
        assert_eq!(answer(&mut *playing, typed('q')), Some(Stop::Pause));
        let mut over = finished(game, Rules::Remastered);
        advance(&mut *over, 59);
        assert_eq!(answer(&mut *over, typed('r')), None, "it is deaf for a second");
        assert_eq!(answer(&mut *over, typed('x')), None);
        assert_eq!(answer(&mut *over, Input::Pad(Seat::Two, LEFT)), None);
        assert_eq!(answer(&mut *over, typed('q')), Some(Stop::Pause));
        assert_eq!(answer(&mut *over, typed('r')), Some(Stop::Again));
        let fire = Input::Pad(Seat::One, Pad { fire: true, ..STILL });
        assert_eq!(answer(&mut *playing, fire.clone()), None);
        assert_eq!(answer(&mut *over, fire), Some(Stop::Again));
    }
}

#[test]
fn only_the_remasters_have_scenes_and_music() {
    for game in [squash::GAME, pong::GAME] {
        for (rules, is_dressed) in [(Rules::Original, false), (Rules::Remastered, true)] {
            let (mut cartridge, mut speaker) =
                (game.start(&Setup { rules, ..Setup::default() }), Speaker::on());
            cartridge.advance(1, &mut speaker);
            assert_eq!(speaker.music.is_some(), is_dressed);
            assert_eq!(cartridge.scene(&View::default()).is_some(), is_dressed);
        }
    }
}

#[test]
fn original_squash_quits_on_q_and_after_the_end_on_any_fresh_key_but_r() {
    let mut playing = squash::GAME.start(&Setup { rules: Rules::Original, ..Setup::default() });
    assert_eq!(answer(&mut *playing, typed('x')), None);
    assert_eq!(answer(&mut *playing, typed('q')), Some(Stop::Leave));
    let mut over = finished(squash::GAME, Rules::Original);
    assert_eq!(answer(&mut *over, Input::Pad(Seat::One, LEFT)), None, "that key was held");
    assert_eq!(answer(&mut *over, Input::Pad(Seat::One, STILL)), None);
    assert_eq!(answer(&mut *over, Input::Pad(Seat::One, LEFT)), Some(Stop::Leave));
    assert_eq!(answer(&mut *over, typed(' ')), Some(Stop::Leave));
    assert_eq!(answer(&mut *over, typed('r')), Some(Stop::Again));
}

#[test]
fn enter_or_space_cuts_the_countdown_short() {
    for (game, key) in [(squash::GAME, Key::Enter), (pong::GAME, Key::SPACE)] {
        let mut cartridge = game.start(&Setup::default());
        advance(&mut *cartridge, 10);
        assert_eq!(cartridge.facts().get("ball"), Some(&Fact::Nothing));
        answer(&mut *cartridge, Input::Type(key));
        assert_ne!(cartridge.facts().get("ball"), Some(&Fact::Nothing));
    }
}

#[test]
fn each_players_keys_are_shown_before_the_serve() {
    let labels = |keys: [&str; 4]| {
        let [up, down, left, right] = keys.map(String::from);
        Some(KeyLabels { up, down, left, right })
    };
    let view = View {
        keys: [labels(["!", "@", "#", "$"]), labels(["%", "^", "&", "*"])],
        ..View::default()
    };
    for (game, keys) in [(squash::GAME, "#$&*"), (pong::GAME, "!@#$%^&*")] {
        let screen =
            typein_render::cells::text(&game.start(&Setup::default()).draw(&view)).concat();
        assert!(keys.chars().all(|key| screen.contains(key)), "{}", game.about().title);
    }
}

#[test]
fn stored_parameters_outweigh_the_pace() {
    for game in [squash::GAME, pong::GAME] {
        let parameters = game.parameters(&Setup { pace: Pace::Fast, ..Setup::default() });
        let replayed = Setup { parameters: parameters.clone(), ..Setup::default() };
        assert_ne!(game.parameters(&Setup::default()), parameters);
        assert_eq!(game.parameters(&replayed), parameters);
    }
}

fn games() -> impl Strategy<Value = (Game, Setup)> {
    let with_setup = |game: Game| (Just(game), setups(game));
    prop_oneof![with_setup(squash::GAME), with_setup(pong::GAME)]
}

/// Runs for all of `ticks`, in strides of at most `stride`.
fn hold(game: &mut dyn Cartridge, pads: [Pad; 2], mut ticks: u32, stride: u32) {
    for seat in Seat::BOTH {
        game.input(Input::Pad(seat, pads[seat.index()]));
    }
    while ticks > 0 {
        ticks -= advance(game, ticks.min(stride)).ticks;
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn a_clone_given_the_same_input_stays_equal_whatever_the_stride((game, setup) in games(), holds in pads()) {
        let mut cartridge = game.start(&setup);
        for (pads, ticks) in holds {
            let mut clone = cartridge.clone();
            hold(&mut *cartridge, pads, ticks, u32::MAX);
            hold(&mut *clone, pads, ticks, 1);
            prop_assert_eq!(digest(&*clone), digest(&*cartridge));
        }
    }

    #[test]
    fn the_picture_stays_within_any_view((game, setup) in games(), holds in pads(), columns in 80..300, rows in 23..100) {
        let mut cartridge = game.start(&setup);
        let roles = [Role::Human, Role::Computer(Level::Hard)];
        let mut player = game.computers(&Setup { roles, ..setup }).remove(0);
        for (pads, ticks) in holds {
            hold(&mut *cartridge, pads, ticks, u32::MAX);
            player.play(&*cartridge);
            // Whatever the parameters, nothing is drawn at infinity.
            for mark in cartridge.scene(&View::default()).iter().flat_map(|scene| &scene.marks) {
                let is_lost = matches!(mark, Mark::Figure(it) if !(it.transform * &it.path).is_finite());
                prop_assert!(!is_lost, "{:?}", mark);
            }
            let picture = cartridge.draw(&View::new(columns, rows));
            for layer in &picture.layers {
                let area = match layer {
                    Layer::Shape(shape) => shape.area,
                    Layer::Text(text) => text.area(),
                    _ => continue,
                };
                prop_assert_eq!(area.clipped(picture.area()), area, "{:?}", layer);
            }
        }
    }
}

#[test]
fn a_card_keeps_its_form_whatever_the_rounding_of_a_display() {
    let game = pong::GAME.start(&Setup::default());
    for height in 900..1_000 {
        let view = View::of_viewport(Viewport::of_display(1_400, height, 1.0));
        let labels = game.scene(&view).unwrap().labels;
        assert!(labels.iter().any(|label| label.text == "0" && label.size > 80.0), "{height}");
    }
}

#[test]
fn the_first_releases_squash_replay_is_a_match() {
    let stored = include_bytes!("../../../cabinet/tests/stored/replays/squash-1.replay");
    let mut playback = crate::playback(stored).unwrap();
    advance(&mut playback, HOUR);
    assert_eq!(playback.status(), Status::Finished);
}

#[test]
fn a_replay_goes_on_to_show_the_result_and_reports_the_same_time() {
    let stored = include_bytes!("../../../cabinet/tests/stored/replays/pong-1.replay");
    let mut playback = crate::playback(stored).unwrap();
    assert_eq!(advance(&mut playback, HOUR).stop, Some(Stop::Ended));
    let seconds = playback.seconds();
    advance(&mut playback, 120);
    let labels = playback.scene(&View::default()).unwrap().labels;
    assert!(labels.iter().any(|label| label.text.ends_with("WINS!")));
    assert_eq!(playback.seconds(), seconds);
}
