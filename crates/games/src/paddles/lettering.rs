//! Scoreboard numerals, and what a seat is called.

use typein_core::{Art, Colour, Form, Picture, Rect, Shape};

use crate::Role;

/// A figure is three square dots by five. Two fit beside a court, where banner text would not.
const DIGIT_COLUMNS: i32 = 6;
const DIGIT_ROWS: i32 = 5;
const DIGITS: [Art; 10] = [
    &["###", "#.#", "#.#", "#.#", "###"],
    &[".#.", "##.", ".#.", ".#.", ".#."],
    &["###", "..#", "###", "#..", "###"],
    &["###", "..#", ".##", "..#", "###"],
    &["#.#", "#.#", "###", "..#", "..#"],
    &["###", "#..", "###", "..#", "###"],
    &["###", "#..", "###", "#.#", "###"],
    &["###", "..#", "..#", "..#", "..#"],
    &["###", "#.#", "###", "#.#", "###"],
    &["###", "#.#", "###", "..#", "###"],
];

/// The columns that a number takes, with one between its figures.
pub(crate) fn numeral_columns(number: i32) -> i32 {
    (DIGIT_COLUMNS + 1) * number.unsigned_abs().to_string().len() as i32 - 1
}

/// Draws a number centred on `column`, from `row` down.
pub(crate) fn numeral(picture: &mut Picture, number: i32, column: i32, row: i32, colour: Colour) {
    let first_column = column - numeral_columns(number) / 2;
    for (place, digit) in (0..).zip(number.unsigned_abs().to_string().bytes()) {
        let left = first_column + place * (DIGIT_COLUMNS + 1);
        let area = Rect::cells(left, row, DIGIT_COLUMNS, DIGIT_ROWS);
        picture.add(Shape::new(Form::Art(DIGITS[usize::from(digit - b'0')]), area, colour));
    }
}

/// Who plays a seat that has no keys at this keyboard; empty for a person.
pub(crate) fn role_name(role: Role) -> String {
    match role {
        Role::Human | Role::Nobody => String::new(),
        Role::Computer(level) => {
            level.rival().map_or_else(|| format!("{level} CPU"), |rival| rival.name.to_owned())
        }
    }
}
