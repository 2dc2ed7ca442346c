//! What a key does when no program is running, or one is waiting.

use std::sync::Arc;

use typein_core::{Key, Status};

use super::entry_line::EntryLine;
use super::table::Table;
use super::{Activity, Shell, pickers};
use crate::basic::decode::{self, Program};
use crate::basic::engine::{Engine, Halt, Question};
use crate::basic::functions::{self, Place};
use crate::basic::graph::{COLUMNS, Switch, setting};
use crate::basic::memory::Letter;
use crate::board::keypad::{
    self, ALPHA, CLEAR, DELETE, DOWN, ENTER, KeyCap, LEFT, RIGHT, SECOND, UP, direction,
};
use crate::board::{Pixel, Showing};
use crate::error::Result;
use crate::listing::spelling;
use crate::number::Real;
use crate::token::Token;

const MAX_ENTRIES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    None,
    Second,
    Alpha,
    AlphaLock,
}

/// A key, with 2nd or ALPHA taken into account.
#[derive(Clone, Copy)]
struct Stroke {
    /// `None` for a character that no key carries.
    code: Option<u8>,
    character: Option<char>,
    /// What the key is labelled with; see [`KeyCap::plain`].
    label: &'static str,
}

impl Shell {
    pub fn press(&mut self, engine: &mut Engine, key: Key) {
        let Some(stroke) = self.shifted(key) else { return };
        match std::mem::replace(&mut self.activity, Activity::Running) {
            Activity::Answering(_, _) if stroke.label == "QUIT" => {
                self.end(engine, Status::Finished)
            }
            Activity::Answering(question, editor) => {
                self.press_in_answer(engine, stroke, question, editor)
            }
            Activity::Ready(editor) => self.press_at_home(engine, stroke, editor),
            activity => self.press_elsewhere(engine, stroke, activity),
        }
        if let Activity::Answering(_, editor) | Activity::Ready(editor) = &self.activity {
            engine.board.home = editor.screen();
        }
    }

    /// `None` if the key was 2nd or ALPHA itself.
    fn shifted(&mut self, key: Key) -> Option<Stroke> {
        let (code, shift) = (keypad::code(key), self.shift);
        self.shift = match (code, shift) {
            (Some(SECOND), Shift::Second) | (Some(ALPHA), Shift::Alpha | Shift::AlphaLock) => {
                Shift::None
            }
            (Some(SECOND), _) => Shift::Second,
            (Some(ALPHA), Shift::None) => Shift::Alpha,
            (Some(ALPHA), _) => Shift::AlphaLock,
            (Some(ENTER), _) => Shift::None,
            (_, Shift::AlphaLock) => Shift::AlphaLock,
            _ => Shift::None,
        };
        let (cap, typed) = (code.and_then(KeyCap::of), keypad::typed_character(key));
        let (character, label) = match (cap, shift) {
            _ if matches!(code, Some(SECOND | ALPHA)) => return None,
            _ if key == Key::Insert => (None, "INS"),
            (Some(cap), Shift::Second) => (None, cap.second),
            (Some(cap), Shift::Alpha | Shift::AlphaLock) if cap.letter.is_some() => {
                (cap.letter, "")
            }
            (Some(cap), _) if typed.is_none() => (None, cap.plain),
            _ => (typed, ""),
        };
        Some(Stroke { code, character, label })
    }

    fn press_elsewhere(&mut self, engine: &mut Engine, stroke: Stroke, mut activity: Activity) {
        let code = stroke.code.unwrap_or(0);
        let leaves = code == CLEAR || stroke.label == "QUIT";
        match &mut activity {
            Activity::Paused(_) | Activity::Table(_, true) if code == ENTER => return,
            Activity::Paused(scroller) => scroller.scroll(direction(code), &mut engine.board.home),
            Activity::Table(_, false) | Activity::Viewing(_) | Activity::Failed(..) if leaves => {
                return self.go_home(engine);
            }
            Activity::Table(table, _) => table.scroll(direction(code), engine),
            Activity::Viewing(source) => source.scroll(direction(code)),
            Activity::Pointing(pixel) if code == ENTER => {
                let stored = store_point(engine, *pixel);
                return self.resume(engine, stored.map_err(Halt::from));
            }
            Activity::Pointing(pixel) => {
                let (down, right) = direction(code);
                let Pixel { row, column } = pixel.moved(down as i32, right as i32);
                *pixel = Pixel {
                    row: row.clamp(0, engine.graph.setup.rows() - 1),
                    column: column.clamp(0, COLUMNS - 1),
                };
            }
            Activity::Choosing(menu) => {
                if let Some(index) = menu.press(stroke.code, stroke.character) {
                    let chosen = engine.choose(index);
                    return self.resume(engine, chosen);
                }
            }
            Activity::Failed(menu, goto) => match menu.press(stroke.code, stroke.character) {
                Some(0) => return self.go_home(engine),
                Some(_) => activity = goto.take().map_or(activity.clone(), |goto| *goto),
                None => {}
            },
            Activity::Picking(menu, under) => {
                let picked = menu
                    .press(stroke.code, stroke.character)
                    .and_then(|index| tokens_of(menu.item(index)));
                if let (Some(tokens), Activity::Answering(_, editor) | Activity::Ready(editor)) =
                    (&picked, &mut **under)
                {
                    editor.paste(tokens);
                }
                if picked.is_some() || leaves {
                    activity = (**under).clone();
                }
            }
            Activity::Running | Activity::Answering(..) | Activity::Ready(_) => {}
        }
        if matches!(activity, Activity::Answering(..)) {
            // Goto after a mistyped answer takes the program up again.
            self.outcome = None;
        }
        self.activity = activity;
    }

    fn press_in_answer(
        &mut self,
        engine: &mut Engine,
        stroke: Stroke,
        question: Question,
        editor: EntryLine,
    ) {
        if stroke.code != Some(ENTER) || (editor.tokens().is_empty() && !question.is_text) {
            return self
                .edit(engine, stroke, editor, |editor| Activity::Answering(question, editor));
        }
        engine.board.home = editor.entered();
        match engine.answer(question, editor.tokens()) {
            Err(Halt::Failed(error)) => {
                self.fail(engine, error, Some(Activity::Answering(question, editor)))
            }
            result => self.resume(engine, result),
        }
    }

    fn press_at_home(&mut self, engine: &mut Engine, stroke: Stroke, mut editor: EntryLine) {
        let was_on_graph = std::mem::take(&mut engine.board.showing) == Showing::Graph;
        let is_empty = editor.tokens().is_empty();
        match (stroke.code, stroke.label) {
            (_, "GRAPH") => {
                engine.begin_work();
                if let Err(error) = engine.show_graph() {
                    return self.fail(engine, error, Some(Activity::Ready(editor)));
                }
            }
            (_, "TABLE") => {
                self.activity = Activity::Table(Table::new(engine), false);
                return;
            }
            (Some(ENTER | CLEAR | UP | DOWN), _) if was_on_graph => {}
            (Some(UP), _) | (_, "ENTRY") => self.recall_entry(&mut editor, 1),
            (Some(DOWN), _) => self.recall_entry(&mut editor, -1),
            (Some(ENTER), _) => return self.enter(engine, editor),
            (Some(CLEAR), _) if is_empty => {
                engine.board.home.clear();
                return self.go_home(engine);
            }
            _ => {
                if is_empty && continues_answer(stroke) {
                    editor.paste(&[Token::ANS]);
                }
                return self.edit(engine, stroke, editor, Activity::Ready);
            }
        }
        self.activity = Activity::Ready(editor);
    }

    fn recall_entry(&self, editor: &mut EntryLine, further: isize) {
        editor.recalled = editor.recalled.saturating_add_signed(further).min(self.entries.len());
        let entry = self.entries.get(self.entries.len() - editor.recalled);
        editor.replace(entry.map_or(&[], Vec::as_slice), usize::MAX);
    }

    /// An empty line runs the last entry again.
    fn enter(&mut self, engine: &mut Engine, editor: EntryLine) {
        if !editor.tokens().is_empty() {
            engine.board.home = editor.entered();
            self.entries.push(editor.tokens().to_vec());
            self.entries.drain(..self.entries.len().saturating_sub(MAX_ENTRIES));
        }
        match self.entries.last() {
            Some(entry) => self.start(engine, Arc::new(Program::from_home_screen(entry.clone()))),
            None => self.activity = Activity::Ready(editor),
        }
    }

    fn edit(
        &mut self,
        engine: &mut Engine,
        stroke: Stroke,
        mut editor: EntryLine,
        activity: impl FnOnce(EntryLine) -> Activity,
    ) {
        match (stroke.character, stroke.code, stroke.label) {
            (Some(character), ..) => editor.type_character(character),
            (_, _, "INS") => editor.is_inserting = !editor.is_inserting,
            (_, Some(LEFT | RIGHT), _) => editor.move_by(direction(stroke.code.unwrap_or(0)).1),
            (_, Some(UP), _) => editor.move_to(0),
            (_, Some(DOWN), _) => editor.move_to(usize::MAX),
            (_, Some(DELETE), _) => editor.delete(),
            (_, Some(CLEAR), _) => editor.replace(&[], 0),
            (_, _, label) => {
                if let Some(menu) = pickers::open(label, engine) {
                    self.activity = Activity::Picking(menu, Box::new(activity(editor)));
                    return;
                }
                editor.paste(Token::spelt(label).as_slice());
            }
        }
        self.activity = activity(editor);
    }
}

/// The coordinates of a pixel of the graph screen.
pub(super) fn point_at(engine: &Engine, pixel: Pixel) -> Result<(Real, Real)> {
    let setup = &engine.graph.setup;
    let along = |start, step, pixels: i32| {
        setup.setting(step)?.times(Real::small(pixels))?.plus(setup.get(start))
    };
    Ok((
        along(setting::X_MIN, setting::X_STEP, pixel.column)?,
        along(setting::Y_MAX, setting::Y_STEP, -pixel.row)?,
    ))
}

fn store_point(engine: &mut Engine, pixel: Pixel) -> Result<()> {
    let (x, y) = point_at(engine, pixel)?;
    let mut values = vec![(Letter::X, x), (Letter::Y, y)];
    if engine.graph.setup.is(Switch::PolarCoordinates) {
        let (radius, angle) = crate::number::Complex { re: x, im: y }.to_polar();
        values.extend([
            (Letter::R, Real::from_f64(radius)?),
            (Letter::THETA, engine.modes.angle.measure(angle)?),
        ]);
    }
    values
        .into_iter()
        .try_for_each(|(letter, value)| engine.memory.set_letter(letter, value.into()))
}

fn tokens_of(item: &str) -> Option<Vec<Token>> {
    Token::spelt(item).map(|token| vec![token]).or_else(|| spelling::code(item))
}

/// Whether a line that begins with this key works on the last answer. A typed `-` is a negation.
fn continues_answer(stroke: Stroke) -> bool {
    let typed = stroke.character.filter(|&character| character != '-').and_then(Token::character);
    typed.or_else(|| Token::spelt(stroke.label)).is_some_and(|token| {
        token == Token::STORE
            || decode::is_operator(token)
            || functions::find(token).is_some_and(|function| function.place() == Place::After)
    })
}
