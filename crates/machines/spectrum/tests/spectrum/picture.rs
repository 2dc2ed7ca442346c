//! What a terminal is told about the cells of the screen.

use typein_core::{Layer, View};

use super::*;

fn underscores(listing: &str) -> usize {
    let mut rig = start(Model::Spectrum, listing);
    play(&mut rig, "");
    let layers = rig.cartridge.draw(&View::default()).layers;
    let Some(Layer::Screen(_, screen)) = layers.first() else { panic!("no screen") };
    screen.text.iter().flat_map(|text| &text.cells).filter(|it| it.character == Some('_')).count()
}

#[test]
fn a_line_in_a_drawing_is_not_taken_for_underscores() {
    assert_eq!(underscores("10 PLOT 3,80: DRAW 90,0: DRAW 0,40"), 0);
    assert_eq!(underscores("10 PRINT \"name: ____\": CIRCLE 99,99,9"), 4);
}

/// The colours down the left edge of the border, without repeats.
fn stripes(listing: &str, view: &View) -> Option<Vec<u8>> {
    let mut rig = start(Model::Spectrum, listing);
    play(&mut rig, "");
    let layers = rig.cartridge.draw(view).layers;
    let Some(Layer::Screen(_, screen)) = layers.first() else { panic!("no screen") };
    let margin = screen.margin.as_ref()?;
    let mut edge: Vec<_> =
        margin.pixels.iter().step_by(screen.width + 2 * margin.size).copied().collect();
    edge.dedup();
    Some(edge)
}

#[test]
fn a_border_that_keeps_changing_has_stripes() {
    let bands = "10 BORDER 1: BORDER 2: BORDER 3: BORDER 4: BORDER 5: BORDER 6: PAUSE 1: GO TO 10";
    let edge = stripes(bands, &View::default()).unwrap();
    assert!(edge.ends_with(&[3, 4, 5, 6]), "{edge:?}");
    assert_eq!(stripes(bands, &View { reduced_flashing: true, ..View::default() }), None);
    assert_eq!(stripes("10 BORDER 1: BORDER 2: PAUSE 0", &View::default()), None);
    // INC A: OUT (254),A: DJNZ $: JR back, which takes 3,362 T-states, or 15 lines of the 256.
    let edge = stripes(&calling("60,211,254,16,254,24,249", ""), &View::default()).unwrap();
    assert!(matches!(edge.len(), 17..=19), "{edge:?}");
}
