//! The store's question, before a program touches a file of the user's.

use typein_core::Event;
use typein_runtime::store::{Act, Answer, Bin, Question};

use crate::widgets::{Dialog, Overlay, Pick, Row};
use crate::{Context, Flow, Page};

const TITLE: &str = "Your files";

pub struct ConsentPage {
    question: Question,
    dialog: Dialog<Answer>,
}

impl ConsentPage {
    /// The first row says no, and no letter says yes: the user may be in the middle of typing.
    pub fn new(question: Question) -> Self {
        let place = &question.place;
        let about_file = |verb| {
            format!("The program wants to {verb} {place}, which typein did not make. Let it?")
        };
        let recovery = format!("The old file can be recovered for {} days.", Bin::DAYS);
        let text = match question.act {
            Act::Read => "This program came in a link, and wants to see the files that you have \
                          saved. It cannot change them. Let it?"
                .to_owned(),
            Act::Replace => format!("{} {recovery}", about_file("replace")),
            Act::Delete => format!("{} {recovery}", about_file("delete")),
            Act::Rename => about_file("rename"),
        };
        let rows = match question.act {
            Act::Read => vec![Row::new("No", Answer::NoToAll), Row::new("Yes", Answer::YesToAll)],
            _ => vec![
                Row::new("No, leave it", Answer::No),
                Row::new("No, leave all my files", Answer::NoToAll),
                Row::new("Yes, this file", Answer::Yes),
                Row::new("Yes, any file in this folder", Answer::YesToAll),
            ],
        };
        Self { dialog: Dialog::new(TITLE, &text, rows), question }
    }
}

impl Page for ConsentPage {
    fn title(&self) -> String {
        TITLE.to_owned()
    }

    fn handle(&mut self, event: &Event, _context: &mut Context) -> Flow {
        match self.dialog.handle(event) {
            Some(Pick::Choose(answer)) => self.question.answer(answer),
            Some(Pick::Cancel) => self.question.answer(Answer::NoToAll),
            _ => return Flow::Stay,
        }
        Flow::Back
    }

    fn dialog(&self) -> Option<&dyn Overlay> {
        Some(&self.dialog)
    }
}
