//! Draws the graph screen afresh, when its setup or a variable that it used has changed.

use super::{COLUMNS, Switch, Viewport, setting};
use crate::basic::engine::{Engine, cost};
use crate::basic::memory::{Letter, Name};
use crate::basic::value::Value;
use crate::board::{Bitmap, Ink, Pixel, Showing};
use crate::error::Result;

impl Engine {
    /// What every drawing command does first.
    pub fn show_graph(&mut self) -> Result<()> {
        self.board.showing = Showing::Graph;
        self.update_graph()
    }

    pub fn update_graph(&mut self) -> Result<()> {
        let is_same = |(name, value): &(Name, Option<Value>)| self.ingredient(*name) == *value;
        if self.graph.is_current && self.graph.ingredients.iter().all(is_same) {
            return Ok(());
        }
        let viewport = Viewport::new(&self.graph.setup)?;
        // Current from here on, since an equation may itself test a pixel.
        (self.graph.bitmap, self.graph.is_current) = (Bitmap::default(), true);
        self.graph.ingredients.clear();
        self.spend(cost::CLEAR_GRAPH);
        self.draw_axes_and_grid(&viewport);
        let drawn = self.draw_plots(&viewport).and_then(|()| self.draw_equations());
        self.graph.is_current = drawn.is_ok();
        self.note_ingredients();
        drawn
    }

    fn ingredient(&self, name: Name) -> Option<Value> {
        match name {
            Name::Letter(letter) => self.memory.letter_if_any(letter).map(Value::from),
            _ => self.memory.value(name).ok().cloned(),
        }
    }

    fn note_ingredients(&mut self) {
        let setup = &self.graph.setup;
        let plots = setup.plots.iter().filter(|plot| plot.is_on);
        let mut names: Vec<_> =
            plots.flat_map(|plot| [Some(plot.first), plot.second]).flatten().collect();
        let own = [setup.mode.variable(), Letter::X, Letter::Y].map(Name::Letter);
        for equation in setup.drawn_curves().concat() {
            let text = setup.equation(equation).text;
            names.extend(
                text.iter().filter_map(|&token| Name::of(token)).filter(|name| !own.contains(name)),
            );
        }
        self.graph.ingredients =
            names.into_iter().map(|name| (name, self.ingredient(name))).collect();
    }

    fn draw_axes_and_grid(&mut self, viewport: &Viewport) {
        let setup = &self.graph.setup;
        let scale = |token| setup.get(token).to_f64();
        let columns = ticks(viewport.origin.x, viewport.step.x, COLUMNS, scale(setting::X_SCALE));
        let rows =
            ticks(viewport.origin.y, viewport.step.y, viewport.rows, scale(setting::Y_SCALE));
        let columns: Vec<_> = columns.map(|x| viewport.column(x)).collect();
        let rows: Vec<_> = rows.map(|y| viewport.row(y)).collect();
        let (has_grid, has_axes) = (setup.is(Switch::Grid), !setup.is(Switch::NoAxes));
        if has_grid {
            let dots = rows
                .iter()
                .flat_map(|&row| columns.iter().map(move |&column| Pixel { row, column }));
            let count = self.graph.paint(dots, Ink::On);
            self.spend_each(cost::RULE_PIXEL, count);
        }
        if has_axes {
            let (row, column) = (viewport.row(0.0), viewport.column(0.0));
            self.graph.paint((0..COLUMNS).map(|column| Pixel { row, column }), Ink::On);
            self.graph.paint((0..viewport.rows).map(|row| Pixel { row, column }), Ink::On);
            // A tick stands above its axis, or to the right of it.
            if (0..viewport.rows).contains(&row) {
                self.graph
                    .paint(columns.iter().map(|&column| Pixel { row: row - 1, column }), Ink::On);
            }
            if (0..COLUMNS).contains(&column) {
                self.graph
                    .paint(rows.iter().map(|&row| Pixel { row, column: column + 1 }), Ink::On);
            }
        }
    }
}

/// The multiples of `scale` along one side of the window, at most one a pixel.
fn ticks(start: f64, step: f64, pixels: i32, scale: f64) -> impl Iterator<Item = f64> {
    let spacing = scale.abs().max(step);
    let (first, count) = ((start / spacing).floor(), if scale == 0.0 { 0 } else { pixels + 2 });
    (0..count).map(move |index| (first + f64::from(index)) * spacing)
}
