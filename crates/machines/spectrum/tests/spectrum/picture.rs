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
