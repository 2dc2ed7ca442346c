//! The line editor, at the prompt and in INPUT.
//!
//! The line lies in memory where the original has it. Keywords are typed letter by letter, and
//! become single characters when ENTER is pressed.

use typein_core::Key;

use crate::basic::stored_lines;
use crate::code::{self, Answer, Code};
use crate::computer::Computer;
use crate::cost;
use crate::display::{KEYBOARD_STREAM, LEFT_EDGE, ROWS};
use crate::keyboard::Keystroke;
use crate::keyboard::layout::*;
use crate::listing::{self, HIGHEST_TYPED_LINE};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::*;
use crate::token::{self, ENTER};

/// The delays of the click of a key, and of the rasp at a line that is too long.
const CLICK: u16 = 200;
const RASP_DELAY: u16 = 6800;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Command,
    Answer(Answer),
    /// A line that machine code has set up in the workspace, and will read itself.
    MachineCode,
}

impl Purpose {
    /// The system variables that point at the start of its line, and past its end.
    fn bounds(self) -> (u16, u16) {
        if self == Self::Command { (E_LINE, WORKSP) } else { (WORKSP, STKBOT) }
    }
}

impl Computer {
    pub fn begin_input(&mut self) -> Result<(), Report> {
        self.charge(cost::INPUT);
        self.open_stream(KEYBOARD_STREAM).map(|()| self.clear_lower_screen())
    }

    pub fn end_input(&mut self) {
        let [mut column, mut line] = self.memory.word(S_POSN).to_le_bytes();
        if line <= self.memory.byte(DF_SZ) {
            (column, line) = (LEFT_EDGE, self.memory.byte(DF_SZ));
        }
        self.memory.set(SCR_CT, (ROWS + 1).wrapping_sub(line));
        self.memory.set_flag(ON_LOWER_SCREEN, false);
        self.set_position(line, column);
        self.clear_lower_screen();
    }

    pub fn ask(&mut self, answer: Answer) -> Step {
        self.require_keyboard()?;
        self.clear_workspace();
        let has_quotes = answer == Answer::String;
        let line = self.store_in_workspace(if has_quotes { b"\"\"\r" } else { b"\r" })?;
        self.memory.set_word(K_CUR, line.address.wrapping_add(has_quotes.into()));
        self.memory.set_word(X_PTR, 0);
        let purpose = Purpose::Answer(answer);
        self.show_line(purpose, true).ok();
        self.start(Task::Edit(purpose))
    }

    pub fn edit(&mut self, purpose: Purpose) -> Step {
        let Some(key) = self.take_key() else { return self.wait(Task::Edit(purpose)) };
        self.memory.set_word(X_PTR, 0);
        let is_accepted = match (key.code, purpose) {
            (_, Purpose::Answer(_) | Purpose::MachineCode) if key.is_escape() => {
                Err(Report::StopInInput.into())
            }
            (DOWN_KEY, Purpose::Answer(Answer::Line)) => Err(Report::StopInInput.into()),
            (ENTER, Purpose::MachineCode) => Ok(true),
            (ENTER, Purpose::Command) => self.enter_command(),
            (ENTER, Purpose::Answer(answer)) => self.enter_answer(answer),
            _ => Ok(self.change_line(key, purpose)?).map(|()| false),
        }?;
        if is_accepted {
            return Ok(());
        }
        self.tasks.push(Task::Edit(purpose));
        match self.show_line(purpose, true) {
            Ok(()) => self.start_beep(CLICK, u32::from(self.memory.byte(PIP)) + 1),
            Err(_) => self.start_beep(RASP_DELAY, self.memory.byte(RASP).into()),
        }
    }

    /// Without its ENTER.
    fn line_being_edited(&self, purpose: Purpose) -> Vec<u8> {
        let (start, end) = purpose.bounds();
        let line = self.memory.between(start, end);
        let closing = if purpose == Purpose::Command { 2 } else { 1 };
        line[..line.len().saturating_sub(closing)].to_vec()
    }

    pub fn replace_line(
        &mut self,
        purpose: Purpose,
        line: &[u8],
        cursor: usize,
    ) -> Result<(), Report> {
        let start = self.memory.word(purpose.bounds().0);
        let old_length = self.line_being_edited(purpose).len();
        match line.len().checked_sub(old_length) {
            Some(growth) => self.make_room(start, growth)?,
            None => self.reclaim(start, (old_length - line.len()) as u16),
        }
        self.memory.write(start, line);
        self.memory.set_word(K_CUR, start.wrapping_add(cursor.min(line.len()) as u16));
        Ok(())
    }

    fn change_line(&mut self, key: Keystroke, purpose: Purpose) -> Result<(), Report> {
        let mut line = self.line_being_edited(purpose);
        let start = self.memory.word(purpose.bounds().0);
        let mut cursor = usize::from(self.memory.word(K_CUR).wrapping_sub(start)).min(line.len());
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
            (EDIT_KEY, _) if purpose == Purpose::Command => {
                (line, cursor) = self.current_line_text()
            }
            (EDIT_KEY, _) => line.clear(),
            (UP_KEY | DOWN_KEY, _) if purpose == Purpose::Command => {
                self.choose_neighbour(key.code == DOWN_KEY);
            }
            (0 | UP_KEY | DOWN_KEY, _) => {}
            (code, _) => {
                line.splice(cursor..cursor, std::iter::once(code).chain(key.parameter));
                cursor += 1 + usize::from(key.parameter.is_some());
            }
        }
        self.replace_line(purpose, &line, cursor)
    }

    /// The line that EDIT brings down, and the place after its number.
    fn current_line_text(&mut self) -> (Vec<u8>, usize) {
        let address = self.find_line(self.memory.word(E_PPC));
        let Some(number) = self.line_number_at(address) else { return (Vec::new(), 0) };
        let digits = number.to_string().into_bytes();
        ([&digits[..], &self.line_text(address)].concat(), digits.len())
    }

    fn choose_neighbour(&mut self, is_next: bool) {
        let current = self.memory.word(E_PPC);
        let neighbour = {
            let mut numbers = stored_lines(self.program_bytes()).map(|line| line.number);
            if is_next {
                numbers.find(|&number| number > current)
            } else {
                numbers.filter(|&number| number < current).last()
            }
        };
        self.memory.set_word(E_PPC, neighbour.unwrap_or(current));
        self.show_listing();
    }

    fn show_listing(&mut self) {
        self.list_automatically();
        self.clear_lower_screen();
    }

    /// Prints the line where the lower screen's position is, and leaves that position alone.
    pub fn show_line(&mut self, purpose: Purpose, has_cursor: bool) -> Result<(), Report> {
        self.use_permanent_colours();
        let (start, old_end) = (self.position(), self.memory.word(ECHO_E));
        let outcome = self.print_line(purpose, has_cursor);
        let end = self.memory.word(S_POSNL);
        self.use_permanent_colours();
        // Positions count down, so this blanks what is left of a line that was longer.
        for _ in 0..usize::from(ROWS) * usize::from(LEFT_EDGE) {
            if self.memory.word(S_POSNL) <= old_end || self.print_at_once(b" ").is_err() {
                break;
            }
        }
        let [column, line] =
            if has_cursor { [start.column, start.line] } else { end.to_le_bytes() };
        self.set_position(line, column);
        self.memory.set_word(ECHO_E, end);
        outcome
    }

    fn print_line(&mut self, purpose: Purpose, has_cursor: bool) -> Result<(), Report> {
        let start = self.memory.word(purpose.bounds().0);
        let line = self.line_being_edited(purpose);
        let mode = match self.memory.byte(MODE) {
            EXTENDED_MODE => b'E',
            GRAPHICS_MODE => b'G',
            _ if self.memory.flag(CAPS_LOCK) => b'C',
            _ => b'L',
        };
        self.memory.set_flag(AFTER_SPACE, true);
        for at in 0..=line.len() {
            for (pointer, mark) in [(X_PTR, b'?'), (K_CUR, mode)] {
                if has_cursor && self.memory.word(pointer) == start.wrapping_add(at as u16) {
                    self.put_flashing(mark)?;
                }
            }
            self.print_at_once(line.get(at..=at).unwrap_or_default())?;
        }
        Ok(())
    }

    /// Leaves the line as it was typed, with a marker at the mistake.
    fn refuse(&mut self, purpose: Purpose, at: usize) -> Step<bool> {
        let at = at.min(self.line_being_edited(purpose).len());
        self.memory.set_word(X_PTR, self.memory.word(purpose.bounds().0).wrapping_add(at as u16));
        Ok(false)
    }

    /// Returns whether the editor's work is done.
    fn enter_command(&mut self) -> Step<bool> {
        let typed = self.line_being_edited(Purpose::Command);
        let indent = typed.iter().take_while(|&&code| code == b' ').count();
        let digits = typed[indent..].iter().take_while(|code| code.is_ascii_digit()).count();
        let (number, body) = typed.split_at(indent + digits);
        let number = String::from_utf8_lossy(number).trim().parse().ok();
        let number = number.filter(|number| (1..=HIGHEST_TYPED_LINE).contains(number));
        if digits > 0 && number.is_none() {
            return self.refuse(Purpose::Command, indent);
        }
        let mut stored = match listing::tokenise_typed(body, self.model, self.long_names()) {
            Ok(stored) => stored,
            Err(at) => return self.refuse(Purpose::Command, indent + digits + at),
        };
        if number.is_none() && !stored.is_empty() {
            self.run_command(&stored)?;
            return Ok(true);
        }
        if let Some(number) = number {
            stored.extend((!stored.is_empty()).then_some(ENTER));
            self.store_line(number, &stored).map_err(|_| Report::NoRoomForLine)?;
            self.memory.set_word(E_PPC, number);
            self.has_unsaved_work = !self.program_bytes().is_empty();
        }
        self.clear_edit_line();
        self.show_listing();
        Ok(false)
    }

    /// Runs a line that has been through the syntax check.
    pub fn run_command(&mut self, stored: &[u8]) -> Result<(), Report> {
        self.replace_line(Purpose::Command, stored, stored.len())?;
        if self.memory.flag(LISTING_SHOWN) {
            self.clear_screen();
        }
        self.clear_lower_screen();
        self.memory.set(SCR_CT, (ROWS + 1).wrapping_sub(self.memory.byte(S_POSN + 1)));
        self.run_direct_command();
        Ok(())
    }

    fn enter_answer(&mut self, answer: Answer) -> Step<bool> {
        let purpose = Purpose::Answer(answer);
        let typed = self.line_being_edited(purpose);
        if answer == Answer::Line {
            self.show_line(purpose, false).ok();
            return Ok(self.push_bytes(&typed).map(|()| true)?);
        }
        let (line, origins) = listing::tokenise_answer(&typed, self.model, &self.long_names());
        if line.get(code::significant(&line, 0, self.model)) == Some(&token::STOP) {
            return Err(Report::StopInInput.into());
        }
        let code = match Code::typed(&line, answer == Answer::String, self.model) {
            Ok(code) => code,
            Err(error) => {
                return self.refuse(purpose, origins.get(error.at).map_or(usize::MAX, |&at| at));
            }
        };
        self.show_line(purpose, false).ok();
        self.replace_line(purpose, &line, 0)?;
        self.evaluate_typed(code, self.memory.word(WORKSP)).map(|()| true)
    }
}
