//! The list of unsaved work, and of files that were replaced or deleted.

use std::time::Duration;

use typein_core::scene::Scene;
use typein_core::{Event, Hint, Key, Picture, View};
use typein_runtime::store::{Area, Discarded, LeftDraft, in_round_words};

use super::{OfferPage, offer};
use crate::widgets::{Dialog, List, Menu, Overlay, Pick, Row};
use crate::{Context, Flow, Page};

const TITLE: &str = "Recover files";
const COLUMNS: i32 = 64;
const LONGEST_LABEL: usize = 36;
/// `typein recover` lists them all.
const MOST_FILES: usize = 300;

#[derive(Clone)]
enum Choice {
    Draft(LeftDraft),
    /// By its name in the bin.
    File(String),
}

pub(crate) struct RecoveryPage {
    rows: Vec<Row<Choice>>,
    menu: Menu,
    note: String,
    /// Whether to put this file back.
    question: Option<(Discarded, Dialog<bool>)>,
    /// A page over this one may have changed what there is.
    is_stale: bool,
}

impl RecoveryPage {
    pub fn new(context: &Context) -> Self {
        let rows = rows(context);
        let mut note =
            if rows.is_empty() { "There is nothing to recover. " } else { "" }.to_owned();
        if let Some(bin) = context.store(Area::Unsaved).bin() {
            note += &format!("What typein replaces or deletes is kept {}.", bin.limits());
        }
        Self { rows, menu: Menu::default(), note, question: None, is_stale: false }
    }

    fn list(&self) -> List<'_, Choice> {
        let recover = self.rows.first().map(|_| Hint::new(Key::Enter, "recover"));
        let hints = recover.into_iter().chain([Hint::new(Key::Escape, "back")]).collect();
        let (rows, note) = (self.rows.clone(), self.note.clone());
        List { heading: TITLE, menu: &self.menu, rows, columns: COLUMNS, note, hints }
    }

    fn ask(&mut self, id: &str, context: &mut Context) {
        let Some(file) = context.store(Area::Unsaved).bin().and_then(|bin| bin.get(id)) else {
            return context.confirm("That is no longer kept.");
        };
        let text = format!(
            "Put back the {} bytes that were in {}? Whatever is there now joins this list.",
            file.bytes.len(),
            file.place
        );
        let rows = vec![Row::new("Yes, put it back", true), Row::new("No", false)];
        self.question = Some((file.clone(), Dialog::new(file.title(), &text, rows)));
    }

    fn restore(&mut self, file: &Discarded, context: &mut Context) {
        let restored = context.store(Area::Unsaved).bin().map_or(Ok(()), |bin| bin.restore(file));
        context.confirm(match restored {
            Ok(()) => format!("Recovered {}", file.place),
            Err(cause) => format!("Could not write {}: {cause}", file.place),
        });
        *self = Self::new(context);
    }
}

fn rows(context: &Context) -> Vec<Row<Choice>> {
    let row = |label: &str, age, choice| {
        let label: String =
            label.chars().filter(|it| !it.is_control()).take(LONGEST_LABEL).collect();
        Row::new(label, choice).showing(in_round_words(age))
    };
    let mut drafts = context.recovery.autosave.left();
    drafts.retain(|left| offer::can_resume(&left.draft, context));
    let drafts = drafts.iter().map(|it| row(&it.draft.title, it.age, Choice::Draft(it.clone())));
    let mut store = context.store(Area::Unsaved);
    let files = store.bin().and_then(|bin| bin.contents().ok()).into_iter().flatten();
    let files =
        files.take(MOST_FILES).map(|it| row(&it.title(), it.age, Choice::File(it.id.clone())));
    let section =
        |heading, rows: Vec<_>| rows.first().map(|_| Row::heading(heading)).into_iter().chain(rows);
    section("NEVER SAVED", drafts.collect())
        .chain(section("REPLACED OR DELETED", files.collect()))
        .collect()
}

impl Page for RecoveryPage {
    fn title(&self) -> String {
        TITLE.to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        if let Some((file, mut dialog)) = self.question.take() {
            match dialog.handle(event) {
                Some(Pick::Choose(true)) => self.restore(&file, context),
                Some(Pick::Choose(false) | Pick::Cancel) => {}
                _ => self.question = Some((file, dialog)),
            }
            return Flow::Stay;
        }
        match self.menu.handle(event, &self.rows) {
            Some(Pick::Choose(Choice::Draft(left))) => {
                self.is_stale = true;
                return Flow::open(OfferPage::new(left));
            }
            Some(Pick::Choose(Choice::File(id))) => self.ask(&id, context),
            Some(Pick::Cancel) => return Flow::Back,
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, _elapsed: Duration, context: &mut Context) -> Flow {
        if self.is_stale {
            *self = Self::new(context);
        }
        Flow::Stay
    }

    fn draw(&self, view: &View, _context: &Context) -> Picture {
        self.list().draw(view)
    }

    fn scene(&self, view: &View, _context: &Context) -> Option<Scene> {
        Some(self.list().scene(view))
    }

    fn dialog(&self) -> Option<&dyn Overlay> {
        self.question.as_ref().map(|(_, dialog)| dialog as &dyn Overlay)
    }
}
