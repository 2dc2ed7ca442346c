//! A C64's screen with a panel beside it, in characters and as a scene.

use typein_core::scene::Scene;
use typein_core::{Layer, Picture, Screen, View, theme};

use super::panel::{Hints, Panel};
use super::scene::{self, monitor};
use crate::boards::toolbar::Tool;

pub struct Exhibit {
    pub screen: Screen,
    pub panel: Panel,
    pub hints: Hints,
}

impl Exhibit {
    pub fn picture(self, view: &View) -> Picture {
        let mut picture = Picture::new(view, theme::NIGHT);
        let area = self.panel.beside_screen(&mut picture);
        picture.add(Layer::Screen(area, Box::new(self.screen)));
        self.hints.into_iter().for_each(|(key, action)| picture.hint(key, action));
        picture
    }

    /// For a panel of figures, which may stand in two columns.
    pub fn scene(&self, view: &View, tools: &[Tool]) -> Scene {
        let (mut scene, stage) = monitor::scene(view, self, tools);
        scene::sidebar::draw_in_columns(&mut scene, &self.panel.rows, stage.text);
        scene
    }
}
