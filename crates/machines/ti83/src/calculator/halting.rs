//! What the calculator does when its engine stops: it asks, shows an error, or goes home.

use typein_core::{Fault, Status};

use super::{Activity, Calculator, Editor, Menu, Scroller, Source, Table};
use crate::engine::{Halt, Place, Request, Showing};
use crate::error::{Error, Lack};
use crate::graph::{COLUMNS, Pixel};
use crate::syntax::Program;

impl Calculator {
    /// Goes on with a program that has what it asked for.
    pub(super) fn resume(&mut self, result: Result<(), Halt>) {
        self.activity = Activity::Running;
        if let Err(halt) = result {
            self.halt(halt);
        }
    }

    pub(super) fn halt(&mut self, halt: Halt) {
        if let Some(keeper) = &mut self.keeper {
            keeper.hurry();
        }
        match halt {
            Halt::Asks(request) => self.activity = self.activity_for(*request),
            Halt::Finished => match self.engine.close() {
                Ok(()) => self.end(Status::Finished),
                Err(error) => self.fail(error, None),
            },
            Halt::Failed(error) => self.fail(error, None),
        }
    }

    fn activity_for(&mut self, request: Request) -> Activity {
        match request {
            Request::Pause(rows) => Activity::Paused(Scroller::new(rows, &mut self.engine.home)),
            Request::Answer(question) => {
                Activity::Answering(question, Editor::new(&self.engine.home, question.is_text))
            }
            Request::Choice { title, items } => Activity::Choosing(Menu::new(title, items)),
            Request::Point => Activity::Pointing(Pixel {
                row: self.engine.graph.setup.rows() / 2,
                column: COLUMNS / 2,
            }),
            Request::Table => Activity::Table(Table::new(&mut self.engine), true),
        }
    }

    pub(super) fn end(&mut self, status: Status) {
        self.engine.keyboard.forget();
        (self.outcome, self.owes_ended) = (Some((status, self.engine.clock)), true);
        self.go_home();
    }

    pub(super) fn go_home(&mut self) {
        if self.engine.home.cursor().1 > 0 {
            self.engine.home.new_line();
        }
        self.activity = Activity::Ready(Editor::new(&self.engine.home, false));
    }

    /// Shows the error screen. Goto leads back to `editor` if the mistake was typed there.
    pub(super) fn fail(&mut self, error: Error, editor: Option<Activity>) {
        let place = self.engine.halted_place();
        let is_for_colour = place.program.tokens.iter().any(|token| token.is_for_colour_models());
        let error = match error {
            Error::Domain | Error::Argument if is_for_colour => Lack::ColourScreen.into(),
            error => error,
        };
        self.end(status_of(error, &place));
        self.engine.showing = Showing::Home;
        let goto = match editor {
            None if place.program.name.is_empty() => Some(self.editor_at_mistake(&place)),
            None => (!place.program.is_protected).then(|| Activity::Viewing(Source::at(&place))),
            editor => editor,
        };
        let goto = goto.filter(|_| error.has_place());
        let items =
            ["Quit", "Goto"][..1 + usize::from(goto.is_some())].iter().map(|&item| item.to_owned());
        let menu = Menu::new(format!("ERR:{}", error.code()), items.collect()).with_plain_title();
        self.activity = Activity::Failed(menu, goto.map(Box::new));
    }

    fn editor_at_mistake(&self, place: &Place) -> Activity {
        let mut editor = Editor::new(&self.engine.home, false);
        editor.replace(&place.program.tokens, place.token_at_fault());
        Activity::Ready(editor)
    }

    /// ON takes effect at once, even in the middle of a slow statement.
    pub(super) fn press_on(&mut self) {
        if self.outcome.is_none() {
            self.engine.clock = self.now();
            self.halt(Halt::Failed(Error::Break));
        }
    }
}

fn status_of(error: Error, place: &Place) -> Status {
    let Program { name, statements, .. } = &*place.program;
    let message = match name.as_str() {
        "" => error.to_string(),
        name => format!("{error} (prgm{name}, line {})", statements[place.statement].line),
    };
    let fault = |code: &str| Fault { code: code.to_owned(), line: None, message };
    match error {
        Error::Unsupported(lack) => Status::Unsupported(fault(&lack.name())),
        _ => Status::Error(fault(error.code())),
    }
}
