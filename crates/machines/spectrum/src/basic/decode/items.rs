//! The items of PRINT and INPUT, and the colours before the numbers of a drawing statement.

use super::reader::{Parsed, Reader};
use super::{Answer, Command, Op, Problem, SyntaxError};
use crate::cost;
use crate::token::{self, ENTER, control};

impl Reader<'_> {
    pub fn print(&mut self, stream: u8) -> Parsed {
        self.charge(cost::PRINT);
        self.command(Command::Channel(stream));
        self.print_items()
    }

    pub fn rest_of_print(&mut self) -> Parsed {
        self.command(Command::PrintNumber);
        if self.separator() && self.at_items_end() { Ok(()) } else { self.print_items() }
    }

    fn print_items(&mut self) -> Parsed {
        let ends_in_separator = !self.at_items_end() && self.items(Self::print_item)?;
        if !ends_in_separator && self.peek() != b')' {
            self.command(Command::PrintControl(ENTER));
        }
        Ok(())
    }

    fn at_items_end(&mut self) -> bool {
        self.at_statement_end() || self.peek() == b')'
    }

    /// Returns whether the last was a separator.
    fn items(&mut self, item: fn(&mut Self) -> Parsed) -> Parsed<bool> {
        loop {
            if !self.separator() {
                item(self)?;
                if !self.separator() {
                    return Ok(false);
                }
            }
            if self.at_items_end() {
                return Ok(true);
            }
        }
    }

    fn separator(&mut self) -> bool {
        match self.peek() {
            b';' => {}
            b',' => self.command(Command::PrintControl(control::COMMA)),
            b'\'' => self.command(Command::PrintControl(ENTER)),
            _ => return false,
        }
        self.take();
        true
    }

    fn print_item(&mut self) -> Parsed {
        let (operands, command) = match self.peek() {
            token::AT => (2, Command::PrintAt),
            token::TAB => (1, Command::PrintTab),
            b'#' => (1, Command::Stream),
            keyword @ token::INK..=token::OVER => {
                (1, Command::PrintColour(control::of_keyword(keyword)))
            }
            _ => {
                let is_string = self.expression()?;
                self.command(if is_string { Command::PrintString } else { Command::PrintNumber });
                return Ok(());
            }
        };
        self.take();
        self.numerics(operands).map(|()| self.command(command))
    }

    pub fn input(&mut self) -> Parsed {
        self.command(Command::BeginInput);
        self.items(Self::input_item).map(drop)
    }

    fn input_item(&mut self) -> Parsed {
        if self.accept(b'(') {
            self.print_items()?;
            return self.expect(b')');
        }
        let is_line = self.accept(token::LINE);
        if !is_line && !self.peek().is_ascii_alphabetic() {
            return self.print_item();
        }
        let at = self.at;
        let is_string = self.target()?;
        let answer = match (is_line, is_string) {
            (true, true) => Answer::Line,
            (true, false) => {
                return Err(SyntaxError { at, problem: Problem::Mismatch { wants_string: true } });
            }
            (false, true) => Answer::String,
            (false, false) => Answer::Number,
        };
        self.command(Command::Ask(answer));
        if !is_line {
            self.emit(Op::Rejoin { is_string, is_datum: false });
        }
        self.assignment(is_string);
        Ok(())
    }

    pub fn drawing(&mut self, operands: usize) -> Parsed {
        self.command(Command::BeginDrawing);
        while let keyword @ token::INK..=token::OVER = self.peek() {
            self.take();
            self.numeric()?;
            self.command(Command::DrawingColour(control::of_keyword(keyword)));
            if !self.accept(b';') && !self.accept(b',') {
                return self.expected("a semicolon");
            }
        }
        self.numerics(operands)
    }
}
