//! The table that `DispTable` and the TABLE key show.

use super::display::TextScreen;
use crate::basic::engine::Engine;
use crate::basic::graph::setting;
use crate::board::home::{COLUMNS, ROWS};
use crate::error::Result;
use crate::number::{Format, Real};
use crate::token::Token;

/// The values of the equations that are on, for steps of their variable.
#[derive(Clone, Debug, Hash)]
pub struct Table {
    first_step: i64,
    first_equation: usize,
    rows: Vec<String>,
}

impl Table {
    const CELL_WIDTH: usize = 5;

    pub fn new(engine: &mut Engine) -> Self {
        let mut table = Self { first_step: 0, first_equation: 0, rows: Vec::new() };
        table.scroll((0, 0), engine);
        table
    }

    pub fn scroll(&mut self, (down, right): (isize, isize), engine: &mut Engine) {
        let all = engine.graph.setup.drawn_curves().concat();
        self.first_step += down as i64;
        self.first_equation =
            self.first_equation.saturating_add_signed(right).min(all.len().saturating_sub(2));
        let equations = &all[self.first_equation..all.len().min(self.first_equation + 2)];
        let variable = engine.graph.setup.mode.variable();
        let headings = [variable.token()].into_iter().chain(equations.iter().copied());
        self.rows = vec![Self::row(headings.map(|token| token.shown().into()))];
        engine.begin_work();
        for step in self.first_step..self.first_step + ROWS as i64 - 1 {
            let [start, stride] = [setting::TABLE_START, setting::TABLE_STEP]
                .map(|token| engine.graph.setup.get(token));
            let at = stride.times(Real::whole(step)).and_then(|offset| offset.plus(start));
            let mut value =
                |&equation: &Token| engine.apply_equation(equation, &[at?.into()])?.real();
            let values = [at].into_iter().chain(equations.iter().map(&mut value));
            self.rows.push(Self::row(values.map(|value| cell(value, Self::CELL_WIDTH))));
        }
    }

    fn row(cells: impl Iterator<Item = String>) -> String {
        let widths = [Self::CELL_WIDTH - 1, Self::CELL_WIDTH, Self::CELL_WIDTH];
        cells.zip(widths).map(|(cell, width)| format!("{cell:width$} ")).collect()
    }

    pub fn page(&self) -> TextScreen {
        let mut page = TextScreen::default();
        for (index, row) in self.rows.iter().enumerate() {
            page.write(index, 0, &format!("{row:COLUMNS$}"), index == 0);
        }
        page
    }
}

/// With as many digits as fit.
pub fn cell(value: Result<Real>, width: usize) -> String {
    let write = |digits| Some(Format::default().write(value.ok()?.to_digits(digits).ok()?));
    let fitting =
        (1..=width as u32).rev().filter_map(write).find(|text| text.chars().count() <= width);
    fitting.unwrap_or_else(|| if value.is_ok() { "…" } else { "ERROR" }.to_owned())
}
