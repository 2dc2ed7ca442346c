//! The question before a program that was typed in is lost.

use typein_core::Event;

use crate::widgets::{Dialog, Overlay, Pick, Row};
use crate::{Context, Flow, Page};

pub struct UnsavedWork {
    /// Whether to leave.
    dialog: Dialog<bool>,
    way_out: fn() -> Flow,
}

impl UnsavedWork {
    pub const TITLE: &str = "Unsaved work";

    pub fn new(way_out: fn() -> Flow) -> Self {
        let rows = vec![
            Row::new("No, go back to it", false).with_shortcut('n'),
            Row::new("Yes, leave and lose it", true).with_shortcut('y'),
        ];
        Self { dialog: Dialog::new(Self::TITLE, "This is not saved. Leave?", rows), way_out }
    }
}

impl Page for UnsavedWork {
    fn title(&self) -> String {
        Self::TITLE.to_owned()
    }

    fn handle(&mut self, event: &Event, _context: &mut Context) -> Flow {
        match self.dialog.handle(event) {
            Some(Pick::Choose(true)) => (self.way_out)(),
            Some(_) => Flow::Back,
            None => Flow::Stay,
        }
    }

    fn dialog(&self) -> Option<&dyn Overlay> {
        Some(&self.dialog)
    }
}
