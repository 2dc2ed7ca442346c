//! The line editor, at the prompt and in INPUT.
//!
//! The line lies in memory where the original has it. Keywords are typed letter by letter, and
//! become single characters when ENTER is pressed.

use typein_core::Key;

use crate::basic::decode::{self, Answer, Code};
use crate::basic::{Interpreter, program_bytes, stored_lines};
use crate::board::layout::*;
use crate::board::video::ROWS;
use crate::devices::beeper;
use crate::devices::console::{Keystroke, LEFT_EDGE};
use crate::listing::{self, HIGHEST_TYPED_LINE, Names};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::*;
use crate::token::{self, ENTER};

/// The delays of the click of a key, and of the rasp at a line that is too long.
const CLICK: u16 = 200;
const RASP_DELAY: u16 = 6800;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum EditMode {
    Command,
    Answer(Answer),
    /// A line that machine code has set up in the workspace, and will read itself.
    MachineCode,
}

impl EditMode {
    /// The system variables that point at the start of its line, and past its end.
    fn bounds(self) -> (u16, u16) {
        if self == Self::Command { (E_LINE, WORKSP) } else { (WORKSP, STKBOT) }
    }
}

/// Has nothing of its own to remember: the line and the cursor are in the machine's memory.
pub struct Editor<'a, 'b> {
    basic: &'a mut Interpreter<'b>,
    mode: EditMode,
}

impl<'a, 'b> Editor<'a, 'b> {
    pub fn new(basic: &'a mut Interpreter<'b>, mode: EditMode) -> Self {
        Self { basic, mode }
    }

    pub fn ask(&mut self) -> Step {
        self.basic.console().require_keyboard()?;
        self.basic.board.cpu.require_interrupts()?;
        self.basic.clear_workspace();
        let has_quotes = self.mode == EditMode::Answer(Answer::String);
        let line = self.basic.store_in_workspace(if has_quotes { b"\"\"\r" } else { b"\r" })?;
        self.basic.board.set_word(K_CUR, line.address.wrapping_add(has_quotes.into()));
        self.basic.board.set_word(X_PTR, 0);
        self.show_line(true).ok();
        self.basic.schedule.start(Task::Edit(self.mode))
    }

    pub fn edit(&mut self) -> Step {
        let Some(key) = self.basic.console().take_key() else {
            return self.basic.schedule.wait(self.basic.board, Task::Edit(self.mode));
        };
        self.basic.board.set_word(X_PTR, 0);
        let is_accepted = match (key.code, self.mode) {
            (_, EditMode::Answer(_) | EditMode::MachineCode) if key.is_escape() => {
                Err(Report::StopInInput.into())
            }
            (DOWN_KEY, EditMode::Answer(Answer::Line)) => Err(Report::StopInInput.into()),
            (ENTER, EditMode::MachineCode) => Ok(true),
            (ENTER, EditMode::Command) => self.enter_command(),
            (ENTER, EditMode::Answer(answer)) => self.enter_answer(answer),
            _ => Ok(self.change_line(key)?).map(|()| false),
        }?;
        if is_accepted {
            return Ok(());
        }
        self.basic.schedule.tasks.push(Task::Edit(self.mode));
        match self.show_line(true) {
            Ok(()) => {
                beeper::start(self.basic.schedule, CLICK, u32::from(self.basic.board.byte(PIP)) + 1)
            }
            Err(_) => {
                beeper::start(self.basic.schedule, RASP_DELAY, self.basic.board.byte(RASP).into())
            }
        }
    }

    /// Without its ENTER.
    fn line_being_edited(&self) -> Vec<u8> {
        let (start, end) = self.mode.bounds();
        let line = self.basic.board.between(start, end);
        let closing = if self.mode == EditMode::Command { 2 } else { 1 };
        line[..line.len().saturating_sub(closing)].to_vec()
    }

    pub fn replace_line(&mut self, line: &[u8], cursor: usize) -> Result<(), Report> {
        let start = self.basic.board.word(self.mode.bounds().0);
        let old_length = self.line_being_edited().len();
        match line.len().checked_sub(old_length) {
            Some(growth) => self.basic.make_room(start, growth)?,
            None => self.basic.reclaim(start, (old_length - line.len()) as u16),
        }
        self.basic.board.write(start, line);
        self.basic.board.set_word(K_CUR, start.wrapping_add(cursor.min(line.len()) as u16));
        Ok(())
    }

    fn change_line(&mut self, key: Keystroke) -> Result<(), Report> {
        let mut line = self.line_being_edited();
        let start = self.basic.board.word(self.mode.bounds().0);
        let mut cursor =
            usize::from(self.basic.board.word(K_CUR).wrapping_sub(start)).min(line.len());
        // The cursor does not come between a colour code and its parameter.
        let width = |at: usize| 1 + line.get(at).map_or(0, |&code| token::parameters(code));
        let starts = std::iter::successors(Some(0), |&at| Some(at + width(at)));
        let previous = starts.take_while(|&at| at < cursor).last().unwrap_or(0);
        match (key.code, key.key) {
            (_, Some(Key::Home)) => cursor = 0,
            (_, Some(Key::End)) => cursor = line.len(),
            _ if key.is_escape() => line.clear(),
            (LEFT_KEY, _) => cursor = previous,
            (RIGHT_KEY, _) => cursor += width(cursor),
            (DELETE_KEY, _) => cursor -= line.drain(previous..cursor).len(),
            (EDIT_KEY, _) if self.mode == EditMode::Command => {
                (line, cursor) = self.current_line_text()
            }
            (EDIT_KEY, _) => line.clear(),
            (UP_KEY | DOWN_KEY, _) if self.mode == EditMode::Command => {
                self.choose_neighbour(key.code == DOWN_KEY);
            }
            (0 | UP_KEY | DOWN_KEY, _) => {}
            (code, _) => {
                line.splice(cursor..cursor, std::iter::once(code).chain(key.parameter));
                cursor += 1 + usize::from(key.parameter.is_some());
            }
        }
        self.replace_line(&line, cursor)
    }

    /// The line that EDIT brings down, and the place after its number.
    fn current_line_text(&mut self) -> (Vec<u8>, usize) {
        let address = self.basic.find_line(self.basic.board.word(E_PPC));
        let Some(number) = self.basic.line_number_at(address) else { return (Vec::new(), 0) };
        let digits = number.to_string().into_bytes();
        ([&digits[..], &self.basic.line_text(address)].concat(), digits.len())
    }

    fn choose_neighbour(&mut self, is_next: bool) {
        let current = self.basic.board.word(E_PPC);
        let neighbour = {
            let mut numbers = stored_lines(program_bytes(self.basic.board)).map(|line| line.number);
            if is_next {
                numbers.find(|&number| number > current)
            } else {
                numbers.filter(|&number| number < current).last()
            }
        };
        self.basic.board.set_word(E_PPC, neighbour.unwrap_or(current));
        self.show_listing();
    }

    fn show_listing(&mut self) {
        self.basic.list_automatically();
        self.basic.console().clear_lower_screen();
    }

    /// Prints the line where the lower screen's position is, and leaves that position alone.
    pub fn show_line(&mut self, has_cursor: bool) -> Result<(), Report> {
        self.basic.console().use_permanent_colours();
        let (start, old_end) = (self.basic.console().position(), self.basic.board.word(ECHO_E));
        let result = self.print_line(has_cursor);
        let end = self.basic.board.word(S_POSNL);
        self.basic.console().use_permanent_colours();
        // Positions count down, so this blanks what is left of a line that was longer.
        for _ in 0..usize::from(ROWS) * usize::from(LEFT_EDGE) {
            if self.basic.board.word(S_POSNL) <= old_end
                || self.basic.console().print_at_once(b" ").is_err()
            {
                break;
            }
        }
        let [column, line] =
            if has_cursor { [start.column, start.line] } else { end.to_le_bytes() };
        self.basic.console().set_position(line, column);
        self.basic.board.set_word(ECHO_E, end);
        result
    }

    fn print_line(&mut self, has_cursor: bool) -> Result<(), Report> {
        let start = self.basic.board.word(self.mode.bounds().0);
        let line = self.line_being_edited();
        let cursor = match self.basic.board.byte(MODE) {
            EXTENDED_MODE => b'E',
            GRAPHICS_MODE => b'G',
            _ if self.basic.board.flag(CAPS_LOCK) => b'C',
            _ => b'L',
        };
        self.basic.board.set_flag(AFTER_SPACE, true);
        for at in 0..=line.len() {
            for (pointer, mark) in [(X_PTR, b'?'), (K_CUR, cursor)] {
                if has_cursor && self.basic.board.word(pointer) == start.wrapping_add(at as u16) {
                    self.basic.console().put_flashing(mark)?;
                }
            }
            self.basic.console().print_at_once(line.get(at..=at).unwrap_or_default())?;
        }
        Ok(())
    }

    /// Leaves the line as it was typed, with a marker at the mistake.
    fn refuse(&mut self, at: usize) -> Step<bool> {
        let at = at.min(self.line_being_edited().len());
        self.basic
            .board
            .set_word(X_PTR, self.basic.board.word(self.mode.bounds().0).wrapping_add(at as u16));
        Ok(false)
    }

    /// Returns whether the editor's work is done.
    fn enter_command(&mut self) -> Step<bool> {
        let typed = self.line_being_edited();
        let indent = typed.iter().take_while(|&&code| code == b' ').count();
        let digits = typed[indent..].iter().take_while(|code| code.is_ascii_digit()).count();
        let (number, body) = typed.split_at(indent + digits);
        let number = String::from_utf8_lossy(number).trim().parse().ok();
        let number = number.filter(|number| (1..=HIGHEST_TYPED_LINE).contains(number));
        if digits > 0 && number.is_none() {
            return self.refuse(indent);
        }
        let mut stored = match listing::tokenise_typed(
            body,
            self.basic.board.model,
            Names::in_memory(self.basic.board),
        ) {
            Ok(stored) => stored,
            Err(at) => return self.refuse(indent + digits + at),
        };
        if number.is_none() && !stored.is_empty() {
            self.run_command(&stored)?;
            return Ok(true);
        }
        if let Some(number) = number {
            stored.extend((!stored.is_empty()).then_some(ENTER));
            self.basic.store_line(number, &stored).map_err(|_| Report::NoRoomForLine)?;
            self.basic.board.set_word(E_PPC, number);
            self.basic.set_unsaved_work(!program_bytes(self.basic.board).is_empty());
        }
        self.basic.clear_edit_line();
        self.show_listing();
        Ok(false)
    }

    /// Runs a line that has been through the syntax check.
    pub fn run_command(&mut self, stored: &[u8]) -> Result<(), Report> {
        self.replace_line(stored, stored.len())?;
        if self.basic.board.flag(LISTING_SHOWN) {
            self.basic.console().clear_screen();
        }
        self.basic.console().clear_lower_screen();
        self.basic.board.set(SCR_CT, (ROWS + 1).wrapping_sub(self.basic.board.byte(S_POSN + 1)));
        self.basic.run_direct_command();
        Ok(())
    }

    fn enter_answer(&mut self, answer: Answer) -> Step<bool> {
        let typed = self.line_being_edited();
        if answer == Answer::Line {
            self.show_line(false).ok();
            return Ok(self.basic.push_bytes(&typed).map(|()| true)?);
        }
        let (line, origins) = listing::tokenise_answer(
            &typed,
            self.basic.board.model,
            &Names::in_memory(self.basic.board),
        );
        if line.get(decode::significant(&line, 0, self.basic.board.model)) == Some(&token::STOP) {
            return Err(Report::StopInInput.into());
        }
        let code = match Code::typed(&line, answer == Answer::String, self.basic.board.model) {
            Ok(code) => code,
            Err(error) => {
                return self.refuse(origins.get(error.at).map_or(usize::MAX, |&at| at));
            }
        };
        self.show_line(false).ok();
        self.replace_line(&line, 0)?;
        self.basic.evaluate_typed(code, self.basic.board.word(WORKSP)).map(|()| true)
    }
}
