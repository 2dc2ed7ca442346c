//! What must hold of the looks and the sound of both games.

use typein_core::scene::Controls::{Gamepad, Keys, Touch};
use typein_core::scene::{Ink, Mark, PathEl, Scene, Shape, Trigger, Viewport};
use typein_core::{Input, Key, SAMPLE_RATE, Speaker, Spot, Volumes};
use typein_looks::{displays, faults};
use typein_sound::Mixer;

use super::Sport;
use super::bout::{Bout, PERSON_AND_COMPUTER, TWO_PEOPLE};
use crate::Role;

/// Shapes that no contact sheet has: the smallest, a square, a tablet, and the largest.
pub fn fits_odd_displays<S: Sport>(name: &str, bout: &Bout<S>) {
    let displays = [
        (360, 560, Touch),
        (667, 330, Touch),
        (667, 330, Keys),
        (700, 700, Gamepad),
        (820, 1180, Touch),
        (1180, 820, Touch),
        (5120, 2160, Keys),
    ];
    for (width, height, controls) in displays {
        let scene = bout.scene(Viewport::of_display(width, height, 1.0).with(controls));
        let corner = scene.viewport.menu_corner();
        let is_clear = scene.labels.iter().all(|label| label.area.intersect(corner).is_zero_area());
        assert!(
            is_clear && faults(&scene).is_empty(),
            "{name} at {width}x{height}: {:?}",
            faults(&scene)
        );
    }
}

/// Holds a finger in every place that steers, all at once, and waits for the paddles to get there.
pub fn fingers_steer<S: Sport>(start: fn([Role; 2]) -> Bout<S>) {
    let cases = [
        (PERSON_AND_COMPUTER, 0, &[0][..]),
        (PERSON_AND_COMPUTER, 2, &[1]),
        (TWO_PEOPLE, 2, &[0, 1]),
        (TWO_PEOPLE, 3, &[0, 1]),
    ];
    for (roles, display, zones) in cases {
        let (mut bout, viewport) = (start(roles), displays()[display].0);
        let before = bout.scene(viewport).steering;
        assert_eq!(before.len(), zones[zones.len() - 1] + 1);
        let finger = |zone: usize| before[zone].handle + (25.0, -25.0);
        let leans = |bout: &Bout<S>| {
            let steering = bout.scene(viewport).steering;
            Vec::from_iter(
                zones
                    .iter()
                    .map(|&zone| (steering[zone].seat, steering[zone].pad_toward(finger(zone)))),
            )
        };
        assert!(leans(&bout).iter().all(|(_, pad)| pad.dx() != 0));
        for _ in 0..90 {
            leans(&bout).into_iter().for_each(|(seat, pad)| bout.game.input(Input::Pad(seat, pad)));
            bout.game.advance(1, &mut Speaker::off());
        }
        assert!(
            leans(&bout).iter().all(|(_, pad)| *pad == Default::default()),
            "it hunts or falls short"
        );
    }
}

pub fn result_rests<S: Sport>(won: Bout<S>) {
    let phone = displays()[2].0;
    assert!(won.clone().wait(60).scene(phone).targets.is_empty(), "a finger may still be down");
    let resting = won.wait(360);
    let scene = resting.scene(phone);
    assert_eq!(scene.targets[0].trigger, Trigger::Spot(Spot::Key(Key::Char('r'))));
    assert!(scene.steering.is_empty() && scene == resting.wait(100).scene(phone));
}

/// Particles are the bulk of a lively scene's separate shapes.
pub fn calms_down<S: Sport>(bout: Bout<S>) {
    let shapes = |bout: &Bout<S>| -> usize {
        let scene = bout.scene(displays()[0].0);
        let starts = |mark: &Mark| match mark {
            Mark::Figure(it) => it.path.iter().filter(|it| matches!(it, PathEl::MoveTo(_))).count(),
            _ => 0,
        };
        scene.marks.iter().map(starts).sum()
    };
    let lively = shapes(&bout);
    assert!(shapes(&bout.viewed(|view| view.less_motion = true)) + 10 < lively);
}

/// Follows the ball, which is the first figure that is filled with this ink, through three frames a tick.
pub fn glides<S: Sport>(mut bout: Bout<S>, ticks: u32, ink: Ink) {
    let ball_in = |scene: Scene| {
        scene.marks.iter().find_map(|mark| match mark {
            Mark::Figure(it) if it.paint == ink.into() && it.stroke.is_none() => {
                Some(it.transform * it.path.bounding_box().center())
            }
            _ => None,
        })
    };
    let mut places = Vec::new();
    for _ in 0..ticks {
        for frame in [0.0, 1.0, 2.0] {
            bout = bout.viewed(|view| view.between_ticks = frame / 3.0);
            places.extend(bout.sport().ball_position().and(ball_in(bout.scene(displays()[0].0))));
        }
        bout = bout.wait(1);
        if bout.sport().ball_position().is_none() {
            break;
        }
    }
    let steps: Vec<_> = places.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    assert!(steps.len() > 200);
    assert!(steps.iter().all(|step| (0.2..5.0).contains(step)), "{steps:.1?}");
}

/// The loudest twentieth of a second of the effects must be well above the music's average.
pub fn sounds_clean<S: Sport>(mut bout: Bout<S>, seconds: u32) {
    let volumes = [
        Volumes::FULL,
        Volumes { music: 0.0, ..Volumes::FULL },
        Volumes { effects: 0.0, ..Volumes::FULL },
    ];
    let mut tracks = volumes.map(|volumes| {
        let mut mixer = Mixer::recording();
        mixer.set_volumes(volumes);
        (mixer, Vec::new())
    });
    for _ in 0..60 * seconds {
        let (mut speaker, mut samples) = (Speaker::on(), [0.0; SAMPLE_RATE as usize / 60]);
        bout.tick(&mut speaker);
        for (mixer, track) in &mut tracks {
            mixer.add(&speaker);
            mixer.fill(&mut samples);
            track.extend(samples);
        }
    }
    let [whole, effects, music] = tracks.map(|(_, track)| track);
    let power =
        |samples: &[f32]| samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32;
    let loudest = effects.chunks(SAMPLE_RATE as usize / 20).map(power).fold(0.0, f32::max);
    let peak = whole.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    assert!(peak < 0.9, "{peak}");
    assert!(
        power(&music) > 1e-3 && loudest > 4.0 * power(&music),
        "{loudest} and {}",
        power(&music)
    );
}

/// The tests that are the same for each game. Its module supplies `bout`, `screens`, `rally` and `is_won`.
macro_rules! shared_tests {
    () => {
        #[test]
        fn odd_displays_can_be_read_too() {
            screens().iter().for_each(|(name, bout)| checks::fits_odd_displays(name, bout));
        }

        #[test]
        fn paddles_follow_fingers() {
            checks::fingers_steer(bout);
        }

        #[test]
        fn the_result_offers_another_match_and_comes_to_rest() {
            checks::result_rests(bout(TWO_PEOPLE).until(is_won));
        }

        #[test]
        fn less_motion_has_no_particles() {
            checks::calms_down(bout(TWO_PEOPLE).until(rally(7)).wait(8));
            checks::calms_down(bout(TWO_PEOPLE).until(is_won).wait(150));
        }

        #[test]
        fn effects_stand_above_the_music_and_nothing_clips() {
            checks::sounds_clean(bout(TWO_PEOPLE).until(rally(6)), 8);
            checks::sounds_clean(bout(TWO_PEOPLE).before(120, is_won), 4);
        }
    };
}
pub(crate) use shared_tests;
