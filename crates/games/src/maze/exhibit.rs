//! A C64's screen with a panel beside it, in characters and as a scene.

use typein_core::scene::Scene;
use typein_core::{Hint, Layer, Picture, Screen, View, theme};

use super::panel::Panel;
use super::scene::{self, monitor};
use crate::boards::toolbar::Tool;

/// Of a wide display: on a phone, which needs two columns, and with more room.
const TEXT_SHARES: [f64; 2] = [0.45, 0.3];

pub struct Exhibit {
    pub screen: Screen,
    pub panel: Panel,
    pub hints: Vec<Hint>,
}

impl Exhibit {
    pub fn picture(self, view: &View) -> Picture {
        let mut picture = Picture::new(view, theme::NIGHT);
        let area = self.panel.beside_screen(&mut picture);
        picture.add(Layer::Screen(area, Box::new(self.screen)));
        picture.hints = self.hints;
        picture
    }

    /// For a panel of figures, which may stand in two columns.
    pub fn scene(&self, view: &View, tools: &[Tool]) -> Scene {
        let (mut scene, stage) =
            monitor::scene(view, self, tools, TEXT_SHARES[usize::from(view.viewport.is_roomy())]);
        scene::sidebar::draw_in_columns(&mut scene, &self.panel.rows, stage.text);
        scene
    }
}
