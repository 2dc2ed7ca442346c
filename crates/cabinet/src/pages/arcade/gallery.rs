//! A menu of programs as a scene: the list, and the selected one running beside it.

use typein_core::scene::{Rect, Scene, Style, ui};
use typein_core::{View, theme};

use super::Arcade;
use crate::scenery;

const WIDEST: f64 = 1180.0;
const LIST_SHARE: f64 = 0.36;
const BLURB_LINES: f64 = 2.0;

impl Arcade {
    pub(super) fn gallery(&self, view: &View, heading: &str) -> Scene {
        let mut scene = scenery::backdrop(view, theme::GOOD);
        let room = scenery::header(&mut scene, heading);
        let room = scenery::column(scenery::hint_bar(&mut scene, room, &self.hints(false)), WIDEST);
        // A tap opens a program at once, so there would be no time to look at it.
        if view.viewport.is_touched() || view.viewport.is_upright() {
            let mut rows = self.rows();
            for row in &mut rows {
                row.detail = row.choice.map(|index| self.entries[index].blurb.clone());
            }
            self.menu.paint(&mut scene, view, &rows, room);
            return scene;
        }

        let list = room.with_size((room.width() * LIST_SHARE, room.height()));
        self.menu.paint(&mut scene, view, &self.rows(), list);
        let (selected, style) = (self.selected(), Style::plain(ui::BODY, theme::TEXT).centred());
        let side = Rect { x0: list.x1 + 2.0 * ui::MARGIN, ..room };
        let height = side.height() - BLURB_LINES * style.line_height() - ui::MARGIN;
        let picture = scenery::largest_picture(side.with_size((side.width(), height)));
        if let Some(preview) = &self.previews[selected] {
            scenery::framed(&mut scene, picture, preview.scene(view, picture));
        }
        scene.paragraph(
            &self.entries[selected].blurb,
            Rect { y0: picture.y1 + ui::MARGIN, ..side },
            style,
        );
        scene
    }
}
