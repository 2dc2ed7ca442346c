//! Where things go round a picture that has the shape of the C64's screen.

use typein_core::Hint;
use typein_core::scene::ui::{GAP, MARGIN, TARGET};
use typein_core::scene::{Rect, Scene, Viewport};

use super::sidebar;
use crate::boards::toolbar::{self, Tool};
use crate::maze::panel::Panel;

/// Down to the foot of the cabinet's menu button, and a gap.
pub const HEAD: f64 = TARGET + 2.0 * GAP;
pub const HINTS_HEIGHT: f64 = 40.0;
/// Forty cells by twenty-five, with a border.
const ASPECT: f64 = 1.56;
const NARROWEST_TOOL: f64 = 80.0;
const NARROWEST_TEXT: f64 = 250.0;

pub struct Stage {
    pub heading: Rect,
    pub picture: Rect,
    pub text: Rect,
    tools: Rect,
    across: usize,
    hints: Option<Rect>,
}

impl Stage {
    /// On a wide display the text has at least `text_share` of the width.
    pub fn new(viewport: Viewport, tool_count: usize, text_share: f64) -> Self {
        let area = viewport.area();
        let margin = if viewport.is_roomy() { MARGIN } else { GAP };
        let mut room = area.inset(-margin);
        let hints = (viewport.is_roomy() && !viewport.is_touched()).then(|| {
            room.y1 = area.y1 - HINTS_HEIGHT - GAP / 2.0;
            Rect { y0: room.y1 + GAP / 4.0, y1: area.y1, ..room }
        });
        let rows = tool_count.div_ceil(((room.width() + GAP) / (NARROWEST_TOOL + GAP)) as usize);
        let tools = Rect { y0: room.y1 - toolbar::height(rows), ..room };
        room.y1 = tools.y0 - margin;

        let (picture, column) = if viewport.is_upright() {
            let height = (room.width() / ASPECT).min((room.y1 - HEAD) / 2.0);
            let picture = Rect::from_center_size(
                (room.center().x, HEAD + height / 2.0),
                (height * ASPECT, height),
            );
            (picture, Rect { y0: picture.y1 + GAP, ..room.inflate(-GAP, 0.0) })
        } else {
            let text_width = (text_share * area.width()).max(NARROWEST_TEXT);
            let width = (room.width() - text_width - 1.5 * margin).min(room.height() * ASPECT);
            let picture = Rect::from_center_size(
                (room.x0 + width / 2.0, room.center().y),
                (width, width / ASPECT),
            );
            (
                picture,
                Rect {
                    x0: picture.x1 + 1.5 * margin,
                    y0: HEAD.max(picture.y0),
                    y1: room.y1,
                    ..room
                },
            )
        };
        let corner = viewport.menu_corner();
        let has_room_above = picture.y0 >= HEAD;
        let left = if has_room_above { picture.x0.max(MARGIN) } else { column.x0 };
        let heading = Rect { x0: left, x1: corner.x0 - GAP, ..corner };
        Self { heading, picture, text: column, tools, across: tool_count.div_ceil(rows), hints }
    }

    /// The heading, the buttons and the hints.
    pub fn furnish(&self, scene: &mut Scene, panel: &Panel, tools: &[Tool], hints: &[Hint]) {
        sidebar::heading(scene, &panel.rows[0], self.heading);
        toolbar::draw(scene, self.tools, self.across, tools);
        if let Some(area) = self.hints {
            toolbar::hints(scene, area, hints, tools);
        }
    }
}
