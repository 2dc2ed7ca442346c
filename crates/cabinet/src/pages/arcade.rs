//! The first screen: the games, and whatever else the wiring offers.

use std::time::Duration;

use typein_core::text::wrap;
use typein_core::{
    Cartridge, Event, Form, Layer, Picture, Rect, Shape, Text, TextSize, View, theme,
};
use typein_games::{GAMES, Game};
use typein_runtime::Rig;

use super::preview::{self, Preview};
use super::replays::ReplayList;
use super::scores::ScoresPage;
use super::{SettingsPage, Title};
use crate::widgets::{Menu, Pick, Row};
use crate::{Context, Flow, Page};

const NAME: &str = "typein";
const MENU_COLUMNS: i32 = 26;
/// The layout stops growing here, in cells.
const LARGEST: (i32, i32) = (132, 40);
const HEADING_ROWS: i32 = 5;
const BLURB_ROWS: i32 = 2;

/// Where in the menu an entry goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Games,
    Machines,
    Named(&'static str),
    More,
}

impl Section {
    fn heading(self) -> String {
        match self {
            Self::Games => "GAMES".to_owned(),
            Self::Machines => "MACHINES".to_owned(),
            Self::Named(name) => name.to_uppercase(),
            Self::More => "MORE".to_owned(),
        }
    }
}

type Open = Box<dyn Fn(&mut Context) -> Flow>;
type Demonstration = Box<dyn Fn() -> Option<Box<dyn Cartridge>>>;

pub struct Entry {
    section: Section,
    label: String,
    blurb: String,
    open: Open,
    game: Option<Game>,
    shortcut: Option<char>,
    demonstration: Option<Demonstration>,
}

impl Entry {
    pub fn new(
        section: Section,
        label: &str,
        blurb: &str,
        open: impl Fn(&mut Context) -> Flow + 'static,
    ) -> Self {
        let (label, blurb) = (label.to_owned(), blurb.to_owned());
        Self {
            section,
            label,
            blurb,
            open: Box::new(open),
            game: None,
            shortcut: None,
            demonstration: None,
        }
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    /// Gives it a cartridge to show while it is selected.
    pub fn showing(self, demonstration: impl Fn() -> Option<Box<dyn Cartridge>> + 'static) -> Self {
        Self { demonstration: Some(Box::new(demonstration)), ..self }
    }

    fn of_game((number, &game): (u32, &Game)) -> Self {
        let open =
            move |context: &mut Context| Flow::open(Title::new(game, context.setup_for(game)));
        let about = game.about();
        let shortcut = char::from_digit(number, 10);
        Self {
            game: Some(game),
            shortcut,
            ..Self::new(Section::Games, about.title, about.tagline, open)
        }
    }
}

pub struct Arcade {
    entries: Vec<Entry>,
    menu: Menu,
    /// With the index of the entry that it shows.
    preview: Option<(usize, Preview)>,
    is_watched: bool,
    is_home: bool,
}

impl Arcade {
    pub fn new(more: impl Iterator<Item = Entry>, context: &Context) -> Self {
        let own = |label, blurb, open: fn(&mut Context) -> Flow| {
            Entry::new(Section::More, label, blurb, open)
        };
        let last = [
            own("Replays", "Watch the matches that you kept.", |context| {
                Flow::open(ReplayList::new(context))
            }),
            own("Scores", "Your wins, losses and best results.", |context| {
                Flow::open(ScoresPage::new(context))
            }),
            own("Settings", "Keys, volume, colours and flashing.", |_| {
                Flow::open(SettingsPage::default())
            }),
        ];
        let quit = context.can_exit.then(|| Entry {
            shortcut: Some('q'),
            ..own("Quit", "Thank you for playing.", |_| Flow::Exit)
        });
        let games = (1..).zip(GAMES).map(Entry::of_game);
        let mut entries: Vec<_> = games.chain(more).chain(last).chain(quit).collect();
        entries.sort_by_key(|entry| entry.section);
        Self { is_home: true, ..Self::submenu(entries) }
    }

    pub fn submenu(entries: Vec<Entry>) -> Self {
        Self { entries, menu: Menu::default(), preview: None, is_watched: true, is_home: false }
    }

    pub fn selected_label(&self) -> &str {
        self.entries[self.selected()].label()
    }

    pub fn select(&mut self, label: &str) {
        if let Some(row) = self.rows().iter().position(|row| row.label == label) {
            self.menu = Menu::at(row);
        }
    }

    fn rows(&self) -> Vec<Row<usize>> {
        let (mut rows, mut section) = (Vec::new(), None);
        for (index, entry) in self.entries.iter().enumerate() {
            if section.replace(entry.section) != Some(entry.section) {
                rows.push(Row::heading(entry.section.heading()));
            }
            let row = Row::new(&entry.label, index);
            rows.push(entry.shortcut.into_iter().fold(row, Row::with_shortcut));
        }
        rows
    }

    fn selected(&self) -> usize {
        self.menu.selected(&self.rows()).unwrap_or(0)
    }

    fn start_preview(&self, index: usize, context: &mut Context) -> Option<Preview> {
        match &self.entries[index] {
            Entry { game: Some(game), .. } => Some(Preview::of_game(*game, context.fresh_seed())),
            Entry { demonstration, .. } => {
                demonstration.as_ref()?().map(Rig::new).map(Preview::new)
            }
        }
    }
}

impl Page for Arcade {
    fn title(&self) -> String {
        "Arcade".to_owned()
    }

    fn handle(&mut self, event: &Event, context: &mut Context) -> Flow {
        self.is_watched = *event != Event::FocusLost;
        match self.menu.handle(event, &self.rows()) {
            Some(Pick::Choose(index)) => (self.entries[index].open)(context),
            Some(Pick::Cancel) => Flow::Back,
            _ => Flow::Stay,
        }
    }

    fn update(&mut self, elapsed: Duration, context: &mut Context) -> Flow {
        let selected = self.selected();
        match &mut self.preview {
            Some((shown, preview)) if *shown == selected && !preview.is_finished_game() => {
                preview.update(elapsed)
            }
            _ => {
                self.preview =
                    self.start_preview(selected, context).map(|preview| (selected, preview))
            }
        }
        Flow::Stay
    }

    fn next_update(&self) -> Option<Duration> {
        (self.is_watched && self.preview.is_some()).then_some(preview::FRAME)
    }

    fn draw(&self, view: &View, context: &Context) -> Picture {
        let mut picture = Picture::new(view, theme::NIGHT);
        let (columns, rows) = (view.columns.min(LARGEST.0), view.rows.min(LARGEST.1));
        let (left, top) = ((view.columns - columns) / 2 + 2, (view.rows - rows) / 2);
        let colours =
            [theme::BAD, theme::SEATS[0], theme::ACCENT, theme::GOOD, theme::SEATS[1], theme::DIM];
        for ((place, letter), ink) in (0..).zip(NAME.to_uppercase().chars()).zip(colours) {
            picture.add(Text::new(left + 8 * place, top + 1, letter, ink).sized(TextSize::Banner));
        }
        for (row, line) in
            (top + 1..).zip([NAME, "Four hobby games, and the", "machines they came from"])
        {
            let ink = if line == NAME { theme::TEXT } else { theme::DIM };
            picture.add(Text::new(left + columns - 4, row, line, ink).right_aligned());
        }

        let (top, rows) = (top + HEADING_ROWS, rows - HEADING_ROWS);
        self.menu.draw(&mut picture, &self.rows(), (left, top), (MENU_COLUMNS, rows));

        let (left, columns) = (left + MENU_COLUMNS + 3, columns - MENU_COLUMNS - 7);
        let frame_rows = rows - BLURB_ROWS;
        picture.add(Shape::new(
            Form::Frame,
            Rect::cells(left, top, columns, frame_rows),
            theme::LINE,
        ));
        let (entry, middle) = (&self.entries[self.selected()], left + columns / 2);
        match &self.preview {
            Some((_, preview)) => {
                let area = Rect::cells(left + 1, top + 1, columns - 2, frame_rows - 2);
                picture.add(Layer::Miniature(area, Box::new(preview.draw(view))));
            }
            None => {
                let label = Text::new(middle, top + frame_rows / 2, &entry.label, theme::DIM);
                picture.add(label.centred().sized(TextSize::Wide));
            }
        }
        for (row, line) in (top + frame_rows..top + rows).zip(wrap(&entry.blurb, columns)) {
            picture.add(Text::new(middle, row, line, theme::TEXT).centred());
        }
        picture.hint("↑↓", "choose");
        picture.hint("Enter", "open");
        if !self.is_home {
            picture.hint("Esc", "back");
        } else if context.can_exit {
            picture.hint("Q", "quit");
        }
        picture
    }
}
