//! Frames and rules in box-drawing characters, which join where they meet.

use typein_core::{Colour, Rect, Texture};

use super::canvas::Canvas;

const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;

/// Indexed by the arms that a character has. The end of a rule runs the whole cell.
const BY_ARMS: [char; 16] =
    ['·', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

fn arms_of(character: char) -> usize {
    BY_ARMS.iter().rposition(|&line| line == character).unwrap_or(0)
}

/// Whether a line in this character runs on into the cell at its right.
pub fn reaches_right(character: char) -> bool {
    arms_of(character) & RIGHT != 0 || matches!(character, '╭' | '╰')
}

pub fn frame(canvas: &mut Canvas, cells: Rect, colour: Colour, texture: Texture) {
    for (column, row) in canvas.visible(cells) {
        let on_side = column == cells.x || column == cells.right() - 1;
        let on_end = row == cells.y || row == cells.bottom() - 1;
        if !on_side && !on_end {
            continue;
        }
        let arms: usize = [
            (UP, on_side && row > cells.y),
            (DOWN, on_side && row < cells.bottom() - 1),
            (LEFT, on_end && column > cells.x),
            (RIGHT, on_end && column < cells.right() - 1),
        ]
        .into_iter()
        .filter_map(|(arm, present)| present.then_some(arm))
        .sum();
        let joined = arms | canvas.character(column, row).map_or(0, arms_of);
        let character = match (BY_ARMS[joined], texture) {
            ('│', Texture::Striped | Texture::Dotted) => '╎',
            ('─', Texture::Striped | Texture::Dotted) => '╌',
            (character, _) => character,
        };
        canvas.write(column, row, character, colour, false);
    }
}
