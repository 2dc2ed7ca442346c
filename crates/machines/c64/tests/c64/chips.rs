//! Pixels and sound.

use typein_core::{Layer, SAMPLE_RATE, Screen, Speaker, View};
use typein_runtime::Rig;

use crate::{boot, play, run, screen, text};

/// Sprites 0 and 1 as solid blocks; sprite 0 at the top left of the display.
const BLOCKS: &str =
    "1 V=53248:FOR I=832 TO 894:POKE I,255:NEXT:POKE 2040,13:POKE 2041,13:POKE V,24:POKE V+1,50\n";

fn display(rig: &Rig) -> Screen {
    match rig.cartridge.draw(&View::default()).layers.remove(0) {
        Layer::Screen(_, screen) => *screen,
        other => panic!("{other:?}"),
    }
}

fn pixels<const N: usize>(listing: &str, places: [(usize, usize); N]) -> [u8; N] {
    let screen = display(&run(&format!(
        "{listing}\n999 FOR I=1 TO 50:NEXT:INPUT \"{{home}}{{down*20}}\";A"
    )));
    places.map(|(x, y)| screen.pixels[y * screen.width + x])
}

#[test]
fn sprites_expand_and_the_lower_number_is_in_front() {
    let listing = format!("{BLOCKS}2 POKE V+2,34:POKE V+3,50:POKE V+29,2:POKE V+23,2:POKE V+21,3");
    assert_eq!(
        pixels(&listing, [(0, 0), (23, 20), (24, 20), (57, 41), (58, 41), (57, 42)]),
        [1, 1, 2, 2, 6, 6]
    );
}

#[test]
fn a_multicolour_sprite_can_pass_behind_the_text() {
    let listing = format!(
        "{BLOCKS}2 POKE 833,27:POKE V+28,1:POKE V+27,1:POKE V+38,7:POKE 1024,160:POKE V+21,1"
    );
    assert_eq!(pixels(&listing, [(0, 0), (8, 0), (10, 0), (12, 0), (14, 0)]), [14, 6, 4, 1, 7]);
}

#[test]
fn bitmaps_take_their_colours_from_the_screen() {
    let hires = "1 POKE 53265,59:POKE 53272,24:POKE 1024,37:POKE 55296,7:POKE 8192,27";
    assert_eq!(pixels(hires, [(2, 0), (3, 0)]), [5, 2]);
    assert_eq!(
        pixels(&format!("{hires}:POKE 53270,24"), [(0, 0), (2, 0), (4, 0), (6, 0)]),
        [6, 2, 5, 7]
    );
}

#[test]
fn extended_colour_scrolling_and_banks_show() {
    assert_eq!(pixels("1 POKE 53265,91:POKE 1024,32+128", [(0, 0), (8, 0)]), [2, 6]);
    assert_eq!(
        pixels("1 POKE 1024,160:POKE 53270,11:POKE 53265,29", [(2, 2), (3, 1), (3, 2), (10, 9)]),
        [6, 6, 14, 14]
    );
    assert_eq!(pixels("1 POKE 56576,2:POKE 17408,1:POKE 20488,128", [(0, 0), (1, 0)]), [14, 6]);
}

#[test]
fn a_raster_interrupt_splits_the_screen() {
    // At line 150 the background goes red and the next interrupt is set for line 0, and the reverse.
    let listing = "1 FOR I=0 TO 26:READ B:POKE 828+I,B:NEXT:POKE 56333,127:POKE 788,60:POKE 789,3
        2 POKE 53265,27:POKE 53266,0:POKE 53274,1
        3 DATA 169,1,141,25,208,162,0,160,150,173,18,208,16,4,162,2,160,0,142,33,208,140,18,208,76,49,234";
    assert_eq!(pixels(listing, [(100, 98), (100, 101)]), [0, 2]);
}

#[test]
fn a_redefined_character_has_no_letter_for_a_terminal() {
    let rig = run("1 POKE 12296,255:POKE 53272,28:PRINT \"AB\"");
    let cells = display(&rig).text.unwrap().cells;
    assert_eq!((cells[0].character, cells[1].character), (None, Some(' ')));
}

#[test]
fn the_joystick_goes_to_the_port_that_the_program_polls() {
    for (port, expected) in [(56320, " 123"), (56321, " 251")] {
        let listing = format!("1 J=PEEK({port}):IF J AND 4 THEN 1\n2 PRINT J");
        let mut rig = Rig::new(boot(&[text(&listing)]).unwrap());
        play(&mut rig, "wait 1; hold joy-left; wait 1");
        assert_eq!(screen(&rig)[0], expected);
    }
}

fn sound(settings: &str) -> Vec<f32> {
    let listing = format!(
        "1 S=54272:POKE S+24,15:POKE S+6,240:POKE S+3,8:POKE S,69:POKE S+1,29:{settings}\n2 GOTO 2"
    );
    let (mut machine, mut speaker) = (boot(&[text(&listing)]).unwrap(), Speaker::on());
    machine.advance(70, &mut speaker);
    speaker.samples.split_off(speaker.samples.len() - SAMPLE_RATE as usize)
}

fn loudness(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample.abs()).sum::<f32>() / samples.len() as f32
}

#[test]
fn each_waveform_sounds_concert_pitch() {
    for waveform in [17, 33, 65] {
        let samples = sound(&format!("POKE S+4,{waveform}"));
        let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((439..=441).contains(&rises), "{waveform}: {rises}");
    }
}

#[test]
fn the_filter_takes_away_what_it_does_not_pass() {
    let through = |mode: u8| {
        loudness(&sound(&format!("POKE S+4,17:POKE S+22,200:POKE S+23,1:POKE S+24,{mode}")))
    };
    assert!(through(31) > 0.1 && through(79) < 0.01, "{} {}", through(31), through(79));
}

#[test]
fn the_third_voice_can_be_read_back() {
    let rig = run("1 S=54272:POKE S+14,255:POKE S+15,255:POKE S+20,160:POKE S+18,129
        2 FOR I=1 TO 50:A=PEEK(S+27):N=N-(A<>B):B=A:NEXT:PRINT N>40;PEEK(S+28)");
    assert_eq!(screen(&rig)[0], "-1  170");
}
