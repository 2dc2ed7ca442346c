//! Values as rows of characters.

use super::{Matrix, Value};
use crate::error::{Error, Result, require};
use crate::number::{Conversion, Modes, Number};
use crate::token;

impl Value {
    /// As `Disp` shows it, before it is fitted to the screen: one row, or one for each of a matrix.
    pub fn rows(&self, modes: Modes, conversion: Conversion) -> Result<Vec<String>> {
        let is_angle = conversion == Conversion::DegreesMinutesSeconds;
        require(!is_angle || matches!(self, Self::Real(_)), Error::DataType)?;
        match self {
            Self::Matrix(matrix) => matrix_rows(matrix, modes, conversion),
            _ => Ok(vec![self.joined(" ", modes, conversion)?]),
        }
    }

    /// As `Output(` shows it, and as it would be typed.
    pub fn in_one_row(&self, modes: Modes) -> Result<String> {
        self.joined(",", modes, Conversion::Decimal)
    }

    fn joined(&self, separator: &str, modes: Modes, conversion: Conversion) -> Result<String> {
        let join = |numbers: &mut dyn Iterator<Item = Number>| -> Result<String> {
            let written = numbers.map(|number| modes.write(number, conversion));
            Ok(written.collect::<Result<Vec<_>>>()?.join(separator))
        };
        Ok(match self {
            Self::Text(text) => token::shown(text),
            Self::List(list) => format!("{{{}}}", join(&mut list.iter().copied())?),
            Self::Matrix(matrix) => {
                let rows = matrix.cells().chunks(matrix.columns());
                let rows = rows.map(|row| join(&mut row.iter().map(|&cell| cell.into())));
                format!("[[{}]]", rows.collect::<Result<Vec<_>>>()?.join("]["))
            }
            _ => modes.write(self.number()?, conversion)?,
        })
    }
}

/// All of one width, with each column aligned on the left.
fn matrix_rows(matrix: &Matrix, modes: Modes, conversion: Conversion) -> Result<Vec<String>> {
    let cells = matrix.cells().iter().map(|&cell| modes.write(cell.into(), conversion));
    let cells = cells.collect::<Result<Vec<_>>>()?;
    let rows = || cells.chunks(matrix.columns());
    let widths: Vec<_> = (0..matrix.columns())
        .map(|column| rows().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    let write = |(index, row): (usize, &[String])| {
        let padded: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        let opening = if index == 0 { '[' } else { ' ' };
        let closing = if index + 1 == matrix.rows() { ']' } else { ' ' };
        format!("{opening}[{}]{closing}", padded.join(" "))
    };
    Ok(rows().enumerate().map(write).collect())
}
