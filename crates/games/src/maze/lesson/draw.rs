//! The lesson's picture: the machine's screen, with the step's text and listing beside it.

use typein_core::scene::Controls;
use typein_core::text::wrap;
use typein_core::{Colour, Hint, Key, Layer, Picture, View, theme};

use super::text::Show;
use super::{Focus, Lesson, machine};
use crate::maze::panel::{Panel, Row, margin};
use crate::maze::screen::screen_of;

/// The C64's columns. The text has the rest, up to a width that is still easy to read.
const SCREEN_COLUMNS: i32 = 40;
const WIDEST_TEXT: i32 = 52;
/// Above the text: a blank row, the title and a rule.
const HEAD_ROWS: i32 = 3;

const EDITING_HELP: [&str; 2] = [
    "This is the C64's own editor. Move to a line with the arrows, type over it, and press Enter on that line to keep it.",
    "A new number adds a line, and a number alone removes one. Tab runs what you have made.",
];
const EDITING_HELP_BY_TOUCH: [&str; 2] = [
    "Move to a line, type over it, and tap Keep line.",
    "A new number adds a line, and a number alone removes one.",
];
/// How a lesson names a key, and the button that does the same.
const KEYS_BY_TOUCH: [(&str, &str); 5] = [
    ("Press E ", "Tap Edit "),
    ("Press I ", "Tap Inspect "),
    ("Enter shows this in slow motion", "Tap Slow motion to watch it"),
    ("Space hurries.", "Hurry speeds it up."),
    ("Space hurries", "Hurry speeds up"),
];

pub fn picture(lesson: &Lesson, view: &View) -> Picture {
    match &lesson.focus {
        Focus::Inspecting(inspector) => return inspector.draw(&*lesson.machine, view),
        Focus::Scanning(scan) => return scan.draw(&*lesson.machine, view),
        Focus::Reading | Focus::Editing => {}
    }
    let mut picture = Picture::new(view, theme::NIGHT);
    let mut panel = title(lesson);
    panel.rule();
    let lines = lines(lesson, view);
    let room = (view.rows - HEAD_ROWS).max(1) as usize;
    let first = (lesson.scroll as usize).min(lines.len().saturating_sub(room));
    for (at, (line, ink)) in lines.iter().enumerate().skip(first).take(room) {
        if at == first + room - 1 && at + 1 < lines.len() {
            panel.line("↓ more", theme::DIM);
        } else {
            panel.line(line, *ink);
        }
    }
    let area = panel.in_columns(&mut picture, panel_columns(view));
    picture.add(Layer::Screen(area, Box::new(screen_of(&*lesson.machine))));
    picture.hints = hints(lesson);
    picture
}

pub fn title(lesson: &Lesson) -> Panel {
    Panel::titled(&lesson.step().title, &format!("{}/{}", lesson.index + 1, lesson.step_count()))
}

fn panel_columns(view: &View) -> i32 {
    (view.columns - SCREEN_COLUMNS).min(WIDEST_TEXT)
}

/// How far the text can be scrolled in the smallest view.
pub fn most_scroll(lesson: &Lesson) -> u32 {
    let view = View::default();
    lines(lesson, &view).len().saturating_sub((view.rows - HEAD_ROWS) as usize) as u32
}

/// All that is written beside the screen in this view, before it is scrolled.
fn lines(lesson: &Lesson, view: &View) -> Vec<(String, Colour)> {
    let width = (panel_columns(view) - 2 * margin(view.columns)).max(1);
    let mut lines = Vec::new();
    for passage in passages(lesson, Controls::Keys) {
        match passage {
            Row::Paragraph(text, ink) => {
                lines.extend(wrap(&text, width).into_iter().map(|line| (line, ink)));
                lines.push((String::new(), ink));
            }
            // A listing breaks at the edge, as on the machine: its spaces may matter.
            Row::Code(line, ink) => {
                let characters: Vec<char> = line.chars().collect();
                lines.extend(
                    characters.chunks(width as usize).map(|part| (String::from_iter(part), ink)),
                );
            }
            _ => {}
        }
    }
    lines
}

/// The step's paragraphs, and then its listing.
pub fn passages(lesson: &Lesson, controls: Controls) -> Vec<Row> {
    let is_touched = controls == Controls::Touch;
    let (paragraphs, listing): (Vec<&str>, String) = match lesson.focus {
        Focus::Editing => {
            let help = if is_touched { EDITING_HELP_BY_TOUCH } else { EDITING_HELP };
            (help.into(), machine::listing(&*lesson.machine))
        }
        _ => {
            (lesson.step().paragraphs.iter().map(String::as_str).collect(), lesson.listing().into())
        }
    };
    let reworded = |text: &str| {
        let changes = KEYS_BY_TOUCH.iter().filter(|_| is_touched);
        changes.fold(text.to_owned(), |text, (key, button)| text.replace(key, button))
    };
    let refusal = lesson.refusal.iter().map(|why| Row::Paragraph(why.clone(), theme::BAD));
    let prose = paragraphs.into_iter().map(|text| Row::Paragraph(reworded(text), theme::TEXT));
    let code = listing.lines().map(|line| Row::Code(line.to_owned(), theme::GOOD));
    refusal.chain(prose).chain(code).collect()
}

pub fn hints(lesson: &Lesson) -> Vec<Hint> {
    let letter = |letter, action| Hint::new(Key::Char(letter), action);
    if matches!(lesson.focus, Focus::Editing) {
        let keys = [(Key::Enter, "keep the line"), (Key::Tab, "run it"), (Key::Escape, "RUN/STOP")];
        return keys.map(Hint::from).into();
    }
    let mut hints = match lesson.to_show {
        Some(Show::Scan) => vec![Hint::new(Key::Enter, "slow motion")],
        Some(Show::Inspector) => vec![Hint::new(Key::Enter, "inspect")],
        None => Vec::new(),
    };
    let pace = if lesson.hurried { "slow down" } else { "hurry" };
    hints.extend([Hint::new("←→", "step"), letter(' ', pace), letter('e', "edit")]);
    hints.extend(lesson.edits.contains_key(&lesson.index).then(|| letter('o', "original")));
    hints.extend([letter('r', "rerun"), letter('i', "inspect"), letter('s', "scan")]);
    hints
}
